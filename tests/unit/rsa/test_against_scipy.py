from dataclasses import replace

import numpy as np
import pytest
from scipy.interpolate import BSpline
from scipy.spatial.distance import pdist, squareform
from scipy.stats import chisquare, pearsonr, t

from semkin.analyses.similarity.table import similarity_table
from semkin.io.errors import UserError
from semkin.io.tables import read_records
from semkin.rsa import correlation, geometry, permutations
from semkin.rsa.pairings import Pairings
from semkin.rsa.panel import Design, Panel
from semkin.rsa.randomness import draw_orders, random_stream
from semkin.rsa.rows import unit_rows
from semkin.rsa.scores import score_pairs
from semkin.rsa.shuffles import Shuffles
from semkin.rsa.space import Space
from semkin.rsa.subsamples import draw_subsamples
from semkin.vectors.word_vectors import Vectors

WORDS = 70
pytestmark = pytest.mark.parametrize("distance", ["correlation", "cosine"])


def vocabularies(strength=1.0):
    """400 words, of which the first are the concepts."""
    random = np.random.default_rng(3)
    shared, words = random.normal(size=(400, 4)), [f"c{n}" for n in range(400)]
    for width in (12, 9):
        values = strength * shared @ random.normal(size=(4, width))
        values += random.normal(0.5, 1, values.shape)
        counts = np.exp(random.gamma(3, 1, 400)).astype(np.int64) + 4
        yield Vectors(words, counts, values.astype(np.float32))


def select(language, vectors, words=WORDS):
    return Space.select(language, vectors, {word: word for word in vectors.words[:words]})


def spaces(strength=1.0, words=WORDS):
    return map(select, ("en", "fr"), vocabularies(strength), [words] * 2)


def compare(*both, threads=1, **design):
    panel = Panel(both, Design(**design), threads)
    scores = score_pairs(panel)
    return similarity_table(scores, permutations.permutation_tests(panel, panel.pairs))[0]


def score(first, second, distance):
    return pearsonr(*(pdist(v.astype(float), distance) for v in (first, second))).statistic


def shuffled_score(shuffles, draw, words, distance):
    return score(*(shuffles.shuffled(draw, side, words) for side in (0, 1)), distance)


def adjusted_distances(vectors):
    """From B-splines and their hat matrix."""
    centred = vectors.values - vectors.values.mean(axis=1, keepdims=True, dtype=float)
    unit, x = centred / np.linalg.norm(centred, axis=1, keepdims=True), np.log(vectors.counts)
    inner = np.unique(np.sort(x)[::-1][[32, 45, 64, 90, 128, 181, 256]])
    basis = BSpline.design_matrix(x, [*[x.min()] * 4, *inner, *[x.max()] * 4], 3).toarray()
    hat = (basis @ np.linalg.pinv(basis))[:WORDS]
    free = np.sqrt(1 - hat.diagonal())
    distances = squareform(pdist(unit[:WORDS] - hat @ unit, "cosine"))
    return distances - hat[:, :WORDS] / np.outer(free, free)


def among(x, y, first, second):
    """The score of two matrices, with each one's words in its own order."""
    cells = (matrix[rows][:, rows] for matrix, rows in ((x, first), (y, second)))
    return np.corrcoef([squareform(matrix, checks=False) for matrix in cells])[0, 1]


def test_rdm_and_its_file(distance, tmp_path):
    space, _ = spaces()
    space.concepts[:2] = ['=say "hi"', "NA"]
    space.save(tmp_path / "space")
    Space.load(tmp_path / "space").save_rdm(distance, tmp_path / "rdm.tsv")
    records = list(read_records(tmp_path / "rdm.tsv"))
    assert [record.pop("concept") for record in records] == space.concepts
    assert list(records[0])[:3] == ['\'=say "hi"', "NA", "c2"]
    found = np.array([list(record.values()) for record in records], float)
    np.testing.assert_allclose(found, squareform(pdist(space.values, distance)), atol=1e-7)


def test_every_column_of_a_row(distance, monkeypatch):
    monkeypatch.setattr(geometry, "_BLOCK", 32)
    monkeypatch.setattr(geometry, "_DRAWS_AT_ONCE", 300)
    monkeypatch.setattr(correlation, "_CELLS_AT_ONCE", 1)
    monkeypatch.setattr("semkin.rsa.rows._WORDS_AT_ONCE", 64)
    a, b = spaces(strength=0.17)  # Weak, so that no p-value is at its floor.
    found = compare(a, b, distance=distance, draws=1000, fraction=0.8, seed=5)

    words, expected = np.arange(WORDS), {}
    adjusted = list(map(adjusted_distances, vocabularies(0.17)))
    plain = [squareform(pdist(space.values.astype(float), distance)) for space in (a, b)]
    for matrices, names in (
        (adjusted, ("adjusted", "adjusted_low", "adjusted_high")),
        (plain, ("similarity", "ci_low", "ci_high")),
    ):
        left_out = [among(*matrices, *[np.delete(words, word)] * 2) for word in words]
        margin = t.ppf(0.975, WORDS - 1) * np.sqrt((WORDS - 1) * np.var(left_out))
        ends = among(*matrices, words, words) + np.array([0, -margin, margin])
        expected |= zip(names, ends, strict=True)
    masks = draw_subsamples(WORDS, Design(distance, 1000, 0.8, 5))
    assert set(masks.sum(axis=1)) == {56}
    scores = np.sort([among(*plain, mask, mask) for mask in masks])
    expected |= {"subsample_mean": scores.mean(), "subsample_sd": scores.std(ddof=1)}
    expected |= {"subsample_low": scores[24], "subsample_high": scores[974]}

    nulls, tenths = {}, np.argsort(np.argsort(b.counts, kind="stable")) // 7
    for name, bands, matrices in (("p_nht1", 0 * words, plain), ("p_frequency", tenths, adjusted)):
        orders = draw_orders(bands, 1000, random_stream(5, "orders"))
        nulls[name] = [among(*matrices, words, order) for order in orders]
    shuffles = Shuffles(a.values, b.values, 1000, seed=5)
    nulls["p_nht2"] = [shuffled_score(shuffles, draw, WORDS, distance) for draw in range(1000)]
    for name, null in nulls.items():
        observed = expected["adjusted"] if name == "p_frequency" else scores.mean()
        expected[name] = (1 + np.sum(null > observed)) / 1001
        assert 0.002 < expected[name] < 0.99

    assert found == compare(a, b, distance=distance, draws=1000, fraction=0.8, seed=5, threads=3)
    assert found[:4] == ("en", "fr", distance, WORDS)
    expected |= dict.fromkeys(["excess", "excess_low", "excess_high"])  # They need four languages.
    assert dict(list(found._asdict().items())[4:]) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("words", [WORDS, 10])
def test_each_null_score(distance, words):
    a, b = spaces(words=words)
    x, y = unit_rows(a.values, distance), unit_rows(b.values, distance)
    orders = draw_orders(np.zeros(words, int), 20, np.random.default_rng(1))
    expected = [score(a.values, b.values[order], distance) for order in orders]
    assert Pairings(x, y, orders).scores(orders) == pytest.approx(expected, abs=1e-6)

    raw = Shuffles(a.values, b.values, 20, seed=1)
    expected = [shuffled_score(raw, draw, words, distance) for draw in range(20)]
    found = Shuffles(x, y, 20, seed=1).scores(np.arange(20), words)
    assert found == pytest.approx(expected, abs=1e-5)


def test_a_pair_gets_the_same_row_whatever_languages_are_beside_it(distance):
    a, b = spaces(strength=0.17)
    design = {"distance": distance, "draws": 120, "fraction": 0.8, "seed": 5}
    others = [
        replace(space, language=f"{space.language}-x", values=space.values[::-1])
        for space in (a, b)
    ]
    panel = Panel([others[0], a, others[1], b], Design(**design))
    scores = score_pairs(panel)
    table = similarity_table(scores, permutations.permutation_tests(panel, panel.pairs))
    but_excess = slice(-3)
    assert table[4][but_excess] == pytest.approx(compare(a, b, **design)[but_excess], abs=1e-12)


def test_rows_are_shuffled_uniformly_and_independently(distance):
    rows = unit_rows(np.tile([1.0, 2, 4, 9], (60, 1)), distance)
    shuffles = Shuffles(rows[:60], rows[:60], draws=40, seed=1)
    shuffled = np.vstack([shuffles.shuffled(*place, 60) for place in np.ndindex(40, 2)])
    orders, counts = np.unique(shuffled.argsort(axis=1), axis=0, return_counts=True)
    assert len(orders) == 24
    assert chisquare(counts).pvalue > 0.01
    assert len(np.unique(shuffled.reshape(80, -1), axis=0)) == 80


def test_a_strong_pair_reaches_the_floor_and_never_zero(distance):
    found = compare(*spaces(3), distance=distance, draws=99, fraction=0.8, seed=1)
    assert found.p_nht1 == found.p_nht2 == found.p_frequency == 0.01


def test_equal_counts_and_degenerate_vectors(distance):
    en, fr = vocabularies()
    en.counts[:], fr.counts[1:] = 5, 5
    a, b = select("en", en), select("fr", fr)
    options = {"distance": distance, "draws": 20, "fraction": 0.8, "seed": 1}
    assert 0.2 < compare(a, b, **options).adjusted < 1
    a.values[:] = 0
    with pytest.raises(UserError, match="nothing to correlate"):
        compare(a, b, **options)
    with pytest.raises(ValueError, match="different concepts"):
        compare(b, next(spaces(words=30)), **options)
