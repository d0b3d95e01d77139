"""Scores under the null hypotheses: words paired at random, and dimensions shuffled."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from semkin.io.compiled import kernel
from semkin.rsa.chance import draw_orders, random_stream
from semkin.rsa.correlation import pearson
from semkin.rsa.frequency import frequency_bands
from semkin.rsa.geometry import Matrix
from semkin.rsa.panel import Pair, Panel
from semkin.rsa.results import Arrays, Results

DRAWS_PER_STREAM = 50  # Draws of NHT2 that one thread makes, from random streams of their own.

Shuffles = Iterator[NDArray[np.float32]]


def null_scores(panel: Panel, pairs: Sequence[Pair], *, by_frequency: bool = True) -> Results:
    """Each pair's scores under nht1, nht2 and, if asked for, NHT1 within frequency bands."""
    found = panel.map(partial(_permute_words, panel, by_frequency), pairs, "pairs of NHT1")
    results = dict(zip(pairs, found, strict=True))
    # Pairs that have the same concepts share each language's shuffles.
    for together in [pairs] if panel.comparable else [[pair] for pair in pairs]:
        streams = range(0, panel.design.draws, DRAWS_PER_STREAM)
        found_by_stream = panel.map(partial(_shuffle, panel, together), streams, "rounds of NHT2")
        for pair, scores in zip(together, np.hstack(found_by_stream), strict=True):
            results[pair]["nht2"] = scores
    return results


def _permute_words(panel: Panel, by_frequency: bool, pair: Pair) -> Arrays:
    spaces = [panel.spaces[language].subset(panel.shared(pair)) for language in pair]
    bands = {"nht1": np.zeros(len(spaces[0].concepts), np.int64)}
    if by_frequency:
        bands["frequency"] = frequency_bands(*spaces)
    _, draws, _, seed = panel.design
    orders = [draw_orders(own, draws, random_stream(seed, "orders")) for own in bands.values()]
    first, second = (side.rows for side in panel.sides(pair, "similarity"))
    scores = permuted_word_scores(first, second, np.vstack(orders))
    return dict(zip(bands, scores.reshape(-1, draws), strict=True))


def _shuffle(panel: Panel, pairs: Sequence[Pair], start: int) -> Matrix:
    keep, design = panel.shared(pairs[0]), panel.design
    shuffles = {
        language: shuffled_dimensions(
            panel.geometry(language, "similarity", keep).rows,
            random_stream(design.seed, f"shuffle {language} {start}"),
        )
        for language in {language for pair in pairs for language in pair}
    }
    return shuffled_dimension_scores(shuffles, pairs, min(DRAWS_PER_STREAM, design.draws - start))


def permuted_word_scores(first: Matrix, second: Matrix, orders: NDArray[np.uint32]) -> Matrix:
    """NHT1: the score of two sets of unit rows, once for each order of the second.

    The paper shuffles both word lists; only their order relative to each other matters.
    """
    if not len(first) == len(second) == orders.shape[1] > orders.max():
        raise ValueError("each order must be a permutation of the words")
    return _permuted_products(_standardised(first), _standardised(second), orders)


def _standardised(rows: Matrix) -> NDArray[np.float32]:
    """Dot products, scaled so that each triangle has a mean of 0 and a length of 1."""
    products = rows @ rows.T
    products -= (products.sum() - products.trace()) / (len(rows) * (len(rows) - 1))
    np.fill_diagonal(products, 0)
    products *= np.sqrt(2) / (np.linalg.norm(products) or 1)
    return products.astype(np.float32)


@partial(kernel, reassociate=True)
def _permuted_products(
    first: NDArray[np.float32], second: NDArray[np.float32], orders: NDArray[np.uint32]
) -> Matrix:
    """Relabelling keeps an RDM's mean and length, so its correlation is a dot product."""
    scores = np.zeros(len(orders))
    for draw, order in enumerate(orders):
        for row in range(1, len(order)):
            own, other, total = first[row], second[order[row]], np.float32(0)
            for column in range(row):
                total += own[column] * other[order[column]]
            scores[draw] += total
    return scores


def shuffled_dimensions(rows: NDArray[np.floating], random: np.random.Generator) -> Shuffles:
    """Yield one array for ever, with each of its rows shuffled anew and on its own."""
    shuffled = rows.astype(np.float32)
    while True:
        bits = random.bit_generator.random_raw(shuffled.size // 2 + 1).view(np.uint32)
        _shuffle_rows(shuffled, bits)
        yield shuffled


@kernel
def _shuffle_rows(rows: NDArray[np.float32], bits: NDArray[np.uint32]) -> None:
    """Fisher-Yates. Scaling 32 random bits to a range is uneven by under one part in a million."""
    width = rows.shape[1]
    for number, row in enumerate(rows):
        own = bits[number * width : (number + 1) * width]
        for last in range(1, width):
            other = (np.uint64(own[last]) * np.uint64(last + 1)) >> np.uint64(32)
            row[last], row[other] = row[other], row[last]


def shuffled_dimension_scores(
    shuffles: Mapping[str, Shuffles], pairs: Sequence[Pair], draws: int
) -> Matrix:
    """NHT2: (pairs, draws) scores of shuffled unit rows.

    Shuffling keeps a row's mean and length. No RDM is built: the products of two sets of dot
    products sum to the squared length of X'Y, which takes time linear in the number of words.
    """
    sums = np.empty((5, len(pairs), draws))
    for draw in range(draws):
        rows = {language: next(stream) for language, stream in shuffles.items()}
        own = {
            language: (_squared(np.ones((1, len(x)), np.float32) @ x), _squared(x.T @ x))
            for language, x in rows.items()
        }
        for number, (a, b) in enumerate(pairs):
            sums[:, number, draw] = (*own[a], *own[b], _squared(rows[a].T @ rows[b]))
    lengths = {language: np.square(x, dtype=np.float64).sum(axis=1) for language, x in rows.items()}
    for number, pair in enumerate(pairs):
        x, y = (lengths[language] for language in pair)
        sums[:, number] -= np.sum([x, x * x, y, y * y, x * y], axis=1, keepdims=True)
    return pearson(len(x) * (len(x) - 1), sums)


@partial(kernel, reassociate=True)
def _squared(values: NDArray[np.float32]) -> float:
    total = 0.0
    for row in range(values.shape[0]):
        for column in range(values.shape[1]):
            total += np.float64(values[row, column]) ** 2
    return total
