"""The order and the names that figures and the report give to languages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

Record = Mapping[str, str]
Records = Sequence[Record]


@dataclass(frozen=True)
class Look:
    """The `figures` settings. `order` has every language, and `width` is in inches."""

    order: Sequence[str]
    names: Mapping[str, str] = field(default_factory=dict)
    width: float | None = None
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def name(self, language: str) -> str:
        return self.names.get(language, language)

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
