"""Each step of pairing against a plain computation with dense arrays or loops."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.sparse import csr_array

from crawls import crawl
from semkin.documents.features.cognates import sound_keys
from semkin.documents.pairing import cosines, glossary, ranking
from semkin.documents.pairing.prepared import PreparedCollection


@pytest.fixture(scope="module")
def collections():
    return tuple(
        PreparedCollection.read(c, list(crawl(c, range(n)).values()))
        for c, n in (("qaa", 30), ("qab", 25))
    )


def best_cells(scores, of_first, of_second):
    ranks = [(-scores).argsort(axis).argsort(axis) for axis in (1, 0)]
    return np.flatnonzero(((ranks[0] < of_first) | (ranks[1] < of_second)) & (scores > 0))


def test_a_document_has_each_features_root_count_and_mean_position():
    collection = PreparedCollection.read("en", ["cats dog catsup bird", "dog"])
    features = collection.features(
        csr_array(np.array([[1, 0], [0, 1], [1, 0], [0, 0]], np.float32))
    )
    np.testing.assert_allclose(features.toarray(), [[2**0.5 + 0.375j, 1 + 0.375j], [0, 1 + 0.5j]])


def test_sparse_cosines_score_and_search_as_dense_products(collections, monkeypatch):
    measure = cosines.SparseCosines.of_shared(
        collections, *(collection.texts.word_keys for collection in collections)
    )
    first, second = (matrix.toarray() for matrix in measure)
    np.testing.assert_allclose(np.linalg.norm(first.real, axis=1), 1, 1e-5)
    products = first.real[:, None] * second.real
    discounted = products * (1 - 3 * abs(first.imag[:, None] - second.imag))
    expected = np.stack([products.sum(2).ravel(), discounted.sum(2).ravel()], 1)
    cells = np.random.default_rng(0).permutation(len(expected))
    np.testing.assert_allclose(measure.scores(cells), expected[cells], atol=1e-5)
    np.testing.assert_array_equal(
        cosines.union(measure.nearest(3, 2)), best_cells(products.sum(2), 3, 2)
    )
    # With few steps to spend, only the features that cost the fewest are searched.
    steps = np.count_nonzero(first, axis=0) * np.count_nonzero(second, axis=0)
    monkeypatch.setattr(cosines, "STEPS_A_DOCUMENT", (steps[steps < 5].sum() + 0.5) / 55)
    met = np.flatnonzero(products[..., steps < 5].sum(2))
    np.testing.assert_array_equal(cosines.union(measure.nearest(30, 1)), met)


def test_dense_cosines_work_in_blocks(monkeypatch):
    monkeypatch.setattr(cosines, "_BLOCK_CELLS", 50)
    measure = cosines.DenseCosines.centred(
        *np.split(np.random.default_rng(0).random((35, 6), np.float32), [20])
    )
    expected = measure.first @ measure.second.T
    np.testing.assert_allclose(measure.scores(np.arange(300))[:, 0], expected.ravel(), atol=1e-6)
    np.testing.assert_array_equal(cosines.union(measure.nearest(2, 3)), best_cells(expected, 2, 3))


def test_a_glossary_links_each_term_to_its_best_by_phi_in_the_other_folds():
    random = np.random.default_rng(0)
    first = random.random((90, 12)) < random.uniform(0.1, 0.5, 12)
    second = np.hstack([first[:, ::-1], first[:, :3]]) ^ (random.random((90, 15)) < 0.1)
    folds = random.integers(glossary.FOLDS, size=90)
    with ThreadPoolExecutor(2) as pool:
        learnt = glossary.learn_glossaries(csr_array(first), csr_array(second), folds, pool)
    for fold, links in enumerate(learnt):
        x, y = first[folds != fold].astype(float), second[folds != fold].astype(float)
        a, b, n = x.sum(0)[:, None], y.sum(0), len(x)
        phi = (x.T @ y - 1 - a * b / n) / np.sqrt(a * b * (1 - a / (n + 1)) * (1 - b / (n + 1)))
        is_best = (phi == phi.max(0)) | (phi == phi.max(1, keepdims=True))
        strengths = is_best * phi * (phi**2 / np.outer(phi.max(1), phi.max(0))) ** 2
        strengths *= np.sqrt(strengths / np.maximum.outer(strengths.sum(1), strengths.sum(0)))
        strengths[strengths <= glossary.WEAKEST] = 0
        found = csr_array((links.strengths, (links.first, links.second)), shape=phi.shape).toarray()
        np.testing.assert_allclose(found, strengths, atol=1e-5)


def test_a_pair_cannot_confirm_itself(collections):
    terms, true = tuple(map(glossary.Terms.of, collections)), np.arange(24) * 26
    false = np.array([29 * 25 + 24])

    def score(pairs):
        with ThreadPoolExecutor(1) as pool:
            random = np.random.default_rng(0)
            cells, scores = glossary.compare_by_glossaries(terms, pairs, false, random, pool)
        return scores[cells == false[0], 0].item()

    assert score(np.append(true, false)) == score(true) > 0


@pytest.mark.parametrize("seed", range(3))
def test_margins_pairs_and_decoys(seed):
    scores = (
        np.random.default_rng(seed).uniform(0.5, 1, (14, 11)) ** 4
        + np.eye(14, 11) * np.arange(11) / 5
    )
    found = ranking.rank_pairs(np.arange(scores.size), scores.ravel(), scores.shape)

    def levels(matrix):
        return np.sort(matrix)[:, -ranking.NEIGHBOURS :].mean(1)

    margins = 2 * scores / np.add.outer(levels(scores), levels(scores.T))
    left, pairs = margins.copy(), []
    while left.any():
        pairs.append(np.unravel_index(left.argmax(), left.shape))
        left[pairs[-1][0]] = left[:, pairs[-1][1]] = 0
    assert found.cells.tolist() == [11 * i + j for i, j in pairs]
    assert found.margins == pytest.approx([margins[pair] for pair in pairs])

    def decoys(matrix, cells):
        held = {j: margin for (_, j), margin in zip(cells, found.margins, strict=True)}
        for i, j in cells:
            row = np.where(np.arange(matrix.shape[1]) == j, 0, matrix[i])
            would = 2 * row / (levels(row[None]) + levels(matrix.T))
            yield max((m for other, m in enumerate(would) if m > held.get(other, 0)), default=0)

    both = np.array([[*decoys(scores, pairs)], [*decoys(scores.T, [p[::-1] for p in pairs])]])
    sizes = np.array(scores.shape)
    for kept in (1, 2, 3):
        cut = found.margins[kept - 1]
        chance = [
            m - 1 for m in [*both[:, :kept].ravel(), *found.margins[kept:].repeat(2)] if m > 1
        ]
        tail = (sum(chance) / 2 + 0.7 * 10) / (len(chance) / 2 + 10)
        prior = 0.65 * np.exp(-(cut - 1) / tail) * 11 / sizes
        rates = ((both[:, :kept] > cut).sum(axis=1) + 1) / (kept + 1 / prior)
        false = np.mean((sizes - kept + 1) * rates) / (1 - rates.mean())
        assert found.likely_false[kept - 1] == pytest.approx(min(false, kept))
    assert (np.diff(found.false) >= 0).all()


def test_how_many_pairs_are_kept():
    false = np.array([0.1, 0.1, 0.1, 0.1, 0.2, 0.8, 1.7, 2.7])
    found = ranking.Ranking(np.arange(8), np.ones(8), false, false)
    assert [found.kept(share) for share in (None, 0.01, 0.03, 0.25, 1)] == [5, 0, 4, 7, 8]
    shares = [found.share_of_false(share) for share in (None, 0.01, 0.03, 1)]
    assert shares == pytest.approx([0.8 / 5, 0, 0.03, 2.7 / 8])
    assert found._replace(false=np.arange(1, 9) / 2).kept() == 0
    found = found._replace(margins=np.array([3.2, 3.1, 3, 2.9, 1.5, 1.4, 1.3, 1.2]))
    assert [found.kept(share) for share in (None, 0.25)] == [4, 7]


@pytest.mark.parametrize("words", [("colombo", "கொழும்பு", "コロンボ"), ("brazil", "ブラジル")])
def test_names_sound_alike_in_scripts_that_merge_consonants(words):
    keys = list(map(set, sound_keys([*words, "window"])))
    assert set.intersection(*keys[:-1])
    assert not keys[0] & keys[-1]
