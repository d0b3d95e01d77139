"""A language's word vectors, with sums over its RDM's cells for many subsets of the concepts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

NEIGHBOURS = 10  # Of a word, for the measure `overlap`.

_BLOCK = 256
_DRAWS_AT_ONCE = 2048

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Geometry:
    """One language's side of a comparison.

    Attributes:
        rows: a vector for each concept. Their dot products are one minus the RDM's distances.
        masks: a row for each subset of the concepts, such as the jackknife's, that marks it.
    """

    rows: Matrix
    masks: NDArray[np.bool_]
    bands: NDArray[np.int64] | None = None  # Of frequency, if the rows are adjusted for it.

    @cached_property
    def sizes(self) -> NDArray[np.float64]:
        return np.asarray(self.masks.sum(axis=1), np.float64)

    @cached_property
    def lengths(self) -> Matrix:
        """Each row's product with itself."""
        return np.asarray(np.vecdot(self.rows, self.rows))

    @cached_property
    def neighbours(self) -> NDArray[np.int64]:
        """Each word's nearest others, with as many again to replace those that a mask drops."""
        return nearest(self.rows, min(2 * NEIGHBOURS, len(self.rows) - 1))

    @cached_property
    def sums(self) -> Matrix:
        """For each mask, the sum of the products below the diagonal, and that of their squares."""
        return self._masked_sums([self.rows], lambda cells: (cells, cells * cells))

    def cross_sums(self, other: "Geometry") -> Matrix:
        """For each mask, the sum below the diagonal of one side's products times the other's."""
        return np.asarray(self._masked_sums([self.rows, other.rows], lambda x, y: (x * y,))[0])

    def _masked_sums(
        self, sides: Sequence[Matrix], terms: Callable[..., tuple[Matrix, ...]]
    ) -> Matrix:
        """The sum of a matrix A over a mask m is m'Am, so one product sums all the masks.

        The matrices' lower triangles are built a block of rows at a time.
        """
        batches = []
        for draw in range(0, len(self.masks), _DRAWS_AT_ONCE):
            weights, totals = self.masks[draw : draw + _DRAWS_AT_ONCE].astype(np.float64), []
            for start in range(0, len(self.rows), _BLOCK):
                rows, columns = slice(start, start + _BLOCK), slice(start + _BLOCK)
                blocks = (np.tril(side[rows] @ side[columns].T, start - 1) for side in sides)
                totals.append(
                    [np.vecdot(weights[:, columns] @ t.T, weights[:, rows]) for t in terms(*blocks)]
                )
            batches.append(np.sum(totals, axis=0))
        return np.hstack(batches)

    @cached_property
    def masked_row_sums(self) -> Matrix:
        """(2, masks, words): sums of a word's products with the others, and of their squares."""
        weights = self.masks.astype(np.float64)
        plain = weights @ self.rows @ self.rows.T - weights * self.lengths
        return np.array([plain, self.masked_row_products(self)])

    def masked_row_products(self, other: "Geometry") -> Matrix:
        """(masks, words): the dot product of a word's rows in the two RDMs, off the diagonal."""
        weights, sums = self.masks.astype(np.float64), []
        for start in range(0, len(self.rows), _BLOCK):
            x, y = (side.rows[start : start + _BLOCK] @ side.rows.T for side in (self, other))
            sums.append(weights @ (x * y).T)
        return np.asarray(np.hstack(sums) - weights * self.lengths * other.lengths)


def nearest(rows: Matrix, number: int) -> NDArray[np.int64]:
    """Each word's nearest others, the closest first."""
    found = []
    for start in range(0, len(rows), _BLOCK):
        distances = -rows[start : start + _BLOCK] @ rows.T
        np.fill_diagonal(distances[:, start:], np.inf)
        close = np.argpartition(distances, number - 1, axis=1)[:, :number]
        order = np.take_along_axis(distances, close, axis=1).argsort(axis=1, kind="stable")
        found.append(np.take_along_axis(close, order, axis=1))
    return np.vstack(found)
