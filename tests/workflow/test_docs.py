"""The commands and examples that the docs show, and their links."""

import pkgutil
import re
import shutil
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

import synthetic
from project import ROOT, Project
from semkin import api
from semkin.config.settings import analysis_names, load_settings, schema
from terminal import shell

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("*/README.md"), *sorted((ROOT / "docs").glob("*.md"))]
PAGES = [page for page in PAGES if not page.parent.name.startswith(".")]
# test_studies.py follows the other two from start to end.
REFERENCE = [page for page in PAGES if page.stem not in ("tutorial", "studies")]
MANUAL = [page for page in PAGES if page.parent.name == "docs"]
# Installing, and what needs conda, Slurm or a GPU, have tests of their own.
ELSEWHERE = re.compile(r"--sdm|--profile|cuda")


def blocks(kind, pages=PAGES):
    return [
        pytest.param(dedent(block), id=f"{page.stem}-{number}")
        for page in pages
        for number, block in enumerate(re.findall(rf"(?s)```{kind}\n(.*?)```", page.read_text()))
    ]


def flat(settings):
    """With keys such as `glove.epochs`."""
    sections = {name for name, rule in schema()["properties"].items() if "properties" in rule}
    inner = {f"{s}.{key}": value for s in sections for key, value in settings.get(s, {}).items()}
    return inner | {key: value for key, value in settings.items() if key not in sections}


def commands(program):
    """By block, since one command may use another's output."""
    found = []
    for block in blocks("sh", REFERENCE):
        lines = block.values[0].splitlines()
        kept = [line for line in lines if re.match(program, line) and not ELSEWHERE.search(line)]
        found += [pytest.param([line.partition(" #")[0] for line in kept], id=block.id)] * bool(
            kept
        )
    return found


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A finished run on the sample, with small vectors, and the files that the examples name."""
    config = {"languages": ["en", "fr", "de"], "glove": {"dimensions": 16, "epochs": 1}}
    project = Project(tmp_path_factory.mktemp("docs"), config | {"statistics": {"texts": False}})
    spaces = [f"results/languages/{code}/space.bin" for code in ("en", "de")]
    project.run("vectors", "results/documents/index.bin", *spaces)
    for code in ("fr", "de"):
        shutil.copy(project / f"results/languages/{code}/vectors.vec", project / f"{code}.vec")
    for name in ("text/en.txt", "papers/ark.txt", "a.txt", "b.txt"):
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text("Noé entra dans l'arche. Noah built an ark.\n" * 20)
    rated = "eau mer 9", "eau feu 2", "père mère 8", "roi pain 1", "pain vin 6", "jour nuit 5"
    (project / "ratings.tsv").write_text("\n".join(rated).replace(" ", "\t"), "utf-8")
    synthetic.write_records(project / "notes.jsonl", [{"text": "Noé entra dans l'arche."}])
    (project / "dump.xml").write_bytes(synthetic.dump(["A text."]))
    return project.folder


@pytest.mark.parametrize("block", blocks("yaml"))
def test_settings_mean_what_they_say_and_differ_from_the_defaults(block):
    shown = yaml.safe_load(block)
    loaded = flat(load_settings(shown))
    assert {key: loaded[key] for key in flat(shown)} == flat(shown)
    assert loaded != flat(load_settings({}))


def test_the_table_of_settings_gives_the_defaults():
    table = (ROOT / "config/README.md").read_text()
    shown = {
        key: cell.strip(" `")
        for keys, cell in re.findall(r"(?m)^\| (`.*?)\|(.*?)\|", table)
        for key in re.findall(r"`(.*?)`", keys)
    }
    defaults = flat(load_settings({}))
    assert shown.keys() == defaults.keys()
    for key, value in defaults.items():
        if value is not None and not key.endswith("_url"):
            assert yaml.safe_load(shown[key]) == value, key


def test_every_target_and_every_name_of_the_api_is_in_the_manual():
    rows = re.findall(
        r"(?m)^\| (`.*?) \|.*", (ROOT / "docs/results.md").read_text().split("## ")[1]
    )
    assert set(re.findall(r"`(\w+)`", " ".join(rows))) == set(analysis_names()) - {"controls"}
    pages = " ".join((ROOT / f"docs/{name}.md").read_text() for name in ("api", "documents"))
    imported = " ".join(re.findall(r"from semkin.api import (.*)", pages))
    named = {*re.findall(r"\w+", imported), *re.findall(r"`(\w+)(?:\(.*?\))?`", pages)}
    assert set(api.__all__) <= named


def test_the_import_paths_that_the_manual_names():
    names = re.findall(r"`(semkin(?:\.\w+){2,})`", " ".join(map(Path.read_text, MANUAL)))
    assert names
    assert all(map(pkgutil.resolve_name, names))


@pytest.mark.parametrize("block", blocks("python"))
def test_python(block, folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    exec(block, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("lines", commands("semkin (?!run)"))
def test_commands(lines, folder):
    for line in lines:
        shell(line, folder)


@pytest.mark.parametrize("lines", commands("snakemake|semkin run"))
def test_the_workflows_commands_plan_their_jobs(lines, tmp_path):
    """As dry runs, which fetch nothing."""
    for name in ("Snakefile", "workflow", "envs"):
        (tmp_path / name).symlink_to(ROOT / name)
    shutil.copytree(ROOT / "config", tmp_path / "config")
    (tmp_path / "mine.yaml").write_text("languages: [en, fr]")
    for line in lines:
        shell(f"{line} --dry-run", tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_and_the_files_that_pages_name(page):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", path.read_text()) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], (
            f"{target}#{anchor}"
        )
    for name in re.findall(r"\b(?:benchmarks|config|envs|tests|workflow)/[\w/.-]+\.\w+", text):
        assert (ROOT / name).exists(), name
