"""fastText's model files, in which a word's vector is the mean of its row and its n-grams' rows.

After the settings come the dictionary, the input matrix (a row for each word, then one for each
bucket of hashed n-grams) and the output matrix. Neither matrix is ever held whole.
"""

import re
import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.readers.vectors import limits
from semkin.readers.vectors.limits import FETCH_AGAIN, Fault
from semkin.readers.vectors.selection import Selection

MAGIC = struct.pack("<i", 793712314)

_HEADER = struct.Struct("<4x 2i 24x 4i 12x 3i 8x q")
_OLDEST_HEADER = struct.Struct("<i 20x 2i 24x 3i")  # It has no magic number or version.
_MATRIX = struct.Struct("<?2q")
_AFTER_WORD = 10  # A NUL, the count and the kind of entry.
_ENTRY = re.compile(rb"([^\0]{0,%d}+\0).{9}|.+" % limits.MAX_WORD_BYTES, re.DOTALL)
_SUPERVISED = 3
_LOSSES = 3  # Hierarchical softmax, negative sampling and softmax.
_END_OF_LINE = "</s>"  # The one word that has no n-grams.
_FNV_START, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)


class FastTextHeader(NamedTuple):
    dimensions: int
    words: int
    labels: int
    buckets: int
    lengths: range  # Of the n-grams, in characters.

    @property
    def name(self) -> str:
        return "fastText binary"

    def read(self, stream: BinaryIO, selection: Selection) -> None:
        self.read_to_matrix(stream, selection)
        kept = np.fromiter(selection.ranks.values(), np.int64) - 1
        for first, block in self._blocks(stream, self.words, "words' vectors"):
            low, high = np.searchsorted(kept, [first, first + len(block)])
            selection.add(block[kept[low:high] - first])

        sums = selection.values(self.dimensions)
        buckets, owners = _ngram_buckets(list(selection.ranks), self.lengths, self.buckets)
        with np.errstate(all="ignore"):  # The caller refuses a vector that is not finite.
            for first, block in self._blocks(stream, self.buckets, "n-grams' vectors"):
                low, high = np.searchsorted(
                    buckets, np.array([first, first + len(block)], np.uint32)
                )
                _add_rows(sums, owners[low:high], block, buckets[low:high] - first)
            sums /= (1 + np.bincount(owners, minlength=len(sums))).astype(np.float32)[:, None]

        _, rows, _ = _unpack(stream, _MATRIX)
        for _ in self._blocks(stream, rows, "output vectors"):
            pass
        stream.read(1)  # A compressed file's checksum is checked at its end.

    def read_to_matrix(self, stream: BinaryIO, selection: Selection) -> None:
        """Pass the dictionary's words to `selection`, and stop where the matrix starts."""
        stream.read(_HEADER.size)
        left, rest = self.words + self.labels, b""
        while left:
            # Never read past the dictionary: ask for no more than its entries must still take up.
            least = _AFTER_WORD * left - len(b"".join(rest.partition(b"\0")[1:]))
            if not (fresh := stream.read(min(least, limits.BLOCK_BYTES))):
                raise _cut_short("words", self.words, selection.rows)
            block = rest + fresh
            entries = _ENTRY.findall(block)
            if not entries[-1]:  # The block's last bytes, which are no whole entry.
                entries.pop()
            words = [entry[:-1] for entry in entries[: self.words - selection.rows]]
            selection.pick(words)
            left -= len(entries)
            rest = block[sum(map(len, entries)) + (_AFTER_WORD - 1) * len(entries) :]
            if len(rest) >= limits.MAX_WORD_BYTES + _AFTER_WORD:
                raise limits.long_word(f"row {selection.rows + 1:,}")
        quantised, *shape = _unpack(stream, _MATRIX)
        if quantised:
            raise _quantised()
        if shape != [self.words + self.buckets, self.dimensions]:
            raise Fault(
                f"expected a fastText matrix of {self.words + self.buckets:,} by "
                f"{self.dimensions:,}, found {shape[0]:,} by {shape[1]:,}. {FETCH_AGAIN}"
            )

    def _blocks(
        self, stream: BinaryIO, rows: int, what: str
    ) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """Yield the next `rows` rows in blocks, each with the number of its first row."""
        row_bytes = 4 * self.dimensions
        step = max(limits.BLOCK_BYTES // row_bytes, 1)
        for first in range(0, rows, step):
            size = min(step, rows - first) * row_bytes
            if len(data := stream.read(size)) < size:
                raise _cut_short(what, rows, first + len(data) // row_bytes)
            yield first, np.frombuffer(data, "<f4").reshape(-1, self.dimensions)


def is_oldest_model(head: bytes) -> bool:
    """Whether a file starts with settings and a dictionary's sizes that fit each other."""
    if len(head) < _OLDEST_HEADER.size:
        return False
    dimensions, loss, kind, entries, words, labels = _OLDEST_HEADER.unpack_from(head)
    known = 0 < loss <= _LOSSES and 0 < kind <= _SUPERVISED
    return bool(known and min(dimensions, words) > 0 and entries == words + labels)


def read_header(head: bytes) -> FastTextHeader:
    if len(head) < _HEADER.size:
        raise _cut_short("bytes of settings", _HEADER.size, len(head))
    version, dimensions, kind, buckets, shortest, longest, entries, words, labels, pruned = (
        _HEADER.unpack_from(head)
    )
    if version not in (11, 12):
        raise Fault(
            f"this is version {version} of fastText's format, and semkin reads 11 and 12. "
            "Use the model's .vec file."
        )
    if pruned >= 0:
        raise _quantised()
    limits.check_shape(words, dimensions)
    if min(buckets, labels) < 0 or entries != words + labels:
        raise Fault(f"its fastText settings contradict each other. {FETCH_AGAIN}")
    if not buckets or (version == 11 and kind == _SUPERVISED):
        longest = 0
    if longest > limits.MAX_NGRAM_LENGTH:
        raise Fault(
            f"its n-grams have up to {longest:,} characters, and semkin reads up to "
            f"{limits.MAX_NGRAM_LENGTH}. Use the model's .vec file."
        )
    return FastTextHeader(dimensions, words, labels, buckets, range(max(shortest, 1), longest + 1))


def _ngram_buckets(
    words: list[str], lengths: range, buckets: int
) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """The bucket of every n-gram of "<word>", in rising order, and the position of its word."""
    pairs: list[NDArray[np.integer]] = [np.empty(0, np.uint64)]
    for first in range(0, len(words) if lengths else 0, 1000):
        for hashes, owners in _hash_ngrams(words[first : first + 1000], lengths):
            pairs.append((hashes % buckets).astype(np.uint64) << 32 | (owners + first))
    ordered = np.concatenate(pairs)
    ordered.sort()
    return (ordered >> 32).astype(np.uint32), ordered.astype(np.uint32)


def _hash_ngrams(
    words: list[str], lengths: range
) -> Iterator[tuple[NDArray[np.uint32], NDArray[np.uint32]]]:
    """For each length, yield the FNV-1a hashes of the n-grams, and the positions of their words.

    An n-gram starts at each character, and all of them grow by one character at a time.
    """
    marked = ["" if word == _END_OF_LINE else f"<{word}>" for word in words]
    sizes = np.array([len(word) for word in marked])
    codes = np.frombuffer("".join(marked).encode(), np.int8)  # fastText hashes signed bytes.
    offsets = np.flatnonzero(np.append(codes >= -0x40, True))  # Of characters, then the end.
    owners = np.repeat(np.arange(len(words), dtype=np.uint32), sizes)
    word_ends, following = np.cumsum(sizes), np.arange(len(owners))
    hashes = np.full(len(owners), _FNV_START)
    for length in range(1, lengths.stop):
        room = word_ends[owners] - following
        hashes, owners, following, room = (a[room > 0] for a in (hashes, owners, following, room))
        for byte in range(4):
            at = offsets[following] + byte
            has = at < offsets[following + 1]
            hashes[has] = (hashes[has] ^ codes[at[has]].astype(np.uint32)) * _FNV_PRIME
        following += 1
        if length in lengths:
            counted = (length > 1) | ((room > 1) & (room < sizes[owners]))  # Not a lone < or >.
            yield hashes[counted], owners[counted]


def _add_rows(
    sums: NDArray[np.float32],
    owners: NDArray[np.uint32],
    block: NDArray[np.float32],
    rows: NDArray[np.uint32],
) -> None:
    """Add `block[rows]` to `sums[owners]`. `np.add.at` is quick only on flat arrays."""
    dimensions = block.shape[1]
    step = max(limits.BLOCK_BYTES // (8 * dimensions), 1)
    for start in range(0, len(owners), step):
        part = slice(start, start + step)
        cells = owners[part, None].astype(np.intp) * dimensions + np.arange(dimensions)
        np.add.at(sums.reshape(-1), cells.reshape(-1), block[rows[part]].reshape(-1))


def _unpack(stream: BinaryIO, layout: struct.Struct) -> tuple[int, ...]:
    if len(data := stream.read(layout.size)) < layout.size:
        raise _cut_short("bytes before a matrix", layout.size, len(data))
    return layout.unpack(data)


def _cut_short(what: str, expected: int, found: int) -> Fault:
    return Fault(
        f"the fastText model is cut short: expected {expected:,} {what}, found {found:,}. "
        f"{FETCH_AGAIN}"
    )


def _quantised() -> Fault:
    return Fault(
        "this is a quantised fastText model (.ftz), whose vectors are only approximate. "
        "Use the .bin or .vec file that it was made from."
    )
