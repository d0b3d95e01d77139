"""Tell a file's format from its start and its name, and refuse by name those that are not read."""

import csv
import re
from collections import Counter
from pathlib import Path
from typing import Literal, NamedTuple, NoReturn

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.readers.corpora.tables import find_header

START_CHARACTERS = 8192

Kind = Literal["text", "markdown", "json", "table", "conllu", "doc", "dump"]

_SAVE = "Save its text as a plain file in UTF-8."
_CONVERT = "Convert it to plain text, as with `pandoc --to plain --wrap none`."
_RECORDS = "Export it as CSV or JSON Lines, with the documents under `text`."
_UNTAG = "Give it as CoNLL-U, or keep only its words."


class _Refused(NamedTuple):
    """A format that is known by an extension, by how it starts, or by a kind of line."""

    name: str
    remedy: str
    extensions: str
    start: str = ""
    line: str = ""  # Of a quarter of the lines.


_BINARY = (
    _Refused("a PDF", "Extract its text, as with `pdftotext`.", "pdf", "%PDF-"),
    _Refused("a word processor's file", _SAVE, "doc docx odt pages"),
    _Refused("a presentation", _SAVE, "ppt pptx odp"),
    _Refused("a workbook", _RECORDS, "xls xlsx xlsm xlsb ods"),
    _Refused("an e-book", _CONVERT, "epub mobi azw3"),
    _Refused("a database", _RECORDS, "parquet arrow feather sqlite", "PAR1|ARROW1|SQLite format"),
    _Refused(
        "an archive", "Unpack it, and give the folder.", "zip tar tgz 7z rar", r"PK\x03\x04|.*ustar"
    ),
)
_MARKED_UP = (
    _Refused("RTF", _CONVERT, "rtf", r"\{\\rtf"),
    _Refused("HTML", _CONVERT, "html htm xhtml", r"(?is)(<[?!][^>]*>\s*)*<(!doctype )?html\b"),
    _Refused("TEI", _SAVE, "tei", r"(?s)(<[?!][^>]*>\s*)*<(TEI|teiCorpus)\b"),
    _Refused("XML, but not a MediaWiki dump", _SAVE, "xml tmx eaf", r"<\?xml"),
    _Refused(
        "LaTeX",
        _CONVERT,
        "tex ltx",
        r"(%.*\n\s*)*\\(documentclass|usepackage|begin|chapter|section|title)\*?[\[{]",
    ),
    _Refused(
        "subtitles",
        "Remove their times and tags, and give the text alone.",
        "srt vtt ssa sbv",
        r"WEBVTT|\[Script Info\]|\{\d+\}\{\d+\}|(\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *-->",
    ),
    _Refused("a notebook or a document with markup", _CONVERT, "ipynb rst adoc mediawiki"),
    _Refused("a Praat TextGrid", _SAVE, "textgrid", 'File type = "ooTextFile'),
    _Refused("a CHAT transcript", _SAVE, "cha", r"@(UTF8|Begin)\s*\n"),
    _Refused("a web archive", _RECORDS, "warc wet", r"WARC/\d"),
    _Refused("a gettext catalogue", _SAVE, "", line=r'msg(id|str) "'),
    _Refused("Toolbox or USFM text", _SAVE, "usfm sfm", line=r"\\[a-z_]+\d? "),
    _Refused("a bracketed treebank", _UNTAG, "mrg", line=r"\(.*\([A-Z][A-Z$-]* [^ ()]+\)\)"),
    _Refused("a vertical file", _UNTAG, "vrt vert", line=r"\S++(?: \S++){0,3} (?:O|[BI]-[A-Z]+)$"),
)

_DUMP = re.compile(r"(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<mediawiki\b", re.DOTALL)
_WORD_LINE = re.compile(r"(#.*\n\s*)*\d+(-\d+)?(\t[^\t\n]*){9}(\n|$)")
_TREEBANK_COMMENT = re.compile(r"# *(newdoc\b|sent_id *=|global\.columns *=)")
_MARKDOWN = re.compile(r"(?s)(# |---\n).*(\]\(http|\n```)")
_TAG = re.compile(r"<(?!/?doc\b)(?:/[A-Za-z][\w:.-]*|[A-Za-z][\w:.-]*\s+[\w:-]+=[^<>]*)>")
_WIKITEXT = re.compile(r"\[\[[^\[\]\n]+\]\]|\{\{[^{}\n]+\}\}")
_TAGGED = re.compile(r"\S+[/_|][A-Za-z.,][\w$*+-]{0,7}")
_LETTER = re.compile(r"[^\W\d_]")
_NAME = r'"?\w++(?: \w++)?"?'  # Of a column.
_HEADER = re.compile(rf"(?:{_NAME})?([,;]){_NAME}(\1{_NAME})*\n.*\1")
_EXTENSION = re.compile(r"\.(\w+?)(\.(gz|bz2|xz|zst))?$")


def kind_of_text(raw: str, path: StrPath) -> Kind:
    """The format of a file that starts with `raw`. Extractors' files have no extension."""
    raw = raw[:START_CHARACTERS]
    start = raw.replace("\0", "").lstrip()
    extension = found[1] if (found := _EXTENSION.search(Path(path).name.lower())) else ""
    if _DUMP.match(start):
        return "dump"
    if "\0" in raw or raw.startswith("%PDF-"):
        _refuse_binary(raw, extension, path)
    if extension in ("conllu", "conllup") or _TREEBANK_COMMENT.match(start):
        return "conllu"
    if _WORD_LINE.match(start):
        return "conllu"
    if extension in ("md", "markdown") or _MARKDOWN.match(start):
        return "markdown"
    if extension in ("csv", "tsv") and start:
        return "table"
    if re.match(r'(\[\s*)?\{\s*"', start) and extension != "ipynb":
        return "json"
    lines = [line for line in map(str.strip, start.split("\n", 60)[:60]) if line]
    for known in _MARKED_UP:
        if _is(known, start, extension, lines) and not start.startswith("<doc "):
            _refuse(known, path)
    if extension in ("jsonl", "ndjson", "json"):
        return "json"
    if _is_table(start):
        return "table"
    _refuse_columns(lines, path)
    refuse_markup(start, path)
    return "doc" if re.match(r"<doc[ >]", start) else "text"


def refuse_markup(text: str, place: StrPath) -> None:
    """Refuse a text that opens with markup, or is thick with it. Prose may mention a little."""
    start = text[:START_CHARACTERS]
    for known in _MARKED_UP:
        if known.name in ("RTF", "LaTeX") and re.match(known.start, start):
            _refuse(known, place)
    _refuse_tags(start, place)
    if (links := len(_WIKITEXT.findall(start))) >= 5 and 150 * links > len(start):
        raise UserError(f"{place} is wikitext. Give the wiki's XML export, which is read.")


def _refuse_tags(start: str, place: StrPath) -> None:
    if not (tags := _TAG.findall(start)):
        return
    opens = start.startswith("<") and not re.match(r"<(doc|unk)\b", start)
    if opens or (len(tags) >= 5 and 150 * len(tags) > len(start)):
        raise UserError(
            f"{place} is HTML or XML: it has tags such as {tags[0][:40]}, whose names would become "
            "words. Remove the tags."
        )


def refuse_tagged_words(text: str, path: StrPath) -> None:
    """Refuse text such as `the/DT dog/NN`, for a tokeniser that would part words from tags."""
    words = text[:START_CHARACTERS].split()
    tagged = list(filter(_TAGGED.fullmatch, words))
    tags = {re.split(r"[/_|]", word)[-1] for word in tagged}
    if len(tagged) > max(20, 0.7 * len(words)) and 5 * len(tags) < len(set(tagged)):
        raise UserError(
            f"{path} has a tag on each word, as in {tagged[0][:40]}. Remove the tags or, to keep "
            "them as parts of the words, set corpus.tokenized: true (--tokenized)."
        )


def _is_table(start: str) -> bool:
    """Whether a file with no telling name has a header, and then mostly rows that fit it.

    Prose has spaces by its commas. A web page may open with a menu, but prose follows that.
    """
    lines = start.split("\n")
    if (header := find_header(start)) and len(header.names) > 1:
        if header.separator + " " in lines[header.line - 1]:
            return False
        rows = _widths(lines[header.line :], header.separator)
        return 2 * sum(width >= len(header.names) for width in rows) > len(rows)
    if found := _HEADER.match(start):
        first, *rows = _widths(lines, found[1])
        return 2 * rows.count(first) > len(rows) and found[1] + " " not in lines[1]
    return False


def _widths(lines: list[str], separator: str) -> list[int]:
    return [len(row) for row in csv.reader(lines, delimiter=separator) if row]


def _is(known: _Refused, start: str, extension: str, lines: list[str]) -> bool:
    if extension in known.extensions.split() or (known.start and re.match(known.start, start)):
        return True
    if not known.line:
        return False
    matching = len(re.findall(f"(?m)^{known.line}", "\n".join(lines)))
    return matching >= 3 and 4 * matching > len(lines)


def _refuse(known: _Refused, path: StrPath) -> NoReturn:
    raise UserError(f"{path} is {known.name}, which semkin does not read. {known.remedy}")


def _refuse_binary(raw: str, extension: str, path: StrPath) -> NoReturn:
    for known in _BINARY:
        if _is(known, raw, extension, []):
            _refuse(known, path)
    line = raw.count("\n", 0, raw.index("\0")) + 1
    raise UserError(
        f"{path}, line {line} has a NUL character, as binary files and UTF-16 do. Save the "
        "file as plain text in UTF-8, or remove its NULs."
    )


def _refuse_columns(lines: list[str], path: StrPath) -> None:
    """Refuse lines with words in several columns. A number before each sentence does no harm."""
    rows = [line.split("\t") for line in lines if not line.startswith(("<", "#"))]
    widths = Counter(len(row) for row in rows if row[1:] and sum(map(_has_word, row)) > 1)
    if not widths or max(widths.values()) < max(3, 0.7 * len(rows)):
        return
    if 2 * sum(" " in cell for row in rows for cell in row) < len(rows):
        _refuse(_MARKED_UP[-1], path)
    raise UserError(
        f"{path} is a table with words in several columns. Add a header row that calls the "
        "documents' column `text`."
    )


def _has_word(cell: str) -> bool:
    return bool(_LETTER.search(cell))
