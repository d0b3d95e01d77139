"""The second paper's figures."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semkin.presentation.naming import Look, Records
from semkin.presentation.style import BLUE, ORANGE, add_legend, new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_scores(records: Records, look: Look) -> Figure:
    figure = new_figure(look.width or 5, 3.2)
    axes, numbers = figure.subplots(), [int(record["meanings"]) for record in records]
    for column, label, colour, marker in (
        ("paper_score", "The paper's score, on fitted text", BLUE, "o"),
        ("held_out_p_at_1", "P@1 on held-out topics", ORANGE, "s"),
    ):
        values = [float(record[column]) for record in records]
        axes.plot(numbers, values, marker=marker, color=colour, label=label, clip_on=False)
    axes.set(xscale="log", xlabel="Number of meanings", ylabel="Score", ylim=(0, 1))
    axes.set_xticks(numbers, list(map(str, numbers)))
    axes.minorticks_off()
    add_legend(figure, *axes.get_legend_handles_labels())
    return figure


def draw_bags(records: Records, look: Look) -> Figure:
    languages = list(records[0])[2:]
    figure = new_figure(look.width or 0.8 + 1.5 * max(len(languages), 3), 4)
    panels = figure.subplots(1, len(languages), sharex=True, sharey=True)
    for axes, language in zip(panels, languages, strict=True):
        axes.barh(range(len(records)), [float(r[language]) for r in records], color=BLUE)
        axes.set_title(look.name(language))
    panels[0].set(ylabel="Meaning", ylim=(len(records), -1))
    figure.supxlabel(f"Share of the words of “{records[0]['topic']}”")
    return figure
