"""GloVe in plain NumPy: the reference for both kernels."""

import numpy as np


def stanford_updates(cells, weights, sums, biases, x_max, eta):
    """The update of glove.c, in float64. Index 0 is for words and 1 for contexts."""
    cost = 0
    for row, column, count in cells.tolist():
        both = [0, 1], [row, column]
        error = weights[0, row] @ weights[1, column] + biases[both][:, 0].sum() - np.log(count)
        weight = min(1, (count / x_max) ** 0.75)
        cost += weight * error**2 / 2
        steps = np.clip(weight * error * weights[both][::-1], -100, 100) * eta
        weights[both] -= steps / np.sqrt(sums[both])
        sums[both] += steps**2
        biases[(*both, 0)] -= weight * error / np.sqrt(biases[(*both, 1)])
        biases[(*both, 1)] += (weight * error) ** 2
    return cost


def finished_cost(model, counts, x_max):
    words, contexts = (model.by_rank(half[..., : model.dimensions]) for half in model.rows)
    first, second = (model.by_rank(half[..., 0]) for half in model.biases)
    seen = counts > 0
    errors = (words @ contexts.T + first[:, None] + second)[seen] - np.log(counts[seen])
    return np.mean(np.minimum(counts[seen] / x_max, 1) ** 0.75 * errors**2) / 2
