"""A user's list: an entry to a line, or one column of a table."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.sheets import Row, Table, is_workbook, read_table, read_text, tidy, trial_rows

_SEPARATORS = "\t,;"
_TITLE_ROWS = 4


def read_list(path: StrPath, heading: str, language: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each row's place and its entries, from the column that `heading` matches, if any.

    A line of text is one entry, whatever it holds, unless it is under a header with several cells.
    """

    def rate(rows: Iterable[Row]) -> int:
        header, _ = _find_header(rows, heading)
        return 1 + len(header.cells) if header else 1

    if is_workbook(path):
        table = read_table(path, lambda rows: min(rate(rows), 2))
    else:
        text, _ = read_text(path)
        if max(rate(trial_rows(text, separator)) for separator in _SEPARATORS) > 2:
            table = read_table(path, rate, _SEPARATORS)
        else:
            table = Table(str(path), list(_lines(text)), "\n")
    header, column = _find_header(table.rows, heading)
    if header:
        _check_header(table, header)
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


def _lines(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if entry := "\t".join(filter(None, map(tidy, line.split("\t")))):
            yield Row(number, [entry])


def _find_header(rows: Iterable[Row], heading: str) -> tuple[Row | None, int]:
    """A header is near the top, and has rows below it."""
    top = list(islice((row for row in rows if not _is_comment(row)), _TITLE_ROWS + 2))
    for row in top[:-1]:
        for column in row.filled:
            if re.fullmatch(f'"?(?:{heading})"?', str(row.at(column)), re.IGNORECASE):
                return row, column
    return None, 0


def _check_header(table: Table, header: Row) -> None:
    """Under other lines, a heading alone could be an entry like them."""
    above = next((r for r in table.rows if r.line == header.line - 1), None)
    if above and not _is_comment(above) and len(above.filled) >= len(header.filled):
        raise UserError(
            f"{table.place(header)} could be a header or an entry. If it is the header, put an "
            "empty row above it; if not, move it to the end."
        )


def _is_comment(row: Row) -> bool:
    return str(row.at(0)).startswith("#")
