"""Match the columns of two tables of aligned units by how alike their patterns of presence are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import xlogy

_BLOCK_CELLS = 1 << 21  # So many correlations are held at once.
_CONSTANT = 1e-9  # A column with less variance than this has none but for rounding.


class Matches(NamedTuple):
    """For each column of the first table, the two columns of the second that correlate best.

    Attributes:
        mutual: whether no other column of the first table correlates better with `best`.
        significant: whether the two share more units than chance would give any pair of columns.
    """

    best: NDArray[np.intp]
    strength: NDArray[np.float32]
    runner_up: NDArray[np.intp]
    runner_up_strength: NDArray[np.float32]
    mutual: NDArray[np.bool_]
    significant: NDArray[np.bool_]

    def accepted(self, least: float, lead: float = 0) -> NDArray[np.intp]:
        """The first table's columns whose match is at least so strong, and so far ahead."""
        clear = (self.strength >= least) & (self.strength - self.runner_up_strength >= lead)
        return np.flatnonzero(self.mutual & self.significant & clear)


def best_matches(first: csr_array, second: csr_array) -> Matches:
    """Correlate every column of `first` with every column of `second`. Ties go to the earlier.

    Long units hold more of all words, so the correlations are partial ones, given the number of
    words in each row of `second`.

    Args:
        first: (units, concepts), with values from 0 to 1.
        second: (units, words), with values of 0 or 1.
    """
    (units, concepts), words = first.shape, second.shape[1]
    sizes = np.diff(second.indptr).astype(np.float64)
    covariates = np.stack([np.ones(units), sizes - sizes.mean()], axis=1)
    covariates /= np.maximum(np.linalg.norm(covariates, axis=0), _CONSTANT)
    (fit_a, scale_a), (fit_b, scale_b) = (_fit(table, covariates) for table in (first, second))

    top, strengths = np.zeros((2, concepts), np.intp), np.zeros((2, concepts), np.float32)
    owners, owners_strength = np.full(words, -1), np.zeros(words, np.float32)
    shared = np.zeros(concepts)
    by_concept, used = first.T.tocsr(), np.flatnonzero(scale_a)
    step = max(_BLOCK_CELLS // words, 1)
    for block in (used[start : start + step] for start in range(0, len(used), step)):
        products = (by_concept[block] @ second).toarray()
        # Not a matrix product, whose rounding would depend on the number of threads.
        correlations = products - np.einsum("ik,jk->ij", fit_a[block], fit_b)
        correlations *= scale_a[block, None]
        correlations *= scale_b
        highest = correlations.max(axis=0)
        better = np.flatnonzero(highest > owners_strength)
        owners[better] = block[correlations[:, better].argmax(axis=0)]
        owners_strength[better] = highest[better]
        rows = np.arange(len(block))
        for place in range(2):
            top[place, block] = chosen = correlations.argmax(axis=1)
            strengths[place, block] = correlations[rows, chosen]
            correlations[rows, chosen] = -1
        shared[block] = products[rows, top[0, block]]

    ratios = _likelihood_ratios(shared, first.sum(axis=0), second.sum(axis=0)[top[0]], units)
    # Bonferroni's bound: by chance, G² exceeds 2 log n in fewer than one of n pairs.
    significant = ratios > 2 * np.log(max(len(used) * int(np.count_nonzero(scale_b)), 2))
    mutual = owners[top[0]] == np.arange(concepts)
    return Matches(top[0], strengths[0], top[1], strengths[1], mutual, significant)


def _fit(
    table: csr_array, covariates: NDArray[np.float64]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each column's coefficients on orthonormal covariates, and one over its residual's norm."""
    coefficients = table.T @ covariates
    squares = np.bincount(table.indices, table.data.astype(np.float64) ** 2, table.shape[1])
    residual = squares - (coefficients**2).sum(axis=1)
    scale = np.where(residual > _CONSTANT * squares, np.maximum(residual, _CONSTANT) ** -0.5, 0)
    return coefficients.astype(np.float32), scale.astype(np.float32)


def _likelihood_ratios(
    shared: NDArray[np.float64], first: NDArray[np.float32], second: NDArray[np.float32], units: int
) -> NDArray[np.float64]:
    """Dunning's G² for pairs of columns, from the units that each has and that both have."""
    a, b = first.astype(np.float64), second.astype(np.float64)
    cells = np.maximum([shared, a - shared, b - shared, units - a - b + shared], 0)
    margins = np.maximum([a, units - a, b, units - b], 0)
    total = xlogy(cells, cells).sum(axis=0) - xlogy(margins, margins).sum(axis=0)
    return np.asarray(2 * (total + xlogy(units, units)))
