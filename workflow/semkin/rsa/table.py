"""Everything that the similarity table says about one pair of languages."""

from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from semkin.io.errors import UserError
from semkin.rsa import frequency, permutations, subsamples
from semkin.rsa.space import Distance, Space, unit_rows


class Similarity(NamedTuple):
    """A row of `results/similarity.tsv`."""

    language_a: str
    language_b: str
    distance: str
    words: int
    similarity: float
    ci_low: float
    ci_high: float
    subsample_mean: float
    subsample_sd: float
    subsample_low: float
    subsample_high: float
    p_nht1: float
    p_nht2: float
    adjusted: float
    adjusted_low: float
    adjusted_high: float
    p_frequency: float


def random_stream(seed: int, purpose: str) -> np.random.Generator:
    """Each use of chance has its own stream, so that no result depends on which others ran."""
    return np.random.default_rng([seed, *purpose.encode()])


def compare(
    first: Space, second: Space, *, distance: Distance, draws: int, fraction: float, seed: int
) -> Similarity:
    """Score a pair. Every pair with the same concepts and seed gets the same subsamples."""
    if first.concepts != second.concepts:
        raise ValueError(f"{first.language} and {second.language} have different concepts")
    words = len(first.concepts)
    # One BLAS thread, since its number could change the order of a sum.
    with threadpool_limits(1), np.errstate(invalid="ignore", divide="ignore"):
        x, y = unit_rows(first.values, distance), unit_rows(second.values, distance)
        masks = subsamples.draw_subsamples(words, fraction, draws, random_stream(seed, "subsets"))
        score = subsamples.estimate(x, y, masks)
        residuals = frequency.adjusted_rows(first), frequency.adjusted_rows(second)
        adjusted = subsamples.estimate(*residuals, masks)
        if not np.isfinite([score, adjusted]).all():
            raise UserError(
                f"In {first.language} or {second.language} all the words are equally far apart, so "
                "there is nothing to correlate. Use more text, concepts or glove.dimensions."
            )
        nht1, matched = (
            permutations.permuted_word_scores(
                x, y, permutations.draw_orders(bands, draws, random_stream(seed, "orders"))
            )
            for bands in (np.zeros(words, np.int64), frequency.frequency_bands(first, second))
        )
        nht2 = permutations.shuffled_dimension_scores(
            permutations.shuffled_dimensions(x, random_stream(seed, f"shuffle {first.language}")),
            permutations.shuffled_dimensions(y, random_stream(seed, f"shuffle {second.language}")),
            draws,
        )
    # The paper sets its null scores against the subsamples' mean.
    p_nht1, p_nht2, p_frequency = (
        permutations.p_value(null, score.subsample_mean) for null in (nht1, nht2, matched)
    )
    return Similarity(
        *(first.language, second.language, distance, words),
        *score,
        *(p_nht1, p_nht2),
        *adjusted[:3],
        p_frequency,
    )
