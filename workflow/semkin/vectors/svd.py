"""Word vectors from the singular value decomposition of positive pointwise mutual information.

The PPMI matrix is never held: each product with it reads the co-occurrences again, tile by tile.
So memory is two dense matrices with a row for each word, whatever the size of the corpus. Their
rows are grouped as the tiles' are, in the shape (blocks, words in a block, columns). One thread
works on each block, in a fixed order, which gives the same bits on any number of threads.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from semkin.io.compiled import kernel
from semkin.io.errors import UserError
from semkin.io.progress import Progress
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.arrays import aligned_zeros, as_rows
from semkin.vectors.simd import add_row, load, store
from semkin.vectors.source import Source
from semkin.vectors.word_vectors import Vectors

SMOOTHING = 0.75  # The power of the contexts' counts, which keeps rare contexts from dominating.
EXACT_WORDS = 2000  # Up to here, the whole matrix is decomposed.
ITERATIONS = 6

_STRIP = 80  # Columns that are multiplied at a time. Their sums fit in registers.

Dense = NDArray[np.float32]
T = TypeVar("T")


class Cooccurrences(Protocol):
    """A symmetric matrix in square tiles. Word r is at place r // blocks of block r % blocks."""

    source: dict[str, Any]  # With the keys `blocks` and `window`.
    cells: int

    def read(self, row_block: int, column_block: int) -> NDArray[np.void]:
        """A tile's cells, with the fields `row`, `column` and `count`."""


@dataclass
class Svd(Source):
    """Gives U·√S, with each column's sign chosen so that its largest entry is positive."""

    counts: Cooccurrences
    vocabulary: Vocabulary
    dimensions: int
    seed: int
    threads: int = 1
    iterations: int = ITERATIONS

    name = "SVD"
    remedy = "The counts are damaged. Delete them and run again."

    def make(self) -> Vectors:
        if not self.counts.cells:
            raise UserError(
                "No two words of the vocabulary occur in one document, so there is nothing to "
                "factor. Put a whole document on each line, not a word."
            )
        words = list(self.vocabulary)
        with threadpool_limits(1), ThreadPoolExecutor(self.threads) as pool:
            values = _factor(
                _Ppmi(self.counts, len(words), pool), self.dimensions, self.seed, self.iterations
            )
        values *= np.where(values.max(axis=0) < -values.min(axis=0), np.float32(-1), np.float32(1))
        facts = {"method": "svd", "dimensions": self.dimensions, "seed": self.seed}
        facts |= {"window": self.counts.source["window"], "cells": self.counts.cells}
        return Vectors.trained(self.vocabulary, values, facts)


class _Ppmi:
    """The matrix of max(0, log(count / (word's total · context's smoothed share)))."""

    def __init__(self, counts: Cooccurrences, words: int, pool: Executor) -> None:
        self._counts, self._pool, self.words = counts, pool, words
        self.blocks: int = counts.source["blocks"]
        self.side = math.ceil(words / self.blocks)
        self._progress = Progress("stripes", (2 * ITERATIONS + 3) * self.blocks)
        totals = np.array([*self.each(self._totals)])
        totals[totals == 0] = np.finfo(np.float32).tiny  # No cell has such a word.
        shares = totals**SMOOTHING / np.sum(totals**SMOOTHING)
        self._logs = np.log([totals, shares]).astype(np.float32)

    def each(self, work: Callable[[int], T]) -> Iterator[T]:
        """Start `work` on each block's number, and yield the results in order."""
        return self._pool.map(work, range(self.blocks))

    def add_product(self, sums: Dense, factor: Dense, *, transposed: bool = False) -> Dense:
        """Add the matrix, or its transpose, times `factor` to `sums`, and return those."""
        of_rows, of_columns = self._logs[::-1] if transposed else self._logs

        def stripe(row: int) -> None:
            for column in range(self.blocks):
                cells = self._counts.read(row, column)
                _add_tile(
                    _strips(sums[row]),
                    _strips(factor[column]),
                    cells,
                    np.log(cells["count"].copy()),
                    of_rows[row],
                    of_columns[column],
                    np.empty(len(cells), np.uint32),
                    np.zeros(self.side, np.uint32),
                )

        for _ in self.each(stripe):
            self._progress.advance()
        return sums

    def _totals(self, row: int) -> NDArray[np.float64]:
        totals = np.zeros(self.side)
        for column in range(self.blocks):
            cells = self._counts.read(row, column)
            totals += np.bincount(cells["row"], cells["count"], self.side)
        return totals


def _factor(matrix: _Ppmi, dimensions: int, seed: int, iterations: int) -> NDArray[np.float32]:
    """Subspace iteration on M'M, for the right singular vectors V. Then U·√S is M·V/√S."""
    shape = matrix.blocks, matrix.side
    # Spare columns make the last wanted ones converge.
    columns = _whole_strips(dimensions + max(dimensions // 3, 20))
    if matrix.words <= max(EXACT_WORDS, columns):
        places = math.prod(shape)
        right = np.eye(places, _whole_strips(places), dtype=np.float32).reshape(*shape, -1)
    else:
        right = aligned_zeros((*shape, columns))
        np.random.default_rng(seed).standard_normal(dtype=np.float32, out=right)
        _converge(matrix, right, iterations)
    left = matrix.add_product(aligned_zeros(right.shape), right)
    del right
    singular_values, axes = _singular(matrix, left)
    kept = min(dimensions, np.count_nonzero(singular_values))  # The other columns stay zero.
    projection = (axes[:, :kept] / np.sqrt(singular_values[:kept])).astype(np.float32)
    values = np.zeros((matrix.side, matrix.blocks, dimensions), np.float32)
    list(matrix.each(lambda block: np.copyto(values[:, block, :kept], left[block] @ projection)))
    return values.reshape(-1, dimensions)[: matrix.words]


def _converge(matrix: _Ppmi, right: Dense, iterations: int) -> None:
    """Turn random columns into an orthonormal basis of the leading right singular vectors.

    Each step multiplies by M'M less a shift. The shifts are the roots of a Chebyshev polynomial
    on the unwanted eigenvalues, which it damps several times as fast as plain powers would.
    """
    left, smallest = aligned_zeros(right.shape), 0.0
    for step in range(iterations):
        shift = smallest * np.sin(np.pi * (step + 0.5) / iterations / 2) ** 2
        left[:] = 0
        matrix.add_product(left, right)
        right *= np.float32(-shift)
        matrix.add_product(right, left, transposed=True)
        singular_values = _orthonormalise(matrix, right)
        smallest = singular_values[-1] + shift if step else 0.0


def _orthonormalise(matrix: _Ppmi, dense: Dense) -> NDArray[np.float64]:
    """In place. Returns the singular values that `dense` had."""
    singular_values, axes = _singular(matrix, dense)
    projection = (axes / np.where(singular_values, singular_values, np.inf)).astype(np.float32)
    list(matrix.each(lambda block: np.copyto(dense[block], dense[block] @ projection)))
    return singular_values


def _singular(matrix: _Ppmi, dense: Dense) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Singular values, largest first and zero if mere rounding, and right singular vectors."""

    def products(block: int) -> NDArray[np.float64]:
        rows = dense[block].astype(np.float64)
        return np.asarray(rows.T @ rows)

    squares, axes = np.linalg.eigh(sum(matrix.each(products)))
    squares[squares < 1e-13 * squares[-1]] = 0
    return np.sqrt(squares[::-1]), axes[:, ::-1]


def _whole_strips(columns: int) -> int:
    return _STRIP * math.ceil(columns / _STRIP)


def _strips(matrix: Dense) -> NDArray[np.void]:
    """Each row in pieces of `_STRIP` columns, one piece after another."""
    return as_rows(matrix.reshape(-1, _STRIP))


@kernel
def _add_tile(
    sums: NDArray[np.void],
    factor: NDArray[np.void],
    cells: NDArray[np.void],
    logs: NDArray[np.float32],
    of_rows: NDArray[np.float32],
    of_columns: NDArray[np.float32],
    columns: NDArray[np.uint32],
    ends: NDArray[np.uint32],
) -> None:
    """For each cell with a positive PMI, add that times its column's factor to its row's sums.

    Those cells are first gathered as compressed sparse rows: into `columns`, over `logs`, and with
    each row's end in `ends`, which must be zeros. `sums` and `factor` are in `_strips`.
    """
    strips, kept = len(sums) // len(of_rows), 0
    for at in range(len(cells)):
        row, column = cells[at]["row"], cells[at]["column"]
        pmi = logs[at] - (of_rows[row] + of_columns[column])
        columns[np.uint64(kept)], logs[np.uint64(kept)] = column * strips, pmi
        kept += pmi > 0
        ends[row] = kept
    for strip in range(strips):
        start = np.uint32(0)
        for row in range(len(ends)):
            if ends[row] > start:
                total = load(sums, row * strips + strip)
                for at in range(start, ends[row]):
                    total = add_row(factor, columns[at] + strip, total, logs[at])
                store(sums, row * strips + strip, total)
                start = ends[row]
