import os
import re
import subprocess
import sys
import tomllib
import zipfile

import yaml

from project import ROOT, Project
from semkin import __version__

# Those that only a rule's environment needs.
OUTSIDE_THE_PACKAGE = {"python", "pytorch-cpu", "sentence-transformers", "wikiextractor"}
OUTSIDE_THE_PACKAGE |= {"gcc", "torch", "transformers", "triton"}
OUTSIDE_THE_PACKAGE |= {"fugashi", "huggingface-hub", "kiwipiepy", "unidic-lite"}


def test_environments_pin_the_versions_that_make_installs():
    installed = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", (ROOT / "requirements.txt").read_text()))
    for path in (ROOT / "envs").iterdir():
        entries = yaml.safe_load(path.read_text())["dependencies"]
        for entry in (
            e for item in entries for e in (item["pip"] if type(item) is dict else [item])
        ):
            name, version = re.fullmatch(r"([\w.-]+)==?([\d.]+)", entry).groups()
            if path.stem != "glove-python" and name not in OUTSIDE_THE_PACKAGE:
                assert installed[name.replace(".", "-").removesuffix("-base")] == version


def test_every_environment_that_runs_the_package_has_all_its_libraries():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = {re.match(r"[\w.-]+", entry)[0] for entry in project["dependencies"]}
    needed -= {"rich", "snakemake"}  # For the process that plans the jobs.
    for name in ("semkin", "tools", "torch", "gpu"):
        named = re.findall(r"- ([\w.-]+?)(?:-base)?=", (ROOT / f"envs/{name}.yaml").read_text())
        assert needed <= set(named), name


def test_a_wheel_carries_a_workflow_that_runs(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    project = Project(tmp_path / "work").add_synthetic_files()
    project.command()
    command = [sys.executable, "-m", "semkin", "run", "results/concepts.tsv", "--cores", "2"]
    done = subprocess.run(
        [*command, "--configfile", "config.json"],
        cwd=project.folder,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "site/snakemake_logger_plugin_semkin/display.py").is_file()
    [log] = (project / ".snakemake/log").iterdir()
    assert str(tmp_path / "site/semkin/bundle") in log.read_text()
    assert len(project.records("results/concepts.tsv")) == 120


def test_the_citation_names_this_version():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())
    assert citation["version"] == __version__
