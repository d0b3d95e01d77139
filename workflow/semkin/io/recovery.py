"""Clear what a killed run left in its folder, so that the same command carries on.

Snakemake cannot tell a dead run's locks from a live one's. So a run and its jobs each hold a shared
lock that the system frees however they end, and a run records where its jobs are.
"""

import atexit
import logging
import os
import platform
import shutil
import sys
import tempfile
from base64 import urlsafe_b64decode
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from semkin.io.errors import UserError
from semkin.io.files import STATE, explain
from semkin.io.progress import log

_ALIVE, _PLACES = STATE / "alive", STATE / "places"
_LOCKS, _INCOMPLETE = STATE.parent / "locks", STATE.parent / "incomplete"
_ROOM_BYTES = 1 << 15
_HERE = f"host-{quote(platform.node(), safe='')}"


def show_life() -> None:
    """Until this process ends, no run in this folder is taken for dead."""
    with suppress(OSError):
        _hold(alone=False)


def record_run(*, local: bool) -> None:
    place = _PLACES / (_HERE if local else "cluster")
    place.parent.mkdir(parents=True, exist_ok=True)
    place.touch()
    atexit.register(_forget, place)


def recover() -> None:
    """Clear up after earlier runs, if they are known to be dead."""
    logging.raiseExceptions = False  # Or each line of a log on a full disk prints a traceback.
    if places := list(_PLACES.glob("*")):
        try:
            descriptor = _hold(alone=True)
        except BlockingIOError:
            log.warning(
                "warning: another run, or a job of a killed one, is still at work in this folder. "
                "If the folder is locked, let that end and repeat this command."
            )
        except OSError:
            _advise()
        else:
            if any(_LOCKS.glob("*")) and [place.name for place in places] != [_HERE]:
                _advise()
            else:
                _clear(places)
            os.close(descriptor)
    show_life()
    _require_room()


def _require_room() -> None:
    """Snakemake ends in a traceback if it cannot write its own first records."""
    try:
        with tempfile.TemporaryFile(dir=Path()) as probe:
            probe.write(bytes(_ROOM_BYTES))
    except OSError as error:
        raise UserError(explain(error, f"{Path.cwd()} cannot be written")) from None


def _advise() -> None:
    log.warning(
        "warning: a run in this folder has not ended, and its jobs cannot be seen from here. If it "
        "is dead and no job of it is queued or running, repeat this command with --unlock, and "
        "then with --rerun-incomplete."
    )


def _clear(places: list[Path]) -> None:
    """An unfinished job's outputs are whole, but nothing records the settings that made them."""
    for mark in _marks():
        # A mark's name is the output's path in base 64, cut into folders that start with @.
        name = "".join(mark.relative_to(_INCOMPLETE).parts).replace("@", "")
        output = Path(urlsafe_b64decode(name).decode())
        if output.parts[0] == "results":
            if output.is_dir() and not output.is_symlink():
                shutil.rmtree(output)
            output.unlink(missing_ok=True)
            mark.unlink()
    for path in (*_LOCKS.glob("*.lock"), *places):
        path.unlink()


def _marks() -> list[Path]:
    return [path for path in _INCOMPLETE.rglob("*") if path.is_file()]


def _forget(place: Path) -> None:
    if not (_marks() or any(_LOCKS.glob("*"))):
        place.unlink(missing_ok=True)


def _hold(*, alone: bool) -> int:
    if sys.platform == "win32":
        raise OSError("Windows has no shared locks on files")
    import fcntl

    STATE.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(_ALIVE, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor
