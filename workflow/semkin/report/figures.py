"""Draw an analysis's figure, and save it in each format with its data."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure as Drawing

from semkin.analyses.analysis import NARROW_FOLDER, Figure
from semkin.io.files import StrPath
from semkin.io.tables import write_table
from semkin.presentation.fonts import drawable, fonts_for
from semkin.presentation.naming import Look, Records
from semkin.presentation.style import PHONE_WIDTH, new_figure, save_drawing


def save_figure(figure: Figure, records: Records, look: Look, paths: Iterable[StrPath]) -> None:
    """Write it as PNG, PDF or SVG, or its data as TSV, by each path's extension."""
    given, data = list(map(Path, paths)), figure.rows(records, look)
    narrow = [path for path in given if path.parent.match(NARROW_FOLDER)]
    files = {path.suffix: path for path in given if path not in narrow}
    if table := files.pop(".tsv", None):
        write_table(list(data[0]) if data else [figure.name], (row.values() for row in data), table)
    with fonts_for(data, look) as lacking:
        if narrow:
            save_drawing(draw(figure, data, replace(look, width=PHONE_WIDTH)), narrow)
        # SVG leaves the fonts to its viewer, so it can keep what those here lack.
        if lacking and ".svg" in files:
            save_drawing(draw(figure, data, look), [files.pop(".svg")])
        save_drawing(draw(figure, *drawable(data, look, lacking)), files.values())


def draw(figure: Figure, data: Records, look: Look) -> Drawing:
    if data:
        return figure.draw(data, look)
    drawing = new_figure(look.width or 6, 0.5)
    drawing.text(0.5, 0.5, f"This run has no {figure.name} to show.", ha="center", va="center")
    return drawing
