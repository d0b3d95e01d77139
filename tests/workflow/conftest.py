import pytest

import synthetic
from project import Project, ready_made


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A whole run on made-up text, in a folder with an awkward name. Tests leave it unchanged."""
    project = Project(tmp_path_factory.mktemp("finished") / "mes données").add_synthetic_files()
    project.run()
    return project


@pytest.fixture
def again(finished, tmp_path):
    return finished.copy(tmp_path / "again")


@pytest.fixture
def fresh(tmp_path):
    return Project(tmp_path / "fresh").add_synthetic_files()


@pytest.fixture(scope="session")
def atlas(tmp_path_factory):
    """Five languages of ready-made vectors in two families, with awkward words and names."""
    project = ready_made(tmp_path_factory.mktemp("atlas"), (3, 2))
    codes = project.config["languages"]
    project.config["groups"] = {"<i>{Big}</i>": codes[:3], "small": codes[3:]}
    project.config["figures"] = {"names": {"qaa": "<b>A</b> & $x$"}}
    project.config["atlas"] = {"distances": "km.csv"}
    rows = [[a, *(str(abs(n - m)) for m in range(5))] for n, a in enumerate(codes)]
    synthetic.write_rows(project / "km.csv", [["", *codes], *rows], ";")
    project.edit("lexicon.tsv", "c7\t", "</script><img src=x onerror=document.title=7>\t")
    for name, cell in (("lexicon.tsv", "\t{}\t"), ("qaa.vec", "\n{} ")):
        project.edit(name, cell.format(project.words["qaa"][8]), cell.format("=<u>Écu</u>"))
    project.run()
    return project
