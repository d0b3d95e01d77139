"""Turn texts into word ids.

A *chunk* is a string between spaces, such as `dogs,`. Text repeats its chunks, so the tokeniser is
given each distinct chunk once, and all else is done on whole arrays.
"""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.text.numbering import DictNumbering, Numbered, Numbering
from semkin.text.segmentation import UNSPACED

MAX_CHUNK_CHARACTERS = 100_000
UNBROKEN = f"over {MAX_CHUNK_CHARACTERS:,} characters without a space. Remove them."
BATCH_CHARACTERS = 1 << 20
LARGE_CHARACTERS = 1 << 23  # From this size, the time that numba saves exceeds its loading.

_CACHED_BYTES = 1 << 26
_SPACE = re.compile(r"\s")

# Gives each chunk's words, with spaces between them. A chunk may hold spaces outside ASCII.
Split = Callable[[list[str]], Iterable[str]]


class Encoded(NamedTuple):
    ids: NDArray[np.int32]
    ends: NDArray[np.int64]  # Of each text, among the ids.


class _Chunks:
    """The ids of the chunks met so far: chunk n has those from `bounds[n]` to `bounds[n + 1]`."""

    def __init__(self, numbering: Numbering, split: Split) -> None:
        self.numbering, self.split = numbering, split
        self.ids, self.bounds, self.size = array("i"), array("i", [0]), 0

    def expand(self, numbers: NDArray[np.int32], ends: NDArray[np.int64]) -> Encoded:
        bounds, places = np.asarray(self.bounds), numbers.astype(np.intp)
        stops = bounds[1:].take(places)
        sizes = stops - bounds.take(places)
        totals = _running_totals(sizes)
        sources = np.repeat(stops - totals[1:], sizes) + np.arange(totals[-1])
        return Encoded(np.asarray(self.ids).take(sources), totals[ends])


class Chunked(NamedTuple):
    chunks: _Chunks
    numbered: Numbered


class Encoder:
    """Gives each word but the stop words an id: its place in `words`, by order of first use."""

    def __init__(self, are_stop_words: Callable[[list[str]], list[bool]], large: bool) -> None:
        self.words: list[str] = []
        self._are_stop_words = are_stop_words
        self._start: Callable[[], Numbering] = DictNumbering
        if large:
            from semkin.text.hashing import HashNumbering

            self._start = HashNumbering
        self._numbering, self._ids = self._start(), array("i")  # Stop words have -1.
        self._chunks: dict[Split, _Chunks] = {}

    def number(self, texts: Sequence[str], split: Split) -> Chunked:
        """The first of two steps. It may run while another thread encodes an earlier batch."""
        return self.number_lines([text.replace("\n", " ") for text in texts], split)

    def number_lines(self, texts: Sequence[str], split: Split) -> Chunked:
        """As `number`, but each line of the texts counts as a text."""
        if not (chunks := self._chunks.get(split)) or chunks.size > _CACHED_BYTES:
            chunks = self._chunks[split] = _Chunks(self._start(), split)
        numbered = chunks.numbering.number(_pack(texts))
        chunks.size += len(numbered.new) + 16 * numbered.new.count(b"\n")
        return Chunked(chunks, numbered)

    def encode(self, batch: Chunked) -> Encoded:
        """Batches must come in the order in which they were numbered."""
        chunks, (numbers, ends, new) = batch
        ids, bounds = self._identify(_pack(chunks.split(_unpack(new))))
        chunks.bounds.frombytes((bounds + len(chunks.ids)).astype(np.int32).tobytes())
        chunks.ids.frombytes(ids.tobytes())
        return chunks.expand(numbers, ends)

    def _identify(self, lines: bytes) -> Encoded:
        numbers, ends, new = self._numbering.number(lines)
        words = _unpack(new)
        kept = ~np.array(self._are_stop_words(words), bool)
        new_ids = np.where(kept, kept.cumsum() + len(self.words) - 1, -1)
        self._ids.frombytes(new_ids.astype(np.int32).tobytes())
        self.words += compress(words, kept.tolist())
        ids = np.asarray(self._ids)[numbers]
        return Encoded(ids[ids >= 0], _running_totals(ids >= 0)[ends])


def is_unbroken(text: str) -> bool:
    """Whether a text has a chunk that is too long, in a script that would have spaces."""
    half = MAX_CHUNK_CHARACTERS // 2
    if all(_SPACE.search(text, stop - half, stop) for stop in range(half, len(text) + 1, half)):
        return False
    long = (chunk for chunk in text.split() if len(chunk) > MAX_CHUNK_CHARACTERS)
    return not all(UNSPACED.search(chunk, 0, 1000) for chunk in long)


def _running_totals(values: NDArray[np.int32 | np.bool_]) -> NDArray[np.int64]:
    totals = np.zeros(len(values) + 1, np.int64)
    totals[1:] = values
    return totals.cumsum(out=totals)


def _pack(lines: Iterable[str]) -> bytes:
    return "\n".join([*lines, ""]).encode(errors="surrogatepass")


def _unpack(lines: bytes) -> list[str]:
    return lines.decode(errors="surrogatepass").split("\n")[:-1]
