"""CSV and TSV files with a document to a row."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, TextIO

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.corpora.passages import MAX_RECORD_CHARACTERS, whole_lines

_TEXT_COLUMNS = "text", "content", "sentence"  # The first that a table has is read.
_TITLE_ROWS = 5


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]  # In lower case, with `text` for the column that is read.


def find_header(start: str) -> Header | None:
    """The row near a file's start that names a column of text."""
    lines = start.split("\n", _TITLE_ROWS + 1)[: _TITLE_ROWS + 1]
    for number, line in enumerate(lines, 1):
        if not any(name in line.lower() for name in _TEXT_COLUMNS):
            continue
        for separator in "\t,;|":
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
            names = [cell.strip().lower() for cell in cells]
            column = next((name for name in _TEXT_COLUMNS if name in names), None)
            # A sentence may have the word "text" between commas.
            if column and all(len(name.split()) < 4 and name[-1:] != "." for name in names):
                names[names.index(column)] = "text"
                return Header(number, separator, names)
    return None


def read_rows(stream: TextIO, head: str, path: StrPath) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's first line, and its cells by the names of their columns."""
    if not (header := find_header(head)):
        raise UserError(
            f"{path} is a table with no column headed `text`. Give the documents' column that "
            "header."
        )
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    names, bare = header.names, header.separator == "\t" and not _quotes_cells(head)
    reader = csv.reader(
        islice(whole_lines(stream, path), header.line, None),
        delimiter=header.separator,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = header.line + 1
    try:
        for cells in reader:
            if len(names) == 1:
                cells = [header.separator.join(cells)]
            if any(cells[len(names) :]):
                raise UserError(
                    f"{path}, line {line} has more cells than the header. Put quotation marks "
                    f"around a text with {header.separator!r} in it."
                )
            row = dict(zip(names, cells, strict=False))
            if row.get("text", "").strip().lower() not in ("", *_TEXT_COLUMNS):
                yield line, row
            line = header.line + reader.line_num + 1
    except csv.Error:
        raise UserError(
            f'{path}, line {line}: a quotation mark (") does not close at the end of its cell. '
            "Double those within a cell, or save the table as JSON Lines."
        ) from None


def _quotes_cells(head: str) -> bool:
    """Spreadsheets put quotation marks around a TSV's cells, but many corpora leave them bare."""
    text = io.StringIO(head)
    try:
        for _ in csv.reader(text, delimiter="\t", strict=True):
            pass
    except csv.Error:
        return not text.read(1)  # The head may end within a cell.
    return '"' in head
