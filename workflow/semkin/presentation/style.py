"""How figures look: our colours and marks, and the files."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from semkin.io.files import StrPath, whole_file

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours. The first two also differ in grey.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")
BLUE, ORANGE = COLOURS[:2]
MARKERS = "osD^vP*X"

PHONE_WIDTH = 3.5  # In inches: the text of a screen of 360 pixels.
CELLS = "cells"  # The id of a heat map's background, over which the page gives the values.

DEFAULTS: dict[Any, Any] = {
    "font.size": 9,
    "svg.fonttype": "none",  # Text stays text, which a browser sets in any script.
    "svg.hashsalt": "semkin",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "0.88",
    "grid.linewidth": 0.6,
    "legend.frameon": False,
}
_NARROW = 4.5  # In a figure under so many inches, panels stack and long labels break.
_LETTER = 0.072  # The width of one, in inches.
_NARROW_LABEL = 22  # In letters.
_TIP = re.compile(rb'<g id="tip-([0-9a-f]*)">')
_MAX_PIXELS = 16e6  # A figure of a hundred languages gets a lower resolution.
_OPTIONS: dict[str, dict[str, Any]] = {
    "png": {"pil_kwargs": {"compress_level": 2}},
    "pdf": {"metadata": {"CreationDate": None}},
    "svg": {"metadata": dict.fromkeys(["Creator", "Date", "Format", "Type"])},
}


def new_figure(width: float, height: float) -> Figure:
    # Imported here, since the Snakefile reads the analyses and should not wait for matplotlib.
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams.update(DEFAULTS)
    return Figure(figsize=(width, height), layout="constrained")


def is_narrow(width: float | None) -> bool:
    return width is not None and width < _NARROW


def new_panels(width: float, height: float, count: int, **shared: Any) -> tuple[Figure, list[Axes]]:
    """Panels side by side, or one above another in a narrow figure. Each has this height."""
    rows = count if is_narrow(width) else 1
    figure = new_figure(width, height * rows)
    panels = list(figure.subplots(rows, count // rows, squeeze=False, **shared).flat)
    for axes in panels:
        axes.tick_params(labelbottom=True)
    return figure, panels


def label_rows(axes: Axes, names: Sequence[str]) -> None:
    """Name the rows 0, 1, 2 and so on from the top down, in at most half of a narrow figure."""

    def fitted(name: str) -> str:
        cut = name.find("–") + 1 or name.rfind(" ", 0, _NARROW_LABEL) + 1
        lines = filter(None, [name[:cut].rstrip(), name[cut:]])
        return "\n".join(
            line if len(line) <= _NARROW_LABEL else f"{line[: _NARROW_LABEL - 1]}…"
            for line in lines
        )

    narrow = is_narrow(axes.figure.bbox.width / axes.figure.dpi)
    labels = [fitted(name) if narrow and len(name) > _NARROW_LABEL else name for name in names]
    axes.set_yticks(range(len(names)), labels, linespacing=0.9, size=8 if narrow else None)
    axes.set_ylim(len(names) - 0.5, -0.5)


def add_legend(figure: Figure, marks: Sequence[Any], labels: Sequence[str]) -> None:
    """Above the panels, in as many columns as fit. The figure grows by the further rows."""
    width, height = figure.get_size_inches()
    columns = max(int(width / (0.45 + _LETTER * max(map(len, labels)))), 1)
    figure.set_size_inches(width, height + 0.19 * ((len(labels) - 1) // columns))
    figure.legend(marks, labels, loc="outside upper center", ncols=columns, columnspacing=1)


def add_tip(part: Artist, text: str) -> None:
    """The text that the page, or a viewer of the SVG file, shows when one points at the part."""
    part.set_gid(f"tip-{text.encode().hex()}")


def _titled(tip: re.Match[bytes]) -> bytes:
    return f"<g><title>{escape(bytes.fromhex(tip[1].decode()).decode())}</title>".encode()


def fix_layout(figure: Figure) -> None:
    """While a figure has a layout engine, even the one named none, saving it draws it twice."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)


@cache
def _embed_fonts_without_layout() -> None:
    """A PDF has its glyphs in their places already, so it needs no font's rules for placing them.

    Reading those rules takes a quarter of a figure's time, and matplotlib has no option to skip it.
    If fontTools renames this list, figures are only slower.
    """
    from fontTools.subset import Options

    getattr(Options, "_drop_tables_default", []).extend(["GDEF", "GPOS", "GSUB"])


def write_figure(figure: Figure, target: IO[bytes], kind: str) -> None:
    """The layout is worked out once, and no date is written, so that the bytes repeat."""
    fix_layout(figure)
    if kind == "pdf":
        _embed_fonts_without_layout()
    dpi = min(150 if kind == "svg" else 300, sqrt(_MAX_PIXELS / figure.get_size_inches().prod()))
    figure.savefig(target, format=kind, dpi=dpi, **_OPTIONS[kind])


def save_drawing(figure: Figure, paths: Iterable[StrPath]) -> None:
    """Save in the format of each path's extension."""
    for path in paths:
        image = BytesIO()  # matplotlib's PDF writer would hide a full disk behind its own error.
        write_figure(figure, image, kind := Path(path).suffix[1:])
        content = _TIP.sub(_titled, image.getvalue()) if kind == "svg" else image.getvalue()
        with whole_file(path) as scratch:
            scratch.write_bytes(content)
