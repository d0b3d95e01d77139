"""TEI and CES XML: the text without its header, notes or page furniture.

Each division, such as a chapter, is a document, and each of its paragraphs, verses or sentences is
a passage. The parser, expat, fetches nothing, and refuses entities that expand without bound.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from html.entities import html5
from typing import BinaryIO
from xml.parsers import expat

from semkin.io.errors import UserError
from semkin.io.files import open_bytes
from semkin.readers.corpora.passages import Passage, Place, Source, Token, annotated

# What each element is to us. Any other is markup within a line, such as <hi>.
_ROLES = {
    element: role
    for role, elements in {
        "work": "TEI TEI.2 cesDoc",
        "division": "teiCorpus cesCorpus text group front body back floatingText div div0 div1 "
        "div2 div3 div4 div5 div6 div7 chunk",
        "block": "p ab l lg s head item cell row sp speaker stage u label trailer opener closer "
        "salute signed dateline byline epigraph argument titlePart docAuthor docImprint castItem "
        "addrLine figure",
        "segment": "seg",
        "token": "w pc tok",
        "break": "lb pb cb milestone space",
        "rejected": "sic orig abbr",
        "header": "teiHeader cesHeader",
        "header field": "title h.title author h.author",
        "apparatus": "note fw del rdg figDesc desc gap formula standOff facsimile sourceDoc "
        "spanGrp linkGrp interpGrp index binaryObject lex include",
    }.items()
    for element in elements.split()
}
_LINE_BREAK, _NO_BREAK = "\v", "\f"  # No XML file has these characters.
_DIVIDED_WORD = re.compile(r"(?<!\s)[-‐¬\xad]?\s*\f\s*|(?<=\w)[-‐¬\xad]\s*\v\s*+(?=(\w))")
_READ_BYTES = 1 << 16


@dataclass(slots=True)
class _Block:
    """An open element that holds passages, and how many it has had."""

    offset: int
    passages_before: int
    id: str
    fields: dict[str, str]
    record: int


class _Parser:
    """Turns the XML that it is fed into `passages`."""

    def __init__(self, source: Source) -> None:
        self.passages: list[Passage] = []
        self.expat = parser = expat.ParserCreate()
        self._source, self._count, self._works = source, 0, 0
        self._pieces: list[str | Token] = []  # Of the passage that is being read.
        self._open: list[tuple[str, str, int, dict[str, str]]] = []
        self._blocks = [_Block(0, 0, "", {}, 0)]
        self._hidden, self._line, self._starts, self._has_tokens = 0, 1, True, False
        parser.buffer_text, parser.CharacterDataHandler = True, self._pieces.append
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.SkippedEntityHandler = lambda name, _: self._entity(name)
        parser.ExternalEntityRefHandler = lambda _, __, address, ___: self._entity(address or "")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        role = _ROLES.get(name, "")
        if role == "rejected":  # Beside a correction or a regular spelling.
            role = "apparatus" if self._open and self._open[-1][0] == "choice" else ""
        elif role == "segment":  # One that nothing identifies may be a part of a word.
            role = "block" if attributes.keys() & {"id", "xml:id", "n"} else ""
        if role in ("header", "apparatus"):
            self._hidden += 1
        elif self._hidden:
            role = role if role == "header field" else ""
        elif role == "break":
            self._pieces.append(_NO_BREAK if attributes.get("break") == "no" else _LINE_BREAK)
        elif role in ("work", "division", "block"):
            self._finish_passage(role)
            self._open_block(role, attributes)
        self._open.append((name, role, len(self._pieces), attributes))

    def _open_block(self, role: str, attributes: dict[str, str]) -> None:
        """`<div type="book" n="Ruth">` gives its passages the field `book`."""
        outer = self._blocks[-1]
        name = attributes.get("xml:id") or attributes.get("id") or ""
        fields, record = outer.fields, outer.record
        if role == "work":  # Those of a corpus in one file are its records.
            self._works += 1
            fields, record = {"id": name}, self._works if self._open else 0
        elif role == "division" and (value := name or attributes.get("n")):
            fields = fields | {attributes.get("type", "div").lower(): value}
        name = (name or outer.id) if role == "block" else ""
        self._blocks.append(_Block(self.expat.CurrentByteIndex, self._count, name, fields, record))

    def _end(self, _: str) -> None:
        name, role, first, attributes = self._open.pop()
        if role == "token":
            self._finish_token(first, attributes)
        elif role in ("header", "apparatus"):
            self._hidden -= 1
            self._pieces[first:] = " " * (name in ("note", "gap", "formula"))
            if role == "apparatus" and not self._hidden:
                self._source.tally[f"left out: <{name}> elements"] += 1
        elif role == "header field" and self._hidden and self._open[-1][0] == "titleStmt":
            value = "".join(map(str, self._pieces[first:]))
            self._blocks[-1].fields.setdefault(name.removeprefix("h."), value)
        elif role in ("work", "division", "block"):
            self._finish_passage(role)
            self._blocks.pop()

    def _finish_token(self, first: int, attributes: dict[str, str]) -> None:
        """A contraction may hold its words as tokens, which then stand for it."""
        pieces, lemma = self._pieces[first:], attributes.get("lemma", "")
        if len(pieces) == 1 and isinstance(form := pieces[0], str) and form.isalnum():
            pass
        elif not lemma and (inner := [piece for piece in pieces if isinstance(piece, tuple)]):
            self._pieces[first:] = inner
            return
        else:
            text = "".join([piece if isinstance(piece, str) else piece[0] for piece in pieces])
            form = " ".join(_joined(text).split()) or attributes.get("norm", "")
        self._pieces[first:] = [(form, lemma, attributes.get("pos", ""))]
        self._has_tokens = True

    def _finish_passage(self, role: str) -> None:
        if self._has_tokens:
            found: list[Token] = []
            for piece in self._pieces:
                if isinstance(piece, tuple):
                    found.append(piece)
                elif not piece.isspace():
                    found += [(word, "", "") for word in piece.split()]
            text, tokens = annotated(found)
        else:
            text, tokens = _joined("".join(self._pieces)).replace("\n", " ").strip(), None  # type: ignore[arg-type]
        if text:
            block = self._blocks[-1]
            place = Place(block.offset, 0, self._count - block.passages_before)
            about = self._starts, block.record, block.fields, block.id
            self.passages.append(Passage(text, self._line, place, *about, tokens))
            self._count, self._starts = self._count + 1, False
        self._pieces.clear()
        self._line, self._has_tokens = self.expat.CurrentLineNumber, False
        self._starts |= role != "block"

    def _entity(self, name: str) -> int:
        """An entity that another file defines is read only if HTML has it too, as `&eacute;`."""
        if f"{name};" not in html5 and not self._hidden:
            raise UserError(
                f"{self._source.path}, line {self.expat.CurrentLineNumber}: the entity {name} is "
                "in another file, and none is fetched. If you trust them, join the files with "
                "`xmllint --noent --loaddtd FILE > NEW.xml`."
            )
        self._pieces.append(html5.get(f"{name};", ""))
        return 1


def read(source: Source) -> Iterator[Passage]:
    parser = _Parser(source)
    with open_bytes(source.path) as stream:
        if source.start:
            parser.expat.Parse(_prolog(stream))
            stream.seek(source.start)
        while True:
            content, fault = stream.read(_READ_BYTES), None
            try:
                parser.expat.Parse(content, not content)
            except (expat.ExpatError, ValueError, LookupError) as error:  # Or an unknown encoding.
                fault = error
            # One element is read like a whole file, so what follows it is a fault never reached.
            yield from parser.passages
            parser.passages.clear()
            if fault:
                raise UserError(
                    f"{source.path} cannot be read as XML: {fault}. Correct it there, or check "
                    "that the file is whole and in UTF-8."
                )
            if not content:
                return


def _prolog(stream: BinaryIO) -> bytes:
    """All that stands before the root element, which names the encoding and defines entities."""
    parser, starts, head = expat.ParserCreate(), list[int](), b""
    parser.StartElementHandler = lambda *_: starts.append(parser.CurrentByteIndex)
    with suppress(expat.ExpatError):
        while not starts and (content := stream.read(1024)):
            head += content
            parser.Parse(content)
    return head[: min(starts, default=0)]


def _joined(text: str) -> str:
    """Join the words that a line's end divides. A hyphen before a capital is a compound's."""
    if _LINE_BREAK in text or _NO_BREAK in text:
        text = _DIVIDED_WORD.sub(lambda found: "-" * (found[1] or "").isupper(), text)
    return text.replace(_LINE_BREAK, " ")
