"""The rows of the table of other measures."""

from collections.abc import Sequence
from typing import NamedTuple

from semkin.io.files import StrPath
from semkin.io.tables import write_records
from semkin.rsa.jackknife import estimate
from semkin.rsa.panel import SCORES, Panel
from semkin.rsa.results import Results

_SHARES = ("overlap", "translation")


class Measurement(NamedTuple):
    """A row of `results/measures.tsv`."""

    language_a: str
    language_b: str
    measure: str
    words: int
    value: float
    ci_low: float
    ci_high: float
    adjusted: float | None
    adjusted_low: float | None
    adjusted_high: float | None


def measures_table(panel: Panel, measures: Results) -> list[Measurement]:
    rows = []
    for pair in panel.pairs:
        arrays, words = measures[pair], panel.used([pair])
        for name in dict.fromkeys(key.split()[0] for key in arrays):
            lowest = 0 if name in _SHARES else -1
            cells = (c for s in SCORES for c in estimate(arrays[f"{name} {s}"], words, lowest))
            rows.append(Measurement._make([*pair, name, words, *cells]))
    return rows


def save_measures(rows: Sequence[Measurement], path: StrPath, *, pairwise: bool) -> None:
    """Measures on each pair's own concepts carry a last column, which says that they are."""
    mark = {"comparable": "no"} if pairwise else {}
    write_records([row._asdict() | mark for row in rows], path)
