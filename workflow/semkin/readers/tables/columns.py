"""A user's table of words and numbers, such as counts or ratings, with or without a header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.tables.header import HEADER_ROWS, find_header
from semkin.readers.tables.numbers import is_number
from semkin.readers.tables.tables import Cell, Row, Table, stream_table

_BLANKS = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"}
_UNSPLIT = re.compile(r"[ ;|,]\d+$")  # The end of a cell that was cut at a number's comma.
_BAD_NUMBER = re.compile(r"(?i)\d[.,．]\d|^#.*[!?]$|^-?inf$")  # Such a cell is no heading.
_RATED_ROWS = 100


class Columns(NamedTuple):
    """What each column of a table holds. `rows` are those under the header, and are read lazily.

    `names` has each heading's letters and digits, in lower case. A column that only numbers the
    rows is not among `numbers`, unless it is the only one.
    """

    table: Table
    names: dict[int, str]
    texts: list[int]
    numbers: list[int]
    rows: Iterator[Row]

    def named(self, pattern: str, among: Iterable[int]) -> list[int]:
        return [column for column in among if re.fullmatch(pattern, self.names.get(column, ""))]


def is_blank(cell: Cell) -> bool:
    """Whether a cell in a column of numbers stands for a missing one."""
    return isinstance(cell, str) and cell.lower() in _BLANKS


def read_columns(path: StrPath, words: int, heading: str, expected: str) -> Columns:
    """Open a table whose rows have `words` words or more, and a number.

    `heading` matches the usual names of a column of numbers. `expected` says what a row holds.
    """

    def rate(rows: Iterable[Row]) -> int:
        return sum(_fits(row, words) for row in islice(rows, _RATED_ROWS))

    table, rows = stream_table(path, rate, "\t;|, ")
    typical = [row for row in table.rows[:_RATED_ROWS] if _fits(row, words)]
    filled = Counter(column for row in typical for column in row.filled)
    numeric = Counter(c for row in typical for c in row.filled if is_number(row.at(c)))
    blank = Counter(c for row in typical for c in row.filled if is_blank(row.at(c)))
    used = [column for column in sorted(filled) if 2 * filled[column] > len(typical)]
    numbers = [column for column in used if 2 * numeric[column] > filled[column] - blank[column]]
    texts = [column for column in used if column not in numbers]
    if not numbers or len(texts) < words or 3 * len(typical) < len(table.rows[:_RATED_ROWS]):
        raise UserError(f"{path} is not a table that semkin can read here. {expected}")
    header, first = _header_and_start(table.rows, texts, numbers, heading)
    usual = [row for row in typical if row.line >= first]
    last = max(*texts, *numbers, *(header.filled if header else ()))
    names = {c: _name(header.at(c)) for c in header.filled} if header else {}
    values = [column for column in numbers if not numbers_the_rows(usual, column)] or numbers

    def body() -> Iterator[Row]:
        for row in rows:
            if row.line < first or (header and row.cells == header.cells):
                continue
            if len(row.filled) == 1 or (_is_comment(row) and not _is_data(row, numbers)):
                continue
            # A comma or a space inside a cell moves the cells after it.
            if table.separator in (",", " ") and row.filled[-1] > last:
                raise UserError(
                    f"{table.place(row)} has more cells than the other rows. Put quotation marks "
                    f"around a cell with {table.separator!r} in it, or separate cells with tabs."
                )
            yield row

    return Columns(table, names, texts, values, body())


def _name(heading: Cell) -> str:
    return re.sub(r"[\W_]", "", str(heading).casefold())


def _fits(row: Row, words: int) -> bool:
    texts = [str(row.at(column)) for column in row.filled if not is_number(row.at(column))]
    whole = sum(not _UNSPLIT.search(text) for text in texts)
    return whole >= words and len(texts) < len(row.filled) > 1


def _is_comment(row: Row) -> bool:
    return str(row.at(0)).startswith("#")


def _is_data(row: Row, numbers: Sequence[int]) -> bool:
    cells = [cell for cell in map(row.at, numbers) if not is_blank(cell)]
    return bool(cells) and all(is_number(c) or _BAD_NUMBER.search(str(c)) for c in cells)


def _header_and_start(
    rows: Sequence[Row], texts: Sequence[int], numbers: Sequence[int], heading: str
) -> tuple[Row | None, int]:
    """The header, if there is one, and the line on which the data starts."""
    columns = {*texts, *numbers}
    above = list(takewhile(lambda row: not _is_data(row, numbers), rows[:HEADER_ROWS]))

    def rate(row: Row) -> int:
        # The column that numbers the rows often has no heading.
        if len(columns - {*row.filled}) > (row.at(0) == ""):
            return 0
        if any(re.fullmatch(heading, _name(row.at(column))) for column in numbers):
            return 2
        return row in above and row.filled[-1] <= max(columns) + 1

    header = find_header(rows, rate)
    return header, header.line + 1 if header else above[-1].line + 1 if above else 0


def numbers_the_rows(rows: Sequence[Row], column: int) -> bool:
    """Whether a column mostly counts up by one, as ranks and ids do."""
    cells = [int(text) for row in rows if (text := str(row.at(column))).isdecimal()]
    return sum(after == before + 1 for before, after in pairwise(cells)) > 0.7 * len(rows) - 1
