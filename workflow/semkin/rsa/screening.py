"""Speed up a permutation test: score in full only the draws that may be near the observed score.

A draw is a hit if its score reaches the observed one. Most draws fall so far short that a cheap
estimate shows it, so each draw is scored only as precisely as its comparison needs.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

RISK = 1e-9  # The chance that an estimate is further from a draw's score than its margin, one way.
_VALUES_AT_ONCE = 1 << 17

Draws = NDArray[np.intp]
Scores = NDArray[np.float64]


def count_hits(
    observed: float,
    draws: int,
    estimators: Iterable[Callable[[Draws], tuple[Scores, float]]],
    score_in_full: Callable[[Draws], Scores],
) -> int:
    """The number of draws whose score is at least `observed`.

    Args:
        estimators: from the cheapest to the most precise. Each takes the numbers of the draws that
            are still undecided, and returns estimates of their scores with a margin of error.
        score_in_full: returns the exact scores of the draws that are left.
    """
    undecided, hits = np.arange(draws), 0
    for estimate in estimators:
        scores, margin = estimate(undecided)
        decided = np.abs(scores - observed) > margin
        hits += int(np.sum(scores[decided] > observed))
        undecided = undecided[~decided]
        if not len(undecided):
            return hits
    return hits + int(np.sum(score_in_full(undecided) >= observed))


def batches(draws: NDArray[Any], values_each: int) -> list[NDArray[Any]]:
    """Split the draws into groups whose values fit in the processor's cache."""
    step = max(_VALUES_AT_ONCE // values_each, 1)
    return np.split(draws, range(step, len(draws), step))
