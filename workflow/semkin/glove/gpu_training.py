"""Train an epoch on a GPU. It needs the optional extra `gpu`.

The model stays on the GPU, and so do as many pieces of the counts as fit. Threads read the others
again in each epoch, and copy them over while earlier ones train, so the host holds only a few.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import torch
import triton
from numpy.typing import NDArray

from semkin.glove import gpu_kernel
from semkin.glove.gpu import refuse
from semkin.glove.gpu_schedule import Piece, Schedule, cut_into_pieces, lay_out, piece_bytes, stages
from semkin.glove.parameters import Parameters
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.io.errors import UserError
from semkin.io.threads import in_order
from semkin.vectors.arrays import padded_width

MOST_AHEAD = 8  # Pieces that are being read or are waiting for their turn.
SPARE_BYTES = 256 << 20  # For the rounding of PyTorch's allocator.


class Gpu(NamedTuple):
    place: Any  # A torch.device.
    name: str
    free_bytes: int


class _Loaded(NamedTuple):
    """A `gpu_schedule.Runs` on the GPU."""

    cells: Any
    queue: Any
    programs: int


def find_gpu(dimensions: int) -> Gpu:
    """The first visible GPU, once it has run the kernel."""
    if triton.knobs.runtime.interpret:
        return Gpu(torch.device("cpu"), "Triton's interpreter, on the CPU", 1 << 32)
    if not torch.version.cuda:
        refuse(
            f"PyTorch {torch.__version__} is built without CUDA",
            "Install its CUDA build, on a machine with an NVIDIA GPU",
        )
    if not torch.cuda.is_available():
        refuse(
            f"PyTorch finds no NVIDIA GPU with a driver for CUDA {torch.version.cuda}",
            "Check `nvidia-smi` and CUDA_VISIBLE_DEVICES; on a cluster, ask for a node with a GPU",
        )
    place = torch.device("cuda")
    try:
        nothing = torch.zeros(2, dtype=torch.int64, device=place)
        rows, totals = nothing.float(), nothing.double()
        recipe = Recipe(dimensions, epochs=0, x_max=1, learning_rate=0, seed=0)
        _launch(_Loaded(nothing, nothing, 1), range(0), 1, (rows, rows, totals), recipe)
        torch.cuda.synchronize()
    except Exception as error:  # The driver, Triton and the C compiler share no narrower type.
        refuse(
            f"the kernel does not run on it ({str(error).strip()})",
            "Check that no other job holds the GPU, and that Triton has a C compiler and "
            "Python's headers",
        )
    torch.cuda.empty_cache()
    return Gpu(place, torch.cuda.get_device_name(), torch.cuda.mem_get_info()[0])


def _launch(piece: _Loaded, runs: range, programs: int, state: Any, recipe: Recipe) -> None:
    """Train some of a piece's runs. `state` is the rows, the biases and the totals."""
    turn = torch.full((1,), runs.start, dtype=torch.int32, device=piece.queue.device)
    # As floats, since Triton would compile the kernel again for whole numbers.
    x_max, rate = float(recipe.x_max), float(recipe.learning_rate)
    gpu_kernel.train_runs[(programs,)](
        *(piece.cells, piece.queue, turn, runs.stop, *state, x_max, rate),
        **gpu_kernel.shape(padded_width(recipe.dimensions)),
    )


class GpuTrainer:
    """The `training.Trainer` of a GPU."""

    def __init__(
        self, tiles: Tiles, recipe: Recipe, pool: Executor, gpu: Gpu, schedule: Schedule
    ) -> None:
        self.device = f"cuda ({gpu.name})"
        self._tiles, self._recipe, self._pool = tiles, recipe, pool
        self._place, self._schedule = gpu.place, schedule
        self._pieces = cut_into_pieces(tiles, schedule)
        self._kept: dict[Piece, _Loaded] = {}
        self._backend = torch.get_device_module(gpu.place)
        self._copying = self._backend.Stream()

        self._shape = 2 * tiles.layout.blocks, tiles.layout.side
        model = 8 * math.prod(self._shape) * (padded_width(recipe.dimensions) + 1)
        piece = piece_bytes(tiles, self._pieces, schedule)
        room = gpu.free_bytes - SPARE_BYTES - model
        if room < 2 * piece:
            needed = math.ceil((model + SPARE_BYTES + 2 * piece) / 1e6)
            raise UserError(
                f"Training {tiles.layout.words:,} words at {recipe.dimensions:,} dimensions needs "
                f"{needed:,} MB on the GPU, and {gpu.name} has {gpu.free_bytes // 10**6:,} MB "
                "free. Raise glove.min_count, lower glove.dimensions, or set glove.device: cpu."
            )
        self._ahead = min(room // piece - 1, MOST_AHEAD, len(self._pieces))
        self.room = room - (self._ahead + 1) * piece  # Bytes left for pieces that stay.

    def load(self, model: Parameters) -> None:
        """Copy the model over a block at a time, with an AdaGrad sum for each dimension."""
        self._model, width = model, padded_width(model.dimensions)
        with _while_memory_lasts():
            self._rows, self._biases = (
                torch.empty((*self._shape, size), dtype=torch.float32, device=self._place)
                for size in (2 * width, 2)
            )
            for number, block in enumerate(model.blocks()):
                rows, biases = map(torch.from_numpy, block.to_stanford())
                self._rows[number], self._biases[number] = rows, biases

    def fetch(self) -> None:
        for number, block in enumerate(self._model.blocks()):
            rows, biases = self._rows[number].cpu().numpy(), self._biases[number].cpu().numpy()
            block.set_from_stanford(rows, biases, self._model.dimensions)

    def run_epoch(self, epoch: int, advance: Callable[[int], None]) -> NDArray[np.float64]:
        order = np.random.default_rng([self._recipe.seed, epoch]).permutation(len(self._pieces))
        pieces = [self._pieces[index] for index in order]
        doublings = self._schedule.doublings if epoch == 1 else 0
        with _while_memory_lasts():
            totals = torch.zeros(2, dtype=torch.float64, device=self._place)
            arrivals = in_order(
                self._pool,
                self._copy_over,
                [piece for piece in pieces if piece not in self._kept],
                self._ahead,
            )
            for piece in pieces:
                loaded = self._kept.get(piece) or next(arrivals)
                for stage in stages(len(loaded.queue), loaded.programs, doublings):
                    _launch(loaded, *stage, (self._rows, self._biases, totals), self._recipe)
                if piece not in self._kept and not self._keep(piece, loaded):
                    totals.cpu()  # Waits for the kernel, as the next copy reuses its memory.
                del loaded
                advance(len(piece.stripes) * len(piece.band))
        return np.array(totals.tolist())

    def _keep(self, piece: Piece, loaded: _Loaded) -> bool:
        size = loaded.cells.nbytes + loaded.queue.nbytes
        if size <= self.room:
            self._kept[piece] = loaded
            self.room -= size
        return piece in self._kept

    def _copy_over(self, piece: Piece) -> _Loaded:
        cells, queue, programs = lay_out(self._tiles, piece, self._schedule, self._recipe.seed)
        # On a stream of its own, beside the kernel. `to` returns once the copy is whole.
        with self._backend.stream(self._copying):
            entries = torch.from_numpy(cells.view(np.int64)).to(self._place)
            return _Loaded(entries, torch.from_numpy(queue).to(self._place), programs)


@contextmanager
def _while_memory_lasts() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise UserError(
            "The GPU ran out of memory that was free at the start. Give this job a GPU to itself, "
            "and run it again."
        ) from None
