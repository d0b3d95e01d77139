"""Bags of features as sparse matrices, with TF-IDF weights.

A column is named by the hash of its feature, so bags from any two sets of texts can be compared.
"""

import zlib
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_DENSE_SHARE = 0.002  # BLAS is about 500 times as fast per product as a sparse multiplication.
_DENSE_ROWS = 32  # Fewer rows do not repay making the other matrix dense.


def hash_features(features: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([zlib.crc32(f.encode("utf-8", "replace")) for f in features], np.uint32)


def positions(known: NDArray[np.integer], wanted: NDArray[np.integer]) -> NDArray[np.int32]:
    """The index of each wanted value in the sorted array `known`, or -1."""
    if not len(known):
        return np.full(len(wanted), -1, np.int32)
    places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
    return np.where(known[places] == wanted, places, -1).astype(np.int32)


def count_rows(
    columns: NDArray[np.integer],
    bounds: NDArray[np.integer],
    width: int,
    values: NDArray[np.inexact] | None = None,
) -> csr_array:
    """Row i counts `columns[bounds[i]:bounds[i + 1]]`, or adds up their `values`."""
    kind = np.int32 if len(columns) < 2**31 else np.int64
    values = np.ones(len(columns), np.float32) if values is None else values
    parts = values, columns.astype(kind), bounds.astype(kind)
    matrix = csr_array(parts, shape=(len(bounds) - 1, width)).tocsc()  # Sorts in linear time.
    matrix.sum_duplicates()
    return matrix.tocsr()


def dense_product(left: csr_array, right: csr_array) -> NDArray[np.float32]:
    """`left @ right` as an array. The few features that most texts have go through BLAS."""
    if left.shape[0] < _DENSE_ROWS:
        return np.asarray((left @ right).toarray())
    products = np.bincount(left.indices, minlength=left.shape[1]) * np.diff(right.indptr)
    common = products > _DENSE_SHARE * left.shape[0] * right.shape[1]
    result = left[:, common].toarray() @ right[common].toarray()
    return np.asarray(result + (left[:, ~common] @ right[~common]).toarray())


def scale_rows(matrix: csr_array, lengths: NDArray[np.floating]) -> csr_array:
    """Divide each row by its length, in place."""
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix


def keep_largest(matrix: csr_array, count: int) -> csr_array:
    """Drop all but the `count` largest entries of each row, in place."""
    for row in np.flatnonzero(np.diff(matrix.indptr) > count):
        weights = matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]]
        weights[np.argsort(-weights, kind="stable")[count:]] = 0
    matrix.eliminate_zeros()
    return matrix


def unit_rows(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-20))


class Bags(NamedTuple):
    """A row for each text or word. Column j counts `features[j]`, and those hashes are sorted."""

    features: NDArray[np.uint32]
    matrix: csr_array

    @classmethod
    def of_lists(cls, rows: Sequence[Sequence[str]]) -> "Bags":
        features, columns = np.unique(hash_features(chain(*rows)), return_inverse=True)
        return cls(features, count_rows(columns, np.cumsum([0, *map(len, rows)]), len(features)))

    def reindex(self, features: NDArray[np.uint32]) -> csr_array:
        """The same rows with a column for each of `features`. Other features are dropped."""
        places = positions(features, self.features)
        kept = self.matrix[:, places >= 0]
        parts = kept.data, places[places >= 0][kept.indices], kept.indptr
        return csr_array(parts, shape=(kept.shape[0], len(features)))

    def document_frequencies(self) -> NDArray[np.int64]:
        return np.bincount(self.matrix.indices, minlength=len(self.features))

    def compact(self) -> "Bags":
        """Without the features that no row has."""
        used = self.document_frequencies() > 0
        return Bags(self.features[used], self.matrix[:, used])


class Idf(NamedTuple):
    """Inverse document frequencies. The last weight is that of a feature that was never seen."""

    features: NDArray[np.uint32]
    weights: NDArray[np.float32]

    @classmethod
    def fit(cls, bags: Bags) -> "Idf":
        counts = bags.document_frequencies()
        ratios = (1 + bags.matrix.shape[0]) / (1 + np.append(counts[counts > 0], 0))
        return cls(bags.features[counts > 0], (1 + np.log(ratios)).astype(np.float32))

    def weigh(self, bags: Bags) -> Bags:
        """TF-IDF rows of unit length, with the square root of each count."""
        weights, matrix = self.weights[positions(self.features, bags.features)], bags.matrix.copy()
        lengths = np.sqrt(matrix @ np.square(weights, dtype=np.float64))
        matrix.data = np.sqrt(matrix.data) * weights[matrix.indices]
        return Bags(bags.features, scale_rows(matrix, lengths.astype(np.float32)))
