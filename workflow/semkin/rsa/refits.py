"""A language's vectors made again from parts of its corpus, and the file that holds them."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.files import StrPath
from semkin.rsa.rows import adjusted_rows
from semkin.text.groups import TextGroups
from semkin.vectors.word_vectors import Vectors

FORMAT = store.Format("refits", 1)

_KEYS = 200  # So many of the lowest keys show whether two corpora have the same texts.


class Refits(NamedTuple):
    """Adjusted rows for the whole vocabulary, so that another lexicon needs no new refits.

    Attributes:
        rows: one array for the corpus without each fold, and then one for each half. A word that
            a part of the corpus lacks has zeros there.
        text_keys: some keys of the corpus's texts.
        in_blocks: whether the corpus had too few texts, and was cut into consecutive blocks.
    """

    rows: Sequence[NDArray[np.float16]]
    text_keys: list[int]
    in_blocks: bool

    @classmethod
    def load(cls, path: StrPath) -> "Refits":
        saved = store.Reader(path, FORMAT)
        rows = [saved.mapped(f"rows {number}") for number in range(saved.facts["fits"])]
        return cls(rows, saved.facts["text_keys"], saved.facts["in_blocks"])

    @classmethod
    def of(cls, vectors: Vectors) -> "Refits | None":
        """Those that a run left beside these vectors, if it made them from the same ones."""
        if not vectors.path or not store.is_stored(path := refits_path(vectors.path), FORMAT):
            return None
        made_from = store.Reader(path, FORMAT).facts["vectors"]
        return cls.load(path) if made_from == vectors.digest else None


def refits_path(vectors: StrPath) -> Path:
    return Path(vectors).with_suffix(".refits.bin")


def save_refits(fits: Iterable[Vectors], whole: Vectors, groups: TextGroups, path: StrPath) -> None:
    """`fits` have the words of `whole`, each with its count in their part of the corpus."""
    with store.write(path, FORMAT) as saved:
        for number, fit in enumerate(fits):
            saved.append(f"rows {number}", _rows(fit))
        keys = np.sort(groups.keys)[:_KEYS].tolist()
        saved.facts = {"fits": number + 1, "text_keys": keys, "in_blocks": groups.in_blocks}
        saved.facts["vectors"] = whole.digest


def _rows(fit: Vectors) -> NDArray[np.float16]:
    assert fit.counts is not None
    words, dimensions = fit.values.shape
    # A spline has fewer axes than this, so all the fits are equally wide. Spare columns are zero.
    axes = 4 + math.ceil(2 * math.log2(max(words / 32, 1)))
    rows, seen = np.zeros((words, dimensions + axes), np.float16), fit.counts > 0
    if seen.sum() > 1:
        adjusted = adjusted_rows(fit.subset(seen), np.arange(seen.sum()))
        assert adjusted is not None
        rows[seen, : adjusted.shape[1]] = adjusted
    return rows
