"""Quick, seeded simulations. Their bounds allow for the error of so few trials."""

from dataclasses import replace

import numpy as np
import pytest

import synthetic
from semkin.rsa import measures
from semkin.rsa.jackknife import estimate
from semkin.rsa.panel import Design, Panel
from semkin.rsa.permutations import frequency_test
from semkin.rsa.scores import score_pairs

PAIR, WORDS = ("a", "b"), 1500


def languages(meaning):
    """Two languages with the same counts, whose vectors bend with frequency as trained ones do."""
    random = np.random.default_rng(7)
    bends = np.sin(np.log(np.arange(1, WORDS + 1))[:, None] * [0.3, 0.6, 1.1])
    shared = np.hstack([2 * bends, meaning * random.standard_t(6, (WORDS, 6))])
    vectors = {
        code: shared @ random.normal(size=(9, 60)) + random.normal(0, 3, (WORDS, 60))
        for code in PAIR
    }
    return synthetic.panel(vectors)


def samples(whole, words, trials, among=WORDS):
    random, labels = np.random.default_rng(words), list(map(str, range(words)))
    for seed in range(trials):
        rows = random.choice(among, words, replace=False)
        spaces = (replace(space.take(rows), concepts=labels) for space in whole.spaces.values())
        yield Panel(spaces, Design("correlation", 39, 0.8, seed))


@pytest.mark.parametrize(("words", "among"), [(30, WORDS), (30, 150), (100, WORDS)])
def test_languages_that_share_only_their_frequencies_score_as_chance(words, among):
    outcomes = []
    for panel in samples(languages(0), words, 250, among):
        scores = score_pairs(panel, [PAIR])[PAIR]
        sides = [replace(side, masks=side.masks[:1]) for side in panel.sides(PAIR, "adjusted")]
        others = (measures.MEASURES[name](*sides)[0] for name in ("spearman", "cka", "overlap"))
        p = frequency_test(panel, PAIR)
        outcomes.append([scores["similarity"][0], scores["adjusted"][0], *others, p <= 0.05])
    plain, *adjusted, rejected = np.mean(outcomes, axis=0)
    assert plain > 0.2
    assert adjusted == pytest.approx([0, 0, 0, min(10, words // 4) / (words - 1)], abs=0.015)
    assert 0.015 <= rejected <= 0.09


@pytest.mark.parametrize("words", [30, 100])
def test_alike_languages_get_their_true_score_and_intervals_that_cover_it(words):
    whole = languages(1)
    truth = score_pairs(whole, [PAIR])[PAIR]
    found = [score_pairs(panel, [PAIR])[PAIR] for panel in samples(whole, words, 500)]
    for score in ("similarity", "adjusted"):
        value, low, high = np.transpose([estimate(scores[score]) for scores in found])
        assert 0.3 < truth[score][0] == pytest.approx(value.mean(), abs=0.015)
        assert 0.92 <= np.mean((low <= truth[score][0]) & (truth[score][0] <= high)) <= 0.98
