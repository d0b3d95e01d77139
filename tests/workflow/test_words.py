"""Lemmas, stop lists and other spellings, through the whole workflow."""

import io
import random

import numpy as np
import pytest

import synthetic
from project import SMALL, TABLE, Project, costly, ready_made
from semkin.api import compare, train
from semkin.io.tables import print_rows
from semkin.translation import Translator
from terminal import semkin

NOUNS = (
    "dog cat horse cow goat bird fish tree river lake hill road town king queen boy girl table "
    "chair door window garden field stone cloud star"
)
ENGLISH = NOUNS.split()
OTHER = [synthetic.word("fr", number) for number in range(len(ENGLISH) + 2)]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """An English text of plurals, and a language with neither a lemmatiser nor a stop list."""
    project = Project(tmp_path_factory.mktemp("words"), SMALL | {"languages": ["en", "qaa"]})
    plurals = [f"{noun}es" if noun == "fish" else f"{noun}s" for noun in ENGLISH]
    for code, words in (("en", [*plurals, "saw", "see", "the", "wolves"]), ("qaa", OTHER)):
        lines = (" ".join(random.Random(line).choices(words, k=30)) for line in range(100))
        (project / f"{code}.txt").write_text("\n".join(lines))
    rows = zip([*ENGLISH, "saw", "wolf"], OTHER, strict=True)
    synthetic.write_rows(project / "lexicon.tsv", [["en", "qaa"], *rows])
    project.config["check_languages"] = False
    project.run(TABLE, *(f"results/{name}.tsv" for name in ("corpora", "words", "neighbours")))
    return project


def test_dictionary_forms_are_found_in_inflected_text(project):
    assert [row["en"] for row in project.records("results/concepts.tsv")] == [*ENGLISH, "wolf"]
    [drop] = project.records("results/dropped.tsv")
    assert (drop["entry"], drop["kept_instead"]) == ("saw", "see")
    corpora = project.records("results/corpora.tsv")
    assert [row["lemmas"] for row in corpora] == ["simplemma", "unavailable"]
    assert [row["stop_words"] for row in corpora] == ["0", "0"]
    assert "qaa has no default stop list" in project.output


def test_the_workflow_the_command_and_the_api_give_the_same_tables(project):
    files = {code: project / f"results/languages/{code}/vectors.bin" for code in ("en", "qaa")}
    arguments = [f"{code}={path}" for code, path in files.items()]
    arguments += ["--lexicon", project / "lexicon.tsv", "--draws", "99", "--no-check-languages"]
    assert semkin("compare", *arguments).stdout == (project / TABLE).read_text()

    found = compare(files, project / "lexicon.tsv", draws=99, check_languages=False)
    tables = {"similarity": found.table(), "words": found.words(), "dropped": found.dropped}
    for name, rows in (tables | {"neighbours": found.neighbours()}).items():
        print_rows([rows[0]._fields, *rows], printed := io.StringIO())
        assert printed.getvalue() == (project / f"results/{name}.tsv").read_text(), name

    settings = {"lemmas": True, "stop_words": "none", "check_languages": False} | SMALL["glove"]
    trained = {code: train(project / f"{code}.txt", code, **settings) for code in files}
    again = compare(trained, project / "lexicon.tsv", draws=99, check_languages=False)
    assert (again.dropped, again.neighbours()) == (found.dropped, found.neighbours())
    assert again.table()[0].adjusted == found.table()[0].adjusted


def test_any_form_can_be_translated(project):
    translator = Translator("en", "qaa", project / "results")
    assert translator.translate("Wolves") == translator.translate("wolf")


def test_lemmas_are_chosen_by_language_and_retrain_only_theirs(project, tmp_path):
    project = project.copy(tmp_path / "copy")
    project.config["corpus"]["lemmas"] = {"en": False}
    jobs = project.run(TABLE, fails=True)
    assert "Too few words: 1 of the 28" in project.output
    assert {job.partition("/")[2][:2] for job in costly(jobs)} == {"en"}


def test_a_runs_edited_table_of_forms_wins_back_a_concept_and_is_never_overwritten(
    project, tmp_path
):
    project, table = project.copy(tmp_path / "copy"), "results/languages/en/forms.tsv"
    project.edit(table, "saw\tsee", "saw\tsaw")
    project.config["corpus"]["forms"] = {"en": table}
    assert not project.run(TABLE, fails=True)
    assert "Copy it out of results/" in project.output

    edited = (project / table).read_text().replace("\t", ";")
    (project / "en-forms.csv").write_text(edited, "utf-8-sig", newline="\r\n")
    project.config["corpus"]["forms"] = "{language}-forms.csv"
    jobs = project.run(TABLE)
    assert {job.partition("/")[2][:2] for job in costly(jobs)} == {"en"}
    assert "saw" in [row["en"] for row in project.records("results/concepts.tsv")]


def test_one_text_for_two_languages_stops_the_run(project, tmp_path):
    project = project.copy(tmp_path / "copy")
    project.config |= {"check_languages": True}
    project.config["corpus"]["path"] = {"en": "en.txt", "qaa": "en.txt"}
    assert not project.run(TABLE, fails=True)
    assert "check_languages" in project.output


def test_counts_from_a_file_reach_the_scores(tmp_path):
    project = ready_made(tmp_path, (2,), counts="{language}.counts")
    for code, words in project.words.items():
        lines = (f"{word}\t{7 + 10**5 // rank}\n" for rank, word in enumerate(words, 1))
        (project / f"{code}.counts").write_text("".join(lines))
    project.run(TABLE, "results/vectors.tsv")
    assert {row["frequency"] for row in project.records("results/vectors.tsv")} == {"count"}
    project.edit("qaa.counts", "\t100007\n", "\t100008\n")
    assert "read_vectors/qaa" in project.run(TABLE)


def test_one_file_of_conceptnet_keys_serves_each_language(tmp_path):
    columns = {"en": ENGLISH, "fr": ENGLISH[::-1]}
    values = np.random.default_rng(1).normal(size=(3, len(ENGLISH), 8)).astype(np.float32).round(3)
    keys = [f"/c/{code}/{word}" for code in ("de", "en", "fr") for word in ENGLISH]
    synthetic.write_vectors(tmp_path / "all.txt", keys, np.vstack(values))
    found = compare(dict.fromkeys(columns, tmp_path / "all.txt"), columns)
    expected = compare({"en": (ENGLISH, values[1]), "fr": (ENGLISH, values[2])}, columns)
    assert found.concepts == expected.concepts
    [row], [wanted] = (comparison.table(tests=False) for comparison in (found, expected))
    assert row.similarity == pytest.approx(wanted.similarity)
