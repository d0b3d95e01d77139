"""Pairs on their own concepts."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import synthetic
from semkin.analyses.similarity.table import similarity_table
from semkin.rsa.contrasts import differences, single_pairs
from semkin.rsa.effects import fit_concept_effects
from semkin.rsa.jackknife import estimate
from semkin.rsa.permutations import permutation_tests
from semkin.rsa.scores import score_pairs


@pytest.mark.parametrize(("pairs", "concepts"), [(6, 40), (30, 12)])
def test_the_fit_is_that_of_least_squares_on_every_pseudo_value(pairs, concepts):
    random = np.random.default_rng(1)
    shared = random.random((pairs, concepts)) < 0.7
    sizes, plain = shared.sum(axis=1, keepdims=True), random.uniform(-0.05, 0.6, (pairs, 1))
    deviations = shared * random.normal(0, 0.01, shared.shape)
    deviations -= shared * deviations.sum(axis=1, keepdims=True) / sizes
    found = fit_concept_effects(np.hstack([plain, deviations]), shared)

    p, c = np.nonzero(shared)
    clear = (plain - np.sqrt(np.sum(deviations**2, axis=1, keepdims=True))).clip(0)
    weights = np.sqrt(clear / clear.mean())
    design = np.hstack([np.eye(pairs)[p], weights[p] * np.eye(concepts)[c]])
    design = np.vstack([design, np.sqrt(0.1) * np.eye(pairs + concepts)[pairs:]])
    values = np.append(
        (plain + deviations * np.sqrt(sizes * (sizes - 1)))[p, c], np.zeros(concepts)
    )
    concept = np.append(c, np.arange(concepts))

    def scores(first_weight):
        roots = np.sqrt(np.where(concept == 0, first_weight, 1))
        return np.linalg.lstsq(design * roots[:, None], values * roots)[0][:pairs]

    assert found[:, 0] == pytest.approx(scores(1))
    pull = (scores(1.001) - scores(0.999)) / 0.002
    assert found[:, 1] == pytest.approx(pull * np.sqrt(sizes / (sizes - 1))[:, 0], abs=1e-7)


def with_gaps(seed, concepts=200, languages=6):
    """Half the concepts are noisy, and each language lacks a share of its own of those."""
    random = np.random.default_rng(seed)
    noisy = np.arange(concepts) % 2 == 0
    root = random.normal(size=(concepts, 12))
    noise = np.where(noisy, 2.0, 0.4)[:, None]
    vectors = {f"l{n}": root + noise * random.normal(size=root.shape) for n in range(languages)}
    shares = np.linspace(0.05, 0.6, languages)
    lacking = {
        code: random.random(concepts) < np.where(noisy, share, 0.15)
        for code, share in zip(vectors, shares, strict=True)
    }
    return vectors, lacking


def adjusted(vectors, lacking=None):
    panel = synthetic.panel(vectors, lacking=lacking)
    return np.array(
        [pair_scores["adjusted"][0] for pair_scores in score_pairs(panel).by_pair.values()]
    )


def test_differences_err_less_than_on_common_concepts_or_on_the_pairs_own():
    errors = []
    for seed in range(12):
        vectors, lacking = with_gaps(seed)
        anywhere = np.any(list(lacking.values()), axis=0)
        panel = synthetic.panel(vectors, lacking=lacking)
        alone = [
            pair_scores["adjusted"][0]
            for pair_scores in score_pairs(panel, panel.pairs, fit=False).by_pair.values()
        ]
        common = adjusted(vectors, dict.fromkeys(vectors, anywhere))
        errors.append(np.array([adjusted(vectors, lacking), alone, common]) - adjusted(vectors))
    pairwise, alone, common = np.sqrt(np.var(errors, axis=2).mean(axis=0))
    assert pairwise < 0.6 * min(alone, common)


def test_intervals_cover_and_equal_pairs_seldom_differ():
    truth, covered, rejected = adjusted(with_gaps(0, 3000, 4)[0]).mean(), [], []
    for seed in range(150):
        vectors, lacking = with_gaps(seed, languages=4)
        panel = synthetic.panel(vectors, lacking=lacking)
        scores = score_pairs(panel, panel.pairs, ["adjusted"])
        for _, low, high in (
            estimate(pair_scores["adjusted"]) for pair_scores in scores.by_pair.values()
        ):
            covered.append(low <= truth <= high)
        tests = differences(scores, single_pairs(panel.pairs), ["adjusted"])
        rejected += [test.p <= 0.05 for test in tests]
    assert 0.91 <= np.mean(covered) <= 0.985
    assert 0.015 <= np.mean(rejected) <= 0.09


def test_an_unrelated_language_stays_at_zero_whichever_concepts_it_has():
    vectors, lacking = with_gaps(1, 600)
    vectors["l5"] = np.random.default_rng(2).normal(size=(600, 12))
    assert adjusted(vectors, lacking)[[4, 8, 11, 13, 14]].mean() == pytest.approx(0, abs=0.015)


def test_the_papers_columns_are_those_of_the_pair_alone():
    vectors, lacking = with_gaps(3, languages=3)
    panel = synthetic.panel(vectors, lacking=lacking)
    panel.design = panel.design._replace(pairwise=True)
    scores, tests = score_pairs(panel), permutation_tests(panel, panel.pairs)
    row = similarity_table(scores, tests)[-1]
    common = {code: vectors[code][~lacking["l1"] & ~lacking["l2"]] for code in ("l1", "l2")}
    expected = np.corrcoef([pdist(values, "correlation") for values in common.values()])[0, 1]
    assert row.fitted_low < row.fitted < row.similarity == pytest.approx(expected)
    two = synthetic.panel(common)
    (alone,) = similarity_table(score_pairs(two), permutation_tests(two, two.pairs))
    assert row[:13] == pytest.approx(alone[:13])
