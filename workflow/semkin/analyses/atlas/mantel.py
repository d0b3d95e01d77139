"""Mantel's test of the languages' semantic distances against distances of the user's own."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import squareform

from semkin.rsa.contrasts import Groups
from semkin.rsa.geometry import Matrix
from semkin.rsa.panel import SCORES, Design
from semkin.rsa.randomness import draw_orders, p_value, random_stream
from semkin.rsa.scores import Scores


class Mantel(NamedTuple):
    """`lowest_p` is the least that the groups and the number of draws allow."""

    distances: str
    score: str
    languages: int
    r: float
    p: float
    lowest_p: float
    permuted: str


def mantel_tests(
    scores: Scores, matrices: Mapping[str, Matrix], groups: Groups
) -> Iterator[Mantel]:
    """One-sided: are languages that are further apart less alike?

    Related languages are near in every sense, so only those of one group change places. A language
    in no group keeps its place. If the draws would outnumber the orders, each order is taken once.
    A language whose row of a matrix is NaN is left out of that test.
    """
    panel = scores.panel
    rows, columns = np.triu_indices(len(panel.spaces), 1)
    permuted = "within groups" if groups else "freely, which ignores relatedness"
    for name, matrix in matrices.items():
        known = ~np.isnan(matrix.diagonal())
        languages, pairs = list(compress(panel.spaces, known)), known[rows] & known[columns]
        orders = _orders(languages, groups, panel.design)
        theirs = squareform(_standardised(matrix[rows[pairs], columns[pairs]]))
        first, second = np.triu_indices(len(languages), 1)
        for score in dict.fromkeys([*SCORES, panel.kinship]):
            if not panel.has(list(panel.spaces), score):
                continue
            ours = _standardised(1 - scores.values(score)[pairs])
            r, *null = (
                float(theirs[order[first], order[second]] @ ours)
                for order in (np.arange(len(languages)), *orders)
            )
            p = p_value(sum(drawn >= r - 1e-12 for drawn in null), len(null))  # A tie is a hit.
            yield Mantel(name, score, len(languages), r, p, p_value(0, len(null)), permuted)


def _orders(languages: Sequence[str], groups: Groups, design: Design) -> NDArray[np.uint32]:
    owner = {code: number for number, codes in enumerate(groups.values()) for code in codes}
    bands = [owner.get(code, -1 - place) if groups else 0 for place, code in enumerate(languages)]
    if math.prod(map(math.factorial, Counter(bands).values())) <= 1 + design.draws:
        return _other_orders(np.array(bands))
    return draw_orders(np.array(bands), design.draws, random_stream(design.seed, "languages"))


def _other_orders(bands: NDArray[np.int64]) -> NDArray[np.uint32]:
    """Every order that keeps each item within its band, but for the one that they are in."""
    members = [np.flatnonzero(bands == band).tolist() for band in np.unique(bands)]
    moves = np.array([np.concatenate(moved) for moved in product(*map(permutations, members))])
    return moves[1:, moves[0].argsort()].astype(np.uint32)


def _standardised(values: Matrix) -> Matrix:
    centred = values - values.mean()
    return np.asarray(centred / (np.linalg.norm(centred) or 1))
