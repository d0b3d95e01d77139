"""The tab-separated tables that we write: a header row, plain numbers, text that stays text."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from semkin.io.files import StrPath, write_text

# A spreadsheet runs a cell that starts with one of these; an apostrophe in front stops it.
# A negative number is no formula, even if it was read from another table as text.
_FORMULA = re.compile(r"(?!-[0-9]+(?:\.[0-9]+)?(?:e[+-]?[0-9]+)?\Z)'*(?:[=+@\t\r]|-.)", re.DOTALL)
# It may also be told to split at commas and semicolons, which the csv module would leave bare.
_NEEDS_QUOTES = re.compile(r'["\t\r\n]|[,;] *[=+@-]')


def format_cell(value: object) -> str:
    if isinstance(value, str):
        text = f"'{value}" if _FORMULA.match(value) else value
        return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text
    if isinstance(value, float):
        exponent = int(f"{value:e}".partition("e")[2])
        return f"{value:.{max(6, 5 - exponent)}f}"  # At least six significant digits.
    return "" if value is None else str(value)


def write_table(header: Sequence[str], rows: Iterable[Iterable[object]], path: StrPath) -> None:
    with write_text(path) as stream:
        print_rows(chain([header], rows), stream)


def print_rows(rows: Iterable[Iterable[object]], stream: TextIO | None = None) -> None:
    (stream or sys.stdout).writelines("\t".join(map(format_cell, row)) + "\n" for row in rows)


def write_matrix(corner: str, labels: Sequence[str], rows: Iterable[Any], path: StrPath) -> None:
    """Write a square matrix with its labels, many times faster than cell by cell."""
    from semkin.io.decimals import format_rows  # The Snakefile should not wait for NumPy.

    with write_text(path) as stream:
        print_rows([[corner, *labels]], stream)
        for label, numbers in zip(labels, format_rows(rows, "\t", 8), strict=True):
            stream.write(format_cell(label) + numbers)


def write_records(records: Sequence[Mapping[str, object]], path: StrPath) -> None:
    write_table(list(records[0]), (record.values() for record in records), path)


def read_records(path: StrPath) -> Iterator[dict[str, str]]:
    """Read a table of ours back, as text."""
    with Path(path).open(encoding="utf-8", newline="") as stream:
        for record in csv.DictReader(stream, delimiter="\t"):
            yield {
                key: cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
                for key, cell in record.items()
            }


def read_tables(paths: Iterable[StrPath]) -> dict[str, list[dict[str, str]]]:
    """Tables of ours, by their files' stems."""
    return {Path(path).stem: list(read_records(path)) for path in paths}


class LazyTables(Mapping[str, Sequence[Mapping[str, str]]]):
    """Tables of ours by name, each read when it is first used."""

    def __init__(self, paths: Mapping[str, StrPath]) -> None:
        self._paths, self._read = paths, cache(lambda name: list(read_records(paths[name])))

    def __getitem__(self, name: str) -> list[dict[str, str]]:
        return self._read(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)
