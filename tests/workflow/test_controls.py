import re

import numpy as np
import pytest

import synthetic
from project import Project, costly, of_rules


@pytest.fixture(scope="module")
def controlled(tmp_path_factory):
    """English has twice the text of French and German."""
    project = Project(tmp_path_factory.mktemp("controls")).add_synthetic_files()
    for code, number in (("en", 300), ("fr", 150), ("de", 150)):
        texts = enumerate(synthetic.documents(code, number=number))
        synthetic.write_records(
            project / f"{code}.txt", [{"topic": n, "text": t} for n, t in texts]
        )
    project.config |= {"analyses": ["controls", "differences"], "seed": 5}
    project.config["controls"] = {"sizes": 2, "seeds": 2, "sets": 2}
    project.jobs = project.run()
    return project


def adjusted(project, control):
    records = project.records(f"results/controls/{control}.tsv")
    assert len({record["words"] for record in records}) == 1
    chosen = (r for r in records if r["language_a"] == "en" and r["language_b"] != "de")
    return {record["condition"]: float(record["adjusted"]) for record in chosen}


def test_each_control_gives_the_answer_that_the_made_up_text_has(controlled):
    floor, curve, seeds = (adjusted(controlled, name) for name in ("floor", "curve", "seeds"))
    assert floor["real"] == pytest.approx(float(controlled.records()[0]["adjusted"]), abs=1e-6)
    assert abs(floor["shuffled"]) < 0.1 < 0.3 < floor["real"]
    assert curve["4,500 words"] < curve["9,000 words"]
    equal = adjusted(controlled, "equal_size")
    assert equal["equal size"] < equal["whole"] == floor["real"]
    cut = controlled.records("results/languages/en.1-of-1-9000/vocabulary.tsv")
    assert 8900 < sum(int(row["count"]) for row in cut) <= 9000
    runs = [seeds["seed 5"], seeds["seed 6"]]
    assert 0 < seeds["standard deviation"] == pytest.approx(np.std(runs, ddof=1), abs=1e-5)
    ceiling = adjusted(controlled, "ceiling")  # The two languages are one, but for their spelling.
    assert ceiling["no shared topic"] == pytest.approx(ceiling["same language"], abs=0.15)
    assert list(adjusted(controlled, "sets")) == ["set 1", "set 2", "standard deviation"]


def test_seeds_reuse_the_runs_counts(controlled):
    reseeded = {job for job in costly(controlled.jobs) if "seed-2" in job}
    assert reseeded == {f"train_glove/{code}.seed-2" for code in ("en", "fr", "de")}


def test_equal_size_and_the_halves_have_tables_of_their_own(controlled):
    cut = [
        float(record["adjusted"])
        for record in controlled.records("results/controls/equal_size.tsv")
        if record["condition"] == "equal size"
    ]
    test = controlled.records("results/controls/equal_size_differences.tsv")[3]
    assert (test["first"], test["second"]) == ("en fr", "en de")
    assert float(test["difference"]) == pytest.approx(cut[0] - cut[1], abs=1e-5)
    first = controlled.records("results/controls/equal_size_tree.tsv")[0]
    assert float(first["distance"]) == pytest.approx(1 - max(cut), abs=1e-5)
    mean = controlled.records("results/controls/ceiling_words.tsv")[0]
    page = (controlled / "results/report.html").read_text()
    assert f"all pairs together correlate {float(mean['correlation']):z.2f}" in page
    assert "rests on the control <code>equal_size</code>" in page


@pytest.mark.usefixtures("sketches")
def test_the_report_shows_the_controls_that_are_listed_and_ranks_nothing_without(
    controlled, tmp_path
):
    again = controlled.copy(tmp_path / "again")
    again.config["analyses"] = ["floor", "differences"]
    assert not of_rules(again.run(), "score_control", "train_glove")
    page = (again / "results/report.html").read_text()
    assert re.findall(r'id="table-(floor|ceiling|equal_size)', page) == ["floor"]
    assert "has 2.00 times the words" in page
    assert "scores highest" not in page
