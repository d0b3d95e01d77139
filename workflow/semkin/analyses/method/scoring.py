"""A run's scores beside those from the other method of making vectors, on the same concepts."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from semkin.io.files import StrPath
from semkin.rsa.panel import Panel
from semkin.rsa.scores import Scores
from semkin.rsa.space import Space


class MethodScore(NamedTuple):
    """A row of `results/method.tsv`. The run's own method comes first."""

    method: str
    language_a: str
    language_b: str
    words: int
    similarity: float
    ci_low: float
    ci_high: float
    adjusted: float | None
    adjusted_low: float | None
    adjusted_high: float | None


def method_scores(method: str, scores: Scores) -> Iterator[MethodScore]:
    for pair in scores.panel.pairs:
        yield MethodScore._make([method, *pair, *scores.cells([pair])])


def other_panel(panel: Panel, files: Mapping[str, tuple[StrPath, StrPath | None]]) -> Panel:
    """The same concepts in other vectors and their refits. A language with none keeps its space."""

    def space(usual: Space) -> Space:
        if usual.language not in files:
            return usual
        words = dict(zip(usual.concepts, usual.words, strict=True))
        return Space.of_files(usual.language, words, *files[usual.language])

    return Panel(map(space, panel.spaces.values()), panel.design, panel.threads)
