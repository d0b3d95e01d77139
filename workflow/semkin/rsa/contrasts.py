"""Means over groups of languages, and paired tests of whether two scores differ."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from semkin.rsa.blas import one_thread
from semkin.rsa.geometry import Matrix
from semkin.rsa.panel import SCORES, Pair, Panel, Score
from semkin.rsa.randomness import random_stream
from semkin.rsa.scores import Scores

LOWEST_P = 1e-9  # The far tail of an approximate distribution means nothing.

# The noise of single cells is taken from a sample of the concepts, if all would be too costly.
_SAMPLED_CELLS = 20_000_000  # Over all the pairs.
_LEAST_SAMPLED = 400

Groups = Mapping[str, Sequence[str]]
Means = Mapping[str, Sequence[Pair]]  # The pairs that each named mean is over.


class GroupMean(NamedTuple):
    group: str
    pairs: str
    words: int
    similarity: float
    ci_low: float
    ci_high: float
    adjusted: float | None
    adjusted_low: float | None
    adjusted_high: float | None


class Difference(NamedTuple):
    """`first` less `second`. `p_holm` is corrected for all the tests of its score."""

    score: str
    first: str
    second: str
    difference: float
    ci_low: float
    ci_high: float
    p: float
    p_holm: float


def single_pairs(pairs: Sequence[Pair]) -> Means:
    return {" ".join(pair): [pair] for pair in pairs}


def group_pairs(pairs: Sequence[Pair], groups: Groups) -> Means:
    """The pairs within each group, and between each two."""
    means = {}
    for one, other in combinations_with_replacement(groups, 2):
        left, right = groups[one], groups[other]
        members = [
            (a, b) for a, b in pairs if (a in left and b in right) or (b in left and a in right)
        ]
        if members:
            means[f"within {one}" if one == other else f"between {one} and {other}"] = members
    return means


def group_means(scores: Scores, means: Means) -> Iterator[GroupMean]:
    for name, pairs in means.items():
        yield GroupMean._make([name, ", ".join(map(" ".join, pairs)), *scores.cells(pairs)])


def differences(scores: Scores, means: Means, by: Sequence[Score] = SCORES) -> Iterator[Difference]:
    """Test every two of the means against each other, by each score that both have."""
    panel = scores.panel
    for score in by:
        known = {
            n: members for n, members in means.items() if all(panel.has(p, score) for p in members)
        }
        if len(known) < 2:
            continue
        first, second = np.triu_indices(len(known), 1)
        series = np.array([scores.series(members, score) for members in known.values()])
        with one_thread():
            covariances = series[:, 1:] @ series[:, 1:].T, _cell_noise(panel, score, known)
        spread, noise = (
            (matrix[first, first] + matrix[second, second] - 2 * matrix[first, second]).clip(1e-18)
            for matrix in covariances
        )
        # The jackknife counts the noise of a cell twice, once for each of its concepts. Scores that
        # differ little have little other noise, so the test would be far too cautious with it.
        variance = np.maximum(spread - noise, noise)
        # What is left is known less well than the whole: Satterthwaite's degrees of freedom.
        concepts = np.array([panel.used(members) for members in known.values()])
        freedom = np.minimum(concepts[first], concepts[second]) - 1
        freedom = np.maximum(freedom * np.minimum(variance / spread, 1) ** 2, 3)
        value, error = series[first, 0] - series[second, 0], np.sqrt(variance)
        margin, p = stdtrit(freedom, 0.975) * error, 2 * stdtr(freedom, -np.abs(value) / error)
        floored = np.maximum([p, holm(p)], LOWEST_P)
        numbers = np.column_stack([value, value - margin, value + margin, *floored])
        for names, row in zip(combinations(known, 2), numbers, strict=True):
            yield Difference(score, *names, *row.tolist())


def _cell_noise(panel: Panel, score: Score, means: Means) -> Matrix:
    """The covariance that the means would have if the RDMs' cells were independent."""
    pairs = [pair for members in means.values() for pair in members]
    size = max(math.isqrt(2 * _SAMPLED_CELLS // len(pairs)), _LEAST_SAMPLED)
    chosen = random_stream(panel.design.seed, "cells").permutation(len(panel.concepts))[:size]
    below = np.tri(len(chosen), k=-1, dtype=bool)
    cells, present = {}, {}
    for code in dict.fromkeys(code for pair in pairs for code in pair):
        rows, has = panel.rows(code, score)[chosen], panel.spaces[code].present[chosen]
        cells[code], present[code] = (rows @ rows.T)[below], (has[:, None] & has)[below]
    influences = np.zeros((len(means), below.sum()), np.float32)  # Of each cell on each mean.
    for influence, members in zip(influences, means.values(), strict=True):
        for a, b in members:
            n, keep = panel.used([(a, b)]), present[a] & present[b]
            if keep.sum() > 2:
                x, y = ((z := cells[code][keep]) - z.mean() for code in (a, b))
                x, y = x / x.std(), y / y.std()
                weight = math.sqrt(2 / (len(x) * (n - 2) * (n - 3))) / len(members)
                influence[keep] += weight * (x * y - np.mean(x * y) * (x * x + y * y) / 2)
    return np.asarray(influences @ influences.T, np.float64)


def holm(p: Matrix) -> Matrix:
    order, corrected = np.argsort(p, kind="stable"), np.empty(len(p))
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(corrected, 1)
