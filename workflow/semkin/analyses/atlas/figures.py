"""The heat map, the map and the tree of the languages."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from unicodedata import east_asian_width

import numpy as np

from semkin.presentation.naming import MARK, MARK_MEANS, Look, Records, listed, rounded
from semkin.presentation.style import (
    BLUE,
    CELLS,
    COLOURS,
    MARKERS,
    add_legend,
    add_tip,
    fix_layout,
    is_narrow,
    label_rows,
    new_figure,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_NUMBERED_LANGUAGES = 12
_NARROW_NUMBERED, _NARROW_NAMED = (
    6,
    22,
)  # A narrow figure has room for the cells, or the names, of so many.


def _leaves(clades: Records) -> list[str]:
    return f"{clades[-1]['left']} {clades[-1]['right']}".split()


def draw_heat_map(records: Records, look: Look) -> Figure:
    """`records` are the rows of a square matrix, in the tree's order."""
    from semkin.rsa.levels import RANKED_LANGUAGES  # The Snakefile should not wait for SciPy.

    codes = [record["language"] for record in records]
    values = np.array([[float(record[code] or "nan") for code in codes] for record in records])
    names = list(map(look.name, codes))
    narrow, count = is_narrow(look.width), len(codes)
    width = look.width or min(max(2.5 + 0.4 * count, 4.6), 7) + max(count - _NARROW_NAMED, 0) / 9
    figure = new_figure(width, (1.2 if narrow else 0.85) * width)
    axes, size = figure.subplots(), 8 if narrow else min(9, 55 * width / count)
    edges = np.arange(count + 1) - 0.5
    image = axes.pcolormesh(edges, edges, values, cmap="Blues", rasterized=True)
    shown = [] if narrow and count > _NARROW_NAMED else names
    shown = [f"{name[:12]}…" if narrow and len(name) > 13 else name for name in shown]
    axes.set_xticks(range(len(shown)), shown, rotation=90 * (max(map(len, names)) > 2 or size < 9))
    axes.set_yticks(range(len(shown)), shown)
    axes.invert_yaxis()
    axes.tick_params(length=0, labelsize=size)
    axes.spines[:].set_visible(False)
    axes.patch.set(facecolor="0.8", gid=CELLS)
    numbered = count <= (_NARROW_NUMBERED if narrow else _NUMBERED_LANGUAGES)
    for (row, column), value in np.ndenumerate(values) if numbered else ():
        if row != column:
            colour = "w" if value > (np.nanmin(values) + np.nanmax(values)) / 2 else "k"
            text = rounded(float(value), 2)
            axes.text(column, row, text, ha="center", va="center", color=colour, size=8)
    label = (look.score_in_full if count < RANKED_LANGUAGES else "excess").capitalize()
    side = "top" if narrow else "right"
    figure.colorbar(image, location=side, shrink=0.8, aspect=max(20, 3 * width), label=label)
    return figure


def draw_map(records: Records, look: Look) -> Figure:
    width = look.width or min(4.6 + len(records) / 12, 14)
    narrow = is_narrow(width)
    figure = new_figure(width, (1.1 if narrow else 0.8) * width)
    axes, places = (
        figure.subplots(),
        {r["language"]: (float(r["x"]), float(r["y"])) for r in records},
    )
    grouped = {code for codes in look.groups.values() for code in codes}
    sets = [*look.groups.items(), ("No group", [code for code in places if code not in grouped])]
    marks = {}
    for number, (name, codes) in enumerate(group for group in sets if group[1]):
        mark, colour = MARKERS[number % len(MARKERS)], COLOURS[number % len(COLOURS)]
        for code in codes:
            (marks[name],) = axes.plot(*places[code], mark, color=colour)
            add_tip(marks[name], look.name(code) + f" ({name})" * bool(look.groups))
    axes.set_aspect("equal", "datalim")
    axes.margins(0.15)
    share = float(records[0]["explained"])
    held = f"First axis (the two hold {rounded(share, 0, '%')} of the spread)"
    figure.supxlabel(held, size="medium")
    axes.set_ylabel("Second axis")
    if look.groups:
        add_legend(figure, list(marks.values()), list(marks))
    fix_layout(figure)
    axes.apply_aspect()
    if not narrow or len(places) <= _NARROW_NAMED:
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
    step = 0.26 if is_narrow(look.width) and len(codes) <= 50 else 0.2
    figure = new_figure(look.width or 6, 1 + step * len(codes) + 0.8 * (len(codes) < 8))
    axes, heights = figure.subplots(), [float(clade["distance"]) for clade in clades]
    # Tips start just short of the first join: the way from zero would fill the figure.
    start = min(heights) - max(0.25 * np.ptp(heights), 0.01)
    nodes = {code: (start, float(place)) for place, code in enumerate(codes)}
    for clade, height in zip(clades, heights, strict=True):
        (x1, y1), (x2, y2) = nodes[clade["left"]], nodes[clade["right"]]
        (joint,) = axes.plot([x1, height, height, x2], [y1, y1, y2, y2], color=BLUE, lw=1.2)
        nodes[members := f"{clade['left']} {clade['right']}"] = height, (y1 + y2) / 2
        support = rounded(float(clade["support"]), 0, "%")
        about = listed(list(map(look.name, members.split()))) + f": joined at {rounded(height)}"
        add_tip(joint, about := about + f", support {support}" * (clade is not clades[-1]))
        if clade is not clades[-1] and (len(codes) <= 15 or float(clade["support"]) >= 0.5):
            # No line runs inside a fork along the gap between its two halves.
            gap = height, codes.index(clade["right"].split()[0]) - 0.5
            text: dict[str, Any] = {"ha": "right", "va": "center_baseline", "size": 8}
            label = axes.annotate(support[:-1], gap, (-2, 0), textcoords="offset points", **text)
            label.set_in_layout(False)
            add_tip(label, about)
    label_rows(axes, list(map(look.name, codes)))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    shown = "support in %" if len(codes) <= 15 else "support in %, where 50 or more"
    score = "excess" if clades[0]["score"] == "excess" else look.score_in_full
    key = f"\n{MARK} {MARK_MEANS}" * bool(look.marked.intersection(codes))
    figure.supxlabel(f"1 − {score} ({shown}){key}", size="medium", wrap=True)
    axes.set_xlim(start, max(heights) + 0.04 * (max(heights) - start))
    axes.locator_params(axis="x", nbins=3 if is_narrow(look.width) else 5)
    return figure
