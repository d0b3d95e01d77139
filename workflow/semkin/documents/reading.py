"""Whole documents with their topics and ids, gathered from a corpus's passages."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from semkin.io.errors import UserError
from semkin.io.files import StrPath, open_bytes, write_text
from semkin.io.progress import Progress
from semkin.readers.corpora.cleaning import repair_encoding
from semkin.readers.corpora.corpus import Corpus, Located
from semkin.readers.corpora.formats import split_extension
from semkin.readers.corpora.labels import label_text
from semkin.readers.corpora.opening import open_corpus
from semkin.readers.corpora.passages import MAX_RECORD_CHARACTERS
from semkin.readers.corpora.tally import log_tally


class Document(NamedTuple):
    """`topic` is empty for a document that is aligned with no other.

    `id` names it in its collection: its own `id` or `url`, or else its file's name, with its line
    if the file holds records.
    """

    topic: str
    title: str
    text: str
    id: str = ""


def read_documents(
    files: Corpus | Sequence[StrPath], language: str, **selection: Any
) -> Iterator[Document]:
    """Yield each record. A file without records is one document, whose topic is its name.

    `selection` may give `metadata` and `select`, as `open_corpus` takes them.
    """
    corpus = (
        files
        if isinstance(files, Corpus)
        else open_corpus(files, language, whole_files=True, **selection)
    )
    progress, tally = Progress("documents"), Counter[str]()
    for _, group in groupby(corpus.read(tally), lambda found: (found.file, found.passage.record)):
        first, text = _joined(group)
        if first.passage.record:
            yield _record(first, text, corpus.name(first.file))
        else:
            name = corpus.name(first.file)
            topic = label_text(split_extension(name)[0])
            yield Document(topic, topic, text, name)
        progress.advance(1)
    log_tally(tally)


def read_queries(source: str, language: str) -> Iterator[tuple[str, str]]:
    """Each text of a file, or of standard input if that is "-", with the name to show for it."""
    if source != "-" and (path := Path(source)).is_file():
        for document in read_documents([path], language):
            yield source if document.id == path.name else document.id, document.text
        return
    # A pipe can be read only once, and a format is told before it is read.
    with TemporaryDirectory(prefix="semkin-") as folder:
        copy = Path(folder, "input")
        with open_bytes(source) as stream, copy.open("wb") as saved:
            saved.write(stream.read(MAX_RECORD_CHARACTERS + 1))
        try:
            for name, text in read_queries(str(copy), language):
                yield name.replace(str(copy), source), text
        except UserError as error:
            raise UserError(str(error).replace(str(copy), source)) from None


def _joined(group: Iterator[Located]) -> tuple[Located, str]:
    """The first of some passages, and the text of them all."""
    first = next(group)
    pieces, size = [first.passage.text], len(first.passage.text)
    for passage, file, *_ in group:
        pieces += "\n" * (passage.line_starts is None), passage.text
        if (size := size + len(passage.text)) > MAX_RECORD_CHARACTERS:
            raise UserError(f"{file} has over {MAX_RECORD_CHARACTERS:,} characters. Split it.")
    return first, repair_encoding("".join(pieces))


def _record(found: Located, text: str, name: str) -> Document:
    place, given = f"{found.file}, line {found.passage.line}", found.passage.fields.get
    if any(isinstance(given(key), dict | list) for key in ("topic", "title")):
        raise UserError(f"{place}: a topic or title must be one string or number.")
    topic, title, id_, url = (label_text(given(key)) for key in ("topic", "title", "id", "url"))
    id_ = id_ or url
    title = title or topic or id_ or place
    return Document(topic, title, text, id_ or f"{name}:{found.passage.record}")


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
