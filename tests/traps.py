"""Start a command that a fault strikes as it writes a file. `hooks` has the faults."""

import os
import signal
import subprocess

from project import ROOT


class Traps:
    def __init__(self, folder, fault, outputs):
        self.folder = folder
        folder.mkdir()
        for number, output in enumerate(outputs):
            (folder / str(number)).write_text(output)
        hooks = str(ROOT / "tests/hooks")
        self.environment = {"FAULT": fault, "FAULT_AT": str(folder), "PYTHONPATH": hooks}

    def left(self):
        return {trap.read_text() for trap in self.folder.iterdir()}


def start(command, environment, folder=None):
    """In a process group of its own, as in a terminal."""
    return subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
