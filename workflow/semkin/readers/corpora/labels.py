"""The names of documents and texts, with keys by which they are matched across languages."""

import hashlib
import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

LINE_NUMBERS = 1 << 32  # A key below this is a line number, which stands in for a missing label.


class Label(NamedTuple):
    """A name, and the field or other source that gave it."""

    kind: Literal["topic", "id", "title", "unit", "file", "record"]
    name: str

    @property
    def key(self) -> int:
        """A 64-bit hash. A unit's letter case does not matter, since people type it."""
        name = self.name.casefold() if self.kind == "unit" else self.name
        digest = hashlib.blake2b(f"{self.kind} {name}".encode(errors="replace"), digest_size=8)
        return int.from_bytes(digest.digest(), "little")


def label_text(value: Any) -> str:
    """A field's value as text, with its accents and spaces in one spelling. None is empty."""
    if isinstance(value, float) and (math.isnan(value) or value.is_integer()):
        value = None if math.isnan(value) else int(value)  # As pandas writes a column with gaps.
    if value is None:
        return ""
    return " ".join(normalize("NFC", str(value).encode(errors="replace").decode()).split())


def record_label(fields: Mapping[str, Any]) -> Label | None:
    """A record's topic, id, title or address, whichever it has first."""
    for field, kind in _NAMING_FIELDS:
        if name := label_text(fields.get(field)):
            return Label(kind, name)
    return None


_NAMING_FIELDS: list[tuple[str, Literal["topic", "id", "title"]]] = [
    ("topic", "topic"),
    ("id", "id"),
    ("title", "title"),
    ("url", "id"),
]
