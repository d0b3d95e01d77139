"""The first screen's picture: bars for a few pairs, or a grid of shades for many.

The page draws it, and the bars of each language's nearest, in its own elements, so that they fit
a screen of any width.
"""

from collections.abc import Mapping
from typing import NamedTuple

from semkin.analyses.similarity.claims import by_excess
from semkin.analyses.similarity.findings import equal_size_pairs
from semkin.presentation.columns import cells_of
from semkin.presentation.naming import (
    EXCESS,
    Columns,
    Look,
    Record,
    Records,
    Tables,
    headline,
    interval,
)

MAX_BARS = 15
NEAREST = 10
SHADES = 9


class Bar(NamedTuple):
    """Places are in percent of the chart's width."""

    name: str
    score: float
    start: float
    end: float
    low: float
    high: float


class Grid(NamedTuple):
    """`paths` has an SVG path through the cells of each shade, from the lowest scores up."""

    names: list[str]
    paths: list[str]
    lowest: float
    highest: float
    cells: Mapping[str, object]


class Nearest(NamedTuple):
    """A language's bars, the nearest first, with that one's score and interval as text."""

    bars: list[Bar]
    score: str


class Overview(NamedTuple):
    """`basis` is whole, equal size or, if the corpora's sizes bar any order, unranked."""

    basis: str
    bars: list[Bar] | None
    grid: Grid | None
    nearest: dict[str, Nearest]


def overview(tables: Tables, look: Look, *, unequal: bool) -> Overview:
    """Of the scores that the findings rest on."""
    pairs, tree, basis = tables["similarity"], tables.get("tree"), "whole"
    if unequal and len(pairs) > 1:
        if len(cut := equal_size_pairs(tables)) > 1:
            pairs, tree, basis = cut, tables.get("equal_size_tree"), "equal size"
        else:
            tree, basis = None, "unranked"
    kin = (tables["similarity"], EXCESS) if by_excess(tables) else (pairs, headline(pairs))
    nearest = _nearest(*kin, look) if len(pairs) > 1 else {}
    if len(pairs) <= MAX_BARS:
        span = _span(pairs, columns := headline(pairs))
        bars = [_bar(look.pair(r), r, columns, span) for r in look.sort_pairs(pairs)]
        if basis != "unranked":
            bars.sort(key=lambda bar: -bar.score)
        return Overview(basis, bars, None, nearest)
    present = {code for record in pairs for code in look.codes(record)}
    order = f"{tree[-1]['left']} {tree[-1]['right']}".split() if tree else look.order
    grid = _grid(pairs, [code for code in order if code in present], look)
    return Overview(basis, None, grid, nearest)


def _nearest(pairs: Records, columns: Columns, look: Look) -> dict[str, Nearest]:
    partners: dict[str, list[tuple[str, Record]]] = {code: [] for code in look.order}
    for record in sorted(pairs, key=lambda record: -float(record[columns[0]])):
        a, b = record["language_a"], record["language_b"]
        partners[a].append((b, record))
        partners[b].append((a, record))
    partners = {code: found[:NEAREST] for code, found in partners.items() if found}
    span = _span([record for found in partners.values() for _, record in found], columns)
    return {
        code: Nearest(
            [_bar(look.name(other), record, columns, span) for other, record in found],
            interval(found[0][1], *columns),
        )
        for code, found in partners.items()
    }


def _span(pairs: Records, columns: Columns) -> tuple[float, float]:
    """A chart runs from 0 or the lowest interval's end, to 1 or, for the excess, the highest's."""
    lows, highs = ([float(record[column]) for record in pairs] for column in columns[1:])
    return min(0, *lows), max(1e-6, *highs) if columns == EXCESS else 1


def _bar(name: str, record: Record, columns: Columns, span: tuple[float, float]) -> Bar:
    (score, low, high), (least, most) = (float(record[column]) for column in columns), span
    ends = (*sorted((0, score)), low, high)
    return Bar(
        name, score, *(round(100 * (min(end, most) - least) / (most - least), 1) for end in ends)
    )


def _grid(pairs: Records, order: list[str], look: Look) -> Grid:
    column, places = headline(pairs)[0], {code: place for place, code in enumerate(order)}
    scores = [float(record[column]) for record in pairs]
    lowest, highest = min(scores), max(scores)
    cells: list[list[str]] = [[] for _ in range(SHADES)]
    for record, score in zip(pairs, scores, strict=True):
        a, b = places[record["language_a"]], places[record["language_b"]]
        shade = min(int(SHADES * (score - lowest) / (highest - lowest or 1)), SHADES - 1)
        cells[shade].append(f"M{a} {b}h1M{b} {a}h1")
    values = {frozenset(look.codes(r)): score for r, score in zip(pairs, scores, strict=True)}
    shown = cells_of(order, lambda *pair: values[frozenset(pair)], look)
    return Grid(list(map(look.name, order)), list(map("".join, cells)), lowest, highest, shown)
