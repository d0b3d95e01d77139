"""What the formats with a record for each document share: JSON Lines, tables and Parquet."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from semkin.io.errors import UserError
from semkin.readers.corpora.labels import label_text
from semkin.readers.corpora.passages import Passage, Place, Source

TEXT_FIELDS = "text", "content", "sentence"


def text_field(names: Container[str]) -> str | None:
    """The field that holds the documents, among names in lower case."""
    return next((name for name in TEXT_FIELDS if name in names), None)


def record_passages(
    records: Iterable[tuple[int, Place, Mapping[str, Any]]], source: Source
) -> Iterator[Passage]:
    """A passage for each record, which comes with its line and place. Its `text` may be null."""
    for line, place, fields in records:
        text = fields[text_field(fields) or "text"]
        if isinstance(text, dict | list | bytes):
            raise UserError(
                f"{source.path}, record {line}: the text is not one string. Join its pieces."
            )
        text = text if isinstance(text, str) else label_text(text)
        yield Passage(text, line, place, True, line, fields)
