"""Languages that are compared on one list of concepts, with the subsamples that they share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from semkin.io.files import StrPath
from semkin.io.progress import Progress
from semkin.rsa.frequency import adjusted_rows
from semkin.rsa.geometry import Geometry
from semkin.rsa.space import Distance, Space, unit_rows
from semkin.rsa.subsamples import Subsamples

T = TypeVar("T")
R = TypeVar("R")

Pair = tuple[str, str]
Score = Literal["similarity", "adjusted"]
SCORES: tuple[Score, ...] = ("similarity", "adjusted")


class Design(NamedTuple):
    """Everything but the vectors that decides the statistics."""

    distance: Distance
    draws: int
    fraction: float
    seed: int

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Design":
        return cls._make(({**settings, **settings["statistics"]})[name] for name in cls._fields)


class Panel:
    def __init__(self, spaces: Iterable[Space], design: Design, threads: int = 1) -> None:
        self.spaces, self.design, self.threads = {s.language: s for s in spaces}, design, threads
        first, *others = self.spaces.values()
        self.concepts = first.concepts
        for other in others:
            if other.concepts != self.concepts:
                raise ValueError(f"{first.language} and {other.language} have different concepts")
        self.pairs: list[Pair] = list(combinations(self.spaces, 2))
        self.subsamples = Subsamples.draw(
            len(self.concepts), design.fraction, design.draws, design.seed
        )
        self._geometries: dict[tuple[str, Score], Geometry] = {}

    @classmethod
    def load(cls, paths: Iterable[StrPath], design: Mapping[str, Any], threads: int = 1) -> "Panel":
        return cls(map(Space.load, paths), Design(**design), threads)

    @property
    def comparable(self) -> bool:
        """Whether every pair is scored on the same concepts."""
        return all(space.present.all() for space in self.spaces.values())

    def shared(self, pair: Pair) -> NDArray[np.bool_]:
        return self.spaces[pair[0]].present & self.spaces[pair[1]].present

    def geometry(self, language: str, score: Score, keep: NDArray[np.bool_]) -> Geometry:
        """One that has all the concepts is kept, so that its sums serve all its pairs."""
        if keep.all() and (language, score) in self._geometries:
            return self._geometries[language, score]
        space = self.spaces[language].subset(keep)
        adjusted = score == "adjusted"
        rows = adjusted_rows(space) if adjusted else unit_rows(space.values, self.design.distance)
        if not keep.all():
            return Geometry(rows, self.subsamples.masks[:, keep])
        return self._geometries.setdefault((language, score), Geometry(rows, self.subsamples.masks))

    def sides(self, pair: Pair, score: Score) -> tuple[Geometry, Geometry]:
        keep = self.shared(pair)
        return self.geometry(pair[0], score, keep), self.geometry(pair[1], score, keep)

    def map(self, function: Callable[[T], R], items: Sequence[T], unit: str) -> list[R]:
        """Run on the panel's threads. BLAS gets one, since its number could reorder a sum."""
        progress, results, pool = Progress(unit, len(items)), [], ThreadPoolExecutor(self.threads)
        with threadpool_limits(1):
            try:
                for result in pool.map(function, items):
                    results.append(result)
                    progress.advance()
            finally:
                pool.shutdown(cancel_futures=True)
        return results
