"""The leading words: the size of each one's change, and its path through the periods."""

from __future__ import annotations

from itertools import groupby, islice
from operator import itemgetter
from typing import TYPE_CHECKING

from semkin.presentation.dots import draw_dots, error_bars
from semkin.presentation.naming import Look, Records
from semkin.presentation.style import BLUE, is_narrow, new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CHANGE = ("change", "change_low", "change_high")
RANKED, PATHS = 20, 6


def first_words(records: Records, look: Look) -> Records:
    return [{key: record[key] for key in ("word", *CHANGE)} for record in records[:RANKED]]


def draw_changes(records: Records, look: Look) -> Figure:
    figure = draw_dots(records, look, itemgetter("word"), lambda _: "", {CHANGE: "Change"})
    figure.axes[0].set_xlim(0, 1.02)
    return figure


def first_paths(records: Records, look: Look) -> Records:
    paths = islice(groupby(records, itemgetter("word")), PATHS)
    return [record for _, path in paths for record in path]


def draw_paths(records: Records, look: Look) -> Figure:
    """A panel for each word, with the periods from the top down and its nearest word in each."""
    paths = {word: list(path) for word, path in groupby(records, itemgetter("word"))}
    columns = 1 if is_narrow(look.width) else 2
    rows, periods = -(-len(paths) // columns), list(look.order)
    figure = new_figure(look.width or 7, 0.3 + rows * (0.5 + 0.2 * len(periods)))
    panels = list(figure.subplots(rows, columns, sharex=True, squeeze=False).flat)
    for axes, (word, path) in zip(panels, paths.items(), strict=False):
        heights = [periods.index(record["language"]) for record in path]
        value, reach = error_bars(path, CHANGE)
        axes.errorbar(value, heights, xerr=reach, fmt="o-", ms=3.5, elinewidth=0.6, color=BLUE)
        axes.set_yticks(range(len(periods)), [c.partition("-")[2] or c for c in periods], size=8)
        axes.set(xlim=(-0.04, 1.02), ylim=(len(periods) - 0.5, -0.5))
        axes.set_title(word, loc="left", size="medium", weight="bold")
        axes.tick_params(labelbottom=True, labelsize=8)
        axes.grid(axis="x")
        beside = axes.secondary_yaxis("right")
        beside.set_yticks(heights, [record["near"].partition(" ")[0][:16] for record in path])
        beside.tick_params(length=0, labelsize=8)
        beside.spines["right"].set_visible(False)
    for axes in panels[len(paths) :]:
        axes.remove()
    figure.supxlabel("Change since the word’s first period", size="medium")
    return figure
