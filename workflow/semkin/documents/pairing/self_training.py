"""Self-training: pair the documents, learn a glossary from the surest pairs, and pair again."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray

from semkin.documents.features.bags import positions
from semkin.documents.pairing.cosines import Cells, Cosines, Floats, union
from semkin.documents.pairing.glossary import Terms, compare_by_glossaries
from semkin.documents.pairing.prepared import Collections
from semkin.documents.pairing.ranking import Doubles, Ranking, among_best, rank_pairs
from semkin.io.progress import Progress

MOST_ROUNDS = 12
TRAINING_FALSE_SHARE = 0.45
MOST_TRAINING_PAIRS = 10_000
LEAST_TRAINING_SHARE = 0.1  # Of all pairs, so that a weak start can still grow.

_NEAREST = 8
_RANDOM_CELLS = 5000
_GLOSSARY_WEIGHT = 1.8
_FIRST_ORDER_SHARE, _MOST_ORDER_SHARE = 0.3, 0.9
_LENGTH_POWER = 0.2
_SETTLED = 0.005


def self_train(
    collections: Collections, measures: Sequence[Cosines], seed: int, pool: Executor
) -> Ranking:
    """Rank pairs by `measures`, and by a glossary that is learnt anew while the pairs improve.

    Only each document's nearest neighbours are scored, with some random cells that set the scale.
    """
    sizes = len(collections[0]), len(collections[1])
    random = np.random.default_rng(seed)
    random_cells = union(random.integers(sizes[0] * sizes[1], size=_RANDOM_CELLS))

    def score(cells: Cells) -> Floats:
        return np.stack(list(pool.map(lambda measure: measure.scores(cells), measures)), axis=1)

    def standardised(scores: Floats, cells: Cells) -> Floats:
        deviations = scores[np.searchsorted(cells, random_cells), :, :1].std(axis=0)
        return np.asarray(scores / deviations.clip(0.01))

    cells = union(random_cells, *pool.map(lambda m: m.nearest(_NEAREST, _NEAREST), measures))
    given = score(cells)
    total = _add_up(_mix(standardised(given, cells), _FIRST_ORDER_SHARE), np.ones(len(measures)))
    ranking = rank_pairs(cells, total, sizes)
    first, second = pool.map(Terms.of, collections)
    progress, qualities = Progress("rounds"), list[float]()
    earlier: Floats | None = None
    while len(ranking.cells) and len(qualities) < MOST_ROUNDS:
        counts = np.arange(1, len(ranking.cells) + 1)
        enough = counts[ranking.likely_false <= TRAINING_FALSE_SHARE * counts].max(initial=0)
        pairs = ranking.cells[: max(enough, math.ceil(LEAST_TRAINING_SHARE * len(counts)))]
        carried = union(among_best(cells, total, sizes, _NEAREST), random_cells, pairs)
        training = pairs[:: math.ceil(len(pairs) / MOST_TRAINING_PAIRS)]
        found, learnt = compare_by_glossaries((first, second), training, carried, random, pool)
        known = positions(cells, found)
        if earlier is not None:  # Each round has other folds, so a mean is steadier than one.
            learnt[known >= 0] = (learnt[known >= 0] + earlier[known[known >= 0]]) / 2
        cells, given, earlier = found, given[known], learnt
        given[known < 0] = score(cells[known < 0])
        scores = standardised(np.hstack([given, learnt[:, None]]), cells)
        is_pair = positions(np.sort(pairs), cells) >= 0
        is_rival = np.isin(cells // sizes[1], pairs // sizes[1]) & ~is_pair
        is_rival &= positions(random_cells, cells) < 0
        total = _combine(scores, is_pair, is_rival) * _length_factors(collections, cells, is_pair)
        before, ranking = ranking, rank_pairs(cells, total, sizes)
        qualities.append(float(np.square((ranking.margins - 1).clip(0)).sum()))
        progress.advance(note=f"{ranking.kept():,} pairs")
        changes = np.setxor1d(before.cells[: before.kept()], ranking.cells[: ranking.kept()])
        stalled = len(qualities) > 2 and qualities[-1] < (1 + _SETTLED) * qualities[-3]
        if stalled or len(changes) < _SETTLED * ranking.kept():
            break
    return ranking


def _mix(scores: Floats, order_share: float) -> Floats:
    """A weighted mean of the plain cosine and the one that heeds the order of words."""
    return (1 - order_share) * scores[..., 0] + order_share * scores[..., 1]


def _add_up(scores: Floats, weights: Doubles) -> Doubles:
    """Add square roots, so that measures which agree outweigh one that is high by chance."""
    return np.asarray(np.square(np.sqrt(scores.clip(0)) @ weights))


def _combine(scores: Floats, is_pair: NDArray[np.bool_], is_rival: NDArray[np.bool_]) -> Doubles:
    """Weigh each measure by how well it tells the pairs from their rivals, and add them up.

    `scores` is (cells, measures, 2), with the glossary last. A rival is a runner-up to a pair.
    The order of words counts as far as the pairs keep it better than their rivals do, so it counts
    much in translations and little in separate reports of an event.
    """
    weights = np.ones(scores.shape[1])
    weights[-1] = _GLOSSARY_WEIGHT * np.sqrt(len(weights) - 1)
    if not is_rival.any():
        return _add_up(_mix(scores, _FIRST_ORDER_SHARE), weights)
    sums = np.array([scores[chosen].sum(axis=(0, 1)) for chosen in (is_pair, is_rival)])
    kept_order = sums[:, 1] / sums[:, 0].clip(1e-9)
    mixed = _mix(scores, float(np.clip(2 * (kept_order[0] - kept_order[1]), 0, _MOST_ORDER_SHARE)))
    gaps = mixed[is_pair].mean(axis=0) - mixed[is_rival].mean(axis=0)
    return _add_up(mixed, weights * np.sqrt(gaps.clip(0) / mixed[is_rival].std(axis=0).clip(0.01)))


def _length_factors(collections: Collections, cells: Cells, is_pair: NDArray[np.bool_]) -> Doubles:
    """Near 1 where two documents' lengths are in the ratio that is usual for a pair, else lower."""
    firsts, seconds = np.divmod(cells, len(collections[1]))
    ratios = collections[0].log_lengths[firsts] - collections[1].log_lengths[seconds]
    offsets = np.abs(ratios - np.median(ratios[is_pair]))
    offsets /= 3 * np.median(offsets[is_pair]) + 0.04
    return np.asarray((1 + offsets**2) ** -_LENGTH_POWER)
