"""NHT2: how often a pair's score is reached once each word's dimensions are shuffled."""

import math
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial

import numpy as np
from numpy.typing import NDArray

from semkin.io.compiled import kernel
from semkin.rsa.panel import Pair

Rows = NDArray[np.float32]

# A matrix's product with so many Gaussian columns has under this share of its squared length with a
# chance of at most (0.4 e^0.6)^32, or 1 in 25,000, whatever the matrix. So at most that share of
# the hits is missed, which is far below the error of drawing at all.
_PROBES, _LEAST_SHARE = 64, 0.4


def shuffled_dimensions(rows: NDArray[np.floating], random: np.random.Generator) -> Iterator[Rows]:
    """Yield one array for ever, with each of its rows shuffled anew and on its own."""
    shuffled = rows.astype(np.float32)
    states = random.integers(2**64, size=len(rows), dtype=np.uint64)
    while True:
        _shuffle_rows(shuffled, states)
        yield shuffled


@kernel
def _shuffle_rows(rows: Rows, states: NDArray[np.uint64]) -> None:
    """Fisher-Yates. Scaling 32 random bits to a range is uneven by under one part in a million.

    Each row has a SplitMix64 generator (Steele et al., 2014), since NumPy's would take most of the
    time.
    """
    width, half = rows.shape[1], np.uint64(32)
    bits = np.empty(width // 2 + 1, np.uint64)
    halves = bits.view(np.uint32)
    for number, row in enumerate(rows):
        state = states[number]
        for place in range(len(bits)):
            state += np.uint64(0x9E3779B97F4A7C15)
            mixed = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
            mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
            bits[place] = mixed ^ mixed >> np.uint64(31)
        states[number] = state
        for place in range(width):
            halves[place] = np.uint64(halves[place]) * np.uint64(place + 1) >> half
        for last in range(width):
            other = halves[last]
            row[last], row[other] = row[other], row[last]


class _Draw:
    """Sums over the cells off the diagonal of the rows' products, without building them all."""

    def __init__(self, rows: Rows, lengths: NDArray[np.float64]) -> None:
        self.rows, self.lengths, self.cells = rows, lengths, len(rows) * (len(rows) - 1)
        self.total = _squared(np.ones((1, len(rows)), np.float32) @ rows) - lengths.sum()

    def covariation(self, other: "_Draw") -> float:
        """The products of two sets of dot products sum to the squared length of X'Y."""
        return self._off_diagonal(_squared(self.rows.T @ other.rows), other)

    def falls_short(self, other: "_Draw", covariation: float) -> bool:
        """Whether an estimate of X'Y, at a fraction of the cost, rules out that covariation."""
        limit = _LEAST_SHARE * (covariation - self._off_diagonal(0, other))
        if self.rows.shape[1] < 2 * _PROBES or limit < 1.1 * (self.lengths @ other.lengths):
            return False  # The estimate would cost too much, or seldom be low enough.
        return _squared(other.probed.T @ self.rows) < limit

    @cached_property
    def probed(self) -> Rows:
        return self.rows @ _probes(self.rows.shape[1])

    @cached_property
    def variation(self) -> float:
        rows = self.rows if len(self.rows) < self.rows.shape[1] else self.rows.T  # The quicker way.
        return max(self._off_diagonal(_squared(rows @ rows.T), self), 0)

    @cached_property
    def least_variation(self) -> float:
        """X'X is no shorter than if its trace were spread evenly. That settles most draws."""
        return max(self._off_diagonal(self.lengths.sum() ** 2 / self.rows.shape[1], self), 0)

    def _off_diagonal(self, whole: float, other: "_Draw") -> float:
        return float(whole - self.lengths @ other.lengths - self.total * other.total / self.cells)


def count_hits(
    shuffles: Mapping[str, Iterator[Rows]], scores: Mapping[Pair, float], draws: int
) -> list[int]:
    """For each pair, the draws that reach its score. A language's draw serves all its pairs."""
    hits, lengths = dict.fromkeys(scores, 0), dict[str, NDArray[np.float64]]()
    for _ in range(draws):
        rows = {language: next(stream) for language, stream in shuffles.items()}
        # Shuffling keeps a row's length.
        lengths = lengths or {
            c: np.square(x, dtype=np.float64).sum(axis=1) for c, x in rows.items()
        }
        drawn = {language: _Draw(x, lengths[language]) for language, x in rows.items()}
        for (a, b), score in scores.items():
            x, y = drawn[a], drawn[b]
            least = math.sqrt(x.least_variation * y.least_variation)
            if x.falls_short(y, score * least):
                continue
            covariation = x.covariation(y)
            if score <= 0 or covariation >= score * least:
                hits[a, b] += covariation >= score * math.sqrt(x.variation * y.variation)
    return list(hits.values())


@cache
def _probes(dimensions: int) -> Rows:
    """The draws do not depend on these, so one set serves them all."""
    normal = np.random.default_rng(0).standard_normal((dimensions, _PROBES), np.float32)
    return normal / np.float32(math.sqrt(_PROBES))


@partial(kernel, reassociate=True)
def _squared(values: Rows) -> float:
    total = 0.0
    for row in range(values.shape[0]):
        for column in range(values.shape[1]):
            total += np.float64(values[row, column]) ** 2
    return total
