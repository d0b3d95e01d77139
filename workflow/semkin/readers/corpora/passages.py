"""What every format is read into: a stream of passages."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TextIO

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.corpora.labels import Label

PASSAGE_CHARACTERS = 1 << 20
MAX_RECORD_CHARACTERS = 1 << 28


class Heading(NamedTuple):
    """Where a document starts, and its `id`, `url`, `topic` and `title`, if the file gives them."""

    line: int
    fields: Mapping[str, Any]


class Passage(NamedTuple):
    """A document, or a piece of a long one that may be cut in the middle of a word.

    Only a treebank's sentence has `lemmas`: its text with the file's own lemma for each form, or ""
    if it gives none. A document's last passage has its `label` and `heading`, if it has any.
    """

    text: str
    ends_document: bool
    label: Label | None = None
    lemmas: str | None = None
    heading: Heading | None = None


def cut(text: str, label: Label | None = None, heading: Heading | None = None) -> Iterator[Passage]:
    """One whole document's passages."""
    for start in range(0, len(text) or 1, PASSAGE_CHARACTERS):
        stop = start + PASSAGE_CHARACTERS
        yield Passage(text[start:stop], stop >= len(text), label, None, heading)


def whole_lines(stream: TextIO, path: StrPath) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: stream.readline(MAX_RECORD_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_RECORD_CHARACTERS:
            raise UserError(
                f"{path}, line {number} is longer than {MAX_RECORD_CHARACTERS:,} characters. "
                "Split it, or save it as plain text, where a line may have any length."
            )
        yield line


def whole_text(stream: TextIO, path: StrPath) -> str:
    text = stream.read(MAX_RECORD_CHARACTERS + 1)
    if len(text) > MAX_RECORD_CHARACTERS:
        raise UserError(f"{path} has over {MAX_RECORD_CHARACTERS:,} characters. Split it.")
    return text
