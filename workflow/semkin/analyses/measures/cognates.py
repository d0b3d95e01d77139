"""The scores without the words that two languages spell alike, such as cognates and loans."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from semkin.lexicon.selection import MIN_CONCEPTS
from semkin.rsa.correlation import row_sums, score_series
from semkin.rsa.jackknife import estimate
from semkin.rsa.panel import SCORES, LanguagePair, Panel
from semkin.rsa.scores import score_pairs


class Unalike(NamedTuple):
    """`concepts` is "pair" for a pair's own, which other pairs lack, or "common" for all pairs'."""

    language_a: str
    language_b: str
    concepts: str
    words: int
    similarity: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    adjusted: float | None = None
    adjusted_low: float | None = None
    adjusted_high: float | None = None
    change: float | None = None
    change_low: float | None = None
    change_high: float | None = None
    adjusted_change: float | None = None
    adjusted_change_low: float | None = None
    adjusted_change_high: float | None = None


def spelled_alike(first: list[str], second: list[str]) -> NDArray[np.bool_]:
    """Words are alike if, in Latin letters, at most half of the longer one needs editing."""
    edits = cpdist(first, second, scorer=Levenshtein.normalized_distance)
    return np.asarray(edits <= 0.5)


def scores_without_alike_words(panel: Panel) -> Iterator[Unalike]:
    latin = {code: [anyascii(w).lower() for w in s.words] for code, s in panel.spaces.items()}
    unalike = {p: panel.shared(p) & ~spelled_alike(latin[p[0]], latin[p[1]]) for p in panel.pairs}
    common = np.all(list(unalike.values()), axis=0)

    whole = score_pairs(panel, panel.pairs, fit=False, over_texts=False)

    def score(
        pairs: list[LanguagePair], concepts: str, keep: NDArray[np.bool_]
    ) -> Iterator[Unalike]:
        words, series = int(keep.sum()), np.full((len(pairs), 2, 1 + len(keep)), np.nan)
        for column, name in enumerate(SCORES):
            rows = [row for row, pair in enumerate(pairs) if panel.has(pair, name)]
            if rows and words >= MIN_CONCEPTS:
                sums = row_sums(panel, [pairs[row] for row in rows], name, keep)
                series[rows, column] = [score_series(one, keep) for one in sums]
        for pair, both in zip(pairs, series, strict=True):
            changes = both - [whole[pair][name] for name in SCORES]
            cells = (cell for one in (*both, *changes) for cell in estimate(one, words))
            yield Unalike(*pair, concepts, words, *cells)

    for pair, keep in unalike.items():
        yield from score([pair], "pair", keep)
    yield from score(panel.pairs, "common", common)
