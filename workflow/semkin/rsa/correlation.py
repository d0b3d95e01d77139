"""The paper's score, Eq. 4 of Şenel et al. (2017): Pearson's r between two RDMs.

An RDM is one minus a matrix of dot products, whose entries off the diagonal we call its *cells*.
The score, its value without each concept, and each word's score all follow from *row sums*: for
each concept, the sums of x, x², y, y² and xy over its cells x and y in the two languages.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.geometry import Matrix
from semkin.rsa.jackknife import Series, jackknife
from semkin.rsa.panel import LanguagePair, Panel, Score

_CELLS_AT_ONCE = 1 << 24


def pearson(cells: float | Matrix, sums: Matrix | Sequence[Matrix]) -> NDArray[np.float64]:
    """`sums` holds, on its first axis, the sums over `cells` of x, x², y, y² and xy."""
    x, xx, y, yy, xy = sums
    with np.errstate(invalid="ignore", divide="ignore"):
        spread = np.sqrt((xx - x * x / cells) * (yy - y * y / cells))
        return np.asarray((xy - x * y / cells) / np.where(spread > 0, spread, np.nan))


def row_sums(
    panel: Panel, pairs: Sequence[LanguagePair], score: Score, keep: NDArray[np.bool_] | None = None
) -> Matrix:
    """(pairs, 5, concepts), over the concepts that a pair shares and `keep` marks.

    One concept's cells in all the languages make a small matrix, whose product with itself has
    that concept's sum of xy for every pair. So no RDM is built twice, or held whole.
    """
    codes = {code: n for n, code in enumerate(dict.fromkeys(c for pair in pairs for c in pair))}
    a, b = np.array([[codes[code] for code in pair] for pair in pairs]).T
    rows = [panel.rows(code, score) for code in codes]
    present = np.array([panel.spaces[code].present for code in codes])
    if keep is not None:
        present, rows = present[:, keep], [matrix[keep] for matrix in rows]
    concepts = present.shape[1]
    distinct = {mask.tobytes(): mask for mask in present}  # Just one, unless the run is pairwise.
    kind = np.array([list(distinct).index(mask.tobytes()) for mask in present])
    masks = np.array(list(distinct.values()), np.float64).T
    step = min(max(_CELLS_AT_ONCE // present.size, 16), 128)
    sums = np.empty((len(pairs), 5, concepts))

    def add_block(start: int) -> None:
        block = slice(start, start + step)
        cells = np.empty((len(rows), len(rows[0][block]), concepts))
        for matrix, target in zip(rows, cells, strict=True):
            np.matmul(matrix[block], matrix.T, out=target)
            np.fill_diagonal(target[:, start:], 0)
        by_concept = cells.swapaxes(0, 1)
        sums[:, 4, block] = (by_concept @ by_concept.mT)[:, a, b].T
        plain, squared = cells @ masks, np.square(cells, out=cells) @ masks
        for place, (side, other) in ((0, (a, b)), (2, (b, a))):
            sums[:, place, block] = plain[side, :, kind[other]]
            sums[:, place + 1, block] = squared[side, :, kind[other]]

    panel.map(add_block, range(0, concepts, step), "blocks of concepts")
    return sums


def score_series(sums: Matrix, shared: NDArray[np.bool_]) -> Series:
    """From a pair's row sums at the concepts that `shared` marks. The others deviate by nothing."""
    n, totals = sums.shape[1], sums.sum(axis=1, keepdims=True)
    values = [pearson(n * (n - 1), totals), pearson((n - 1) * (n - 2), totals - 2 * sums)]
    series = np.zeros(1 + len(shared))
    series[np.append(True, shared)] = jackknife(np.concatenate(values))
    return series


def word_correlations(sums: Matrix, shared: NDArray[np.bool_]) -> Matrix:
    """For each concept that `shared` marks, the correlation of its rows in the two RDMs."""
    values = np.full(len(shared), np.nan)
    values[shared] = pearson(sums.shape[1] - 1, sums)
    return values
