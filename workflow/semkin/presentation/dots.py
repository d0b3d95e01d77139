"""Dot plots of scores with their intervals, which most analyses draw."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from semkin.presentation.naming import (
    ADJUSTED,
    PLAIN,
    Columns,
    Look,
    Record,
    Records,
)
from semkin.presentation.style import (
    COLOURS,
    MARKERS,
    add_legend,
    is_narrow,
    label_rows,
    new_panels,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TITLES = {ADJUSTED: "Adjusted similarity", PLAIN: "Plain similarity"}
MAX_NAMED_PAIRS = 66  # Those of twelve languages.


def compared_titles(look: Look) -> Mapping[Columns, str]:
    """Those of `columns.COMPARED_SCORES`."""
    return TITLES | {PLAIN: "Fitted similarity"} if look.pairwise else TITLES


def error_bars(records: Records, columns: Sequence[str]) -> tuple[NDArray[np.float64], ...]:
    """Values, and how far their intervals reach below and above."""
    value, low, high = np.array([[float(r[c] or "nan") for r in records] for c in columns])
    return value, np.nan_to_num([value - low, high - value]).clip(0)


def known_scores(records: Records, titles: Mapping[Columns, str]) -> dict[Columns, str]:
    """Those scores that some row has."""
    return {score: title for score, title in titles.items() if any(r[score[0]] for r in records)}


def draw_boxes(
    records: Records, look: Look, series: Callable[[Record], str], panels: Mapping[Columns, str]
) -> Figure:
    """A box for each `series`, where its pairs are too many to name."""
    names = list(dict.fromkeys(map(series, records)))
    height = 1.1 + 0.35 * len(names)
    figure, all_axes = new_panels(look.width or 7, height, len(panels), sharex=True, sharey=True)
    for axes, ((column, *_), title) in zip(all_axes, panels.items(), strict=True):
        values = [
            [float(r[column]) for r in records if r[column] and series(r) == n] for n in names
        ]
        axes.boxplot(
            values,
            positions=range(len(names)),
            whis=(0, 100),
            widths=0.5,
            orientation="horizontal",
            manage_ticks=False,
        )
        axes.set_xlabel(title)
        axes.grid(axis="x")
        label_rows(axes, names)
    figure.supxlabel("The pairs’ range, middle half and median", size="medium")
    return figure


def draw_dots(
    records: Records,
    look: Look,
    row: Callable[[Record], str],
    series: Callable[[Record], str],
    panels: Mapping[Columns, str],
) -> Figure:
    """A line for each `row`, a mark for each `series`, and a panel for each set of columns."""
    rows, names = (list(dict.fromkeys(map(key, records))) for key in (row, series))
    panels = known_scores(records, panels)
    if len(rows) > MAX_NAMED_PAIRS and len(names) > 1:
        return draw_boxes(records, look, series, panels)
    on_row: dict[str, list[str]] = {name: [] for name in rows}
    for record in records:
        on_row[row(record)].append(series(record))
    heights_by = {
        (name, mark): place + 0.7 * (number - (len(marks) - 1) / 2) / len(names)
        for place, (name, marks) in enumerate(on_row.items())
        for number, mark in enumerate(marks)
    }
    step = max(0.12 + 0.04 * len(names), 0.26 * is_narrow(look.width))
    height = (0.8 if is_narrow(look.width) else 1.2) + len(rows) * step
    figure, all_axes = new_panels(look.width or 7, height, len(panels), sharex=True, sharey=True)
    for axes, (columns, title) in zip(all_axes, panels.items(), strict=True):
        for number, name in enumerate(names):
            marked = [record for record in records if series(record) == name]
            value, reach = error_bars(marked, columns)
            heights = [heights_by[row(record), name] for record in marked]
            mark, colour = MARKERS[number % len(MARKERS)], COLOURS[number % len(COLOURS)]
            axes.errorbar(
                value, heights, xerr=reach, fmt=mark, ms=3.5, lw=0.8, color=colour, label=name
            )
        axes.set_xlabel(title)
        axes.grid()
        label_rows(axes, rows)
    if len(names) > 1:
        add_legend(figure, all_axes[0].containers, names)
    return figure
