"""The binary container of our stored formats: named arrays, then a JSON footer.

A file is the arrays' bytes, the footer, the footer's length (8 bytes, little-endian) and
`MAGIC`. The footer comes last so that arrays larger than memory can be written in pieces;
a file that was cut short has none, and is refused.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io.errors import UserError
from semkin.io.files import StrPath, whole_file

MAGIC = b"\nsemkin\n"


class Format(NamedTuple):
    name: str
    version: int
    older: tuple[int, ...] = ()  # Versions that its reader migrates, by `Reader.version`.


class Writer:
    """Collects a file's arrays and its `facts`, which may be any JSON values."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.arrays: dict[str, dict[str, Any]] = {}
        self.facts: dict[str, Any] = {}

    def append(self, name: str, rows: NDArray[Any]) -> None:
        """Start an array, or add rows to the one that was started last."""
        if name not in self.arrays:
            self._stream.write(bytes(-self._stream.tell() % 64))  # Aligned, for `Reader.mapped`.
            entry = {"offset": self._stream.tell(), "dtype": rows.dtype.str}
            self.arrays[name] = entry | {"shape": [0, *rows.shape[1:]]}
        self.arrays[name]["shape"][0] += len(rows)
        self._stream.write(np.ascontiguousarray(rows).reshape(-1).view(np.uint8).data)

    def add_words(self, words: Sequence[str], name: str = "words") -> None:
        text = "\n".join([*words, ""])
        self.append(name, np.frombuffer(text.encode(errors="backslashreplace"), np.uint8))


@contextmanager
def write(path: StrPath, form: Format) -> Iterator[Writer]:
    with whole_file(path) as scratch, scratch.open("wb") as stream:
        writer = Writer(stream)
        yield writer
        footer = json.dumps(
            {"format": form.name, "version": form.version}
            | {"arrays": writer.arrays, "facts": writer.facts}
        ).encode()
        stream.write(footer + len(footer).to_bytes(8, "little") + MAGIC)


class Reader:
    """Reads any stretch of a stored array, from any thread."""

    def __init__(self, path: StrPath, form: Format) -> None:
        self.path = Path(path)
        footer = _read_footer(self.path)
        if footer.get("format", form.name) != form.name:
            raise UserError(f"{path} is semkin's {footer['format']}, not its {form.name}.")
        if not footer:
            raise UserError(
                f"{path} is not a whole semkin {form.name} file. Check the path, or make it again."
            )
        if footer["version"] not in (form.version, *form.older):
            raise UserError(
                f"{path} has version {footer['version']} of the {form.name} format, and this "
                f"semkin reads version {form.version}. "
                + ("Upgrade semkin." if footer["version"] > form.version else "Make it again.")
            )
        self.version: int = footer["version"]
        self._arrays: dict[str, dict[str, Any]] = footer["arrays"]
        self.facts: dict[str, Any] = footer["facts"]

    def __contains__(self, name: str) -> bool:
        return name in self._arrays

    def length(self, name: str) -> int:
        return int(self._arrays[name]["shape"][0])

    def read(self, name: str, start: int = 0, stop: int | None = None) -> NDArray[Any]:
        entry = self._arrays[name]
        length, *row_shape = entry["shape"]
        stop = length if stop is None else min(stop, length)
        rows = np.empty((stop - start, *row_shape), entry["dtype"])
        if rows.size:
            with self.path.open("rb") as stream:
                stream.seek(entry["offset"] + start * rows.strides[0])
                if stream.readinto(rows.reshape(-1).view(np.uint8).data) != rows.nbytes:
                    raise UserError(f"{self.path} changed while it was being read. Run again.")
        return rows

    def mapped(self, name: str) -> NDArray[Any]:
        """An array whose pages are read only when they are used."""
        entry = self._arrays[name]
        if not self.length(name):
            return self.read(name)
        shape = tuple(entry["shape"])
        return np.asarray(np.memmap(self.path, entry["dtype"], "r", entry["offset"], shape))

    def pieces(self, name: str, rows: int) -> Iterator[NDArray[Any]]:
        for start in range(0, self.length(name), rows):
            yield self.read(name, start, start + rows)

    def words(self, name: str = "words") -> list[str]:
        return self.read(name).tobytes().decode().split("\n")[:-1]


def is_stored(path: StrPath, form: Format | None = None) -> bool:
    """Whether this is one of our files or, with `form`, any version of that format."""
    footer = _read_footer(Path(path)) if Path(path).is_file() else {}
    return bool(footer) and (form is None or footer["format"] == form.name)


def _read_footer(path: Path) -> dict[str, Any]:
    tail = 8 + len(MAGIC)
    with path.open("rb") as stream:
        size = stream.seek(0, os.SEEK_END)
        stream.seek(max(size - tail, 0))
        length = int.from_bytes(stream.read(8), "little")
        if stream.read() != MAGIC or length > size - tail:
            return {}
        stream.seek(size - tail - length)
        try:
            footer = dict(json.loads(stream.read(length)))
        except (ValueError, TypeError, RecursionError):
            return {}
    return footer if footer.keys() >= {"format", "version", "arrays", "facts"} else {}
