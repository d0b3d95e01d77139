"""Each language's level, and each pair's excess over what its two levels predict.

A pair's score is close to the product of one number for each language. That *level* reflects the
size and cleanness of its corpus, its lemmas and its lexicon as much as its meanings. So the kinship
of two languages shows in the *excess*: their score less that product.
"""

from collections.abc import Sequence

import numpy as np

from semkin.rsa.geometry import Matrix

MIN_LANGUAGES = 4  # Three levels fit any three scores.
RANKED_LANGUAGES = 10  # With fewer, the levels would absorb true differences between groups.

_ROUNDS = 500


class Levels:
    """The least-squares fit of the score of each pair (a, b) by `values[a] * values[b]`."""

    def __init__(self, scores: Matrix, pairs: Sequence[tuple[int, int]]) -> None:
        first, second = np.array(pairs).T
        square = np.zeros((second.max() + 1,) * 2)
        square[first, second] = square[second, first] = scores
        values = np.sqrt(square.mean(axis=1).clip(0.01))
        for _ in range(_ROUNDS):  # Each level moves half way to its best fit, given the others.
            best = square @ values / np.maximum(values @ values - values**2, 1e-12)
            values = (values + best.clip(0, 1)) / 2
        self.values, self.excess = values, scores - values[first] * values[second]
        self._slopes = np.zeros((len(scores), len(values)))
        self._slopes[np.arange(len(scores)), first] = values[second]
        self._slopes[np.arange(len(scores)), second] = values[first]
        self._inverse = np.linalg.pinv(self._slopes.T @ self._slopes, 1e-9, hermitian=True)

    def of_levels(self, deviations: Matrix) -> Matrix:
        """How the levels move when the scores move by each column of `deviations`."""
        return self._inverse @ (self._slopes.T @ deviations)

    def of_excess(self, deviations: Matrix) -> Matrix:
        """Likewise, how each pair's excess moves."""
        return deviations - self._slopes @ self.of_levels(deviations)
