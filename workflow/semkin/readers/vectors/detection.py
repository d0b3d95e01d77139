"""Tell a vector file's format from its first bytes, and name what else the file may be."""

import codecs
import re
from typing import BinaryIO, Protocol

from semkin.io.files import StrPath
from semkin.readers.vectors import fasttext, limits, text, word2vec
from semkin.readers.vectors.limits import Fault
from semkin.readers.vectors.opening import open_vectors
from semkin.readers.vectors.selection import Selection

_HEAD_BYTES = limits.MAX_LINE_BYTES + 100
_HEADER = re.compile(rb"\s*+(\d{1,18})[ \t]+(\d{1,18})[ \t\r]*+(?:\n|\Z)")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")
_EXPORT = "In gensim, load it and write it with save_word2vec_format."
_STRANGERS = {
    rb"\xff\xfe.\0|\xfe\xff\0|\0?(?:[ -~]\0){4}": "this is UTF-16 text. Save it as UTF-8.",
    rb"(?i)\s*<(?:!doctype|html|head|body|\?xml|!--|error)": (
        "this is a web page or XML, probably from a failed download. Download the file again."
    ),
    rb"\x80[\x02-\x05]": (
        "this is a Python pickle, such as gensim's .kv or .model, which semkin never loads, "
        f"since it can run code. {_EXPORT}"
    ),
    rb"\x93NUMPY": (
        "this is a NumPy array, which has no words. Write it with its words as word2vec text."
    ),
    rb"version https://git-lfs": "this is a Git LFS pointer. Fetch the file with git lfs pull.",
    rb".{257}ustar|7z\xbc\xaf|Rar!\x1a|PK\x03\x04|\x1f\x8b\x08": (
        "this is an archive. Unpack it, and give the path of one vector file."
    ),
}
_FORMATS = "semkin reads word2vec text and binary, GloVe text, and fastText .vec and .bin."


class FileLayout(Protocol):
    """How one file is laid out, and the way to read it."""

    @property
    def name(self) -> str: ...

    @property
    def dimensions(self) -> int: ...

    def read(self, stream: BinaryIO, selection: Selection) -> None:
        """Read the file from its first byte to its last, and fill `selection`."""


def detect(path: StrPath) -> FileLayout:
    with open_vectors(path) as stream:
        return _layout(stream.read(_HEAD_BYTES))


def _layout(head: bytes) -> FileLayout:
    if head.startswith(fasttext.MAGIC):
        return fasttext.read_header(head)
    start = len(codecs.BOM_UTF8) if head.startswith(codecs.BOM_UTF8) else 0
    whole = len(head) < _HEAD_BYTES
    if header := _HEADER.match(head, start):
        start, rows, dimensions = header.end(), int(header[1]), int(header[2])
        limits.check_shape(rows, dimensions)
        lines = text.first_lines(head, start, whole)
        if not lines and whole:
            raise limits.wrong_row_count(rows, 0)
        if not text.looks_like_rows(lines) and _is_binary(head[head.find(b" ", start) + 1 :]):
            end = word2vec.row_end(head, start, dimensions)
            return word2vec.Binary(start, dimensions, rows, end)
        text.check_lines(lines, dimensions)
        return text.Text(start, dimensions, rows)

    lines = text.first_lines(head, start, whole)
    if b"\0" in head[:512] or not text.looks_like_rows(lines):
        raise _stranger(head[start:], lines)
    dimensions = text.count_dimensions(lines)
    limits.check_shape(1, dimensions)
    text.check_lines(lines, dimensions)
    return text.Text(start, dimensions)


def _is_binary(data: bytes) -> bool:
    try:
        codecs.utf_8_decode(data[:4096], "strict", False)
    except UnicodeDecodeError:
        return True
    return _CONTROL.search(data, 0, 4096) is not None


def _stranger(head: bytes, lines: dict[int, bytes]) -> Fault:
    if not lines:
        return Fault(f"the file is empty. {limits.FETCH_AGAIN}")
    if fasttext.is_oldest_model(head):
        return Fault(
            "this is a fastText model in its oldest format, from 2016 or early 2017, which semkin "
            "does not read. Use the model's .vec file."
        )
    for pattern, message in _STRANGERS.items():
        if re.match(pattern, head, re.DOTALL):
            return Fault(message)
    if _is_binary(head):
        return Fault(
            "this is binary data with no header that semkin knows. If Stanford's GloVe wrote it, "
            f"it has no words: use the .txt file of that run. {_FORMATS}"
        )
    number, line = next(iter(lines.items()))
    return Fault(
        "expected a word and its numbers, with decimal points and separated by spaces or tabs, "
        f"found {limits.quoted(line.strip())}. {_FORMATS}",
        f"line {number:,}",
    )
