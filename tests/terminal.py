"""Commands as a user types them."""

import os
import subprocess
from pathlib import Path

import warm


def semkin(*arguments, folder=None, text=""):
    """Run the command with `text` as its standard input. No input may lead to a traceback."""
    command = [warm.python(), "-m", "semkin", *arguments]
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, text=True)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def shell(line, folder):
    """Run a command line that must succeed, and return what it printed."""
    path = f"{Path(warm.python()).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        line,
        shell=True,
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
    return done.stdout + done.stderr
