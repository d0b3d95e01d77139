"""Made-up layers: the languages' vectors with more or less noise."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import synthetic
from semkin.analyses.models.layers import score_model, shown_words
from semkin.io.errors import UserError
from semkin.io.tables import format_cell
from semkin.rsa.panel import Design, Panel
from semkin.rsa.space import Space
from semkin.vectors.models import States
from semkin.vectors.word_vectors import Vectors

CODES, NOISE = ["en", "fr", "de"], {0: 2.0, 1: 0.5, 2: 0.5}
VALUES = dict(zip(CODES, synthetic.families((3,), concepts=1500).values(), strict=True))
COUNTS = 10**6 // np.arange(1, 1501)


def score(counts=COUNTS, lacking=(), unspelled=(), seed=1):
    """Every tenth word is a concept's. The first language lacks some, and the model its own."""
    spaces, shown, random = [], [], np.random.default_rng(seed)
    for code, values in VALUES.items():
        vectors = Vectors([f"{code}{n}" for n in range(1500)], counts, values)
        words = {f"c{n}": f"{code}{n}" for n in range(0, 1500, 10)}
        entries = words | ({f"c{n}": "" for n in lacking} if code == "en" else {})
        spaces.append(Space.select(code, vectors, entries))
        shown += shown_words(spaces[-1], words, vectors)
    spelled = [item.word for item in shown if item.word not in {f"en{n}" for n in unspelled}]
    exact = np.array([VALUES[word[:2]][int(word[2:])] for word in spelled])
    layers = {
        n: (exact + random.normal(0, sd, exact.shape)).astype("f4") for n, sd in NOISE.items()
    }
    records = [{name: format_cell(cell) for name, cell in item._asdict().items()} for item in shown]
    run, states = (
        Panel(spaces, Design("correlation", 9, 0.8, 1)),
        States("m", "c0ffee", spelled, layers),
    )
    return *score_model("mine", dict.fromkeys(CODES, states), run, records, {}), states, shown


def test_layers_are_scored_and_tested_against_the_best():
    rows, tests, states, shown = score()
    assert len({item.word for item in shown}) == 3 * 1000
    assert {(row.words, row.revision) for row in rows} == {(150, "c0ffee")}
    words = [[states.words.index(f"{c}{n}") for n in range(0, 1500, 10)] for c in ("en", "fr")]
    expected = np.corrcoef(
        [pdist(states.layers[0][rows_of_words], "correlation") for rows_of_words in words]
    )[0, 1]
    assert rows[0][:5] == ("mine", 0, "languages", "en", "fr")
    assert rows[0].similarity == pytest.approx(expected)
    assert [(test.comparison, test.score) for test in tests[::3]] == [
        (kind, score)
        for kind in ("languages", "own vectors")
        for score in ("adjusted", "similarity")
    ]
    for noisy in tests[::3]:
        assert noisy.difference_low < noisy.difference < noisy.difference_high < -0.1
        assert noisy.p_holm < 1e-6


def test_equally_good_layers_are_seldom_told_apart():
    tests = [test for seed in range(15) for test in score(seed=seed)[1] if test.layer and test.p]
    assert len(tests) == 60
    assert np.mean([test.p_holm < 0.05 for test in tests]) < 0.15


def test_without_frequencies_there_is_no_adjusted_score():
    rows, tests, _, shown = score(counts=None)
    assert ({row.adjusted for row in rows}, len(shown)) == ({None}, 3 * 150)
    assert {test.score for test in tests} == {"similarity"}


def test_a_word_that_the_model_cannot_spell_costs_its_concept():
    assert {row.words for row in score(unspelled=[10, 20])[0]} == {148}
    pairwise = score(lacking=[30], unspelled=[10, 20])[0]
    assert {(row.language_a == "en", row.words) for row in pairwise} == {(True, 147), (False, 150)}
    with pytest.raises(UserError, match="only 10 concepts"):
        score(unspelled=range(100, 1500))
