"""Whatever was edited and run before, a run ends with the results of a fresh one."""

import os
import random
import re
import shutil
from fnmatch import fnmatch

import pytest

import synthetic
from project import TABLE, Project, costly
from semkin.api import Translator, UserError

pytestmark = pytest.mark.usefixtures("sketches")

TARGETS = [(), (), ("similarity",), ("retrieval",), ("floor",), ("atlas",), ("measures",)]


def replace_a_corpus(project, chance):
    code = chance.choice(["en", "fr"])
    texts = synthetic.documents(code, chance.randrange(1, 99), chance.choice([100, 150]))
    (project / f"{code}.txt").write_text("\n".join(texts))
    os.utime(project / f"{code}.txt", (0, 0))


def replace_the_documents(project, chance):
    records = synthetic.aligned("fr", seed=chance.randrange(1, 99))
    synthetic.write_records(project / "fr.jsonl", records)


def edit_the_stop_list(project, chance):
    (project / "stop.txt").write_text(synthetic.word("en", chance.randrange(9)))
    project.config["corpus"]["stop_words"] = {"en": "stop.txt"}


def edit_the_lexicon(project, chance):
    rows = synthetic.lexicon_rows(["en", "fr", "de"])
    one, other = chance.sample(rows[1:], 2)
    one[2], other[2] = other[2], chance.choice([one[2], ""])
    synthetic.write_rows(project / "lexicon.tsv", rows)


def add_or_remove_a_language(project, chance):
    project.config["languages"] = ["en", "fr", "de"][: 5 - len(project.config["languages"])]


def add_or_remove_groups(project, chance):
    groups = {"one": ["en"], "other": ["fr", "de"]}
    project.config["groups"] = None if project.config.get("groups") else groups


def reverse_the_languages(project, chance):
    project.config["languages"].reverse()


def choose_analyses(project, chance):
    project.config["analyses"] = chance.sample(["atlas", "floor", "retrieval", "measures"], 2)


def change_a_setting(project, chance):
    section, key = chance.choice([("glove", "window"), ("glove", "epochs"), ("figures", "width")])
    project.config.setdefault(section, {})[key] = chance.randrange(3, 9)


def delete_something(project, chance):
    shutil.rmtree(project / "results/work", ignore_errors=True)
    paths = (path for name, path in results(project).items() if "svd.bin" not in name)
    chance.choice(sorted(paths)).unlink()


EDITS = [
    *(replace_a_corpus, replace_the_documents, edit_the_stop_list, edit_the_lexicon),
    *(add_or_remove_a_language, add_or_remove_groups, choose_analyses, change_a_setting),
    *(reverse_the_languages, delete_something),
]


def results(project):
    """The files that users open, without the controls' own corpora."""
    paths = (path for path in (project / "results").rglob("*") if path.is_file())
    named = {path.relative_to(project / "results").as_posix(): path for path in paths}
    inner = re.compile(r"(logs|work|interim|languages/\w+\.[^/]+)/")
    return {name: path for name, path in named.items() if not inner.match(name)}


def left_over(project):
    patterns = project.output.partition("not kept up to date:\n")[2].partition("\nComplete log")[0]
    patterns = re.sub(r"/(?=,|$)", "/*", patterns.strip()).replace(",", " ").split()
    return {
        name for name in results(project) if any(fnmatch(name, pattern) for pattern in patterns)
    }


def start(folder):
    project = Project(folder).add_synthetic_files(("en", "fr", "de"))
    for code in ("en", "fr", "de"):
        synthetic.write_records(project / f"{code}.jsonl", synthetic.aligned(code))
    project.config |= {"languages": ["en", "fr"], "statistics": {"draws": 9}}
    project.config["documents"] = {"path": "{language}.jsonl", "splits": 1, "meanings": 5}
    return project


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3))])
def test_any_edits_and_targets_end_as_a_fresh_run_does(tmp_path, seed):
    project, chance = start(tmp_path / "edited"), random.Random(seed)
    project.run(*chance.choice(TARGETS))
    edits = chance.sample(EDITS, len(EDITS))
    for number in range(3):
        for edit in edits[number::3]:
            edit(project, chance)
        before = set(results(project))
        targets = chance.choice(TARGETS) if number < 2 or seed % 2 == 0 else ()
        project.run(*targets)
        assert before <= set(results(project))
    fresh = project.copy(tmp_path / "fresh")
    for name in ("results", ".snakemake"):
        shutil.rmtree(fresh / name)
    fresh.run(*targets)
    ours, expected = results(project), results(fresh)
    assert [
        name for name in expected if ours[name].read_bytes() != expected[name].read_bytes()
    ] == []
    assert left_over(project) <= set(ours) - set(expected)
    assert targets or left_over(project) == set(ours) - set(expected)


def test_results_of_other_settings_are_named_and_neither_deleted_nor_shown(again):
    again.config["groups"] = {"northern": ["en", "de"], "southern": ["fr"]}
    again.run()
    assert "northern" in (again / "results/report.html").read_text()
    again.config |= {"languages": ["en", "fr"], "groups": None}
    assert not costly(again.run())
    assert {"groups.tsv", "latex/groups.tex", "languages/de/rdm.tsv"} <= left_over(again)
    assert "northern" not in (again / "results/report.html").read_text()


def test_a_target_points_to_no_report_that_it_left_behind(again):
    again.config["statistics"]["distance"] = "cosine"
    again.run("similarity")
    shown, _, warned = again.output.partition("report.html and its tables may be out of date")
    assert "by cosine distance" in shown
    assert warned
    assert not re.search(r"report\.html|latex", shown.rpartition("\nIn ")[2])


def test_every_result_is_made_again_once_it_is_deleted(again):
    whole = set(results(again))
    for name in whole - {
        n for n in whole if re.search(r"vocabulary|corpus\.j|forms|positions|vectors\.b", n)
    }:
        if not name.endswith((".html", ".png", "similarity.tsv", "concepts.tsv")):
            (again / "results" / name).unlink()
    assert not costly(again.run())
    assert set(results(again)) == whole


def test_a_new_setting_is_noticed_though_the_checkpoint_has_lost_its_output(again):
    (again / "results/interim/concepts.json").unlink()
    again.config["statistics"]["distance"] = "cosine"
    assert "score_pairs/all" in again.run("differences")


def test_new_words_are_scored_while_a_control_revives_the_deleted_tokens(again):
    """French is counted again after the concepts are chosen, and English must not be forgotten."""
    shutil.rmtree(again / "results/work/fr")
    again.config |= {"languages": ["en", "fr"], "analyses": ["floor"]}
    again.edit("lexicon.tsv", synthetic.word("fr", 0), "two words")
    rdm = "results/languages/en/rdm.tsv"
    (again / rdm).unlink()
    again.run("--prioritize", rdm)
    assert len(again.records(rdm)) == 119


def test_a_run_leaves_the_users_own_files_in_results(again):
    mine = [again / "results" / name for name in ("latex/summary.tex", "latex/curve.tex", "a.tsv")]
    for path in mine:
        path.write_text("mine")
    again.run("--forcerun", "write_report")
    assert [path.read_text() for path in mine] == ["mine"] * 3


@pytest.mark.parametrize(
    "setting",
    [
        {"lexicon": "./results/concepts.tsv"},
        {"vectors": "results/languages/{language}/vectors.bin"},
    ],
)
def test_a_result_is_refused_as_an_input_that_the_run_would_replace(again, setting):
    again.config |= setting
    assert not again.run(TABLE, fails=True)
    assert "is a result that this run would write again" in again.output


def test_the_concepts_follow_a_change_of_languages_when_asked_for_by_name(again):
    for languages in (["en", "de"], ["en", "fr"]):
        again.config["languages"] = languages
        shutil.rmtree(again / "results/languages/fr", ignore_errors=True)
        again.run("results/concepts.tsv")
        assert list(again.records("results/concepts.tsv")[0])[3:] == languages


def test_new_vectors_are_not_translated_through_the_old_ones(again):
    again.config["seed"] = 2
    (again / "results/report.html").unlink()
    again.run("vectors")
    assert "similarity.tsv" in again.output.partition("Maybe out of date")[2]
    with pytest.raises(UserError, match=r"vectors of en .* have changed"):
        Translator("en", "fr", again / "results")
