"""The checks against the other method, people's ratings and a language model."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr

import synthetic
from project import costly, of_rules
from semkin.api import Vectors, evaluate, model_vectors, train
from tiny_model import tiny_model

PAIRS = list(combinations(range(0, 120, 5), 2)) + list(combinations(range(0, 120, 8), 2))[1::2]


def rate(project, name, label):
    """Words of one topic are rated higher."""
    rows = [[label(a), label(b), str(5 * ((a - b) % 8 == 0) + a % 2)] for a, b in PAIRS]
    return synthetic.write_rows(project / name, [["first", "second", "score"], *rows], ";").name


def test_the_default_run_repeats_its_scores_by_svd(finished):
    rows, words = finished.records("results/method.tsv"), finished.records("results/concepts.tsv")
    assert [row["method"] for row in rows] == ["glove"] * 3 + ["svd"] * 3
    assert [row["adjusted"] for row in rows[:3]] == [row["adjusted"] for row in finished.records()]
    distances = []
    for code in finished.config["languages"]:
        trained = train(
            finished / f"{code}.txt", code, method="svd", lemmas=True, dimensions=16, window=5
        )
        saved = Vectors.load(finished / f"results/languages/{code}/svd.bin")
        assert saved.values.tobytes() == trained.values.tobytes()
        distances.append(
            pdist(trained.values[[trained.rows[row[code]] for row in words]], "correlation")
        )
    expected = np.corrcoef(distances)[np.triu_indices(3, 1)]
    assert [float(row["similarity"]) for row in rows[3:]] == pytest.approx(expected, abs=1e-5)
    assert "The second method here is SVD." in (finished / "results/report.html").read_text()


@pytest.mark.usefixtures("sketches")
def test_a_run_by_svd_trains_glove_only_when_asked(again, finished):
    again.config["method"] = "svd"
    jobs = again.run()
    assert (costly(jobs), len(of_rules(jobs, "factor_counts"))) == (set(), 3)
    both = finished.records("results/method.tsv")
    assert [row["adjusted"] for row in again.records()] == [row["adjusted"] for row in both[3:]]
    assert "by GloVe" not in (again / "results/report.html").read_text()
    again.run("method")
    assert again.records("results/method.tsv") == both[3:] + both[:3]


def test_ratings_of_words_and_of_concepts(again):
    files = {c: again / f"results/languages/{c}/vectors.bin" for c in again.config["languages"]}
    Vectors.load(files["de"]).save_text(again / "de.vec")
    words = rate(again, "de.csv", lambda n: synthetic.word("de", n))
    concepts = rate(again, "concepts.csv", "c{}".format)
    again.config |= {"vectors": {"de": "de.vec"}, "ratings": [concepts, "{language}.csv"]}
    again.config["analyses"] = ["ratings"]
    assert not costly(again.run())
    rows = again.records("results/ratings.tsv")
    assert [(row["language"], row["ratings"]) for row in rows] == [
        *((code, concepts) for code in files),
        ("de", words),
    ]
    expected = evaluate(files, again / concepts, again / "lexicon.tsv")
    for row, agreement in zip(rows, [*expected, expected[-1]], strict=True):
        found = [float(row[column]) for column in ("pairs", "spearman", "ci_low", "ci_high")]
        assert found == pytest.approx([len(PAIRS), *agreement[-3:]], abs=1e-4)
        assert agreement.ci_low > 0
    assert "and people’s ratings runs from 0." in (again / "results/report.html").read_text()


@pytest.mark.parametrize(
    ("change", "target", "message"),
    [
        ({}, "ratings", "no ratings to score"),
        ({"ratings": {"en": "en.txt"}}, "all", "two words and their score"),
        ({}, "models", "no model to score"),
        ({"models": {"m": {"name": "./lost"}}}, "all", "./lost is no folder"),
        ({"models": {"m": {"name": ".", "revision": "v1"}}}, "all", "has no revisions"),
        ({"models": {"a/b": {"name": "a/b"}}}, "all", "only letters"),
        ({"models": {"m": {"name": "a/b", "layers": [-1]}}}, "all", "less than the minimum"),
    ],
)
def test_mistakes_stop_the_run_before_any_job(fresh, change, target, message):
    fresh.config |= change
    assert not fresh.run(target, fails=True)
    assert message in fresh.output
    assert "Traceback" not in fresh.output


@pytest.mark.extras
def test_a_models_layers(again):
    pytest.importorskip("transformers")
    folder, codes = tiny_model(again / "tiny"), again.config["languages"]
    again.config["ratings"] = {"fr": rate(again, "fr.csv", lambda n: synthetic.word("fr", n))}
    again.config["models"] = {"all": {"name": "tiny"}, "one": {"name": "tiny", "layers": [1]}}
    assert not costly(again.run())
    words = {code: [synthetic.word(code, n) for n in range(120)] for code in codes}
    layers = {code: model_vectors(folder, words[code]) for code in codes}
    rows = again.records("results/models.tsv")
    assert len(rows) == (3 + 1) * (3 + 3 + 1)
    for row in rows:
        a, b = (layers[row[f"language_{side}"]][int(row["layer"])].values for side in "ab")
        if row["comparison"] == "ratings":
            cosines = [-pdist(a[list(pair)], "cosine")[0] for pair in PAIRS]
            scores = [5 * ((x - y) % 8 == 0) + x % 2 for x, y in PAIRS]
            assert float(row["spearman"]) == pytest.approx(spearmanr(cosines, scores)[0], abs=1e-4)
            continue
        if row["comparison"] == "own vectors":
            trained = Vectors.load(again / f"results/languages/{row['language_a']}/vectors.bin")
            b = trained.values[[trained.rows[word] for word in words[row["language_a"]]]]
        expected = np.corrcoef(pdist(a, "correlation"), pdist(b, "correlation"))[0, 1]
        assert float(row["similarity"]) == pytest.approx(expected, abs=1e-4)
        assert float(row["adjusted_low"]) < float(row["adjusted"]) < float(row["adjusted_high"])

    tests = again.records("results/model_layers.tsv")
    assert len(tests) == (3 + 1) * (2 + 2 + 1)
    for start in range(0, 15, 3):
        values = {row["layer"]: float(row["value"]) for row in tests[start : start + 3]}
        for row in tests[start : start + 3]:
            assert row["best_layer"] == max(values, key=values.get)
            gap = values[row["layer"]] - max(values.values())
            assert float(row["difference"] or 0) == pytest.approx(gap, abs=1e-5)
            assert not gap or float(row["difference_low"]) < gap < float(row["difference_high"])
    page = (again / "results/report.html").read_text()
    assert "The languages of the model all are most alike in layer" in page
    assert "Layer 1 of the model one" in page

    again.config["statistics"]["distance"] = "cosine"
    jobs = again.run("models")
    assert "score_models/all" in jobs
    assert not of_rules(jobs, "run_model")
