"""The figure of a language model's scores in each layer."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from semkin.presentation.naming import ADJUSTED, Columns, Look, Record, Records, headline
from semkin.presentation.style import COLOURS, MARKERS, is_narrow, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PANELS = {
    "languages": "how alike its languages are",
    "own vectors": "each language against its vectors in this run",
    "ratings": "agreement with people's ratings",
}
_MOST_NAMED = 10


def draw_models(records: Records, look: Look) -> Figure:
    """A panel for each model and comparison, with a line over the layers for each of its pairs."""
    panels: dict[tuple[str, str], list[Record]] = {}
    for record in sorted(records, key=lambda r: (r["model"], list(_PANELS).index(r["comparison"]))):
        panels.setdefault((record["model"], record["comparison"]), []).append(record)
    narrow = is_narrow(look.width)
    figure = new_figure(look.width or 7, (3.4 if narrow else 2.3) * len(panels))

    def rated(record: Record) -> str:
        return f"{look.pair(record)}: {record['ratings']}"

    for ((model, kind), rows), axes in zip(
        panels.items(), figure.subplots(len(panels)), strict=True
    ):
        if kind == "ratings":
            _draw_layers(axes, rows, rated, ("spearman", "spearman_low", "spearman_high"))
            axes.set_ylabel("Spearman's correlation")
        else:
            _draw_layers(axes, rows, look.pair, columns := headline(rows))
            axes.set_ylabel("Adjusted similarity" if columns == ADJUSTED else "Similarity")
        axes.set_title(f"{model}: {_PANELS[kind]}", fontsize="medium", wrap=True)
        if 0 < len(axes.lines) <= _MOST_NAMED:
            place = ("upper center", (0.4, -0.25)) if narrow else ("center left", (1, 0.5))
            axes.legend(loc=place[0], bbox_to_anchor=place[1], fontsize=8, labelspacing=0.15)
    return figure


def _draw_layers(
    axes: Axes, records: Records, name_of: Callable[[Record], str], columns: Columns
) -> None:
    lines: dict[str, list[list[float]]] = {}
    for record in (record for record in records if record[columns[0]]):
        point = [float(record[column]) for column in ("layer", *columns)]
        lines.setdefault(name_of(record), []).append(point)
    for number, (name, points) in enumerate(lines.items()):
        layers, value, low, high = zip(*sorted(points), strict=True)
        mark, colour = MARKERS[number % len(MARKERS)], COLOURS[number % len(COLOURS)]
        places = [layer + 0.5 * ((number + 0.5) / len(lines) - 0.5) for layer in layers]
        axes.vlines(places, low, high, color=colour, lw=0.8, alpha=0.5)
        axes.plot(places, value, marker=mark, ms=2.5, lw=0.8, color=colour, label=name)
    axes.set_xlabel("Layer (95% intervals)")
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.grid()
