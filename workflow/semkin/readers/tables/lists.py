"""A user's list: an entry to a line, or one column of a table."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import islice

from semkin.config.names import fold, language_labels
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.readers.tables.header import find_header
from semkin.readers.tables.tables import (
    Row,
    Table,
    is_workbook,
    line_rows,
    read_table,
    read_text,
    tidy,
)

_SEPARATORS = "\t,;"
_TITLE_ROWS = 4


def read_list(path: StrPath, heading: str, language: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each row's place and its entries, from the column that `heading` matches, if any.

    A line of text is one entry, whatever it holds, unless it is under a header with several cells.
    """
    # In a line of text, a code such as `es` is more likely one of several stop words.
    labels = language_labels(language) if is_workbook(path) else set()

    def rate(rows: Iterable[Row]) -> int:
        header, _ = _header_and_column(rows, heading, labels)
        return 1 + len(header.cells) if header else 1

    if is_workbook(path):
        table = read_table(path, lambda rows: min(rate(rows), 2))
    else:
        lines = read_text(path)[0].split("\n")
        if max(rate(line_rows(lines, separator)) for separator in _SEPARATORS) > 2:
            table = read_table(path, rate, _SEPARATORS)
        else:
            table = Table(str(path), list(_whole_lines(lines)), "\n")
    header, column = _header_and_column(table.rows, heading, labels)
    if header:
        _check_header(table, header)
        if header.filled != [column]:
            log.warning("%s: reading only the column %r", table.place(header), header.at(column))
    for row in table.rows:
        if header and (row.line <= header.line or row.cells == header.cells):
            continue
        if header and table.separator and row.filled[-1] > header.filled[-1]:
            raise UserError(
                f"{table.place(row)} has more cells than the header. Put quotation marks around an "
                f"entry with {table.separator!r} in it."
            )
        columns = [column] if header else row.filled
        yield table.place(row), [table.text(row, at, language) for at in columns]


def _whole_lines(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        entry = "\t".join(filter(None, map(tidy, line.split("\t"))))
        if entry not in ("", '""'):
            yield Row(number, [entry])


def _header_and_column(
    rows: Iterable[Row], heading: str, labels: Container[str]
) -> tuple[Row | None, int]:
    """The header, if there is one, and the column that it heads as the list's."""

    def columns(row: Row) -> list[int]:
        return [
            column
            for column in row.filled
            if re.fullmatch(f'"?(?:{heading})"?', name := fold(row.at(column)))
            or (name in labels and row.filled[1:])
        ]

    # Further down, or in the last row, a word such as "title" is an entry.
    top = list(islice((row for row in rows if not _is_comment(row)), _TITLE_ROWS + 2))
    header = find_header(top[:-1] or top, lambda row: bool(columns(row)))
    return header, columns(header)[0] if header else 0


def _check_header(table: Table, header: Row) -> None:
    """Refuse a header that could be an entry: one right under a line that is no title."""
    above = next((r for r in table.rows if r.line == header.line - 1), None)
    if not above or _is_comment(above) or len(above.filled) < len(header.filled):
        return
    phrases = {row.line for row in table.rows if " " in str(row.at(0)) and not _is_comment(row)}
    if above.line not in phrases or max(phrases) > header.line:
        raise UserError(
            f"{table.place(header)} could be a header or an entry. If it is the header, put an "
            "empty row above it; if not, move it to the end."
        )


def _is_comment(row: Row) -> bool:
    return str(row.at(0)).startswith("#")
