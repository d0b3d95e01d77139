"""Turn vectors into rows whose dot products are the cells of an RDM, plain or adjusted."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.blas import one_thread
from semkin.rsa.frequency import spline_axes
from semkin.vectors.word_vectors import Vectors

_WORDS_AT_ONCE = 4096

Distance = Literal["correlation", "cosine"]


def unit_rows(values: NDArray[np.floating], distance: Distance) -> NDArray[np.float64]:
    """Rows whose dot products are one minus their distances.

    A row of no length has no direction, and stays zero: it is equally far from all others.
    """
    rows = values.astype(np.float64)
    if distance == "correlation":
        rows -= rows.mean(axis=1, keepdims=True)
    lengths = np.sqrt(np.vecdot(rows, rows))[:, None]
    rows /= np.where(lengths > 1e-9 * lengths.max(), lengths, np.inf)
    return rows


def adjusted_rows(vectors: Vectors, rows: NDArray[np.intp]) -> NDArray[np.float32] | None:
    """Rows whose dot products are those of some words once frequency is taken out.

    A spline of log frequency is fitted to the unit vectors of the whole vocabulary, since a fit to
    the concepts alone would take their meaning with it. With H as its hat matrix, two unrelated
    unit residuals have a product of -H_ij / √((1 - H_ii)(1 - H_jj)) on average. Languages with like
    frequencies would share that pattern, so further columns cancel it.
    """
    if (frequencies := vectors.frequencies) is None:
        return None
    fitted = vectors.fit_rows(rows)
    with one_thread():
        axes, places = spline_axes(frequencies[fitted])
        slopes = np.zeros((axes.shape[1], vectors.values.shape[1]))
        for start in range(0, len(fitted), _WORDS_AT_ONCE):
            part = slice(start, start + _WORDS_AT_ONCE)
            slopes += axes[places[part]].T @ unit_rows(vectors.values[fitted[part]], "correlation")
        basis = axes[places[np.searchsorted(fitted, rows)]]
        residuals = unit_rows(vectors.values[rows], "correlation") - basis @ slopes
    # A word that the spline passes through has no residual left, and its row stays zero.
    free = 1 - np.vecdot(basis, basis)[:, None]
    pattern = basis / np.sqrt(np.maximum(free, 1e-6))
    return np.asarray(np.hstack([unit_rows(residuals, "cosine"), pattern]) * (free > 1e-6), "f4")
