"""A space shared by all languages, from ridge regression of stems on aligned pieces of text.

Each language's TF-IDF rows X are regressed on the identity of their piece, and the predictions
are reduced to the directions that the languages together predict best. The dual form keeps all
that is dense the size of the number of pieces, whatever the vocabulary.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg
from scipy.linalg import blas, lapack
from scipy.sparse import csr_array

from semkin.documents.features.bags import Idf, dense_product, unit_rows
from semkin.documents.features.texts import AnalysedTexts

DIMENSIONS = 384
PENALTY = 3.0

# With few topics, each document is cut into pieces, which in translations are aligned too.
_PIECES_IN_ALL, _PIECES_EACH = 2048, 8
_BATCH = 1024


class Projection(NamedTuple):
    """One language's map into the shared space."""

    idf: Idf
    pieces: csr_array  # X', stems by pieces.
    weights: NDArray[np.float32]  # Pieces by dimensions.

    def apply(self, texts: AnalysedTexts) -> NDArray[np.float32]:
        """Unit rows, or zeros for a text with no known stem."""
        rows = self.idf.weigh(texts.stems()).reindex(self.idf.features)
        result = np.empty((len(texts), self.weights.shape[1]), np.float32)
        for start in range(0, len(texts), _BATCH):
            overlaps = dense_product(rows[start : start + _BATCH], self.pieces)
            result[start : start + _BATCH] = unit_rows(overlaps @ self.weights)
        return result


def fit_projections(aligned: Mapping[str, AnalysedTexts], seed: int) -> dict[str, Projection]:
    """Text i is on the same topic in every language."""
    topics = len(next(iter(aligned.values())))
    each = int(np.clip(_PIECES_IN_ALL // topics, 1, _PIECES_EACH))
    size, fitted = topics * each, {}
    # K(K + λI)⁻¹ = I - λ(K + λI)⁻¹ is a language's hat matrix. LAPACK fills one triangle of each.
    hats = len(aligned) * np.eye(size, dtype=np.float32, order="F")
    for language, texts in aligned.items():
        stems = texts.cut(each).stems().compact()
        idf = Idf.fit(stems)
        rows = idf.weigh(stems).matrix
        gram = dense_product(rows, pieces := rows.T.tocsr())
        gram[np.diag_indices(size)] += PENALTY
        factor = lapack.spotrf(gram.T, overwrite_a=True)[0]
        fitted[language] = Projection(idf, pieces, lapack.spotri(factor, overwrite_c=True)[0])
        hats -= PENALTY * fitted[language].weights
    basis = _leading_subspace(hats, min(DIMENSIONS, size - 1), seed)
    return {
        language: projection._replace(weights=blas.ssymm(1, projection.weights, basis).copy("C"))
        for language, projection in fitted.items()
    }


def _leading_subspace(upper: NDArray[np.float32], size: int, seed: int) -> NDArray[np.float32]:
    """An orthonormal basis for the top eigenvectors of a symmetric matrix, after centring it."""
    basis = np.random.default_rng(seed).standard_normal((len(upper), size), np.float32)
    for step in range(5):
        basis = blas.ssymm(1, upper, basis - basis.mean(axis=0))
        basis -= basis.mean(axis=0)
        if step % 2 == 0:  # Two steps lose no precision that matters.
            basis = linalg.qr(basis, mode="economic", overwrite_a=True, check_finite=False)[0]
    return basis
