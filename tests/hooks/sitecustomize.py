"""Strike a process at a chosen write. Python loads this when its folder is on PYTHONPATH.

`FAULT` names the fault. Each file in the folder `FAULT_AT` holds the end of an output's path, and
is removed when it strikes, so that it strikes once.
"""

import os
import resource
import signal
import sys
import time
from pathlib import Path

FAULT, FOLDER = os.environ["FAULT"], Path(os.environ["FAULT_AT"])


def is_due(output):
    for trap in FOLDER.iterdir():
        if output.endswith(trap.read_text()):
            trap.unlink()
            return True
    return False


def strike(event, arguments):
    if FAULT == "full":
        if event == "open" and str(arguments[0]).endswith(".partial"):
            scratch = Path(arguments[0])
            if is_due(str(scratch.with_name(scratch.name[1:].rsplit(".", 2)[0]))):
                resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
    elif event == "os.rename" and is_due(str(arguments[1])):
        if FAULT == "orphan":  # Snakemake dies, and the job goes on once it is told to.
            os.kill(os.getpgrp(), signal.SIGKILL)
            while FOLDER.exists():
                time.sleep(0.05)
            return
        os.truncate(arguments[0], Path(arguments[0]).stat().st_size // 2)
        if FAULT == "kill the job":
            os.kill(os.getpid(), signal.SIGKILL)
        os.killpg(0, {"kill all": signal.SIGKILL, "ctrl-c": signal.SIGINT}[FAULT])
        time.sleep(60)


sys.addaudithook(strike)
