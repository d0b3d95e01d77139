"""The rows of the similarity table, which is the paper's Table III."""

import math
from collections import namedtuple
from typing import Any, NamedTuple, cast

from semkin.rsa.results import Results
from semkin.rsa.scores import Scores

_SUBSAMPLES = ("subsample_mean", "subsample_sd", "subsample_low", "subsample_high")
_ADJUSTED = ("adjusted", "adjusted_low", "adjusted_high")


class Similarity(NamedTuple):
    """A row of `results/similarity.tsv`. What was not asked for, or cannot be known, is None."""

    language_a: str
    language_b: str
    distance: str
    words: int
    similarity: float
    ci_low: float
    ci_high: float
    subsample_mean: float | None = None
    subsample_sd: float | None = None
    subsample_low: float | None = None
    subsample_high: float | None = None
    p_nht1: float | None = None
    p_nht2: float | None = None
    adjusted: float | None = None
    adjusted_low: float | None = None
    adjusted_high: float | None = None
    p_frequency: float | None = None


# `similarity` stays the paper's score of a pair's own concepts, so a pairwise run adds the one
# that has the concepts' effects fitted, as `adjusted` has.
PairwiseSimilarity = namedtuple(  # type: ignore[misc]
    "PairwiseSimilarity", [*Similarity._fields, "fitted", "fitted_low", "fitted_high"]
)


def similarity_table(scores: Scores, tests: Results) -> list[Similarity]:
    """`tests` has the subsamples and the p-values, as far as they were made."""
    panel, rows = scores.panel, []
    for pair in panel.pairs:
        arrays, words, rest = scores[pair], panel.used([pair]), dict[str, Any]()
        for name, values in tests.get(pair, {}).items():
            cells = (None if math.isnan(cell) else cell for cell in values.tolist())
            rest |= zip(_SUBSAMPLES if name == "subsamples" else [name], cells, strict=True)
        if "adjusted" in arrays:
            rest |= zip(_ADJUSTED, scores.estimate([pair], "adjusted"), strict=True)
        plain = arrays["similarity alone"].tolist()
        row = Similarity(*pair, panel.design.distance, words, *plain, **rest)
        if panel.design.pairwise:
            fitted = scores.estimate([pair], "similarity")
            row = cast(Similarity, PairwiseSimilarity._make([*row, *fitted]))
        rows.append(row)
    return rows
