"""Ready-made vectors from wherever a user has them: a file, an array, or gensim."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, user_path
from semkin.io.progress import log
from semkin.readers.vectors import reading
from semkin.vectors import order
from semkin.vectors.counts import WordCounts, declares_order
from semkin.vectors.source import Source
from semkin.vectors.wanted import Wanted, Words, places_of
from semkin.vectors.word_vectors import Vectors

COMMON_WORDS = 50_000  # A run keeps so many for `semkin translate` to choose from.


@runtime_checkable
class KeyedVectors(Protocol):
    index_to_key: Any
    vectors: Any


Given = (
    StrPath
    | tuple[Sequence[str], ArrayLike]
    | tuple[Sequence[str], ArrayLike, ArrayLike]
    | KeyedVectors
    | Vectors
)


@dataclass
class VectorFile(Source):
    """The words in `wanted`, the first `top`, and a sample of the others, read in one pass."""

    path: Path
    wanted: Words
    top: int = 0

    @property
    def name(self) -> str:
        return str(self.path)

    def make(self) -> Vectors:
        if store.is_stored(self.path):
            return Vectors.load(self.path)
        top, later = max(self.top, order.LEADING_ROWS), order.later_ranks().tolist()
        excerpt = reading.read_excerpt(self.path, self.wanted, top, later)
        if excerpt.skipped:
            log.warning(
                "warning: %s: skipped %d words that are not UTF-8", self.path, excerpt.skipped
            )
        facts = {"path": str(self.path.absolute()), "format": excerpt.format, "rows": excerpt.rows}
        sample = order.in_sample(excerpt.ranks)
        return Vectors(excerpt.words, None, excerpt.values, facts, excerpt.ranks, sample=sample)


@dataclass
class VectorArray(Source):
    """The words in `wanted` and a sample of the others. Only those rows are copied."""

    language: str
    words: Sequence[str]
    array: ArrayLike
    wanted: Words
    counts: ArrayLike | None = None

    @property
    def name(self) -> str:
        return f"the vectors of {self.language}"

    def make(self) -> Vectors:
        values, words = np.asarray(self.array), list(map(str, self.words))
        if values.ndim != 2 or len(values) != len(words) or values.dtype.kind not in "fiu":
            raise UserError(
                f"{self.name}: there are {len(words):,} words, and an array of {values.dtype} with "
                f"the shape {values.shape}. Give a row of numbers for each word."
            )
        counts = None if self.counts is None else self._checked(np.asarray(self.counts), words)
        places = np.arange(len(words))
        by_count = places if counts is None else np.argsort(-counts, kind="stable")
        sample = np.sort(by_count[order.in_sample(places + 1)])
        sample = sample[np.isfinite(values[sample]).all(axis=1)]
        firsts: dict[str, int] = {}
        for row in sorted({*places_of(self.wanted, words), *sample.tolist()}):
            firsts.setdefault(words[row], row)
        rows = np.array(list(firsts.values()), np.int64)
        return Vectors(
            list(firsts),
            None if counts is None else counts[rows],
            values[rows].astype(np.float32, copy=False),
            {"format": "array", "rows": len(words)},
            rows + 1,
            sample=np.isin(rows, sample),
        )

    def _checked(self, counts: NDArray[Any], words: Sequence[str]) -> NDArray[Any]:
        if counts.shape != (len(words),) or counts.dtype.kind not in "fiu":
            raise UserError(
                f"{self.name}: there are {len(words):,} words, and counts of {counts.dtype} with "
                f"the shape {counts.shape}. Give one number for each word."
            )
        if not (usable := np.isfinite(counts) & (counts > 0)).all():
            raise UserError(
                f"{self.name}: the count of {words[usable.argmin()]!r} is "
                f"{counts[usable.argmin()]}. Give counts above zero, or remove such words."
            )
        return counts.astype(np.float64 if counts.dtype.kind == "f" else np.int64)


@dataclass
class _Loaded(Source):
    """Vectors that a program has loaded or trained already."""

    language: str
    loaded: Vectors

    @property
    def name(self) -> str:
        return f"the vectors of {self.language}"

    def make(self) -> Vectors:
        return self.loaded


def check_file(path: StrPath) -> None:
    """Check the start of a file of vectors, so that a wrong format fails before any long step."""
    if not store.is_stored(path):
        reading.check_start(path)


def _source(language: str, given: Given, wanted: Words, top: int) -> Source:
    """The source for whatever a user gave. Vectors that semkin trained stay whole."""
    if isinstance(given, Vectors):
        return _Loaded(language, given)
    if isinstance(given, str | os.PathLike):
        return VectorFile(user_path(given), wanted, top)
    if isinstance(given, tuple | list) and len(given) in (2, 3):
        return VectorArray(language, given[0], given[1], wanted, *given[2:])
    if isinstance(given, KeyedVectors):
        counts = _gensim_counts(given)
        return VectorArray(language, given.index_to_key, given.vectors, wanted, counts)
    raise UserError(
        f"For {language}, give a path, (words, array), (words, array, counts) or gensim's "
        "KeyedVectors."
    )


def take_words(language: str, given: Given, wanted: Words) -> Vectors:
    """Read ready-made vectors for a job that needs no frequencies."""
    return _one_language(_source(language, given, wanted, 0).vectors(), wanted)


def take_vectors(
    language: str,
    given: Given,
    wanted: Words,
    top: int = 0,
    counts: StrPath | None = None,
) -> Vectors:
    """Read ready-made vectors, and settle what is known of their words' frequencies.

    `counts` is a file of words and numbers, or `order` to say that the most frequent come first.
    """
    if counts and not declares_order(counts):
        table = WordCounts.read(user_path(counts))
        more = (wanted if isinstance(wanted, Wanted) else set(wanted)) | table.sample
        vectors = _one_language(_source(language, given, more, top).vectors(), wanted)
        return table.attach(vectors, wanted)
    source = _source(language, given, wanted, top)
    vectors = _one_language(source.vectors(), wanted)
    if vectors.frequency != "unknown":
        return vectors
    ranks = np.arange(1, len(vectors.words) + 1) if vectors.ranks is None else vectors.ranks
    if counts or order.is_by_frequency(vectors.values, ranks):
        return replace(vectors, ranks=ranks, by_frequency=True)
    log.warning(
        "warning: %s: the order of the rows does not show the words' frequencies, so `adjusted` "
        "and `p_frequency` are empty for %s. Give `counts`: a file of words and their counts, or "
        "`order` if the most frequent words do come first",
        source.name,
        language,
    )
    return vectors


def _one_language(vectors: Vectors, wanted: Words) -> Vectors:
    """Keep one language's rows of a multilingual file such as Numberbatch, under their words."""
    if not isinstance(wanted, Wanted):
        return vectors
    names = list(map(wanted.name, vectors.words))
    if names == vectors.words:
        return vectors
    return replace(vectors, words=names).subset(np.array(list(map(bool, names)), bool))


def _gensim_counts(keyed: KeyedVectors) -> NDArray[np.int64] | None:
    """The counts from training, if any. For a file without them, gensim invents n, n - 1, ..."""
    counts = getattr(keyed, "expandos", {}).get("count")
    if counts is None or len(counts) != len(keyed.vectors) or not (counts > 0).all():
        return None
    return None if (np.diff(counts) == -1).all() else np.asarray(counts)
