"""A user's own distances between languages: a square, a triangle, or a row for each pair."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.config.names import find_language, fold, language_labels
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.tables.header import find_header
from semkin.readers.tables.numbers import is_number, read_numbers
from semkin.readers.tables.tables import Cell, Row, Table, read_table

_TOLERANCE = 1e-6  # Of the largest distance, for rounding on the diagonal and across it.
_BLANKS = {"", "-", "--", "–", "—", ".", "x", "na", "n/a", "nan", "null"}


class _Entry(NamedTuple):
    first: str  # A folded label.
    second: str
    cell: Cell
    row: Row


def read_distances(path: StrPath, languages: Sequence[str]) -> NDArray[np.float64]:
    """Return the symmetric matrix in the order of `languages`. Other languages are ignored."""
    known = {label: code for code in languages for label in language_labels(code)}

    def rate(rows: Iterable[Row]) -> int:
        return len({known.get(fold(cell)) for row in rows for cell in row.cells} - {None})

    table = read_table(path, rate, "\t,;| ")
    entries = list(_entries(table, known))
    index = _index(table, entries, languages)
    filled = (e for e in entries if fold(e.cell) not in _BLANKS)
    wanted = [e for e in filled if e.first in index and e.second in index]
    values = read_numbers(table, [(entry.row, entry.cell) for entry in wanted])
    slack = _TOLERANCE * max(values, default=0)
    matrix, rows = np.zeros((len(languages),) * 2), dict[tuple[int, ...], Row]()
    for entry, value in zip(wanted, values, strict=True):
        a, b = sorted((index[entry.first], index[entry.second]))
        found = f"{table.place(entry.row)}: {languages[a]} to {languages[b]} is {entry.cell}"
        if a == b:
            if abs(value) > slack:
                raise UserError(
                    f"{found}, not 0. If these are similarities, turn them into distances (such "
                    "as 1 - similarity); if not, check that the columns are under their labels."
                )
        elif value < 0:
            raise UserError(f"{found}. Give distances, which are never negative.")
        elif (a, b) not in rows:
            matrix[a, b] = matrix[b, a] = value
            rows[a, b] = entry.row
        elif abs(matrix[a, b] - value) > slack:
            raise UserError(
                f"{found}, but {matrix[a, b]:.10g} at {table.place(rows[a, b])}. Make the two "
                "equal, or leave one empty, and keep every number under its column's label."
            )
    for a, b in combinations(range(len(languages)), 2):
        if (a, b) not in rows:
            raise UserError(
                f"{table.source} has no distance between {languages[a]} and {languages[b]}. "
                "Fill it in: every pair needs one."
            )
    if len(rows) > 1 and len({matrix[pair] for pair in rows}) == 1:
        raise UserError(
            f"{table.source}: every distance among {', '.join(languages)} is {matrix[0, 1]:g}, "
            "so nothing can correlate with them. Give distances that differ."
        )
    return matrix


def _numeric(row: Row, start: int = 0) -> list[int]:
    return [column for column in range(start, len(row.cells)) if is_number(row.cells[column])]


def _entries(table: Table, known: Mapping[str, str]) -> Iterator[_Entry]:
    """The table's distances. Its layout is told from the first row with a language and a number."""

    def named(row: Row) -> list[int]:
        return [column for column in row.filled if fold(row.at(column)) in known]

    header = find_header(table.rows, lambda row: 0 if _numeric(row) else len(named(row)[1:]))
    body = [row for row in table.rows if _numeric(row)]
    if pair := next((row for row in body if len(named(row)) == 2), None):
        return _pair_entries(table, pair, *named(pair))
    below = [row for row in table.rows if not header or row.line > header.line]
    if side := next((named(row) for row in body if named(row)), None):
        rows = [row for row in below if _numeric(row, side[0] + 1) or side[0] in named(row)]
        labelled = [(fold(row.at(side[0])), row) for row in rows]
        return _matrix_entries(table, header, labelled, side[0], known)
    rows = [row for row in below if _numeric(row)]
    if header and len(rows) == len(header.filled):  # The rows have no labels.
        labelled = [(fold(header.at(c)), row) for c, row in zip(header.filled, rows, strict=True)]
        return _matrix_entries(table, header, labelled, -1, known)
    return iter(())


def _pair_entries(table: Table, example: Row, first: int, second: int) -> Iterator[_Entry]:
    above = (row for row in table.rows if row.line < example.line and len(row.filled) > 2)
    headed = [c for row in above for c in _numeric(example) if fold(row.at(c)) == "distance"]
    if len(columns := headed or _numeric(example, first)) != 1:
        raise UserError(
            f"{table.place(example)} has {'several numbers' if columns else 'no number'} after its "
            "languages. Give one, or head its column 'distance'."
        )
    for row in table.rows:
        if row.at(first) != "" and row.at(second) != "":
            if table.separator == "," and not headed and _numeric(row, columns[0] + 1):
                raise _too_many_numbers(table, row)
            yield _Entry(fold(row.at(first)), fold(row.at(second)), row.at(columns[0]), row)


def _matrix_entries(
    table: Table,
    header: Row | None,
    rows: Sequence[tuple[str, Row]],
    side: int,
    known: Mapping[str, str],
) -> Iterator[_Entry]:
    """`rows` have their labels in the column `side`. With no header, columns follow their order."""
    names = [name for name, _ in rows]
    columns = dict(enumerate(names, side + 1))
    if header:
        cornerless = side >= 0 and fold(header.at(side)) in {*known, *names} - {""}  # As R writes.
        columns = {c + cornerless: fold(header.at(c)) for c in header.filled}
    # Left of the labels may be distances, or a column such as `id`, which is Indonesian too.
    right = {name for c, name in columns.items() if c > side}
    last = max(columns)
    columns = {c: n for c, n in columns.items() if c > side or (c < side and n in {*names} - right)}
    for name, row in rows:
        if _numeric(row, last + 1):
            raise _too_many_numbers(table, row)
        yield from (_Entry(name, other, row.at(c), row) for c, other in columns.items())


def _too_many_numbers(table: Table, row: Row) -> UserError:
    return UserError(
        f"{table.place(row)} has more numbers than there are columns for. Label every column, and "
        "if commas separate the cells, use none within a number."
    )


def _index(table: Table, entries: Sequence[_Entry], languages: Sequence[str]) -> dict[str, int]:
    """The position in `languages` of each label that stands for one."""
    labels = list(dict.fromkeys(label for entry in entries for label in entry[:2]))
    index: dict[str, int] = {}
    for position, language in enumerate(languages):
        if not (found := find_language(labels, language)):
            raise UserError(
                f"{table.source} has no distances for {language}; it has them for "
                f"{', '.join(filter(None, labels))[:200] or 'no language of the run'}. Give a "
                "matrix with language codes above it and on its left, or rows of two codes and a "
                "distance."
            )
        for label in (labels[at] for at in found):
            if index.setdefault(label, position) != position:
                raise UserError(
                    f"{table.source}: {label} stands for both {languages[index[label]]} and "
                    f"{language}. Give each its own distances, under its full code."
                )
    return index
