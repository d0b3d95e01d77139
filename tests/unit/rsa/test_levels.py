from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import least_squares

import synthetic
from semkin.analyses.atlas.tree import grow_tree
from semkin.analyses.similarity.table import level_table, similarity_table
from semkin.rsa.levels import Levels
from semkin.rsa.scores import score_pairs


def test_the_fit_and_its_slopes_against_scipy():
    random, pairs = np.random.default_rng(1), list(combinations(range(7), 2))
    (first, second), true = np.array(pairs).T, random.uniform(0.2, 0.9, 7)
    scores = true[first] * true[second] + random.normal(0, 0.01, len(pairs))

    def fit(values):
        return least_squares(lambda q: values - q[first] * q[second], true, gtol=1e-14)

    found, expected, step = Levels(scores, pairs), fit(scores), random.normal(0, 1e-4, len(pairs))
    assert found.values == pytest.approx(expected.x, abs=1e-7)
    assert found.excess == pytest.approx(expected.fun, abs=1e-7)
    assert found.of_levels(step) == pytest.approx(fit(scores + step).x - expected.x, abs=1e-5)
    assert found.of_excess(step) == pytest.approx(fit(scores + step).fun - expected.fun, abs=1e-5)


def test_a_language_with_noisy_vectors_has_a_low_level_and_stays_in_its_family():
    vectors = synthetic.families((4, 3, 3), concepts=200)
    noisy, *family = list(vectors)[:4]
    vectors[noisy] += np.random.default_rng(1).normal(0, 2, vectors[noisy].shape)
    scores = score_pairs(synthetic.panel(vectors))
    clusters = [{*f"{clade.left} {clade.right}".split()} for clade in grow_tree(scores)]
    assert {noisy, *family} in clusters
    low, *others = level_table(scores)
    assert low.level_high < min(other.level_low for other in others)
    assert (low.nearest in family, low.score) == (True, "excess")


def test_levels_alone_seldom_make_a_supported_cluster(monkeypatch):
    monkeypatch.setattr("semkin.analyses.atlas.tree.REPLICATES", 100)
    supported = 0
    for seed in range(15):
        random = np.random.default_rng(seed)
        meanings = random.normal(size=(100, 12))
        vectors = {
            f"qa{letter}": np.float32(meanings + random.normal(0, noise, meanings.shape))
            for letter, noise in zip("abcdefghij", np.linspace(0.3, 1.2, 10), strict=True)
        }
        clades = grow_tree(score_pairs(synthetic.panel(vectors), scores=["adjusted"]))
        supported += any(clade.support >= 0.95 for clade in clades[:-1])
    assert supported <= 1


@pytest.mark.parametrize(("languages", "has_excess"), [(3, False), (4, True)])
def test_few_languages_keep_the_adjusted_score(languages, has_excess):
    scores = score_pairs(synthetic.panel(synthetic.families((2, languages - 2))))
    assert {clade.score for clade in grow_tree(scores)} == {"adjusted"}
    assert {row.excess is not None for row in similarity_table(scores, {})} == {has_excess}
