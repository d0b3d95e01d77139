import re

import numpy as np
import pytest

import synthetic
from project import Project, costly, of_rules


@pytest.fixture(scope="module")
def controlled(tmp_path_factory):
    """English has twice the text of French. The report is asked for beside the controls."""
    project = Project(tmp_path_factory.mktemp("controls")).add_synthetic_files()
    for code, number in (("en", 300), ("fr", 150)):
        texts = enumerate(synthetic.documents(code, number=number))
        synthetic.write_records(
            project / f"{code}.txt", [{"topic": n, "text": t} for n, t in texts]
        )
    project.config |= {"languages": ["en", "fr"], "seed": 5}
    project.config["controls"] = {"sizes": 2, "seeds": 2, "sets": 2}
    project.jobs = project.run("all", "controls", "floor")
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
    assert reseeded == {"train_glove/en.seed-2", "train_glove/fr.seed-2"}


def test_the_report_takes_controls_in_until_they_are_out_of_date(controlled, tmp_path):
    again = controlled.copy(tmp_path / "again")

    def shown():
        return set(
            re.findall(r'id="table-(floor|ceiling)', (again / "results/report.html").read_text())
        )

    assert shown() == {"floor", "ceiling"}
    (again / "results/similarity.tsv").unlink()
    assert not of_rules(again.run(), "score_control")
    assert shown() == {"floor", "ceiling"}
    again.config["controls"]["seeds"] = 3
    assert not costly(again.run("floor"))
    assert shown() == {"floor"}
