"""Vectors as text: a word and its numbers on each line, with or without a header.

Only ASCII white space separates fields, and only a line feed ends a line. A row's vector is its
last fields, so a word may hold spaces.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice, takewhile
from statistics import median_low
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.readers.vectors import limits
from semkin.readers.vectors.limits import FETCH_AGAIN, Fault, quoted
from semkin.readers.vectors.selection import Selection

_NUMBER = re.compile(rb"[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?|nan|inf(?:inity)?)", re.I)
_COUNTED_WORD = re.compile(rb"\S++\s++\d++\s*+")
_FIRST_FIELD = re.compile(rb"\S*")
# NumPy would end a line at a carriage return, and split a field at these control characters.
_FOR_NUMPY = bytes.maketrans(b"\r\0\x1c\x1d\x1e\x1f", b" ?????")
_LARGEST = float(np.finfo(np.float32).max)
_SURE_DECIMALS = 3  # A number with this many decimals is no part of a word, as in "web 2.0".


class Text(NamedTuple):
    start: int
    dimensions: int
    announced: int | None = None

    @property
    def name(self) -> str:
        return "GloVe text" if self.announced is None else "word2vec text"

    def read(self, stream: BinaryIO, selection: Selection) -> None:
        line, last_word = stream.read(self.start).count(b"\n") + 1, b""
        for block in _whole_lines(stream):
            bounds, fields = _measure_lines(block)
            words, lines = self._words(block, bounds, fields, line)
            if picked := selection.pick(words):
                rows = {
                    line + lines[p]: block[bounds[lines[p]] + len(words[p]) : bounds[lines[p] + 1]]
                    for p in picked
                }
                selection.add(_parse(rows))
            line += len(fields)
            last_word = words[-1] if words else last_word
        # Stanford's `-write-header 1` does not count the <unk> that it appends.
        if self.announced not in (None, selection.rows, selection.rows - (last_word == b"<unk>")):
            raise limits.wrong_row_count(self.announced or 0, selection.rows, f"line {line - 1:,}")

    def _words(
        self, block: bytes, bounds: list[int], fields: list[int], first_line: int
    ) -> tuple[list[bytes], list[int]]:
        """Check each line's length, and return the words with the block's lines that have them."""
        words, lines, usual = [], [], self.dimensions + 1
        for line, count in enumerate(fields):
            start, end = bounds[line], bounds[line + 1]
            if end - start > limits.MAX_LINE_BYTES:
                raise _long_line(first_line + line)
            if not count:
                continue
            word = _FIRST_FIELD.match(block, start)[0]  # type: ignore[index]
            if count != usual or not word:
                word = _word_of(block[start:end], self.dimensions, first_line + line)
            if len(word) > limits.MAX_WORD_BYTES:
                raise limits.long_word(f"line {first_line + line:,}")
            words.append(word)
            lines.append(line)
        return words, lines


def first_lines(head: bytes, start: int, whole: bool) -> dict[int, bytes]:
    """Up to 20 lines that are not blank, by number, from the file's first bytes after `start`."""
    numbered = enumerate(BytesIO(head[start:]), head.count(b"\n", 0, start) + 1)
    lines = (
        (number, line)
        for number, line in numbered
        if line.strip() and (whole or line.endswith(b"\n") or len(line) > limits.MAX_LINE_BYTES)
    )
    return dict(islice(lines, 20))


def looks_like_rows(lines: dict[int, bytes]) -> bool:
    """Whether at least half of the lines end in a number after a word."""
    ends = [line.rsplit(None, 1) for line in lines.values()]
    return 2 * sum(len(end) == 2 and _is_number(end[1]) for end in ends) >= len(ends) > 0


def check_lines(lines: dict[int, bytes], dimensions: int) -> None:
    for number, line in lines.items():
        if len(line) > limits.MAX_LINE_BYTES:
            raise _long_line(number)
        _word_of(line, dimensions, number)


def count_dimensions(lines: dict[int, bytes]) -> int:
    """The length that fits a headerless file's first rows, or else the one that most have."""
    if all(_is_value(line.split(None, 1)[0], _SURE_DECIMALS) for line in lines.values()):
        raise Fault("its rows hold numbers but no words. Start each row with its word.")
    if all(_COUNTED_WORD.fullmatch(line) for line in lines.values()):
        raise Fault("this is a list of words and counts. Give the path of their vectors.")
    lengths = Counter(
        sum(1 for _ in takewhile(_is_number, reversed(line.split()[1:]))) for line in lines.values()
    )
    lengths.pop(0, None)
    likeliest = sorted(lengths, key=lambda length: (lengths[length], length), reverse=True)
    for length in likeliest:
        try:
            check_lines(lines, length)
        except Fault:
            continue
        return length
    return likeliest[0]


def _whole_lines(stream: BinaryIO) -> Iterator[bytes]:
    while block := stream.read(limits.BLOCK_BYTES):
        block += stream.readline(limits.MAX_LINE_BYTES)
        yield block if block.endswith(b"\n") else block + b"\n"


def _measure_lines(block: bytes) -> tuple[list[int], list[int]]:
    """Return where each line starts, then the block's end; and each line's number of fields."""
    codes = np.frombuffer(block, np.uint8)
    bounds = np.append(0, np.flatnonzero(codes == ord("\n")) + 1)
    space = (codes == ord(" ")) | (codes - np.uint8(ord("\t")) < 5)  # \t \n \v \f \r
    ends_field = np.zeros(len(codes), np.bool_)
    np.greater(space[1:], space[:-1], out=ends_field[1:])
    fields = np.add.reduceat(ends_field.view(np.uint8), bounds[:-1], dtype=np.uint32)
    return bounds.tolist(), fields.tolist()


def _word_of(line: bytes, dimensions: int, number: int) -> bytes:
    """The text before a line's vector, unless that seems to hold more numbers."""
    fields = line.split()
    if len(fields) == dimensions and line[:1].isspace() and _is_number(fields[0]):
        return b""  # The word is itself white space.
    if len(fields) <= dimensions or _is_too_long(fields, dimensions):
        raise Fault(
            f"expected {dimensions:,} numbers after {quoted(fields[0])}, found "
            f"{len(fields) - 1:,}. The row is damaged or the file is cut short. {FETCH_AGAIN}",
            f"line {number:,}",
        )
    return line.rsplit(None, dimensions)[0]


def _is_too_long(fields: list[bytes], dimensions: int) -> bool:
    """Whether a field between the first and the vector is written like the vector's numbers."""
    decimals = min(median_low(map(_decimals, fields[-dimensions:][:15])), _SURE_DECIMALS)
    return any(_is_value(field, decimals) for field in fields[1:-dimensions])


def _is_number(field: bytes) -> bool:
    return _NUMBER.fullmatch(field) is not None


def _decimals(number: bytes) -> int:
    return _SURE_DECIMALS if b"e-" in number.lower() else len(number.partition(b".")[2])


def _is_value(field: bytes, decimals: int) -> bool:
    return _is_number(field) and _decimals(field) >= decimals


def _parse(rows: dict[int, bytes]) -> NDArray[np.float32]:
    """Turn the numbers of some lines, given by line number, into a matrix."""
    with suppress(ValueError):
        lines = [row.translate(_FOR_NUMPY) for row in rows.values()]
        values = np.loadtxt(lines, np.float32, comments=None, ndmin=2, encoding="ascii")
        if np.isfinite(values).all():
            return values
    number, field = next(
        (number, field)
        for number, row in rows.items()
        for field in row.split()
        if not (_is_number(field) and abs(float(field)) <= _LARGEST)
    )
    remedy = "Write numbers with a decimal point." if b"," in field else FETCH_AGAIN
    raise Fault(f"expected a finite number, found {quoted(field)}. {remedy}", f"line {number:,}")


def _long_line(number: int) -> Fault:
    return Fault(
        f"the line is longer than {limits.MAX_LINE_BYTES:,} bytes. Check that this is a file of "
        "word vectors, and that its lines end in LF or CRLF.",
        f"line {number:,}",
    )
