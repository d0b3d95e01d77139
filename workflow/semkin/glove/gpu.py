"""Check that the GPU's packages are installed. This module loads without them."""

from importlib.util import find_spec
from typing import NoReturn

from semkin.io.errors import UserError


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
