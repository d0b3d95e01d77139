"""The scores without the words that two languages spell alike, such as cognates and loans."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from semkin.lexicon.selection import MIN_CONCEPTS
from semkin.rsa.correlation import rdm_correlation
from semkin.rsa.panel import SCORES, Pair, Panel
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
    latin = {code: [anyascii(w).lower() for w in own.words] for code, own in panel.spaces.items()}
    own = {p: panel.shared(p) & ~spelled_alike(latin[p[0]], latin[p[1]]) for p in panel.pairs}
    common = np.all(list(own.values()), axis=0)

    whole = score_pairs(panel, panel.pairs)

    def score(task: tuple[Pair, str]) -> Unalike:
        pair, concepts = task
        keep, series = own[pair] if concepts == "pair" else common, {}
        for name in SCORES if keep.sum() >= MIN_CONCEPTS else ():
            # Frequency stays fitted on all the concepts: on few, the fit takes meaning with it.
            sides = (side.subset(keep[panel.shared(pair)]) for side in panel.sides(pair, name))
            series[name] = rdm_correlation(*sides)
        changes = (values - whole[pair][name] for name, values in series.items())
        cells = chain(*map(panel.subsamples.estimate, (*series.values(), *changes)))
        return Unalike(*pair, concepts, int(keep.sum()), *cells)

    tasks = [(pair, concepts) for concepts in ("pair", "common") for pair in panel.pairs]
    yield from panel.map(score, tasks, "pairs without alike words")
