"""The null scores of NHT2: the dimensions of every word's vector shuffled, in both languages."""

import math
from functools import partial
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.correlation import pearson
from semkin.rsa.geometry import Matrix
from semkin.rsa.randomness import draw_orders, random_stream
from semkin.rsa.screening import RISK, Draws, Scores, batches, count_hits

Rows = NDArray[np.float32]

_FIRST_SAMPLE = 24  # Words. That settles most draws against an observed score of about 0.5.
_STANDARD_ERRORS = -NormalDist().inv_cdf(RISK)
_DRAWS_FOR_AN_ERROR = 50


class Shuffles:
    """Correlations of two RDMs, once each row of `first` and `second` is shuffled on its own.

    A draw takes the words in a random order, and shuffles one after another from its own random
    streams. So its first words are a random sample of it, and the same whether or not the rest
    are ever needed.
    """

    def __init__(self, first: Matrix, second: Matrix, draws: int, seed: int) -> None:
        self._sides, self._seed, self._words = (first, second), seed, len(first)
        one_band = np.zeros(self._words, np.int64)
        self._orders = draw_orders(one_band, draws, random_stream(seed, "words to shuffle"))
        self._error = math.inf

    def shuffled(self, draw: int, side: int, words: int) -> Matrix:
        """The first `words` rows of a draw, in one of the languages."""
        rows = self._sides[side][self._orders[draw, :words]]
        return random_stream(self._seed, f"{side} {draw}").permuted(rows, axis=1, out=rows)

    def scores(self, draws: Draws, words: int) -> Scores:
        """The draws' scores over their first `words`."""
        found = []
        for some in batches(draws, words * self._sides[0].shape[1]):
            x, y = (
                np.array([self.shuffled(draw, side, words) for draw in some], np.float32)
                for side in (0, 1)
            )
            found.append(_rdm_correlations(x, y))
        return np.concatenate(found)

    def count_hits(self, observed: float) -> int:
        sizes = (int(_FIRST_SAMPLE * 2 ** (step / 2)) for step in range(40))
        estimators = (
            partial(self.estimate, words=words)
            for words in sizes
            # A sample must be large enough to settle most draws, and cheaper than all the words.
            if (_STANDARD_ERRORS + 1) * _least_error(words) < abs(observed)
            and 1.5 * words <= self._words
        )
        score_in_full = partial(self.scores, words=self._words)
        return count_hits(observed, len(self._orders), estimators, score_in_full)

    def estimate(self, draws: Draws, words: int) -> tuple[Scores, float]:
        """The draws' scores on a sample of words, and a margin from the spread of those scores.

        With too few draws to measure the spread, that of the last, smaller sample stands in.
        """
        scores = self.scores(draws, words)
        if len(draws) >= _DRAWS_FOR_AN_ERROR:
            self._error = max(scores.std(ddof=1), _least_error(words))
        return scores, _STANDARD_ERRORS * self._error


def _least_error(words: int) -> float:
    """The standard error of a correlation over so many words, if their cells are independent."""
    return 1 / math.sqrt(math.comb(words, 2))


def _rdm_correlations(first: Rows, second: Rows) -> Scores:
    """For two stacks of matrices, the correlations of their rows' products off the diagonal."""
    words, sides = first.shape[1], (first, second)
    # The products of the cells of XX' and YY' add up to the sum of squares of X'Y.
    if words > first.shape[2]:
        xx, yy, xy = (_dot(m, m) for m in (first.mT @ first, second.mT @ second, first.mT @ second))
    else:
        a, b = (rows @ rows.mT for rows in sides)
        xx, yy, xy = _dot(a, a), _dot(b, b), _dot(a, b)
    x, y = (_dot(total, total) for total in (rows.sum(axis=1, keepdims=True) for rows in sides))
    p, q = (np.vecdot(rows, rows).astype(np.float64) for rows in sides)  # The two diagonals.
    diagonals = np.sum([p, p * p, q, q * q, p * q], axis=-1)
    return pearson(words * (words - 1), np.array([x, xx, y, yy, xy]) - diagonals)


def _dot(first: Rows, second: Rows) -> Scores:
    """For two stacks of matrices, the sums of the products of their cells."""
    return np.asarray(np.vecdot(first, second).sum(axis=1, dtype=np.float64))
