"""A user's table about a collection's texts, and the conditions by which texts are selected."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from unicodedata import normalize

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.corpora.formats import split_extension
from semkin.readers.corpora.labels import label_text
from semkin.readers.tables.header import find_header, header_score
from semkin.readers.tables.tables import Row, read_table

Fields = Mapping[str, Any]
Selection = Mapping[str, Any]  # By field: a value, a list of values, or `from` and `to`.

RECORD_NAMES = "id", "topic", "url", "title"  # The fields by which a row may name a record.

_NAMING = re.compile(r"(?:file|doc(?:ument)?|text|xml)?(?:name|id)?|path|topic|url|title")
_DATE = re.compile(r"\d{4}-\d\d(?:-\d\d)?\b")
# As spreadsheets save dates: 03/04/1862, 1862/4/3 or 3 April 1862. Only the year is beyond doubt.
_OTHER_DATE = re.compile(
    r"(?:(?:\d\d?\W+){2}|(?:\d\d?\W+)?[^\W\d]+\W+(?:\d\d?\W+)?|(?=\d{4}(?:[./]\d\d?){2}))"
    r"(\d{4})(?:[./]\d\d?){0,2}(?: \d\d?:.*)?"
)


def field_name(name: object) -> str:
    """A field's name without its letter case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]", "", label_text(name).casefold())


def field_value(fields: Fields, name: str) -> Any:
    """A field's value, or None if there is no such field. `meta.year` looks inside `meta`."""
    if name in fields:
        return fields[name]
    wanted = field_name(name)
    for other, value in fields.items():
        if (found := field_name(other)) == wanted:
            return value
        if isinstance(value, Mapping) and wanted.startswith(f"{found}."):
            return field_value(value, name.split(".", 1)[1])
    return None


def meets(value: Any, condition: Any) -> bool | None:
    """Whether a value, or any in a list, meets a condition. None if that cannot be told."""
    if isinstance(value, list):
        return any(meets(item, condition) for item in value)
    if not (text := _folded(value)):
        return None
    if isinstance(condition, Mapping):
        lowest, highest = (_compare(text, condition.get(end)) for end in ("from", "to"))
        return None if lowest is None or highest is None else lowest >= 0 >= highest
    choices = [*condition] if isinstance(condition, list | tuple) else [condition]
    # YAML reads yes and no, which is Norwegian's code too, as truth values.
    choices += ["yes" if choice else "no" for choice in choices if isinstance(choice, bool)]
    return any(text == _folded(c) or _compare(text, c) == 0 for c in choices if c is not None)


def _folded(value: Any) -> str:
    """A value without what differs as people type it: letter case, wide letters, a full stop."""
    return normalize("NFKC", label_text(value)).casefold().rstrip(".")


def _compare(text: str, bound: Any) -> float | None:
    """Below zero if a number or date is less than `bound`. A year or month holds all its days."""
    if bound is None:
        return 0
    limit = label_text(bound)
    if date := _OTHER_DATE.fullmatch(text):
        text = date[1]
        if limit.startswith(f"{text}-"):
            return None
    if _DATE.match(text) or _DATE.match(limit):
        if not (text[:4].isdecimal() and limit[:4].isdecimal()):
            return None
        size = min(len(text), len(limit))
        return (text[:size] > limit[:size]) - (text[:size] < limit[:size])
    with suppress(ValueError):
        difference = float(text.replace(",", ".")) - float(limit)
        return difference if difference == difference else None
    return None


def check_selection(selection: Selection) -> None:
    """Refuse a range that is misspelled, or whose ends are neither numbers nor dates."""
    for name, condition in selection.items():
        if isinstance(condition, Mapping):
            ends = [label_text(end) for end in condition.values() if end is not None]
            if not ends or condition.keys() - {"from", "to"} or None in map(_compare, ends, ends):
                raise UserError(
                    f"The selection by {name} must be a value, a list of values, or a range of "
                    "numbers or dates, such as {from: 1840, to: 1879}."
                )


class Metadata:
    """A table with a row for each file or record. Its header names some of the `wanted` fields.

    Attributes:
        rows: each row's fields, by its line.
    """

    def __init__(self, path: StrPath, wanted: Sequence[str]) -> None:
        rate = partial(_headings_known, {*map(field_name, wanted)})
        table = read_table(path, partial(header_score, rate=rate))
        if not (header := find_header(table.rows, rate)):
            raise UserError(
                f"{table.source} has no header. Start it with a row that names its columns, such "
                f"as {', '.join(['file', *wanted])}."
            )
        self.source, self.names = table.source, [label_text(cell).lower() for cell in header.cells]
        self.rows: dict[int, Fields] = {}
        for row in table.rows:
            if row.line <= header.line or row.cells == header.cells:
                continue
            if table.separator and row.filled[-1] >= len(self.names):
                raise UserError(
                    f"{table.place(row)} has more cells than the header. Put quotation marks "
                    f"around a cell with {table.separator!r} in it."
                )
            self.rows[row.line] = {name: row.at(at) for at, name in enumerate(self.names)}

    def file_column(self, files: Sequence[Path]) -> str | None:
        """The column that names most of the files, if any does. A heading such as `file` helps."""
        stems = {parts[-1] for file in files for parts in _spellings(file)}

        def rate(name: str) -> tuple[int, bool]:
            named = stems.intersection(_parts(row[name])[-1] for row in self.rows.values())
            return len(named), bool(_NAMING.fullmatch(field_name(name)))

        best = max(self.names, key=rate)
        cells = [row[best] for row in self.rows.values() if row[best] != ""]
        # A column of years may name the files 1990.jsonl and 1991.jsonl, but in many rows each.
        return best if rate(best)[0] and 2 * len(set(cells)) > len(cells) else None

    @cached_property
    def record_column(self) -> str:
        """The column that names records, by one of `RECORD_NAMES`."""
        naming = (name for name in self.names if name and _NAMING.fullmatch(field_name(name)))
        return "id" if "id" in self.names else next(naming, self.names[0])

    def lines_of_files(self, column: str, files: Sequence[Path]) -> Iterator[int | None]:
        """The line of each file's row. A row may leave out folders and the extension."""
        listed = defaultdict[str, list[tuple[list[str], int]]](list)
        for name, line in self.lines_by_name(column).items():
            listed[(parts := _parts(name))[-1]].append((parts, line))
        for file in files:
            rows = [
                (_shared_end(parts, named), len(named), line)
                for parts in _spellings(file)
                for named, line in listed.get(parts[-1], ())
            ]
            # Where several rows have the name, only one with the right folder will do.
            fitting = [row for row in rows if row[0] == row[1] or row[0] > 1 or len(rows) == 1]
            yield max(fitting)[2] if fitting else None

    def lines_by_name(self, column: str) -> dict[str, int]:
        lines: dict[str, int] = {}
        for line, row in self.rows.items():
            if name := label_text(row[column]):
                first = lines.setdefault(name, line)
                if self.rows[first] != row:
                    raise UserError(
                        f"{self.source}: lines {first} and {line} are both for {name}. Keep one."
                    )
        return lines


def _headings_known(wanted: set[str], row: Row) -> float:
    names = {field_name(row.at(column)) for column in row.filled}
    if len(names) < 2:
        return 0
    return len(names & wanted) + any(map(_NAMING.fullmatch, names)) / 2


def _parts(path: object) -> list[str]:
    """A path's folders and name, in lower case and without its extension."""
    return split_extension(label_text(path).casefold())[0].replace("\\", "/").split("/")


def _spellings(file: Path) -> list[list[str]]:
    """The ways to name a file: a table may also leave out an extension that we do not know."""
    parts = _parts(file)
    stem = parts[-1].rpartition(".")[0] if parts[-1] == file.name.casefold() else ""
    return [parts, [*parts[:-1], stem]] if stem else [parts]


def _shared_end(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = zip(reversed(first), reversed(second), strict=False)
    return next((n for n, (a, b) in enumerate(pairs) if a != b), min(len(first), len(second)))
