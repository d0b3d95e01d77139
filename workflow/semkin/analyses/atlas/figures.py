"""The heat map, the map and the tree of the languages."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from unicodedata import east_asian_width

import numpy as np

from semkin.presentation.naming import MARK, MARK_MEANS, SCORE_NAMES, Look, Records
from semkin.presentation.style import BLUE, COLOURS, MARKERS, fix_layout, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_NUMBERED_LANGUAGES = 12


def _leaves(clades: Records) -> list[str]:
    return f"{clades[-1]['left']} {clades[-1]['right']}".split()


def draw_heat_map(records: Records, look: Look) -> Figure:
    """`records` are the rows of a square matrix, in the tree's order."""
    codes = [record["language"] for record in records]
    values = np.array([[float(record[code] or "nan") for code in codes] for record in records])
    names = list(map(look.name, codes))
    width = look.width or min(max(2.5 + 0.4 * len(codes), 4.6), 7) + max(len(codes) - 30, 0) / 8
    figure = new_figure(width, 0.85 * width)
    axes, size = figure.subplots(), min(9, 55 * width / len(codes))
    edges = np.arange(len(codes) + 1) - 0.5
    image = axes.pcolormesh(edges, edges, values, cmap="Blues", rasterized=True)
    axes.invert_yaxis()
    axes.set_xticks(range(len(codes)), names, rotation=90 * (max(map(len, names)) > 2 or size < 9))
    axes.set_yticks(range(len(codes)), names)
    axes.tick_params(length=0, labelsize=size)
    axes.spines[:].set_visible(False)
    axes.set_facecolor("0.8")
    for (row, column), value in np.ndenumerate(values) if len(codes) <= _NUMBERED_LANGUAGES else ():
        if row != column:
            colour = "w" if value > (np.nanmin(values) + np.nanmax(values)) / 2 else "k"
            axes.text(column, row, f"{value:.2f}", ha="center", va="center", color=colour, size=8)
    figure.colorbar(image, shrink=0.8, aspect=max(20, 3 * width), label=look.score.capitalize())
    return figure


def draw_map(records: Records, look: Look) -> Figure:
    width = look.width or min(4.6 + len(records) / 12, 14)
    figure = new_figure(width, 0.8 * width)
    axes, places = (
        figure.subplots(),
        {r["language"]: (float(r["x"]), float(r["y"])) for r in records},
    )
    grouped = {code for codes in look.groups.values() for code in codes}
    sets = [*look.groups.items(), ("No group", [code for code in places if code not in grouped])]
    for number, (name, codes) in enumerate(group for group in sets if group[1]):
        mark, colour = MARKERS[number % len(MARKERS)], COLOURS[number % len(COLOURS)]
        axes.plot(*zip(*map(places.get, codes), strict=True), mark, color=colour, label=name)
    axes.set_aspect("equal", "datalim")
    axes.margins(0.15)
    share = float(records[0]["explained"])
    axes.set(xlabel=f"First axis (the two hold {share:.0%} of the spread)", ylabel="Second axis")
    if look.groups:
        # Labels are passed, as matplotlib would leave out one that starts with an underscore.
        labels = [str(line.get_label()) for line in axes.lines]
        figure.legend(list(axes.lines), labels, loc="outside upper center", ncols=4)
    fix_layout(figure)
    axes.apply_aspect()
    _label_points(axes, list(places.values()), list(map(look.name, places)))
    return figure


def _label_points(axes: Axes, places: list[tuple[float, float]], names: list[str]) -> None:
    """Give each name the nearest free spot, with a line to its point if that is not beside it."""
    points = axes.transData.transform(places) * 72 / axes.figure.dpi
    frame = axes.bbox.get_points() * 72 / axes.figure.dpi
    taken = np.column_stack([points, np.full((len(points), 2), 3)])  # Centres and half sizes.
    rings, turns = np.divmod(np.arange(12 * 12), 12)
    directions = np.column_stack([np.cos(turns * np.pi / 6), np.sin(turns * np.pi / 6)])
    for place, point, name in zip(places, points, names, strict=True):
        half = np.array([sum(4 if east_asian_width(c) == "W" else 2.4 for c in name) + 1, 4.5])
        offsets = directions * (half + 6 + 7 * rings[:, None])
        gaps = np.abs(point + offsets[:, None] - taken[:, :2]) - taken[:, 2:] - half
        outside = (point + offsets - half < frame[0]) | (point + offsets + half > frame[1])
        best = int(((gaps < 0).all(axis=2).sum(axis=1) + 2 * outside.any(axis=1)).argmin())
        taken = np.vstack([taken, [*(point + offsets[best]), *half]])
        line = {"arrowstyle": "-", "lw": 0.4, "color": "0.6", "shrinkA": 0} if rings[best] else None
        text: dict[str, Any] = {"ha": "center", "va": "center", "size": 8}
        axes.annotate(
            name, place, offsets[best], textcoords="offset points", arrowprops=line, **text
        )


def draw_tree(clades: Records, look: Look) -> Figure:
    codes = _leaves(clades)
    figure = new_figure(look.width or 6, 1 + 0.2 * len(codes) + 0.8 * (len(codes) < 8))
    axes, heights = figure.subplots(), [float(clade["distance"]) for clade in clades]
    # Tips start just short of the first join: the way from zero would fill the figure.
    start = max(min(heights) - max(0.25 * np.ptp(heights), 0.01), 0)
    nodes = {code: (start, float(place)) for place, code in enumerate(codes)}
    for clade, height in zip(clades, heights, strict=True):
        (x1, y1), (x2, y2) = nodes[clade["left"]], nodes[clade["right"]]
        axes.plot([x1, height, height, x2], [y1, y1, y2, y2], color=BLUE, lw=1.2)
        node = nodes[f"{clade['left']} {clade['right']}"] = height, (y1 + y2) / 2
        if clade is not clades[-1] and (len(codes) <= 15 or float(clade["support"]) >= 0.5):
            support = f"{100 * float(clade['support']):.0f}"
            axes.annotate(support, node, (2, 2), textcoords="offset points", size=8)
    axes.set_yticks(range(len(codes)), list(map(look.name, codes)))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    shown = "support in %" if len(codes) <= 15 else "support in %, where 50 or more"
    score = SCORE_NAMES[clades[0]["score"]]
    key = f"\n{MARK} {MARK_MEANS}" * bool(look.marked.intersection(codes))
    axes.set(xlabel=f"1 − {score} ({shown}){key}", ylim=(len(codes) - 0.5, -0.7))
    axes.set_xlim(start, max(heights) + 0.08 * (max(heights) - start))
    axes.locator_params(axis="x", nbins=5)
    return figure
