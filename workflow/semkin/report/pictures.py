"""A figure's files, as the page holds them."""

import base64
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from semkin.io.files import StrPath
from semkin.presentation.style import CELLS

# matplotlib numbers its groups anew in each figure, and its style sheet would reach the whole page.
_NOT_FOR_A_PAGE = re.compile(r'(?<=<g) id="[^"]*"|<style.*?</style>|(?<=>)\s+(?=<)')
_REFERENCE = re.compile(r'(<(?:path|clipPath|pattern|image)\b[^>]*? id="|href="#|url\(#)(?=[^<]*>)')
_TSV = "data:text/tab-separated-values;charset=utf-8;base64,"


class Picture(NamedTuple):
    """`svg` is markup, and so is `narrow`, for a phone. `width` is in points.

    `data` is the address of a table.
    """

    svg: str
    narrow: str
    width: float
    data: str


def read_pictures(
    pictures: Iterable[StrPath], data: Iterable[StrPath], narrow: Iterable[StrPath] = ()
) -> dict[str, Picture]:
    """Each SVG file by its stem, with the TSV file of its data and any narrow drawing."""
    narrower = {path.stem: _markup(path, f"{path.stem}-narrow") for path in map(Path, narrow)}
    found = {}
    for path, table in zip(map(Path, pictures), map(Path, data), strict=True):
        svg = _markup(path, path.stem)
        width = float(svg.partition(' width="')[2].partition("pt")[0])
        address = _TSV + base64.b64encode(table.read_bytes()).decode()
        found[path.stem] = Picture(svg, narrower.get(path.stem, ""), width, address)
    return found


def _markup(path: Path, prefix: str) -> str:
    text = path.read_text("utf-8").replace(f'<g id="{CELLS}">', f'<g class="{CELLS}">')
    svg = _NOT_FOR_A_PAGE.sub("", text[text.index("<svg") :])
    return _REFERENCE.sub(rf"\1{prefix}-", svg)  # Figures share the ids of like parts.
