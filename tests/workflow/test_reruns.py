import os
import shutil

import pytest

import synthetic
from project import ROOT, TABLE, costly, of_rules

pytestmark = pytest.mark.usefixtures("sketches")


def test_a_second_run_does_nothing(again):
    assert again.run(cold=True) == set()  # A new Python has its sets in another order.


def test_a_dry_run_plans_jobs_whose_threads_depend_on_files_to_come(fresh):
    files = "vectors.bin", "svd.bin", "vectors.refits.bin"
    fresh.run(*(f"results/languages/en/{name}" for name in files), "--dry-run")
    for rule in ("count_cooccurrences", "train_glove", "factor_counts", "refit_vectors"):
        assert f"rule {rule}:" in fresh.output


def test_an_edit_to_one_languages_words_leaves_the_others_alone(again):
    first, second = synthetic.word("fr", 0), synthetic.word("fr", 1)
    for old, new in ((first, "swap"), (second, first), ("swap", second)):
        again.edit("lexicon.tsv", old, new)
    jobs = again.run()
    french = {"select_vectors/fr", "write_rdm/fr", "permute_pairs/en_fr", "permute_pairs/fr_de"}
    assert of_rules(jobs, "select_vectors", "write_rdm", "permute_pairs") == french
    assert not costly(jobs)
    assert again.run() == set()


def test_an_edit_to_an_unused_column_changes_no_score(again):
    again.edit("lexicon.tsv", synthetic.word("it", 0), "altro")
    assert again.run() == {"write_report/all"}


def test_a_new_set_of_concepts_rescores_all_pairs_even_without_the_intermediates(again):
    words = int(again.records()[0]["words"])
    shutil.rmtree(again / "results/work")
    again.edit("lexicon.tsv", synthetic.word("fr", 0), "two words")
    assert not costly(again.run())
    assert [int(record["words"]) for record in again.records()] == [words - 1] * 3
    dropped = again.records("results/dropped.tsv")[0]
    assert list(dropped.values())[:4] == ["c0", "fr", "two words", "not a single word"]


def test_a_lexicon_that_fails_costs_no_training(again):
    table = (again / TABLE).read_bytes()
    again.edit("lexicon.tsv", "frx", "fry")
    again.run(fails=True)
    again.edit("lexicon.tsv", "fry", "frx")
    assert not costly(again.run())
    assert (again / TABLE).read_bytes() == table


def test_a_new_language_trains_only_itself(again):
    again.config["languages"].append("it")
    assert {job.partition("/")[2][:2] for job in costly(again.run())} == {"it"}
    assert len(again.records()) == 6


def test_settings_rerun_what_depends_on_them(again):
    again.config["statistics"]["distance"] = "cosine"
    again.config["jobs"] = {"count_memory_mb": 1}
    assert not costly(again.run(TABLE))
    assert again.records()[0]["distance"] == "cosine"
    shutil.rmtree(again / "results/work/de")
    again.config["seed"] = 2
    again.edit("lexicon.tsv", "c0\t", "zero\t")
    jobs = costly(again.run(TABLE))
    assert {job for job in jobs if "/de" not in job} == {"train_glove/en", "train_glove/fr"}
    assert "train_glove/de" in jobs
    assert again.run(TABLE) == set()


def test_results_are_not_left_stale_by_deleting_newer_intermediates(again):
    def retrained_after(intermediate):
        again.run(intermediate)
        shutil.rmtree(again / "results/work")
        return "train_glove/en" in again.run("results/languages/en/vectors.bin")

    again.config["glove"]["window"] = 2
    assert retrained_after("results/work/en/counts/0-of-1.bin")
    (again / "stop.txt").write_text(synthetic.word("en", 3))
    again.config["corpus"]["stop_words"] = {"en": "stop.txt"}
    assert retrained_after("results/work/en/tokens/0.bin")


def test_a_stop_list_or_a_corpus_replaced_by_an_older_file_retrains_that_language(again):
    (again / "stop.txt").write_text(synthetic.word("en", 3))
    again.config["corpus"]["stop_words"] = {"en": "stop.txt"}
    (again / "fr.txt").write_text("\n".join(synthetic.documents("fr", seed=1)))
    os.utime(again / "fr.txt", (0, 0))
    assert of_rules(again.run(TABLE), "train_glove") == {"train_glove/en", "train_glove/fr"}


@pytest.fixture
def source(again, tmp_path):
    """A fresh copy of the source, with new dates and another path, which `again` now runs."""
    for name in ("workflow", "config", "envs", "resources"):
        shutil.copytree(ROOT / name, tmp_path / "a copy" / name, copy_function=shutil.copy)
    workflow = tmp_path / "a copy/workflow"
    again.snakefile, again.environment = workflow / "Snakefile", {"PYTHONPATH": str(workflow)}
    return workflow


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_an_edit_to_the_source_retrains_only_once_a_version_is_raised(again, source):
    for path in [*source.rglob("*.py"), *source.rglob("*.smk")]:
        path.write_text(f"# A comment.\n{path.read_text()}")
    replace(source / "semkin/glove/training.py", "Training diverged", "Training went astray")
    assert not costly(again.run("results/vectors.tsv"))
    replace(source / "semkin/planning/versions.py", "\nTRAINING = ", "\nTRAINING = 1 + ")
    assert costly(again.run("results/languages/en/vectors.bin")) == {"train_glove/en"}


def test_an_edit_to_the_pages_style_reruns_only_the_page(again, source):
    again.config |= {"languages": ["en", "fr"], "analyses": []}
    again.run()
    replace(source / "semkin/report/templates/screen.css", "main {", "main { color: teal;")
    assert again.run() == {"write_report/all"}
    assert "color: teal" in (again / "results/report.html").read_text()


def test_languages_in_another_order_give_the_table_of_a_fresh_run(again):
    before = {(r["language_a"], r["language_b"]): r["adjusted"] for r in again.records()}
    again.config["languages"].reverse()
    assert not costly(again.run())
    assert [(r["language_b"], r["language_a"]) for r in again.records()] == [*before][::-1]
    assert [r["adjusted"] for r in again.records()] == [*before.values()][::-1]


def test_the_target_vectors_needs_no_lexicon(again):
    (again / "lexicon.tsv").write_text("concept\txx\n")
    assert not costly(again.run("vectors"))
    assert (again / "results/languages/fr/vectors.vec").is_file()


def test_an_edit_anywhere_in_the_package_reruns_the_cheap_stages(again, source):
    again.run("results/corpora.tsv", "results/coverage.tsv")
    replace(source / "semkin/io/tables.py", "max(6, 5 - exponent)", "2")
    jobs = again.run("results/corpora.tsv", "results/coverage.tsv")
    assert jobs == {"tabulate_corpora/all", "select_concepts/all", "tabulate_concepts/all"}
    assert again.records("results/coverage.tsv")[0]["coverage"] == "1.00"
