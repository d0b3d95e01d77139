"""What `semkin run` puts on the screen."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

import warm
from project import TABLE
from traps import Traps, start

pytestmark = pytest.mark.usefixtures("sketches")

RUN = "-m", "semkin", "run"


def run(project, *arguments, fails=False):
    project.command()
    done = subprocess.run(
        [warm.python(), *RUN, *arguments, "--configfile", "config.json"],
        cwd=project.folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert bool(done.returncode) == fails, done.stdout
    return done.stdout


def test_a_run_is_brief_and_ends_with_its_result_even_with_nothing_to_do(again):
    (again / TABLE).unlink()
    first, second = run(again), run(again)
    assert len(first.splitlines()) < 30
    assert "steps done" in first
    assert "jobid" not in first
    assert "Similarity over 120 of 120 concepts" in first
    assert "Nothing to be done" in second
    assert second.partition("\n\n")[2] == first.partition("\n\n")[2]


def test_a_target_runs_only_what_it_needs_and_shows_its_own_table(again):
    again.config["languages"] = ["en", "fr"]
    output = run(again, "floor")
    shuffled = again.records("results/controls/floor.tsv")[-1]
    assert f"{float(shuffled['similarity']):.3f} (" in output.partition("shuffled  ")[2]
    assert "Similarity over" not in output
    assert len(again.records()) == 3  # Still that of three languages.


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"glove": {"epoch": 3}}, "Did you mean glove.epochs?"),
        ({"glove": {"learning_rate": 100, "dimensions": 16}}, "Lower glove.learning_rate."),
    ],
    ids=["in the plan", "in a job"],
)
def test_a_mistake_is_the_last_thing_on_the_screen(again, change, message):
    again.config |= change
    lines = run(again, "results/languages/en/vectors.bin", fails=True).splitlines()
    assert lines[-1].startswith("Error: ")
    assert lines[-1].endswith(message)
    assert len(lines) < 6


def test_ctrl_c_is_not_blamed_on_memory_and_the_same_command_goes_on(fresh, tmp_path):
    tokens = "results/work/en/tokens/0.bin"
    traps = Traps(tmp_path / "traps", "ctrl-c", [tokens])
    fresh.command()
    command = [warm.python(), *RUN, tokens, "--configfile", "config.json"]
    output = start(command, traps.environment, fresh.folder).communicate()[0]
    assert output.splitlines()[-1].startswith("Interrupted. Give the same command again")
    assert "memory" not in output
    run(fresh, tokens)
    assert (fresh / tokens).exists()


def test_a_dry_run_and_verbose_keep_snakemakes_own_output(again):
    (again / "results/corpora.tsv").unlink()
    for option in ("--dry-run", "--verbose"):
        assert "rule tabulate_corpora:" in run(again, "results/corpora.tsv", option)


def test_a_terminal_gets_one_live_display(again):
    (again / TABLE).unlink()
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, *RUN, TABLE, "--configfile", "config.json"],
        cwd=again.folder,
        env={"PATH": os.environ["PATH"], "HOME": os.environ["HOME"], "TERM": "xterm"},
        stdout=theirs,
        stderr=theirs,
    )
    os.close(theirs)
    screen = b""
    with suppress(OSError):  # That is how a terminal says that the run has ended.
        while piece := os.read(ours, 1 << 16):
            screen += piece
    os.close(ours)
    assert process.wait() == 0
    drawn, _, after = screen.decode().rpartition("\x1b[2K")  # The last erasing of a line.
    assert "steps done" in drawn
    assert "Similarity over" in after
