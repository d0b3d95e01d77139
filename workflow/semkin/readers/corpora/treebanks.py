"""CoNLL-U: its words' forms and lemmas, with a document from each `newdoc` mark to the next."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TextIO

import conllu
from conllu.exceptions import ParseException

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.corpora.labels import Label
from semkin.readers.corpora.passages import Heading, Passage, whole_lines

_FIELDS = "id", "form", "lemma"  # Parsing the other seven would take most of the time.
_NEWDOC = re.compile(r"#\s*newdoc\b(?:[ _]id\s*=(.*))?")
_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
_JOINT = re.compile(r"(?<=\w)[#_=](?=\w)")  # Between a compound's parts, in Finnish and others.


def treebank_passages(stream: TextIO, path: StrPath) -> Iterator[Passage]:
    """A passage for each sentence. One with no `newdoc` before it is a document by itself."""
    fields: tuple[str, ...] = _FIELDS
    opened, several = None, False
    numbered = enumerate(whole_lines(stream, path), 1)
    for blank, block in groupby(numbered, lambda pair: pair[1].isspace()):
        if blank:
            continue
        numbers, lines = zip(*block, strict=True)
        for line in lines:
            if mark := _NEWDOC.match(line):
                if opened:
                    several = True
                    yield _end(opened)
                opened = Heading(
                    numbers[0], dict.fromkeys(("id", "topic"), (mark[1] or "").strip())
                )
            elif columns := _COLUMNS.match(line):
                fields = tuple(columns[1].lower().split())
        forms, lemmas = _words("".join(lines), fields, f"{path}, line {numbers[0]}")
        yield Passage(forms, not opened, None, lemmas)
    # Parsers mark each file as a document, and then the file's name is the better label.
    yield _end(opened) if opened and several else Passage("", True)


def _end(heading: Heading) -> Passage:
    name = heading.fields["id"]
    return Passage("", True, Label("topic", name) if name else None, None, heading)


def _words(sentence: str, fields: tuple[str, ...], place: str) -> tuple[str, str]:
    """The forms and lemmas of the syntactic words: no empty nodes, and `de le` for French `du`."""
    try:
        tokens = conllu.parse(sentence, fields)[0]
        words = [token for token in tokens if isinstance(token.get("id", 0), int)]
        pairs = [(word["form"], word.get("lemma") or "_") for word in words]
    except (ParseException, KeyError) as error:
        raise UserError(
            f"{place}: this sentence is not valid CoNLL-U ({error}). Give each word its ten "
            "columns, separated by tabs."
        ) from None
    forms = _sentence(form for form, _ in pairs)
    if all(lemma == "_" for _, lemma in pairs):
        return forms, ""
    return forms, _sentence(_lemma(*pair) for pair in pairs)


def _sentence(words: Iterable[str]) -> str:
    return " ".join("_".join(word.split()) or "_" for word in words) + "\n"


def _lemma(form: str, lemma: str) -> str:
    if lemma == "_":
        return form
    return lemma if _JOINT.search(form) else _JOINT.sub("", lemma)
