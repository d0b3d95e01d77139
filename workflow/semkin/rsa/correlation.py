"""The paper's score, Eq. 4 of Şenel et al. (2017): Pearson's r between two RDMs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.geometry import Geometry, Matrix
from semkin.rsa.subsamples import Series


def pearson(cells: float | Matrix, sums: Matrix | Sequence[Matrix]) -> NDArray[np.float64]:
    """`sums` holds, on its first axis, the sums over `cells` of x, x², y, y² and xy.

    An RDM is one minus a matrix of dot products, so either may be summed.
    """
    x, xx, y, yy, xy = sums
    with np.errstate(invalid="ignore", divide="ignore"):
        spread = np.sqrt((xx - x * x / cells) * (yy - y * y / cells))
        return np.asarray((xy - x * y / cells) / np.where(spread > 0, spread, np.nan))


def rdm_correlation(first: Geometry, second: Geometry) -> Series:
    cells = first.sizes * (first.sizes - 1) / 2
    return pearson(cells, [*first.sums, *second.sums, first.cross_sums(second)])


def plain_correlation(first: Geometry, second: Geometry) -> float:
    """The score on all the words alone, in time that is linear in their number."""
    sums = np.sum([*first.row_sums, *second.row_sums, first.row_products(second)], axis=1)
    return float(pearson(len(first.rows) * (len(first.rows) - 1), sums))


def word_correlations(first: Geometry, second: Geometry) -> Matrix:
    """For each word, the correlation of its rows in the two RDMs."""
    sums = [*first.row_sums, *second.row_sums, first.row_products(second)]
    return pearson(len(first.rows) - 1, sums)
