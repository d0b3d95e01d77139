"""A figure's files, as the page holds them."""

import base64
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from semkin.io.files import StrPath

# matplotlib numbers its groups anew in each figure, and its style sheet would reach the whole page.
_NOT_FOR_A_PAGE = re.compile(r'(?<=<g) id="[^"]*"|<style.*?</style>|(?<=>)\s+(?=<)')
_REFERENCE = re.compile(r'(<(?:path|clipPath|pattern|image)\b[^>]*? id="|href="#|url\(#)(?=[^<]*>)')


class Picture(NamedTuple):
    """`svg` is markup, `width` is in points, and `data` is the address of a table."""

    svg: str
    width: float
    data: str


def read_pictures(pictures: Iterable[StrPath], data: Iterable[StrPath]) -> dict[str, Picture]:
    """Each SVG file by its stem, with the TSV file of its data."""
    files = zip(map(Path, pictures), map(Path, data), strict=True)
    return {picture.stem: _read(picture, table) for picture, table in files}


def _read(path: Path, data: Path) -> Picture:
    text = path.read_text("utf-8")
    svg = _NOT_FOR_A_PAGE.sub("", text[text.index("<svg") :])
    svg = _REFERENCE.sub(rf"\1{path.stem}-", svg)  # Figures share the ids of like parts.
    width = float(svg.partition(' width="')[2].partition("pt")[0])
    table = base64.b64encode(data.read_bytes()).decode()
    return Picture(svg, width, f"data:text/tab-separated-values;charset=utf-8;base64,{table}")
