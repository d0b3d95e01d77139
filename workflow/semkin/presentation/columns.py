"""Tables as readers see them in the report, in LaTeX and in the terminal: cells as text."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from semkin.presentation.naming import (
    ADJUSTED,
    FITTED,
    PLAIN,
    Look,
    Record,
    Records,
    interval,
    rounded,
)

LOWEST = "†"  # On a p-value that a permutation test cannot go below.

Cell = Callable[[Record, Look], str]  # Makes one column's text from a row of a result file.
Cells = Mapping[str, Cell]  # By heading.


class Layout(NamedTuple):
    """The first `labels` columns are text, and the others numbers. `total` counts all rows."""

    header: list[str]
    rows: list[list[str]]
    labels: int
    total: int


def lay_out(
    records: Records, labels: Cells, numbers: Cells, look: Look, most: int | None
) -> Layout:
    """Lay out the `most` first rows. A column that is empty throughout is left out."""
    columns = {
        heading: [cell(record, look) for record in records[:most]]
        for heading, cell in {**labels, **numbers}.items()
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    rows = list(map(list, zip(*columns.values(), strict=True)))
    return Layout(list(columns), rows, len(labels.keys() & columns), len(records))


def text(column: str, names: Mapping[str, str] | None = None) -> Cell:
    """`names` replaces some values by words that readers know."""
    return lambda record, _: (names or {}).get(value := record.get(column, ""), value)


def number(column: str, pattern: str = "{:,.0f}") -> Cell:
    """With a pattern such as "{:.3f}" or "{:.1%}", what is short of 1 is never rounded to it."""
    fraction = re.fullmatch(r"\{:z?\.(\d)([f%])\}", pattern)

    def shown(value: float) -> str:
        return rounded(value, int(fraction[1]), fraction[2]) if fraction else pattern.format(value)

    return lambda record, _: shown(float(record[column])) if record.get(column) else ""


def estimate(value: str, low: str = "ci_low", high: str = "ci_high") -> Cell:
    return lambda record, _: interval(record, value, low, high)


def p_value(column: str, *, permuted: bool = False) -> Cell:
    """That of a `permuted` test is marked if it is the lowest that the draws allow."""

    def cell(record: Record, look: Look) -> str:
        if not record.get(column):
            return ""
        p = float(record[column])
        mark = LOWEST * (permuted and p < 1.5 * look.lowest_p)
        return ("< 0.0001" if p < 1e-4 else f"{p:.2g}") + mark

    return cell


def language(column: str = "language", everyone: str = "All") -> Cell:
    return lambda record, look: everyone if record[column] == "all" else look.name(record[column])


def pair(record: Record, look: Look) -> str:
    return "All pairs together" if record["language_a"] == "all" else look.pair(record)


PAIR: Cells = {"Pair": pair}
LANGUAGE: Cells = {"Language": language()}
SCORES: Cells = {
    "Adjusted (95% CI)": estimate(*ADJUSTED),
    "Fitted similarity (95% CI)": estimate(*FITTED),
    "Similarity (95% CI)": estimate(*PLAIN),
    "Concepts": number("words"),
}
# For the tables whose column `similarity` is the fitted score, where the concepts are pairwise.
COMPARED_SCORES: Cells = {
    **SCORES,
    "Fitted similarity (95% CI)": lambda record, look: interval(record, *PLAIN) * look.pairwise,
    "Similarity (95% CI)": lambda record, look: interval(record, *PLAIN) * (not look.pairwise),
}


def by_language(records: Records, look: Look) -> Records:
    """The rows in the order of their pairs or languages, if they name any."""
    if records and "language_a" in records[0]:
        return look.sort_pairs(records)
    return look.sort_languages(records) if records and "language" in records[0] else records


def as_written(records: Records, look: Look) -> Records:
    return records


def cells_of(
    codes: Sequence[str], value: Callable[[str, str], float], look: Look
) -> dict[str, object]:
    """A heat map's values, as the page's figures.js takes them."""
    values = [[rounded(value(a, b)) for b in codes[:row]] for row, a in enumerate(codes)]
    return {"names": list(map(look.name, codes)), "values": values}
