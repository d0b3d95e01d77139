import gzip
import json
from collections import Counter

import pyarrow as pa
import pytest
from pyarrow import parquet

from semkin.api import examples
from semkin.cli import main
from semkin.io.errors import UserError
from semkin.readers.corpora import plain
from semkin.readers.corpora.opening import open_corpus
from semkin.text.stream import build_stream
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import tokenize_files

FIRST, SECOND = "The dog barks.", "A (Goat) eats, slowly."
TOKENS = [("A", "a"), ("(", "("), ("Goat", "goat"), ("eats", "eat")]
DUMP = "<page><title>T</title><ns>0</ns><id>{}</id><revision><text>{}</text></revision></page>"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Index some files in the folder of a run, which is then the current one."""
    monkeypatch.chdir(tmp_path)

    def run(files, language="en", lemmas="unavailable", **options):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        tokenizer = Tokenizer(language, lemmas=lemmas, stop_words=["the"])
        tokenize_files(open_corpus(list(files), language, **options), "part", tokenizer)
        index = f"results/languages/{language}/positions.bin"
        build_stream(["part"], "stream", min_count=1, positions=index)

    return run


def as_parquet(texts):
    parquet.write_table(pa.table({"text": texts}), sink := pa.BufferOutputStream(), 1)
    return sink.getvalue().to_pybytes()


@pytest.mark.parametrize(
    ("name", "content", "text", "place"),
    [
        ("a.txt", f"{FIRST}\r\n" * 30 + f"\r\n{SECOND}\r\n{FIRST}", "a", "32"),
        ("a.txt.gz", gzip.compress(f"{FIRST}\n".encode() * 30 + SECOND.encode()), "a", "31"),
        ("a.jsonl", f'{{"text": "é"}}\n{{"id": 7, "text": "\\n{SECOND}"}}', "7", "2"),
        ("a.csv", f'Title\nid,text\n1,"é\né"\n2,"{SECOND}"', "2", "5"),
        ("a.parquet", as_parquet([FIRST, FIRST, SECOND]), "a.parquet:3", "3"),
        ("a.md", f"# {FIRST}\n\n- é\n- A (*Goat*) eats, slowly.", "a", "4"),
        (
            "a.xml",
            f'<TEI><text><p>é</p>\n<p><hi><seg id="v">{SECOND}</seg></hi></p></text></TEI>',
            "a",
            "2 (v)",
        ),
        ("a", f'<doc id="1">\n{FIRST}\n</doc>\n<doc id="2">\n{SECOND}\n</doc>', "2", "4"),
        ("a", f"<mediawiki>{DUMP.format(5, FIRST)}{DUMP.format(6, SECOND)}</mediawiki>", "6", "2"),
        ("a.html", f"<html><body><article><p>{SECOND}</p></article></body></html>", "a", "1"),
    ],
    ids=range(10),
)
def test_each_format_gives_the_line_and_its_place(run, monkeypatch, name, content, text, place):
    monkeypatch.setattr(plain, "BLOCK_BYTES", 100)
    run({name: content})
    assert examples("GOAT", "en") == {
        "GOAT": [(text, f"{name}:{place}", "A (", "Goat", ") eats, slowly.")]
    }


@pytest.mark.parametrize("name", ["a.conllu", "a.vrt"])
def test_an_annotated_token_is_found_by_its_lemma(run, name):
    row = "1\t{}\t{}\n" if name == "a.conllu" else "{}\tX\t{}\n"
    run({name: row.format("dogs", "dog") + "\n" + "".join(row.format(*t) for t in TOKENS)})
    assert examples("eat", "en")["eat"] == [("a", f"{name}:3", "A ( Goat ", "eats", "")]


def test_every_form_is_found_by_any_form_however_rare(run):
    run({"a.txt": "Mice run.\nThe mice run.\n" * 250 + "A mouse ran.\n"}, lemmas="simplemma")
    found = examples(["mouse", "MICE", "running", "the", "cat"], "en", lines=1000)
    assert found["mouse"] == found["MICE"]
    assert {example.word for example in found["mouse"]} == {"Mice", "mice", "mouse"}
    assert {example.word for example in found["running"]} == {"run", "ran"}
    assert found["the"] == found["cat"] == []


def test_lines_are_spread_over_the_texts(run):
    lines = [{"by": "many", "text": f"cat {n}"} for n in range(2000)]
    lines += [{"by": name, "text": "one cat"} for name in "abc"]
    run({"a.jsonl": "\n".join(map(json.dumps, lines))}, unit="by")
    found = examples("cat", "en", lines=7)["cat"]
    assert Counter(example.text for example in found) == {"many": 4, "a": 1, "b": 1, "c": 1}
    assert [int(example.after) // 500 for example in found[:4]] == [0, 1, 2, 3]


def test_context_runs_over_wrapped_lines_but_not_into_another_document(run):
    run(
        {"a.txt": "Other words.\n\nOne two three four\nfive go\xad\nat six\nseven eight"},
        wrapped=True,
    )
    assert examples("goat", "en")["goat"][0][1:] == (
        *("a.txt:4", "One two three four five ", "goat", " six seven eight"),
    )
    assert examples("goat", "en", width=12)["goat"][0][2:] == ("four five ", "goat", " six seven")


def test_a_word_is_found_within_text_without_spaces(run):
    run({"a.txt": "我们今天学习语言。"}, "zh")
    assert examples("學習", "zh")["學習"][0][2:] == ("我们今天", "学习", "语言。")


def test_a_file_that_has_changed_or_gone_is_named(run, tmp_path):
    run({"a.txt": "One goat."})
    for text in ("One goat. Two.", "One stag."):
        (tmp_path / "a.txt").write_text(text)
        with pytest.raises(UserError, match=r"a\.txt has changed since"):
            examples("goat", "en")
    (tmp_path / "a.txt").unlink()
    with pytest.raises(UserError, match=r"a\.txt is gone"):
        examples("goat", "en")
    with pytest.raises(UserError, match=r"no corpus of fr .* This run has en"):
        examples("goat", "fr")


def test_the_command_prints_a_table_from_any_folder(run, tmp_path, monkeypatch, capsys):
    run({"a.txt": "=One goat\x1b[0m."})
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(SystemExit):
        main(["examples", "goat", "stag", "--language", "en", "--results", f"{tmp_path}/results"])
    printed = capsys.readouterr()
    assert printed.out == "text\tplace\tbefore\tword\tafter\na\ta.txt:1\t'=One \tgoat\t [0m.\n"
    assert "no example of stag" in printed.err
