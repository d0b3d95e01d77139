"""The settings of a training run. The rules import this, so it must stay quick to import."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Recipe(NamedTuple):
    """GloVe's hyperparameters and seed. With the counts, they decide the trained vectors."""

    dimensions: int
    epochs: int
    x_max: float
    learning_rate: float
    seed: int

    @classmethod
    def of(cls, settings: Mapping[str, Any], seed: int | None = None) -> "Recipe":
        """From a run's settings. A control that repeats the training gives its own `seed`."""
        given = settings["glove"] | {"seed": settings["seed"] if seed is None else seed}
        return cls._make(given[name] for name in cls._fields)
