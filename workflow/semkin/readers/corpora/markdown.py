"""Markdown's prose, without code, formulas, addresses, images, tags or front matter."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from semkin.io.errors import UserError
from semkin.readers.corpora.cleaning import without_tags
from semkin.readers.corpora.passages import (
    MAX_RECORD_CHARACTERS,
    Passage,
    Place,
    Source,
    read_lines,
)

MAX_LEVELS = 100  # Of nested blocks. A list takes two: itself and its item.

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?: *(?:#.*)?\n)*+[\w\"'-][\w\"' -]*[:=].*\n(?:.*\n)*?(?:\1|\.\.\.) *$",
    re.MULTILINE,
)
# Pandoc's fenced divs and attributes, and the shortcodes and templates of Hugo and Jekyll.
_EXTENSIONS = re.compile(
    r"(?m)^ *:::.*|\{\{[^{}]{0,500}\}\}|\{%[^{}]{0,500}%\}|\{:? ?(?:[.#]\w|[\w-]+=)[^{}\n]{0,500}\}"
)
_ANY_TAG = re.compile(r"<[^<>]*+>")
_ADDRESS = re.compile(r"https?://\S+")


def read(source: Source) -> Iterator[Passage]:
    """A document for each paragraph, heading, item of a list and cell of a table."""
    offsets, lines = [], []
    for _, offset, line in read_lines(source):
        if offset - source.start > MAX_RECORD_CHARACTERS:
            raise UserError(f"{source.path} has over {MAX_RECORD_CHARACTERS:,} bytes. Split it.")
        offsets.append(offset)
        lines.append(line.rstrip("\r\n"))
    text = "\n".join(lines)
    text = _EXTENSIONS.sub(_blank, text if source.start else _FRONT_MATTER.sub(_blank, text))
    place, row = Place(), 0
    for block in _parser().parse(text):
        row = block.map[0] if block.map else row
        if block.level >= MAX_LEVELS:
            raise UserError(
                f"{source.path}, line {row + 1} is nested over {MAX_LEVELS // 2} deep. Flatten it."
            )
        if block.map and not block.level:
            place = Place(offsets[row], offsets[min(block.map[1], len(offsets)) - 1] + 1)
        if block.type in ("fence", "code_block"):
            source.tally["left out: blocks of code"] += 1
        if prose := _ADDRESS.sub("", _prose(block)).strip():
            yield Passage(prose, source.line + row, place)
            place = place._replace(skip=place.skip + 1)


@cache
def _parser() -> MarkdownIt:
    # Past its own limit the parser drops the rest of the file, so ours comes first.
    parser = MarkdownIt(options_update={"maxNesting": MAX_LEVELS + 5})
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    return parser.use(admon_plugin).enable(["table", "strikethrough"])


def _blank(markup: re.Match[str]) -> str:
    """Lines keep their numbers."""
    return "\n" * markup[0].count("\n")


def _prose(token: Token) -> str:
    if token.type == "inline":
        return "".join(map(_prose, token.children or ()))
    if token.type == "html_block":
        return _ANY_TAG.sub(" ", without_tags(token.content))
    if token.type == "text":
        return token.content
    return "" if token.nesting else " "  # Emphasis may start within a word.
