import gzip
import json
import re
import shutil

import numpy as np
import pytest
from matplotlib.image import imread
from scipy.spatial.distance import pdist, squareform

import synthetic
from project import TABLE, of_rules

COLUMNS = (
    "language_a language_b distance words similarity ci_low ci_high subsample_mean subsample_sd "
    "subsample_low subsample_high p_nht1 p_nht2 adjusted adjusted_low adjusted_high p_frequency "
    "excess excess_low excess_high"
)


def test_the_table_has_its_columns_and_finds_the_shared_structure(finished):
    records = finished.records()
    assert " ".join(records[0]) == COLUMNS
    pairs = [(record["language_a"], record["language_b"]) for record in records]
    assert pairs == [("en", "fr"), ("en", "de"), ("fr", "de")]
    for record in records:
        assert float(record["adjusted_low"]) > 0.3
        assert all(re.fullmatch(r"0\.0*[1-9]\d{5,}", cell) for cell in list(record.values())[4:-3])


def test_the_run_ends_with_the_table_and_where_it_is(finished):
    assert f"{float(finished.records()[0]['similarity']):.3f} (" in finished.output
    assert f"In {finished / 'results'}:" in finished.output
    assert imread(finished / "results/similarity.png").shape[1] > 900


def test_the_score_follows_from_the_files_that_users_can_open(again):
    again.run("vectors")
    concepts, triangles = again.records("results/concepts.tsv"), []
    for code in ("en", "fr"):
        rows = again.records(f"results/languages/{code}/rdm.tsv")
        assert [row.pop("concept") for row in rows] == [row["concept"] for row in concepts]
        triangles.append(squareform(np.array([list(row.values()) for row in rows], float)))
        lines = (again / f"results/languages/{code}/vectors.vec").read_text().splitlines()[1:]
        vectors = {word: values for word, *values in map(str.split, lines)}
        chosen = np.array([vectors[row[code]] for row in concepts], float)
        np.testing.assert_allclose(triangles[-1], pdist(chosen, "correlation"), atol=1e-4)
    assert float(again.records()[0]["similarity"]) == pytest.approx(
        np.corrcoef(triangles)[0, 1], abs=1e-6
    )


def test_the_corpus_table(finished):
    english = finished.records("results/corpora.tsv")[0]
    assert (english["language"], english["documents"], english["tokens"]) == ("en", "150", "9000")
    assert int(english["bytes"]) == (finished / "en.txt").stat().st_size + 1


def test_other_formats_and_any_split_into_jobs_give_the_same_table(finished, fresh):
    for code in fresh.config["languages"]:
        documents = synthetic.documents(code)
        (fresh / code).mkdir()
        (fresh / f"{code}/1.txt").write_text(".\r\n".join(documents[:70]).title())
        lines = "\n".join(json.dumps({"text": text}) for text in documents[70:])
        (fresh / f"{code}/2.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    fresh.config["corpus"] = {"path": "{language}"}
    fresh.config["jobs"] = {"part_mb": 0.001, "count_tokens": 5000}
    jobs = fresh.run(TABLE)
    assert len(of_rules(jobs, "tokenize_part")) == len(of_rules(jobs, "count_cooccurrences")) == 6
    assert fresh.scores() == finished.scores()


def test_a_variety_in_tokenized_text_with_one_vocabulary_size(fresh):
    rows = synthetic.lexicon_rows(["en"])
    tagged = [rows[0], *([concept, f"{word}_N"] for concept, word in rows[1:])]
    synthetic.write_rows(fresh / "lexicon.tsv", tagged)
    for seed, code in enumerate(["en", "en-1900"]):
        text = "\n".join(synthetic.documents("en", seed))
        (fresh / f"{code}.txt").write_text(re.sub(r"(\w+)", r"\1_N the", text))
    fresh.config["languages"] = ["en", "en-1900"]
    fresh.config["corpus"] |= {"tokenized": True}
    fresh.config["glove"] |= {"vocabulary_size": 100}
    fresh.run()
    corpora = fresh.records("results/corpora.tsv")
    assert [(row["tokens"], row["vocabulary"]) for row in corpora] == [("9000", "100")] * 2
    assert fresh.records("results/concepts.tsv")[0]["en-1900"] == tagged[1][1]
    assert float(fresh.records()[0]["adjusted_low"]) > 0.3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"glove": {"epoch": 3}}, "Did you mean glove.epochs?"),
        ({"corpus": {"path": "nowhere/{language}.txt"}}, "No file is at"),
        ({"glove": {"engine": "glove-python"}}, "add --sdm conda"),
        ({"lexicon": "en.txt"}, "en.txt: no header names the languages"),
        ({"glove": {"vocabulary_size": 10}}, "Too few words"),
    ],
)
def test_mistakes_stop_the_run_before_any_training(fresh, change, message):
    fresh.config |= change
    jobs = fresh.run(fails=True)
    assert message in fresh.output
    assert "Traceback" not in fresh.output
    assert not of_rules(jobs, "count_cooccurrences", "train_glove")


def test_divergence_leaves_no_vectors(again):
    shutil.rmtree(again / "results/interim/tests")
    again.config["glove"]["learning_rate"] = 100
    again.run("results/languages/en/vectors.bin", fails=True)
    assert "Training diverged" in again.output
    assert not list((again / "results/languages/en").glob("*vectors.bin*"))
