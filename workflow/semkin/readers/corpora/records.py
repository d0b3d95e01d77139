"""Formats with a record for each document: JSON Lines, tables, and wikiextractor's files."""

import html
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TextIO
from unicodedata import normalize

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.corpora.detection import refuse_markup
from semkin.readers.corpora.labels import Label
from semkin.readers.corpora.passages import Heading, Passage, cut, whole_lines

_JSON_REMEDY = 'Each line must be an object such as {"text": "One document."}.'
_ATTRIBUTE = re.compile(r' (\w+)="(.*?)"(?= \w+="|\s*>)')


def label_text(value: Any) -> str:
    """A record's id, topic or title, in one spelling."""
    if isinstance(value, float) and (math.isnan(value) or value.is_integer()):
        value = None if math.isnan(value) else int(value)  # As pandas writes a column with gaps.
    text = "" if value is None else str(value).encode(errors="replace").decode()
    return " ".join(normalize("NFC", text).split())


def record_passages(
    records: Iterable[tuple[int, Mapping[str, Any]]], path: StrPath
) -> Iterator[Passage]:
    for number, (line, record) in enumerate(records):
        if not number:
            refuse_markup(record["text"], f"The text at {path}, line {line}")
        topic, title = (label_text(record.get(key)) for key in ("topic", "title"))
        label = Label("topic", topic) if topic else Label("title", title) if title else None
        yield from cut(record["text"], label, Heading(line, record))


def json_records(stream: TextIO, path: StrPath) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each record's line, and the record, with lower-case keys and a `text`."""
    for number, line in enumerate(whole_lines(stream, path), 1):
        if line.isspace():
            continue
        try:
            record = json.loads(line.lstrip("\ufeff"), strict=False)
        except (ValueError, RecursionError):
            raise UserError(f"{path}, line {number} is not valid JSON. {_JSON_REMEDY}") from None
        if isinstance(record, dict):
            record = {key.strip().lower(): value for key, value in record.items()} | record
        if not (isinstance(record, dict) and isinstance(record.get("text"), str)):
            raise UserError(f'{path}, line {number} has no "text" string. {_JSON_REMEDY}')
        yield number, record


def doc_passages(stream: TextIO, path: StrPath) -> Iterator[Passage]:
    """Read wikiextractor's files, where a document's first line repeats its title."""
    opened = title = None
    for number, line in enumerate(whole_lines(stream, path), 1):
        if line.isspace():
            continue
        if opened is None:
            if not re.fullmatch(r"\s*<doc\b.*>\s*", line):
                raise UserError(f"{path}, line {number} is outside any <doc> element. Remove it.")
            fields = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(line)}
            opened, title = Heading(number, fields), fields.get("title")
        elif line.strip() == "</doc>":
            page = opened.fields.get("id", "")
            yield Passage("", True, Label("page", page) if page.isdigit() else None, None, opened)
            opened = None
        elif line.startswith("<doc id="):
            break
        else:
            text = html.unescape(line)
            if text.strip() != title:
                yield Passage(text, False)
            title = None
    if opened:
        raise UserError(
            f"{path}, line {opened.line}: this <doc> is never closed. Extract the file again."
        )
