"""Make scores comparable although each pair has concepts of its own.

Some concepts, such as frequent ones, raise the score of every pair that has them. Fitting an
effect for each concept estimates what each pair would score if it had them all.

The jackknife's pseudo-value of concept c in pair p is fitted as a_p + w_p b_c, where a_p is the
score. The weight w_p grows with the root of the pair's score, so unrelated languages stay at zero.
"""

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.geometry import Matrix
from semkin.rsa.jackknife import Series

_RIDGE = 0.1  # A concept's effect is drawn to zero as if this many more pairs had seen none.


def fit_concept_effects(series: Series, shared: NDArray[np.bool_]) -> Series:
    """Each pair's fitted series, from its own. Both arguments have a row for each pair.

    The jackknife's pseudo-value of concept c in pair p is fitted by least squares as a_p + w_p b_c,
    and a_p is the pair's score. w_p is the root of the pair's own score less its standard error,
    scaled to a mean square of one, since no concept can raise the score of unrelated languages.
    If the pairs have the same concepts, nothing changes.
    """
    if (shared == shared[0]).all():
        return series
    observed, sizes = series[:, :1], shared.sum(axis=1, keepdims=True)
    strengths = (observed - np.linalg.norm(series[:, 1:], axis=1, keepdims=True)).clip(0)
    weights = shared * np.sqrt(strengths / (strengths.mean() or 1))
    seen = np.square(weights).sum(axis=0) + _RIDGE

    def unexplained(scores: Matrix) -> Matrix:
        """The residuals, given the pairs' scores and the concepts' effects that fit them best."""
        gaps = shared * (observed - scores) + series[:, 1:] * np.sqrt(sizes * (sizes - 1))
        return np.asarray(gaps - weights * ((weights * gaps).sum(axis=0) / seen))

    # With the b_c eliminated, the equations for the a_p have the matrix diag(sizes) - WW'.
    roots = np.sqrt(sizes)
    scaled = weights / np.sqrt(seen) / roots
    tall = len(scaled) > scaled.shape[1]  # Woodbury's identity inverts the smaller matrix.
    products = scaled.T @ scaled if tall else scaled @ scaled.T
    inverse = np.linalg.inv(np.eye(len(products)) - products)

    def solve(sides: Matrix) -> Matrix:
        sides = sides / roots
        solved = sides + scaled @ (inverse @ (scaled.T @ sides)) if tall else inverse @ sides
        return np.asarray(solved / roots)

    fitted = observed + solve(unexplained(observed).sum(axis=1, keepdims=True))
    # Each concept's residuals, taken through the same equations, are its influence on the scores.
    deviations = solve(unexplained(fitted)) * np.sqrt(sizes / (sizes - 1))
    return np.hstack([fitted.clip(-1, 1), deviations])
