"""Translate single words between two languages' vectors, aligned on a run's concepts."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.vectors.locating import split_member
from semkin.readers.vectors.reading import read_excerpt
from semkin.rsa.procrustes import crowding, csls, procrustes
from semkin.rsa.rows import unit_rows
from semkin.rsa.space import Space
from semkin.text.lookup import LookUp, ReadyMade
from semkin.vectors.ready_made import COMMON_WORDS
from semkin.vectors.wanted import Wanted
from semkin.vectors.word_vectors import Vectors

SHORTLIST = 100  # CSLS reorders this many of the nearest by cosine.


class Translation(NamedTuple):
    """`fitted` says that the alignment was given this very pair, so that it is no finding."""

    word: str
    translation: str
    csls: float
    cosine: float
    fitted: bool


class _Side:
    """One language of a finished run."""

    def __init__(self, results: Path, language: str) -> None:
        folder = results / "languages" / language
        if not (folder / "space.bin").is_file():
            known = sorted(path.parent.name for path in results.glob("languages/*/space.bin"))
            raise UserError(
                f"{results.absolute()} has no vectors for {language}. "
                + (
                    f"It has {', '.join(known)}."
                    if known
                    else "Run the workflow, or give --results."
                )
            )
        self.language, self.space = language, Space.load(folder / "space.bin")
        self._vectors = vectors = Vectors.load(folder / self.space.source, mapped=True)
        self.values, self.words, self.places = vectors.values, vectors.words, vectors.rows
        rows = [self.places.get(word, 0) for word in self.space.words if word]
        if rows and not np.array_equal(self.values[rows], self.space.values[self.space.present]):
            raise UserError(
                f"The vectors of {language} in {results} have changed since its concepts were "
                "taken from them. Run `semkin run similarity` first."
            )

    def candidates(self) -> list[int]:
        rarer = {self.places.get(word, 0) for word in self.space.words}
        common = min(COMMON_WORDS, len(self.words))
        return [*range(common), *sorted(place for place in rarer if place >= common)]

    @cached_property
    def _look_up(self) -> LookUp:
        return self._vectors.look_up(self.language)

    def vector(self, word: str) -> tuple[str, NDArray[np.float32]]:
        """A word as the vectors spell it, and its vector."""
        if word in self.places:
            return word, self.values[self.places[word]]
        if (found := self._look_up.find_form(word).word) in self.places:
            return found, self.values[self.places[found]]
        if Path(split_member(self._vectors.facts.get("path", "")).file).is_file():
            wanted = Wanted(self.language, [word])
            rare = read_excerpt(self._vectors.facts["path"], wanted)
            rows = {wanted.name(key): row for row, key in enumerate(rare.words)}
            ranks = {key: int(rare.ranks[row]) for key, row in rows.items()}
            if found := ReadyMade(self.language, [], ranks).find(word).word:
                return found, rare.values[rows[found]]
        why = "" if self.space.ranks else " It may be a stop word, or too rare in the corpus."
        raise UserError(f"There is no vector for {word!r} in {self.language}.{why}")


class Translator:
    """Procrustes alignment on the concepts of the run in the folder `results`, then CSLS."""

    def __init__(self, source: str, target: str, results: StrPath = "results") -> None:
        self._source, self._target = (_Side(Path(results), code) for code in (source, target))
        first, second = self._source.space, self._target.space
        if first.concepts != second.concepts or not (first.words and second.words):
            raise UserError(
                f"{source} and {target} in {results} are not from one run. Run the workflow with "
                f"both."
            )
        shared = first.present & second.present
        self._fitted = set(zip(first.words, second.words, strict=True))
        self._from, to = procrustes(*(_unit(space.values[shared]) for space in (first, second)))
        self._candidates = self._target.candidates()
        self._targets = to(_unit(self._target.values[self._candidates]))
        self._sources = self._from(_unit(self._source.values[:COMMON_WORDS]))

    def translate(self, word: str, top: int = 5) -> list[Translation]:
        word, vector = self._source.vector(word.strip())
        cosines = self._from(_unit(vector[None])) @ self._targets.T
        near = np.argsort(-cosines[0], kind="stable")[: max(SHORTLIST, top)]
        hubs = crowding(self._targets[near] @ self._sources.T)
        scores = csls(cosines[:, near], crowding(cosines), hubs)[0]
        found = []
        for place in np.argsort(-scores, kind="stable")[:top].tolist():
            other = self._target.words[self._candidates[near[place]]]
            numbers = float(scores[place]), float(cosines[0, near[place]])
            found.append(Translation(word, other, *numbers, (word, other) in self._fitted))
        return found


def _unit(values: NDArray[np.float32]) -> NDArray[np.floating]:
    return unit_rows(values, "cosine")
