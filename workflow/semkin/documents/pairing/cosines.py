"""Cosines between the documents of two collections, without the matrix of all their pairs.

A *cell* is the flat index of one entry in that matrix: `first * size of the second + second`.
Each kind of cosine gives the cells of every document's `nearest` neighbours, and `scores` cells.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semkin.documents.features.bags import Bags, unit_rows
from semkin.documents.pairing.prepared import Collections
from semkin.io.compiled import kernel

Cells = NDArray[np.int64]
Floats = NDArray[np.float32]

STEPS_A_DOCUMENT = 5000  # The multiplications that a search for neighbours may spend.

_IDF_POWER, _BALANCE_POWER = 0.7, 0.25
_BLOCK_CELLS = 1 << 24


class SparseCosines(NamedTuple):
    """Both collections' `features` with the same columns, and with weights of unit length."""

    first: csr_array
    second: csr_array

    @classmethod
    def of_shared(cls, collections: Collections, *of_words: Bags) -> "SparseCosines":
        """Compare by the features that words of both collections have, such as spelling keys.

        A feature weighs less the commoner it is, and if it is much commoner in one collection,
        since that shows that it means two things.
        """
        shared = np.intersect1d(of_words[0].features, of_words[1].features, assume_unique=True)
        first, second = (collections[n].features(of_words[n].reindex(shared)) for n in (0, 1))
        low, high = np.sort([document_shares(first), document_shares(second)], axis=0)
        weights = (-np.log(high)) ** _IDF_POWER * (low / high) ** _BALANCE_POWER
        return cls(weigh(first, weights), weigh(second, weights))

    def nearest(self, of_first: int, of_second: int) -> Cells:
        """Only the rarest features are searched, as many as `STEPS_A_DOCUMENT` allows."""
        sizes = self.first.shape[0], self.second.shape[0]
        steps = np.multiply(*(np.bincount(m.indices, minlength=m.shape[1]) for m in self))
        order = np.argsort(steps, kind="stable")
        used = np.sort(order[steps[order].cumsum() <= STEPS_A_DOCUMENT * sum(sizes)])
        rows, postings = self.first[:, used].real, self.second[:, used].real.T.tocsr()
        best = _Nearest.empty(sizes, of_first, of_second)
        _search(_parts(rows), _parts(postings), *best)
        return best.cells()

    def scores(self, cells: Cells) -> Floats:
        """(cells, 2): the cosine, and the same with each feature discounted by how far it moved."""
        ends = np.divmod(cells, self.second.shape[0])
        return _cosines(_parts(self.first), _parts(self.second), self.first.shape[1], *ends)


class DenseCosines(NamedTuple):
    """Both collections' documents as unit vectors in one space."""

    first: Floats
    second: Floats

    @classmethod
    def centred(cls, first: Floats, second: Floats) -> "DenseCosines":
        """Subtract each collection's mean: what all its documents share, such as a language."""
        return cls(unit_rows(first - first.mean(axis=0)), unit_rows(second - second.mean(axis=0)))

    def nearest(self, of_first: int, of_second: int) -> Cells:
        best = _Nearest.empty((len(self.first), len(self.second)), of_first, of_second)
        step = max(_BLOCK_CELLS // len(self.second), 1)
        for start in range(0, len(self.first), step):
            _scan(self.first[start : start + step] @ self.second.T, start, *best)
        return best.cells()

    def scores(self, cells: Cells) -> Floats:
        cosines = []
        for block in np.array_split(cells, 1 + len(cells) * self.first.shape[1] // _BLOCK_CELLS):
            firsts, seconds = np.divmod(block, len(self.second))
            cosines.append(np.einsum("ij,ij->i", self.first[firsts], self.second[seconds]))
        return np.repeat(np.concatenate(cosines)[:, None], 2, axis=1)


Cosines = SparseCosines | DenseCosines


def union(*cells: Cells) -> Cells:
    """The distinct cells in order. `np.unique` takes many times as long."""
    every = np.sort(np.concatenate(cells))
    return every[np.diff(every, prepend=-1) > 0]


def document_shares(matrix: csr_array) -> NDArray[np.float64]:
    """The share of the documents that have each feature, kept off 0 and 1."""
    counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
    return np.asarray((counts + 0.5) / (matrix.shape[0] + 1))


def weigh(matrix: csr_array, weights: NDArray[np.floating]) -> csr_array:
    """Multiply each feature's weights, and bring each document's to unit length, in place."""
    _weigh(matrix.indptr, matrix.indices, matrix.data.real, weights.astype(np.float32))
    return matrix


_Parts = tuple[NDArray[np.int32], NDArray[np.int32], NDArray[Any]]
_Shortlists = tuple[NDArray[np.int64], Floats]  # Each document's best others, and their scores.


def _parts(matrix: csr_array) -> _Parts:
    return matrix.indptr, matrix.indices, np.ascontiguousarray(matrix.data)


class _Nearest(NamedTuple):
    of_first: _Shortlists
    of_second: _Shortlists

    @classmethod
    def empty(cls, sizes: tuple[int, int], *lengths: int) -> "_Nearest":
        shapes = zip(sizes, lengths, strict=True)
        return cls(*((np.full(shape, -1), np.zeros(shape, np.float32)) for shape in shapes))

    def cells(self) -> Cells:
        (seconds, _), (firsts, _) = self
        by_first = np.arange(len(seconds))[:, None] * len(firsts) + seconds
        by_second = firsts * len(firsts) + np.arange(len(firsts))[:, None]
        return np.concatenate([by_first[seconds >= 0], by_second[firsts >= 0]])


@kernel
def _weigh(
    bounds: NDArray[np.int32], features: NDArray[np.int32], values: Floats, by: Floats
) -> None:
    for row in range(len(bounds) - 1):
        total = 1e-30
        for at in range(bounds[row], bounds[row + 1]):
            values[at] *= by[features[at]]
            total += values[at] ** 2
        values[bounds[row] : bounds[row + 1]] *= np.float32(total**-0.5)


@kernel
def _insert(shortlists: _Shortlists, document: int, other: int, score: float) -> None:
    others, scores = shortlists
    place = scores.shape[1] - 1
    while place and score > scores[document, place - 1]:
        others[document, place] = others[document, place - 1]
        scores[document, place] = scores[document, place - 1]
        place -= 1
    others[document, place], scores[document, place] = other, score


@kernel
def _search(rows: _Parts, postings: _Parts, of_first: _Shortlists, of_second: _Shortlists) -> None:
    """Score each first document against an inverted index of the second ones."""
    (bounds, features, weights), (starts, documents, theirs) = rows, postings
    sums = np.zeros(len(of_second[0]), np.float32)
    met = np.empty(len(sums) + 1, np.int32)
    for first in range(len(bounds) - 1):
        count = 0
        for at in range(bounds[first], bounds[first + 1]):
            weight = weights[at]
            for posting in range(starts[features[at]], starts[features[at] + 1]):
                second = documents[posting]
                met[count] = second
                count += sums[second] == 0
                sums[second] += weight * theirs[posting] + np.float32(1e-30)  # Never 0 again.
        for second in met[:count]:
            score, sums[second] = sums[second], 0
            if score > of_first[1][first, -1]:
                _insert(of_first, first, second, score)
            if score > of_second[1][second, -1]:
                _insert(of_second, second, first, score)


@kernel
def _scan(block: Floats, start: int, of_first: _Shortlists, of_second: _Shortlists) -> None:
    for first in range(start, start + len(block)):
        for second, score in enumerate(block[first - start]):
            if score > of_first[1][first, -1]:
                _insert(of_first, first, second, score)
            if score > of_second[1][second, -1]:
                _insert(of_second, second, first, score)


@kernel
def _cosines(first: _Parts, second: _Parts, width: int, firsts: Cells, seconds: Cells) -> Floats:
    """A first document is made dense once for each run of its cells."""
    (bounds, features, values), (their_bounds, their_features, theirs) = first, second
    result, dense = np.empty((len(firsts), 2), np.float32), np.zeros(width, np.complex64)
    for cell, row in enumerate(firsts):
        if not cell or row != firsts[cell - 1]:
            for at in range(bounds[row], bounds[row + 1]):
                dense[features[at]] = values[at]
        cosine = moved = np.float32(0)
        for at in range(their_bounds[seconds[cell]], their_bounds[seconds[cell] + 1]):
            value = dense[their_features[at]]
            product = value.real * theirs[at].real
            cosine += product
            moved += product * abs(value.imag - theirs[at].imag)
        result[cell] = cosine, cosine - np.float32(3) * moved  # By chance, a feature moves a third.
        if cell + 1 == len(firsts) or row != firsts[cell + 1]:
            for at in range(bounds[row], bounds[row + 1]):
                dense[features[at]] = 0
    return result
