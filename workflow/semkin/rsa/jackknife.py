"""The jackknife over concepts, from which every interval, difference and tree's support comes.

A measure gives a *series*: its value, and then one deviation for each concept, or block of
concepts, that is left out. The squares of the deviations add up to the value's variance. Pairs
leave out the same concepts, so a mean or a difference of series is a series too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.randomness import random_stream

BLOCKS = 50

Series = NDArray[np.float64]


class Estimate(NamedTuple):
    """A value and its 95% interval. What is not known is None."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


def jackknife(values: NDArray[np.float64]) -> Series:
    """Make a series of a value, followed by its value without each unit, along the last axis."""
    left_out, units = values[..., 1:], values.shape[-1] - 1
    deviations = (left_out.mean(axis=-1, keepdims=True) - left_out) * np.sqrt(1 - 1 / units)
    return np.concatenate([values[..., :1], deviations], axis=-1)


def block_masks(concepts: int, seed: int) -> NDArray[np.bool_]:
    """A row that marks every concept, and then one without each block. Blocks are dealt out."""
    blocks = random_stream(seed, "blocks").permutation(concepts) % BLOCKS
    return np.asarray(blocks != np.arange(-1, min(concepts, BLOCKS))[:, None])


def estimate(series: Series, units: int | None = None, lowest: float = -1) -> Estimate:
    """Over concepts alone. `units` is how many of them the value rests on, if not on all."""
    freedom = min(units or len(series), len(series) - 1) - 1
    return interval(float(series[0]), float(series[1:] @ series[1:]), freedom, lowest)


def interval(value: float, variance: float, freedom: float, lowest: float = -1) -> Estimate:
    """Student's interval, within the range of a correlation."""
    from scipy.special import stdtrit  # Many short jobs need only the masks.

    if np.isnan(value + variance):
        return Estimate(None if np.isnan(value) else value)
    margin = float(np.sqrt(variance) * stdtrit(freedom, 0.975))
    return Estimate(value, max(value - margin, lowest), min(value + margin, 1.0))
