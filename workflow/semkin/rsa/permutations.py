"""The permutation tests: words paired at random, and dimensions shuffled."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.frequency import frequency_bands
from semkin.rsa.geometry import Matrix
from semkin.rsa.pairings import permuted_scores, standardised
from semkin.rsa.panel import Pair, Panel, Score
from semkin.rsa.randomness import draw_orders, p_value, random_stream
from semkin.rsa.results import Results
from semkin.rsa.shuffles import count_hits, shuffled_dimensions
from semkin.rsa.subsamples import subsample_pairs

DRAWS_AT_ONCE = 50  # On one thread. For NHT2, from random streams of their own.
_BATCH = 5  # Languages on either side of the pairs that are tested together.

Scores = Mapping[Pair, float]


def permutation_tests(panel: Panel, pairs: Sequence[Pair], *, by_frequency: bool = True) -> Results:
    """Each pair's "subsamples", "p_nht1", "p_nht2" and, if it can have one, "p_frequency"."""
    results, draws = subsample_pairs(panel, pairs), panel.design.draws
    for batch in _batches(panel, pairs):
        # The paper sets its null scores against the subsamples' mean.
        scores = {pair: results[pair]["subsamples"][0] for pair in batch}
        rows = _rows(panel, batch, "similarity")
        null = _paired_at_random(panel, rows, batch, np.zeros(panel.used(batch), np.int64))[:, 1:]
        shuffle = partial(_shuffle_hits, panel, rows, scores)
        shuffled = np.sum(panel.map(shuffle, range(0, draws, DRAWS_AT_ONCE), "rounds of NHT2"), 0)
        banded = frequency_tests(panel, batch) if by_frequency else {}
        for pair, own, hits in zip(batch, null, shuffled, strict=True):
            results[pair] |= {
                "p_nht1": np.array([p_value(np.sum(own >= scores[pair]), draws)]),
                "p_nht2": np.array([p_value(hits, draws)]),
                "p_frequency": np.array([banded.get(pair, np.nan)]),
            }
    return results


def frequency_tests(panel: Panel, pairs: Sequence[Pair]) -> dict[Pair, float]:
    """Pair the adjusted rows at random within bands of the second language's frequencies.

    The pairs must have the same concepts. Bands of both languages' frequencies would not do: they
    move words between unlike frequencies in each, and the test then misses its level.
    """
    pairs, found = [pair for pair in pairs if panel.has(pair, "adjusted")], {}
    for second in dict.fromkeys(b for _, b in pairs):
        own = [pair for pair in pairs if pair[1] == second]
        bands = frequency_bands(panel.spaces[second].frequencies[panel.shared(own[0])])
        null = _paired_at_random(panel, _rows(panel, own, "adjusted"), own, bands)
        for pair, scores in zip(own, null, strict=True):
            found[pair] = p_value(np.sum(scores[1:] >= scores[0]), panel.design.draws)
    return found


def _batches(panel: Panel, pairs: Sequence[Pair]) -> Iterable[list[Pair]]:
    """Pairs that have the same concepts share each language's draws."""
    size, batches = _BATCH if panel.complete else 1, defaultdict(list)
    batch = {code: number // size for number, code in enumerate(panel.spaces)}
    for a, b in pairs:
        batches[batch[a], batch[b]].append((a, b))
    return batches.values()


def _rows(panel: Panel, pairs: Sequence[Pair], score: Score) -> dict[str, Matrix]:
    codes = dict.fromkeys(code for pair in pairs for code in pair)
    return {code: panel.rows(code, score)[panel.shared(pairs[0])] for code in codes}


def _paired_at_random(
    panel: Panel, rows: Mapping[str, Matrix], pairs: Sequence[Pair], bands: NDArray[np.int64]
) -> Matrix:
    """For each pair, the score of the true pairing and then that of each draw."""
    matrices = np.array(panel.map(standardised, list(rows.values()), "RDMs"))
    places = {code: place for place, code in enumerate(rows)}
    draws, seed = panel.design.draws, panel.design.seed
    drawn = draw_orders(bands, draws, random_stream(seed, "orders"))
    orders = np.vstack([np.arange(len(bands), dtype=np.uint32), drawn])
    score = partial(permuted_scores, matrices, [(places[a], places[b]) for a, b in pairs])
    parts = [
        orders[start : start + DRAWS_AT_ONCE] for start in range(0, len(orders), DRAWS_AT_ONCE)
    ]
    return np.hstack(panel.map(score, parts, "rounds of pairing"))


def _shuffle_hits(
    panel: Panel, rows: Mapping[str, Matrix], scores: Scores, start: int
) -> list[int]:
    shuffles = {
        code: shuffled_dimensions(own, random_stream(panel.design.seed, f"shuffle {code} {start}"))
        for code, own in rows.items()
    }
    return count_hits(shuffles, scores, min(DRAWS_AT_ONCE, panel.design.draws - start))
