"""JSON Lines, with a document in each record."""

import json
from collections.abc import Iterator
from typing import Any

from semkin.io.errors import UserError
from semkin.readers.corpora.passages import Passage, Place, Source, read_lines
from semkin.readers.corpora.records import record_passages, text_field

_REMEDY = (
    'Each line must be an object such as {"text": "One document."}. A file that is one list of '
    "such objects can be converted with `jq -c '.[]' FILE > FILE.jsonl`."
)
_decode = json.JSONDecoder(strict=False).decode


def read(source: Source) -> Iterator[Passage]:
    return record_passages(_records(source), source)


def _records(source: Source) -> Iterator[tuple[int, Place, dict[str, Any]]]:
    for number, offset, line in read_lines(source):
        if not line or line.isspace():
            continue
        try:
            record = _decode(line)
        except (ValueError, RecursionError):
            raise UserError(f"{source.path}, line {number} is not valid JSON. {_REMEDY}") from None
        if isinstance(record, dict):
            record = {name.strip().lower(): value for name, value in record.items()} | record
        if not (isinstance(record, dict) and text_field(record)):
            raise UserError(f'{source.path}, line {number} has no "text". {_REMEDY}')
        yield number, Place(offset), record
