"""Scores by domain and by part of speech: the mean of their words' scores."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.analyses.similarity.words import ALL, known_mean
from semkin.rsa.correlation import pearson
from semkin.rsa.geometry import Geometry, Matrix
from semkin.rsa.jackknife import Estimate, Series, estimate, jackknife
from semkin.rsa.panel import SCORES, LanguagePair, Panel

MIN_WORDS = 5  # For an interval.

Classes = Mapping[str, Sequence[str]]  # Each concept's domain, and its part of speech.


class ClassScore(NamedTuple):
    """The medians are over the class's words, in those languages that have counts, or ranks."""

    language_a: str
    language_b: str
    kind: str
    name: str
    words: int
    similarity: float
    ci_low: float | None
    ci_high: float | None
    adjusted: float | None
    adjusted_low: float | None
    adjusted_high: float | None
    median_occurrences: float | None
    median_rank: float | None


def class_means(first: Geometry, second: Geometry, members: NDArray[np.bool_]) -> Matrix:
    """Each class's mean word score under each jackknife mask, as (classes, masks).

    A mask also varies the concepts that a word is set against.
    """
    masks, sizes = first.masks, first.sizes[:, None]
    sums = [*first.masked_row_sums, *second.masked_row_sums, first.masked_row_products(second)]
    by_word = pearson(sizes - 1, sums)
    scored = masks & np.isfinite(by_word)
    weights = members.astype(np.float64)
    with np.errstate(invalid="ignore"):
        return np.asarray(weights @ np.where(scored, by_word, 0).T / (weights @ scored.T))


def class_scores(panel: Panel, classes: Classes) -> Iterator[ClassScore]:
    """The mean over the pairs comes first, and then each pair."""
    names = [(kind, name) for kind, of in classes.items() for name in sorted(set(of) - {""})]
    if not names:
        return
    members = np.array([np.array(classes[kind]) == name for kind, name in names])

    def of_pair(pair: LanguagePair) -> Matrix:
        chosen = members[:, panel.shared(pair)]
        means = np.full((len(SCORES), len(names), len(panel.blocks)), np.nan)
        for row, score in zip(means, SCORES, strict=True):
            if panel.has(pair, score):
                row[:] = class_means(*panel.sides(pair, score), chosen)
        # A pair whose few words of a class are all in one block has nothing to lose with it.
        return np.where(np.isnan(means), means[..., :1], means)

    series = jackknife(np.array(panel.map(of_pair, panel.pairs, "pairs by domain")))
    mean = known_mean(series)
    mean[1] *= 1 if panel.headline == "adjusted" else np.nan
    for pair, values in zip([(ALL, ALL), *panel.pairs], [mean, *series], strict=True):
        spaces = [panel.spaces[code] for code in (panel.spaces if pair == (ALL, ALL) else pair)]
        counts = np.array([space.counts for space in spaces if space.counts is not None])
        ranks = np.array([space.ranks for space in spaces if space.ranks])
        concepts = members if pair == (ALL, ALL) else members & panel.shared(pair)
        for name, chosen, both in zip(names, concepts, values.swapaxes(0, 1), strict=True):
            if np.isfinite(both[0, 0]):
                cells = (cell for one in both for cell in _interval(one, int(chosen.sum())))
                medians = (_median(frequencies, chosen) for frequencies in (counts, ranks))
                yield ClassScore._make([*pair, *name, int(chosen.sum()), *cells, *medians])


def _interval(series: Series, words: int) -> Estimate:
    found = estimate(series, max(words, MIN_WORDS))
    return found if words >= MIN_WORDS else Estimate(found.value)


def _median(frequencies: NDArray[np.int64], concepts: NDArray[np.bool_]) -> float | None:
    chosen = frequencies[:, concepts] if len(frequencies) else frequencies
    return float(np.median(chosen[chosen > 0])) if chosen.any() else None
