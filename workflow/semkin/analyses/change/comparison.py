"""Compare two periods: each word's size of change with its interval, and the tests."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from semkin.analyses.change.periods import Period, groups_against
from semkin.analyses.change.permutation import Deals, Values, dealt_distances, rate_p_values
from semkin.analyses.change.usage import Contexts, Usage, has_enough, measure_usage
from semkin.text.groups import GROUPS, TextGroups

SHRINKAGE = 30  # A word whose size is so many standard errors is drawn halfway to the median.

_BATCH = 256  # Words at a time, so that their deals fit in the cache.


class PairChange(NamedTuple):
    """Two periods' words, by their ranks, and the test of whether the periods differ at all."""

    words: NDArray[np.intp]
    change: Values
    low: Values
    high: Values
    p: Values
    overall_p: float
    deals: Deals


class Rates(NamedTuple):
    """Words, by their ranks, with the p-value of a difference in each one's frequency."""

    words: NDArray[np.intp]
    p: Values


class Estimates(NamedTuple):
    """For each word, the squared distance between its two means, and its size.

    The size is the sum of the means' squared lengths. So `distance / size` is 0 for equal means and
    1 for unrelated ones, and is one less their cosine if they are equally long.

    Attributes:
        error: the distance's standard error, if there were no change.
        distance_variance, covariance, size_variance: from leaving out each group in turn.
        freedom: the degrees of freedom of those.
    """

    distance: Values
    size: Values
    error: Values
    distance_variance: Values
    covariance: Values
    size_variance: Values
    freedom: Values


class Periods:
    """The periods, by their places, each with its ten `groups` and its `usages` in those."""

    def __init__(
        self, periods: Sequence[Period], contexts: Contexts, min_count: int, seed: int
    ) -> None:
        self._periods, self._contexts = periods, contexts
        self._min_count, self._seed = min_count, seed
        self.groups = [TextGroups(period, seed) for period in periods]
        self.usages = [
            measure_usage(groups, np.flatnonzero(period.counts >= min_count), contexts, min_count)
            for period, groups in zip(periods, self.groups, strict=True)
        ]

    def compare(self, pair: tuple[int, int]) -> tuple[PairChange, Rates]:
        first, second = self._against(*pair), self._against(*pair[::-1])
        deals = Deals(first.uses.shape[1], second.uses.shape[1], self._seed)
        rates = compare_frequency(first, second, deals, self._min_count)
        return compare_usage(first, second, deals), rates

    def _against(self, one: int, other: int) -> Usage:
        if (number := groups_against(self._periods[one], self._periods[other])) == GROUPS:
            return self.usages[one]
        shared = np.intersect1d(self.usages[one].words, self.usages[other].words)
        groups = TextGroups(self._periods[one], self._seed, number)
        return measure_usage(groups, shared, self._contexts, self._min_count)


def compare_usage(first: Usage, second: Usage, deals: Deals) -> PairChange:
    """Compare the words that have enough uses in both periods.

    Each test divides a distance by its error, which keeps it sound where one period's groups are
    the noisier. That of the periods divides the sums over all the words, since a word's own ratio
    has a slight bias, which would add up.
    """
    words, *places = np.intersect1d(first.words, second.words, return_indices=True)
    if not len(words):
        none = np.zeros(0)
        return PairChange(words, none, none, none, none, 1.0, deals)
    found, p, totals = [], [], np.zeros((2, len(deals.first)))
    for start in range(0, len(words), _BATCH):
        early, late = (rows[start : start + _BATCH] for rows in places)
        means = np.hstack([first.means[early], second.means[late]], dtype=np.float64)
        weights = np.hstack([first.weights[early], second.weights[late]], dtype=np.float64)
        found.append(estimate(means, weights, deals.sizes[0]))
        distances, errors = dealt_distances(_products(_centred(means, weights)), weights, deals)
        p.append(deals.p_values(distances / errors, weights > 0))
        scales = np.nanmean(errors, axis=1, keepdims=True)  # So that every word counts alike.
        totals += np.nansum([distances / scales, errors / scales], axis=1, dtype=np.float64)
    overall = totals[0] / np.maximum(totals[1], 1e-9)
    estimates = Estimates(*np.hstack(found))
    change, (low, high) = shrunk_change(estimates), change_interval(estimates)
    bounds = np.minimum(low, change), np.maximum(high, change)
    overall_p = max(float(np.mean(overall >= overall[0] - 1e-4)), deals.least_p)
    return PairChange(words, change, *bounds, np.concatenate(p), overall_p, deals)


def compare_frequency(first: Usage, second: Usage, deals: Deals, min_count: int) -> Rates:
    """The words that have enough uses in the two periods together, and their rates' p-values.

    To take those with enough uses in either period would favour the ones that differ.
    """
    uses = np.hstack([first.uses, second.uses], dtype=np.float64)
    words, sizes = np.flatnonzero(has_enough(uses, min_count)), uses.sum(axis=0)
    batches = np.array_split(uses[words], 1 + len(words) // _BATCH)
    return Rates(words, np.concatenate([rate_p_values(batch, sizes, deals) for batch in batches]))


def estimate(means: Values, weights: Values, split: int) -> Estimates:
    """From each word's means and weights by group. The first period has the first `split`."""
    later = np.arange(weights.shape[1]) >= split
    same = later[:, None] == later
    pairs = weights[:, :, None] * weights[:, None] * (1 - np.eye(len(later)))
    # Column 0 of each result has all the groups, and column 1 + g lacks group g.
    blocks = np.outer(~later, ~later), np.outer(later, later), ~same
    early, late, _ = _mean_products(_products(means), pairs, blocks)
    size = early + late
    early, late, between = _mean_products(_products(_centred(means, weights)), pairs, blocks)
    distance = early + late - 2 * between

    sides, moments = (slice(split), slice(split, None)), np.zeros((3, len(means)))
    for side in sides:
        present = weights[:, side] > 0
        groups = present.sum(axis=1)
        series = (values[:, 1:][:, side] for values in (distance, size))
        d, s = (present * (x - np.mean(x, axis=1, keepdims=True, where=present)) for x in series)
        moments += np.sum([d * d, d * s, s * s], axis=2) * (groups - 1) / groups

    residuals = np.hstack([_residuals(means[:, side], weights[:, side]) for side in sides])
    squares, variance = (pairs * _products(residuals)) ** 2, np.zeros(len(means))
    for block, factor in zip(blocks, (1, 1, 4), strict=True):
        variance += 2 * factor * squares[:, block].sum(axis=1) / pairs[:, block].sum(axis=1) ** 2
    freedom = np.count_nonzero(weights, axis=1) - 2.0
    error = np.sqrt(variance) + 1e-12
    return Estimates._make([distance[:, 0], size[:, 0], error, *moments, freedom])


def shrunk_change(estimates: Estimates) -> Values:
    """Distance over size, drawn towards the median word's as far as it is unsure.

    Unshrunk, rare words would lead the list by chance. Shrunk towards zero, frequent ones would.
    """
    size = np.maximum(np.maximum(estimates.size, estimates.distance), 1e-9)
    median, doubt = np.median(estimates.distance / size).clip(0), SHRINKAGE * estimates.error
    return np.asarray((estimates.distance + median * doubt) / (size + doubt))


def change_interval(estimates: Estimates) -> tuple[Values, Values]:
    """Fieller's 95% interval for distance over size: the ratios from 0 to 1 that fit the groups."""
    distance, size, _, distance_variance, covariance, size_variance, freedom = estimates
    reach = stdtrit(freedom, 0.975) ** 2
    square, cross = size**2 - reach * size_variance, distance * size - reach * covariance
    root = np.sqrt(np.maximum(cross**2 - square * (distance**2 - reach * distance_variance), 0))
    bounded = (square > 0) & (size > 0)
    low, high = ((cross + sign * root) / np.where(bounded, square, 1) for sign in (-1, 1))
    return np.where(bounded, low, 0).clip(0, 1), np.where(bounded, high, 1).clip(0, 1)


def _products(means: Values) -> Values:
    return np.asarray(means @ means.swapaxes(1, 2))


def _centred(means: Values, weights: Values) -> Values:
    return np.asarray(means - (weights / weights.sum(axis=1, keepdims=True))[:, None] @ means)


def _residuals(means: Values, weights: Values) -> Values:
    """Each group's departure from its period's mean, allowing for its own share in that mean."""
    shares = weights / weights.sum(axis=1, keepdims=True)
    return np.asarray(_centred(means, weights) / np.sqrt(1 - shares)[..., None])


def _mean_products(
    products: Values, pairs: Values, blocks: tuple[NDArray[np.bool_], ...]
) -> list[Values]:
    """Each block's mean product, with weights `pairs`: of all the groups, then without each."""

    def totals(cells: Values) -> Values:
        of_groups = cells.sum(axis=2)
        return np.asarray(of_groups.sum(axis=1)[:, None] - 2 * np.pad(of_groups, ((0, 0), (1, 0))))

    return [totals(products * pairs * block) / totals(pairs * block) for block in blocks]
