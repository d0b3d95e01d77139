from itertools import combinations

import numpy as np
import pytest
from scipy.stats import spearmanr

from semkin.rsa.spearman import WordPairs, spearman_influences


def study(random, words, pairs):
    """Each word adds its own error to all its pairs, both in the ratings and in the cosines."""
    every = np.array(list(combinations(range(words), 2)))
    chosen = every[random.choice(len(every), pairs, replace=False)]
    truth = random.normal(size=pairs) + random.normal(size=words)[chosen].sum(axis=1)

    def measured():
        return truth + random.normal(size=pairs) + random.normal(size=words)[chosen].sum(axis=1)

    return chosen.tolist(), measured().round(), measured(), measured()


def test_the_value_and_the_influences_are_scipys_with_ties():
    _, ratings, cosines, _ = study(np.random.default_rng(1), 100, 400)
    value, *influences = spearman_influences(ratings, cosines)
    assert value == pytest.approx(spearmanr(ratings, cosines).statistic, abs=1e-12)
    without = [spearmanr(np.delete(ratings, n), np.delete(cosines, n))[0] for n in range(400)]
    np.testing.assert_allclose(influences, value - np.array(without), rtol=0.03, atol=2e-5)


@pytest.mark.parametrize(("words", "pairs"), [(300, 200), (60, 900)])
def test_intervals_cover_and_tests_keep_their_level(words, pairs):
    random, trials, covered, rejected = np.random.default_rng(1), 300, 0, 0
    truth = spearmanr(*np.hstack([study(random, 100, 200)[1:3] for _ in range(300)])).statistic
    for _ in range(trials):
        chosen, ratings, *cosines = study(random, words, pairs)
        units, (first, second) = (
            WordPairs(chosen),
            (spearman_influences(ratings, c) for c in cosines),
        )
        _, low, high = units.estimate(first)
        covered += low < truth < high
        rejected += units.difference(first, second)[-1] < 0.05
    assert 0.91 < covered / trials < 0.99
    assert 0.01 < rejected / trials < 0.09


def test_listing_each_pair_twice_narrows_nothing():
    chosen, ratings, cosines, _ = study(np.random.default_rng(1), 80, 100)
    once = WordPairs(chosen).estimate(spearman_influences(ratings, cosines))
    twice = WordPairs(chosen + [pair[::-1] for pair in chosen])
    assert twice.estimate(spearman_influences([*ratings] * 2, [*cosines] * 2)) == pytest.approx(
        once
    )


def test_constant_scores_have_no_correlation():
    units = WordPairs(list(combinations("abcd", 2)))
    assert units.estimate(spearman_influences([3] * 6, range(6))) == (None, None, None)
    assert units.estimate(spearman_influences(range(6), range(6))) == pytest.approx((1, 1, 1))
