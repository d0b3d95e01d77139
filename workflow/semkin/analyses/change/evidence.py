"""What a reader can judge a word by: its nearest words, and the contexts that it gained or lost."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semkin.analyses.change.usage import Usage
from semkin.glove.counting import count_cooccurrences
from semkin.glove.tiles import Tiles
from semkin.text.groups import TextGroups

LISTED = 8
NEAR = 5  # The window in which contexts are listed, which is narrow so that a reader can see them.

_BATCH = 256
_LEAST_GAIN = 2  # How many times its other rate a context must reach.


def nearest_words(usage: Usage, words: NDArray[np.intp]) -> dict[int, list[int]]:
    """For those of the words that the period has, its nearest by cosine, from all that it has."""
    vectors, found = usage.vectors(), dict[int, list[int]]()
    rows, most = np.flatnonzero(np.isin(usage.words, words)), min(LISTED, len(vectors) - 1)
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        distances = -vectors[batch] @ vectors.T
        distances[np.arange(len(batch)), batch] = np.inf
        best = np.argpartition(distances, most)[:, :most]
        best = np.take_along_axis(best, np.take_along_axis(distances, best, 1).argsort(), 1)
        found |= zip(usage.words[batch].tolist(), usage.words[best].tolist(), strict=True)
    return found


class Halves:
    """The co-occurrence counts of two halves of a period's groups, in files that start `prefix`."""

    def __init__(self, groups: TextGroups, prefix: Path, threads: int) -> None:
        self._tiles, stream = [], Path(f"{prefix}.stream")
        for half in range(2):
            groups.write(range(half, groups.number, 2), stream)
            count_cooccurrences(stream, counts := f"{prefix}.{half}", window=NEAR, threads=threads)
            self._tiles.append(Tiles([counts]))
        stream.unlink()
        self.layout = self._tiles[0].layout

    def stripe(self, block: int) -> tuple[csr_array, csr_array]:
        """A block's rows: the whole counts, and twice those of the half that has fewer.

        The second leaves out any phrase that only one text has.
        """
        (words, blocks), halves = self.layout, []
        for tiles in self._tiles:
            read = [tiles.read(block, column) for column in range(blocks)]
            cells, offsets = np.concatenate(read), np.repeat(range(blocks), list(map(len, read)))
            places = cells["row"], cells["column"].astype(np.int32) * blocks + offsets
            halves.append(csr_array((cells["count"], places), (self.layout.side, words)))
        return halves[0] + halves[1], 2 * halves[0].minimum(halves[1])


def changed_contexts(
    periods: list[Halves], spans: dict[int, tuple[int, int]], block: int
) -> Iterator[tuple[int, tuple[list[int], list[int]]]]:
    """For a block's words, the contexts gained and lost between the two periods of their `spans`.

    Contexts are ranked by the Poisson deviance of their count from the other period's rate.
    """
    words, blocks = periods[0].layout
    wanted = [word for word in range(block, words, blocks) if word in spans]
    stripes = {p: periods[p].stripe(block) for p in {p for word in wanted for p in spans[word]}}

    def row(counts: csr_array, word: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        cells = slice(*counts.indptr[word // blocks : word // blocks + 2])
        return counts.indices[cells], counts.data[cells]

    def gained(word: int, before: int, after: int) -> list[int]:
        earlier = np.bincount(*row(stripes[before][0], word), words)
        contexts, counts = row(stripes[after][1], word)
        scale = row(stripes[after][0], word)[1].sum() / max(earlier.sum(), 1)
        expected = (earlier[contexts] + 0.5) * scale
        deviance = counts * np.log(counts / expected) - counts + expected
        clear = np.flatnonzero((counts > _LEAST_GAIN * expected) & (contexts != word))
        return list(contexts[clear[np.argsort(-deviance[clear], kind="stable")[:LISTED]]].tolist())

    for word in wanted:
        yield word, (gained(word, *spans[word]), gained(word, *spans[word][::-1]))
