"""The co-occurrence matrix on disk, cut into square tiles that are read one at a time.

The vocabulary is divided into *blocks*: words are dealt out in order of frequency, so that each
block has an even share of the counts. A *tile* holds the nonzero cells of one block of words with
one block of contexts, row after row. A *stripe* is all the tiles of one block of words. A file
holds some consecutive stripes, so that several jobs can share the counting.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath

FORMAT = store.Format("cooccurrences", 1)

# A cell's row and column are places within their blocks. Files hold cells as 8-byte integers.
CELL = np.dtype([("row", "<u2"), ("column", "<u2"), ("count", "<f4")])


class BlockLayout(NamedTuple):
    """How words are dealt to blocks: that of rank r is at place r // blocks of block r % blocks."""

    words: int
    blocks: int

    @classmethod
    def for_vocabulary(cls, words: int) -> "BlockLayout":
        """Blocks of up to 4,000 words fit in the cache. Smaller ones give more threads work."""
        for_threads = min(max(words // 1000, 8), 32, words)
        return cls(words, max(math.ceil(words / 4000), for_threads))

    @property
    def side(self) -> int:
        """The number of places in a block."""
        return math.ceil(self.words / self.blocks)

    def by_rank(self, values: NDArray[np.float32]) -> NDArray[np.float32]:
        """Copy an array indexed by block and place, with the most frequent word first."""
        return values.swapaxes(0, 1).copy().reshape(-1, *values.shape[2:])[: self.words]


class Tiles:
    """A whole matrix, read from the files that share its stripes."""

    def __init__(self, paths: Sequence[StrPath]) -> None:
        readers = sorted((store.Reader(p, FORMAT) for p in paths), key=lambda r: r.facts["stripes"])
        self.source: dict[str, Any] = readers[0].facts["source"]
        self.layout = BlockLayout(self.source["words"], self.source["blocks"])
        self._stripes: list[tuple[store.Reader, NDArray[np.int64]]] = []
        for reader in readers:
            if reader.facts["source"] != self.source:
                break
            if reader.facts["stripes"][0] == len(self._stripes):
                self._stripes += [(reader, bounds) for bounds in reader.read("bounds")]
        if len(self._stripes) != self.layout.blocks:
            raise UserError(
                f"The counts in {readers[0].path.parent} are incomplete, or come from different "
                "corpora. Delete that folder and run again."
            )
        self.cells = sum(int(bounds[-1] - bounds[0]) for _, bounds in self._stripes)

    def read(self, row_block: int, column_block: int) -> NDArray[np.void]:
        """One tile's cells, of dtype `CELL`."""
        reader, bounds = self._stripes[row_block]
        start, stop = bounds[column_block : column_block + 2].tolist()
        return reader.read("cells", start, stop).view(CELL)

    def triples(self) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float32]]]:
        """Yield each tile's rows and columns, as frequency ranks, and its counts."""
        blocks = self.layout.blocks
        for row_block, column_block in np.ndindex(blocks, blocks):
            cells = self.read(row_block, column_block)
            rows = cells["row"].astype(np.int64) * blocks + row_block
            yield rows, cells["column"].astype(np.int64) * blocks + column_block, cells["count"]
