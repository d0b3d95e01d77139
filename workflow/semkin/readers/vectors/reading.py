"""Read the words that a job needs from a file of ready-made vectors, in one pass."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io.files import StrPath
from semkin.readers.vectors import fasttext
from semkin.readers.vectors.detection import detect
from semkin.readers.vectors.opening import open_vectors
from semkin.readers.vectors.selection import Selection, Words


class Excerpt(NamedTuple):
    """Some of a file's words, as it spells them and in its order; of a repeated word, the first."""

    words: list[str]
    ranks: NDArray[np.int64]  # Each word's row in the file, from 1. Skipped rows count too.
    values: NDArray[np.float32]  # (words, dimensions)
    format: str
    rows: int  # In the whole file.
    skipped: int  # Rows that would be here if their words were UTF-8.


def read_excerpt(path: StrPath, wanted: Words, top: int = 0, rows: Collection[int] = ()) -> Excerpt:
    """Keep the words in `wanted`, the file's first `top` rows, and `rows`, from 1.

    The length of every row is checked, and the numbers of those that are kept. A word that is
    blank or holds a line feed is never kept.
    """
    layout = detect(path)
    selection = Selection(wanted, top, rows)
    with open_vectors(path) as stream:
        layout.read(stream, selection)
        selection.check_finite(layout.dimensions)
    return Excerpt(
        list(selection.ranks),
        np.fromiter(selection.ranks.values(), np.int64),
        selection.values(layout.dimensions),
        layout.name,
        selection.rows,
        selection.skipped,
    )


def check_start(path: StrPath) -> None:
    """Check the file's first megabyte, so that a wrong format fails before any long step."""
    layout = detect(path)
    # A model says whether it is quantised after its dictionary, which may take a second to read.
    if isinstance(layout, fasttext.FastTextHeader) and (
        layout.words < 50_000 or Path(path).suffix == ".ftz"
    ):
        with open_vectors(path) as stream:
            layout.read_to_matrix(stream, Selection((), 0))
