"""The Slurm profile, on a real single-node Slurm that tests/slurm.sh starts."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from hosting import GPU_FILES, add_gpu_jobs
from project import ROOT, TABLE

pytestmark = pytest.mark.slurm

PLUGIN = "snakemake-executor-plugin-slurm==2.8.0", "snakemake-executor-plugin-slurm-jobstep==0.6.1"
PROMPTLY = "--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"

# Notes each submission, and refuses one of them once.
SBATCH = """#!/bin/sh
echo "$*" >> "$0.log"
case "$*" in *rule_build_vocabulary_wildcards_fr*) mkdir "$0.refused" && exit 1 ;; esac
exec {} "$@"
"""


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    """In a folder of its own: once installed, it calls Slurm whenever Snakemake starts."""
    folder = tmp_path_factory.mktemp("plugin")
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*install, "--target", folder, *PLUGIN, "pandas>=2.3.3,<4"], check=True)
    return folder


def submit(project, plugin, *command):
    """Return each submission's options."""
    sbatch = project / "bin/sbatch"
    sbatch.parent.mkdir()
    sbatch.write_text(SBATCH.format(shutil.which("sbatch")))
    sbatch.chmod(0o755)
    environment = os.environ | {
        "PATH": f"{sbatch.parent}:{os.environ['PATH']}",
        "PYTHONPATH": f"{plugin}:{ROOT / 'workflow'}",
        "NUMBA_CACHE_DIR": str(project / "cold-cache"),
    }
    project.command()
    command = [sys.executable, "-m", *command, "--configfile", "config.json", *PROMPTLY]
    with TemporaryDirectory() as state:  # Its sockets need a short path.
        done = subprocess.run(
            [ROOT / "tests/slurm.sh", state, *command, "--slurm-status-command", "squeue"],
            cwd=project.folder,
            env=environment,
            capture_output=True,
            text=True,
            timeout=1200,
        )
    assert done.returncode == 0, done.stdout + done.stderr
    lines = Path(f"{sbatch}.log").read_text().splitlines()
    return [dict(re.findall(r" --?(comment|mem|t|gpus)[ =](\S+)", line)) for line in lines]


def test_slurm_gives_the_same_table(fresh, finished, plugin):
    project = fresh.copy(fresh.folder.with_name("mes données"))
    jobs = submit(project, plugin, "semkin", "run", TABLE, "--profile", "slurm", "--cores", "2")
    assert (project / TABLE).read_bytes() == (finished / TABLE).read_bytes()
    assert list((project / "cold-cache").rglob("*.nbc"))

    assert all(int(job["mem"]) > 100 and int(job["t"]) > 10 for job in jobs)
    names = [job["comment"] for job in jobs]
    assert sum(name.startswith("rule_train_glove") for name in names) == 3
    assert not any(name.startswith("rule_select") for name in names)
    first, second = (job for job in jobs if job["comment"] == "rule_build_vocabulary_wildcards_fr")
    assert all(int(second[name]) == 2 * int(first[name]) for name in ("mem", "t"))
    assert len(names) == len(set(names)) + 1  # No other job needed a second attempt.


def test_each_job_gets_a_gpu_of_its_own(fresh, plugin):
    add_gpu_jobs(fresh, seconds=60)
    profile = ROOT / "workflow/profiles/slurm"
    jobs = submit(fresh, plugin, "snakemake", *GPU_FILES, "--profile", profile)
    assert [(job["gpus"], job["mem"]) for job in jobs] == [("1", "800")] * 2
    seen = sorted((fresh / name).read_text() for name in GPU_FILES)
    assert seen == [f"{gpu} running-0 running-1\n" for gpu in (0, 1)]
