"""Hashes of users' files, for reruns and for the record of a run.

Notes under .snakemake keep a file from being hashed, or checked, again while it is unchanged.
"""

import json
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from semkin import __version__
from semkin.io.errors import UserError
from semkin.io.files import (
    file_digest,
    joint_digest,
    read_json,
    text_digest,
    whole_file,
    write_text,
)
from semkin.io.progress import log

_NOTES = Path(".snakemake/semkin")
_CLOCK_TICK_SECONDS = 2  # On the coarsest file systems, two edits this close get one date.


def fingerprint(files: Sequence[Path]) -> str:
    return joint_digest(digests(files))


def digests(files: Sequence[Path]) -> list[str]:
    """The SHA-256 of each file. They are read again only once one of them has been touched.

    Snakemake sees only that a file is newer; this sees one replaced by an older file too, since no
    tool can set a file's change time back.
    """
    states = [file.stat() for file in files]
    stamp = text_digest(str([(s.st_size, s.st_ino, s.st_mtime_ns, s.st_ctime_ns) for s in states]))
    note = _NOTES / "fingerprints" / text_digest("\0".join(map(os.fspath, files)))
    with suppress(OSError, ValueError):
        noted, *found = note.read_text("ascii").split()
        if noted == stamp:
            return found
    settled = all(time.time() - state.st_ctime > _CLOCK_TICK_SECONDS for state in states)
    if (size := sum(state.st_size for state in states)) > 1e9:
        log.warning("hashing %s: %.1f GB", files[0], size / 1e9)
    found = list(map(file_digest, files))
    if settled:
        with suppress(OSError, UserError), whole_file(note) as scratch:
            scratch.write_text(" ".join([stamp, *found]), "ascii")
    return found


def check_once(check: Callable[[], Any], *state: object) -> Any:
    """Run `check` unless it has passed for this `state`, so that an idle run stays quick.

    What it returns must be JSON values, and is returned again from the note.
    """
    note = _NOTES / "checked" / f"{text_digest(ascii([__version__, *state]))}.json"
    with suppress(OSError, ValueError):
        return read_json(note)
    result = check()
    with suppress(OSError, UserError), write_text(note) as stream:
        json.dump(result, stream)
    return result
