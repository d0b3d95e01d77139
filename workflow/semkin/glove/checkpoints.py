"""Save a model between epochs, so that a killed run resumes: on the CPU, to the same bits."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from semkin.glove.model import Model
from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log

FORMAT = store.Format("checkpoint", 1)

WORK_PER_SAVE = 30  # Train this many times as long as a save takes, between saves.
_ASSUMED_BYTES_PER_SECOND = 500e6


class Checkpoint:
    """One file, valid only for the counts and settings that `identity` spells out."""

    def __init__(self, path: StrPath, identity: dict[str, Any], model: Model) -> None:
        self._path, self._identity, self._model = Path(path), identity, model
        self._schedule(model.rows.nbytes / _ASSUMED_BYTES_PER_SECOND)

    def restore(self) -> None:
        if not self._path.exists():
            return
        try:
            saved = store.Reader(self._path, FORMAT)
        except UserError:
            saved = None
        if saved is None or saved.facts["identity"] != self._identity:
            log.info("%s is not from these counts and settings; starting afresh", self._path)
            return
        model = self._model
        blocks = model.rows.reshape(-1, 1, *model.rows.shape[2:])
        for block, values in zip(blocks, saved.pieces("rows", 1), strict=True):
            block[:] = values
        model.biases[:] = saved.read("biases")
        model.costs[:] = saved.facts["costs"]
        log.info("resuming after epoch %d", len(model.costs))

    def save_if_cheap(self, fetch: Callable[[], None]) -> None:
        """`fetch` brings the model up to date, and counts towards the time of a save."""
        started = time.monotonic()
        if started < self._due:
            return
        fetch()
        model = self._model
        with store.write(self._path, FORMAT) as saved:
            saved.append("rows", model.rows.reshape(-1, *model.rows.shape[2:]))
            saved.append("biases", model.biases)
            saved.facts |= {"identity": self._identity, "costs": model.costs}
        self._schedule(time.monotonic() - started)

    def _schedule(self, seconds_to_save: float) -> None:
        self._due = time.monotonic() + WORK_PER_SAVE * seconds_to_save
