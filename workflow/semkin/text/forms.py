"""A user's table of forms and the words to count them under, which overrules spelling and lemmas.

It has the columns `form` and `word`, as a run's forms.tsv does, and may have one for `language`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from semkin.config.languages import lineage
from semkin.config.names import find_language, fold
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.readers.tables.header import find_header, header_score
from semkin.readers.tables.tables import Row, read_table
from semkin.text.tokenizer import Tokenizer

_FORM, _WORD, _LANGUAGE = r"(?:word[ -]?)?forms?", r"words?|lemmas?", r"lang(?:uage)?"
_APART = "\0"  # Ends the key of a spelling that the table keeps apart from the others.


class FormTable:
    """`rows` has each form's word. Letter case matters only between rows that differ in no more."""

    def __init__(self, rows: Mapping[str, str], tokenizer: Tokenizer) -> None:
        self.rows, self._tokenizer, lower = rows, tokenizer, tokenizer.lower
        self._any_case = {lower(form): word for form, word in rows.items()}
        self._same_start = {(lower(form), form[0].isupper()): word for form, word in rows.items()}
        self._apart = {lower(form) for form, word in rows.items() if lower(form) == lower(word)}

    def joined(self, others: Sequence["FormTable"]) -> "FormTable":
        """With the other tables' rows for the forms that this one lacks."""
        tables = reversed([self, *others])
        return FormTable({f: w for each in tables for f, w in each.rows.items()}, self._tokenizer)

    def word(self, form: str) -> str | None:
        """The word that the table gives a form, if any."""
        if (small := self._tokenizer.lower(form)) not in self._any_case:
            return None
        alike = self._same_start.get((small, form[0].isupper()))
        return self.rows.get(form) or alike or self._any_case[small]

    def keys(self, forms: Sequence[str]) -> list[str]:
        """The tokeniser's keys, except that a form listed as its own word shares its key with none.

        That keeps Russian `нёбо` (palate) from `небо` (sky), which are otherwise one spelling.
        """
        keys = self._tokenizer.keys(forms)
        if not (self._apart and forms):
            return keys
        lowered = self._tokenizer.lower("\n".join(forms)).split("\n")
        pairs = zip(lowered, keys, strict=True)
        return [small + _APART if small in self._apart else key for small, key in pairs]


def read_forms(path: StrPath, tokenizer: Tokenizer, shared: bool = False) -> FormTable:
    """Read and check the rows for the tokeniser's language.

    A table that is `shared` by different languages must say which language each row is for.
    """
    rows, places = dict[str, str](), dict[str, str]()
    for place, cells in _read_rows(path, tokenizer.language, shared):
        if not all(cells):
            raise UserError(
                f"{place} has only {''.join(cells)!r}. Give both a form and its word. To keep a "
                "form apart, give the form as its word too."
            )
        form, word = (_one_word(cell, tokenizer, place) for cell in cells)
        if tokenizer.lower(rows.setdefault(form, word)) != tokenizer.lower(word):
            raise UserError(
                f"{place} counts {form!r} under {word!r}, but {places[form]} counts it under "
                f"{rows[form]!r}. Keep one of these rows."
            )
        places.setdefault(form, place.rpartition(", ")[2])
    stopped = (tokenizer.are_stop_words(tokenizer.keys([*each])) for each in (rows, rows.values()))
    if lost := [form for form, stop, meant in zip(rows, *stopped, strict=True) if stop > meant]:
        log.warning(
            "warning: %s, %s: %r is a stop word, so it is not counted. To count it, give a stop "
            "list without it in corpus.stop_words",
            *(path, places[lost[0]], lost[0]),
        )
    return FormTable(rows, tokenizer)


def _read_rows(path: StrPath, language: str, shared: bool) -> Iterator[tuple[str, list[str]]]:
    """Each row's place, with its form and its word."""
    table = read_table(path, partial(header_score, rate=_is_header), "\t,;| ")
    if not (header := find_header(table.rows, _is_header)):
        raise UserError(
            f"{table.source} has no header with `form` and `word`. Put those over the forms, and "
            "over the words to count them under."
        )
    columns = [_column(header, _FORM), _column(header, _WORD)]
    rows = [row for row in table.rows if row.line > header.line and row.cells != header.cells]
    rows = [row for row in rows if not str(row.at(0)).startswith("#")]
    rows = [row for row in rows if any(row.at(column) != "" for column in columns)]
    if (marked := _column(header, _LANGUAGE)) is not None:
        if unmarked := next((row for row in rows if row.at(marked) == ""), None):
            raise UserError(f"{table.place(unmarked)} has no language. Give its code.")
        labels = sorted({fold(row.at(marked)) for row in rows})
        meant = {labels[n] for code in lineage(language) for n in find_language(labels, code)}
        rows = [row for row in rows if fold(row.at(marked)) in meant]
    elif shared:
        raise UserError(
            f"{table.source} is given for several languages. Say which it is for, as in "
            f"corpus.forms: {{{language}: PATH}}, or add a column `language`."
        )
    for row in rows:
        yield table.place(row), [table.text(row, column, language) for column in columns]


def _is_header(row: Row) -> bool:
    return None not in (_column(row, _FORM), _column(row, _WORD))


def _column(header: Row, heading: str) -> int | None:
    return next((c for c in header.filled if re.fullmatch(heading, fold(header.at(c)))), None)


def _one_word(cell: str, tokenizer: Tokenizer, place: str) -> str:
    joined = "_".join(cell.split()) if "syllables" in tokenizer.spelling.traits else cell
    runs = tokenizer.runs(joined)
    if len(runs) != 1 or (not tokenizer.tokenized and any(map(str.isdecimal, cell))):
        read = f", since it is read as {' + '.join(runs)}" if runs else ""
        raise UserError(
            f"{place}: {cell[:60]!r} is not one word{read}. Remove that row, or change the word "
            "in the corpus itself."
        )
    return runs[0]
