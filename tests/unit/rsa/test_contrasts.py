import math

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import t, zscore

import synthetic
from semkin.rsa import contrasts
from semkin.rsa.contrasts import differences, group_means, group_pairs, holm, single_pairs
from semkin.rsa.scores import score_pairs


def compare(vectors, means=single_pairs, **design):
    panel = synthetic.panel(vectors, **design)
    return list(differences(score_pairs(panel), means(panel.pairs)))


def test_holms_correction():
    assert holm(np.array([0.04, 0.01, 0.03, 0.005, 0.9])) == pytest.approx(
        [0.09, 0.04, 0.09, 0.025, 0.9]
    )


@pytest.mark.parametrize(("concepts", "noise"), [(60, 2.0), (150, 0.5)])
def test_equal_pairs_differ_at_the_stated_level(concepts, noise):
    """Three copies of one language with equal noise. Much noise is the case that needs care."""
    rejected, any_rejected = [], []
    for seed in range(400):
        tests = compare(synthetic.families((3,), concepts, noise=noise, seed=seed))
        rejected.append(np.reshape([test.p <= 0.05 for test in tests], (2, 3)))
        any_rejected.append(any(test.p_holm <= 0.05 for test in tests[3:]))
    assert np.mean(rejected, axis=(0, 2)) == pytest.approx([0.05, 0.05], abs=0.025)
    assert np.mean(any_rejected) <= 0.075


def test_a_real_difference_is_found_with_its_sign():
    first, *_ = tests = compare(synthetic.families((2, 1)))
    assert first[:3] == ("similarity", "qaa qab", "qaa qac")
    assert 0 < first.ci_low < first.difference < first.ci_high
    assert [test.p_holm < 0.001 for test in tests] == [True, True, False] * 2


def test_means_of_groups_and_their_differences():
    vectors = synthetic.families((3, 2, 1))
    codes, panel = list(vectors), synthetic.panel(vectors)
    groups = {"b": codes[3:5], "a": codes[:3], "alone": codes[5:]}
    scores, means = score_pairs(panel), group_pairs(panel.pairs, groups)
    assert {name: len(pairs) for name, pairs in means.items()} == {
        **{"within b": 1, "between b and a": 6, "between b and alone": 2},
        **{"within a": 3, "between a and alone": 3},
    }
    rows = {row.group: row for row in group_means(scores, means)}
    within = [scores[pair]["adjusted"][0] for pair in panel.pairs if set(pair) <= set(codes[:3])]
    assert rows["within a"].adjusted == pytest.approx(np.mean(within))
    test = next(
        difference
        for difference in differences(scores, means)
        if difference[:3] == ("adjusted", "between b and a", "within a")
    )
    assert test.difference == pytest.approx(rows["between b and a"].adjusted - np.mean(within))
    assert test.p_holm < 0.001


def test_a_difference_is_the_jackknifes_less_the_noise_of_single_cells():
    vectors, n = synthetic.families((2, 1), 40), 40
    matrices = [squareform(zscore(pdist(v.astype(float), "correlation"))) for v in vectors.values()]

    def gap(rows):
        r = np.corrcoef([squareform(matrix[rows][:, rows]) for matrix in matrices])
        return r[0, 1] - r[0, 2]

    def pulls(x, y):
        return x * y - np.sum(x * y) / n / (n - 1) * (x**2 + y**2) / 2

    spread = (n - 1) * np.var([gap(np.arange(n) != word) for word in range(n)])
    noise = 2 * np.sum((pulls(*matrices[:2]) - pulls(*matrices[::2])) ** 2) / math.perm(n, 4)
    value, freedom = gap(np.arange(n)), (n - 1) * (1 - noise / spread) ** 2
    found = compare(vectors)[0]
    assert spread > 2 * noise
    assert found.difference == pytest.approx(value)
    assert found.ci_high == pytest.approx(value + t.ppf(0.975, freedom) * np.sqrt(spread - noise))


def test_a_sample_of_the_cells_gives_nearly_the_same_intervals(monkeypatch):
    vectors = synthetic.families((3,), 200, noise=2.0)
    widths = [test.ci_high - test.ci_low for test in compare(vectors)]
    monkeypatch.setattr(contrasts, "_SAMPLED_CELLS", 1)
    monkeypatch.setattr(contrasts, "_LEAST_SAMPLED", 120)
    sampled = [test.ci_high - test.ci_low for test in compare(vectors)]
    assert widths != sampled == pytest.approx(widths, rel=0.1)


def test_only_pairs_that_have_an_adjusted_score_are_compared_by_it():
    tests = compare(synthetic.families((4,)), counts={"qad": None})
    assert [test.score for test in tests] == ["similarity"] * 15 + ["adjusted"] * 3
    assert not any("qad" in test.first + test.second for test in tests[15:])
