"""Train GloVe on the CPU or a GPU: the loop over epochs, with its checks and checkpoints."""

from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from semkin.glove import gpu_schedule
from semkin.glove.checkpoints import Checkpoint
from semkin.glove.cpu import CpuTrainer
from semkin.glove.gpu import require_packages
from semkin.glove.parameters import Parameters
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import Progress, log

Device = Literal["cpu", "cuda"]


class Trainer(Protocol):
    """What differs between devices: the kernel, and the order of the cells."""

    device: str  # In words, for provenance.

    def load(self, model: Parameters) -> None:
        """Take the model that the other methods train."""

    def run_epoch(self, epoch: int, advance: Callable[[int], None]) -> NDArray[np.float64]:
        """Return the cells' summed cost and that of a model of zeros; count tiles to `advance`."""

    def fetch(self) -> None:
        """Bring the model up to date, if a copy of it was trained."""


def train_model(
    tiles: Tiles,
    recipe: Recipe,
    *,
    threads: int = 1,
    checkpoint: StrPath | None = None,
    device: Device = "cpu",
) -> Parameters:
    """Train, resuming from `checkpoint` if it is from the same counts, recipe and device."""
    if not tiles.cells:
        raise UserError(
            "No two words of the vocabulary occur in one document, so there is nothing to train "
            "on. Put a whole document on each line, not a word."
        )
    pool = ThreadPoolExecutor(threads)
    try:
        trainer = _make_trainer(device, tiles, recipe, pool)
        model = Parameters(tiles.layout, recipe.dimensions, recipe.seed, trainer.device)
        checkpoint_file = None
        if checkpoint:
            # A CPU run that went on from a GPU's epochs would not repeat bit for bit.
            origin = {} if device == "cpu" else {"device": device}
            checkpoint_file = Checkpoint(
                checkpoint, tiles.source | recipe._asdict() | origin, model
            )
            checkpoint_file.restore()
        _run_epochs(trainer, tiles, model, recipe.epochs, checkpoint_file)
    finally:
        pool.shutdown(cancel_futures=True)
    return model


def _make_trainer(device: Device, tiles: Tiles, recipe: Recipe, pool: Executor) -> Trainer:
    if device == "cpu":
        return CpuTrainer(tiles, recipe, pool)
    if device != "cuda":
        raise UserError(f"There is no device {device!r}. Choose cpu or cuda.")
    require_packages()
    from semkin.glove.gpu_training import GpuTrainer, find_gpu

    return GpuTrainer(tiles, recipe, pool, find_gpu(recipe.dimensions), gpu_schedule.Schedule())


def require_gpu(dimensions: int) -> str:
    """The check for the machine that trains, which runs the kernel. Returns the GPU's name."""
    require_packages()
    from semkin.glove.gpu_training import find_gpu

    return find_gpu(dimensions).name


def _run_epochs(
    trainer: Trainer,
    tiles: Tiles,
    model: Parameters,
    epochs: int,
    checkpoint_file: Checkpoint | None,
) -> None:
    size = f"{tiles.layout.words:,} words and {tiles.cells:,} cells"
    log.info("training on %s, with %s", size, trainer.device)
    trainer.load(model)
    progress = Progress("tiles", (epochs - len(model.costs)) * tiles.layout.blocks**2)
    for epoch in range(len(model.costs) + 1, epochs + 1):
        note = f"epoch {epoch} of {epochs}"
        note += f", cost {model.costs[-1]:.6f}" if model.costs else ""
        totals = trainer.run_epoch(epoch, partial(progress.advance, note=note))
        cost, untrained = (totals / tiles.cells).tolist()
        # Written so that NaN fails it too. The constant allows for the random start.
        if not cost < 10 * untrained + 0.1:
            other = "" if trainer.device == "cpu" else ", or set glove.device: cpu"
            raise UserError(
                f"Training diverged in epoch {epoch}. Lower glove.learning_rate{other}."
            )
        model.costs.append(cost)
        if checkpoint_file and epoch < epochs:
            checkpoint_file.save_if_cheap(trainer.fetch)
    trainer.fetch()
