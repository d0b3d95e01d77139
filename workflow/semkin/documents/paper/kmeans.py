"""k-means for sparse rows, with scikit-learn's steps, defaults and random draws.

Its `KMeans` measures every distance at every step. Among words, only a few centres move after
the first steps, and measuring just those is several times faster.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_MOST_STEPS = 300
_TOLERANCE = 1e-4  # Of the centres' squared movement, as a share of a column's mean variance.
_BATCH = 4096


class KMeans:
    """Float32 rows, which can be clustered for several values of k.

    Distances are squared, and lack the row's squared norm. For each row, `_nearest` is the distance
    to its centre, and `_others` a lower bound on those to the other centres.
    """

    def __init__(self, rows: csr_array) -> None:
        self._rows, self._columns, self._exact = rows, rows.tocsc(), rows.tocsc().astype(np.float64)
        self._squares = self._exact.power(2).sum(axis=1)
        self._variance = self._squares.mean() - np.square(self._exact.mean(axis=0)).sum()
        self._labels = np.zeros(rows.shape[0], np.int64)
        self._nearest, self._others = np.zeros((2, rows.shape[0]), np.float32)

    def cluster(self, k: int, seed: int) -> NDArray[np.int32]:
        """Each row's cluster. Clusters stay empty if too few rows are distinct."""
        width = self._rows.shape[1]
        centres = self._rows[self._first_centres(k, seed)].toarray()
        self._assign(centres, np.arange(k))
        for _ in range(_MOST_STEPS):
            labels = self._labels.copy()
            if len(empty := np.flatnonzero(np.bincount(labels, minlength=k) == 0)):
                furthest = np.argsort(-(self._squares + self._nearest), kind="stable")
                labels[furthest[: len(empty)]] = empty
            previous, centres = centres, np.zeros_like(centres)
            cells = np.repeat(labels * width, np.diff(self._rows.indptr))
            np.add.at(
                centres.ravel(), np.add(cells, self._rows.indices, out=cells), self._rows.data
            )
            centres *= (1 / np.bincount(labels, minlength=k).clip(1)[:, None]).astype(np.float32)
            self._assign(centres, np.flatnonzero((centres != previous).any(axis=1)))
            if np.square(centres - previous).sum() <= _TOLERANCE * self._variance / width:
                break
        return self._labels.astype(np.int32)

    def _first_centres(self, k: int, seed: int) -> list[int]:
        """Greedy k-means++: of a few rows drawn by squared distance, take the most helpful."""
        random, ones = np.random.RandomState(seed), np.ones(len(self._squares), np.float32)
        candidates = np.array([random.choice(len(ones), p=ones / ones.sum())])
        chosen, closest = [], np.inf * ones
        for _ in range(k):
            products = self._exact @ (-2 * self._rows[candidates].toarray().T)
            exact = np.add(products.T, self._squares[candidates, None], order="C")
            exact += self._squares
            distances = np.minimum(exact.astype(np.float32).clip(0, np.inf), closest)
            totals = (distances @ ones[:, None])[:, 0]
            best = totals.argmin()
            chosen.append(int(candidates[best]))
            closest = distances[best]
            draws = random.uniform(size=2 + int(np.log(k))) * totals[best]
            candidates = np.searchsorted(closest.cumsum(), draws).clip(max=len(ones) - 1)
        return chosen

    def _assign(self, centres: NDArray[np.float32], moved: NDArray[np.int64]) -> None:
        """Measure the moved centres, and all centres for the rows that this leaves in doubt."""
        norms, doubled = np.einsum("ij,ij->i", centres, centres), -2 * centres
        if 3 * len(moved) > len(centres) + 10 or len(moved) == len(
            centres
        ):  # All at once is quicker.
            self._others[:], moved = -np.inf, moved[:0]
        for centre in moved:
            distances = self._columns @ doubled[centre] + norms[centre]
            members = np.flatnonzero(self._labels == centre)
            self._nearest[members], distances[members] = distances[members], np.inf
            np.minimum(self._others, distances, out=self._others)
        doubtful, doubled = np.flatnonzero(self._nearest >= self._others), doubled.T.copy()
        for start in range(0, len(doubtful), _BATCH):
            batch = doubtful[start : start + _BATCH]
            distances = self._rows[batch] @ doubled + norms
            self._labels[batch] = distances.argmin(axis=1)
            places = np.arange(len(batch)), self._labels[batch]
            self._nearest[batch], distances[places] = distances[places], np.inf
            self._others[batch] = distances[places[0], distances.argmin(axis=1)]
