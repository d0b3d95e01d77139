"""NHT1: the scores of languages whose words are paired at random."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from semkin.io.compiled import kernel
from semkin.rsa.geometry import Matrix


def standardised(rows: Matrix) -> NDArray[np.float32]:
    """Dot products, scaled so that each triangle has a mean of 0 and a length of 1."""
    products = rows @ rows.T
    products -= (products.sum() - products.trace()) / (len(rows) * (len(rows) - 1))
    np.fill_diagonal(products, 0)
    products *= np.sqrt(2) / np.linalg.norm(products)
    return products.astype(np.float32)


def permuted_scores(
    matrices: NDArray[np.float32], pairs: Sequence[tuple[int, int]], orders: NDArray[np.uint32]
) -> Matrix:
    """(pairs, orders): the score of two standardised matrices, with the second in each order.

    The paper shuffles both word lists; only their order relative to each other matters.
    """
    places, inverses = np.array(pairs), orders.argsort(axis=1)
    if (np.take_along_axis(orders, inverses, 1) != np.arange(matrices.shape[1])).any():
        raise ValueError("each order must be a permutation of the words")
    return _permuted_products(matrices, places, np.unique(places[:, 1]), orders, inverses)


@partial(kernel, reassociate=True)
def _permuted_products(
    matrices: NDArray[np.float32],
    pairs: NDArray[np.int64],
    seconds: NDArray[np.int64],
    orders: NDArray[np.uint32],
    inverses: NDArray[np.int64],
) -> Matrix:
    """Relabelling keeps an RDM's mean and length, so its correlation is a dot product.

    The row that is read out of order stays in the cache for all the draws, and once it is
    reordered it serves all its language's pairs.
    """
    scores = np.zeros((len(pairs), len(orders)))
    reordered = np.empty(matrices.shape[:2], np.float32)
    for moved in range(matrices.shape[1]):
        for draw, order in enumerate(orders):
            row = int(inverses[draw, moved])
            for second in seconds:
                source, target = matrices[second, moved], reordered[second]
                for column in range(row):
                    target[column] = source[order[column]]
            for pair in range(len(pairs)):
                own, other = matrices[pairs[pair, 0], row], reordered[pairs[pair, 1]]
                total = np.float32(0)
                for column in range(row):
                    total += own[column] * other[column]
                scores[pair, draw] += total
    return scores
