"""The score of each word, and its nearest neighbours among the concepts."""

from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from semkin.rsa.correlation import row_sums, word_correlations
from semkin.rsa.frequency import against_like_frequency, quantiles
from semkin.rsa.geometry import Matrix, nearest
from semkin.rsa.panel import SCORES, LanguagePair, Panel
from semkin.rsa.scores import Scores
from semkin.rsa.space import Space

NEIGHBOURS = 5
ALL = "all"  # Stands for both languages of the mean over pairs.


class Neighbours(NamedTuple):
    """A word has its `occurrences` if they are known, and a ready-made one its `rank`."""

    concept: str
    language: str
    word: str
    occurrences: float | None
    rank: int | None
    neighbours: str


class WordScore(NamedTuple):
    """`between` is a word's agreement between halves of two corpora, and `within` of one corpus.

    `relative` sets their gap against that of words of like frequency, in standard deviations. Where
    there are no halves, it does so with `adjusted`.

    In the mean over pairs, the occurrences and ranks are medians over the languages.
    """

    language_a: str
    language_b: str
    concept: str
    similarity: float
    adjusted: float | None
    relative: float | None
    occurrences_a: float | None
    occurrences_b: float | None
    rank_a: int | None
    rank_b: int | None
    between: float | None
    within: float | None


def neighbours(panel: Panel) -> Iterator[Neighbours]:
    """Each word's nearest among the concepts, with frequency taken out where it is known."""

    def of_language(whole: Space) -> list[Neighbours]:
        space = whole.take(np.flatnonzero(whole.present))
        rows = panel.rows(space.language, "similarity" if space.adjusted is None else "adjusted")
        return [
            Neighbours(
                space.concepts[row],
                space.language,
                space.words[row],
                None if space.counts is None else space.counts[row].item(),
                space.ranks[row] if space.ranks else None,
                ", ".join(space.words[other] for other in others),
            )
            for row, others in enumerate(nearest(rows[whole.present], NEIGHBOURS).tolist())
        ]

    for rows in panel.map(of_language, list(panel.spaces.values()), "languages"):
        yield from rows


def half_agreements(scores: Scores) -> Matrix:
    """(2, pairs, concepts): each word's agreement between halves of two corpora, and within each.

    A vague word has an unsteady vector, and so agrees little either way. The halves of two corpora
    are crossed, so that translations share no text. All is NaN unless every language has halves.
    """
    panel, pairs = scores.panel, list(scores.by_pair)
    codes = list(dict.fromkeys(code for pair in pairs for code in pair))
    agreements = np.full((2, len(pairs), len(panel.concepts)), np.nan)
    if not all(panel.spaces[code].folds for code in codes):
        return agreements
    halves = (panel.spaces[code].half(number) for code in codes for number in (0, 1))
    halved = Panel(halves, panel.design, panel.threads)

    def crossed(these: Sequence[LanguagePair]) -> Matrix:
        named = [(f"{a}/0", f"{b}/1") for a, b in these]
        shared = list(map(halved.shared, named))
        sums = row_sums(halved, named, "adjusted")
        return np.array([word_correlations(s[:, k], k) for s, k in zip(sums, shared, strict=True)])

    within = dict(zip(codes, crossed([(code, code) for code in codes]), strict=True))
    agreements[0] = (crossed(pairs) + crossed([(b, a) for a, b in pairs])) / 2
    agreements[1] = [(within[a] + within[b]) / 2 for a, b in pairs]
    return agreements


def relative_scores(scores: Scores, agreements: Matrix | None = None) -> Matrix:
    """Each concept's relative score: a row for the mean over the pairs, and then one for each."""
    panel, pairs = scores.panel, list(scores.by_pair)
    relative = np.full((1 + len(pairs), len(panel.concepts)), np.nan)
    places = relative[1:].copy()
    between, within = half_agreements(scores) if agreements is None else agreements
    gaps = between - within
    if np.isnan(gaps).all():
        gaps = np.array([scores[pair]["adjusted by word"] for pair in pairs])
    for pair, values, row, place in zip(pairs, gaps, relative[1:], places, strict=True):
        if (keep := np.isfinite(values)).any():
            ranks = np.array([quantiles(panel.spaces[code].frequencies[keep]) for code in pair])
            row[keep], place[keep] = against_like_frequency(values[keep], ranks), ranks.mean(axis=0)
    if all(panel.has(pair, "adjusted") for pair in pairs):
        mean, place = known_mean(relative[1:]), known_mean(places)
        keep = np.isfinite(mean)
        # A mean over few languages varies more, so it takes a lower one to stand out.
        languages = np.sum([space.present for space in panel.spaces.values()], axis=0)
        again = against_like_frequency((mean * np.sqrt(languages))[keep], place[None, keep])
        relative[0, keep] = again if len(pairs) > 1 else mean[keep]
    return relative


def word_scores(scores: Scores, per_pair: int | None = None) -> Iterator[WordScore]:
    """The words that differ most come first. `per_pair` limits those of each single pair."""
    panel = scores.panel
    means = {
        f"{s} by word": known_mean(np.array([scores[p][f"{s} by word"] for p in panel.pairs]))
        for s in SCORES
    }
    if panel.headline != "adjusted":
        means["adjusted by word"] *= np.nan
    facts = {code: _occurrences_and_ranks([space]) for code, space in panel.spaces.items()}
    facts[ALL] = _occurrences_and_ranks(list(panel.spaces.values()))
    agreements = half_agreements(scores)
    rows, halves = relative_scores(scores, agreements), agreements.swapaxes(0, 1)
    for (a, b), relative, agreed in zip(
        [(ALL, ALL), *panel.pairs], rows, [known_mean(halves), *halves], strict=True
    ):
        plain, adjusted = (
            scores.by_pair.get((a, b), means)[f"{score} by word"] for score in SCORES
        )
        order = np.lexsort((plain, relative))
        for place in order[np.isfinite(plain[order])][: None if a == ALL else per_pair].tolist():
            cells = [
                None if np.isnan(v[place]) else float(v[place])
                for v in (adjusted, relative, *agreed)
            ]
            cells[2:2] = [facts[code][kind][place] for kind in (0, 1) for code in (a, b)]
            yield WordScore._make([a, b, panel.concepts[place], float(plain[place]), *cells])


def known_mean(rows: Matrix) -> Matrix:
    """The mean over the first axis of those values that are not NaN."""
    known = np.isfinite(rows)
    with np.errstate(invalid="ignore"):
        return np.asarray(rows.sum(axis=0, where=known) / known.sum(axis=0))


def _occurrences_and_ranks(spaces: Sequence[Space]) -> list[list[Any]]:
    """For each concept, the lower medians over those spaces that know them, or None."""

    def medians(kind: Sequence[ArrayLike | None]) -> list[Any]:
        rows = [np.asarray(row).tolist() for row in kind if row is not None]
        known = (list(filter(None, column)) for column in zip(*rows, strict=True))
        return [median_low(cells) if cells else None for cells in known] or [None] * concepts

    concepts = len(spaces[0].concepts)
    return [medians([space.counts for space in spaces]), medians([space.ranks for space in spaces])]
