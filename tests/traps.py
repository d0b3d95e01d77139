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
        path = os.pathsep.join([str(ROOT / "tests/hooks"), str(ROOT / "workflow")])
        self.environment = {"FAULT": fault, "FAULT_AT": str(folder), "PYTHONPATH": path}

    def left(self):
        return {trap.read_text() for trap in self.folder.iterdir()}


def start(command, environment, folder=None):
    """In a process group of its own, as in a terminal."""
    return subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
