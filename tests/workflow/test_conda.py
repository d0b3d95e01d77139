"""The rules' own environments, and the engines that live in them. These need conda."""

import bz2
import re

import lxml.html
import pytest
from platformdirs import user_cache_path

import synthetic
from project import ROOT, TABLE, Project, costly, of_rules

pytestmark = pytest.mark.conda

PREFIX = user_cache_path("semkin") / "test-envs"
CONDA = "--sdm", "conda", "--conda-prefix", PREFIX

PACKAGE = ROOT / "workflow"
MODULES = [
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts)
    for path in PACKAGE.glob("semkin/**/*.py")
]
IMPORTING = """
ROOT = {root!r}

rule:
    input: "{{env}}.txt"
    output: touch("{{env}}.ok")
    conda: lambda wildcards: f"{{ROOT}}/envs/{{wildcards.env}}.yaml"
    shell: "PYTHONPATH={{ROOT:q}}/workflow python -s - < {{input}}"
"""


def scores(project, but=()):
    cells = (row[name] for row in project.records() for name in list(row)[3:] if name not in but)
    return [float(cell) if cell else None for cell in cells]


def with_dumps(project):
    for code in project.config["languages"]:
        dump = bz2.compress(synthetic.dump(synthetic.documents(code)))
        (project / f"{code}.xml.bz2").write_bytes(dump)
    project.config["corpus"]["path"] = "{language}.xml.bz2"
    return project


@pytest.fixture
def dumps(fresh):
    return with_dumps(fresh)


@pytest.fixture(scope="module")
def without_conda(tmp_path_factory):
    project = with_dumps(Project(tmp_path_factory.mktemp("dumps")).add_synthetic_files())
    project.run()
    return project


def report_text(project):
    """Its headings and tables, without numbers or the digests of its inputs."""
    page = lxml.html.fromstring((project / "results/report.html").read_bytes())
    text = " ".join(page.xpath("//h1//text() | //h2//text() | //table//text()"))
    return re.sub(r"[0-9a-f]{12,}|[-−]?\d[\d.e-]*", "0", text)


def test_dumps_give_the_same_table_as_plain_text(without_conda, finished):
    over_texts = "adjusted_low", "adjusted_high"  # One plain file has blocks, and a dump articles.
    assert scores(without_conda, but=over_texts) == pytest.approx(
        scores(finished, but=over_texts), abs=1e-4
    )


def test_conda_gives_the_same_table_and_report(dumps, without_conda):
    dumps.run(*CONDA)
    assert scores(dumps) == pytest.approx(scores(without_conda), abs=1e-4)
    assert len(report_text(dumps)) > 1000
    assert report_text(dumps) == report_text(without_conda)


def test_conda_runs_retrieval(tmp_path):
    project = Project(tmp_path, {"languages": ["en", "fr"], "documents": {"path": "{language}"}})
    for code in ("en", "fr"):
        synthetic.write_records(project / code, synthetic.aligned(code))
    project.run("retrieval", *CONDA)
    assert all(
        float(row["p_at_1"]) > 0.5 for row in project.records("results/documents/retrieval.tsv")
    )


def test_wikiextractor_gives_the_same_table_on_plain_prose(dumps, without_conda):
    dumps.config["corpus"]["extractor"] = "wikiextractor"
    assert len(of_rules(dumps.run(TABLE, *CONDA), "run_wikiextractor")) == 3
    assert scores(dumps) == pytest.approx(scores(without_conda), abs=1e-4)


def test_glove_python_finds_the_shared_structure(fresh, finished):
    fresh.config["glove"] |= {"engine": "glove-python", "epochs": 50}
    jobs = fresh.run(*CONDA)
    assert len(of_rules(jobs, "run_glove_python")) == 3
    assert not of_rules(jobs, "train_glove")
    for row, ours in zip(fresh.records(), finished.records(), strict=True):
        assert list(row.items())[:4] == list(ours.items())[:4]
        assert float(row["adjusted_low"]) > 0.3
    fresh.edit("lexicon.tsv", "c0\t", "zero\t")
    jobs = fresh.run(*CONDA)
    assert not costly(jobs) | of_rules(jobs, "run_glove_python")
    fresh.config["glove"]["learning_rate"] = 100
    fresh.run(*CONDA, fails=True)
    assert re.search("diverged|Non-finite", fresh.output)


def test_the_environments_hold_what_the_package_imports(tmp_path):
    """In shell jobs, since Snakemake lends its own packages to a script and so hides gaps."""
    modules = [
        name
        for name in MODULES
        if not re.search("gpu_|paper.lstm|paper.classification|__main__", name)
    ]
    scripts = "find_dump", "download_part", "download_links", "download_vectors", "fetch_sample"
    downloads = [(ROOT / f"workflow/scripts/{name}.py").read_text() for name in scripts]
    project = Project(tmp_path / "imports")
    project.snakefile = project / "Snakefile"
    project.snakefile.write_text(IMPORTING.format(root=str(ROOT)))
    (project / "download.txt").write_text(
        "\n".join(re.findall(r"(?m)^from .*", "".join(downloads)))
    )
    for env in ("semkin", "tools", "torch"):  # That of the GPU is gigabytes, and of no use here.
        (project / f"{env}.txt").write_text("".join(f"import {name}\n" for name in modules))
    project.run(*(f"{env}.ok" for env in ("download", "semkin", "tools", "torch")), *CONDA)
