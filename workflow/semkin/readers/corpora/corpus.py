"""A corpus: some files in any formats, read as one stream of passages, each with its text.

A *text* is what counts as one independent sample of a language: a file, a record, or all that
shares a value of the field `unit`. `opening.open_corpus` makes a corpus from what a user gives.
"""

import os
from collections import ChainMap, Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.corpora.cleaning import without_tags
from semkin.readers.corpora.formats import detect_format, split_extension
from semkin.readers.corpora.labels import Label, label_text, record_label
from semkin.readers.corpora.metadata import (
    RECORD_NAMES,
    Fields,
    Metadata,
    Selection,
    field_value,
    meets,
)
from semkin.readers.corpora.passages import Passage, Place, Source

NOT_SELECTED, NO_ROW, NO_TEXT = "not selected", "no row in the metadata", "no text"
EMPTY_FILE = "file without text: "  # In a tally, before the file's name.


class Strings:
    """Documents that a program gives as strings. They stand in for a corpus's one file."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = iter(texts)

    def __fspath__(self) -> str:
        return str(self)

    def __str__(self) -> str:
        return "The text"

    def peek(self) -> "Strings":
        """A copy to read ahead in. What it reads is held until the original reads it too."""
        self._texts, ahead = tee(self._texts)
        return Strings(ahead)

    def passages(self) -> Iterator[Passage]:
        for number, text in enumerate(self._texts, 1):
            if not isinstance(text, str):
                raise UserError(
                    f"Text {number} is of type {type(text).__name__}. Give each document as one "
                    "string."
                )
            yield Passage(without_tags(text), number, Place(), True, number)


class Located(NamedTuple):
    """A passage, with its file, its record's label if it has one, and its text."""

    passage: Passage
    file: StrPath
    label: Label | None
    text: Label


@dataclass(frozen=True)
class Corpus:
    """One language's files, and how they are read.

    Attributes:
        root: the folder from which files are named. By default, the one that holds them all.
        wrapped: whether plain text runs on over line ends.
        select: the conditions on fields that a passage must meet.
        metadata: a table that gives further fields. It names files in its column `file_column`, or
            else records.
        skipped: the counts of the files that were found but are not among `files`, by reason.
        start, stop: if this is a worker's share, where it starts in the first file and stops in
            the last.
    """

    files: Sequence[StrPath]
    language: str
    root: str = ""
    wrapped: bool = False
    select: Selection = field(default_factory=dict)
    unit: str | None = None
    metadata: StrPath | None = None
    file_column: str | None = None
    skipped: Mapping[str, int] = field(default_factory=dict)
    start: int = 0
    stop: int = 0

    @property
    def facts(self) -> dict[str, Any]:
        """JSON values, from which `Corpus(**facts)` makes it again."""
        given = {name: getattr(self, name) for name in self.__dataclass_fields__}
        table = self.metadata and os.fspath(self.metadata)
        return given | {"files": list(map(str, self.files)), "root": self._root, "metadata": table}

    def with_files(self, files: Sequence[StrPath], *, first: bool = True) -> "Corpus":
        """A part of the corpus. Only the `first` counts the files that were skipped."""
        return replace(self, files=files, root=self._root, skipped=self.skipped if first else {})

    def peek(self) -> "Corpus":
        """The same corpus, in which strings can be read without using them up."""
        return self.with_files([f.peek() if isinstance(f, Strings) else f for f in self.files])

    def name(self, file: StrPath) -> str:
        """A file's path within the corpus."""
        path = os.path.normpath(file).encode(errors="replace").decode()
        if self._root == os.curdir or path.startswith(self._root + os.sep):
            return path.removeprefix(self._root + os.sep).replace(os.sep, "/")
        return os.path.relpath(path, self._root).replace(os.sep, "/")

    def read(self, tally: Counter[str] | None = None, threads: int = 1) -> Iterator[Located]:
        """Yield the selected passages. `tally` gains the counts of what is read and skipped."""
        tally = Counter() if tally is None else tally
        tally.update({f"files skipped: {reason}": n for reason, n in self.skipped.items()})
        for number, (file, row) in enumerate(zip(self.files, self.file_rows, strict=True), 1):
            start = self.start if number == 1 else 0
            stop = self.stop if number == len(self.files) else 0
            line = 0 if start else 1
            source = Source(file, self.language, tally, self.wrapped, start, stop, line, threads)
            yield from self._read_file(source, row or {})

    def _read_file(self, source: Source, row: Fields) -> Iterator[Located]:
        file, tally, name = source.path, source.tally, self.name(source.path)
        whole = Label("file", label_text(split_extension(name)[0]))
        fields, record, label, text, reason, outcome = None, 0, None, whole, "", NO_TEXT
        for passage in read_passages(source):
            is_new = passage.record != record
            if is_new or passage.fields is not fields:
                fields, record = passage.fields, passage.record
                label = record_label(fields) if record else None
                text = label or (Label("record", f"{name}:{record}") if record else whole)
                if self.select or self.unit:
                    reason, unit = self._judge(self.fields_of(passage, row))
                    text = Label("unit", unit) if unit else text
            has_text = bool(passage.text) and not passage.text.isspace()
            if is_new and record:
                fault = reason or NO_TEXT * (not has_text and passage.tokens is None)
                tally[f"records skipped: {fault}" if fault else "records read"] += 1
            if outcome and (record or has_text):
                outcome = "" if record else reason
            if not reason:
                yield Located(passage, file, label, text)
        if not source.start and not isinstance(file, Strings):
            tally[f"files skipped: {outcome}" if outcome else "files read"] += 1
            if outcome == NO_TEXT:
                tally[f"{EMPTY_FILE}{file}"] += 1

    def fields_of(self, passage: Passage, file_row: Fields) -> Fields:
        """A passage's fields. Those in the metadata overrule those that its file gives."""
        line = self.record_line(passage)
        row = self.table.rows[line] if line else file_row
        filled = {name: value for name, value in row.items() if value != ""}
        return ChainMap(dict(passage.fields) | filled, dict(row)) if row else passage.fields

    def record_line(self, passage: Passage) -> int | None:
        """The line of the metadata that is about a passage's record."""
        if not self.metadata or self.file_column is not None:
            return None
        names = (passage.fields.get(name) for name in (self.table.record_column, *RECORD_NAMES))
        return next(filter(None, (self.record_lines.get(label_text(n)) for n in names)), None)

    def _judge(self, fields: Fields) -> tuple[str, str]:
        """The reason to skip a passage with these fields, if there is one, and its unit."""
        unit = label_text(field_value(fields, self.unit)) if self.unit else ""
        return reason_to_skip(fields, self.select), unit

    @cached_property
    def table(self) -> Metadata:
        assert self.metadata
        return Metadata(self.metadata, [*self.select, *filter(None, [self.unit])])

    @cached_property
    def record_lines(self) -> dict[str, int]:
        return self.table.lines_by_name(self.table.record_column)

    @cached_property
    def file_rows(self) -> list[Fields | None]:
        """Each file's row of the metadata."""
        if self.file_column is None:
            return [None] * len(self.files)
        lines = self.table.lines_of_files(self.file_column, list(map(Path, self.files)))
        return [self.table.rows[line] if line else None for line in lines]

    @cached_property
    def _root(self) -> str:
        if self.root:
            return self.root
        folders = {os.path.normpath(file).rpartition(os.sep)[0] or os.curdir for file in self.files}
        if len({*map(os.path.isabs, folders)}) > 1:
            folders = {*map(os.path.abspath, folders)}
        return os.path.commonpath(list(folders)) or os.curdir


def reason_to_skip(fields: Fields, select: Selection) -> str:
    """Why something with these fields is not selected, or "" if it is."""
    met = {name: meets(field_value(fields, name), condition) for name, condition in select.items()}
    if False in met.values():
        return NOT_SELECTED
    return next((f"no usable {name}" for name, result in met.items() if result is None), "")


def read_passages(source: Source) -> Iterator[Passage]:
    """A file's passages, by the reader of its format, and without stray HTML."""
    if isinstance(source.path, Strings):
        yield from source.path.passages()
        return
    kind = detect_format(source.path)
    for passage in kind.read(source):
        if kind.scraped and ("<" in (text := passage.text) or "&" in text):
            lines = text.split("\n") if passage.line_starts else [text]
            yield passage._replace(text="\n".join(map(without_tags, lines)))
        else:
            yield passage
