"""Means over groups of languages, and paired tests of whether two scores differ."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from semkin.rsa.blas import one_thread
from semkin.rsa.geometry import Matrix
from semkin.rsa.panel import SCORES, LanguagePair, Panel, Score
from semkin.rsa.randomness import random_stream
from semkin.rsa.scores import Scores
from semkin.rsa.texts import widen

LOWEST_P = 1e-9  # The far tail of an approximate distribution means nothing.

# The noise of single cells is taken from a sample of the concepts, if all would be too costly.
_SAMPLED_CELLS = 20_000_000  # Over all the pairs.
_LEAST_SAMPLED = 400

Groups = Mapping[str, Sequence[str]]
Means = Mapping[str, Sequence[LanguagePair]]  # The pairs that each named mean is over.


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
    excess: float | None
    excess_low: float | None
    excess_high: float | None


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


def single_pairs(pairs: Sequence[LanguagePair]) -> Means:
    return {" ".join(pair): [pair] for pair in pairs}


def group_pairs(pairs: Sequence[LanguagePair], groups: Groups) -> Means:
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
        cells = *scores.cells(pairs), *scores.estimate(pairs, "excess")
        yield GroupMean._make([name, ", ".join(map(" ".join, pairs)), *cells])


def differences(
    scores: Scores, means: Means, by: Sequence[Score] | None = None
) -> Iterator[Difference]:
    """Test every two of the means against each other, by each score that both have.

    By default those are the plain and the adjusted score, and the excess if kinship rests on it.
    """
    panel = scores.panel
    for score in by or dict.fromkeys([*SCORES, panel.kinship]):
        known = {n: pairs for n, pairs in means.items() if all(panel.has(p, score) for p in pairs)}
        if len(known) < 2:
            continue
        first, second = np.triu_indices(len(known), 1)
        series = np.array([scores.series(pairs, score) for pairs in known.values()])
        concepts = np.array([panel.used(pairs) for pairs in known.values()])
        with one_thread():
            spread = _squared_gaps(series[:, 1:])
            # The jackknife counts the noise of a cell twice, once for each of its concepts. Scores
            # that differ little have little other noise, so the test would be far too cautious.
            cells = (
                np.zeros((len(known), 1)) if score == "excess" else _cell_noise(panel, score, known)
            )
            noise = _squared_gaps(cells)
            variance = np.maximum(spread - noise, noise)
            # What is left is known less well than the whole: Satterthwaite's degrees of freedom.
            freedom = np.minimum(concepts[first], concepts[second]) - 1
            freedom = np.maximum(freedom * np.minimum(variance / spread, 1) ** 2, 3)
            sources = scores.text_sources(list(known.values()), score)
            variance, freedom = widen(variance, freedom, sources, _squared_gaps)
        value, error = series[first, 0] - series[second, 0], np.sqrt(variance)
        margin, p = stdtrit(freedom, 0.975) * error, 2 * stdtr(freedom, -np.abs(value) / error)
        floored = np.maximum([p, holm(p)], LOWEST_P)
        numbers = np.column_stack([value, value - margin, value + margin, *floored])
        for names, row in zip(combinations(known, 2), numbers, strict=True):
            yield Difference(score, *names, *row.tolist())


def _squared_gaps(deviations: NDArray[np.floating]) -> Matrix:
    """The sum of the squared differences between every two rows, in the order of `combinations`."""
    products = np.asarray(deviations @ deviations.T, np.float64)
    first, second = np.triu_indices(len(products), 1)
    gaps = products[first, first] + products[second, second] - 2 * products[first, second]
    return np.asarray(gaps.clip(1e-18))


def _cell_noise(panel: Panel, score: Score, means: Means) -> NDArray[np.float32]:
    """Each cell's influence on each mean, whose squares add up to the noise of single cells."""
    pairs = [pair for members in means.values() for pair in members]
    size = max(math.isqrt(2 * _SAMPLED_CELLS // len(pairs)), _LEAST_SAMPLED)
    chosen = random_stream(panel.design.seed, "cells").permutation(len(panel.concepts))[:size]
    below = np.tri(len(chosen), k=-1, dtype=bool)
    cells, present = {}, {}
    for code in dict.fromkeys(code for pair in pairs for code in pair):
        rows, has = panel.rows(code, score)[chosen], panel.spaces[code].present[chosen]
        cells[code], present[code] = (rows @ rows.T)[below], (has[:, None] & has)[below]
    influences = np.zeros((len(means), below.sum()), np.float32)
    for influence, members in zip(influences, means.values(), strict=True):
        for a, b in members:
            n, keep = panel.used([(a, b)]), present[a] & present[b]
            if keep.sum() > 2:
                x, y = ((z := cells[code][keep]) - z.mean() for code in (a, b))
                x, y = x / x.std(), y / y.std()
                weight = math.sqrt(2 / (len(x) * (n - 2) * (n - 3))) / len(members)
                influence[keep] += weight * (x * y - np.mean(x * y) * (x * x + y * y) / 2)
    return influences


def holm(p: Matrix) -> Matrix:
    order, corrected = np.argsort(p, kind="stable"), np.empty(len(p))
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(corrected, 1)
