"""The order and the names that figures and the report give to languages and scores."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from semkin.config.languages import base_language
from semkin.config.names import english_name

Record = Mapping[str, str]
Records = Sequence[Record]
Tables = Mapping[str, Records]
Columns = tuple[str, str, str]  # Of a value and of its interval.

PLAIN: Columns = ("similarity", "ci_low", "ci_high")
FITTED: Columns = ("fitted", "fitted_low", "fitted_high")
ADJUSTED: Columns = ("adjusted", "adjusted_low", "adjusted_high")
EXCESS: Columns = ("excess", "excess_low", "excess_high")

METHODS = {"glove": "GloVe", "svd": "SVD"}

SCORE_NAMES = {"adjusted": "adjusted similarity", "similarity": "similarity", "excess": "excess"}

MARK = "*"
MARK_MEANS = "words as written, where the other languages have dictionary forms"

_AS_WRITTEN = ("off", "unavailable", "unneeded")  # The tokeniser's, whose libraries we lack here.


def headline(records: Records) -> Columns:
    """The score that compares these rows: the adjusted one, if they all have it."""
    if all(record["adjusted"] for record in records):
        return ADJUSTED
    return FITTED if "fitted" in records[0] else PLAIN


@dataclass(frozen=True)
class Look:
    """The `figures` settings. `order` has every language, and `width` is in inches.

    `pairwise` says whether each pair has its own concepts, so that pairs compare only as fitted.

    The rest comes from the run: the languages whose names carry the MARK, the score that compares
    pairs, and the least p-value that a permutation test can give, if tables are to mark it.
    """

    order: Sequence[str]
    names: Mapping[str, str] = field(default_factory=dict)
    width: float | None = None
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    pairwise: bool = False
    marked: frozenset[str] = frozenset()
    score: str = "adjusted similarity"
    lowest_p: float = 0

    def of_run(self, tables: Tables) -> "Look":
        corpora, pairs, tree = (tables.get(name) for name in ("corpora", "similarity", "tree"))
        score = headline(pairs)[0] if pairs else tree[0]["score"] if tree else "adjusted"
        written = {r["language"] for r in corpora or () if r.get("lemmas", "off") in _AS_WRITTEN}
        return replace(
            self,
            marked=frozenset(written if len(written) < len(corpora or ()) else ()),
            score=SCORE_NAMES.get(score, "similarity"),
        )

    @property
    def of_one_language(self) -> bool:
        """Whether the languages are all periods or varieties of one."""
        return len(set(map(base_language, self.order))) == 1

    @property
    def score_in_full(self) -> str:
        if self.score != "similarity":
            return self.score
        return "fitted similarity" if self.pairwise else "plain similarity"

    def in_full(self) -> "Look":
        """With its English name for each language that the user has not named."""
        names = {code: self.names.get(code) or full_name(code) for code in self.order}
        return replace(self, names=names)

    def name(self, language: str) -> str:
        return self.names.get(language, language) + MARK * (language in self.marked)

    def codes(self, record: Record) -> list[str]:
        return sorted({record["language_a"], record["language_b"]}, key=self.order.index)

    def pair(self, record: Record) -> str:
        return "–".join(map(self.name, self.codes(record)))

    def sort_pairs(self, records: Iterable[Record]) -> list[Record]:
        """A language that is set against itself comes before the pairs."""

        def place(record: Record) -> tuple[int, ...]:
            return len(codes := self.codes(record)), *map(self.order.index, codes)

        return sorted(records, key=place)

    def sort_languages(self, records: Iterable[Record]) -> list[Record]:
        return sorted(records, key=lambda record: self.order.index(record["language"]))


def full_name(language: str) -> str:
    """A variety with no name of its own is its base's with the suffix: English (KJV)."""
    base, _, suffix = language.partition("-")
    if (name := english_name(language)) != language or english_name(base) == base:
        return name
    return f"{english_name(base)} ({suffix})"


def span(records: Iterable[Record], column: str) -> str:
    """The least and the greatest of some counts, or the one that they all have."""
    counts = [int(record[column]) for record in records]
    return " to ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))


def rounded(value: float, digits: int = 3, kind: str = "f") -> str:
    """A score, or a share if `kind` is %. One that is short of perfect gets digits to show it."""
    while value < 1 and f"{value:.{digits}{kind}}" == f"{1:.{digits}{kind}}":
        digits += 1
    return f"{value:z.{digits}{kind}}"


def interval(record: Record, value: str, low: str, high: str) -> str:
    numbers = [rounded(float(record[c])) for c in (value, low, high) if record.get(c)]
    return "{} ({} to {})".format(*numbers) if record.get(low) else "".join(numbers)


def listed(items: Sequence[str], most: int = 6) -> str:
    if len(items) > most:
        return f"{', '.join(items[: most - 1])} and {len(items) - most + 1} others"
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def pairs_among(some: Records, every: Records, look: Look) -> str:
    """Some of the pairs: by name if they are few, and otherwise by their number."""
    if len(some) == len(every) > 1:
        return f"all {len(every):,} pairs"
    if len(some) > 3:
        return f"{len(some):,} of the {len(every):,} pairs"
    if len(some) < len(every) and some:
        return f"only {listed(list(map(look.pair, some)))}"
    return look.pair(some[0]) if some else "no pair"
