"""The measures and tests of change, against plain loops, SciPy and data with a known answer."""

from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy import stats

from periods import group_means
from semkin.analyses.change import permutation
from semkin.analyses.change.comparison import compare_frequency, compare_usage, estimate
from semkin.analyses.change.design import WINDOW
from semkin.analyses.change.periods import Period, groups_against
from semkin.analyses.change.permutation import Deals, dealt_distances
from semkin.analyses.change.tables import joint_p_values
from semkin.analyses.change.usage import Contexts, Usage, measure_usage
from semkin.glove.counting import count_cooccurrences
from semkin.glove.tiles import Tiles
from semkin.text.groups import TextGroups


def period_of(ids):
    stops = np.flatnonzero(ids < 0)
    return Period(
        ids.astype(np.int32), stops, np.arange(len(stops), dtype=np.uint64), ids.max() + 1
    )


def compared(means, weights, first):
    uses, words = np.ones(weights.shape, int), np.arange(len(means))
    sides = slice(first), slice(first, None)
    usages = (Usage(uses[:, s], words, means[:, s], weights[:, s]) for s in sides)
    return compare_usage(*usages, Deals(first, weights.shape[1] - first, 1))


def plain_distance(means, weights, first, second):
    """The distance and the size of one word."""

    def mean_product(pairs):
        pairs = list(pairs)
        products = [means[g] @ means[h] for g, h in pairs]
        return np.average(products, weights=[weights[g] * weights[h] for g, h in pairs])

    size = mean_product(permutations(first, 2)) + mean_product(permutations(second, 2))
    return size - 2 * mean_product(product(first, second)), size


def test_a_groups_means_are_those_of_its_cooccurrence_counts(tmp_path):
    random = np.random.default_rng(0)
    ids = random.integers(30, size=(25, 200))
    ids[:, -1] = -1
    groups = TextGroups(period_of(ids.ravel()), 1)
    contexts = Contexts(random.normal(size=(30, 7)).astype("f4"), random.random(30, "f4"))
    usage = measure_usage(groups, np.arange(30), contexts, 25)
    for group in (0, 9):
        uses = groups.write([group], tmp_path / "stream")
        count_cooccurrences(tmp_path / "stream", tmp_path / "counts", window=WINDOW)
        counts = np.zeros((30, 30))
        for rows, columns, values in Tiles([tmp_path / "counts"]).triples():
            counts[rows, columns] = values * (rows != columns)
        means = [np.average(contexts.vectors, 0, row * contexts.weights) for row in [*counts, uses]]
        assert usage.uses[:, group].tolist() == uses.tolist()
        assert usage.means[:, group] == pytest.approx(means[:-1] - means[-1], abs=1e-5)


def test_the_distance_its_deals_and_its_jackknife_are_those_of_plain_loops():
    means, weights = group_means(np.random.default_rng(0), 1, (4, 5), shift=1)
    weights[0, 6] = 0
    centred = means - np.average(means[0], 0, weights[0])

    def both(first, second):
        distance, size = (plain_distance(m[0], weights[0], first, second) for m in (centred, means))
        return distance[0], size[1]

    sides, moments = ({0, 1, 2, 3}, {4, 5, 7, 8}), 0
    for side in sides:
        left_out = [both(sides[0] - {group}, sides[1] - {group}) for group in side]
        moments += np.cov(np.transpose(left_out), ddof=0) * (len(side) - 1)
    found = np.ravel(estimate(means, weights, 4))
    assert found[:2] == pytest.approx(both(*sides))
    assert found[3:] == pytest.approx([*moments[0], moments[1, 1], 6])
    distances, _ = dealt_distances(centred @ centred.swapaxes(1, 2), weights, Deals(4, 5, 1))
    expected = [both(first, {*range(9)} - {*first})[0] for first in combinations(range(9), 4)]
    assert distances[0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("sizes", [(4, 4), (3, 6)])
def test_few_groups_get_scipys_exact_p_value(sizes):
    values, deals = np.random.default_rng(1).normal(size=(20, sum(sizes))), Deals(*sizes, 1)
    signs = np.where(deals.first, 1 / sizes[0], -1 / sizes[1])
    expected = stats.permutation_test(
        np.split(values, sizes[:1], axis=1),
        lambda a, b, axis: 100 * abs(a.mean(axis) - b.mean(axis)),
        alternative="greater",
        axis=1,
    )
    found = deals.p_values(100 * abs(values @ signs.T), values != 0)
    assert found == pytest.approx(expected.pvalue)


def test_the_fitted_tail_is_near_that_of_all_the_deals(monkeypatch):
    data = group_means(np.random.default_rng(2), 60, (10, 10), shift=0.9)
    fitted = compared(*data, 10).p
    monkeypatch.setattr(permutation, "DRAWS", 100_000)
    exact, beyond = compared(*data, 10).p, fitted < 1 / 2001
    assert beyond.sum() > 10
    assert fitted.min() >= 1 / 92_378 - 1e-12
    assert 0.5 < np.median(fitted[beyond] / exact[beyond]) < 5


@pytest.mark.parametrize(
    ("sizes", "noise"), [((10, 10), (1, 1)), ((10, 10), (3, 1)), ((5, 20), (1, 1))]
)
def test_without_change_a_twentieth_of_the_words_pass(sizes, noise):
    found = compared(*group_means(np.random.default_rng(3), 1500, sizes, 0, noise), sizes[0])
    assert 0.03 < np.mean(found.p < 0.05) < 0.07
    assert stats.false_discovery_control(found.p).min() > 0.05
    assert found.overall_p > 0.01
    assert abs(found.change.mean()) < 0.01


@pytest.mark.parametrize("angle", [0.3, 1.0])
def test_the_interval_covers_the_true_change(angle):
    found = compared(*group_means(np.random.default_rng(4), 600, (10, 10), angle, (0.5, 0.5)), 10)
    true = 1 - np.cos(angle)
    assert 0.93 < np.mean((found.low <= true) & (true <= found.high)) < 0.998
    assert np.median(found.change) == pytest.approx(true, abs=0.01)
    assert found.overall_p == 1 / 2001


def test_frequency_is_tested_over_groups_and_not_over_uses():
    uses = np.random.default_rng(5).poisson(20, (4, 20)) * [[1], [1], [1], [500]]
    uses[0, :10], uses[1, 12] = 0, 2000
    usages = (Usage(side, *[np.zeros(0)] * 3) for side in np.split(uses, 2, axis=1))
    new, burst, steady, _ = compare_frequency(*usages, Deals(10, 10, 1), 25).p
    assert new < 1e-3
    assert min(burst, steady) > 0.05


def test_p_values_are_joined_over_pairs_and_corrected_over_words():
    nan = np.nan
    joint, corrected = joint_p_values(np.array([[0.04, 0.01, 0.012], [nan, 0.3, nan], [nan] * 3]))
    assert joint == pytest.approx([0.018, 0.3, nan], nan_ok=True)
    assert corrected == pytest.approx([0.036, 0.3, nan], nan_ok=True)


@pytest.mark.parametrize(
    ("texts", "length", "other", "groups"),
    [
        (50, 9, 50, 10),
        (12, 9, 80, 10),
        (80, 9, 12, 67),
        (40, 9, 4, 40),
        (900, 0, 9, 200),
        (30, 9, 2, 10),
    ],
)
def test_the_groups_of_two_periods_hold_equally_many_texts(texts, length, other, groups):
    periods = (np.tile([*[0] * size, -1], n) for n, size in ((texts, length), (other, 9)))
    assert groups_against(*map(period_of, periods)) == groups
