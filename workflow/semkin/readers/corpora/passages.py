"""Passages, which every format is read into, and the lines that most formats are made of."""

import io
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from semkin.io.errors import UserError
from semkin.io.files import StrPath, open_bytes

MAX_RECORD_CHARACTERS = 1 << 28
TOKEN_SEPARATOR = "\x1f"  # Between a token's form, lemma and tag.

Token = tuple[str, str, str]  # Its form, lemma and tag. The last two may be empty.


class Source(NamedTuple):
    """The file that a reader is to read, or the part of it from `start` to `stop`.

    Attributes:
        tally: gains the counts of what is read and what is skipped.
        wrapped: whether plain text runs on over line ends.
        stop: 0 for the file's end.
        line: the number of the line at `start`, or 0 if the reader must count it.
    """

    path: StrPath
    language: str
    tally: Counter[str]
    wrapped: bool = False
    start: int = 0
    stop: int = 0
    line: int = 1
    threads: int = 1


class Place(NamedTuple):
    """How to find a passage again: read its file from `start` to `stop`, and skip some passages."""

    start: int = 0
    stop: int = 0
    skip: int = 0


class Passage(NamedTuple):
    """A piece of a file's text, such as a record, a verse, a sentence or a block of lines.

    A *document* is a run of text within which words count as neighbours. A *record* is a part of a
    file that has its own fields, such as a row of a table or an article of a dump.

    Attributes:
        line: where it starts in the file.
        starts_document: if not, it goes on from the passage before.
        record: a number from 1 that tells its record from the file's others, or 0 if it has none.
        fields: what the file says about it, such as `id` or `year`, by names in lower case.
        id: that of a verse or sentence.
        tokens: for annotated text, each token's form, lemma and tag, with spaces between tokens.
        line_starts: for plain text, which has no other marks, whether each line starts a document.
    """

    text: str
    line: int
    place: Place
    starts_document: bool = True
    record: int = 0
    fields: Mapping[str, Any] = {}
    id: str = ""
    tokens: str | None = None
    line_starts: Sequence[bool] | None = None


def annotated(tokens: Sequence[Token]) -> tuple[str, str]:
    """The `text` and the `tokens` of a passage that has these tokens."""
    listed = "\n".join(map(TOKEN_SEPARATOR.join, tokens)).replace(" ", "_").replace("\t", "_")
    return " ".join([token[0] for token in tokens]), listed.replace("\n", " ")


def read_lines(source: Source) -> Iterator[tuple[int, int, str]]:
    """Yield the number, byte offset and text of each line that starts in a source's range."""
    number, offset, stop = source.line or 1, source.start, source.stop or float("inf")
    with open_bytes(source.path) as stream:
        while not source.line and (left := offset - 1 - stream.tell()) > 0:
            number += stream.read(min(left, 1 << 20)).count(b"\n")
        if offset:
            stream.seek(offset - 1)
        # Latin-1 has a character for each byte, so a line's length gives the next one's offset.
        text = io.TextIOWrapper(stream, "latin-1", newline="")
        if offset:
            offset += len(text.readline()) - 1
            number += not source.line
        for raw in iter(partial(text.readline, MAX_RECORD_CHARACTERS + 1), ""):
            if offset >= stop:
                return
            if len(raw) > MAX_RECORD_CHARACTERS:
                raise UserError(
                    f"{source.path}, line {number} is longer than {MAX_RECORD_CHARACTERS:,} bytes. "
                    "Split it, or save it as plain text, where a line may have any length."
                )
            line = raw if raw.isascii() else raw.encode("latin-1").decode().removeprefix("\ufeff")
            yield number, offset, line
            number, offset = number + 1, offset + len(raw)


def read_head(path: StrPath, size: int) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(size)


def read_whole(path: StrPath) -> bytes:
    """The bytes of a file that is parsed in one piece."""
    content = read_head(path, MAX_RECORD_CHARACTERS + 1)
    if len(content) > MAX_RECORD_CHARACTERS:
        raise UserError(f"{path} has over {MAX_RECORD_CHARACTERS:,} bytes. Split it.")
    return content
