"""Tests that deal two periods' groups of texts between the periods anew."""

import math
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.special import comb, gammaincc

from semkin.analyses.change.design import DRAWS
from semkin.rsa.randomness import random_stream

Values = NDArray[np.float64]

_TIE = 1e-4  # Statistics that differ by less are equal but for rounding.
_LEAST_SKEW = 0.3  # The statistics are squares, so a lower estimate is chance.


class Deals:
    """Ways to deal the groups between two periods: all of them, or else `DRAWS` at random.

    Attributes:
        sizes: the two periods' numbers of groups.
        first: (deals, groups), 1 where a group goes to the first period. Row 0 is the real deal.
        least_p: the chance of the real deal, or of its mirror image if that is a deal too.
    """

    def __init__(self, first: int, second: int, seed: int) -> None:
        self.sizes, groups = (first, second), first + second
        ways = math.comb(groups, first) // (2 if first == second else 1)
        self.exact, self.least_p = ways <= DRAWS + 1, 1 / ways
        self.first = np.zeros((min(ways, DRAWS + 1), groups), np.float32)
        if self.exact:  # Of two mirror images, the one that comes first holds group 0.
            for row, members in zip(self.first, combinations(range(groups), first), strict=False):
                row[list(members)] = 1
        else:
            self.first[:, :first] = 1
            random_stream(seed, "change").permuted(self.first[1:], axis=1, out=self.first[1:])

    def p_values(self, statistics: NDArray[np.float32], present: NDArray[np.bool_]) -> Values:
        """From each word's statistic in each deal, which is NaN where a deal leaves it undefined.

        Among thousands of words, the least p-value of the draws would be too high to count. So a
        word that beats every draw gets its p-value from a gamma distribution with their mean,
        variance and skewness. That is never below the chance that the groups in which the word is
        `present` fall as they did.
        """
        reached = np.sum(statistics >= statistics[:, :1] - _TIE, axis=1)
        p = np.where(reached, reached / np.maximum(np.isfinite(statistics).sum(axis=1), 1), 1)
        if not self.exact and len(beyond := np.flatnonzero(reached == 1)):
            tail = _gamma_tail(statistics[beyond].astype(np.float64))
            p[beyond] = np.fmin(np.maximum(tail, self._chance_of(present[beyond])), p[beyond])
        return p

    def _chance_of(self, present: NDArray[np.bool_]) -> Values:
        first, second = self.sizes
        absent, absent_first = np.sum(~present, axis=1), np.sum(~present[:, :first], axis=1)
        ways = comb(absent, absent_first) * (2 if first == second else 1)
        return np.asarray(ways / math.comb(first + second, first))


def _gamma_tail(statistics: Values) -> Values:
    """The chance of reaching the first column, by Pearson's type III fitted to the others."""
    draws = statistics[:, 1:]
    mean, deviation = np.nanmean(draws, axis=1), np.maximum(np.nanstd(draws, axis=1), _TIE)
    standard = (draws - mean[:, None]) / deviation[:, None]
    shape = 4 / np.maximum(np.nanmean(standard * standard * standard, axis=1), _LEAST_SKEW) ** 2
    return np.asarray(gammaincc(shape, shape + (statistics[:, 0] - mean) / deviation * shape**0.5))


def dealt_distances(
    products: Values, weights: Values, deals: Deals
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """(words, deals): the squared distance between the periods' means, and its standard error.

    The distance is the weighted mean product of two groups of the first period, plus that of the
    second, less twice that between them. No group meets itself, so noise adds nothing to it.

    Args:
        products: (words, groups, groups), of the groups' means, centred on their common mean.
        weights: (words, groups).
    """
    rows, columns = np.triu_indices(weights.shape[1], 1)
    terms = (products[:, rows, columns] * weights[:, rows] * weights[:, columns]).astype(np.float32)
    single, distance, variance = weights.astype(np.float32), np.float32(0), np.float32(0)
    totals, in_first = [], deals.first.T[rows] + deals.first.T[columns]
    for side in (1 - deals.first.T, deals.first.T):
        total, groups = single @ side, (single > 0) @ side
        totals.append((total, np.where(groups > 1, (total**2 - single**2 @ side) / 2, np.nan)))
    between = np.maximum(totals[0][0] * totals[1][0], 1e-9) / -2
    for members, divisor in enumerate((totals[0][1], between, totals[1][1])):
        cells = (in_first == members).astype(np.float32)
        distance += terms @ cells / divisor
        variance += terms**2 @ cells / divisor**2
    return np.asarray(distance), np.sqrt(variance + np.float32(1e-20))


def rate_p_values(uses: Values, sizes: Values, deals: Deals) -> Values:
    """Whether each word's rate differs, from its uses in each group and the groups' sizes.

    This is the higher p-value of two statistics, since each errs where one period's groups are the
    smaller: Pearson's χ² if one text there has a burst of the word, and Welch's t if none has it.
    """
    share, total = deals.first @ sizes / sizes.sum(), uses.sum(axis=1, keepdims=True)
    pearson = (uses @ deals.first.T - total * share) ** 2 / (total * share * (1 - share) + 1e-9)
    rates = uses / np.maximum(sizes, 1) * sizes.sum() / total
    means, variance = [], 1e-6  # Not zero, where each period's groups all have one rate.
    for side in (deals.first.T, 1 - deals.first.T):
        groups = side[:, 0].sum()
        means.append(rates @ side / groups)
        variance += (rates**2 @ side / groups - means[-1] ** 2) / (groups - 1)
    welch = (means[0] - means[1]) ** 2 / variance
    return np.maximum(*(deals.p_values(s.astype(np.float32), uses > 0) for s in (pearson, welch)))
