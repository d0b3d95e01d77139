"""A Python that starts with its libraries loaded, since loading them is most of a small job.

`python()` gives a program that takes `-m module ...` or `script ...`, as Python does. It asks a
server, which has imported the libraries once, to fork. Everything else is real: Snakemake runs, and
each job is a process of its own with its own arguments, folder, environment and exit status.

Signals reach it through its group, but not by its id, so tests of the latter use `sys.executable`.
So do those of installations, conda and Slurm, which show that each job imports what it needs.
"""

import atexit
import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent


@cache
def python():
    """Its folder also holds the commands `semkin` and `snakemake`."""
    folder = Path(tempfile.mkdtemp())  # A socket needs a shorter path than pytest's.
    program, address = folder / "python", folder / "socket"
    client = shlex.join(map(str, [sys.executable, "-I", "-S", HERE / "client.py", address]))
    for name, start in {"python": "", "semkin": "-m semkin", "snakemake": "-m snakemake"}.items():
        (folder / name).write_text(f'#!/bin/sh\nexec {client} {start} "$@"\n')
        (folder / name).chmod(0o755)
    server = subprocess.Popen(
        [sys.executable, HERE / "server.py", address, program],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    atexit.register(shutil.rmtree, folder)
    atexit.register(server.communicate)  # It ends when its input does.
    assert server.stdout.readline() == b"ready\n"
    return str(program)
