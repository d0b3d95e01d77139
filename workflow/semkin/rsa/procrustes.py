"""Procrustes alignment of two languages' vectors, and CSLS (Conneau et al., 2018) to translate."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NEIGHBOURS = 10

Rows = NDArray[np.floating]


class OrthogonalMap(NamedTuple):
    """Takes one language's unit rows into the space that it shares with another."""

    centre: Rows
    axes: Rows

    def __call__(self, rows: Rows) -> Rows:
        axes = self.axes.astype(np.float32)
        shared = rows.astype(np.float32, copy=False) @ axes - (self.centre @ axes).astype(
            axes.dtype
        )
        shared /= np.sqrt(np.maximum(np.vecdot(shared, shared), 1e-30))[:, None]
        return np.asarray(shared)


def procrustes(first: Rows, second: Rows) -> tuple[OrthogonalMap, OrthogonalMap]:
    """The rotations that best match two sets of rows, once each is centred.

    The sets may differ in dimensions. Directions that the rows do not span are left out, since
    any rotation of those would fit equally well.
    """
    centres = first.mean(axis=0), second.mean(axis=0)
    products = (first - centres[0]).T @ (second - centres[1])
    left, strengths, right = np.linalg.svd(products, full_matrices=False)
    spanned = strengths >= 1e-10 * strengths[0]
    return OrthogonalMap(centres[0], left[:, spanned]), OrthogonalMap(centres[1], right[spanned].T)


def crowding(cosines: Rows) -> Rows:
    """Each word's mean cosine with its nearest words of the other language: CSLS's r."""
    nearest = min(NEIGHBOURS, cosines.shape[1])
    return np.asarray(np.partition(cosines, -nearest, axis=1)[:, -nearest:].mean(axis=1))


def csls(cosines: Rows, source_crowding: Rows, target_crowding: Rows) -> Rows:
    """Discount the cosines of words that are close to everything."""
    return np.asarray(2 * cosines - source_crowding[:, None] - target_crowding)
