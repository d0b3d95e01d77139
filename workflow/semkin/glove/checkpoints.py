"""Save a model between epochs, so that a killed run resumes: on the CPU, to the same bits."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from semkin.glove.parameters import SCALARS, Parameters
from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log

# Version 1 has an AdaGrad sum for each dimension, and version 2 one for each vector.
FORMAT = store.Format("checkpoint", 2, older=(1,))

WORK_PER_SAVE = 30  # Train this many times as long as a save takes, between saves.
_ASSUMED_BYTES_PER_SECOND = 500e6


class Checkpoint:
    """One file, valid only for the counts and settings that `identity` spells out."""

    def __init__(self, path: StrPath, identity: dict[str, Any], model: Parameters) -> None:
        self._path, self._identity, self._model = Path(path), identity, model
        self._schedule(2 * model.words.vectors.nbytes / _ASSUMED_BYTES_PER_SECOND)

    def restore(self) -> None:
        """Load the saved parameters into the model, if there are any that belong to it."""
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
        if saved.version == 1:
            biases = saved.read("biases").reshape(-1, model.layout.side, 2)
            for number, block in enumerate(model.blocks()):
                rows = saved.read("rows", number, number + 1)[0]
                block.set_from_stanford(rows, biases[number], model.dimensions)
        else:
            for number, block in enumerate(model.blocks()):
                block.vectors[:] = saved.read("vectors", number, number + 1)[0]
                block.scalars[:] = saved.read("scalars", number, number + 1)[0].view(SCALARS)
        model.costs[:] = saved.facts["costs"]
        log.info("resuming after epoch %d", len(model.costs))

    def save_if_cheap(self, fetch: Callable[[], None]) -> None:
        """`fetch` brings the model up to date, and counts towards the time of a save."""
        started = time.monotonic()
        if started < self._due:
            return
        fetch()
        sides = self._model.words, self._model.contexts
        with store.write(self._path, FORMAT) as saved:
            for side in sides:
                saved.append("vectors", side.vectors)
            for side in sides:
                saved.append("scalars", side.scalars.view(np.float32))
            saved.facts |= {"identity": self._identity, "costs": self._model.costs}
        self._schedule(time.monotonic() - started)

    def _schedule(self, seconds_to_save: float) -> None:
        self._due = time.monotonic() + WORK_PER_SAVE * seconds_to_save
