"""Which corpora each control trains on, and which of them it compares.

A *corpus* is named by its language, and a variant of it by a suffix: `en.shuffled`, `en.seed-2`,
or `en.1-of-2-170000` for 170,000 words from the first of two sets of documents.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

CONTROLS = ("floor", "ceiling", "equal_size", "curve", "seeds", "sets")
REFITTED = ("ceiling", "equal_size")  # The controls whose intervals cover texts too.
CUT = r"shuffled|\d+-of-\d+-\d+"
EQUAL_SIZE = "equal size"  # The condition that findings rest on if the corpora differ in size.
DEVIATION = "standard deviation"  # The rows that sum up the seeds, or the sets.
RESEEDED = r"seed-\d+"

_Variant = Callable[[str], str]  # From a language to the name of one of its corpora.


class Cut(NamedTuple):
    """`tokens` words from set `number` of `sets`, counted from one."""

    number: int
    sets: int
    tokens: int

    def __str__(self) -> str:
        return f"{self.number}-of-{self.sets}-{self.tokens}"


class CorpusName(NamedTuple):
    """`run` counts the seeds that one text is trained with, from one."""

    language: str
    cut: Cut | None = None
    shuffled: bool = False
    run: int = 1

    @classmethod
    def parse(cls, name: str) -> "CorpusName":
        language, _, variant = name.partition(".")
        match variant.split("-"):
            case [number, "of", sets, tokens]:
                return cls(language, Cut(int(number), int(sets), int(tokens)))
            case ["seed", run]:
                return cls(language, run=int(run))
        return cls(language, shuffled=variant == "shuffled")

    def __str__(self) -> str:
        if self.cut or self.shuffled:
            return f"{self.language}.{self.cut or 'shuffled'}"
        return f"{self.language}.seed-{self.run}" if self.run > 1 else self.language

    @property
    def text(self) -> "CorpusName":
        """The corpus whose words and counts this one is trained on."""
        return self._replace(run=1)

    @property
    def sets(self) -> int:
        """Into how many sets the documents were split to make it."""
        return self.cut.sets if self.cut else 1

    def seed(self, first: int) -> int:
        """Two halves of a corpus rank their words alike, so one seed would start them alike."""
        return first + (self.cut.number if self.cut else self.run) - 1


class Condition(NamedTuple):
    """A row of a control's table: the mean score of `corpora`, which are pairs."""

    name: str
    tokens: int | None
    language_a: str
    language_b: str
    corpora: list[tuple[str, str]]


def sets_needed(control: str, settings: Mapping[str, int]) -> int | None:
    """Into how many sets a control splits the documents, if it cuts the corpora at all."""
    return {"ceiling": 2, "equal_size": 1, "curve": 1, "sets": settings["sets"]}.get(control)


def conditions(
    control: str, languages: Sequence[str], settings: Mapping[str, int], split: Mapping[str, Any]
) -> list[Condition]:
    """`split` has the `tokens` that every set has, and whether the sets keep `topics_apart`."""
    tokens, sets = split.get("tokens", 0), sets_needed(control, settings) or 1

    def across(
        name: str, size: int | None, *variants: tuple[_Variant, _Variant]
    ) -> Iterator[Condition]:
        for a, b in combinations(languages, 2):
            yield Condition(name, size, a, b, [(x(a), y(b)) for x, y in variants])

    if control == "ceiling":
        one, two = (_variant(cut=Cut(number, 2, tokens)) for number in (1, 2))
        rows = [Condition("same language", tokens, c, c, [(one(c), two(c))]) for c in languages]
        if not split["topics_apart"]:
            return [*rows, *across("topics unknown", tokens, (one, two), (two, one))]
        rows += across("no shared topic", tokens, (one, two), (two, one))
        return [*rows, *across("shared topics", tokens, (one, one), (two, two))]
    seed = settings["seed"]
    sizes = [tokens >> halvings for halvings in reversed(range(settings["sizes"]))]
    variants: dict[str, list[tuple[str, int | None, _Variant]]] = {
        "floor": [("real", None, _variant()), ("shuffled", None, _variant(shuffled=True))],
        "equal_size": [
            ("whole", None, _variant()),
            (EQUAL_SIZE, tokens, _variant(cut=Cut(1, 1, tokens))),
        ],
        "curve": [(f"{size:,} words", size, _variant(cut=Cut(1, 1, size))) for size in sizes],
        "seeds": [
            (f"seed {seed + n}", None, _variant(run=n + 1)) for n in range(settings["seeds"])
        ],
        "sets": [
            (f"set {n}", tokens, _variant(cut=Cut(n, sets, tokens))) for n in range(1, 1 + sets)
        ],
    }
    return [row for name, size, v in variants[control] for row in across(name, size, (v, v))]


def _variant(**fields: Any) -> _Variant:
    return lambda language: str(CorpusName(language, **fields))


def corpora_of(rows: Sequence[Condition]) -> list[str]:
    return sorted({corpus for row in rows for pair in row.corpora for corpus in pair})
