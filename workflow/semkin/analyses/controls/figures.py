"""The figures of the controls: the scores under each condition, and against corpus size."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semkin.presentation.dots import compared_titles, draw_boxes, draw_dots, error_bars
from semkin.presentation.naming import Look, Records
from semkin.presentation.style import COLOURS, MARKERS, add_legend, new_panels

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MAX_LINES = 15


def draw_control(records: Records, look: Look) -> Figure:
    scores = [record for record in records if record["ci_low"]]
    return draw_dots(
        scores, look, look.pair, lambda record: record["condition"], compared_titles(look)
    )


def draw_curve(records: Records, look: Look) -> Figure:
    pairs = list(dict.fromkeys(map(look.pair, records)))
    if len(pairs) > _MAX_LINES:
        return draw_boxes(records, look, lambda record: record["condition"], compared_titles(look))
    figure, panels = new_panels(look.width or 7, 3.2, 2, sharey=True)
    sizes = sorted({int(record["tokens"]) for record in records})
    for axes, (columns, title) in zip(panels, compared_titles(look).items(), strict=True):
        for number, pair in enumerate(pairs):
            value, reach = error_bars([r for r in records if look.pair(r) == pair], columns)
            mark, colour = MARKERS[number % len(MARKERS)], COLOURS[number % len(COLOURS)]
            axes.errorbar(
                sizes, value, reach, marker=mark, ms=3.5, lw=0.8, color=colour, label=pair
            )
        axes.set(xscale="log", xlabel="Words in each corpus", ylabel=title)
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes], rotation=30)
        axes.minorticks_off()
        axes.grid()
    add_legend(figure, panels[0].containers, pairs)
    return figure
