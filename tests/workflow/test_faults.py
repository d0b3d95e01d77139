"""Every stage is killed, interrupted and starved of disk, and the same command is given again."""

import re
import shutil
import signal
import subprocess

import numpy as np
import pytest

import synthetic
import warm
from dump_server import DumpServer
from project import Project
from semkin.io import store
from semkin.io.files import file_digest
from semkin.text import tokens
from traps import Traps, start

pytestmark = pytest.mark.faults

FAULTS = ["kill the job", "kill all", "ctrl-c", "full"]
TARGETS = ["results/report.html", "results/documents/index.bin"]
# Where a job has several outputs, a late one is struck, so that the others are in place by then.
STAGES = [
    "downloads/vectors/fr.data",
    "fr/ready-made.bin",
    "en/tokens/0.bin",
    "en/corpus.json",
    "en/counts/0-of-1.bin",
    "en/vectors.bin",
    "vectors.refits.bin",
    "results/coverage.tsv",
    "en/space.bin",
    "interim/scores.bin",
    "interim/tests/en_fr.bin",
    "results/similarity.pdf",
    "latex/similarity.tex",
    "en/collection.bin",
    "retrieval/default.json",
    "documents/model.bin",
    "documents/index.bin",
]
TOKENS = "results/work/en/tokens/0.bin"


def finish(*arguments):
    process = start(*arguments)
    output = process.communicate()[0]
    assert "Traceback" not in output, output
    return process.returncode, output


def files_in(folder, hidden=True):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        str(path): file_digest(folder / path)
        for path in paths
        if "logs" not in path.parts
        and "checkpoint" not in path.name
        and (hidden or not any(part.startswith(".") for part in path.parts))
    }


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """A run that trains English, downloads French vectors and indexes documents."""
    folder = tmp_path_factory.mktemp("faults")
    project = Project(folder / "run").add_synthetic_files(("en", "fr"))
    project.environment = {"XDG_CACHE_HOME": str(folder / "cache")}
    words = [synthetic.word("fr", concept) for concept in range(synthetic.CONCEPTS)]
    values = np.random.default_rng(1).normal(size=(len(words), 8))
    for code in ("en", "fr"):
        synthetic.write_records(project / f"{code}.jsonl", synthetic.aligned(code))
    with DumpServer() as server:
        server.files["fr"] = synthetic.write_vectors(folder / "fr", words, values).read_bytes()
        project.config |= {"languages": ["en", "fr"], "vectors": {"fr": f"{server.url}/fr"}}
        project.config["documents"] = {"path": "{language}.jsonl", "splits": 1}
        project.config["analyses"] = ["retrieval"]
        project.run(*TARGETS)
        project.expected = files_in(project / "results")
        shutil.copy(project / "results/documents/model.bin", project / "model.bin")
        yield project


@pytest.mark.parametrize("fault", FAULTS)
def test_a_run_struck_at_every_stage_ends_in_the_same_bits(unbroken, tmp_path, fault):
    for name in ("results", ".snakemake"):
        shutil.rmtree(unbroken / name)
    traps = Traps(tmp_path / "traps", fault, STAGES)
    command = unbroken.command(*TARGETS, python=warm.python())
    command += ["--cores", "1", "--retries", "0", "--rerun-incomplete"]
    while left := traps.left():
        status, output = finish(command, unbroken.environment | traps.environment)
        assert status, (left, output)
        assert (struck := left - traps.left()), output
        found = files_in(unbroken / "results", hidden=False)
        assert found.items() <= unbroken.expected.items()
        assert not any(name.endswith(tuple(struck)) for name in ("results/" + n for n in found))
        if fault == "full":
            lines = [line for line in output.splitlines() if "free some space" in line.lower()]
            assert all(any(name in line for line in lines) for name in struck), output
        if fault == "kill all":
            unbroken.run("--unlock")
    unbroken.run(*TARGETS, "--rerun-incomplete")
    assert files_in(unbroken / "results") == unbroken.expected


@pytest.mark.parametrize("fault", FAULTS[1:])
@pytest.mark.parametrize(
    ("arguments", "stages"),
    [
        ("train ../run/en.txt --language en --epochs 3", ["tokens", "stream", "counts", "out"]),
        ("index en=../run/en.jsonl --model ../run/model.bin", ["out"]),
    ],
    ids=["train", "index"],
)
def test_a_struck_command_keeps_the_old_output(unbroken, tmp_path, arguments, stages, fault):
    folder = unbroken.folder.with_name(tmp_path.name)
    folder.mkdir()
    command = [warm.python(), "-m", "semkin", *arguments.split(), "--output", "out"]
    assert (
        finish(
            [*command[:3], *re.sub(r"\ben\b", "fr", arguments).split(), *command[-2:]], {}, folder
        )[0]
        == 0
    )
    old = (folder / "out").read_bytes()
    assert finish(command, {}, folder)[0] == 0
    expected = files_in(folder)
    assert (folder / "out").read_bytes() != old
    (folder / "out").write_bytes(old)
    traps = Traps(tmp_path / "traps", fault, stages)
    for _ in stages:
        status, output = finish(command, traps.environment, folder)
        assert status == {"kill all": -signal.SIGKILL, "ctrl-c": 130, "full": 1}[fault]
        assert ("cannot be written: File too large. Free some" in output) == (fault == "full")
        assert (folder / "out").read_bytes() == old
    assert finish(command, {}, folder)[0] == 0
    assert files_in(folder) == expected


def test_a_killed_run_stays_locked_and_its_unfinished_jobs_are_not_trusted(fresh, tmp_path):
    traps = Traps(tmp_path / "traps", "orphan", [TOKENS])
    with start(fresh.command(TOKENS), traps.environment) as snakemake:
        try:
            assert snakemake.wait() == -signal.SIGKILL
        finally:
            shutil.rmtree(traps.folder)
        snakemake.stdout.read()  # Until the job that outlived it has ended.
    assert (fresh / TOKENS).exists()
    (fresh / "stop.txt").write_text(synthetic.word("en", 3))
    fresh.config["corpus"]["stop_words"] = {"en": "stop.txt"}
    fresh.run(TOKENS, "--rerun-incomplete", fails=True)
    assert "--unlock" in fresh.output
    fresh.run("--unlock")
    assert fresh.run(TOKENS, "--rerun-incomplete") == {"tokenize_part/en.0"}
    forms = store.Reader(fresh / TOKENS, tokens.FORMAT).words()
    assert (synthetic.word("en", 3) in forms, synthetic.word("en", 4) in forms) == (False, True)


@pytest.mark.parametrize("spare_kb", [0, 40, 150])
def test_a_disk_that_really_fills_up(fresh, tmp_path, spare_kb):
    """Snakemake's own records, and the logs, are on that disk too."""
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("this system allows no private mounts")
    counts = "results/work/en/counts/0-of-1.bin"
    small = fresh.copy(tmp_path / "small")
    command = small.command(counts)
    script = f"""
        set -e
        cp -a small saved; mount -t tmpfs -o size=4m none small; cp -a saved/. small
        "$@" --dry-run >/dev/null 2>&1
        cat /dev/zero >small/filler 2>/dev/null || truncate -s -{spare_kb}K small/filler
        if "$@"; then exit 9; fi
        rm small/filler; "$@" --rerun-incomplete; cp small/{counts} counts
    """
    process = start([*private, "sh", "-c", script, "sh", *command], {}, tmp_path)
    output = process.communicate()[0]
    assert process.returncode == 0, output
    # The first write to fail may be one of Snakemake's records, whose message is not ours.
    assert re.search(r"No space left on device(\. Free some space|\)\. Please ensure)", output), (
        output
    )
    assert "Traceback" not in output, output
    fresh.run(counts)
    assert (tmp_path / "counts").read_bytes() == (fresh / counts).read_bytes()
