"""One side of a comparison: a language's unit rows, and the sums over them that pairs share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

COSTLY_DRAWS = 200  # The subsamples for work that starts afresh on each.

_BLOCK = 256
_DRAWS_AT_ONCE = 2048

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Geometry:
    """Products of `rows` are one minus their distances. `masks` is as in `Subsamples`."""

    rows: Matrix
    masks: NDArray[np.bool_]

    def subset(self, keep: NDArray[np.bool_]) -> "Geometry":
        return Geometry(self.rows[keep], self.masks[:, keep])

    @cached_property
    def sizes(self) -> NDArray[np.float64]:
        return np.asarray(self.masks.sum(axis=1), np.float64)

    @cached_property
    def lengths(self) -> Matrix:
        """Each row's product with itself: one, or zero if it has no direction."""
        return np.asarray(np.vecdot(self.rows, self.rows))

    @cached_property
    def sums(self) -> Matrix:
        """For each mask, the sum of the products below the diagonal, and that of their squares."""
        return self._masked_sums([self.rows], lambda own: (own, own * own))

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
    def row_sums(self) -> Matrix:
        """For each word, the sum of its products with the others, and that of their squares."""
        return np.array([self.rows @ self.rows.sum(axis=0) - self.lengths, self.row_products(self)])

    def row_products(self, other: "Geometry") -> Matrix:
        """For each word, the sum over the others of one side's products times the other's."""
        whole = np.vecdot(self.rows @ (self.rows.T @ other.rows), other.rows)
        return np.asarray(whole - self.lengths * other.lengths)

    @cached_property
    def masked_row_sums(self) -> Matrix:
        """`row_sums` within each of the first masks: (2, masks, words)."""
        weights = self.masks[: 1 + COSTLY_DRAWS].astype(np.float64)
        plain = weights @ self.rows @ self.rows.T - weights * self.lengths
        return np.array([plain, self.masked_row_products(self)])

    def masked_row_products(self, other: "Geometry") -> Matrix:
        weights, sums = self.masks[: 1 + COSTLY_DRAWS].astype(np.float64), []
        for start in range(0, len(self.rows), _BLOCK):
            x, y = (side.rows[start : start + _BLOCK] @ side.rows.T for side in (self, other))
            sums.append(weights @ (x * y).T)
        return np.asarray(np.hstack(sums) - weights * self.lengths * other.lengths)

    def nearest(self, number: int) -> NDArray[np.int64]:
        """Each word's nearest others, the closest first."""
        found = []
        for start in range(0, len(self.rows), _BLOCK):
            distances = -self.rows[start : start + _BLOCK] @ self.rows.T
            np.fill_diagonal(distances[:, start:], np.inf)
            close = np.argpartition(distances, number - 1, axis=1)[:, :number]
            order = np.take_along_axis(distances, close, axis=1).argsort(axis=1, kind="stable")
            found.append(np.take_along_axis(close, order, axis=1))
        return np.vstack(found)
