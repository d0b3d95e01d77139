"""The permutation tests: words paired at random, and dimensions shuffled."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from semkin.io.compiled import kernel
from semkin.rsa.chance import draw_orders, p_value, random_stream
from semkin.rsa.frequency import frequency_bands
from semkin.rsa.geometry import Matrix
from semkin.rsa.panel import Pair, Panel
from semkin.rsa.results import Results
from semkin.rsa.scores import score_pairs
from semkin.rsa.shuffles import count_hits, shuffled_dimensions
from semkin.rsa.subsamples import papers_summary

DRAWS_PER_STREAM = 50  # Draws of NHT2 that one thread makes, from random streams of their own.


def permutation_tests(panel: Panel, pairs: Sequence[Pair], *, by_frequency: bool = True) -> Results:
    """Each pair's p-value for nht1, nht2 and, if asked for, NHT1 within frequency bands."""
    # The paper sets its null scores against the subsamples' mean.
    scored = score_pairs(panel, pairs, ["similarity"])
    scores = {pair: papers_summary(own["similarity"])[0] for pair, own in scored.items()}
    found = panel.map(partial(_permute_words, panel, scores, by_frequency), pairs, "pairs of NHT1")
    hits, draws = dict(zip(pairs, found, strict=True)), panel.design.draws
    # Pairs that have the same concepts share each language's shuffles.
    for together in [scores] if panel.comparable else [{pair: scores[pair]} for pair in pairs]:
        streams = range(0, draws, DRAWS_PER_STREAM)
        by_stream = panel.map(partial(_shuffle, panel, together), streams, "rounds of NHT2")
        for pair, own in zip(together, np.sum(by_stream, axis=0), strict=True):
            hits[pair]["nht2"] = own
    return {p: {test: np.array([p_value(n, draws)]) for test, n in hits[p].items()} for p in pairs}


def _permute_words(
    panel: Panel, scores: Mapping[Pair, float], by_frequency: bool, pair: Pair
) -> dict[str, int]:
    spaces = [panel.spaces[language].subset(panel.shared(pair)) for language in pair]
    bands = {"nht1": np.zeros(len(spaces[0].concepts), np.int64)}
    if by_frequency:
        bands["frequency"] = frequency_bands(*spaces)
    _, draws, _, seed = panel.design
    orders = [draw_orders(own, draws, random_stream(seed, "orders")) for own in bands.values()]
    first, second = (side.rows for side in panel.sides(pair, "similarity"))
    null = permuted_word_scores(first, second, np.vstack(orders)).reshape(-1, draws)
    return dict(zip(bands, np.count_nonzero(null >= scores[pair], axis=1), strict=True))


def _shuffle(panel: Panel, scores: Mapping[Pair, float], start: int) -> list[int]:
    keep, design = panel.shared(next(iter(scores))), panel.design
    shuffles = {
        language: shuffled_dimensions(
            panel.geometry(language, "similarity", keep).rows,
            random_stream(design.seed, f"shuffle {language} {start}"),
        )
        for language in {language for pair in scores for language in pair}
    }
    return count_hits(shuffles, scores, min(DRAWS_PER_STREAM, design.draws - start))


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
