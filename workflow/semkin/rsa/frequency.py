"""Controls for word frequency, which on a small corpus is most of the paper's score."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.space import Space, unit_rows

KNOTS = 5
SPLINE_TERMS = KNOTS + 2
BANDS = 10


def adjusted_rows(space: Space) -> NDArray[np.float64]:
    """Unit rows of what is left once a cubic spline of log frequency is regressed out."""
    rows, basis = unit_rows(space.values, "correlation"), _spline_basis(np.log(space.counts))
    return unit_rows(rows - basis @ np.linalg.lstsq(basis, rows, rcond=1e-10)[0], "cosine")


def unrelated_rows(space: Space, random: np.random.Generator) -> NDArray[np.float64]:
    """Adjusted rows once the vectors are dealt out at random, while the counts stay in place.

    The regression leaves its own pattern in an RDM, and languages with like counts get the same
    one. So these rows score above zero if the concepts are few.
    """
    return adjusted_rows(replace(space, values=random.permutation(space.values)))


def _spline_basis(x: NDArray[np.float64]) -> NDArray[np.float64]:
    """Truncated powers that span the cubic splines with knots at quantiles, ends included."""
    x = (x - x.mean()) / (np.ptp(x) or 1)
    inner = np.quantile(x, np.linspace(0, 1, KNOTS)[1:-1])
    return np.hstack([np.vander(x, 4), np.maximum(x[:, None] - inner, 0) ** 3])


def frequency_bands(first: Space, second: Space) -> NDArray[np.int64]:
    """Each concept's band of summed log frequency; the bands are equally full."""
    order = np.argsort(np.log(first.counts * second.counts.astype(np.float64)), kind="stable")
    return np.argsort(order) * BANDS // len(order)
