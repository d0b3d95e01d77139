"""GloVe's AdaGrad update on the CPU, for one tile of the co-occurrence matrix.

It is the update of Stanford's `glove.c`, cell after cell, with two differences. A vector has one
AdaGrad sum, which grows by the mean of its squared steps, where Stanford has one for each
dimension. And gradients are not clipped.
"""

import numpy as np
from numpy.typing import NDArray

from semkin.glove.parameters import Embeddings
from semkin.glove.recipe import Recipe
from semkin.io.compiled import kernel, prefetch
from semkin.vectors.arrays import as_rows
from semkin.vectors.simd import add_to_each_other, dot, load, prefetch_row, store

_AHEAD = 12  # Cells between prefetching a row and using it.


def train_tile(
    cells: NDArray[np.void], words: Embeddings, contexts: Embeddings, recipe: Recipe
) -> tuple[float, float]:
    """Apply one update for each cell, in order.

    Args:
        cells: of dtype `tiles.CELL`. Their rows and columns are not checked here.
        words, contexts: the tile's two blocks, whose squared lengths must be up to date.

    Returns:
        The cells' summed cost, each taken before its update, and that of a model of zeros.
    """
    if not len(cells):
        return 0.0, 0.0
    return _update(
        cells,
        np.log(cells["count"].copy()),  # NumPy is quicker on a contiguous array.
        as_rows(words.vectors),
        words.scalars,
        as_rows(contexts.vectors),
        contexts.scalars,
        np.float32(1 / recipe.x_max),
        np.float32(recipe.learning_rate),
        np.float32(recipe.learning_rate**2 / recipe.dimensions),
    )


@kernel
def _update(
    cells: NDArray[np.void],
    targets: NDArray[np.float32],
    words: NDArray[np.void],
    word_scalars: NDArray[np.void],
    contexts: NDArray[np.void],
    context_scalars: NDArray[np.void],
    per_x_max: np.float32,
    rate: np.float32,
    growth: np.float32,
) -> tuple[float, float]:
    """A word's cells follow each other, so its vector stays in registers until the next word."""
    cost = untrained = 0.0
    row = cells[0]["row"]
    vector = load(words, row)
    for index in range(len(cells)):
        cell, later = cells[index], cells[min(index + _AHEAD, len(cells) - 1)]
        if cell["row"] != row:
            store(words, row, vector)
            row = cell["row"]
            vector = load(words, row)
            prefetch_row(words, max(later["row"], row + 1))
        word, context = word_scalars[row], context_scalars[cell["column"]]
        root = np.sqrt(min(cell["count"] * per_x_max, np.float32(1)))
        weight, target = root * np.sqrt(root), targets[index]  # The weight's power is 3/4.
        word_rate = -rate * weight / np.sqrt(word["vector_sum"])
        context_rate = -rate * weight / np.sqrt(context["vector_sum"])

        product = dot(contexts, cell["column"], vector)
        prefetch_row(contexts, later["column"])
        prefetch(context_scalars, later["column"])
        error = product + (word["bias"] + context["bias"] - target)
        word_step, context_step = word_rate * error, context_rate * error
        vector = add_to_each_other(contexts, cell["column"], vector, word_step, context_step)

        gradient = weight * error
        cost += gradient * error
        untrained += weight * target * target
        for scalars, step, other_length in (
            (word, word_step, context["squared_length"]),
            (context, context_step, word["squared_length"]),
        ):
            # As in glove.c, biases have no learning rate.
            scalars["bias"] -= gradient / np.sqrt(scalars["bias_sum"])
            scalars["bias_sum"] += gradient * gradient
            scalars["vector_sum"] += gradient * gradient * growth * other_length
            scalars["squared_length"] += step * (product + product + step * other_length)
    store(words, row, vector)
    return cost / 2, untrained / 2
