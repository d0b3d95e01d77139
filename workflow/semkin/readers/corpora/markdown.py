"""Markdown's prose, without its code, addresses, images, tags or front matter."""

import re
from collections.abc import Iterator
from typing import TextIO

from markdown_it import MarkdownIt
from markdown_it.token import Token

from semkin.io.files import StrPath
from semkin.readers.corpora.markup import visible_text
from semkin.readers.corpora.passages import Passage, cut, whole_text

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n[\w-]+ *[:=].*?\n(\1|\.\.\.)\n", re.DOTALL)
_ANY_TAG = re.compile(r"<[^<>]*+>")
_ADDRESS = re.compile(r"https?://\S+")


def markdown_passages(stream: TextIO, path: StrPath) -> Iterator[Passage]:
    """A document for each paragraph, heading, item of a list and cell of a table."""
    source = _FRONT_MATTER.sub("", whole_text(stream, path))
    for block in MarkdownIt().enable(["table", "strikethrough"]).parse(source):
        text = "".join(map(_prose, block.children or ()))
        if block.type == "html_block":
            text = _ANY_TAG.sub(" ", visible_text(block.content))
        if prose := _ADDRESS.sub("", text).strip():
            yield from cut(f"{prose}\n")


def _prose(token: Token) -> str:
    if token.type == "text":
        return token.content
    return "" if token.nesting else " "  # Emphasis may start within a word.
