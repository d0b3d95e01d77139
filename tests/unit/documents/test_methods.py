"""Each method against a direct computation with dense arrays or scikit-learn."""

from collections import Counter
from functools import partial

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from scipy.stats import binomtest
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import cosine_similarity
from threadpoolctl import threadpool_limits

import synthetic
from pipeline import align, analyser
from semkin.documents import methods, model, ridge
from semkin.documents.encoder import Encodings
from semkin.documents.evaluation import Split, draw_splits, evaluate, true_ranks, wilson
from semkin.documents.features.bags import Idf, dense_product
from semkin.documents.paper import tables as paper
from semkin.documents.paper.meanings import WordSpace, euclidean, paper_score
from semkin.documents.reading import Document

RECORDS = {
    code: sorted(synthetic.aligned(code, 40), key=lambda r: r["topic"]) for code in ("en", "fr")
}
SPLIT = Split(np.arange(30), np.arange(30, 40))


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """As in the workflow. On a busy machine, BLAS's threads would mostly wait for each other."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="module")
def alignment():
    return align(**RECORDS)


def tfidf(language):
    """The fitted and the held-out documents, by scikit-learn."""
    words = [Counter(r["text"].replace(".", "").split()) for r in RECORDS[language]]
    counts = np.sqrt(DictVectorizer(sparse=False).fit_transform(words))
    rows = TfidfTransformer().fit(counts[:30]).transform(counts).toarray()
    return rows[:30], rows[30:]


def test_weights_are_tf_idf_also_for_unseen_words():
    texts = analyser().analyse(["a a b", "b c", "a new new"])
    rows = Idf.fit(texts.take([0, 1]).stems()).weigh(texts.stems()).matrix.toarray()
    counts = np.sqrt([[2, 1, 0, 0], [0, 1, 1, 0], [1, 0, 0, 2]])
    expected = TfidfTransformer().fit(counts[:2]).transform(counts).toarray()
    np.testing.assert_allclose(rows @ rows.T, expected @ expected.T, atol=1e-6)


@pytest.mark.parametrize("rows", [3, 200])
def test_products_and_distances_through_blas(rows):
    random = np.random.default_rng(0)
    left, right = (
        random.random((size, 80)) * (random.random((size, 80)) < 1 / np.arange(1, 81))
        for size in (rows, 150)
    )
    np.testing.assert_allclose(dense_product(csr_array(left), csr_array(right.T)), left @ right.T)
    np.testing.assert_allclose(euclidean(left, right), cdist(left, right), atol=1e-7)


def test_cl_esa(alignment):
    english, french = (held_out @ fitted.T for fitted, held_out in map(tfidf, RECORDS))
    found = methods.esa(alignment, SPLIT)("documents", "en", "fr")["cl-esa"]
    np.testing.assert_allclose(found, cosine_similarity(english, french), atol=1e-5)


def test_the_shared_space_is_ridge_regression_on_topics(alignment, monkeypatch):
    monkeypatch.setattr(ridge, "_PIECES_EACH", 1)
    expected = []
    for fitted, held_out in map(tfidf, RECORDS):
        guesses = (
            Ridge(ridge.PENALTY, fit_intercept=False).fit(fitted, np.eye(30)).predict(held_out)
        )
        expected.append(guesses - guesses.mean(axis=1, keepdims=True))
    projections = ridge.fit_projections(alignment.documents(SPLIT.fitted), seed=1)
    english, french = (
        projections[c].apply(t) for c, t in alignment.documents(SPLIT.held_out).items()
    )
    np.testing.assert_allclose(english @ french.T, cosine_similarity(*expected), atol=1e-3)


def test_the_index_scores_as_a_dense_product_and_prunes_the_weakest_postings(
    alignment, monkeypatch
):
    documents = alignment.documents(SPLIT.fitted)
    embedded = model.fit_embedders(documents, seed=1)["en"].embed(documents["en"])
    keys, places = embedded.keys.matrix.toarray(), embedded.vectors
    expected = (5 * keys @ keys.T + places @ places.T) / 6
    np.testing.assert_allclose(
        model.InvertedIndex.of(embedded).scores(embedded), expected, atol=1e-5
    )
    monkeypatch.setattr(model, "MAX_POSTINGS", 3)
    kept = np.sort(model.InvertedIndex.of(embedded).postings.toarray())
    np.testing.assert_array_equal(kept[:, -3:], np.sort(keys.T)[:, -3:])
    assert not kept[:, :-3].any()


def test_the_default_finds_topics_with_no_shared_spelling_and_never_sees_the_held_out(alignment):
    scorer = partial(methods.default, split=SPLIT, seed=1, encodings={})
    scores = scorer(alignment)("documents", "en", "fr")["default"]
    assert (true_ranks(scores) == 1).all()
    np.testing.assert_array_equal(scorer(alignment)("documents", "fr", "en")["default"], scores.T)
    changed = {
        code: [*records[:39], records[39] | {"text": "other words"}]
        for code, records in RECORDS.items()
    }
    again = scorer(align(**changed))("documents", "en", "fr")["default"]
    np.testing.assert_allclose(again[:9, :9], scores[:9, :9], atol=1e-6)


def test_meanings_join_words_with_the_same_frequencies_in_topics():
    texts = {
        "en": analyser().analyse(["cat cat cat sun", "dog dog dog sun"]),
        "fr": analyser().analyse(["chat " * 6 + "soleil " * 2, "chien chien chien soleil 7"]),
    }
    space = WordSpace(texts)
    assert sorted(space.stems["fr"].matrix.T.toarray().tolist()) == [
        [0, 0.75],
        [0.25, 0.25],
        [0.75, 0],
    ]
    meanings = space.cluster(3, seed=1)
    english, french = (
        analyser().analyse([t]) for t in ("dog sun unknown dog", "chien soleil chien")
    )
    assert (
        meanings.sequences("en", english)[0].tolist()
        == meanings.sequences("fr", french)[0].tolist()
    )
    assert sorted(meanings.bags("en", english)[0]) == pytest.approx([0, 1 / 3, 2 / 3])


def test_the_papers_score():
    distances, right = np.array([[1, 2, 4], [0, 1, 1.0]]), np.array([[0, 1, 1], [1, 0, 0]], bool)
    assert paper_score(distances, right) == pytest.approx([(1 + 1 / 16) / (9 + 1 + 1 / 16), 1])


def test_the_papers_tables(alignment):
    documents = {
        code: [Document(**record) for record in records] for code, records in RECORDS.items()
    }
    queries = {"fr": [documents["fr"][3]]}
    tables = paper.replicate(
        alignment, documents, queries, SPLIT, example="topic 1", number=20, seed=1
    )
    words = documents["en"][1].text.replace(".", "").split()
    stem, count = Counter(words).most_common(1)[0]
    assert list(tables["words"][0].values()) == ["en", "Topic 1", 1, stem, count, count / 1.92]
    assert " ".join(words).count(tables["phrases"][0]["phrase"]) >= 2
    (row,) = tables["neighbours"]
    assert (row["neighbour_1"], row["score"]) == ("Topic 11 (fr)", pytest.approx(1))
    assert sum(row["stems"] for row in tables["meanings"]) == 2 * synthetic.CONCEPTS
    assert sum(row["fr"] for row in tables["bags"]) == pytest.approx(1)
    assert [row["meanings"] for row in tables["scores"]] == list(paper.NUMBERS_OF_MEANINGS)


def test_encoder_scores_favour_one_close_chunk_for_short_queries_only():
    x, y = np.eye(2, dtype=np.float32)
    between = (x + y) / np.float32(2**0.5)
    documents = Encodings.of(np.array([x, y, y, y, between]), [4, 1])
    short, long = documents.scores(Encodings.of(np.array([x] * 21), [1, 20]))
    assert short == pytest.approx([np.log((np.exp(20) + 3) / 4) / 20, 0.5**0.5])
    assert long == pytest.approx(short / 20 + np.array([0.1**0.5, 0.5**0.5]) * 19 / 20)


def test_ties_count_against_a_method():
    scores = np.array([[1, 1, 0], [0, 2, 1], [0, 0, np.nan]])
    assert true_ranks(scores).tolist() == [2, 1, 3]


def test_results_pool_splits_and_count_each_topic_once():
    splits = draw_splits(10, 0.3, 5, seed=1)
    assert all(sorted([*split.fitted, *split.held_out]) == list(range(10)) for split in splits)
    scores = {"m": np.array([[3, 0, 0], [0, 3, 0], [3, 2, 1]])}
    kind, result = next(evaluate(lambda _: lambda *_: scores, ["en", "fr"], splits))
    assert (kind, *result[:5]) == ("documents", "m", "en", "fr", 15, 3)
    assert (result.p_at_1, result.mrr) == pytest.approx((2 / 3, 7 / 9))
    topics = len({topic for split in splits for topic in split.held_out})
    assert (result.ci_low, result.ci_high) == wilson(2 / 3, topics)


@pytest.mark.parametrize("hits", [0, 7, 20])
def test_the_interval_is_wilsons(hits):
    assert wilson(hits / 20, 20) == pytest.approx(
        binomtest(hits, 20).proportion_ci(method="wilson")
    )
