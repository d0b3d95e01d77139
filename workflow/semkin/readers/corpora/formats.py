"""The formats of text that are read, and how a file's extension or first bytes choose one."""

import re
from collections.abc import Iterator
from importlib import import_module
from os import fspath
from typing import NamedTuple, NoReturn

from semkin.io.errors import UserError
from semkin.io.extras import require_extra
from semkin.io.files import StrPath
from semkin.readers.corpora.passages import Passage, Source, read_head
from semkin.readers.corpora.records import TEXT_FIELDS

_HEAD_BYTES = 4096


class Format(NamedTuple):
    """A format of text.

    Attributes:
        name: that of the module in this folder whose `read` yields its passages.
        start: a pattern of how its files start, whatever their extension.
        speed: about how many megabytes are tokenised in a second, to share files among workers.
        divisible: whether a worker can read an uncompressed file from the middle.
        scraped: whether its text may have stray HTML.
        needs: the library of the optional extra that has this format's name.
    """

    name: str
    extensions: str
    start: str
    speed: float
    divisible: bool = False
    scraped: bool = False
    needs: str = ""

    def read(self, source: Source) -> Iterator[Passage]:
        """Each module is imported only for a file that needs it."""
        if self.needs:
            require_extra(self.needs, self.name)
        passages: Iterator[Passage] = import_module(f"{__package__}.{self.name}").read(source)
        return passages


_PROLOG = r"(?:<!--(?s:.*?)-->\s*|<[?!][^>\[]*+(?:\[(?s:.*?)\]\s*)?>\s*)*+"

PLAIN = Format("plain", "txt text", "", 60, divisible=True, scraped=True)
TABLE = Format("delimited", "csv tsv", "", 40, scraped=True)
VERTICAL = Format("vertical", "vrt vert", "", 15)
FORMATS = (
    Format("parquet", "parquet", r"PAR1\W", 20, scraped=True, needs="pyarrow"),
    Format("mediawiki", "", rf"{_PROLOG}<mediawiki\b", 60),
    Format("tei", "tei", rf"{_PROLOG}<(?:\w+:)?(?:TEI|teiCorpus|cesDoc|cesCorpus)\b", 20),
    Format(
        "html", "html htm xhtml", rf"(?i:{_PROLOG}<html\b|<!doctype html)", 3, needs="trafilatura"
    ),
    Format(
        "conllu",
        "conllu conllup",
        r"# *(?:newdoc\b|sent_id *=|global\.columns *=)"
        r"|(?:#.*\n\s*)*+\d+(?:-\d+)?(?:\t[^\t\n]*+){9}(?:\n|$)",
        30,
    ),
    VERTICAL,
    Format("wikiextractor", "", r"<doc[ >]", 40, scraped=True),
    Format("jsonl", "jsonl ndjson json", r'(?:\[\s*)?\{\s*"', 50, divisible=True, scraped=True),
    Format("markdown", "md markdown qmd rmd", "", 3),
    TABLE,
    PLAIN,
)


class _Refused(NamedTuple):
    """A format that is not read, with a command that converts it."""

    name: str
    command: str
    extensions: str
    start: str = ""


_PANDOC = "pandoc --to plain --wrap none FILE > NEW.txt"
_OFFICE = "soffice --headless --convert-to"
_REFUSED = (
    _Refused("a PDF", "pdftotext FILE", "pdf", "%PDF-"),
    _Refused("a word processor's file", f"{_OFFICE} txt:Text FILE", "doc pages"),
    _Refused("a word processor's file", _PANDOC, "docx odt"),
    _Refused("a presentation", f"{_OFFICE} pdf FILE && pdftotext NEW.pdf", "ppt pptx odp"),
    _Refused("a workbook", f"{_OFFICE} csv FILE", "xls xlsx xlsm xlsb ods"),
    _Refused("an e-book", "ebook-convert FILE NEW.txt", "mobi azw3"),
    _Refused("an e-book", _PANDOC, "epub fb2"),
    _Refused(
        "a database",
        "sqlite3 -csv -header FILE 'SELECT * FROM texts' > NEW.csv",
        "sqlite",
        "SQLite format",
    ),
    _Refused("an Arrow table", "pyarrow.parquet.write_table", "arrow feather", "ARROW1"),
    _Refused("an archive", "bsdtar -xf FILE", "zip tar tgz 7z rar", r"PK\x03\x04"),
    _Refused("RTF", _PANDOC, "rtf", r"\{\\rtf"),
    _Refused(
        "LaTeX",
        _PANDOC,
        "tex ltx",
        r"(?:%.*\n\s*)*+\\(?:documentclass|usepackage|begin|chapter|section|title)\*?[\[{]",
    ),
    _Refused("a notebook or a document with markup", _PANDOC, "ipynb rst adoc mediawiki org"),
    _Refused(
        "subtitles",
        "sed -E '/-->|^[0-9]+.?$|^WEBVTT/d' FILE > NEW.txt",
        "srt vtt ssa sbv",
        r"WEBVTT|\[Script Info\]|\{\d+\}\{\d+\}|(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *-->",
    ),
    _Refused(
        "a Praat TextGrid",
        "sed -n 's/^ *text = //p' FILE > NEW.txt",
        "textgrid",
        'File type = "ooTextFile',
    ),
    _Refused(
        "a CHAT transcript",
        "grep '^[*]' FILE | cut -f 2 > NEW.txt",
        "cha",
        r"@(?:UTF8|Begin)\s*\n",
    ),
    _Refused("a web archive", "warcio extract --payload FILE OFFSET", "warc wet", r"WARC/\d"),
    _Refused(
        "a gettext catalogue",
        "msgexec -i FILE cat > NEW.txt",
        "po pot",
        r'(?:#.*\n\s*)*+msgid "',
    ),
    _Refused(
        "Toolbox or USFM text",
        r"sed -nE 's/^\\(tx|v) //p' FILE > NEW.txt",
        "usfm sfm",
        r"(?:\\[a-z_]+\d?\b.*\n\s*){3}",
    ),
    _Refused(
        "a bracketed treebank",
        r"sed -E 's/\([^ ()]*|\)//g' FILE > NEW.txt",
        "mrg",
        r"(?:\(\s*[A-Z-]*\s*)++\S+\)\)?\s*[()]",
    ),
    _Refused(
        "XML, but neither TEI, CES nor a MediaWiki dump",
        "xmllint --xpath 'string(/)' FILE > NEW.txt",
        "xml tmx eaf",
        r"<\?xml|<(?!(?:unk|s|p|b|i|br)>)[A-Za-z][\w:.-]*+(?:\s+[\w:-]+=|>(?s:.*?)</\w)",
    ),
)

_BY_EXTENSION: dict[str, Format | _Refused] = {
    extension: kind for kind in (*FORMATS, *_REFUSED) for extension in kind.extensions.split()
}
_SIGNED = [kind for kind in (*FORMATS, *_REFUSED) if kind.start]
_START = re.compile("|".join(f"(?P<_{n}>{kind.start})" for n, kind in enumerate(_SIGNED)))
_EXTENSION = re.compile(
    rf"(?i)(?:\.({'|'.join(_BY_EXTENSION)}))?(?:\.(?:gz|bz2|xz|zst))?$",
)
_TEXT_COLUMN = re.compile(
    r'(?i)([\t,;|])"?(?:text|content|sentence)"?(?:\1|$)|^"?(?:text|content|sentence)"?([\t,;|])'
)
_SHORT_HEADINGS = re.compile(r'"?\w*+(?: \w++)?"?([,;])(?:"?\w++(?: \w++)?"?\1?)++\n')
_TOKEN_LINE = re.compile(r"(?m)^[^\s<]\S*+(?:\t\S| [A-Z]{2})")
_TAG = re.compile(r"(?![IVXL]+$)[A-Z][A-Z$]{1,7}(?:[-.:_+]\w+)*")  # Of a part of speech.
_LETTER = re.compile(r"[^\W\d_]")
_WIKITEXT = re.compile(r"\[\[[^\[\]\n]+\]\]|\{\{[^{}\n]+\}\}")


def split_extension(name: str) -> tuple[str, str]:
    """A file's name without a known extension or that of its compression, and the extension."""
    found = _EXTENSION.search(name, max(len(name) - 14, 0))
    assert found
    return name[: found.start()], (found[1] or "").lower()


def detect_format(path: StrPath) -> Format:
    """A file's format. One that is not read is refused, with a command that converts it."""
    named = _BY_EXTENSION.get(extension := split_extension(fspath(path))[1])
    if not (head := read_head(path, _HEAD_BYTES * (16 if extension == "xml" else 1))):
        return PLAIN  # An empty file has no text, whatever its name.
    if isinstance(named, Format) and named is not PLAIN and extension != "json":
        return named
    # NULs go, so that XML in UTF-16 is known.
    start = head.replace(b"\0", b"").decode(errors="ignore").lstrip("\ufeff \t\r\n")
    start = start.replace("\r\n", "\n").replace("\r", "\n") if "\r" in start else start
    found = _START.match(start)
    signed = _SIGNED[int(str(found.lastgroup)[1:])] if found else None
    kind = named if isinstance(named, _Refused) and extension != "xml" else signed or named
    # The marks of structure in a vertical file look like XML, or like wikiextractor's.
    if (
        start[:1] == "<"
        and not (isinstance(kind, Format) and kind.name == "tei")
        and _is_vertical(start)
    ):
        return VERTICAL
    if isinstance(kind, _Refused):
        _refuse(kind, path)
    if kind and kind is not PLAIN:
        return kind
    if _has_header(start):
        return TABLE
    return VERTICAL if _is_vertical(start) else TABLE if _has_columns(start) else PLAIN


def _refuse(kind: _Refused, path: StrPath) -> NoReturn:
    raise UserError(
        f"{path} is {kind.name}, which semkin does not read. Convert it, as with `{kind.command}`."
    )


def refuse_markup(text: str, place: StrPath) -> None:
    """Refuse prose that is RTF, LaTeX or wikitext, whose markup would become words."""
    for kind in _REFUSED:
        if kind.name in ("RTF", "LaTeX") and re.match(kind.start, text):
            _refuse(kind, place)
    if 150 * (links := len(_WIKITEXT.findall(text))) > len(text) and links >= 5:
        command = "pandoc --from mediawiki --to plain --wrap none FILE > NEW.txt"
        _refuse(_Refused("wikitext", command, ""), place)


def _has_header(start: str) -> bool:
    """Whether a text has a table's header, and then mostly rows that fit it.

    Prose has spaces after its commas. A web page may open with a menu, but prose follows that.
    """
    lines = start.split("\n", 20)[:20]
    for row, line in enumerate(lines[:5]):
        named = (
            len(line) < 500
            and any(name in line.lower() for name in TEXT_FIELDS)
            and _TEXT_COLUMN.search(line)
        )
        if found := named or (not row and _SHORT_HEADINGS.match(start)):
            separator = found[1] or found[2]
            widths = [other.count(separator) for other in lines[row:] if other]
            fitting = 2 * sum(width >= widths[0] for width in widths[1:]) > len(widths) - 1
            if fitting and separator + " " not in (line if named else line + lines[1]):
                return True
    return False


def _has_columns(start: str) -> bool:
    """Whether the lines have words in several columns. A number before each sentence is none."""
    if start.count("\t") < 3:
        return False
    rows = [line.split("\t") for line in start.split("\n", 20)[:20] if line]
    worded = sum(sum(bool(_LETTER.search(cell)) for cell in row) > 1 for row in rows)
    return worded >= max(3, 0.9 * len(rows))


def _is_vertical(start: str) -> bool:
    """Whether nearly every line is a token and its tag, or else a mark such as `<s>`."""
    if not _TOKEN_LINE.search(start, 0, 30 if start[:1] != "<" else len(start)):
        return False
    lines = [line for line in start.split("\n") if line.strip() and line[0] != "<"]
    rows = [line.split("\t" if "\t" in line else " ") for line in lines]
    tags = [tag for row in rows for tag in row[1:3] if _TAG.fullmatch(tag)]
    few = max(map(len, rows), default=0) <= (20 if "\t" in start else 5)
    tabbed = sum("\t" in line and " " not in line.strip() for line in lines)
    if start[0] == "<" and tabbed > 0.8 * len(lines):
        return True
    short = tabbed > 0.8 * len(lines) or "\t" not in start
    return few and short and len(tags) >= max(3, 0.6 * len(rows)) and len(set(tags)) < len(tags)
