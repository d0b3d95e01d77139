"""Spearman's correlation over pairs of words, with an interval that takes words as the unit.

This serves ratings such as SimLex. Pairs that share a word are not independent, since one poor
vector spoils all of them. So the standard error is that of a jackknife over words, in its linear
form: each pair has an *influence* on the correlation, and leaving out a word removes the influence
of all its pairs.
"""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr, stdtrit

from semkin.rsa.jackknife import Estimate

Numbers = NDArray[np.float64]


def spearman_influences(first: ArrayLike, second: ArrayLike) -> Numbers:
    """The correlation, followed by each pair's influence on it. Ties share their mean rank."""
    x, y = (np.unique(values, return_inverse=True)[1] for values in (first, second))
    ones = np.ones(len(x))
    u, v = (0.5 - _mean_above(levels, ones) for levels in (x, y))

    def moment(a: Numbers, b: Numbers, of_a: NDArray[np.intp], of_b: NDArray[np.intp]) -> Numbers:
        """A pair adds its own product, and it shifts the ranks of the pairs above it."""
        return a * b + _mean_above(of_a, b) + _mean_above(of_b, a)

    uu, vv = u @ u / len(u), v @ v / len(v)
    if min(uu, vv) < 1e-12:
        return np.full(1 + len(u), np.nan)
    value = u @ v / len(u) / np.sqrt(uu * vv)
    influences = moment(u, v, x, y) / np.sqrt(uu * vv)
    influences -= value / 2 * (moment(u, u, x, x) / uu + moment(v, v, y, y) / vv)
    return np.append(value, (influences - influences.mean()) / len(u))


def _mean_above(levels: NDArray[np.intp], weights: Numbers) -> Numbers:
    """For each item, the mean over all of their weights if they rank higher, and half if tied."""
    sums = np.bincount(levels, weights)
    return np.asarray((sums.sum() - np.cumsum(sums) + sums / 2)[levels] / len(levels))


class WordPairs:
    """Pairs of words, whose influences it turns into intervals and tests."""

    def __init__(self, pairs: Sequence[tuple[Hashable, Hashable]]) -> None:
        numbers: dict[Hashable, int] = {}
        ends = [[numbers.setdefault(word, len(numbers)) for word in pair] for pair in pairs]
        self.words = len(numbers)
        # A pair that is listed twice, in either order, counts as one cell.
        cells, self._cells = np.unique(np.sort(ends, axis=1), axis=0, return_inverse=True)
        self._ends, self._distinct = cells.T, cells[:, 0] != cells[:, 1]
        sizes = self._by_word(np.bincount(self._cells).astype(np.float64))
        self._left = np.maximum(1 - sizes / len(pairs), 1 / len(pairs))
        # Satterthwaite's, for words that weigh as much as they have pairs.
        self._freedom = max(min(sizes.sum() ** 2 / (sizes @ sizes), len(pairs)) - 1, 3)

    def estimate(self, influences: Numbers) -> Estimate:
        """Student's interval, on Fisher's scale, where the error depends least on the value."""
        value = float(np.clip(influences[0], -1, 1))
        if np.isnan(value):
            return Estimate()
        if abs(value) > 1 - 1e-12:
            return Estimate(value, value, value)
        margin = stdtrit(self._freedom, 0.975) * self._error(influences) / (1 - value**2)
        return Estimate(value, *np.tanh(np.arctanh(value) + margin * np.array([-1, 1])).tolist())

    def difference(self, first: Numbers, second: Numbers) -> tuple[float, float, float, float]:
        """Between two correlations over these pairs: its value, its interval, and two-sided p."""
        value, error = float(first[0] - second[0]), max(self._error(first - second), 1e-9)
        margin = float(stdtrit(self._freedom, 0.975)) * error
        p = float(2 * stdtr(self._freedom, -abs(value) / error))
        return value, value - margin, value + margin, p

    def _error(self, influences: Numbers) -> float:
        """A pair's noise is counted for both of its words, so it is taken off once."""
        cells = np.bincount(self._cells, influences[1:]).astype(np.float64)
        by_words = np.sum((self._by_word(cells) / self._left) ** 2)
        twice, once = np.sum(cells[self._distinct] ** 2), cells @ cells
        few = (self._freedom + 1) / (self._freedom - 2)  # Fisher's n - 3, for a correlation.
        return float(np.sqrt(few * max(by_words - twice, once)))

    def _by_word(self, cells: Numbers) -> Numbers:
        first, second = self._ends
        sums = np.bincount(first, cells, self.words).astype(np.float64)
        return sums + np.bincount(second, cells * self._distinct, self.words)
