"""CSV and TSV, with a document in each row."""

import csv
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from semkin.io.errors import UserError
from semkin.io.files import StrPath, open_text
from semkin.readers.corpora.passages import (
    MAX_RECORD_CHARACTERS,
    Passage,
    Place,
    Source,
    read_lines,
)
from semkin.readers.corpora.records import record_passages, text_field
from semkin.readers.tables.header import HEADER_ROWS, find_header
from semkin.readers.tables.tables import Row, line_rows

_SEPARATORS = "\t,;|"


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]  # In lower case.


class _Row(NamedTuple):
    line: int
    place: Place
    cells: list[str]


def read_header(path: StrPath) -> Header | None:
    """The first row that names a column of text, by the separator that gives it most cells."""
    with open_text(path) as stream:
        lines = list(islice(iter(lambda: stream.readline(100_000), ""), 2 * HEADER_ROWS))
    headers = [
        Header(row.line, separator, _names(row))
        for separator in _SEPARATORS
        if (row := find_header(line_rows(lines, separator), lambda r: bool(text_field(_names(r)))))
    ]
    return min(headers, key=lambda header: (header.line, -len(header.names)), default=None)


def _names(row: Row) -> list[str]:
    return [str(cell).lower() for cell in row.cells]


def read(source: Source) -> Iterator[Passage]:
    if not (header := read_header(source.path)):
        raise UserError(
            f"{source.path} is a table with no column headed `text`. Give the documents' column "
            "that header."
        )
    return record_passages(_records(source, header), source)


def _records(source: Source, header: Header) -> Iterator[tuple[int, Place, dict[str, str]]]:
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    names, width = header.names, len(header.names)
    column = names.index(text_field(names) or "")
    bare = header.separator == "\t" and _has_bare_cells(source, header)
    if header.line > 1 and not source.start:
        source.tally["left out: lines above a table's header"] += header.line - 1
    for line, place, cells in _rows(source, header, bare):
        if width == 1:
            cells = [header.separator.join(cells)]
        if any(cells[width:]):
            raise UserError(
                f"{source.path}, line {line} has more cells than the header. Put quotation marks "
                f"around a text with {header.separator!r} in it."
            )
        if not any(map(str.strip, cells)) or [cell.strip().lower() for cell in cells] == names:
            continue
        if len(cells) <= column and bare and '"' in "".join(cells):
            raise _unclosed(source.path, line)  # The end of a quoted cell, in a damaged file.
        if len(cells) <= column:
            source.tally["records skipped: the row ends before the column of text"] += 1
        else:
            cells += [""] * (width - len(cells))
            yield (
                line,
                place,
                dict(zip(names, cells, strict=False)) | {names[column]: cells[column]},
            )


def _rows(source: Source, header: Header, bare: bool) -> Iterator[_Row]:
    """The rows under the header. A quoted cell may take a row over several lines."""
    taken: list[tuple[int, int]] = []  # The number and offset of each line of the current row.

    def lines() -> Iterator[str]:
        for number, offset, line in islice(
            read_lines(source), 0 if source.start else header.line, None
        ):
            taken.append((number, offset))
            yield line

    quoting: Any = csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL
    try:
        for cells in csv.reader(
            lines(), delimiter=header.separator, quoting=quoting, skipinitialspace=True, strict=True
        ):
            yield _Row(taken[0][0], Place(taken[0][1], taken[-1][1] + 1), cells)
            taken.clear()
    except csv.Error:
        raise _unclosed(source.path, taken[0][0]) from None


def _has_bare_cells(source: Source, header: Header) -> bool:
    """Whether a TSV's quotation marks are text, as in many corpora, and do not enclose cells.

    The whole file decides. They are text if they do not pair up, or if they would join lines that
    are all whole rows, as when a quotation opens in one sentence and closes in a later one.
    """
    joined = ragged = False
    tabs = len(header.names) - 1
    try:
        for row in _rows(source, header, bare=False):
            if row.place.stop > row.place.start + 1:
                lines = "\t".join(row.cells).replace("\r\n", "\n").split("\n")
                joined, ragged = True, ragged or any(line.count("\t") != tabs for line in lines)
    except UserError:
        return True
    return joined and not ragged and tabs > 0


def _unclosed(path: StrPath, line: int) -> UserError:
    return UserError(
        f'{path}, line {line}: a quotation mark (") does not close at the end of its cell. Double '
        "those within a cell, or save the table as JSON Lines."
    )
