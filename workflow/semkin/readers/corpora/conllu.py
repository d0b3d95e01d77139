"""CoNLL-U: each syntactic word with its lemma, and a document from each `# newdoc` to the next."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from semkin.io.errors import UserError
from semkin.readers.corpora.passages import Passage, Place, Source, Token, annotated, read_lines

_COLUMNS = "id form lemma upos xpos feats head deprel deps misc"
_COMMENT = re.compile(r"#\s*(?:meta::)?([^=]*?)\s*(?:=\s*(.*?)\s*)?")
_NEWDOC = re.compile(r"#\s*newdoc\b")
# Japanese treebanks give UniDic's lexeme as the lemma, and here the word as it is usually written.
_WRITTEN_LEMMA = re.compile(r"UnidicInfo=(?:[^,|]*,){3}([^,|]+)")


def read(source: Source) -> Iterator[Passage]:
    """A passage for each sentence. Without `# newdoc`, each sentence is a document.

    Comments such as `# year = 1850` that stand with a `# newdoc` are its document's fields.
    """
    columns, fields = _columns(source), dict[str, Any]()
    # Parsers mark each file as one document, and then the file's name is the better label.
    has_records, opened = not source.start and _has_several_documents(source), 0
    for blank, block in groupby(read_lines(source), lambda found: not found[2].strip()):
        if blank:
            continue
        lines = list(block)
        number, offset, _ = lines[0]
        matches = (_COMMENT.fullmatch(line.rstrip()) for *_, line in lines if line[0] == "#")
        comments = {
            found[1].lower().replace("_", " "): found[2] or "" for found in matches if found
        }
        if new := "newdoc" in comments or "newdoc id" in comments:
            name = comments.get("newdoc id", "")
            opened, fields = number, comments | {"id": name, "topic": name}
        text, tokens = annotated(_tokens(lines, columns, source))
        place, record, name = Place(offset), opened * has_records, comments.get("sent id", "")
        yield Passage(text, number, place, new or not opened, record, fields, name, tokens)


def _columns(source: Source) -> list[str]:
    """CoNLL-U Plus names its columns on the first line."""
    _, _, line = next(read_lines(source._replace(start=0, line=1)), (0, 0, ""))
    name, _, columns = line.lower().partition("=")
    return (columns if name.strip("# ") == "global.columns" else _COLUMNS).split()


def _has_several_documents(source: Source) -> bool:
    marks = (line for *_, line in read_lines(source) if line[:1] == "#" and _NEWDOC.match(line))
    return len(list(islice(marks, 2))) == 2


def _tokens(
    lines: Sequence[tuple[int, int, str]], columns: list[str], source: Source
) -> list[Token]:
    """The syntactic words: `de` and `le` for French `du`, and no empty nodes."""
    names = "id", "form", "lemma", "upos", "xpos"
    at_id, form, lemma, upos, xpos = (columns.index(n) if n in columns else -1 for n in names)
    tokens, padding = [], [""] * len(columns)
    for number, _, line in lines:
        if line[0] == "#":
            continue
        cells = line.rstrip("\r\n").split("\t")
        if form < 0 or len(cells) <= form or (at_id >= 0 and not cells[at_id][:1].isdecimal()):
            raise UserError(
                f"{source.path}, line {number} is not valid CoNLL-U. Give each word its ten "
                "columns, separated by tabs."
            )
        cells += padding
        if at_id < 0 or cells[at_id].isdecimal():
            written = "UnidicInfo=" in line and _WRITTEN_LEMMA.search(line)
            tag = f"{cells[upos]}/{cells[xpos]}"
            tokens.append((cells[form], written[1] if written else cells[lemma], tag))
    return tokens
