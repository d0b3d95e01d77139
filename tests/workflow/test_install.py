"""Installations as users make them: in new virtual environments, outside the checkout."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from project import ROOT, Project

pytestmark = pytest.mark.install

# Snakemake's `immutables` has no wheel for Python 3.14.
NO_COMPILER = {"CC": "false", "CXX": "false"} if sys.version_info < (3, 14) else {}
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("PYTHON", "XDG_", "MPL", "NUMBA_", "VIRTUAL_ENV"))
}

# Root ignores a file's mode, but not a mount's.
READ_ONLY = 'for f in "$1" "$HOME"; do mount --bind -o ro "$f" "$f"; done; shift; exec "$@"'


def run(*command, folder, **variables):
    environment = ENVIRONMENT | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def install(source, folder, *options):
    run(sys.executable, "-m", "venv", folder, folder=folder.parent)
    pip = folder / "bin/python", "-m", "pip", "install", "--quiet", "--no-cache-dir"
    run(*pip, *options, source, folder=folder.parent, **NO_COMPILER)
    return folder


def files_of(venv):
    (package,) = venv.glob("lib/*/site-packages/semkin")
    return {p.relative_to(package) for p in package.rglob("*") if "__pycache__" not in p.parts}


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """From a wheel made from the source archive, with the newest versions that it allows."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "hatchling", "build", "--target", "sdist", "-d", folder, folder=ROOT)
    wheel = sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation"
    run(*wheel, next(folder.glob("*.tar.gz")), folder=folder)
    return install(next(folder.glob("*.whl")), folder / "l'été à Orléans")


def test_the_base_install_has_no_pytorch_and_no_slurm_plugin(venv):
    listing = run(venv / "bin/python", "-m", "pip", "freeze", folder=venv)
    assert "snakemake==" in listing
    assert not any(name in listing for name in ("torch", "nvidia", "slurm"))


def test_a_read_only_installation_and_home_give_the_same_table(venv, finished, tmp_path):
    project = Project(tmp_path / "mes données").add_synthetic_files()
    project.command()
    (project / "config.json").rename(project / "semkin.yaml")
    (home := tmp_path / "home").mkdir()
    guard = "unshare", "--map-root-user", "--mount", "sh", "-ec", READ_ONLY, "sh", venv
    output = run(*guard, venv / "bin/semkin", "run", folder=project.folder, HOME=home)
    assert "caches go to" in output
    assert "MPLCONFIGDIR" not in output
    assert not list(home.iterdir())
    assert list((project / ".snakemake/cache").rglob("*.nbc"))
    assert (project / "results/report.html").exists()
    for row, ours in zip(project.records(), finished.records(), strict=True):
        assert float(row["similarity"]) == pytest.approx(float(ours["similarity"]), abs=1e-4)


def test_the_sample_comes_to_a_user_with_no_home(venv, tmp_path):
    """Its pip settings still count, since they may name the only index within reach."""
    (tmp_path / "file").touch()
    text = "results/work/it/sample-corpus.jsonl"
    run(venv / "bin/semkin", "run", text, folder=tmp_path, XDG_CACHE_HOME=tmp_path / "file/cache")
    assert len((tmp_path / text).read_text().splitlines()) == 1189
    next((tmp_path / ".snakemake/cache/semkin").glob("*.db")).unlink()


def test_presets_and_profiles_travel_in_the_package(venv, tmp_path):
    run(venv / "bin/semkin", "init", "--preset", "atlas", folder=tmp_path)
    output = run(venv / "bin/semkin", "run", "-n", "--profile", "workstation", folder=tmp_path)
    assert "language=uk" in output
    command = [venv / "bin/semkin", "run", "--profile", "slurm"]
    done = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 1
    assert "optional extra `slurm`" in done.stderr


def test_a_git_url_gives_the_same_files(venv, tmp_path):
    git = "git", "-c", "user.name=test", "-c", "user.email=", f"--git-dir={tmp_path}/semkin.git"
    for step in (["init"], ["add", "--all"], ["commit", "--message", "The working tree"]):
        run(*git, f"--work-tree={ROOT}", *step, folder=ROOT)
    other = install(f"git+{(tmp_path / 'semkin.git').as_uri()}", tmp_path / "venv", "--no-deps")
    assert files_of(other) == files_of(venv)
    assert run(other / "bin/semkin", "--version", folder=tmp_path).startswith("semkin ")


def test_jobs_that_start_at_once_on_a_cold_cache_all_succeed(fresh):
    def train(n):
        command = sys.executable, "-m", "semkin", "train", "en.txt", "--language", "en"
        places = {"NUMBA_CACHE_DIR": fresh / "cache", "PYTHONPATH": ROOT / "workflow"}
        run(*command, "--epochs", "2", "--output", f"{n}.vec", folder=fresh.folder, **places)
        return (fresh / f"{n}.vec").read_bytes()

    with ThreadPoolExecutor(8) as pool:
        results = set(pool.map(train, range(8)))
    assert list((fresh / "cache").rglob("*.nbc"))
    assert results == {train("warm")}
