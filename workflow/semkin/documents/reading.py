"""Whole documents with their topics and ids, gathered from the reader's passages."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from semkin.io.errors import UserError
from semkin.io.files import StrPath, write_text
from semkin.io.progress import Progress
from semkin.readers.corpora.passages import MAX_RECORD_CHARACTERS, Heading
from semkin.readers.corpora.reading import read_passages
from semkin.readers.corpora.reading import read_text as read_text
from semkin.readers.corpora.records import label_text

_EXTENSIONS = re.compile(r"(?i)(\.(txt|text|md|markdown|conllu))?(\.(gz|bz2|xz|zst))?$")


class Document(NamedTuple):
    """`topic` is empty for a document that is aligned with no other.

    `id` names it in its collection: its own `id` or `url`, or else its file's name, with its line
    if the file holds records.
    """

    topic: str
    title: str
    text: str
    id: str = ""


def read_documents(files: Sequence[StrPath], language: str) -> Iterator[Document]:
    """A file that marks no documents is one, whose topic is its name, with any subfolders."""
    paths = [Path(file).absolute() for file in files]
    root = os.path.commonpath([path.parent for path in paths])
    progress = Progress("documents")
    for path in paths:
        name = path.relative_to(root).as_posix().encode(errors="replace").decode()
        for heading, text in _marked_texts(path, language):
            progress.advance(1)
            if heading:
                yield _record(heading, text, path, name)
            else:
                topic = _EXTENSIONS.sub("", label_text(name))
                yield Document(topic, topic, text, name)


def _marked_texts(path: Path, language: str) -> Iterator[tuple[Heading | None, str]]:
    pieces, size = list[str](), 0
    for passage in read_passages(path, language, Counter(), strict=False):
        pieces.append(passage.text)
        if (size := size + len(passage.text)) > MAX_RECORD_CHARACTERS:
            raise UserError(f"{path} has over {MAX_RECORD_CHARACTERS:,} characters. Split it.")
        if passage.heading and passage.ends_document:
            yield passage.heading, "".join(pieces)
            pieces, size = [], 0
    if pieces:
        yield None, "".join(pieces)


def _record(heading: Heading, text: str, path: Path, name: str) -> Document:
    place, given = f"{path}, line {heading.line}", heading.fields.get
    if any(isinstance(given(key), dict | list) for key in ("topic", "title")):
        raise UserError(f"{place}: a topic or title must be one string or number.")
    topic, title, own, url = (label_text(given(key)) for key in ("topic", "title", "id", "url"))
    own = own or url
    return Document(topic, title or topic or own or place, text, own or f"{name}:{heading.line}")


def join_topics(documents: Iterable[Document]) -> list[Document]:
    """Make one document of those that share a topic, such as an article's paragraphs."""
    groups: dict[str | int, list[Document]] = defaultdict(list)
    for number, document in enumerate(documents):
        groups[document.topic or number].append(document)
    return [
        group[0]._replace(text="\n".join(piece.text for piece in group))
        for group in groups.values()
    ]


def write_documents(documents: Iterable[Document], path: StrPath) -> None:
    with write_text(path) as stream:
        stream.writelines(f"{json.dumps(document._asdict())}\n" for document in documents)
