"""Pick one-to-one pairs by their margin, and estimate how many of them are false.

The margin is that of Artetxe and Schwenk (2019): a score over the mean score of the two documents'
nearest neighbours. False pairs are counted with decoys, as in target-decoy search. A pair's decoy
is the partner that one of its documents would win if its real partner were absent.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.documents.pairing.cosines import Cells
from semkin.io.compiled import kernel

NEIGHBOURS = 4
MOST_DOUBT = 0.4  # By default, the highest chance that a pair which is kept is false.
SURE_SHARE = 0.3  # By default, none is kept unless some list has at most this share of false pairs.

# These were chosen with `benchmarks/pairing.py promise`, on pairs of languages without English.
_DECOY_WEIGHT, _FALSE_PAIRS_LOST = 1.6, 0.5
_PRIOR_DECOYS, _PRIOR_POWER = 20, 7
_ABOVE_ONE, _WIDE_TAIL, _WIDE_TAIL_MARGINS = 0.65, 0.7, 10
_OUTLIER_DEVIATIONS, _LEAST_DEVIATION = 4, 0.2
_FLOOR_SHARE = 0.1

Doubles = NDArray[np.float64]


class Ranking(NamedTuple):
    """One-to-one cells, the highest margin first.

    Of the first n + 1, `likely_false[n]` are false by the plain count of decoys. That runs low
    where few pairs are true, so `false[n]` is a cautious estimate, which users are given.
    """

    cells: Cells
    margins: Doubles
    likely_false: Doubles
    false: Doubles

    def kept(self, false_share: float | None = None) -> int:
        """How many pairs to keep: the most with that share, or those that are probably true.

        Among a few dozen pairs the estimate is rough, so the default also leaves out a pair whose
        margin is far below those of the rest.
        """
        counts = np.arange(1, len(self.cells) + 1)
        if not np.any(self.false <= (false_share or SURE_SHARE) * counts):
            return 0
        gains = counts if false_share else counts - self.likely_false / MOST_DOUBT
        allowed = self.false <= (false_share or MOST_DOUBT) * counts
        count = int(np.append(0, np.where(allowed, gains, 0)).argmax())
        if false_share or not count:
            return count
        offsets = self.margins[:count] - np.median(self.margins[:count])
        deviation = max(1.48 * np.median(abs(offsets)), _LEAST_DEVIATION)
        return int(np.count_nonzero(offsets > -_OUTLIER_DEVIATIONS * deviation))

    def share_of_false(self, false_share: float | None = None) -> float:
        """The estimated share of false pairs among those kept.

        The list ends where the estimate happens to be low, so it is read one pair further on.
        """
        if not (count := self.kept(false_share)):
            return 0.0
        false = min(self.false[: count + 1][-1], self.false[count - 1] + 1)
        return min(float(false) / count, false_share or 1)


class _Neighbours(NamedTuple):
    """For one of the two collections: each cell's document, and each document's best scores.

    A mean is never under `floor`, since a document that shares little with any other has no
    neighbours to be measured by.
    """

    documents: Cells
    best: Doubles
    floor: float

    def means(self, absent: Doubles | float = 0) -> Doubles:
        """By cell, the mean of its document's best scores, without the score that is `absent`."""
        sums = self.best.sum(axis=1) - np.maximum(absent, self.best[:, -1])
        return np.asarray(np.maximum(sums / (self.best.shape[1] - 1), self.floor)[self.documents])


def rank_pairs(cells: Cells, scores: Doubles, sizes: tuple[int, int]) -> Ranking:
    """Take cells greedily in order of margin, each unless one of its documents is taken."""
    cells, scores = cells[scores > 0], scores[scores > 0]
    if not len(cells):
        return Ranking(cells, scores, scores, scores)
    floor = _FLOOR_SHARE * float(np.median(scores))
    first, second = (
        _Neighbours(end, _best_scores(end, size, scores, min(NEIGHBOURS, others) + 1), floor)
        for end, size, others in zip(np.divmod(cells, sizes[1]), sizes, sizes[::-1], strict=True)
    )
    margins = 2 * scores / (first.means() + second.means())
    order = np.argsort(-margins, kind="stable")
    pairs = order[_take_in_order(first.documents[order], second.documents[order], *sizes)]
    decoys = [_decoys(*ends, scores, margins, pairs) for ends in ((first, second), (second, first))]
    return Ranking(cells[pairs], margins[pairs], *_count_false(margins[pairs], decoys, sizes))


def _decoys(
    asking: _Neighbours, asked: _Neighbours, scores: Doubles, margins: Doubles, pairs: Cells
) -> Doubles:
    """For each pair, the margin of the decoy of its document in `asking`, or 0 if it has none."""
    absent, to_beat = np.zeros(len(asking.best)), np.zeros(len(asked.best))
    absent[asking.documents[pairs]], to_beat[asked.documents[pairs]] = scores[pairs], margins[pairs]
    rivals = 2 * scores / (asking.means(absent) + asked.means())
    rivals[pairs] = rivals[rivals <= to_beat[asked.documents]] = 0
    best = _best_scores(asking.documents, len(absent), rivals, 1)
    return np.asarray(best[asking.documents[pairs], 0])


def _count_false(
    margins: Doubles, decoys: list[Doubles], sizes: tuple[int, int]
) -> tuple[Doubles, Doubles]:
    """For a cut below each pair, the likely and the cautious number of false pairs above it.

    The share of the kept pairs whose decoy is above the cut is the rate at which a document with
    no counterpart is paired. Those documents are the unpaired and the falsely paired. A few pairs
    cannot show a small rate, so it is smoothed towards a prior. That counts as one decoy or, where
    nearly all documents are unpaired and so measure it well, as many.

    The cautious count weighs decoys more, since documents that stand out are both easier to pair
    and harder to confuse. It also discounts false pairs, whose decoy is only a second-best chance.
    """
    kept, size = np.arange(1, len(margins) + 1), np.array(sizes)[:, None]
    cuts = np.maximum(np.searchsorted(-margins, -np.array(decoys)), kept - 1)
    seen = np.array([np.bincount(cut, minlength=len(kept))[: len(kept)].cumsum() for cut in cuts])
    prior = _prior_rates(margins, decoys) * min(sizes) / size
    weak = np.cumsum(margins <= 1)  # A pair that is no better than its neighbours counts as false.

    def solve(weight: float, lost: float, strength: Doubles | float) -> Doubles:
        false = np.zeros(len(kept))
        for _ in range(20):
            smoothed = (weight * seen + strength) / (kept - lost * false + strength / prior)
            rates = np.maximum(smoothed, (seen - 1) / kept)  # No prior overrules many decoys.
            false = np.minimum(((size - kept + false + 1) * rates).mean(axis=0), kept)
        return false

    # Late in the list a count would fall only because the documents are used up.
    likely, late = (solve(1, 0, 1) - weak).clip(0), len(kept) // 4
    likely[late:] = np.maximum.accumulate(likely[late:])
    strength = 1 + _PRIOR_DECOYS * (1 - kept / min(sizes)) ** _PRIOR_POWER
    cautious = np.append(0, solve(_DECOY_WEIGHT, _FALSE_PAIRS_LOST, strength))[kept - weak] + weak
    # A list has no more false pairs than a longer one.
    return likely + weak, np.minimum.accumulate(cautious[::-1])[::-1]


def _prior_rates(margins: Doubles, decoys: list[Doubles]) -> Doubles:
    """For a cut below each pair, the chance that a false pair's margin is above it.

    Chance margins have an exponential tail above 1. Its scale comes from the pairs below the cut
    and the decoys of those above, and from a wide tail where those are few.
    """
    excess, of_decoys = (margins - 1).clip(0), (np.array(decoys) - 1).clip(0)
    total = excess.sum() + (of_decoys.mean(axis=0) - excess).cumsum()
    count = np.sign(excess).sum() + (np.sign(of_decoys).mean(axis=0) - np.sign(excess)).cumsum()
    scale = (total + _WIDE_TAIL * _WIDE_TAIL_MARGINS) / (count + _WIDE_TAIL_MARGINS)
    return np.asarray(_ABOVE_ONE * np.exp(-excess / scale))


def among_best(cells: Cells, scores: Doubles, sizes: tuple[int, int], top: int) -> Cells:
    """The cells that are among the `top` best of either of their documents."""
    firsts, seconds = (
        scores > _best_scores(end, size, scores, top + 1)[end, -1]
        for end, size in zip(np.divmod(cells, sizes[1]), sizes, strict=True)
    )
    return np.asarray(cells[firsts | seconds])


@kernel
def _best_scores(documents: Cells, size: int, scores: Doubles, top: int) -> Doubles:
    """(size, top): each document's highest scores in falling order, and then zeros."""
    best = np.zeros((size, top))
    for cell, document in enumerate(documents):
        score = scores[cell]
        for place in range(top if score > best[document, -1] else 0):
            if score > best[document, place]:
                score, best[document, place] = best[document, place], score
    return best


@kernel
def _take_in_order(firsts: Cells, seconds: Cells, size: int, width: int) -> NDArray[np.bool_]:
    first_taken, second_taken = np.zeros(size, np.bool_), np.zeros(width, np.bool_)
    taken = np.zeros(len(firsts), np.bool_)
    for cell in range(len(firsts)):
        if not (first_taken[firsts[cell]] or second_taken[seconds[cell]]):
            taken[cell] = first_taken[firsts[cell]] = second_taken[seconds[cell]] = True
    return taken
