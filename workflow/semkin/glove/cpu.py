"""Train an epoch of GloVe on the CPU, to the same bits on any number of threads.

A tile of the matrix updates one block of words and one of contexts. Tiles are queued in a seeded
order, and each waits for the last one queued that shares a block with it. So every parameter gets
the same updates in the same order, however the threads run.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future

import numpy as np
from numpy.typing import NDArray

from semkin.glove.kernel import train_tile
from semkin.glove.parameters import Embeddings, Parameters
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles

_Visit = Future[tuple[float, float]]


class CpuTrainer:
    """The `training.Trainer` of the CPU."""

    device = "cpu"

    def __init__(self, tiles: Tiles, recipe: Recipe, pool: Executor) -> None:
        self._tiles, self._recipe, self._pool = tiles, recipe, pool

    def load(self, model: Parameters) -> None:
        self._model = model

    def fetch(self) -> None:
        """The model is trained in place."""

    def run_epoch(self, epoch: int, advance: Callable[[int], None]) -> NDArray[np.float64]:
        list(self._pool.map(Embeddings.measure_lengths, self._model.blocks()))
        totals = np.zeros(2)
        for visit in self._queue(epoch):
            totals += visit.result()
            advance(1)
        return totals

    def _queue(self, epoch: int) -> list[_Visit]:
        last_in_row: dict[int, _Visit] = {}
        last_in_column: dict[int, _Visit] = {}
        visits = []
        for row, column in tile_order(self._tiles.layout.blocks, self._recipe.seed, epoch):
            earlier = last_in_row.get(row), last_in_column.get(column)
            queued = self._pool.submit(self._visit, row, column, *earlier)
            last_in_row[row] = last_in_column[column] = queued
            visits.append(queued)
        return visits

    def _visit(self, row: int, column: int, *earlier: _Visit | None) -> tuple[float, float]:
        cells = self._tiles.read(row, column)
        for other in filter(None, earlier):
            other.result()
        words, contexts = self._model.words.block(row), self._model.contexts.block(column)
        return train_tile(cells, words, contexts, self._recipe)


def tile_order(blocks: int, seed: int, epoch: int) -> Iterator[tuple[int, int]]:
    """Every tile once, along the diagonals of the shuffled grid: neighbours share no block."""
    random = np.random.default_rng([seed, epoch])
    rows, columns = random.permutation(blocks), random.permutation(blocks)
    for shift in range(blocks):
        yield from zip(rows.tolist(), np.roll(columns, -shift).tolist(), strict=True)
