"""Scores by domain and by part of speech: the mean of their words' scores."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from semkin.rsa.correlation import pearson
from semkin.rsa.geometry import COSTLY_DRAWS, Geometry, Matrix
from semkin.rsa.panel import SCORES, Pair, Panel
from semkin.rsa.subsamples import Series
from semkin.rsa.words import ALL

MIN_WORDS = 5  # For an interval.

Classes = Mapping[str, Sequence[str]]  # Each concept's domain, and its part of speech.


class ClassScore(NamedTuple):
    """The medians are over the class's words in the languages: trained ones, and ready-made."""

    language_a: str
    language_b: str
    kind: str
    name: str
    words: int
    similarity: float
    ci_low: float | None
    ci_high: float | None
    adjusted: float
    adjusted_low: float | None
    adjusted_high: float | None
    median_occurrences: float | None
    median_rank: float | None


def class_series(first: Geometry, second: Geometry, members: NDArray[np.bool_]) -> Matrix:
    """A series for each row of `members`. A subsample also varies what a word is set against."""
    masks, sizes = first.masks[: 1 + COSTLY_DRAWS], first.sizes[: 1 + COSTLY_DRAWS, None]
    sums = [*first.masked_row_sums, *second.masked_row_sums, first.masked_row_products(second)]
    by_word = pearson(sizes - 1, sums)
    scored = masks & np.isfinite(by_word)
    weights = members.astype(np.float64)
    with np.errstate(invalid="ignore"):
        return np.asarray(weights @ np.where(scored, by_word, 0).T / (weights @ scored.T))


def class_scores(panel: Panel, classes: Classes) -> Iterator[ClassScore]:
    """The mean over the pairs comes first, and then each pair."""
    names = [(kind, name) for kind, own in classes.items() for name in sorted(set(own) - {""})]
    if not names:
        return
    members = np.array([np.array(classes[kind]) == name for kind, name in names])

    def of_pair(pair: Pair) -> list[Matrix]:
        own = members[:, panel.shared(pair)]
        return [class_series(*panel.sides(pair, score), own) for score in SCORES]

    series = np.array(panel.map(of_pair, panel.pairs, "pairs by domain"))
    mean = np.ma.masked_invalid(series).mean(axis=0).filled(np.nan)
    for pair, values in zip([(ALL, ALL), *panel.pairs], [mean, *series], strict=True):
        spaces = [panel.spaces[code] for code in (panel.spaces if pair == (ALL, ALL) else pair)]
        counts = np.array([space.counts for space in spaces if not space.ranks])
        ranks = np.array([space.ranks for space in spaces if space.ranks])
        concepts = members if pair == (ALL, ALL) else members & panel.shared(pair)
        for name, own, both in zip(names, concepts, values.swapaxes(0, 1), strict=True):
            if np.isfinite(both[:, 0]).all():
                cells = (cell for one in both for cell in _interval(panel, one, int(own.sum())))
                medians = (_median(frequencies, own) for frequencies in (counts, ranks))
                yield ClassScore._make([*pair, *name, int(own.sum()), *cells, *medians])


def _interval(panel: Panel, series: Series, words: int) -> tuple[float | None, ...]:
    """With Student's quantile, since a class can have few words."""
    value = float(series[0])
    if words < MIN_WORDS or np.isfinite(series).sum() < 3:
        return value, None, None
    margin = float(stdtrit(words - 1, 0.975) * panel.subsamples.error(series))
    return value, max(value - margin, -1.0), min(value + margin, 1.0)


def _median(frequencies: NDArray[np.int64], concepts: NDArray[np.bool_]) -> float | None:
    own = frequencies[:, concepts] if len(frequencies) else frequencies
    return float(np.median(own[own > 0])) if own.any() else None
