"""A user's table, as text or as a workbook, in numbered rows."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from semkin.config.languages import base_language
from semkin.io.errors import UserError
from semkin.io.files import READ_ERRORS, StrPath, open_text

MAX_CHARACTERS = 1 << 26
MAX_BYTES = 1 << 28  # Unpacked.
MAX_ROWS = 1 << 20  # As many as a spreadsheet has.
MAX_CELLS = 5_000_000

_RATED_CHARACTERS = 1 << 20
_START_ROWS = 100
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_SEPARATOR_LINE = re.compile(r'(?i)\A"?sep=(.)"?[,;\t]*$', re.MULTILINE)
_FORMULA_GUARD = re.compile(r"\A'(?='*(?:[=+@]|-.))")
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*><(?:v|is|f)\b')
_INVISIBLE = re.compile("[\u200b\ufeff]")
# The words that a spreadsheet in each language turns into truth values.
_TRUTH_WORDS = {
    "cs": "nepravda pravda",
    "da": "falsk sand",
    "de": "falsch wahr",
    "en": "false true",
    "es": "falso verdadero",
    "fi": "epätosi tosi",
    "fr": "faux vrai",
    "hu": "hamis igaz",
    "it": "falso vero",
    "nl": "onwaar waar",
    "no": "usann sann",
    "pl": "fałsz prawda",
    "pt": "falso verdadeiro",
    "ru": "ложь истина",
    "sv": "falskt sant",
    "tr": "yanlış doğru",
}

Cell = str | bool | int | float | date | time | timedelta  # Only a workbook has more than text.


class Row(NamedTuple):
    line: int
    cells: list[Cell]

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell != ""]


class Table(NamedTuple):
    """The rows that are not empty, with their text in NFC and its white space tidied."""

    source: str
    rows: list[Row]
    separator: str | None  # None for a workbook's sheet.

    def place(self, row: Row) -> str:
        return f"{self.source}, {'row' if self.separator is None else 'line'} {row.line}"

    def text(self, row: Row, column: int | None, language: str) -> str:
        """What was typed into a cell that holds text in `language`."""
        cell = row.at(column)
        if isinstance(cell, bool) and (words := _TRUTH_WORDS.get(base_language(language))):
            return words.split()[cell]
        if isinstance(cell, bool | date | time | timedelta):
            raise UserError(
                f"{self.place(row)}: the spreadsheet has turned what was typed into {cell}. "
                "Format the column as text, and type it again."
            )
        return str(cell)


Rating = Callable[[Iterable[Row]], float]


def is_workbook(path: StrPath) -> bool:
    return Path(path).suffix.lower() in _WORKBOOKS


def read_table(path: StrPath, rate: Rating, separators: str = "\t,;|") -> Table:
    """Read the sheet, or split the text at the separator, whose rows `rate` gives most."""
    if is_workbook(path):
        return _best_sheet(path, rate)
    text, declared = read_text(path)
    _check_size(text.count("\n") + max(map(text.count, declared or separators)), path)
    separator = best_separator(text, rate, declared or separators)
    return Table(str(path), list(_rows(text, separator, path)), separator)


def stream_table(path: StrPath, rate: Rating, separators: str) -> tuple[Table, Iterator[Row]]:
    """A table of any length with a row to a line: its start, and then all its rows, lazily."""
    if is_workbook(path):
        table = _best_sheet(path, rate)
        return table, iter(table.rows)
    with open_text(path) as stream:
        start = stream.read(_RATED_CHARACTERS)
    declared = _SEPARATOR_LINE.match(start)
    separator = best_separator(start, rate, declared[1] if declared else separators)

    def rows() -> Iterator[Row]:
        with open_text(path) as stream:
            found = line_rows(iter(lambda: stream.readline(MAX_CHARACTERS), ""), separator)
            yield from islice(found, 1 if declared else 0, None)

    return Table(str(path), list(islice(rows(), _START_ROWS)), separator), rows()


def read_text(path: StrPath) -> tuple[str, str]:
    """Return a table's text, and the separator that it declares on a first line such as `sep=;`."""
    with open_text(path) as stream:
        text = stream.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"{path} has over {MAX_CHARACTERS:,} characters. Is it the right file?")
    if text.count("\n") > MAX_ROWS:
        raise UserError(f"{path} has over {MAX_ROWS:,} lines. Is it the right file?")
    declared = _SEPARATOR_LINE.match(text)
    return (text[declared.end() :], declared[1]) if declared else (text, "")


def tidy(text: str) -> str:
    return " ".join(normalize("NFC", _INVISIBLE.sub("", text)).split())


def line_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Each line on its own, which cannot fail: a quotation mark that encloses no cell is text."""
    for number, line in enumerate(lines, 1):
        try:
            cells = next(
                csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            cells = line.split(separator.strip(" ") or None)
        if any(tidied := list(map(tidy, cells))):
            yield Row(number, [*tidied])


def best_separator(text: str, rate: Rating, separators: str) -> str:
    lines = text[:_RATED_CHARACTERS].split("\n")
    return max(separators, key=lambda separator: rate(line_rows(lines, separator)))


def _rows(text: str, separator: str, path: StrPath) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # A cell may hold a line break, but with a row's separators too it has swallowed one.
            if any(
                "\n" in cell and cell.count(separator) >= max(len(cells) - 1, 1) for cell in cells
            ):
                raise csv.Error
            row = Row(line, [cell and _FORMULA_GUARD.sub("", tidy(cell)) for cell in cells])
            if any(row.cells):
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise UserError(
            f'{path}, line {line}: a quotation mark (") is not closed on its line. Close or remove '
            "it, or take the line breaks out of its cell."
        ) from None


def _check_size(cells: int, source: StrPath) -> None:
    if cells > MAX_CELLS:
        raise UserError(
            f"{source} has over {MAX_CELLS:,} cells, empty ones included. Delete stray cells, and "
            "the rows and columns that are not needed."
        )


def _best_sheet(path: StrPath, rate: Rating) -> Table:
    sheets = {name: rows for name, rows in _visible_sheets(path) if rows}
    ratings = {name: rate(rows) for name, rows in sheets.items()}
    highest = max(ratings.values(), default=0)
    best = [name for name, rating in ratings.items() if rating == highest]
    if len(best) > 1 and highest:
        raise UserError(
            f"{path}: the sheets {best[0]!r} and {best[1]!r} could both be meant. Hide or delete "
            "the one that is not."
        )
    if len(best) != 1:
        return Table(str(path), [], None)
    return Table(f"{path}, sheet {best[0]!r}", sheets[best[0]], None)


def _visible_sheets(path: StrPath) -> Iterator[tuple[str, list[Row]]]:
    from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    try:
        check_bytes(path)
        _check_extent(path)
        with Path(path).open("rb") as stream, load_workbook(stream) as book:
            size = 0
            for about in book.sheets_metadata:
                if (about.visible, about.typ) == (
                    SheetVisibleEnum.Visible,
                    SheetTypeEnum.WorkSheet,
                ):
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                    bottom, right = sheet.end or (0, 0)
                    _check_size(size := size + (bottom + 1) * (right + 1), path)
                    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                    yield about.name, _sheet_rows(values)
    except (*READ_ERRORS, zipfile.BadZipFile, CalamineError) as error:
        raise UserError(
            f"{path} cannot be read: {getattr(error, 'strerror', None) or error}. Check the path, "
            'or save the table alone, without a password, as a new workbook or as "CSV UTF-8".'
        ) from None


def check_bytes(path: StrPath) -> None:
    size = Path(path).stat().st_size
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    if size > MAX_BYTES:
        raise UserError(f"{path} holds over {MAX_BYTES >> 20} MB. Keep only what is needed.")


def _check_extent(path: StrPath) -> None:
    """One stray cell far down an xlsx sheet would take gigabytes to load, so look for it first."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        for name in (n for n in archive.namelist() if n.startswith("xl/worksheets/")):
            bottom, columns = 0, set()
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                bottom = max(bottom, int(cell[2]))
                columns.add(cell[1])
            numbers = (sum((c - 64) * 26**i for i, c in enumerate(n[::-1])) for n in columns)
            _check_size(bottom * max(numbers, default=0), path)


def _sheet_rows(values: Iterable[Iterable[object]]) -> list[Row]:
    rows = (Row(number, list(map(_cell, row))) for number, row in enumerate(values, 1))
    return [row for row in rows if row.filled]


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return value and tidy(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, Cell) else getattr(value, "value", "")  # Such as #N/A.
