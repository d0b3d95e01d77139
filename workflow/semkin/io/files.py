"""Read users' files with clear errors, and write ours whole or not at all."""

import errno
import glob
import hashlib
import io
import json
import logging
import lzma
import os
import secrets
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from xopen import xopen

from semkin.io.errors import UserError

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

StrPath = str | os.PathLike[str]

_PACKINGS = {f".{name}": name for name in ("gz", "bz2", "xz", "zst")}
# xopen inflates with ISA-L or zlib-ng where they exist, and each has an error of its own.
_INFLATERS = zlib, *filter(None, map(vars(sys.modules["xopen"]).get, ["isal_zlib", "zlib_ng"]))
READ_ERRORS = OSError, EOFError, lzma.LZMAError, ZstdError, *(module.error for module in _INFLATERS)

_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


def user_path(path: StrPath) -> Path:
    """With `~` expanded. `Path.expanduser` would raise on a name such as ~draft.txt."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def explain(error: OSError, place: StrPath | None = None) -> str:
    """A fault of the system as a message. `place` stands in for the file that it names."""
    place = place or error.filename
    remedy = "Check the path and its permissions."
    if error.errno in _NO_ROOM:
        remedy = "Free some space, or work on a larger disk, and repeat the command."
    elif not place:
        return str(error)
    return f"{place or 'The output'}: {error.strerror or error}. {remedy}"


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    """A failed write names no file, or a scratch file that the user has never heard of."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM or f".{target.name}." in str(error.filename):
            raise UserError(explain(error, f"{target} cannot be written")) from None
        raise


def _scratch_path(target: Path, kind: str, remove: Callable[[Path], None]) -> Path:
    """Name a hidden sibling of `target`, and remove those that killed processes left."""
    target.parent.mkdir(parents=True, exist_ok=True)
    for stale in target.parent.glob(f".{glob.escape(target.name)}.{'?' * 8}.{kind}"):
        with suppress(FileNotFoundError):
            remove(stale)
    return target.with_name(f".{target.name}.{secrets.token_hex(4)}.{kind}")


@contextmanager
def scratch_folder(path: StrPath) -> Iterator[Path]:
    """Yield a folder beside `path` for the files that lead up to it."""
    folder = _scratch_path(Path(path), "work", shutil.rmtree)
    with _writing(Path(path)):
        folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def whole_file(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block succeeds."""
    target = Path(path)
    with _writing(target):
        scratch = _scratch_path(target, "partial", Path.unlink)
        try:
            yield scratch
            with scratch.open("rb+") as written:  # Windows syncs no read-only handle.
                os.fsync(written.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


@contextmanager
def write_text(path: StrPath) -> Iterator[TextIO]:
    """Write UTF-8, compressed if the name says so."""
    packing = _PACKINGS.get(Path(path).suffix.lower())
    with (
        whole_file(path) as scratch,
        xopen(scratch, "wt", encoding="utf-8", newline="", format=packing, threads=0) as stream,
    ):
        yield cast(TextIO, stream)


@contextmanager
def open_text(path: StrPath, errors: str = "strict") -> Iterator[TextIO]:
    """Open a UTF-8 file, compressed or not. Faults met while reading name the file."""
    with (
        _reading(path),
        xopen(path, "rt", encoding="utf-8-sig", errors=errors, threads=0) as stream,
    ):
        yield cast(TextIO, stream)


@contextmanager
def open_bytes(path: StrPath) -> Iterator[BinaryIO]:
    """As `open_text`, for a reader that decodes the bytes itself."""
    with _reading(path), xopen(path, "rb", threads=0) as stream:
        yield stream


def is_compressed(path: StrPath) -> bool:
    """Whether a file is decompressed as it is read, so that reading cannot start in its middle."""
    with open_bytes(path) as stream:
        return not isinstance(getattr(stream, "raw", None), io.FileIO)


@contextmanager
def _reading(path: StrPath) -> Iterator[None]:
    """Turn a fault in reading or decoding a file into a message that names the file."""
    if path == "-" and sys.stdin is None:
        raise UserError("Standard input is closed. Name a file, or pipe the text in.")
    try:
        yield
    except UnicodeDecodeError:
        raise UserError(
            f"{path}, line {_undecodable_line(path)}: this is not UTF-8 text. "
            'Save the file as UTF-8 (in a spreadsheet, as "CSV UTF-8").'
        ) from None
    except READ_ERRORS as error:
        if getattr(error, "errno", None) in _NO_ROOM:
            raise  # The block was writing another file.
        raise UserError(
            f"{path} cannot be read: {getattr(error, 'strerror', None) or error}. "
            "Check the path, and that the file is whole."
        ) from None


def _undecodable_line(path: StrPath) -> int:
    line = 1
    if path == "-":
        return line
    with open_text(path, "surrogateescape") as stream:
        while block := stream.read(1 << 20):
            try:
                block.encode()
            except UnicodeEncodeError as error:
                return line + block.count("\n", 0, error.start)
            line += block.count("\n")
    return line


def file_digest(path: StrPath, algorithm: str = "sha256") -> str:
    digest = hashlib.new(algorithm, usedforsecurity=False)
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, lambda: digest).hexdigest()


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def joint_digest(digests: Sequence[str]) -> str:
    """One file's own SHA-256, or that of several files' digests, a line each."""
    return digests[0] if len(digests) == 1 else text_digest("".join(f"{d}\n" for d in digests))


def require_room() -> None:
    """Name a full disk, where Snakemake would fail on its own first records with a traceback."""
    logging.raiseExceptions = False  # Or each line of a log on that disk prints one too.
    try:
        with tempfile.TemporaryFile(dir=Path()) as probe:
            probe.write(bytes(1 << 15))
    except OSError as error:
        raise UserError(explain(error, f"{Path.cwd()} cannot be written")) from None


def write_json(value: Any, path: StrPath) -> None:
    with write_text(path) as stream:
        stream.write(json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def read_json(path: StrPath) -> Any:
    return json.loads(Path(path).read_bytes())
