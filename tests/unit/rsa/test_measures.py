"""Each measure against a plain reference, on all the words and without each block."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.stats import pearsonr, spearmanr, t

import synthetic
from semkin.analyses.measures.cognates import scores_without_alike_words, spelled_alike
from semkin.analyses.measures.domains import class_means, class_scores
from semkin.analyses.measures.table import measures_table
from semkin.analyses.similarity.words import neighbours, relative_scores, word_scores
from semkin.rsa import geometry, jackknife, measures
from semkin.rsa.scores import score_pairs


@pytest.fixture
def sides(monkeypatch):
    monkeypatch.setattr(geometry, "_BLOCK", 32)
    monkeypatch.setattr(jackknife, "BLOCKS", 8)
    panel = synthetic.panel(synthetic.families((1, 1), 80, noise=0.3))
    return panel.sides(panel.pairs[0], "similarity")


def on_each_mask(reference, first, second):
    return pytest.approx([reference(first.rows[m], second.rows[m]) for m in first.masks], abs=1e-9)


def off_diagonal(matrix):
    return matrix[~np.eye(len(matrix), dtype=bool)]


def test_spearman_with_and_without_ties(sides):
    def reference(x, y):
        return spearmanr(
            *((rows @ rows.T)[np.triu_indices(len(x), 1)] for rows in (x, y))
        ).statistic

    assert measures.spearman(*sides) == on_each_mask(reference, *sides)
    tied = [geometry.Geometry(np.sign(side.rows[:, :4]) / 2, side.masks) for side in sides]
    assert measures.spearman(*tied) == on_each_mask(reference, *tied)


def test_cka_is_the_cosine_of_u_centred_kernels(sides):
    def u_centred(rows):
        kernel, n = rows @ rows.T, len(rows)
        np.fill_diagonal(kernel, 0)
        sums = kernel.sum(axis=0) / (n - 2)
        kernel += kernel.sum() / (n - 1) / (n - 2) - sums - sums[:, None]
        return kernel[~np.eye(n, dtype=bool)]

    def reference(x, y):
        return 1 - cdist([u_centred(x)], [u_centred(y)], "cosine").item()

    assert measures.cka(*sides) == on_each_mask(reference, *sides)


def test_cka_is_not_raised_by_many_dimensions():
    noise = np.random.default_rng(1).normal(size=(2, 60, 500))
    panel = synthetic.panel(dict(zip("ab", noise, strict=True)))
    assert abs(measures.cka(*panel.sides(("a", "b"), "similarity"))[0]) < 0.08


def test_overlap(sides):
    def reference(x, y):
        near = (cdist(rows, rows, "cosine").argsort(axis=1)[:, 1:11] for rows in (x, y))
        return np.mean([len({*a} & {*b}) / 10 for a, b in zip(*near, strict=True)])

    assert measures.overlap(*sides) == on_each_mask(reference, *sides)


def test_adjusted_overlap_is_set_against_what_the_bands_of_frequency_give(sides):
    bands = np.random.default_rng(1).integers(4, size=(2, 80))
    links, rates = [], []
    for side, band in zip(sides, bands, strict=True):
        ranks = cdist(side.rows, side.rows, "cosine").argsort(axis=1).argsort(axis=1)
        links.append(off_diagonal(ranks <= 10))
        kinds = off_diagonal(4 * band[:, None] + band)
        rates.append(np.array([links[-1][kinds == kind].mean() for kind in kinds]))
    found, expected = (np.sum(x * y) / 800 for x, y in (links, rates))
    banded = (replace(side, bands=band) for side, band in zip(sides, bands, strict=True))
    excess = (found - expected) / (1 - expected)
    assert measures.overlap(*banded)[0] == pytest.approx(10 / 79 + 69 / 79 * excess)


def test_translation(sides):
    hits = []
    for word in range(80):
        fitted = np.arange(80) % 5 != word % 5
        x, y = (side.rows - side.rows[fitted].mean(axis=0) for side in sides)
        cosines = 1 - cdist(x @ orthogonal_procrustes(x[fitted], y[fitted])[0], y, "cosine")
        for matrix in (cosines, cosines.T):
            hits.append(
                (2 * matrix[word] - np.sort(matrix, axis=0)[-10:].mean(axis=0)).argmax() == word
            )
    assert 0.1 < np.mean(hits) < 0.9
    assert measures.translation(*sides)[0] == pytest.approx(np.mean(hits))


def test_a_rotated_copy_of_other_dimensions_scores_one_and_unrelated_vectors_zero():
    random = np.random.default_rng(2)
    x = random.normal(size=(200, 20))
    x -= x.mean(axis=1, keepdims=True)
    wide = (
        x @ np.linalg.qr(np.column_stack([np.ones(31), random.normal(size=(31, 20))]))[0][:, 1:].T
    )
    panel = synthetic.panel({"a": x, "copy": wide, "noise": random.normal(size=(200, 150))})
    rows = measures_table(panel, measures.measure_pairs(panel, panel.pairs))
    assert [row.measure for row in rows[:5]] == [
        "pearson",
        "spearman",
        "cka",
        "overlap",
        "translation",
    ]
    assert [row.value for row in rows[:5]] == pytest.approx([1] * 5)
    assert [row.value for row in rows[5:10]] == pytest.approx([0, 0, 0, 0.05, 0], abs=0.03)


def test_intervals_come_from_leaving_out_blocks(sides):
    panel = synthetic.panel(synthetic.families((1, 1), 80, noise=0.3))
    rows = measures_table(panel, measures.measure_pairs(panel, panel.pairs))
    assert ((~panel.blocks).sum(axis=0) == 1).all()
    value, *left_out = measures.spearman(*sides)
    margin = t.ppf(0.975, 7) * np.sqrt(7 * np.var(left_out))
    assert rows[1][4:7] == pytest.approx([value, value - margin, value + margin])
    assert [row.adjusted is None for row in rows] == [False] * 4 + [True]


def by_word(x, y):
    rows = zip(*(squareform(pdist(values, "correlation")) for values in (x, y)), strict=True)
    return np.array(
        [pearsonr(np.delete(a, n), np.delete(b, n))[0] for n, (a, b) in enumerate(rows)]
    )


def test_scores_by_word_and_class(sides):
    members = np.array([np.arange(80) < 30, np.arange(80) % 2 == 0])
    for mask, found in zip(sides[0].masks, class_means(*sides, members).T, strict=True):
        words = by_word(*(side.rows[mask] for side in sides))
        assert found == pytest.approx([words[member[mask]].mean() for member in members])


def test_words_that_were_moved_are_found_with_their_domain_and_neighbours():
    vectors = synthetic.families((2,), noise=0.1)
    x, y = vectors.values()
    y[10:18] *= -1
    panel = synthetic.panel(vectors)
    rows = list(word_scores(score_pairs(panel), per_pair=8))
    assert {row.concept for row in rows[120:]} == {f"c{n}" for n in range(10, 18)}
    assert {r.concept: r.similarity for r in rows[:120]} == pytest.approx(
        dict(zip(panel.concepts, by_word(x, y), strict=True))
    )

    domains = ["moved" if 10 <= n < 18 else "tiny" if n < 2 else "rest" for n in range(120)]
    moved, rest, tiny = list(class_scores(panel, {"domain": domains, "pos": [""] * 120}))[3:]
    assert moved.adjusted_high < 0 < rest.adjusted_low
    assert (tiny.words, tiny.ci_low, tiny.median_occurrences, tiny.median_rank) == (
        2,
        None,
        75_000,
        None,
    )

    x[1:4] = x[0] + 0.01 * x[1:4]
    first = neighbours(synthetic.panel({code: np.roll(v, 60, 0) for code, v in vectors.items()}))
    assert set(list(first)[60].neighbours.split(", ")[:3]) == {"c61", "c62", "c63"}


def test_swapped_words_come_first_though_rare_ones_score_lower():
    random = np.random.default_rng(4)
    root, noise = random.normal(size=(600, 40)), np.linspace(0.3, 0.9, 600)[:, None]
    vectors = {code: root + noise * random.normal(size=root.shape) for code in "abc"}
    swapped = [8, 30, 250, 300, 560, 599]
    vectors["a"][swapped] = vectors["a"][[30, 8, 300, 250, 599, 560]]
    panel = synthetic.panel(vectors)
    scores = score_pairs(panel)
    frequency = np.log(synthetic.zipf(600))
    assert pearsonr(scores["b", "c"]["adjusted by word"], frequency)[0] > 0.4
    for row in relative_scores(scores):
        assert abs(pearsonr(row, frequency)[0]) < 0.1
    rows = list(word_scores(scores))
    for first in (rows[:6], rows[600:606]):
        assert {row.concept for row in first} == {f"c{n}" for n in swapped}
    assert next(row[6:10] for row in rows if row.concept == "c1") == (50_000, 50_000, None, None)


def test_words_that_few_languages_have_do_not_crowd_those_that_differ_most():
    random = np.random.default_rng(5)
    root = random.normal(size=(600, 40))
    vectors = {code: root + random.normal(size=root.shape) for code in "abcdefgh"}
    few = np.arange(600) % 2 == 1
    panel = synthetic.panel(vectors, lacking=dict.fromkeys("cdefgh", few))
    mean = relative_scores(score_pairs(panel))[0]
    assert 0.35 < few[np.argsort(mean)[:60]].mean() < 0.65


def test_alike_spellings():
    pairs = [("night", "nacht"), ("nation", "nazione"), ("dog", "chien"), ("water", "eau")]
    assert spelled_alike(*zip(*pairs, strict=True)).tolist() == [True, True, False, False]


def test_the_score_without_alike_words_is_that_of_the_rest():
    vectors = synthetic.families((3,))
    a, b, c = vectors
    words = {a: ["aaaa"] * 120, b: ["aaab"] * 30 + ["bbbb"] * 90, c: ["ффф"] * 105 + ["АААА"] * 15}
    rows = list(scores_without_alike_words(synthetic.panel(vectors, words=words)))
    assert [(row.concepts, row.words) for row in rows] == [
        ("pair", 90),
        ("pair", 105),
        ("pair", 120),
        *[("common", 75)] * 3,
    ]
    for row, keep in ((rows[0], slice(30, None)), (rows[3], slice(30, 105))):
        expected = pearsonr(
            *(pdist(vectors[code][keep].astype(float), "correlation") for code in (a, b))
        )[0]
        assert row.ci_low < row.similarity == pytest.approx(expected)
        whole = pearsonr(*(pdist(vectors[code].astype(float), "correlation") for code in (a, b)))[0]
        assert row.change_low < row.change == pytest.approx(expected - whole)
    uncounted = scores_without_alike_words(synthetic.panel(vectors, words=words, counts={c: None}))
    assert [row.adjusted for row in uncounted][:3] == [rows[0].adjusted, None, None]
    words[c] = words[a]
    assert list(scores_without_alike_words(synthetic.panel(vectors, words=words)))[1][3:5] == (
        0,
        None,
    )
