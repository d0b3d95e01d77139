"""A language's vectors for the concepts of a run, and its dissimilarity matrix (RDM)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.files import StrPath
from semkin.io.tables import write_matrix
from semkin.rsa.refits import Refits
from semkin.rsa.rows import Distance, adjusted_rows, unit_rows
from semkin.vectors.word_vectors import Vectors

FORMAT = store.Format("space", 3, older=(1, 2))

_ARRAYS = ("counts", "values", "adjusted", "refits")


@dataclass(frozen=True)
class Space:
    """Row i of `values` is the vector of `words[i]`, the word for `concepts[i]`.

    A concept that the language lacks has an empty word, and zeros in every array.

    Attributes:
        counts: how often each word occurs, if that is known.
        ranks: for ready-made vectors, each word's row in their file.
        adjusted: the `adjusted_rows`, if the words' frequencies are known.
        source: the file beside this one that has all the vectors.
        refits, text_keys, in_blocks: the `Refits` of these words, if the corpus was refitted.
    """

    language: str
    concepts: list[str]
    counts: NDArray[np.int64] | None
    values: NDArray[np.float32]
    words: list[str] = field(default_factory=list)
    ranks: list[int] | None = None
    adjusted: NDArray[np.float32] | None = None
    source: str = "vectors.bin"
    refits: NDArray[np.float16] | None = None
    text_keys: list[int] = field(default_factory=list)
    in_blocks: bool = False

    @classmethod
    def select(
        cls, language: str, vectors: Vectors, words: Mapping[str, str], refits: Refits | None = None
    ) -> "Space":
        """Take the vector of each concept's word; `words` maps concepts to words."""
        present = np.array(list(map(bool, words.values())))
        rows = np.array([vectors.rows[word] for word in words.values() if word], np.intp)

        def spread(taken: NDArray[Any]) -> NDArray[Any]:
            whole = np.zeros((len(words), *taken.shape[1:]), taken.dtype)
            whole[present] = taken
            return whole

        space = cls(
            language,
            list(words),
            None if vectors.counts is None else spread(vectors.counts[rows]),
            spread(vectors.values[rows]),
            list(words.values()),
            None if vectors.ranks is None else spread(vectors.ranks[rows]).tolist(),
            None if (adjusted := adjusted_rows(vectors, rows)) is None else spread(adjusted),
        )
        if not refits:
            return space
        chosen = spread(np.stack([fit[rows] for fit in refits.rows], axis=1))
        return replace(space, refits=chosen, text_keys=refits.text_keys, in_blocks=refits.in_blocks)

    @classmethod
    def of_files(
        cls,
        language: str,
        words: Mapping[str, str],
        vectors: StrPath,
        refits: StrPath | None = None,
    ) -> "Space":
        loaded = Vectors.load(vectors, mapped=True)
        space = cls.select(language, loaded, words, Refits.load(refits) if refits else None)
        return replace(space, source=Path(vectors).name)

    @property
    def folds(self) -> int:
        """How many refits leave out a part of the texts. The two halves' come after those."""
        return 0 if self.refits is None else self.refits.shape[1] - 2

    def refit(self, number: int) -> NDArray[np.float16]:
        assert self.refits is not None
        return self.refits[:, number]

    def half(self, number: int) -> "Space":
        """The adjusted rows from the first or the second half of the texts, as a space."""
        rows = self.refit(self.folds + number).astype(np.float32)
        return replace(self, language=f"{self.language}/{number}", adjusted=rows, refits=None)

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
        arrays: dict[str, Any] = {name: array[rows] for name, array in self._arrays().items()}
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
            saved.facts |= {"text_keys": self.text_keys, "in_blocks": self.in_blocks}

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
        space = self.take(np.flatnonzero(self.present))
        write_matrix("concept", space.concepts, space.rdm(distance), path)

    def _arrays(self) -> dict[str, NDArray[Any]]:
        return {name: array for name in _ARRAYS if (array := getattr(self, name)) is not None}
