"""The update of Stanford's glove.c in plain loops: the reference for both of our kernels."""

import numba
import numpy as np

from semkin.glove.cpu import tile_order
from semkin.glove.parameters import Parameters
from semkin.glove.tiles import Tiles


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _updates(cells, weights, sums, biases, x_max, eta):
    real, cost = weights.dtype.type, 0.0
    for cell in cells:
        i, j, count = cell["row"], cell["column"], cell["count"]
        word, context, product = weights[0, i], weights[1, j], real(0)
        for k in range(len(word)):
            product += word[k] * context[k]
        error = product + biases[0, i, 0] + biases[1, j, 0] - np.log(count)
        gradient = real(min(1, (count / x_max) ** 0.75) * error)
        cost += gradient * error / 2
        word_sums, context_sums = sums[0, i], sums[1, j]
        for k in range(len(word)):
            word_step = min(max(gradient * context[k], real(-100)), real(100)) * real(eta)
            context_step = min(max(gradient * word[k], real(-100)), real(100)) * real(eta)
            word[k] -= word_step / np.sqrt(word_sums[k])
            context[k] -= context_step / np.sqrt(context_sums[k])
            word_sums[k] += word_step * word_step
            context_sums[k] += context_step * context_step
        for bias in (biases[0, i], biases[1, j]):
            bias[0] -= gradient / np.sqrt(bias[1])
            bias[1] += gradient * gradient
    return cost


class Stanford:
    """A copy of our parameters, by [word or context, block * side + place], to train as in C."""

    def __init__(self, model, dtype=np.float64):
        self.layout, self.dimensions = model.layout, model.dimensions
        both = zip(model.words.to_stanford(), model.contexts.to_stanford(), strict=True)
        rows, biases = (np.reshape(pair, (2, -1, pair[0].shape[-1])) for pair in both)
        halves = (half[..., : self.dimensions] for half in np.split(rows, 2, axis=-1))
        self.weights, self.sums, self.biases = (x.astype(dtype, "C") for x in (*halves, biases))

    def update(self, cells, recipe):
        """Train on (row, column, count) triples in order, and return their summed cost."""
        cells = np.array(cells, [("row", "i8"), ("column", "i8"), ("count", "f8")])
        arrays = self.weights, self.sums, self.biases
        return _updates(cells, *arrays, float(recipe.x_max), float(recipe.learning_rate))

    def share_sums(self):
        """Give all of a vector's dimensions the mean of their sums, as our model keeps them."""
        self.sums[:] = self.sums.mean(axis=-1, keepdims=True)

    def parameters(self):
        model, shape = Parameters(self.layout, self.dimensions, seed=0), (-1, self.layout.side)
        for number, side in enumerate((model.words, model.contexts)):
            side.vectors[..., : self.dimensions] = self.weights[number].reshape(
                *shape, self.dimensions
            )
            side.scalars["bias"] = self.biases[number, :, 0].reshape(shape)
        return model

    def assert_equals(self, model, tolerance):
        found = Stanford(model)
        for name in ("weights", "sums", "biases"):
            ours, theirs = getattr(found, name), getattr(self, name)
            np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance, err_msg=name)


def train_as_stanford(tiles, recipe, dtype=np.float64):
    """Stanford's update from our starting values, on the cells in our order."""
    reference = Stanford(Parameters(tiles.layout, recipe.dimensions, recipe.seed), dtype)
    for epoch in range(1, recipe.epochs + 1):
        for row, column in tile_order(tiles.layout.blocks, recipe.seed, epoch):
            cells = tiles.read(row, column).astype(
                [("row", int), ("column", int), ("count", float)]
            )
            cells["row"] += row * tiles.layout.side
            cells["column"] += column * tiles.layout.side
            reference.update(cells, recipe)
    return reference.parameters()


class ScaledCounts(Tiles):
    """Counts as large as those of a corpus that is `factor` times as long."""

    def __init__(self, paths, factor):
        super().__init__(paths)
        self.factor = factor

    def read(self, row_block, column_block):
        cells = super().read(row_block, column_block)
        cells["count"] *= self.factor
        return cells


def finished_cost(model, tiles, x_max):
    """The mean cost of a cell under the model as it stands."""
    total = 0.0
    for row, column in np.ndindex(tiles.layout.blocks, tiles.layout.blocks):
        cells = tiles.read(row, column)
        words, contexts = model.words.block(row), model.contexts.block(column)
        i, j, counts = cells["row"], cells["column"], cells["count"].astype(np.float64)
        biases = words.scalars["bias"][i] + contexts.scalars["bias"][j]
        errors = (words.vectors @ contexts.vectors.T)[i, j] + biases - np.log(counts)
        total += np.minimum(counts / x_max, 1) ** 0.75 @ errors**2 / 2
    return total / tiles.cells


def rdm_correlation(first, second, words=2000):
    """Between two models, over their most frequent words."""
    vectors = (m.vectors(m.words)[:words] + m.vectors(m.contexts)[:words] for m in (first, second))
    rdms = [np.corrcoef(values) for values in vectors]
    return np.corrcoef([rdm[np.tril_indices(len(rdm), -1)] for rdm in rdms])[0, 1]
