"""The figures of the scores, of each language's coverage of the lexicon, and of training."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from semkin.presentation.dots import MAX_NAMED_PAIRS, TITLES, error_bars, known_scores
from semkin.presentation.naming import ADJUSTED, PLAIN, Look, Records, headline, span
from semkin.presentation.style import (
    BLUE,
    COLOURS,
    ORANGE,
    add_legend,
    is_narrow,
    label_rows,
    new_figure,
    new_panels,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BAR = 0.38
_COLOURS = {PLAIN: ORANGE, ADJUSTED: BLUE}
_LOSSES = ("no_vector", "no_entry", "stop_word", "not_a_single_word", "lemma_of_another_word")


def draw_similarity(records: Records, look: Look) -> Figure:
    """The paper's Fig. 1, on its side, with intervals and the adjusted score."""
    if len(records) > MAX_NAMED_PAIRS:
        return _draw_ranking(records, look)
    figure = new_figure(look.width or 5, max(1.1 + 0.28 * len(records), 2))
    axes, places = figure.subplots(), np.arange(len(records))
    shown = known_scores(records, TITLES)
    for number, columns in enumerate(shown):
        shift = _BAR * (number - (len(shown) - 1) / 2)
        value, reach = error_bars(records, columns)
        axes.barh(places + shift, value, _BAR, color=_COLOURS[columns], label=TITLES[columns])
        axes.errorbar(value, places + shift, xerr=reach, fmt="none", color="k", lw=0.8)
    label_rows(axes, list(map(look.pair, records)))
    axes.axvline(0, color="k", lw=0.8)
    figure.supxlabel(f"Score on {span(records, 'words')} concepts", size="medium")
    axes.grid(axis="x")
    add_legend(figure, *axes.get_legend_handles_labels())
    return figure


def _draw_ranking(records: Records, look: Look) -> Figure:
    figure = new_figure(look.width or 7, 3.4)
    axes, places = figure.subplots(), np.arange(1, len(records) + 1)
    columns = headline(records)
    ranked = sorted(records, key=lambda record: -float(record[columns[0]]))
    if columns == ADJUSTED:
        plain = error_bars(ranked, PLAIN)[0]
        axes.plot(places, plain, ".", ms=2, color=ORANGE, label=TITLES[PLAIN], rasterized=True)
    value, (below, above) = error_bars(ranked, columns)
    axes.fill_between(
        places, value - below, value + above, color=BLUE, alpha=0.3, lw=0, rasterized=True
    )
    axes.plot(places, value, color=BLUE, label=TITLES.get(columns, "Fitted similarity"))
    axes.set(
        xlabel="Pairs of languages, ranked", ylabel=f"Score on {span(records, 'words')} concepts"
    )
    axes.grid(axis="y")
    add_legend(figure, *axes.get_legend_handles_labels())
    return figure


def draw_coverage(records: Records, look: Look) -> Figure:
    """The languages that lack the most concepts come first."""
    ranked = sorted(records, key=lambda record: int(record["usable"]))
    height = (0.9 if is_narrow(look.width) else 1.4) + 0.2 * len(ranked)
    figure, (lacking, alone) = new_panels(look.width or 7, height, 2, sharey=True)
    places, left = np.arange(len(ranked)), np.zeros(len(ranked))
    for column, colour, hatch in zip(
        _LOSSES, COLOURS, ("", "..", "//", "\\\\", "xx"), strict=False
    ):
        if any(widths := [int(record.get(column, 0)) for record in ranked]):
            label = column.replace("_", " ")
            lacking.barh(places, widths, left=left, color=colour, hatch=hatch, label=label, ec="w")
            left += widths
    alone.barh(places, [int(record["cost"]) for record in ranked], color="0.45")
    lacking.set_xlabel(f"Concepts lacking, of {ranked[0]['concepts']}")
    alone.set_xlabel("Lost to this language alone")
    for axes in (lacking, alone):
        label_rows(axes, [look.name(record["language"]) for record in ranked])
        axes.set_xlim(0, max(axes.get_xlim()[1], 1))
    if left.any():
        add_legend(figure, *lacking.get_legend_handles_labels())
    return figure


def draw_training(records: Records, look: Look) -> Figure:
    figure = new_figure(look.width or 6, 3.2)
    axes: Axes = figure.subplots()
    codes = list(dict.fromkeys(record["language"] for record in records))
    for number, code in enumerate(codes):
        costs = [float(record["cost"]) for record in records if record["language"] == code]
        dashes, colour = ("-", "--", ":", "-.")[number % 4], COLOURS[number % len(COLOURS)]
        mark = "o" if len(costs) == 1 else ""
        axes.plot(range(1, 1 + len(costs)), costs, dashes + mark, color=colour)
    axes.set(xlabel="Epoch", ylabel="Mean cost of a cell", ylim=(0, None))
    axes.grid()
    if len(codes) <= 15:
        add_legend(figure, list(axes.lines), list(map(look.name, codes)))
    return figure
