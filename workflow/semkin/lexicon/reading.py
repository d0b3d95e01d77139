"""Read a lexicon as users save one: a row per concept and a column per language."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import eq
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from semkin.config.languages import base_language
from semkin.config.names import english_name, find_language, fold
from semkin.home import RESOURCES
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.lexicon.citation import bare_word
from semkin.readers.tables.header import find_header, header_score
from semkin.readers.tables.tables import Row, Table, read_table

if TYPE_CHECKING:
    from semkin.lexicon.cldf import WordList

BUNDLED = RESOURCES / "lexicon.tsv"
MAX_CONCEPTS = 10_000

DESCRIPTIONS = ("concept", "pos", "domain")

_OR_INDUCE = (
    "If you have a text in translation, `lexicon: induce` or the command `semkin lexicon` finds "
    "the words in it."
)


class Concept(NamedTuple):
    label: str
    pos: str
    domain: str
    entries: dict[str, str]  # By language: as written, but without brackets or a `to` before.


def read_lexicon(path: StrPath, languages: Sequence[str]) -> list[Concept]:
    """Read the words of `languages`. A concept with no label takes its first language's word."""
    concepts: dict[str, Concept] = {}
    published = _word_list(Path(path))
    found = published.concepts(languages) if published else _read_rows(path, languages)
    for place, (label, pos, domain), entries in found:
        label = label or entries[languages[0]] or place
        while label in concepts:
            label += f" ({place})"
        words = {code: bare_word(entry, code) for code, entry in entries.items()}
        concepts[label] = Concept(label, pos, domain, words)
        if len(concepts) > MAX_CONCEPTS:
            raise UserError(f"{path} has more than {MAX_CONCEPTS:,} concepts. Choose fewer.")
    return list(concepts.values())


def lexicon_files(path: StrPath) -> list[Path]:
    """The files that decide what `read_lexicon` returns."""
    published = _word_list(Path(path))
    return published.files() if published else [Path(path)]


def _word_list(path: Path) -> "WordList | None":
    if not path.is_dir() and path.suffix.lower() != ".json":
        return None
    from semkin.lexicon.cldf import WordList  # Its libraries are slow to load.

    return WordList(path)


def _read_rows(
    path: StrPath, languages: Sequence[str]
) -> Iterator[tuple[str, list[str], dict[str, str]]]:
    """Each row's place; its label, part of speech and domain; and its words."""
    rate = partial(_languages_named, languages)
    table = read_table(path, partial(header_score, rate=rate))
    if not (header := find_header(table.rows, rate)):
        raise UserError(
            f"{table.source}: no header names the languages {', '.join(languages)}. Start the "
            "table with a row of language codes, separated by tabs, commas or semicolons."
            + f" {_OR_INDUCE}"
            * (Path(path) == BUNDLED)
        )
    names = list(map(fold, header.cells))
    described = [
        _only([i for i, name in enumerate(names) if name == wanted], wanted, table, header)
        for wanted in DESCRIPTIONS
    ]
    columns = _language_columns(table, header, languages, described)
    width = 1 + max(index or 0 for index in (*described, *columns.values()))
    for row in table.rows:
        repeats_header = len(row.cells) == len(names) and all(map(eq, map(fold, row.cells), names))
        if row.line <= header.line or repeats_header:
            continue
        # A first cell alone is a subheading or a footnote; it is dropped for want of words.
        if row.filled[-1] >= len(names) or (len(row.cells) < width and row.filled != [0]):
            raise UserError(
                f"{table.place(row)} has {len(row.cells)} cells and the header has {len(names)}, "
                "so its words may be in the wrong columns. Give it one cell for each, empty or not."
            )
        entries = {code: table.text(row, column, code) for code, column in columns.items()}
        yield f"line {row.line}", [_description(row, column) for column in described], entries


def _description(row: Row, column: int | None) -> str:
    cell = row.at(column)
    return fold(cell) if isinstance(cell, bool) else str(cell)


def _languages_named(languages: Sequence[str], row: Row) -> float:
    """How many of the languages a row names. Codes count for more, since a title may have names."""
    names = list(map(fold, row.cells))
    named = sum(bool(find_language(names, code)) for code in languages)
    return named + any(fold(code) in names for code in languages) / 2


def _language_columns(
    table: Table, header: Row, languages: Sequence[str], described: Sequence[int | None]
) -> dict[str, int]:
    names, columns = list(map(fold, header.cells)), {}
    for code in languages:
        if (column := _only(find_language(names, code), code, table, header)) is None:
            raise UserError(
                f"{table.place(header)}: no column for {code}; the header has "
                f"{', '.join(filter(None, names))[:200]}. Add that column, name your own lexicon "
                f"with the setting `lexicon`, or take the language out of `languages`. {_OR_INDUCE}"
            )
        columns[code] = column
    spare = [names[i] for i in header.filled if i not in (*described, *columns.values())]
    for code, column in columns.items():
        base = base_language(code)
        if code == base or column not in find_language(names, base):
            continue
        # Only a column that could be meant for it is worth a warning, such as en_1900 for en-old.
        if unused := [name for name in spare if not _names_another_language(name, base)]:
            log.warning(
                "%s has no column of its own, so it takes its base's; not used: %s",
                code,
                ", ".join(unused),
            )
    return columns


def _names_another_language(heading: str, language: str) -> bool:
    code = base_language(heading)
    return code != language and english_name(code) != code


def _only(columns: Sequence[int], name: str, table: Table, header: Row) -> int | None:
    if len(columns) > 1:
        raise UserError(f"{table.place(header)}: two columns are for {name}. Keep one.")
    return columns[0] if columns else None
