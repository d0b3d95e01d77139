"""The rows of the similarity table, which is the paper's Table III, and of the other measures."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from semkin.io.files import StrPath
from semkin.io.tables import write_records
from semkin.rsa.panel import SCORES, Panel
from semkin.rsa.results import Results
from semkin.rsa.subsamples import papers_summary

_SHARES = ("overlap", "translation")


class Similarity(NamedTuple):
    """A row of `results/similarity.tsv`. What was not asked for is None."""

    language_a: str
    language_b: str
    distance: str
    words: int
    similarity: float
    ci_low: float
    ci_high: float
    subsample_mean: float
    subsample_sd: float
    subsample_low: float
    subsample_high: float
    p_nht1: float | None = None
    p_nht2: float | None = None
    adjusted: float | None = None
    adjusted_low: float | None = None
    adjusted_high: float | None = None
    p_frequency: float | None = None


def similarity_table(panel: Panel, scores: Results, tests: Results) -> list[Similarity]:
    rows = []
    for pair in panel.pairs:
        series, words = scores[pair]["similarity"], int(panel.shared(pair).sum())
        summary = papers_summary(series)
        rest: dict[str, Any] = {f"p_{test}": p.item() for test, p in tests.get(pair, {}).items()}
        if "adjusted" in scores[pair]:
            adjusted = panel.subsamples.estimate(scores[pair]["adjusted"])
            rest |= zip(("adjusted", "adjusted_low", "adjusted_high"), adjusted, strict=True)
        estimate = panel.subsamples.estimate(series)
        rows.append(Similarity(*pair, panel.design.distance, words, *estimate, *summary, **rest))
    return rows


class Measurement(NamedTuple):
    """A row of `results/measures.tsv`."""

    language_a: str
    language_b: str
    measure: str
    words: int
    value: float
    ci_low: float
    ci_high: float
    adjusted: float | None = None
    adjusted_low: float | None = None
    adjusted_high: float | None = None


def measures_table(panel: Panel, measures: Results) -> list[Measurement]:
    rows = []
    for pair in panel.pairs:
        arrays, words = measures[pair], int(panel.shared(pair).sum())
        for name in dict.fromkeys(key.split()[0] for key in arrays):
            lowest = 0 if name in _SHARES else -1
            series = (arrays[key] for score in SCORES if (key := f"{name} {score}") in arrays)
            estimates = (panel.subsamples.estimate(own, lowest) for own in series)
            rows.append(Measurement(*pair, name, words, *chain(*estimates)))
    return rows


def save_table(rows: Sequence[Similarity | Measurement], path: StrPath, *, pairwise: bool) -> None:
    """Scores on each pair's own concepts carry a last column, which says that they are."""
    mark = {"comparable": "no"} if pairwise else {}
    write_records([row._asdict() | mark for row in rows], path)
