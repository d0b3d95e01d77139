"""The variance over texts, on languages whose vectors are sums of what each text contributes."""

from dataclasses import replace

import numpy as np
import pytest

from semkin.analyses.atlas.tree import grow_tree
from semkin.analyses.similarity.words import relative_scores
from semkin.rsa import texts
from semkin.rsa.contrasts import differences, single_pairs
from semkin.rsa.panel import Design, Panel
from semkin.rsa.rows import unit_rows
from semkin.rsa.scores import score_pairs
from semkin.rsa.space import Space

CONCEPTS, DIMENSIONS = 80, 10
MEANINGS = np.random.default_rng(0).normal(size=(CONCEPTS, DIMENSIONS))
PARTS = [*([g for g in range(10) if g % 5 != k] for k in range(5)), range(5), range(5, 10)]


def sample(random, meanings=MEANINGS, noise=1.0):
    """Ten texts. Each pulls all the words of a few themes together, by a strength of its own."""
    themes = random.normal(size=(10, 3, DIMENSIONS))[:, random.integers(3, size=CONCEPTS)]
    strengths = random.exponential(2, (10, 1, 1))
    return meanings + strengths * themes + noise * random.normal(size=themes.shape)


def space(code, parts, keys=None):
    rows = unit_rows(parts.sum(axis=0), "cosine").astype(np.float32)
    refits = np.stack([unit_rows(parts[list(part)].sum(axis=0), "cosine") for part in PARTS], 1)
    names, counts = [f"c{n}" for n in range(CONCEPTS)], np.arange(CONCEPTS, 0, -1)
    keys = keys or [int.from_bytes(f"{code}{n}".encode()) for n in range(10)]
    return Space(code, names, counts, rows, names, None, rows, "", refits.astype("f2"), keys)


def scored(spaces, **options):
    return score_pairs(Panel(spaces, Design("cosine", 10, 0.8, 1)), **options)


def cells(rows):
    products = rows.astype(float) @ rows.astype(float).T
    off = ~np.eye(len(rows), dtype=bool)
    return off * (products - products[off].mean()) / products[off].std()


def test_the_movements_are_those_of_scoring_each_refit_afresh():
    random = np.random.default_rng(1)
    a, b = (space(code, sample(random, 3 * MEANINGS)) for code in "ab")
    fresh = np.array([np.mean(cells(a.refit(k)) * cells(b.adjusted)) for k in range(5)])
    found = texts.text_changes(scored([a, b]).panel, [("a", "b")])[0, 0, :, 0]
    assert np.corrcoef(found, fresh)[0, 1] > 0.9999
    assert found @ found == pytest.approx(4 * fresh.var(), rel=0.1)


def test_the_random_sums_take_out_the_noise_of_words_and_cells(monkeypatch):
    """What is left is the mean product of the movements of two cells that share no concept."""
    monkeypatch.setattr(texts, "SKETCH", 4000)
    monkeypatch.setattr(texts, "_CELLS_AT_ONCE", 20_000)
    random = np.random.default_rng(2)
    a, b = (space(code, sample(random, 2 * MEANINGS)) for code in "ab")
    other, refits = cells(b.adjusted), np.array([cells(a.refit(k)) for k in range(5)])
    score = np.vdot(cells(a.adjusted), other) / (CONCEPTS * (CONCEPTS - 1))
    moved = refits * other - score * refits**2 / 2
    moved -= moved.mean(axis=0)
    total = 0.0
    for i, j in zip(*np.triu_indices(CONCEPTS, 1), strict=True):
        rest = moved.sum((1, 2)) - 2 * (moved[:, i].sum(1) + moved[:, j].sum(1) - moved[:, i, j])
        total += 2 * moved[:, i, j] @ rest
    expected = 0.8 * total / np.prod(CONCEPTS - np.arange(4.0))
    source = texts.Source(5, texts.text_changes(scored([a, b]).panel, [("a", "b")])[:, 0])
    found, _ = texts.widen(np.zeros(1), np.ones(1), [source], lambda d: np.vecdot(d, d))
    whole = np.square(source.changes[..., 0]).sum()
    assert whole - found[0] == pytest.approx(whole - expected, rel=0.05)


def test_samples_of_one_pool_seldom_differ_once_texts_are_a_sample():
    random, pairs = np.random.default_rng(3), [("a", "b"), ("a", "c")]
    rejected = {False: 0, True: 0}
    for _ in range(100):
        spaces = [space(code, sample(random)) for code in "abc"]
        for over_texts in rejected:
            these = spaces if over_texts else [replace(one, refits=None) for one in spaces]
            scores = scored(these, pairs=pairs, scores=["adjusted"])
            (test,) = differences(scores, single_pairs(pairs), ["adjusted"])
            rejected[over_texts] += test.p < 0.05
    assert rejected[True] <= 7
    assert rejected[False] > 25


def test_what_the_same_texts_do_to_two_translations_cancels_in_their_difference():
    random = np.random.default_rng(4)
    other, shared = space("a", sample(random)), sample(random)
    twins = [space(code, shared + random.normal(0, 0.1, shared.shape)) for code in "bc"]
    margins = []
    for spaces in (twins, [replace(twin, text_keys=list(range(10))) for twin in twins]):
        tests = differences(scored([other, *spaces]), single_pairs([("a", "b"), ("a", "c")]))
        margins.append({test.score: test.ci_high - test.ci_low for test in tests})
    assert margins[1]["adjusted"] < margins[0]["adjusted"] / 5
    assert margins[1]["similarity"] == margins[0]["similarity"]


def test_samples_of_one_pool_seldom_make_a_supported_cluster(monkeypatch):
    monkeypatch.setattr("semkin.analyses.atlas.tree.REPLICATES", 100)
    random = np.random.default_rng(5)
    trees = [
        grow_tree(scored([space(code, sample(random)) for code in "abc"], scores=["adjusted"]))
        for _ in range(30)
    ]
    assert sum(tree[0].support >= 0.95 for tree in trees) <= 3


def test_changed_words_come_before_vague_ones():
    random, vague, changed = np.random.default_rng(6), slice(0, None, 8), [3, 29, 55]
    early = 5 * MEANINGS
    early[vague] *= 0.02
    late = early.copy()
    late[changed] = early[np.roll(changed, 1)]
    spaces = [space("a", sample(random, early, 3)), space("b", sample(random, late, 3))]
    firsts = [
        {*relative_scores(scored(these))[0].argsort()[:3].tolist()}
        for these in (spaces, [replace(one, refits=None) for one in spaces])
    ]
    assert firsts[0] == {*changed} != firsts[1]
