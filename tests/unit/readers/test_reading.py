import bz2
import gzip
import lzma
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline import tokenized
from semkin.io.errors import UserError
from semkin.readers import paths
from semkin.readers.corpora import plain
from semkin.text import encoding, tokens
from semkin.text.hashing import HashNumbering
from semkin.text.tokenizer import Tokenizer

EXPECTED = [["cats", "café"], ["dogs", "bark"]]
PLAIN = "The cats' café.\nDogs bark!\n"
JSON = '{"title": "A", "text": "The cats\'\\ncaf\\u00e9."}\n\n{"Text": "Dogs bark!"}\n'
DOC = (
    '<doc id="1" url="u" title="Q &amp; A">\nQ &amp; A\n\nThe cats &amp;\ncafé.\n</doc>\n'
    '<doc id="2" url="u" title="B">\nDogs bark!\n</doc>\n'
)
PAGE = "<page><title>A</title><ns>0</ns><revision><text>{}</text></revision></page>"
DUMP = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">'
    + PAGE.format("The [[cat]]s '''café'''.")
    + PAGE.format("Dogs{{cn}} bark!")
    + "</mediawiki>"
)


@pytest.mark.parametrize("text", [PLAIN, JSON, DOC, DUMP], ids=["plain", "json", "doc", "dump"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_every_format_gives_the_same_documents(tmp_path, text, pack):
    (tmp_path / "corpus").write_bytes(pack(text.encode()))
    assert tokenized(tmp_path / "corpus", stop_words=["the"]) == EXPECTED


@pytest.mark.parametrize("text", [PLAIN, JSON, DOC], ids=["plain", "json", "doc"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n \n"])
def test_line_ends_and_a_byte_order_mark(tmp_path, text, newline):
    (tmp_path / "corpus").write_bytes(text.strip().replace("\n", newline).encode("utf-8-sig"))
    assert tokenized(tmp_path / "corpus", stop_words=["the"]) == EXPECTED


@given(
    words=st.lists(st.text("abe\u0301'1\xa0", max_size=3) | st.just("\n"), max_size=40),
    size=st.integers(16, 40),
    batch=st.integers(1, 500),
    large=st.sampled_from([1, 10**6]),
    threads=st.integers(1, 2),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_where_a_line_is_cut_changes_nothing(
    tmp_path_factory, words, size, batch, large, threads, newline
):
    path, text = tmp_path_factory.getbasetemp() / "cut.txt", " ".join(words)
    path.write_text(text, "utf-8", newline=newline)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plain, "BLOCK_BYTES", size)
        patch.setattr(encoding, "_CACHED_BYTES", 40)
        patch.setattr(encoding, "BATCH_CHARACTERS", batch)
        patch.setattr(encoding, "LARGE_CHARACTERS", large)
        found = tokenized(path, threads=threads)
    assert found == list(filter(None, map(Tokenizer("en").words, text.split("\n"))))


@pytest.mark.parametrize("before", [0, 150_000, 250_000])
def test_a_line_without_spaces_is_named_wherever_it_stands(tmp_path, before):
    (tmp_path / "corpus").write_text("ok\n\n" + " " * before + "x" * 110_000 + "\nok")
    with pytest.raises(UserError, match="corpus, line 3: over 100,000"):
        tokenized(tmp_path / "corpus")


def test_a_corpus_on_one_line_is_never_held_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(plain, "BLOCK_BYTES", 4000)
    monkeypatch.setattr(encoding, "BATCH_CHARACTERS", 1000)
    monkeypatch.setattr(encoding, "LARGE_CHARACTERS", 1000)
    HashNumbering().number(b"\n")  # Loading the kernels takes memory too.
    (tmp_path / "corpus").write_text("something else " * 300_000)
    tracemalloc.start()
    tokens.tokenize_files([tmp_path / "corpus"], tmp_path / "out", Tokenizer("en"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / "corpus").stat().st_size / 4


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "ok\ncafé".encode("latin-1"), "line 2: this is not UTF-8"),
        ("a.txt", "cats".encode("utf-16"), "has NUL characters, as .* UTF-16"),
        ("a.txt", b"cats\nand\0dogs", "has NUL characters"),
        ("a.txt.gz", gzip.compress(b"cats " * 9000)[:-9], "cannot be read"),
        ("a.txt.xz", lzma.compress(b"cats " * 9000)[:-9], "cannot be read"),
        ("a.txt.bz2", bz2.compress(b"cats " * 9000)[:-9], "cannot be read"),
        ("a.txt.zst", b"\x28\xb5\x2f\xfd broken", "cannot be read"),
        ("a.jsonl", b'{"text": "a"}\n{"text": "b', "line 2 is not valid JSON"),
        ("a.jsonl", b'{"body": "a"}', 'line 1 has no "text"'),
        ("a.json", b'[{"text": "a"}]', 'line 1 has no "text"'),
        ("a.jsonl", b'{"a": ' + b"[" * 100_000, "line 1 is not valid JSON"),
        ("a", DOC.encode()[:-8], "line 7: this <doc> is never closed"),
        ("a.txt", b"ok\n" + b"x" * 200_000, "line 2: over 100,000 characters"),
    ],
    ids=range(13),
)
def test_bad_files_are_named_and_leave_no_output(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message) as caught:
        tokenized(tmp_path / name)
    assert name in str(caught.value)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_folders_and_globs(tmp_path):
    folder = tmp_path / "text [1]"
    (folder / "AA").mkdir(parents=True)
    for name in ("b.txt", "AA/wiki_00", ".DS_Store", "Thumbs.db", "b.txt~"):
        (folder / name).write_text("words")
    files = paths.find_files(str(folder))
    assert files == [folder / "AA/wiki_00", folder / "b.txt"]
    assert paths.find_files(f"{tmp_path}/**/*.txt") == [folder / "b.txt"]
    assert paths.find_files(f"{tmp_path}/*/*") == files
    assert paths.split_into_parts(files * 2, 8) == [files, files]
    with pytest.raises(UserError, match=r"No file is at .*missing"):
        paths.find_files(f"{tmp_path}/missing*")
