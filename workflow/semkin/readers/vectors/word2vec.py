"""word2vec's binary format: after the header, each word, a space, and its float32 numbers.

word2vec ends each row with a line feed, and gensim with nothing.
"""

import re
from io import BufferedIOBase
from itertools import islice
from typing import BinaryIO, NamedTuple, cast

import numpy as np

from semkin.readers.vectors import limits
from semkin.readers.vectors.limits import FETCH_AGAIN, Fault
from semkin.readers.vectors.selection import Selection

# A float32 of an ordinary size, 1e-14 to 3e7, as told by its last byte.
_ORDINARY = rb"...[\x28-\x4b\xa8-\xcb]"
_ZERO = rb"\0\0\0[\0\x80]"
_MAX_PHRASE_BYTES = 200


class Binary(NamedTuple):
    start: int
    dimensions: int
    announced: int
    row_end: bytes

    @property
    def name(self) -> str:
        return "word2vec binary"

    def read(self, stream: BinaryIO, selection: Selection) -> None:
        stream.read(self.start)
        row = _row_pattern(self.dimensions, self.row_end)
        after_word = 1 + 4 * self.dimensions + len(self.row_end)
        longest_row = limits.MAX_WORD_BYTES + after_word + _MAX_PHRASE_BYTES
        buffer = memoryview(bytearray(2 * longest_row + limits.BLOCK_BYTES))
        rest, fresh = b"", -1
        while fresh:
            buffer[: len(rest)] = rest
            fresh = cast(BufferedIOBase, stream).readinto(buffer[len(rest) :][: limits.BLOCK_BYTES])
            block = buffer[: len(rest) + fresh]
            if not fresh:  # The last row may lack its line feed; one more is there to be left over.
                block = memoryview(rest + self.row_end + b"\n")
            words = row.findall(block)[:-1]
            ends = np.cumsum(np.fromiter(map(len, words), np.int64, len(words)) + after_word)
            if fresh:  # Where a word ends can depend on bytes that are still to come.
                del words[ends.searchsorted(len(block) - _MAX_PHRASE_BYTES) :]
            for position in selection.pick(words):
                start = ends[position] - after_word + 1
                selection.add(np.frombuffer(block, "<f4", self.dimensions, start))
            rest = bytes(block[ends[len(words) - 1] if words else 0 :])
            if len(rest) > 2 * longest_row:
                raise self._bad_row(rest, selection.rows + 1)
        if len(rest) > after_word + _MAX_PHRASE_BYTES and rest.strip():
            raise self._bad_row(rest, selection.rows + 1)
        if selection.rows != self.announced:
            raise limits.wrong_row_count(self.announced, selection.rows)
        if rest.strip():
            raise Fault(
                f"more bytes follow the last of its {selection.rows:,} words. {FETCH_AGAIN}"
            )

    def _bad_row(self, rest: bytes, number: int) -> Fault:
        word = rest.partition(b" ")[0]
        if len(word) > limits.MAX_WORD_BYTES:
            return limits.long_word(f"row {number:,}")
        return Fault(
            f"expected {self.dimensions:,} numbers after {limits.quoted(word)}, and the row does "
            f"not end there. It is damaged or the file is cut short. {FETCH_AGAIN}",
            f"row {number:,}",
        )


def row_end(head: bytes, start: int, dimensions: int) -> bytes:
    """A line feed if most of the first rows are followed by one, and otherwise nothing."""
    rows = islice(_row_pattern(dimensions, b"(\n)?").finditer(head, start), 5)
    fed = [row[2] is not None for row in rows if row[1] is not None]
    return b"\n" if 2 * sum(fed) >= len(fed) > 0 else b""


def _row_pattern(dimensions: int, end: bytes) -> re.Pattern[bytes]:
    """Match a row and capture its word; or else swallow all that is left, so none is skipped.

    gensim writes words with spaces too. Text or misaligned bytes, read as numbers, have absurd
    sizes, so a word ends at the first space that ordinary numbers follow, if there is one.
    """
    checked = min(dimensions, 8)
    plain = rb"[^ ]{0,%d}+" % limits.MAX_WORD_BYTES
    word = b"|".join(
        [
            rb"%b(?= %b)" % (plain, _ORDINARY * checked),  # The usual case, which must be quick.
            rb"[^\0-\x1f]{0,%d}?(?= (?:%b|%b){%d})"
            % (_MAX_PHRASE_BYTES, _ORDINARY, _ZERO, checked),
            plain,
        ]
    )
    return re.compile(rb"((?>%b)) .{%d}%b|.+" % (word, 4 * dimensions, end), re.DOTALL)
