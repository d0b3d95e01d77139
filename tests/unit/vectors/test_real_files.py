"""Files as their makers write them, and as users keep them."""

import bz2
import gzip
import io
import lzma
import pickle
import struct
import subprocess
import sys
import tarfile
import zipfile

import numpy as np
import pytest
from xopen import xopen

from semkin.io.errors import UserError
from semkin.readers.vectors import limits
from semkin.readers.vectors.reading import check_start, read_excerpt
from vector_files import binary_file, fasttext_file, random_values, text_file

WORDS = [f"w{number}" for number in range(40)]
VALUES = random_values(40, 10)
TEXT = text_file(WORDS, VALUES)
MODEL = fasttext_file(WORDS[:30], VALUES)
FILES = {
    "word2vec text": TEXT,
    "GloVe text": text_file(WORDS, VALUES, header=False),
    "word2vec binary": binary_file(WORDS, VALUES),
    "fastText binary": fasttext_file(WORDS, VALUES, (0, 0)),
}


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def zipped_by_a_mac(content):
    return zipped({"v/": b"", "v/en.vec": content, "__MACOSX/v/._en.vec": b"\0"})


def zstd(content):
    with xopen(data := io.BytesIO(), "wb", format="zst", threads=0) as stream:
        stream.write(content)
    return data.getvalue()


def tarred(content):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("en.vec")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


PACKERS = [gzip.compress, bz2.compress, lzma.compress, zstd, zipped_by_a_mac]


@pytest.mark.parametrize("pack", [bytes, *PACKERS])
@pytest.mark.parametrize("form", FILES)
def test_content_decides_and_not_the_name(saved, form, pack):
    path = saved(pack(FILES[form]), "misnamed.vec.xz")
    check_start(path)
    excerpt = read_excerpt(path, {"w7", "W8"}, top=2)
    assert (excerpt.format, excerpt.words) == (form, ["w0", "w1", "w7"])
    np.testing.assert_array_equal(excerpt.values, VALUES[[0, 1, 7]])


@pytest.mark.parametrize("pack", PACKERS)
def test_a_cut_archive_is_refused(read, pack):
    with pytest.raises(UserError, match=r"my\.file cannot be read.*cut short"):
        read(pack(TEXT)[:-9])


def test_stanfords_header_leaves_out_unk(read):
    assert read(b"1 2\nthe 0.1 0.2\n<unk> 0.3 0.4\n").words == ["the", "<unk>"]


@pytest.mark.parametrize("word", [". . .", "at\xa0name@domain.com", "Apollo 11", "web 2.0", "7"])
def test_an_odd_word_in_the_first_line_of_a_headerless_file(read, word):
    excerpt = read(text_file([word, "next"], VALUES[:2], header=False, number="%.4f"))
    assert (excerpt.words, excerpt.values.shape) == ([word, "next"], (2, 10))


@pytest.mark.parametrize("write", [text_file, binary_file])
@pytest.mark.parametrize("blank", ["", " "])
def test_a_blank_word_keeps_its_rank(read, write, blank):
    excerpt = read(write(["a", blank, "b"], VALUES[:3]))
    kept = dict(zip(excerpt.words, excerpt.values.tolist(), strict=True))
    assert (kept["b"], excerpt.ranks[-1], "" in kept) == (VALUES[2].tolist(), 3, False)


@pytest.mark.parametrize("end", [b"", b"\n"])
@pytest.mark.parametrize("word", ["\n", "x\ny"])
def test_a_word_with_a_line_feed_is_left_out(read, word, end):
    excerpt = read(binary_file(["a", word, "b"], VALUES[:3], end))
    assert (excerpt.words, excerpt.ranks.tolist()) == (["a", "b"], [1, 3])


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_binary_phrases_shift_no_row(read, end):
    words = ["new", "new york", "new car", "a b", "the Bronx Zoo", "Нью Йорк", "last"]
    excerpt = read(binary_file(words, VALUES[:7], end))
    assert excerpt.words == words
    np.testing.assert_array_equal(excerpt.values, VALUES[:7])


@pytest.mark.parametrize("end", [b"", b"\n"])
@pytest.mark.parametrize("scale", [0, 1e-30, 1e30])
def test_binary_numbers_of_any_size(read, scale, end):
    values = VALUES * np.float32(scale)
    np.testing.assert_array_equal(read(binary_file(WORDS, values, end)).values, values)


def test_supervised_models_of_version_11_have_no_ngrams(read):
    model = fasttext_file(WORDS[:30], VALUES, labels=["__label__a"], version=11)
    np.testing.assert_array_equal(read(model).values, VALUES[:30])


@pytest.mark.parametrize("write", [text_file, binary_file, fasttext_file])
def test_the_largest_words_and_vectors(read, write):
    words, values = ["x" * limits.MAX_WORD_BYTES] * 2, random_values(2, limits.MAX_DIMENSIONS)
    excerpt = read(write(words, values))
    assert (excerpt.words, excerpt.rows) == (words[:1], 2)
    np.testing.assert_array_equal(excerpt.values, values[:1])


def with_line_31(line):
    lines = TEXT.split(b"\n")
    return b"\n".join([*lines[:30], line, *lines[31:]])


def with_row_30(word=WORDS[29], first=0.5):
    values = VALUES.copy()
    values[29, 0] = first
    return [*WORDS[:29], word, *WORDS[30:]], values


LONG_WORD = "x" * (limits.MAX_WORD_BYTES + 1)
DAMAGED = {
    "line 31: expected 10 numbers after 'other', found 9": with_line_31(b"other" + b" 0.123" * 9),
    "line 31: expected 10 numbers after 'other', found 11": with_line_31(b"other" + b" 0.1" * 11),
    "line 31: expected 10 numbers after 'a', found 21": with_line_31(
        (b"a" + b" 1" * 10 + b" ") * 2
    ),
    "line 31: expected 10 numbers after 'other', found 0": with_line_31(b"other"),
    "line 31: expected a finite number, found 'nan'": with_line_31(b"w29 nan" + b" 1" * 9),
    "line 31: expected a finite number, found '1e39'": with_line_31(b"w29 1e39" + b" 1" * 9),
    "line 31: expected a finite number, found '1_0'": with_line_31(b"w29 1_0" + b" 1" * 9),
    "line 31: expected a finite number, found '1\\x1c2'": with_line_31(b"w29" + b" 1\x1c2" * 10),
    "found '0,5'. Write numbers with a decimal point": with_line_31(b"w29" + b" 0,5" * 10),
    "line 31: the line is longer than 1,000,000 bytes": with_line_31(b"a" + b" 1" * 2_000_000),
    "line 31: a word is longer than 100,000 bytes": text_file(*with_row_30(LONG_WORD)),
    "line 41: the file is cut short: expected 41 words, found 40": b"41" + TEXT[2:],
    "more rows than its header says: expected 39 words, found 40": b"39" + TEXT[2:],
    "cut short: expected 40 words, found 39": binary_file(WORDS, VALUES)[:-5],
    "expected 999,999,999 words, found 40": b"999999999" + binary_file(WORDS, VALUES)[2:],
    "more bytes follow the last of its 40 words": binary_file(WORDS, VALUES) + b"abc",
    "row 30: the vector of 'w29' holds a number that is not finite": binary_file(
        *with_row_30(first=np.inf)
    ),
    "row 30: expected 10 numbers after 'w29', and the row does not end there": binary_file(
        WORDS, VALUES
    ).replace(VALUES[29].tobytes(), VALUES[29, 1:].tobytes()),
    "row 30: a word is longer than 100,000 bytes": binary_file(*with_row_30(LONG_WORD)),
    "row 30: a word is longer": fasttext_file(*with_row_30(LONG_WORD)),
    "row 30: the vector of 'w29'": fasttext_file(*with_row_30(first=np.nan)),
    "expected 10 n-grams' vectors, found 9": MODEL[: -17 - 30 * 40 - 1],
}


@pytest.mark.parametrize("message", DAMAGED)
def test_damage_is_named_with_its_place(saved, message):
    path = saved(DAMAGED[message])
    with pytest.raises(UserError) as raised:
        read_excerpt(path, ["w29"])
    assert str(raised.value).startswith(str(path))
    assert message in str(raised.value)


def test_a_member_of_a_zip_is_named_after_a_hash(saved):
    members = {"a/10d.txt": TEXT, "a/m#1.bin": FILES["word2vec binary"], "b/10d.txt": b"x 1 2 3"}
    path = saved(zipped(members), "run#2.zip")
    for member, words in {"a/10d.txt": ["w0"], "m#1.bin": ["w0"], "b/10d.txt": ["x"]}.items():
        check_start(f"{path}#{member}")
        assert read_excerpt(f"{path}#{member}", (), top=1).words == words
    for unclear in ("", "#10d.txt", "#20d.txt"):
        with pytest.raises(UserError, match=r"3 files \('a/10d.txt', .*as in #b/10d.txt"):
            check_start(f"{path}{unclear}")
    with pytest.raises(UserError, match="not a zip archive"):
        check_start(f"{saved(TEXT, 'plain.txt')}#10d.txt")


REFUSED = [
    ("is empty", b""),
    ("is empty", gzip.compress(b"\n \n")),
    ("web page", b"\n<!DOCTYPE html>\n<html><body>Not found</body></html>"),
    ("web page or XML", b'<?xml version="1.0"?>\n<Error><Code>AccessDenied</Code></Error>'),
    ("pickle.*save_word2vec_format", pickle.dumps({"vectors": VALUES})),
    ("NumPy array", b"\x93NUMPY\x01\0v\0{'descr': '<f4'}\n"),
    ("Git LFS", b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"),
    ("zip archive of 2 files .'50d.txt', '100d.txt'", zipped({"50d.txt": TEXT, "100d.txt": TEXT})),
    ("holds no file", zipped({"folder/": b""})),
    ("fastText model in its oldest format.*[.]vec", FILES["fastText binary"][8:]),
    ("an archive. Unpack", tarred(TEXT)),
    ("an archive. Unpack", gzip.compress(gzip.compress(TEXT))),
    ("cannot be read.*damaged", gzip.compress(TEXT)[:10] + b"\xff" * 40),
    ("UTF-16", TEXT.decode().encode("utf-16")),
    ("UTF-16", TEXT.decode().encode("utf-16-le")),
    ("UTF-16", TEXT.decode().encode("utf-16-be")),
    ("Stanford's GloVe", VALUES.astype(np.float64).tobytes()),
    ("words and counts", b"the 1061396\nof 593677\n"),
    ("numbers but no words", b"0.1234 0.5678\n-0.4321 0.8765\n"),
    ("line 1: expected a word and its numbers", b"the,0.1,0.2\nof,0.3,0.4\n"),
    ("line 1: expected 3 numbers after 'the', found 2", b"the .1 .2\nof .1 .2 .3\n"),
    ("line 2: expected 3 numbers after 'the', found 2", b"1 3\nthe 0.1 0.2\n"),
    ("line 1: the line is longer.*LF or CRLF", b"the 0.1 0.2\r" * 100_000),
    ("expected 5 words, found 0", b"5 300\n"),
    ("20,001 dimensions", b"1 20001\na \0\0\0\0"),
    ("20,001 dimensions", b"a" + b" 0.5" * 20_001),
    ("announces 1,000,000,001 words", b"1000000001 3\na 1 2 3\n"),
    ("quantised", fasttext_file(WORDS, VALUES, quantised=True)),
    ("quantised", fasttext_file(WORDS, VALUES, pruned=0)),
    ("version 13", fasttext_file(WORDS, VALUES, version=13)),
    ("n-grams have up to 33", fasttext_file(WORDS[:30], VALUES, (3, 33))),
    ("contradict", MODEL[:40] + struct.pack("<i", -1) + MODEL[44:]),
    ("matrix of 1,000,030 by 10, found 40", MODEL[:40] + struct.pack("<i", 10**6) + MODEL[44:]),
]


@pytest.mark.parametrize(("message", "data"), REFUSED, ids=[message for message, _ in REFUSED])
def test_other_files_are_refused_by_their_start(saved, message, data):
    for reader in (check_start, lambda path: read_excerpt(path, ["the"])):
        with pytest.raises(UserError, match=rf"my\.file.*{message}"):
            reader(saved(data))


def test_paths_that_are_no_files(tmp_path):
    with pytest.raises(UserError, match="absent: there is no such file"):
        check_start(tmp_path / "absent")
    with pytest.raises(UserError, match="this is a folder"):
        check_start(tmp_path)


def test_reading_needs_no_numba(saved):
    code = (
        "import sys; from semkin.readers.vectors.reading import read_excerpt; "
        "print(read_excerpt(sys.argv[1], ['w1']).words, 'numba' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, saved(TEXT)], text=True)
    assert printed == "['w1'] False\n"
