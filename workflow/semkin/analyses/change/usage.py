"""How each word is used in each group of texts: the mean of the vectors of the words around it.

The contexts' vectors come from the pooled counts of all the periods. So every group's means lie in
one space, which needs no aligning, and which does not depend on which text is of which period.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.analyses.change.design import DIMENSIONS, WINDOW
from semkin.analyses.change.periods import MOST_GROUPS
from semkin.glove.tiles import Tiles
from semkin.io.compiled import kernel
from semkin.text.groups import TextGroups
from semkin.text.tokens import END
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.svd import Svd

COMMON = 0.003  # A context with this share of the text gets half the weight of a rare one.
HALF_WEIGHT_USES = 5  # A group with so many uses of a word gets half the weight of one with many.


class Contexts(NamedTuple):
    """Each word's unit vector and weight as a context."""

    vectors: NDArray[np.float32]
    weights: NDArray[np.float32]


class Usage(NamedTuple):
    """One period's use of the words.

    Attributes:
        uses: (vocabulary, groups).
        words: the ranks of the words that have enough uses, in rising order.
        means: (words, groups, dimensions): the mean context, less that of the group's whole text.
        weights: (words, groups). They level off at 1, so that no one text can decide a word.
    """

    uses: NDArray[np.int64]
    words: NDArray[np.intp]
    means: NDArray[np.float32]
    weights: NDArray[np.float32]

    def vectors(self) -> NDArray[np.float32]:
        """Each word's unit vector in the whole period."""
        return _unit(np.einsum("wg,wgd->wd", self.weights, self.means))


def context_space(counts: Tiles, vocabulary: Vocabulary, seed: int, threads: int) -> Contexts:
    vectors = _unit(Svd(counts, vocabulary, DIMENSIONS, seed, threads).make().values)
    uses = np.fromiter(vocabulary.values(), np.float64)
    return Contexts(vectors, (COMMON / (COMMON + uses / uses.sum())).astype(np.float32))


def has_enough(uses: NDArray[Any], min_count: int) -> NDArray[np.bool_]:
    """Whether a word has `min_count` uses, and a fifth as many outside its two fullest groups."""
    elsewhere = np.sort(uses)[:, :-2].sum(axis=1)
    return np.asarray((uses.sum(axis=1) >= min_count) & (5 * elsewhere >= min_count))


def measure_usage(
    groups: TextGroups, frequent: NDArray[np.intp], contexts: Contexts, min_count: int
) -> Usage:
    """The usage of those of the `frequent` words, given by rank, that have enough uses."""
    rows = np.full(len(contexts.weights), -1)
    rows[frequent] = np.arange(len(frequent))
    uses = np.zeros((len(rows), min(groups.number, MOST_GROUPS)), np.int64)
    sums = np.zeros((len(frequent), uses.shape[1], contexts.vectors.shape[1]), np.float32)
    totals = np.zeros(sums.shape[:2])
    for ids, of_ids in groups.pieces():
        _add_contexts(ids, of_ids, rows, contexts, uses, sums, totals)
    counted = uses[frequent] * (totals > 0)  # A word that stands alone has no contexts.
    spread = has_enough(counted, min_count)
    means, counted = sums[spread], counted[spread]
    means /= np.maximum(totals[spread], 1e-9)[..., None]
    shares = uses.T * contexts.weights
    means -= shares @ contexts.vectors / np.maximum(shares.sum(axis=1, keepdims=True), 1e-9)
    weights = counted / (counted + HALF_WEIGHT_USES)
    return Usage(uses, frequent[spread], means, weights.astype(np.float32))


@kernel
def _add_contexts(
    ids: NDArray[np.int32],
    groups: NDArray[np.intp],
    rows: NDArray[np.int64],
    contexts: Contexts,
    uses: NDArray[np.int64],
    sums: NDArray[np.float32],
    totals: NDArray[np.float64],
) -> None:
    """Count each id's use in its group. If it has a row, add up its contexts and their weights.

    As in the co-occurrence counts, a word k places away counts 1/k. None is its own context.
    """
    vectors, weights = contexts
    window = np.empty(vectors.shape[1], np.float32)
    for position, word in enumerate(ids):
        if word == END or groups[position] >= uses.shape[1]:
            continue
        row, group = rows[word], groups[position]
        uses[word, group] += 1
        if row < 0:
            continue
        window[:] = 0
        for step, room in ((-1, position), (1, len(ids) - 1 - position)):
            for distance in range(1, min(WINDOW, room) + 1):
                other = ids[position + step * distance]
                if other == END:
                    break
                if other != word:
                    weight = weights[other] / np.float32(distance)
                    totals[row, group] += weight
                    for axis in range(len(window)):
                        window[axis] += weight * vectors[other, axis]
        for axis in range(len(window)):
            sums[row, group, axis] += window[axis]


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return np.ascontiguousarray(vectors / lengths, np.float32)
