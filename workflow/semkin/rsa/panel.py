"""A panel: the languages that are compared, each with its vectors for one list of concepts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import combinations
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from semkin.io.files import StrPath
from semkin.io.progress import Progress
from semkin.io.threads import in_order
from semkin.rsa.blas import one_thread
from semkin.rsa.frequency import frequency_bands
from semkin.rsa.geometry import Geometry, Matrix
from semkin.rsa.jackknife import block_masks
from semkin.rsa.levels import RANKED_LANGUAGES
from semkin.rsa.rows import Distance, unit_rows
from semkin.rsa.space import Space

T = TypeVar("T")
R = TypeVar("R")

LanguagePair = tuple[str, str]
Score = Literal["similarity", "adjusted", "excess"]
SCORES: tuple[Score, ...] = ("similarity", "adjusted")


class Design(NamedTuple):
    """Everything but the vectors that decides the statistics."""

    distance: Distance
    draws: int
    fraction: float
    seed: int
    pairwise: bool = False  # Whether each pair was given all the concepts that it has.


class Panel:
    """Spaces are known by their `language`, which may be any name without a space."""

    def __init__(self, spaces: Iterable[Space], design: Design, threads: int = 1) -> None:
        self.spaces, self.design, self.threads = {s.language: s for s in spaces}, design, threads
        first, *others = self.spaces.values()
        self.concepts = first.concepts
        for other in others:
            if other.concepts != self.concepts:
                raise ValueError(f"{first.language} and {other.language} have different concepts")
        self.pairs: list[LanguagePair] = list(combinations(self.spaces, 2))
        self._geometries: dict[tuple[str, Score], Geometry] = {}

    @classmethod
    def load(cls, paths: Iterable[StrPath], design: Mapping[str, Any], threads: int = 1) -> "Panel":
        return cls(map(Space.load, paths), Design(**design), threads)

    @property
    def complete(self) -> bool:
        """Whether every language has every concept."""
        return all(space.present.all() for space in self.spaces.values())

    @property
    def headline(self) -> Score:
        """The score that compares pairs: adjusted, if every pair has that."""
        return "adjusted" if self.has(self.spaces, "adjusted") else "similarity"

    @property
    def kinship(self) -> Score:
        """The score that the tree and the groups rest on. See `rsa.levels`."""
        return "excess" if len(self.spaces) >= RANKED_LANGUAGES else self.headline

    def has(self, languages: Iterable[str], score: Score) -> bool:
        return score != "adjusted" or all(self.spaces[c].adjusted is not None for c in languages)

    def shared(self, pair: LanguagePair) -> NDArray[np.bool_]:
        return self.spaces[pair[0]].present & self.spaces[pair[1]].present

    def used(self, pairs: Iterable[LanguagePair]) -> int:
        """The number of concepts that any of these pairs shares."""
        return int(np.any(list(map(self.shared, pairs)), axis=0).sum())

    def rows(self, language: str, score: Score) -> Matrix:
        """Rows whose dot products are one minus the distances that the score correlates."""
        space = self.spaces[language]
        if score == "similarity":
            return unit_rows(space.values, self.design.distance)
        if space.adjusted is None:
            raise ValueError(f"the frequencies of {language} are not known")
        return space.adjusted.astype(np.float64)

    @cached_property
    def blocks(self) -> NDArray[np.bool_]:
        return block_masks(len(self.concepts), self.design.seed)

    def sides(self, pair: LanguagePair, score: Score) -> tuple[Geometry, Geometry]:
        """The pair's concepts, masked for the jackknife over blocks."""
        keep = self.shared(pair)
        return self._geometry(pair[0], score, keep), self._geometry(pair[1], score, keep)

    def _geometry(self, language: str, score: Score, keep: NDArray[np.bool_]) -> Geometry:
        """One that has all the concepts is kept, so that its sums serve all its pairs."""
        if keep.all() and (language, score) in self._geometries:
            return self._geometries[language, score]
        space = self.spaces[language]
        bands = frequency_bands(space.frequencies[keep]) if score == "adjusted" else None
        geometry = Geometry(self.rows(language, score)[keep], self.blocks[:, keep], bands)
        return self._geometries.setdefault((language, score), geometry) if keep.all() else geometry

    def map(self, function: Callable[[T], R], items: Sequence[T], unit: str) -> list[R]:
        """Run on the panel's threads."""
        return list(self._results(function, items, unit))

    def total(
        self, function: Callable[[T], Sequence[NDArray[Any]]], items: Sequence[T], unit: str
    ) -> list[Matrix]:
        """Likewise, but add up the arrays that `function` gives, in the order of the items."""
        totals: list[Matrix] = []
        for arrays in self._results(function, items, unit):
            totals = totals or [np.zeros(array.shape) for array in arrays]
            for total, array in zip(totals, arrays, strict=True):
                total += array
        return totals

    def _results(self, function: Callable[[T], R], items: Sequence[T], unit: str) -> Iterator[R]:
        progress, pool = Progress(unit, len(items)), ThreadPoolExecutor(self.threads)
        with one_thread():
            try:
                for result in in_order(pool, function, items, 2 * self.threads - 2):
                    yield result
                    progress.advance()
            finally:
                pool.shutdown(cancel_futures=True)
