"""Which words are responsible: each one's score, and its neighbours."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from semkin.rsa.geometry import Matrix
from semkin.rsa.panel import SCORES, Panel
from semkin.rsa.results import Results
from semkin.rsa.space import Space

NEIGHBOURS = 5
ALL = "all"  # Stands for both languages of the mean over pairs.


class Neighbours(NamedTuple):
    """A trained word has its `occurrences`, and a ready-made one its `rank` in the file."""

    concept: str
    language: str
    word: str
    occurrences: int | None
    rank: int | None
    neighbours: str


class WordScore(NamedTuple):
    language_a: str
    language_b: str
    concept: str
    similarity: float
    adjusted: float


def neighbours(panel: Panel) -> Iterator[Neighbours]:
    """Each word's nearest among the concepts, once frequency is taken out."""

    def of_language(whole: Space) -> list[Neighbours]:
        space = whole.subset(whole.present)
        nearest = panel.geometry(space.language, "adjusted", whole.present).nearest(NEIGHBOURS)
        return [
            Neighbours(
                space.concepts[row],
                space.language,
                space.words[row],
                None if space.ranks else int(space.counts[row]),
                space.ranks[row] if space.ranks else None,
                ", ".join(space.words[other] for other in others),
            )
            for row, others in enumerate(nearest.tolist())
        ]

    for rows in panel.map(of_language, list(panel.spaces.values()), "languages"):
        yield from rows


def _by_word(panel: Panel, scores: Results) -> Iterator[tuple[str, str, Matrix]]:
    """Yield the mean over pairs, then each pair, with its (scores, concepts) values."""
    values = np.array([[scores[p][f"{score} by word"] for score in SCORES] for p in panel.pairs])
    yield ALL, ALL, np.ma.masked_invalid(values).mean(axis=0).filled(np.nan)
    for pair, own in zip(panel.pairs, values, strict=True):
        yield *pair, own


def word_scores(panel: Panel, scores: Results, per_pair: int | None = None) -> Iterator[WordScore]:
    """The words that differ most come first. `per_pair` limits those of each single pair."""
    for a, b, values in _by_word(panel, scores):
        order = np.argsort(values[1], kind="stable")
        order = order[np.isfinite(values[:, order]).all(axis=0)][: None if a == ALL else per_pair]
        for place, row in zip(order.tolist(), values.T[order].tolist(), strict=True):
            yield WordScore(a, b, panel.concepts[place], *row)
