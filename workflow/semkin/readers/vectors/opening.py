"""Open a vector file as bytes, whatever it is packed in and whatever its name says."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import BinaryIO, cast

import xopen

from semkin.io.errors import UserError
from semkin.io.files import READ_ERRORS, StrPath
from semkin.readers.vectors.limits import FETCH_AGAIN, Fault
from semkin.readers.vectors.locating import split_member

_READ_ERRORS = *READ_ERRORS, zipfile.BadZipFile


@contextmanager
def open_vectors(path: StrPath) -> Iterator[BinaryIO]:
    """Yield the unpacked bytes. Faults met while reading become errors that name the file.

    `path` may end in `#` and the name of one file in a zip archive.
    """
    name, member = split_member(path)
    try:
        if not Path(name).exists():
            raise Fault("there is no such file. Check the path.")
        if not Path(name).is_file():
            kind = "a folder" if Path(name).is_dir() else "a pipe or a device"
            raise Fault(f"this is {kind}. Give the path of a vector file.")
        with ExitStack() as stack:
            # Opened by descriptor, it has no name for xopen to believe.
            file = stack.enter_context(os.fdopen(os.open(name, os.O_RDONLY), "rb"))
            if file.peek(4).startswith(b"PK\x03\x04"):
                yield stack.enter_context(_open_member(file, member))
            elif member:
                raise Fault(f"this is not a zip archive. Remove #{member} from its name.")
            else:
                yield stack.enter_context(xopen.xopen(file, "rb", threads=0))
    except Fault as fault:
        raise UserError(f"{path}{fault}") from None
    except _READ_ERRORS as error:
        raise UserError(
            f"{path} cannot be read: {getattr(error, 'strerror', None) or error}. "
            f"If it is damaged or cut short: {FETCH_AGAIN.lower()}"
        ) from None


def _open_member(file: BinaryIO, member: str) -> BinaryIO:
    """Open the file that is named, with or without its folders, or else the only one."""
    try:
        archive = zipfile.ZipFile(file)
        names = [
            name
            for name in archive.namelist()
            if not name.endswith("/") and not PurePosixPath(name).name.startswith(".")
        ]
        chosen = [name for name in names if member in ("", name)] or [
            name for name in names if PurePosixPath(name).name == member
        ]
        if len(chosen) == 1:
            return cast(BinaryIO, archive.open(chosen[0]))
    except (RuntimeError, ValueError) as error:  # A password, or a method that Python lacks.
        raise Fault(f"this zip archive cannot be opened: {error}. Unpack it first.") from None
    if not names:
        raise Fault(f"this zip archive holds no file. {FETCH_AGAIN}")
    raise Fault(
        f"this is a zip archive of {len(names):,} files ({', '.join(map(repr, names[:6]))}). "
        f"Name one of them after the archive's path or address and a #, as in #{names[-1]}."
    )
