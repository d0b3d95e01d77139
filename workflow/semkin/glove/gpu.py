"""Whether a GPU can be used. This module loads without PyTorch and Triton, to say so."""

from concurrent.futures import Executor
from importlib.util import find_spec
from typing import TYPE_CHECKING, NoReturn

from semkin.io.errors import UserError

if TYPE_CHECKING:
    from semkin.glove.model import Recipe
    from semkin.glove.tiles import Tiles
    from semkin.glove.training import Trainer


def refuse(reason: str, remedy: str) -> NoReturn:
    raise UserError(
        f"No GPU can be used: {reason}. {remedy}. To train on the CPU instead, set "
        "glove.device: cpu, or give `semkin train` --device cpu."
    ) from None


def require_packages() -> None:
    """The check for a machine that may only submit the job. It imports neither package."""
    if missing := [name for name in ("torch", "triton") if find_spec(name) is None]:
        refuse(
            f"semkin's optional extra `gpu` is not installed (no {' and no '.join(missing)})",
            'Run `pip install ".[gpu]"` in semkin\'s folder, or run the workflow with --sdm conda',
        )


def require_gpu(dimensions: int) -> str:
    """The check for the machine that trains, which runs the kernel. Returns the GPU's name."""
    require_packages()
    from semkin.glove.gpu_training import find_gpu

    return find_gpu(dimensions).name


def make_trainer(tiles: "Tiles", recipe: "Recipe", pool: Executor) -> "Trainer":
    require_packages()
    from semkin.glove.gpu_training import GpuTrainer, find_gpu
    from semkin.glove.runs import Schedule

    return GpuTrainer(tiles, recipe, pool, find_gpu(recipe.dimensions), Schedule())
