"""The paper's score and the adjusted one, for pairs of languages and for each of their words."""

from collections.abc import Sequence

import numpy as np

from semkin.io.errors import UserError
from semkin.rsa.correlation import rdm_correlation, word_correlations
from semkin.rsa.panel import SCORES, Pair, Panel, Score
from semkin.rsa.results import Arrays, Results
from semkin.rsa.subsamples import Series


def score_pairs(panel: Panel, pairs: Sequence[Pair], scores: Sequence[Score] = SCORES) -> Results:
    """Give each score's series, and under "<score> by word" its value for each concept."""

    def score_pair(pair: Pair) -> Arrays:
        arrays: Arrays = {}
        for score in scores:
            sides = panel.sides(pair, score)
            arrays[score] = rdm_correlation(*sides)
            if np.isnan(arrays[score][0]) or np.isfinite(arrays[score]).sum() < 3:
                raise UserError(
                    f"In {pair[0]} or {pair[1]} all the words are equally far apart, so there is "
                    "nothing to correlate. Use more text, concepts or dimensions."
                )
            by_word = arrays[f"{score} by word"] = np.full(len(panel.concepts), np.nan)
            by_word[panel.shared(pair)] = word_correlations(*sides)
        return arrays

    return dict(zip(pairs, panel.map(score_pair, pairs, "pairs scored"), strict=True))


def mean_series(scores: Results, pairs: Sequence[Pair], score: Score) -> Series:
    return np.asarray(np.mean([scores[pair][score] for pair in pairs], axis=0))


def mean_estimates(panel: Panel, scores: Results, pairs: Sequence[Pair]) -> list[float]:
    """Each score's mean over some pairs, followed by its interval."""
    estimates = (panel.subsamples.estimate(mean_series(scores, pairs, score)) for score in SCORES)
    return [cell for estimate in estimates for cell in estimate]
