"""Tell whether a file of vectors is sorted by word frequency, and choose a sample of its rows.

Most such files have no counts, so a word's row is the only sign of its frequency.
Training leaves a word's frequency in the length and direction of its vector. So in an order of
frequency, a word's rank can be predicted from its vector, and vectors drift smoothly with rank.
An alphabetical order, or one by topic, may be predictable too, but it moves in jumps. With
the rarest words first, rank shows far better in the last rows than in the first. The thresholds
were set on GloVe, SVD, word2vec and fastText vectors from small corpora.
"""

import math

import numpy as np
from numpy.typing import NDArray

LEADING_ROWS = 20_000  # All of these are in the sample, and the order is judged on them.
_DENSITY = 3000  # Of the later rows, the sample has this many over the rank.

_FEWEST_ROWS, _MOST_ROWS, _MOST_COLUMNS = 20, 2500, 400
_PREDICTED, _PREDICTED_HEAD = 0.35, 0.1  # The least shares of the variance of log rank.
_SMOOTH = 0.65  # The least share of what bands of rows differ by that a smooth curve must explain.
_BANDS = 48
_PLAIN_HEAD = 0.7  # First rows whose rank is predicted this well skip the test of smoothness.


def later_ranks(last: int = 10**9) -> NDArray[np.int64]:
    """The sample's ranks after the leading rows. Two million rows have 14,000 of them."""
    steps = np.arange(1, _DENSITY * np.log(max(last / LEADING_ROWS, 1)))
    return (LEADING_ROWS * np.exp(steps / _DENSITY)).astype(np.int64)


def in_sample(ranks: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Which ranks belong to the sample that the effect of frequency is fitted on."""
    return (ranks <= LEADING_ROWS) | np.isin(ranks, later_ranks())


def is_by_frequency(values: NDArray[np.float32], ranks: NDArray[np.int64]) -> bool:
    """Whether the most frequent words come first, judged by the vectors alone. `ranks` rise."""
    rows = np.flatnonzero((ranks <= LEADING_ROWS) & (values.max(axis=1) > values.min(axis=1)))
    if len(rows) < _FEWEST_ROWS or _evidence(values, rows) < _PREDICTED:
        return False
    if _is_sorted_by_vector(values[rows[:_MOST_ROWS]]):
        return False
    # A file with a word list's entries moved to the top passes as a whole, but not at its start.
    heads = [rows[: len(rows) >> shift] for shift in (2, 4, 6) if len(rows) >> shift >= 50 * shift]
    if any(_evidence(values, head, _PLAIN_HEAD) < _PREDICTED_HEAD for head in heads):
        return False
    # Counts differ most among frequent words. If rank shows far better at the end, they are there.
    first, last = (ends[: len(rows) // 4] for ends in (rows, rows[::-1]))
    margin = max(0.3, 2 / math.sqrt(len(first)))
    return len(first) < _FEWEST_ROWS or _evidence(values, last) < _evidence(values, first) + margin


def _is_sorted_by_vector(values: NDArray[np.float32]) -> bool:
    """Whether rows are sorted by a dimension, by length, or by nearness to the first word.

    Such orders are smooth and predictable too, but say nothing of frequency.
    """
    lengths = np.linalg.norm(values, axis=1)
    steps = np.diff(np.c_[values, lengths, values @ values[0] / lengths], axis=0)
    rises, falls = (steps > 0).sum(axis=0), (steps < 0).sum(axis=0)
    return bool((np.abs(rises - falls) > 0.97 * len(steps)).any())


def _evidence(vectors: NDArray[np.float32], rows: NDArray[np.intp], plain: float = 1) -> float:
    """The share of the variance of log rank among `rows` that their vectors predict.

    It is 0 if the vectors do not drift smoothly with rank, unless it is above `plain`.
    """
    values = vectors[rows[:: -(-len(rows) // _MOST_ROWS)], :_MOST_COLUMNS].astype(np.float64)
    size = len(values)
    lengths = np.log(np.linalg.norm(values, axis=1) + 1e-30)
    directions = values - values.mean(axis=1, keepdims=True)
    directions /= np.linalg.norm(directions, axis=1, keepdims=True) + 1e-30
    directions -= directions.mean(axis=0)
    directions /= np.sqrt(np.vdot(directions, directions) / size) + 1e-30
    lengths = 0.3 * (lengths - lengths.mean()) / max(lengths.std(), 0.01)
    places = np.log(np.arange(1, size + 1) + size / 200)  # The very first weigh no more than most.
    places -= places.mean()
    predicted = _predicted(np.c_[directions, lengths], places)
    return max(predicted, 0) if predicted > plain or _is_smooth(directions, places) else 0


def _predicted(features: NDArray[np.float64], target: NDArray[np.float64]) -> float:
    """The share of the target's variance that a ridge regression predicts for a row left out."""
    squares, axes = np.linalg.eigh(features.T @ features)
    basis = features @ axes / np.sqrt(squares + 0.03 * squares.mean() + 1)
    leverages = np.vecdot(basis, basis) + 1 / len(basis)
    errors = (target - basis @ (basis.T @ target)) / (1 - leverages)
    return float(1 - errors @ errors / (target @ target))


def _is_smooth(directions: NDArray[np.float64], places: NDArray[np.float64]) -> bool:
    """Whether a parabola explains about as much of the centred rows as the means of bands do."""
    size = len(directions)
    bands = np.array_split(directions, min(_BANDS, size // 4))
    by_bands = sum(len(band) * np.sum(band.mean(axis=0) ** 2) for band in bands)
    by_curve = np.sum((np.linalg.qr(np.vander(places, 3))[0].T @ directions) ** 2)
    # Rows have a mean square of 1, so each term explains about 1 by chance, give or take this.
    deviation = np.sqrt(2 * np.sum((directions.T @ directions / size) ** 2))
    chance = len(bands) - 1 + 4 * deviation * np.sqrt(len(bands))
    return bool(by_curve - 2 >= _SMOOTH * (by_bands - chance))
