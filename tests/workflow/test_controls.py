import numpy as np
import pytest

from project import costly, of_rules


@pytest.fixture(scope="module")
def controlled(finished, tmp_path_factory):
    project = finished.copy(tmp_path_factory.mktemp("controls") / "run")
    project.config["languages"] = ["en", "fr"]
    project.config["controls"] = {"sizes": 2, "seeds": 2, "sets": 2}
    project.jobs = project.run("controls")
    return project


def adjusted(project, control):
    records = project.records(f"results/controls/{control}.tsv")
    assert len({record["words"] for record in records}) == 1
    return {record["condition"]: float(record["adjusted"]) for record in records}


def test_each_control_gives_the_answer_that_the_made_up_text_has(controlled):
    floor, curve, seeds = (adjusted(controlled, name) for name in ("floor", "curve", "seeds"))
    assert floor["real"] == pytest.approx(float(controlled.records()[0]["adjusted"]), abs=1e-6)
    assert abs(floor["shuffled"]) < 0.1 < 0.3 < floor["real"]
    assert curve["4,500 words"] < curve["9,000 words"]
    assert adjusted(controlled, "equal_size")["equal size"] == pytest.approx(
        floor["real"], abs=1e-6
    )
    runs = [seeds["seed 1"], seeds["seed 2"]]
    assert 0 < seeds["standard deviation"] == pytest.approx(np.std(runs, ddof=1), abs=1e-5)
    ceiling = adjusted(controlled, "ceiling")  # The two languages are one, but for their spelling.
    assert ceiling["topics unknown"] == pytest.approx(ceiling["same language"], abs=0.15)
    assert list(adjusted(controlled, "sets")) == ["set 1", "set 2", "standard deviation"]


def test_the_run_itself_is_not_trained_again_and_seeds_reuse_its_counts(controlled):
    assert all(
        "." in job.partition("/")[2].replace(".0-of-1", "") for job in costly(controlled.jobs)
    )
    assert of_rules(
        {job for job in controlled.jobs if "seed-2" in job}, "count_cooccurrences", "train_glove"
    ) == {"train_glove/en.seed-2", "train_glove/fr.seed-2"}


def test_the_report_takes_controls_in_until_they_are_out_of_date(controlled, tmp_path):
    again = controlled.copy(tmp_path / "again")
    page = again / "results/report.html"
    assert all(f'id="table-{name}"' in page.read_text() for name in ("floor", "ceiling", "sets"))
    assert not of_rules(again.run(), "write_report")
    again.edit("lexicon.tsv", "c0\t", "zero\t")
    assert not costly(again.run("floor"))
    assert 'id="table-floor"' in page.read_text()
    assert 'id="table-ceiling"' not in page.read_text()
