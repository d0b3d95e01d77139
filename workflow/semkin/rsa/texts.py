"""The variance of scores over the choice of texts, by a jackknife over groups of texts.

Each language is refitted without each *fold*, a fifth of its texts. How far a pair's adjusted score
moves then measures how far other texts would move it. Part of that movement is noise in single
words and single cells of the RDM, which the jackknife over concepts has counted already. It is
estimated from random sums of the movement by word and by cell, and taken out.

All of it is linear in the scores, so it serves means, differences and residuals of scores too.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.geometry import Matrix
from semkin.rsa.panel import LanguagePair, Panel
from semkin.rsa.randomness import random_stream
from semkin.text.groups import FOLDS

SKETCH = 32  # Random sums of each kind.

_SAME_TEXTS = 0.2  # Two corpora with this share of their texts in common are refitted as one.
_CELLS_AT_ONCE = 1 << 23
_SIGNS = np.array([-1, 1], np.float32)

# On its last axis: a score's movement, then SKETCH sums by word, then SKETCH sums by cell.
Changes = NDArray[np.float64]


class Source(NamedTuple):
    """An independent sample of texts, and what its folds do to some values: (values, FOLDS, :)."""

    folds: int
    changes: Changes


def text_changes(panel: Panel, pairs: Sequence[LanguagePair]) -> Changes:
    """(pairs, 2, FOLDS, :): the movement when either language of a pair loses each fold.

    They are centred over the folds, and scaled so that their squares add up to a variance. A
    language with no refits has zeros.
    """
    codes = list(dict.fromkeys(code for pair in pairs for code in pair))
    fits = [(code, fold) for code in codes for fold in range(panel.spaces[code].folds)]
    whole = [_Cells(panel.spaces[code].adjusted, panel.spaces[code].present) for code in codes]
    refitted = [_Cells(panel.spaces[c].refit(fold), panel.spaces[c].present) for c, fold in fits]
    present = np.array([panel.spaces[code].present for code in codes], np.float32)
    concepts = present.shape[1]
    by_word = random_stream(panel.design.seed, "words").choice(_SIGNS, (concepts, SKETCH))
    step = min(max(_CELLS_AT_ONCE // (len(fits) * max(concepts, len(codes))), 1), 128)

    def sums(start: int) -> list[NDArray[np.float32]]:
        """Over a block of concepts: the sums of x·y and of x², where x is refitted and y whole."""
        block = slice(start, start + step)
        x, y = (np.stack([cells.rows(block) for cells in side], 1) for side in (refitted, whole))
        signs = random_stream(panel.design.seed, f"cells {start}").choice(
            _SIGNS, (len(x), 1, concepts)
        )
        totals, shared = [], present.T[block, None, :]
        for left, right in ((x, y.mT), (x * x, present.T)):
            plain, signed = (shared * (side @ right) for side in (left, left * signs))
            sketches = (np.tensordot(rows, by_word[block], (0, 0)) for rows in (plain, signed))
            totals.append(np.concatenate([plain.sum(axis=0)[..., None], *sketches], axis=-1))
        return [*totals, (y @ y.mT).sum(axis=0)]

    products, squares, agreement = panel.total(sums, range(0, concepts, step), "blocks of refits")
    scale = np.repeat([1, 2 / np.sqrt(SKETCH), np.sqrt(2 / SKETCH)], [1, SKETCH, SKETCH])
    changes = np.zeros((len(pairs), 2, FOLDS, len(scale)))
    column, first = (
        {c: n for n, c in enumerate(codes)},
        {c: n for n, (c, k) in enumerate(fits) if not k},
    )
    for pair, both in zip(pairs, changes, strict=True):
        size = panel.used([pair])
        cells = size * (size - 1.0)
        score = agreement[column[pair[0]], column[pair[1]]] / cells
        for (code, other), side in zip((pair, pair[::-1]), both, strict=True):
            if folds := panel.spaces[code].folds:
                rows = slice(first[code], first[code] + folds), column[other]
                moved = (products[rows] - score * squares[rows] / 2) * scale / cells
                unbiased = (1 - 1 / folds) * cells / ((size - 2) * (size - 3))
                side[:folds] = (moved - moved.mean(axis=0)) * np.sqrt(unbiased)
    return changes


class _Cells:
    """An RDM's cells, standardised. The diagonal and the concepts that are not present are zero."""

    def __init__(self, rows: NDArray[np.floating] | None, present: NDArray[np.bool_]) -> None:
        assert rows is not None
        self._rows, self._present = rows.astype(np.float32), present.astype(np.float32)
        exact, size = rows.astype(np.float64), int(present.sum())
        lengths, total, cells = np.vecdot(exact, exact), exact.sum(axis=0), size * (size - 1)
        self._mean = (total @ total - lengths.sum()) / cells
        square = (np.square(exact.T @ exact).sum() - lengths @ lengths) / cells
        self._deviation = np.sqrt(max(square - self._mean**2, 1e-12))

    def rows(self, block: slice) -> NDArray[np.float32]:
        cells = self._rows[block] @ self._rows.T - np.float32(self._mean)
        cells *= np.outer(self._present[block], self._present) / np.float32(self._deviation)
        np.fill_diagonal(cells[:, block.start :], 0)
        return cells


def sources(panel: Panel, languages: Iterable[str]) -> list[list[str]]:
    """The refitted languages, in sets that have the same texts, such as translations.

    A fold has the same texts in each language of a set, so their movements add up. Taking unrelated
    corpora for one set would be no error, but it would waste degrees of freedom.
    """
    found: list[list[str]] = []
    for code in (code for code in languages if panel.spaces[code].folds):
        keys = set(panel.spaces[code].text_keys)
        for members in found:
            theirs = panel.spaces[members[0]].text_keys
            if len(keys.intersection(theirs)) >= _SAME_TEXTS * max(len(keys), len(theirs)):
                members.append(code)
                break
        else:
            found.append([code])
    return found


def widen(
    variance: Matrix,
    freedom: Matrix,
    samples: Iterable[Source],
    squares: Callable[[Matrix], Matrix],
) -> tuple[Matrix, Matrix]:
    """Add the variance over texts to that over concepts, with Satterthwaite's degrees of freedom.

    `squares` takes a row of deviations for each value. It gives their sum of squares for each of
    the quantities in `variance`, which may be those values or their differences.
    """
    extra, doubt, fewest = np.zeros_like(variance), np.zeros_like(variance), FOLDS
    for folds, changes in samples:
        parts = np.split(changes, [1, 1 + SKETCH], axis=-1)
        plain, words, cells = (squares(part.reshape(len(part), -1)) for part in parts)
        extra += plain - words + cells
        doubt += plain**2 / (folds - 1)
        fewest = min(fewest, folds)
    if not doubt.any():
        return variance, freedom
    total = variance + extra.clip(0)
    pooled = total**2 / np.maximum(variance**2 / freedom + doubt, 1e-300)
    return total, np.maximum(pooled, np.minimum(fewest - 1, freedom))
