import os
import shutil

import synthetic
from project import ROOT, TABLE, costly, of_rules


def test_a_second_run_does_nothing(again):
    assert again.run() == set()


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
    assert again.run() == {"select_concepts/all", "write_report/all"}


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


def test_comments_in_the_source_retrain_nothing_and_code_does(again, tmp_path):
    for name in ("workflow", "config", "envs", "resources"):
        shutil.copytree(ROOT / name, tmp_path / "copy" / name)
    workflow = tmp_path / "copy/workflow"
    again.snakefile, again.environment = workflow / "Snakefile", {"PYTHONPATH": str(workflow)}
    for path in [*workflow.rglob("*.py"), *workflow.rglob("*.smk")]:
        text = path.read_text().replace('    """', '    """More. ', 1)
        path.write_text(f"# A comment.\n{text}")
    assert not costly(again.run(TABLE))
    kernel = workflow / "semkin/glove/model.py"
    kernel.write_text(kernel.read_text().replace("- 0.5)", "- 0.4)"))
    assert costly(again.run(TABLE)) == {f"train_glove/{code}" for code in ("en", "fr", "de")}
