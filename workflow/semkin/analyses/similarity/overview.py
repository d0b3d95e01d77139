"""The first screen's picture: bars for a few pairs, or a grid of shades for many.

The page draws it in its own elements, so that it fits a screen of any width.
"""

from typing import NamedTuple

from semkin.analyses.similarity.findings import equal_size_pairs
from semkin.presentation.naming import Look, Records, Tables, headline

MAX_BARS = 15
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


class Overview(NamedTuple):
    """`basis` is whole, equal size or, if the corpora's sizes bar any order, unranked."""

    basis: str
    bars: list[Bar] | None
    grid: Grid | None


def overview(tables: Tables, look: Look, *, unequal: bool) -> Overview:
    """Of the scores that the findings rest on."""
    pairs, tree, basis = tables["similarity"], tables.get("tree"), "whole"
    if unequal and len(pairs) > 1:
        if len(cut := equal_size_pairs(tables)) > 1:
            pairs, tree, basis = cut, tables.get("equal_size_tree"), "equal size"
        else:
            tree, basis = None, "unranked"
    if len(pairs) <= MAX_BARS:
        bars = _bars(look.sort_pairs(pairs), look)
        if basis != "unranked":
            bars.sort(key=lambda bar: -bar.score)
        return Overview(basis, bars, None)
    present = {code for record in pairs for code in look.codes(record)}
    order = f"{tree[-1]['left']} {tree[-1]['right']}".split() if tree else look.order
    return Overview(basis, None, _grid(pairs, [code for code in order if code in present], look))


def _bars(pairs: Records, look: Look) -> list[Bar]:
    """The chart runs to 1, from 0 or the lowest interval's end."""
    columns = headline(pairs)
    scores = [[float(record[column]) for column in columns] for record in pairs]
    least = min(0, *(low for _, low, _ in scores))

    def place(score: float) -> float:
        return round(100 * (min(score, 1) - least) / (1 - least), 1)

    return [
        Bar(look.pair(record), score, *map(place, (*sorted((0, score)), low, high)))
        for record, (score, low, high) in zip(pairs, scores, strict=True)
    ]


def _grid(pairs: Records, order: list[str], look: Look) -> Grid:
    column, places = headline(pairs)[0], {code: place for place, code in enumerate(order)}
    scores = [float(record[column]) for record in pairs]
    lowest, highest = min(scores), max(scores)
    cells: list[list[str]] = [[] for _ in range(SHADES)]
    for record, score in zip(pairs, scores, strict=True):
        a, b = places[record["language_a"]], places[record["language_b"]]
        shade = min(int(SHADES * (score - lowest) / (highest - lowest or 1)), SHADES - 1)
        cells[shade].append(f"M{a} {b}h1M{b} {a}h1")
    return Grid(list(map(look.name, order)), list(map("".join, cells)), lowest, highest)
