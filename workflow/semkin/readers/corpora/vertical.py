"""Vertical files, as CWB, Sketch Engine and TreeTagger write them: a token on each line.

The token's tag and lemma follow it, and lines such as `<text id="…">` and `<s>` mark structure.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from semkin.io.errors import UserError
from semkin.readers.corpora.passages import Passage, Place, Source, Token, annotated, read_lines

_STRUCTURE = re.compile(r"\s*<(?:[?!].*|(/?)([A-Za-z_][\w.:-]*)(\s[^\t]*|\t+\w+=.*)?/?)>\s*")
_ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_TEXTS, _SENTENCES = ("text", "doc"), ("s", "sentence", "seg", "p", "paragraph")
_PASSAGE_TOKENS = 500  # Where nothing marks sentences.
_JUDGED_LINES = 2000
_MOST_SPACED_COLUMNS = 5


def read(source: Source) -> Iterator[Passage]:
    """A document for each `<text>` or `<doc>`, or else for each sentence, or else for the file."""
    separator, lemma, tag = _layout(source)
    tokens: list[Token] = []
    fields, record, outer, name = dict[str, str](), 0, "", ""
    first, offset, starts = 0, 0, True

    def passage() -> Passage:
        text, listed = annotated(tokens)
        tokens.clear()
        return Passage(text, first, Place(offset), starts, record, fields, name, listed)

    for number, at, line in read_lines(source):
        mark = _STRUCTURE.fullmatch(line) if "<" in line else None
        if not mark and not line.isspace():
            if not tokens:
                first, offset = number, at
            cells = [*line.strip(" \r\n").split(separator), "", "", ""]
            if separator == " " and len(cells) > _MOST_SPACED_COLUMNS + 3:
                raise UserError(
                    f"{source.path}, line {number} is running text, but the file starts with a "
                    "token on each line. Save the two kinds of text in two files."
                )
            token = cells[0], cells[lemma if lemma < len(cells) else -1], cells[tag]
            tokens.append(_unescaped(token) if "&" in line else token)
            if len(tokens) < _PASSAGE_TOKENS:
                continue
        element = (mark[2] or "").lower() if mark else "s" if line.isspace() else None
        if element is not None and element not in (*_TEXTS, *_SENTENCES):
            continue
        if tokens:
            yield passage()
            starts = False
        if element is None:
            continue
        found = _attributes(mark[3] or "") if mark else {}
        if mark and element in _TEXTS and outer in ("", element):  # One may hold the other.
            outer, fields, record, starts = element, found, 0 if mark[1] else number, True
        elif element in _TEXTS:
            fields = found | fields
        name, starts = "" if element in _TEXTS else found.get("id", ""), starts or not record
    if tokens:
        yield passage()


def _layout(source: Source) -> tuple[str, int, int]:
    """The separator, and the columns of lemmas and tags, or -1. Lemmas start as their tokens do."""
    head = islice(read_lines(source._replace(start=0, line=1)), _JUDGED_LINES)
    lines = [line.strip() for *_, line in head if line.strip() and not _STRUCTURE.fullmatch(line)]
    spaced = 2 * sum(" " in line and "\t" not in line for line in lines) > len(lines)
    separator = " " if spaced else "\t"
    rows = [row for line in lines if (row := line.casefold().split(separator))[0].isalpha()]
    alike, same = Counter[int](), Counter[int]()
    for form, *others in rows:
        alike.update(n for n, cell in enumerate(others, 1) if cell.lstrip("|")[:2] == form[:2])
        same.update(n for n, cell in enumerate(others, 1) if cell == form)
    # A column that only repeats the tokens in lower case gives way to one that changes some.
    columns = [column for column in sorted(alike) if 3 * alike[column] > len(rows)]
    usual = 2 if any(len(row) == 3 for row in rows) and not columns else -1
    lemma = min(columns, key=lambda column: same[column] == len(rows), default=usual)
    return separator, lemma if separator == "\t" or columns else -1, 2 if lemma == 1 else 1


def _attributes(text: str) -> dict[str, str]:
    found = _ATTRIBUTE.findall(text)
    return {name.lower(): html.unescape("".join(values)) for name, *values in found}


def _unescaped(token: Token) -> Token:
    form, lemma, tag = token
    return (
        html.unescape(form) if ";" in form else form,
        html.unescape(lemma) if ";" in lemma else lemma,
        tag,
    )
