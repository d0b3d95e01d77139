"""Measures besides the paper's score: Spearman's correlation, CKA, neighbours and translation.

Each takes two languages' `Geometry` and gives a value for each of their subsets of the concepts,
from which the jackknife makes an interval.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.correlation import pearson
from semkin.rsa.frequency import BANDS
from semkin.rsa.geometry import NEIGHBOURS, Geometry, Matrix
from semkin.rsa.jackknife import jackknife
from semkin.rsa.panel import SCORES, LanguagePair, Panel
from semkin.rsa.procrustes import crowding, csls, procrustes
from semkin.rsa.results import Arrays, Results
from semkin.rsa.scores import score_pairs

FOLDS = 5


class _Ranks:
    """The ranks of the cells below an RDM's diagonal, with any concepts left out.

    Leaving cells out lowers each rank by the number of them that came before it. That needs no
    new sort. Tied cells share a *level*, and its mean rank.
    """

    def __init__(self, rows: Matrix) -> None:
        below = np.tri(len(rows), k=-1, dtype=bool)
        _, self.levels, sizes = np.unique(
            (rows @ rows.T)[below], return_inverse=True, return_counts=True
        )
        self._ranks = np.cumsum(sizes) - sizes / 2

    def without(self, cells: NDArray[np.intp]) -> Matrix:
        """Each cell's rank less the mean rank, and zero for the `cells` that are left out."""
        levels = self.levels[cells]
        # A cell that is left out takes half a rank from its own level, and a whole one from higher.
        edges = np.sort(np.concatenate([[0], levels, levels + 1, [len(self._ranks)]]))
        mean = (len(self.levels) - len(cells)) / 2
        shifts = np.repeat(np.arange(len(edges) - 1) / 2 + mean, np.diff(edges))
        ranks = np.subtract(self._ranks, shifts, out=shifts).take(self.levels, mode="clip")
        ranks[cells] = 0
        return np.asarray(ranks)


def spearman(first: Geometry, second: Geometry) -> Matrix:
    """Spearman's correlation of the RDMs. Each subset's cells are ranked anew."""
    sides, words, sums = (_Ranks(first.rows), _Ranks(second.rows)), np.arange(len(first.rows)), []
    for mask in first.masks:
        absent = words[~mask, None]
        high, low = np.maximum(absent, words), np.minimum(absent, words)
        cells = (high * (high - 1) // 2 + low)[mask | (words < absent)]
        x, y = (ranks.without(cells) for ranks in sides)
        sums.append((0, x @ x, 0, y @ y, x @ y))
    return pearson(first.sizes * (first.sizes - 1) / 2, np.array(sums).T)


def cka(first: Geometry, second: Geometry) -> Matrix:
    """Linear centred kernel alignment, from the unbiased HSIC of Song et al. (2012)."""
    n = first.sizes
    x, y = (side.masks * side.masked_row_sums[0] for side in (first, second))

    def hsic(products: Matrix, left: Matrix, right: Matrix) -> Matrix:
        totals = left.sum(axis=1) * right.sum(axis=1)
        return np.asarray(2 * products + (totals / (n - 1) - 2 * np.vecdot(left, right)) / (n - 2))

    with np.errstate(invalid="ignore", divide="ignore"):
        spread = np.sqrt(hsic(first.sums[1], x, x) * hsic(second.sums[1], y, y))
        return np.asarray(hsic(first.cross_sums(second), x, y) / spread)


def overlap(first: Geometry, second: Geometry) -> Matrix:
    """The share of a word's nearest neighbours that are the same concepts in both languages.

    Even after the adjustment, words have neighbours in some bands of frequency more often than in
    others. So adjusted values are rescaled: the overlap that the bands alone predict becomes the
    level of chance, and a full overlap stays at one.
    """
    number = min(NEIGHBOURS, len(first.rows) // 4)
    x, y = (side.neighbours[:, : 2 * number] for side in (first, second))
    word, in_x, in_y = np.nonzero(x[:, :, None] == y[:, None, :])
    values = []
    for mask in first.masks:
        marked = (mask[close] & mask[:, None] for close in (x, y))
        of_x, of_y = (kept & (kept.cumsum(axis=1, dtype=np.uint8) <= number) for kept in marked)
        links = number * mask.sum()
        value = np.sum(of_x[word, in_x] & of_y[word, in_y]) / links
        if first.bands is not None and second.bands is not None:
            a, b = _link_rates(x, of_x, first.bands, mask), _link_rates(y, of_y, second.bands, mask)
            both = _cross_table(first.bands[mask], second.bands[mask])
            expected = (np.vdot(a, both @ b @ both.T) - a.diagonal() @ both @ b.diagonal()) / links
            chance = number / (mask.sum() - 1)
            value = chance + (1 - chance) * (value - expected) / max(1 - expected, 1e-9)
        values.append(value)
    return np.asarray(np.clip(values, 0, 1))


def _link_rates(
    close: NDArray[np.int64],
    taken: NDArray[np.bool_],
    bands: NDArray[np.int64],
    mask: NDArray[np.bool_],
) -> Matrix:
    """How often a word of one band has a given word of another among its neighbours."""
    sizes = np.bincount(bands[mask], minlength=BANDS)
    links = _cross_table(bands[np.nonzero(taken)[0]], bands[close[taken]])
    return np.asarray(links / np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1))


def _cross_table(rows: NDArray[np.int64], columns: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.bincount(rows * BANDS + columns, minlength=BANDS**2).reshape(BANDS, BANDS)


def translation(first: Geometry, second: Geometry) -> Matrix:
    """How often a held-out word's best match among all the concepts is its translation.

    Both directions count. The masks vary the words that are asked, not the alignment.
    """
    words = np.arange(len(first.rows))
    hits = np.zeros(len(words))
    for fold in range(FOLDS):
        held = words % FOLDS == fold
        source, target = procrustes(first.rows[~held], second.rows[~held])
        cosines = source(first.rows) @ target(second.rows).T
        scores = csls(cosines, crowding(cosines), crowding(cosines.T))
        for direction in (scores, scores.T):
            hits[held] += (direction[held].argmax(axis=1) == words[held]) / 2
    return np.asarray(first.masks @ hits / np.maximum(first.sizes, 1))


MEASURES: dict[str, Callable[[Geometry, Geometry], Matrix]] = {
    "spearman": spearman,
    "cka": cka,
    "overlap": overlap,
    "translation": translation,
}


def measure_pairs(panel: Panel, pairs: Sequence[LanguagePair]) -> Results:
    """Each measure's series under "<measure> <score>": on the vectors, and on adjusted ones."""
    scored = score_pairs(panel, pairs, fit=False, over_texts=False)

    def measure_pair(pair: LanguagePair) -> Arrays:
        arrays = {f"pearson {score}": scored[pair][score] for score in SCORES}
        for score in SCORES:
            sides = panel.sides(pair, score) if panel.has(pair, score) else None
            for name, measure in MEASURES.items():
                # The regression ties held-out rows to the fitted ones, which would give them away.
                if sides and (measure, score) != (translation, "adjusted"):
                    arrays[f"{name} {score}"] = jackknife(measure(*sides))
                else:
                    arrays[f"{name} {score}"] = np.full(len(panel.blocks), np.nan)
        return arrays

    return dict(zip(pairs, panel.map(measure_pair, pairs, "pairs measured"), strict=True))
