"""Every setting and every file of a user's reaches what Snakemake compares. No job is run."""

import copy
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from snakemake.api import SnakemakeApi
from snakemake.checkpoints import Checkpoint
from snakemake.iocontainers import OutputFiles, Wildcards
from snakemake.settings.types import ConfigSettings, DeploymentSettings, ResourceSettings

import parallel
import synthetic
from project import ROOT
from semkin.analyses.documents.sources import DocumentSources
from semkin.config.settings import load_settings
from semkin.io.files import write_json
from semkin.study import Study
from warm.parsing import remember_in

CODES = ["en", "fr", "de", "it"]
BASE = {
    "languages": CODES,
    "corpus": {"path": "{language}/", "stop_words": "stop.txt", "forms": {"en": "forms.tsv"}},
    "vectors": {"it": "it.vec"},
    "lexicon": "lexicon.tsv",
    "ratings": {"en": "rated.tsv"},
    "models": {"m": "model"},
    "atlas": {"distances": "km.tsv"},
    "documents": {"path": "{language}.jsonl", "queries": {"en": "query.txt"}, "encoder": "model"},
}
DUMPS = {"languages": CODES, "corpus": {"path": "{language}.xml"}}
DUMPS["documents"] = {"links": "{language}.sql"}
SELECTED = {"languages": ["en", "fr"]}
SELECTED["corpus"] = {"path": "{language}/", "metadata": "about.csv", "unit": "by"}
SELECTED["corpus"]["select"] = {"en": {"genre": "x"}}
PERIODS = {
    "languages": ["en-a", "en-b"],
    "corpus": {"path": {"en-a": "en/", "en-b": "fr/"}, "forms": "forms.tsv"},
}
WIKIPEDIA = {"corpus": {"source": "wikipedia"}, "wikipedia": {"contact": "me@example.org"}}
TITLES = {"documents": {"titles": "titles.txt"}, "wikipedia": WIKIPEDIA["wikipedia"]}

# A new value, a rule that must notice it, and the settings in which it counts, if not BASE.
SETTINGS = {
    "languages": (["en", "de", "fr", "it"], "select_concepts score_pairs fit_model"),
    "seed": (2, "train_glove factor_counts score_pairs permute_pairs fit_model cut_corpus"),
    "analyses": (["floor"], "all"),
    "vectors": ({"it": "fr.vec"}, "read_vectors"),
    "counts": ("order", "read_vectors"),
    "method": ("svd", "compare_methods"),
    "ratings": ({"it": "rated.tsv"}, "rate_vectors read_vectors"),
    "models": ({"m": {"name": "model", "layers": [1]}}, "run_model"),
    "lexicon": ("other.tsv", "select_concepts"),
    "glottolog": ("glottolog", "compare_groups compare_distances plot_atlas"),
    "groups": ({"a": ["en", "fr"]}, "compare_groups compare_distances plot_atlas"),
    "corpus.source": ("sample", "tokenize_part", WIKIPEDIA),
    "corpus.path": ("{language}.xml", "tokenize_part build_vocabulary"),
    "corpus.metadata": ("genres.csv", "tokenize_part build_vocabulary", SELECTED),
    "corpus.select": ({"en": {"genre": "y"}}, "tokenize_part build_vocabulary", SELECTED),
    "corpus.unit": ("genre", "tokenize_part build_vocabulary", SELECTED),
    "corpus.extractor": ("wikiextractor", "tokenize_part build_vocabulary", DUMPS),
    "corpus.stop_words": ("none", "tokenize_part build_vocabulary analyse_documents"),
    "corpus.tokenized": (True, "tokenize_part build_vocabulary analyse_documents"),
    "corpus.lemmas": (False, "tokenize_part build_vocabulary"),
    "corpus.forms": (None, "build_vocabulary"),
    "corpus.wrapped": (False, "tokenize_part build_vocabulary"),
    "corpus.max_tokens": (99, "tokenize_part build_vocabulary cut_corpus"),
    "wikipedia.api_url": ("http://127.0.0.1/{language}", "fetch_titles", TITLES),
    "wikipedia.layout": ("legacy", "find_dump", WIKIPEDIA),
    "wikipedia.date": ("2026-01-01", "find_dump", WIKIPEDIA),
    "wikipedia.max_parts": (1, "announce_downloads", WIKIPEDIA),
    "glove.engine": ("glove-python", "import_vectors"),
    "glove.device": ("cuda", "train_glove_gpu"),
    "glove.dimensions": (9, "train_glove factor_counts"),
    "glove.epochs": (9, "train_glove"),
    "glove.window": (9, "count_cooccurrences train_glove factor_counts refit_vectors"),
    "glove.x_max": (9, "train_glove"),
    "glove.learning_rate": (0.9, "train_glove"),
    "glove.min_count": (9, "build_vocabulary"),
    "glove.vocabulary_size": (9, "build_vocabulary"),
    "statistics.distance": ("cosine", "write_rdm score_pairs permute_pairs score_control"),
    "statistics.texts": (False, "compare_methods"),
    "statistics.draws": (9, "permute_pairs score_pairs"),
    "statistics.fraction": (0.9, "permute_pairs"),
    "statistics.concepts": ("pairwise", "select_concepts score_pairs"),
    "controls.sizes": (2, "score_control"),
    "controls.seeds": (9, "score_control"),
    "controls.sets": (2, "score_control"),
    "change.min_count": (9, "find_changes", PERIODS),
    "atlas.distances": (None, "compare_distances"),
    "figures.width": (9, "plot_similarity plot_atlas plot_retrieval"),
    "figures.order": (["de"], "plot_similarity plot_atlas"),
    "figures.names": ({"de": "Deutsch"}, "plot_similarity plot_atlas"),
    "figures.examples": (2, "find_examples write_report"),
    "documents.path": ("{language}/", "analyse_documents"),
    "documents.titles": ("query.txt", "fetch_titles", TITLES),
    "documents.links": ("langlinks", "link_articles", WIKIPEDIA),
    "documents.max_topics": (9, "link_articles", DUMPS),
    "documents.align": (True, "analyse_documents"),
    "documents.false_share": (0.1, "pair_documents"),
    "documents.stemmer": ("none", "analyse_documents"),
    "documents.test_fraction": (0.9, "evaluate_method replicate_paper"),
    "documents.splits": (9, "evaluate_method replicate_paper"),
    "documents.encoder": ("a/b", "encode_documents pair_documents"),
    "documents.encoder_revision": (
        "v1",
        "encode_documents pair_documents",
        {**BASE, "documents": {"encoder": "a/b"}},
    ),
    "documents.encoder_prompt": ("query: ", "encode_documents"),
    "documents.meanings": (9, "evaluate_method replicate_paper classify_topics"),
    "documents.queries": (None, "replicate_paper"),
    "documents.example": ("Topic 1", "replicate_paper"),
    "documents.lstm_topics": (9, "classify_topics"),
    "documents.lstm_epochs": (9, "classify_topics"),
    "jobs.part_mb": (1e-6, "build_vocabulary"),
    "jobs.count_tokens": (9, "train_glove"),
}
# These decide no result, so a change must fetch and train nothing again.
IDLE = {
    "check_languages": False,
    "wikipedia.contact": "you@example.org",
    "wikipedia.base_url": "http://127.0.0.1",
    "wikipedia.connections": 1,
    "jobs.count_memory_mb": 9,
}
FILES = {
    "en/a.txt": (BASE, "tokenize_part build_vocabulary"),
    "fr/a.txt": (PERIODS, "find_changes"),
    "about.csv": (SELECTED, "tokenize_part build_vocabulary"),
    "stop.txt": (BASE, "tokenize_part build_vocabulary analyse_documents"),
    "forms.tsv": (BASE, "build_vocabulary"),
    "it.vec": (BASE, "read_vectors"),
    "lexicon.tsv": (BASE, "select_concepts"),
    "km.tsv": (BASE, "compare_distances"),
    "en.jsonl": (BASE, "analyse_documents"),
    "query.txt": (BASE, "replicate_paper"),
    "model/weights": (BASE, "encode_documents run_model"),
    "rated.tsv": (BASE, "rate_vectors"),
    "titles.txt": (TITLES, "fetch_titles"),
    "en.xml": (DUMPS, "tokenize_part list_articles collect_articles"),
    "en.sql": (DUMPS, "link_articles link_all_articles"),
}
JOB = {"language": "en", "corpus": "en", "part": "0", "sets": "2", "shard": "0", "shards": "1"}
JOB |= {"table": "langlinks", "cut": "shuffled", "vectors": "vectors"}
JOBS = {
    "read_vectors": [{"language": "it"}],
    "download_vectors": [{"language": "it"}],
    "run_model": [{"model": "m"}],
    "permute_pairs": [{"block": "en_fr"}],
    "evaluate_method": [JOB | {"method": "meanings"}],
    "score_control": [JOB | {"control": name} for name in ("curve", "seeds", "sets")],
}


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    return remember_in(tmp_path_factory.mktemp("parsed"))


@pytest.fixture
def folder(tmp_path, monkeypatch, parse):
    """Each file has `ab` in its middle, or distances of 1 and 2."""
    folder = tmp_path / "project"
    margin = "word\n" * 30_000
    texts = dict.fromkeys(("stop.txt", "titles.txt"), "one\nab\ntwo")
    texts |= dict.fromkeys(("query.txt", "model/weights", "it.vec", "fr.vec"), "x ab x")
    texts["forms.tsv"] = "form\tword\nab\tcd\n"
    texts["rated.tsv"] = "ab\tcd\t1\nef\tgh\t5"
    texts["about.csv"] = "file,genre,by\na,x,ab\nb,y,cd"
    texts["genres.csv"] = "file,genre,by\na,y,ab\nb,x,cd"
    for code in CODES:
        texts |= {f"{code}/a.txt": f"{margin}ab\n{margin}", f"{code}/b.txt": "more"}
        texts |= {f"{code}.{kind}": "x ab x" for kind in ("jsonl", "sql")}
        texts[f"{code}.xml"] = "<mediawiki>ab</mediawiki>"
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name, last in (("lexicon.tsv", "ab"), ("other.tsv", "cd")):
        synthetic.write_rows(folder / name, [*synthetic.lexicon_rows(CODES), [last] * 5])
    rows = [[a, *(str(abs(n - m)) for m in range(4))] for n, a in enumerate(CODES)]
    synthetic.write_rows(folder / "km.tsv", [["", *CODES], *rows])
    kin = ["fami1234,A,,family", *(f"{c},{c},{c},language,fami1234,1,2" for c in ("eng", "fra"))]
    parallel.glottolog(folder / "glottolog", kin)
    write_json({"tokens": 99_999, "topics_apart": True}, folder / "split.json")
    write_json({"date": "", "parts": [{"name": "part", "size": 9}]}, folder / "dump.json")
    monkeypatch.chdir(folder)
    monkeypatch.setattr("snakemake.workflow.parse", parse)
    output = SimpleNamespace(split=folder / "split.json", record=folder / "dump.json")
    monkeypatch.setattr(Checkpoint, "get", lambda *_, **__: SimpleNamespace(output=output))
    for check in ("_check_corpora", "_check_comparison", "_check_training", "check_extra"):
        monkeypatch.setattr(Study, check, lambda *_: None)
    for check in ("_check", "check_topics"):
        monkeypatch.setattr(DocumentSources, check, lambda *_: None)
    return folder


def plan(config, rules):
    """Each rule's inputs and tracked parameters, or False if there is no such rule."""
    with SnakemakeApi() as api:
        workflow = api.workflow(
            ResourceSettings(cores=1),
            ConfigSettings(config=config),
            deployment_settings=DeploymentSettings(deployment_method={"conda"}),
            snakefile=ROOT / "Snakefile",
        )._workflow
        known = {rule.name: rule for rule in workflow.rules}
        return {name: name in known and compared(known[name]) for name in rules}


def compared(rule):
    """What Snakemake itself records of a rule's jobs, to compare with the next run."""
    values = []
    for job in JOBS.get(rule.name, [JOB]):
        inputs = rule.expand_input(job)[0]
        _, tracked = rule.expand_params(Wildcards(fromdict=job), inputs, OutputFiles(), None)
        values.append([sorted(map(str, inputs)), sorted(map(repr, tracked))])
    return values


def changed(config, key, value):
    config, (section, _, name) = copy.deepcopy(config), key.rpartition(".")
    (config.setdefault(section, {}) if section else config)[name] = value
    return config


def test_every_setting_is_listed_here():
    keys = set()
    for section, value in load_settings({}).items():
        keys |= {f"{section}.{key}" for key in value} if isinstance(value, dict) else {section}
    assert keys == {*SETTINGS, *IDLE}


def test_each_setting_reaches_the_rules_that_depend_on_it(folder):
    for base in (BASE, DUMPS, SELECTED, PERIODS, WIKIPEDIA, TITLES):
        cases = {k: case for k, case in SETTINGS.items() if (*case, BASE)[2] is base}
        before = plan(base, {rule for case in cases.values() for rule in case[1].split()})
        for key, (value, rules, *_) in cases.items():
            for rule, after in plan(changed(base, key, value), rules.split()).items():
                assert after != before[rule], f"{rule} misses {key}"


def test_settings_that_decide_no_result_repeat_nothing_costly(folder):
    fetching = "find_dump", "download_links", "count_cooccurrences", "train_glove"
    for base, rules in ((WIKIPEDIA, fetching), (BASE, ("tokenize_part", "read_vectors"))):
        config = base
        for key, value in IDLE.items():
            config = changed(config, key, value)
        assert plan(config, rules) == plan(base, rules)


@pytest.mark.parametrize("name", FILES)
def test_an_edit_that_keeps_a_files_size_and_date_is_noticed(folder, name):
    (config, rules), path = FILES[name], Path(name)
    before, state = plan(config, rules.split()), path.stat()
    path.write_text(path.read_text().replace(*(("3", "4") if name == "km.tsv" else ("ab", "ba"))))
    os.utime(path, ns=(state.st_atime_ns, state.st_mtime_ns))
    for rule, after in plan(config, rules.split()).items():
        assert after != before[rule], rule


def test_a_copy_of_the_folder_has_the_same_plan(folder, monkeypatch):
    rules = "tokenize_part", "build_vocabulary", "read_vectors", "train_glove", "analyse_documents"
    before = plan(BASE, rules)
    monkeypatch.chdir(shutil.copytree(folder, folder.with_name("copy"), copy_function=shutil.copy))
    assert plan(BASE, rules) == before
