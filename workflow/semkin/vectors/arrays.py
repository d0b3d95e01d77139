"""Matrices of word vectors, laid out for the processor's vector (SIMD) instructions."""

import math

import numpy as np
from numpy.typing import NDArray

LANES = 16  # The floats in a cache line, and in an AVX-512 register.


def padded_width(dimensions: int) -> int:
    """The length of a row once it is padded with zeros to whole cache lines."""
    return math.ceil(dimensions / LANES) * LANES


def aligned_zeros(shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Zeros that start on a cache line, so that no load of a register spans two."""
    size = math.prod(shape)
    memory = np.zeros(size + LANES, np.float32)
    skip = -(memory.ctypes.data // 4) % LANES
    return memory[skip : skip + size].reshape(shape)


def as_rows(matrix: NDArray[np.float32]) -> NDArray[np.void]:
    """View each padded row as one record, as the functions of `simd` need.

    The width becomes part of the array's type, so numba compiles a kernel for each width.
    """
    row = np.dtype([("values", np.float32, matrix.shape[-1])])
    return matrix.view(row)[..., 0]
