"""The null scores of NHT1 and of the frequency test: two languages' words paired at random."""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.geometry import Matrix
from semkin.rsa.screening import RISK, Draws, Scores, batches, count_hits

_FIRST_SAMPLE = 3000  # Cells. That settles the draws against an observed score of about 0.5.


class Pairings:
    """Correlations of two RDMs, with the second one's words in each of some `orders`.

    The paper shuffles both word lists, but only their order relative to each other matters.
    Reordering keeps an RDM's mean and variance, so once the RDMs are standardised, a correlation
    is the mean product of their cells.
    """

    def __init__(self, first: Matrix, second: Matrix, orders: NDArray[np.uint32]) -> None:
        self._first, self._second = _standardised(first), _standardised(second)
        self._orders, self._words = orders, len(first)
        self._cells = self._words * (self._words - 1)
        # Bounds on the variance and the range of a product of two cells, whatever the order.
        rdms = self._first, self._second
        self._variance = math.prod(np.linalg.norm(x * x) for x in rdms) / self._cells
        self._range = 1 + math.prod(np.abs(x).max() for x in rdms)

    def scores(self, orders: NDArray[np.integer]) -> Scores:
        """The exact correlation for each order, from the cells below the diagonal."""
        totals = []
        for some in batches(orders, self._words):
            order, total = some.astype(np.intp), np.zeros(len(some))
            for row in range(1, self._words):
                cells = order[:, :row] + self._words * order[:, row, None]
                total += np.vecdot(self._second.take(cells), self._first[row, :row])
            totals.append(total)
        return 2 * np.concatenate(totals) / self._cells

    def count_hits(self, observed: float, random: np.random.Generator) -> int:
        sizes = (_FIRST_SAMPLE * 3**step for step in range(20))
        estimators = (
            partial(self.estimate, size=size, random=random)
            for size in sizes
            if 10 * size < self._cells  # Beyond that, the exact score costs little more.
        )
        orders = self._orders
        return count_hits(observed, len(orders), estimators, lambda left: self.scores(orders[left]))

    def estimate(
        self, draws: Draws, size: int, random: np.random.Generator
    ) -> tuple[Scores, float]:
        """The draws' scores on a random sample of cells, with Bernstein's bound as margin."""
        rows = random.integers(self._words, size=size)
        columns = (rows + random.integers(1, self._words, size=size)) % self._words
        sample, means = self._first[rows, columns], []
        for some in batches(draws, size):
            orders = self._orders[some].astype(np.intp)
            cells = (orders * self._words).take(rows, axis=1) + orders.take(columns, axis=1)
            means.append(self._second.take(cells) @ sample / size)
        tail = -math.log(RISK) / size
        linear = tail * self._range / 3
        return np.concatenate(means), linear + math.sqrt(linear**2 + 2 * tail * self._variance)


def _standardised(rows: Matrix) -> NDArray[np.float32]:
    """The rows' dot products, with a mean of 0 and a variance of 1 off a diagonal of zeros."""
    products, cells = rows @ rows.T, len(rows) * (len(rows) - 1)
    products -= (products.sum() - products.trace()) / cells
    np.fill_diagonal(products, 0)
    products *= math.sqrt(cells) / np.linalg.norm(products)
    return products.astype(np.float32)
