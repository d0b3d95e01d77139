import os

import pytest
from filelock import FileLock

import synthetic
from project import Project, ready_made
from semkin.io.files import read_json, write_json


def run_once(tmp_path_factory, name, make_project):
    """Run a project, unless another of pytest's workers has done so."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    note = base / f"{name}.json"
    with FileLock(base / f"{name}.lock"):
        if not note.exists():
            project = make_project(base / name)
            project.run()
            write_json(vars(project) | {"folder": None, "snakefile": None}, note)
    facts = read_json(note)
    project = Project(base / name, facts["config"])
    project.output, project.words = facts["output"], facts.get("words")
    return project


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A whole run on made-up text, in a folder with an awkward name. Tests leave it unchanged."""
    return run_once(tmp_path_factory, "mes données", lambda at: Project(at).add_synthetic_files())


@pytest.fixture
def sketches(monkeypatch):
    """Runs draw no real figure; see warm/sketches.py."""
    monkeypatch.setenv("SKETCH_FIGURES", "1")


@pytest.fixture
def again(finished, tmp_path):
    return finished.copy(tmp_path / "again")


@pytest.fixture
def fresh(tmp_path):
    return Project(tmp_path / "fresh").add_synthetic_files()


@pytest.fixture(scope="session")
def atlas(tmp_path_factory):
    """Five languages of ready-made vectors in two families, with awkward words and names."""
    return run_once(tmp_path_factory, "atlas", awkward_atlas)


def awkward_atlas(folder):
    project = ready_made(folder, (3, 2))
    codes = project.config["languages"]
    project.config["groups"] = {"<i>{Big}</i>": codes[:3], "small": codes[3:]}
    project.config["figures"] = {"names": {"qaa": "<b>A</b> & $x$"}}
    project.config["atlas"] = {"distances": "km.csv"}
    rows = [[a, *(str(abs(n - m)) for m in range(5))] for n, a in enumerate(codes)]
    synthetic.write_rows(project / "km.csv", [["", *codes], *rows], ";")
    project.edit("lexicon.tsv", "c7\t", "</script><img src=x onerror=document.title=7>\t")
    for name, cell in (("lexicon.tsv", "\t{}\t"), ("qaa.vec", "\n{} ")):
        project.edit(name, cell.format(project.words["qaa"][8]), cell.format("=<u>Écu</u>"))
    return project
