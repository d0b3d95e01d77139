"""How figures look: our colours and marks, and the files."""

from __future__ import annotations

from collections.abc import Iterable
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from semkin.io.files import StrPath, whole_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours. The first two also differ in grey.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")
BLUE, ORANGE = COLOURS[:2]
MARKERS = "osD^vP*X"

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


def fix_layout(figure: Figure) -> None:
    """While a figure has a layout engine, even the one named none, saving it draws it twice."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)


def write_figure(figure: Figure, target: IO[bytes], kind: str) -> None:
    """The layout is worked out once, and no date is written, so that the bytes repeat."""
    fix_layout(figure)
    dpi = min(150 if kind == "svg" else 300, sqrt(_MAX_PIXELS / figure.get_size_inches().prod()))
    figure.savefig(target, format=kind, dpi=dpi, **_OPTIONS[kind])


def save_drawing(figure: Figure, paths: Iterable[StrPath]) -> None:
    """Save in the format of each path's extension."""
    for path in paths:
        image = BytesIO()  # matplotlib's PDF writer would hide a full disk behind its own error.
        write_figure(figure, image, Path(path).suffix[1:])
        with whole_file(path) as scratch:
            scratch.write_bytes(image.getvalue())
