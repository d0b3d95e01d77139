"""Estimates spare most of a permutation test's work, and never change its count of hits."""

import numpy as np
import pytest

from semkin.rsa.pairings import Pairings
from semkin.rsa.randomness import draw_orders
from semkin.rsa.rows import unit_rows
from semkin.rsa.shuffles import Shuffles

WORDS, DRAWS = 300, 80


def language(kind, seed):
    random = np.random.default_rng(seed)
    values = random.normal(size=(WORDS, 40))
    if kind == "offset":  # A shuffle keeps each word's mean, so that null scores are high.
        values += np.linspace(0, 1.5, WORDS)[:, None]
    if kind == "cluster":  # A few cells carry much of the score, and a sample may miss them.
        values[:25] += 30
    return unit_rows(values, "cosine")


@pytest.fixture(params=["plain", "offset", "cluster"])
def pair(request):
    return language(request.param, 1), language(request.param, 2)


def test_pairings_have_the_hits_of_their_exact_scores(pair):
    """The draws range from the true pairing to a random one."""
    first, random = pair[0], np.random.default_rng(1)
    moved = np.linspace(0, WORDS, DRAWS).astype(int)
    bands = (np.maximum(np.arange(WORDS), size) for size in moved)
    orders = np.vstack([draw_orders(band, 1, random) for band in bands])
    pairings = Pairings(first, first, orders)
    exact = pairings.scores(orders)
    for size in (100, 3000):
        estimates, margin = pairings.estimate(np.arange(DRAWS), size, random)
        assert np.abs(estimates - exact).max() < margin
    for observed in (-0.5, 0.02, 0.3, 0.7, 1):
        assert pairings.count_hits(observed, random) == np.sum(exact >= observed)


def test_shuffles_have_the_hits_of_their_exact_scores(pair):
    exact = Shuffles(*pair, DRAWS, seed=1).scores(np.arange(DRAWS), WORDS)
    for observed in (-0.5, np.median(exact), np.sort(exact)[-3:-1].mean(), 0.6):
        assert Shuffles(*pair, DRAWS, seed=1).count_hits(observed) == np.sum(exact >= observed)


def test_a_sample_of_words_is_the_start_of_the_whole_draw(pair):
    shuffles = Shuffles(*pair, DRAWS, seed=1)
    np.testing.assert_array_equal(shuffles.shuffled(7, 1, 24), shuffles.shuffled(7, 1, WORDS)[:24])


def test_a_high_score_is_tested_on_every_draw_but_on_none_in_full(monkeypatch):
    pair, random = (language("plain", 1), language("plain", 2)), np.random.default_rng(1)
    pairings = Pairings(*pair, draw_orders(np.zeros(WORDS, int), DRAWS, random))
    monkeypatch.delattr(Pairings, "scores")
    assert pairings.count_hits(0.5, random) == 0

    calls, shuffled = [], Shuffles.shuffled
    monkeypatch.setattr(Shuffles, "shuffled", lambda *a: calls.append(a[1:]) or shuffled(*a))
    assert Shuffles(*pair, DRAWS, seed=1).count_hits(0.5) == 0
    draws, _, words = zip(*calls, strict=True)
    assert set(draws) == set(range(DRAWS))
    assert max(words) < WORDS / 4
