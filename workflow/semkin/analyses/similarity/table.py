"""The rows of the similarity table, which is the paper's Table III, and of the levels."""

import math
from collections import namedtuple
from typing import Any, NamedTuple, cast

from semkin.rsa.contrasts import GroupMean, Means, group_means
from semkin.rsa.jackknife import Estimate
from semkin.rsa.panel import Score
from semkin.rsa.results import Results
from semkin.rsa.scores import Scores, score_pairs

_FITTED = ("fitted", "fitted_low", "fitted_high")
_SUBSAMPLES = ("subsample_mean", "subsample_sd", "subsample_low", "subsample_high")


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
    excess: float | None = None
    excess_low: float | None = None
    excess_high: float | None = None


# `similarity` stays the paper's score of a pair's own concepts, so a pairwise run adds the one
# that has the concepts' effects fitted, as `adjusted` has.
PairwiseSimilarity = namedtuple(  # type: ignore[misc]
    "PairwiseSimilarity", [*Similarity._fields, *_FITTED]
)


def similarity_table(scores: Scores, tests: Results) -> list[Similarity]:
    """`tests` has the subsamples and the p-values, as far as they were made."""
    panel, rows = scores.panel, []
    scored = next(iter(scores.by_pair.values()))
    names: list[Score] = ["adjusted", "excess"] if "adjusted" in scored else []
    each = [[pair] for pair in panel.pairs]
    estimates = {name: scores.estimates(each, name) for name in names}
    for number, pair in enumerate(panel.pairs):
        rest = dict[str, Any]()
        for name, values in tests.get(pair, {}).items():
            cells = (None if math.isnan(cell) else cell for cell in values.tolist())
            rest |= zip(_SUBSAMPLES if name == "subsamples" else [name], cells, strict=True)
        for name, found in estimates.items():
            rest |= zip((name, f"{name}_low", f"{name}_high"), found[number], strict=True)
        plain = scores[pair]["similarity alone"].tolist()
        row = Similarity(*pair, panel.design.distance, panel.used([pair]), *plain, **rest)
        if panel.design.pairwise:
            fitted = scores.estimate([pair], "similarity")
            row = cast(Similarity, PairwiseSimilarity._make([*row, *fitted]))
        rows.append(row)
    return rows


class Level(NamedTuple):
    """A row of `results/levels.tsv`. `nearest` is the language with which `score` is highest."""

    language: str
    level: float | None
    level_low: float | None
    level_high: float | None
    nearest: str
    score: Score


def level_table(scores: Scores) -> list[Level]:
    panel, levels = scores.panel, scores.level_estimates()
    best: dict[str, tuple[float, str]] = {}
    for a, b in panel.pairs:
        value = float(scores.series([(a, b)], panel.kinship)[0])
        for code, other in ((a, b), (b, a)):
            best[code] = max(best.get(code, (-math.inf, "")), (value, other))
    return [
        Level(code, *levels.get(code, Estimate()), best[code][1], panel.kinship)
        for code in panel.spaces
    ]


def group_table(scores: Scores, means: Means) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The header and rows of `results/groups.tsv`, whose scores are named as those of pairs are."""
    header, rows = list(GroupMean._fields), list(group_means(scores, means))
    if not scores.panel.design.pairwise:
        return header, list(rows)
    alone = score_pairs(scores.panel, scores=["similarity"], fit=False)
    plain = alone.estimates(list(means.values()), "similarity") if means else []
    both = [(*r[:3], *mean, *r[6:], *r[3:6]) for r, mean in zip(rows, plain, strict=True)]
    return [*header, *_FITTED], both
