"""semkin's own vectors.bin, read like any other file of vectors."""

import os
from pathlib import Path
from typing import BinaryIO

from semkin.glove.vectors import FORMAT
from semkin.io import store
from semkin.io.files import StrPath
from semkin.vectorfiles import limits
from semkin.vectorfiles.selection import Selection


def is_stored(path: StrPath) -> bool:
    with Path(path).open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - len(store.MAGIC), 0))
        return file.read() == store.MAGIC


class Stored:
    name = "semkin binary"

    def __init__(self, path: StrPath) -> None:
        try:
            self._saved = store.Reader(path, FORMAT)
            self.dimensions: int = self._saved.read("values", 0, 0).shape[1]
        except (ValueError, LookupError, TypeError):
            raise limits.Fault("this semkin file is damaged. Make it again.") from None

    def read(self, stream: BinaryIO, selection: Selection) -> None:
        words = self._saved.read("words").tobytes().split(b"\n")
        step = max(limits.BLOCK_BYTES // (4 * self.dimensions), 1)
        for block in self._saved.pieces("values", step):
            selection.add(
                block[selection.pick(words[selection.rows : selection.rows + len(block)])]
            )
