"""A language's vectors for the concepts of a run, and its dissimilarity matrix (RDM)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.files import StrPath
from semkin.io.tables import write_matrix
from semkin.rsa.blas import one_thread
from semkin.rsa.frequency import spline_axes
from semkin.vectors.word_vectors import Vectors

FORMAT = store.Format("space", 2, older=(1,))

_ARRAYS = ("counts", "values", "adjusted")
_WORDS_AT_ONCE = 4096

Distance = Literal["correlation", "cosine"]


@dataclass(frozen=True)
class Space:
    """Row i of `values` is the vector of `words[i]`, the word for `concepts[i]`.

    A concept that the language lacks has an empty word, and zeros in every array.

    Attributes:
        counts: how often each word occurs, if that is known.
        ranks: for ready-made vectors, each word's row in their file.
        adjusted: the `adjusted_rows`, if the words' frequencies are known.
        source: the file beside this one that has all the vectors.
    """

    language: str
    concepts: list[str]
    counts: NDArray[np.int64] | None
    values: NDArray[np.float32]
    words: list[str] = field(default_factory=list)
    ranks: list[int] | None = None
    adjusted: NDArray[np.float32] | None = None
    source: str = "vectors.bin"

    @classmethod
    def select(cls, language: str, vectors: Vectors, words: Mapping[str, str]) -> "Space":
        """Take the vector of each concept's word; `words` maps concepts to words."""
        present = np.array(list(map(bool, words.values())))
        rows = np.array([vectors.rows[word] for word in words.values() if word], np.intp)

        def spread(own: NDArray[Any]) -> NDArray[Any]:
            whole = np.zeros((len(words), *own.shape[1:]), own.dtype)
            whole[present] = own
            return whole

        return cls(
            language,
            list(words),
            None if vectors.counts is None else spread(vectors.counts[rows]),
            spread(vectors.values[rows]),
            list(words.values()),
            None if vectors.ranks is None else spread(vectors.ranks[rows]).tolist(),
            None if (adjusted := adjusted_rows(vectors, rows)) is None else spread(adjusted),
        )

    @cached_property
    def present(self) -> NDArray[np.bool_]:
        return np.array(list(map(bool, self.words or self.concepts)))

    @cached_property
    def frequencies(self) -> NDArray[np.float64]:
        """Numbers that put the words in order of frequency, if the space has `adjusted` rows."""
        if self.counts is None:
            return -np.array(self.ranks, np.float64)
        return self.counts.astype(np.float64)

    def take(self, rows: NDArray[np.intp]) -> "Space":
        places = rows.tolist()
        arrays: dict[str, Any] = {name: own[rows] for name, own in self._arrays().items()}
        return replace(
            self,
            concepts=[self.concepts[row] for row in places],
            words=self.words and [self.words[row] for row in places],
            ranks=self.ranks and [self.ranks[row] for row in places],
            **arrays,
        )

    def save(self, path: StrPath) -> None:
        with store.write(path, FORMAT) as saved:
            for name, array in self._arrays().items():
                saved.append(name, array)
            saved.facts = {"language": self.language, "concepts": self.concepts}
            saved.facts |= {"words": self.words, "ranks": self.ranks, "source": self.source}

    @classmethod
    def load(cls, path: StrPath) -> "Space":
        saved = store.Reader(path, FORMAT)
        arrays: dict[str, Any] = {n: saved.mapped(n) if n in saved else None for n in _ARRAYS}
        if saved.version == 1 and saved.facts.get("ranks"):
            arrays["counts"] = None  # They were made up from the ranks.
        return cls(**saved.facts, **arrays)

    def rdm(self, distance: Distance) -> NDArray[np.float64]:
        """Eq. 1 or Eq. 3 of Şenel et al. (2017)."""
        rows = unit_rows(self.values, distance)
        matrix = np.clip(1 - rows @ rows.T, 0, 2)
        np.fill_diagonal(matrix, 0)
        return matrix

    def save_rdm(self, distance: Distance, path: StrPath) -> None:
        own = self.take(np.flatnonzero(self.present))
        write_matrix("concept", own.concepts, own.rdm(distance), path)

    def _arrays(self) -> dict[str, NDArray[Any]]:
        return {name: own for name in _ARRAYS if (own := getattr(self, name)) is not None}


def unit_rows(values: NDArray[np.floating], distance: Distance) -> NDArray[np.float64]:
    """Rows whose dot products are one minus their distances.

    A row of no length has no direction, and stays zero: it is equally far from all others.
    """
    rows = values.astype(np.float64)
    if distance == "correlation":
        rows -= rows.mean(axis=1, keepdims=True)
    lengths = np.sqrt(np.vecdot(rows, rows))[:, None]
    rows /= np.where(lengths > 1e-9 * lengths.max(), lengths, np.inf)
    return rows


def adjusted_rows(vectors: Vectors, rows: NDArray[np.intp]) -> NDArray[np.float32] | None:
    """Rows whose dot products are those of some words once frequency is taken out.

    A spline of log frequency is fitted to the unit vectors of the whole vocabulary, since a fit to
    the concepts alone would take their meaning with it. With H as its hat matrix, two unrelated
    unit residuals have a product of -H_ij / √((1 - H_ii)(1 - H_jj)) on average. Languages with like
    frequencies would share that pattern, so further columns cancel it.
    """
    if (frequencies := vectors.frequencies) is None:
        return None
    fitted = vectors.fit_rows(rows)
    with one_thread():
        axes, places = spline_axes(frequencies[fitted])
        slopes = np.zeros((axes.shape[1], vectors.values.shape[1]))
        for start in range(0, len(fitted), _WORDS_AT_ONCE):
            part = slice(start, start + _WORDS_AT_ONCE)
            slopes += axes[places[part]].T @ unit_rows(vectors.values[fitted[part]], "correlation")
        own = axes[places[np.searchsorted(fitted, rows)]]
        residuals = unit_rows(vectors.values[rows], "correlation") - own @ slopes
    # A word that the spline passes through has no residual left, and its row stays zero.
    free = 1 - np.vecdot(own, own)[:, None]
    pattern = own / np.sqrt(np.maximum(free, 1e-6))
    return np.asarray(np.hstack([unit_rows(residuals, "cosine"), pattern]) * (free > 1e-6), "f4")
