"""The one reader of users' text: every source, whatever its format, as a stream of passages."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TextIO

from semkin.io.errors import UserError
from semkin.io.files import StrPath, open_text
from semkin.readers.corpora import records, tables
from semkin.readers.corpora.detection import (
    START_CHARACTERS,
    Kind,
    kind_of_text,
    refuse_tagged_words,
)
from semkin.readers.corpora.labels import Label
from semkin.readers.corpora.markup import without_markup
from semkin.readers.corpora.passages import Heading, cut, whole_text
from semkin.readers.corpora.passages import Passage as Passage
from semkin.readers.corpora.plain import plain_passages

_HEAD_CHARACTERS = 1 << 17  # A file's layout is judged by so much of it.


class Texts:
    """Documents that a program gives as strings. They stand wherever a corpus's file does."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = iter(texts)

    def __str__(self) -> str:
        return "The text"

    def peek(self) -> "Texts":
        """A copy to read ahead in. What it reads is held until the original reads it too."""
        self._texts, ahead = tee(self._texts)
        return Texts(ahead)

    def passages(self) -> Iterator[Passage]:
        for number, text in enumerate(self._texts, 1):
            if not isinstance(text, str):
                raise UserError(
                    f"Text {number} is of type {type(text).__name__}. Give each document as one "
                    "string."
                )
            yield from cut(text)


Source = StrPath | Texts


def read_passages(
    source: Source,
    language: str,
    tally: Counter[str],
    threads: int = 1,
    wrapped: bool | None = None,
    *,
    strict: bool = True,
) -> Iterator[Passage]:
    """Stream a source's documents.

    Args:
        tally: Gains the counts of a dump's pages.
        wrapped: Whether a plain file's documents run on over line ends. None tells it by the text.
        strict: Whether to refuse a file that might be either. If not, it has a document to a line.
    """
    if isinstance(source, Texts):
        yield from without_markup(source.passages())
        return
    head = _head(source, _HEAD_CHARACTERS)
    if (kind := kind_of_text(head, source)) == "dump":
        from semkin.wiki.dump import read_articles

        for article in read_articles(source, language, tally, threads):
            heading = Heading(0, {"id": article.page_id, "title": article.title})
            yield from cut(article.text, Label("page", article.page_id), heading)
    else:
        with open_text(source) as stream:
            yield from _passages(stream, head, kind, source, wrapped, strict)


def read_text(path: StrPath) -> str:
    """The text of a file that is one document, such as a query; "-" is standard input."""
    with open_text(path) as stream:
        text = whole_text(stream, path)
    head = text[:_HEAD_CHARACTERS]
    if (kind := kind_of_text(head, path)) not in ("text", "markdown", "conllu"):
        raise UserError(f"{path} is a collection of documents. Give one plain text to a file.")
    return "".join(p.text for p in _passages(io.StringIO(text), head, kind, path, None, False))


def check_start(path: StrPath, wrapped: bool | None = None, tokenized: bool = True) -> None:
    """Raise at once what a file's start earns: a format that is not read, or unclear wrapping.

    Only text that is `tokenized` may have tags on its words.
    """
    head = _head(path, _HEAD_CHARACTERS)
    if (kind := kind_of_text(head, path)) == "text":
        if not tokenized:
            refuse_tagged_words(head, path)
        plain_passages(io.StringIO(), head, path, wrapped, strict=True)
    elif kind != "dump":
        with open_text(path) as stream:
            next(_passages(stream, head, kind, path, wrapped, True), None)


def detect_kind(path: StrPath) -> Kind:
    """A file's format. One that is not read is refused by its name."""
    return kind_of_text(_head(path, START_CHARACTERS), path)


def _head(path: StrPath, size: int) -> str:
    with open_text(path, errors="ignore") as stream:
        return stream.read(size)


def _passages(
    stream: TextIO, head: str, kind: Kind, path: StrPath, wrapped: bool | None, strict: bool
) -> Iterator[Passage]:
    match kind:
        case "json":
            found = records.record_passages(records.json_records(stream, path), path)
        case "table":
            found = records.record_passages(tables.read_rows(stream, head, path), path)
        case "doc":
            found = records.doc_passages(stream, path)
        case "conllu":
            from semkin.readers.corpora.treebanks import treebank_passages

            return treebank_passages(stream, path)
        case "markdown":
            from semkin.readers.corpora.markdown import markdown_passages

            return markdown_passages(stream, path)
        case _:
            found = plain_passages(stream, head, path, wrapped, strict=strict)
    return without_markup(found)
