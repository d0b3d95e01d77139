"""Induce a bilingual glossary from the pairs found so far, and compare documents through it.

A *term* is a prefix of a word. Terms are linked by how often they occur in the same pairs.
"""

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semkin.documents.features.bags import keep_largest
from semkin.documents.pairing.cosines import (
    Cells,
    Floats,
    SparseCosines,
    document_shares,
    union,
    weigh,
)
from semkin.documents.pairing.prepared import PreparedCollection
from semkin.io.compiled import kernel

FOLDS = 6
WEAKEST = 0.02  # Weaker links are many, and change nothing.
TERMS_A_DOCUMENT = 200  # To learn from. With all, the time would grow as its length squared.

_NEAREST, _NEAREST_IN_FOLD = 6, 2
_PARTS = 4  # Of the terms, for threads. Each part has its counts partners for all the second terms.

_Partners = tuple[NDArray[np.int64], Floats]  # By term and fold: the partner, and their phi.
_Pattern = tuple[NDArray[np.int32], NDArray[np.int32]]


class Terms(NamedTuple):
    """A collection's TF-IDF matrix over its terms, and each document's heaviest terms."""

    matrix: csr_array
    heaviest: csr_array

    @classmethod
    def of(cls, collection: PreparedCollection) -> "Terms":
        matrix = collection.features(collection.terms().matrix)
        weigh(matrix, -np.log(document_shares(matrix)))
        return cls(matrix, keep_largest(matrix.real.copy(), TERMS_A_DOCUMENT).astype(bool))


class Glossary(NamedTuple):
    """Terms of the first collection, each with one of the second, and how strong their link is."""

    first: NDArray[np.int64]
    second: NDArray[np.int64]
    strengths: NDArray[np.float64]


def learn_glossaries(
    first: csr_array, second: csr_array, folds: NDArray[np.int64], pool: Executor
) -> list[Glossary]:
    """For each fold, a glossary from the pairs of all the others. Row i of each matrix is pair i.

    Each term is linked to the one that goes with it best by the phi coefficient, with one pair
    fewer than were counted. A link is weakened if either term has a better one, or many.
    """
    postings = first.T.tocsr()
    totals = np.stack([second[folds != fold].count_nonzero(axis=0) for fold in range(FOLDS)], 1)
    scales = _scales(totals, len(folds) - np.bincount(folds, minlength=FOLDS))

    def associate(terms: NDArray[np.int64]) -> tuple[_Partners, _Partners]:
        patterns = (postings.indptr, postings.indices), (second.indptr, second.indices)
        return _associate(terms, *patterns, folds, totals, scales)

    parts = np.array_split(np.arange(postings.shape[0]), _PARTS)
    of_first, of_second = zip(*pool.map(associate, parts), strict=True)
    partners, best = map(np.concatenate, zip(*of_first, strict=True))
    their_partners, their_best = of_second[0]
    for others, phis in of_second[1:]:
        np.copyto(their_partners, others, where=phis > their_best)
        np.maximum(their_best, phis, out=their_best)
    glossaries = []
    for fold in range(FOLDS):
        forward, back = np.flatnonzero(best[:, fold]), np.flatnonzero(their_best[:, fold])
        back = back[partners[their_partners[back, fold], fold] != back]
        ends = (
            np.append(forward, their_partners[back, fold]),
            np.append(partners[forward, fold], back),
        )
        phis = np.append(best[forward, fold], their_best[back, fold]).astype(np.float64)
        strengths = phis * (phis**2 / (best[ends[0], fold] * their_best[ends[1], fold])) ** 2
        link_sums = [np.bincount(end, strengths)[end] for end in ends]
        strengths *= np.sqrt(strengths / np.maximum(*link_sums))
        glossaries.append(Glossary(*(column[strengths > WEAKEST] for column in (*ends, strengths))))
    return glossaries


def compare_by_glossaries(
    terms: tuple[Terms, Terms],
    pairs: Cells,
    cells: Cells,
    random: np.random.Generator,
    pool: Executor,
) -> tuple[Cells, Floats]:
    """Score `cells` and the nearest others by a glossary from `pairs`, and return them sorted.

    As in cross-validation, no document is scored by a glossary that it helped to make, so a false
    pair cannot confirm itself.
    """
    first, second = terms
    size, width = first.matrix.shape[0], second.matrix.shape[0]
    folds = random.permutation(size) % FOLDS
    firsts, seconds = np.divmod(pairs, width)
    glossaries = learn_glossaries(
        first.heaviest[firsts], second.heaviest[seconds], folds[firsts], pool
    )

    def compare(fold: int) -> tuple[Cells, Floats]:
        rows, glossary = np.flatnonzero(folds == fold), glossaries[fold]
        weights = np.sqrt(glossary.strengths)
        cosines = SparseCosines(
            weigh(first.matrix[rows][:, glossary.first], weights),
            weigh(second.matrix[:, glossary.second], weights),
        )
        given = cells[folds[cells // width] == fold]
        given = np.searchsorted(rows, given // width) * width + given % width
        in_fold = union(given, cosines.nearest(_NEAREST, _NEAREST_IN_FOLD))
        return rows[in_fold // width] * width + in_fold % width, cosines.scores(in_fold)

    found, scores = map(np.concatenate, zip(*pool.map(compare, range(FOLDS)), strict=True))
    order = np.argsort(found)
    return found[order], scores[order]


@kernel
def _scales(counts: NDArray[np.int64], sizes: NDArray[np.int64]) -> NDArray[np.float64]:
    """One term's factor in phi. It is in `counts` of each fold's `sizes` pairs."""
    return (counts * (1 - counts / (sizes + 1)) + 1e-9) ** -0.5


@kernel
def _associate(
    terms: NDArray[np.int64],
    postings: _Pattern,
    second: _Pattern,
    folds: NDArray[np.int64],
    totals: NDArray[np.int64],
    their_scales: NDArray[np.float64],
) -> tuple[_Partners, _Partners]:
    """The best partner of each of the first `terms`, and of each second term among them."""
    (starts, pairs_with), (bounds, terms_of) = postings, second
    shape, sizes = (len(terms), FOLDS), len(folds) - np.bincount(folds, minlength=FOLDS)
    partners, phis = np.zeros(shape, np.int64), np.zeros(shape, np.float32)
    their_partners, their_best = np.zeros_like(totals), np.zeros(totals.shape, np.float32)
    together = np.zeros((len(totals), FOLDS + 1), np.int32)  # In each fold, and then in all.
    met = np.empty(len(totals) + 1, np.int32)
    for row, term in enumerate(terms):
        pairs, count = pairs_with[starts[term] : starts[term + 1]], 0
        if len(pairs) < 2:
            continue
        for pair in pairs:
            for other in terms_of[bounds[pair] : bounds[pair + 1]]:
                met[count] = other
                count += together[other, FOLDS] == 0
                together[other, FOLDS] += 1
                together[other, folds[pair]] += 1
        counts = len(pairs) - np.bincount(folds[pairs], minlength=FOLDS)
        shares, scales = counts / (sizes + 1e-9), _scales(counts, sizes)
        for other in met[:count]:
            for fold in range(FOLDS if together[other, FOLDS] > 1 else 0):
                excess = (
                    together[other, FOLDS]
                    - together[other, fold]
                    - 1
                    - shares[fold] * totals[other, fold]
                )
                phi = np.float32(excess * scales[fold] * their_scales[other, fold])
                if phi > their_best[other, fold]:
                    their_partners[other, fold], their_best[other, fold] = term, phi
                if phi > phis[row, fold]:
                    partners[row, fold], phis[row, fold] = other, phi
            together[other] = 0
    return (partners, phis), (their_partners, their_best)
