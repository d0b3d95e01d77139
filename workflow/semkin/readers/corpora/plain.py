"""Plain text, with a document to a line or wrapped."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TextIO

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.corpora import gutenberg, passages, wrapping
from semkin.readers.corpora.passages import Passage

_JUDGED_LINES = 3000


def plain_passages(
    stream: TextIO, head: str, path: StrPath, wrapped: bool | None, *, strict: bool
) -> Iterator[Passage]:
    """Read a stream that starts with `head`. If `strict`, unclear wrapping is an error."""
    lines: Iterable[str] = iter(partial(stream.readline, passages.PASSAGE_CHARACTERS), "")
    start: Iterable[str] = io.StringIO(head)
    if book := gutenberg.is_book(head):
        lines, start = gutenberg.book_lines(lines), gutenberg.book_lines(start)
    if wrapped is False:
        return _a_document_each(lines)
    first = list(islice(start, _JUDGED_LINES))
    if _is_double_spaced(first):
        lines, first = wrapping.single_spaced(lines), list(wrapping.single_spaced(first))
    verdict = "wrapped" if wrapped else wrapping.judge(first, book)
    if verdict == "unclear" and strict:
        raise UserError(
            f"{path} may be wrapped text, or have a short document on each line. Set "
            "corpus.wrapped: true if its documents run on to the next empty line, or false if each "
            "line is one. For `semkin train`, add --wrapped or --no-wrapped."
        )
    return wrapping.unwrap(lines, first) if verdict == "wrapped" else _a_document_each(lines)


def _is_double_spaced(first: list[str]) -> bool:
    filled = len(first) - sum(map(str.isspace, first))
    if not 10 < filled - 1 <= len(first) - filled:
        return False
    single = list(wrapping.single_spaced(first))
    return len(first) - len(single) >= filled - 1 and wrapping.judge(single) == "wrapped"


def _a_document_each(lines: Iterable[str]) -> Iterator[Passage]:
    for text in lines:
        yield Passage(text, text.endswith("\n"))
    yield Passage("", True)
