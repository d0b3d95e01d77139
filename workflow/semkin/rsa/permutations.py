"""The permutation tests of a pair's score: the paper's NHT1 and NHT2, and our frequency test."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.frequency import frequency_bands
from semkin.rsa.geometry import Matrix
from semkin.rsa.pairings import Pairings
from semkin.rsa.panel import LanguagePair, Panel, Score
from semkin.rsa.randomness import draw_orders, p_value, random_stream
from semkin.rsa.results import Arrays, Results
from semkin.rsa.shuffles import Shuffles
from semkin.rsa.subsamples import subsample_pairs


def permutation_tests(
    panel: Panel, pairs: Sequence[LanguagePair], *, by_frequency: bool = True
) -> Results:
    """Each pair's "subsamples", "p_nht1", "p_nht2" and "p_frequency", which may be NaN."""
    subsampled, design = subsample_pairs(panel, pairs), panel.design

    def test(pair: LanguagePair) -> Arrays:
        observed = subsampled[pair]["subsamples"][0]  # The paper tests the subsamples' mean.
        first, second = _rows(panel, pair, "similarity")
        pairings = _pairings(panel, first, second, bands=np.zeros(len(first), np.int64))
        shuffles = Shuffles(first, second, design.draws, design.seed)
        cells = random_stream(design.seed, "cells")
        p_values = {
            "p_nht1": p_value(pairings.count_hits(observed, cells), design.draws),
            "p_nht2": p_value(shuffles.count_hits(observed), design.draws),
            "p_frequency": frequency_test(panel, pair) if by_frequency else np.nan,
        }
        return subsampled[pair] | {name: np.array([p]) for name, p in p_values.items()}

    return dict(zip(pairs, panel.map(test, pairs, "pairs tested"), strict=True))


def frequency_test(panel: Panel, pair: LanguagePair) -> float:
    """The p-value of the adjusted score, or NaN if the pair has none.

    Words are paired at random within bands of the second language's frequencies. Bands of both
    languages' frequencies would not do: they move words between unlike frequencies in each, and
    the test then misses its level.
    """
    if not panel.has(pair, "adjusted"):
        return np.nan
    bands = frequency_bands(panel.spaces[pair[1]].frequencies[panel.shared(pair)])
    pairings = _pairings(panel, *_rows(panel, pair, "adjusted"), bands)
    [observed] = pairings.scores(np.arange(len(bands))[None])
    hits = pairings.count_hits(observed, random_stream(panel.design.seed, "cells"))
    return p_value(hits, panel.design.draws)


def _rows(panel: Panel, pair: LanguagePair, score: Score) -> tuple[Matrix, Matrix]:
    shared = panel.shared(pair)
    return panel.rows(pair[0], score)[shared], panel.rows(pair[1], score)[shared]


def _pairings(panel: Panel, first: Matrix, second: Matrix, bands: NDArray[np.int64]) -> Pairings:
    random = random_stream(panel.design.seed, "orders")
    return Pairings(first, second, draw_orders(bands, panel.design.draws, random))
