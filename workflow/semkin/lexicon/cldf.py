"""Published word lists in CLDF, such as NorthEuraLex, read from local files only."""

import csv
import json
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import Any

from csvw import TableGroup  # type: ignore[import-untyped]
from pycldf import Dataset  # type: ignore[import-untyped]

from semkin.config.languages import base_language
from semkin.config.names import find_language, fold, iso_codes, language_names
from semkin.io.errors import UserError
from semkin.io.files import READ_ERRORS, open_text
from semkin.io.progress import log
from semkin.lexicon.citation import bare_word, drop_annotations
from semkin.readers.tables.tables import check_bytes, tidy
from semkin.text.tokenizer import Tokenizer

Record = Mapping[str, str]

# For each field that we read, the columns that may hold it, by CLDF term or name, the best first.
_FIELDS = {
    "LanguageTable": {
        "id": "id",
        "name": "name",
        "iso": "iso639p3code",
        "glottocode": "glottocode",
    },
    "ParameterTable": {
        "id": "id",
        "name": "name",
        "pos": "partofspeech pos semanticcategory ontologicalcategory northeuralexgloss",
        "domain": "semanticfield domain",
    },
    "FormTable": {
        "language": "languagereference",
        "concepts": "parameterreference",
        # A form, and in some lists the value, is a transcription.
        "word": "nativescript originalscript orthography value form",
    },
}
_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "adv": "adverb", "num": "numeral"}
_LIST = "\0"  # Joins the items of a cell that has several.


class WordList:
    def __init__(self, path: Path) -> None:
        self.path = _find_metadata(path) if path.is_dir() else path
        with _faults(self.path):
            metadata = _read_metadata(self.path)
            if not _is_word_list(metadata):
                raise UserError(
                    f"{self.path} does not describe a CLDF word list. Give the folder that holds "
                    "one, or its metadata file, such as cldf/cldf-metadata.json."
                )
            for part, key in product((metadata, *metadata["tables"]), ("tableSchema", "dialect")):
                if isinstance(part.get(key), str):  # An address, which the library would fetch.
                    raise UserError(
                        f"{self.path} has a {key} at {part[key]}, and nothing is downloaded. Copy "
                        "it into the metadata."
                    )
            dataset = Dataset(TableGroup.from_file(self.path.absolute(), metadata))
            self._tables = {name: table for name in _FIELDS if (table := dataset.get(name))}
        if "FormTable" not in self._tables:
            raise UserError(f"{self.path} has no FormTable. Give a CLDF word list.")

    def files(self) -> list[Path]:
        return [self.path, *map(self._stored_file, self._tables)]

    def concepts(self, languages: Sequence[str]) -> Iterator[tuple[str, list[str], dict[str, str]]]:
        """Each concept's ID; its label, part of speech and domain; and its words."""
        varieties = list(self._records("LanguageTable")) or self._implied("language")
        chosen = {code: _choose_variety(varieties, code, self.path) for code in languages}
        wanted, forms = set(chosen.values()), defaultdict[tuple[str, str], list[str]](list)
        for form in self._records("FormTable"):
            if form["language"] in wanted:
                for concept in form["concepts"].split(_LIST):
                    forms[form["language"], concept] += _alternatives(form["word"])
        tokenizers = {code: Tokenizer(code) for code in languages}
        for about in list(self._records("ParameterTable")) or self._implied("concepts"):
            pos = about["pos"].rpartition("::")[2].lower()  # NorthEuraLex has Auge::N.
            words = {
                code: _first_word(forms[variety, about["id"]], code, tokenizers[code])
                for code, variety in chosen.items()
            }
            label = tidy(about["name"] or about["id"])
            yield about["id"], [label, _PARTS_OF_SPEECH.get(pos, pos), about["domain"]], words

    def _implied(self, field: str) -> list[Record]:
        """Stand-ins for the rows of a table that the list leaves out."""
        ids = (item for form in self._records("FormTable") for item in form[field].split(_LIST))
        return [defaultdict(str, id=item) for item in dict.fromkeys(ids)]

    def _file(self, component: str) -> Path:
        link = str(self._tables[component].url)
        if "://" in link:
            raise UserError(
                f"{self.path} has its {component} at {link}, and nothing is downloaded. Save that "
                "file beside the metadata, and make its `url` the file's name."
            )
        return self.path.parent / link

    def _stored_file(self, component: str) -> Path:
        """A large table is often published zipped."""
        file = self._file(component)
        if not (stored := next(filter(Path.is_file, (file, Path(f"{file}.zip"))), None)):
            raise UserError(f"{file} is missing, but {self.path} needs it. Copy the whole folder.")
        return stored

    def _records(self, component: str) -> Iterator[Record]:
        if not (table := self._tables.get(component)):
            return
        with _faults(stored := self._stored_file(component)):
            check_bytes(stored)
            headers = {
                _plain(str(name).rpartition("#")[2]): column.header
                for column in table.tableSchema.columns
                for name in (column.header, column.propertyUrl)
            }
            fields = {
                field: [headers[name] for name in names.split() if name in headers]
                for field, names in _FIELDS[component].items()
            }
            for row in table.iterdicts(fname=self._file(component).absolute()):
                yield {
                    field: _text(next(filter(None, map(row.get, columns)), ""))
                    for field, columns in fields.items()
                }


@contextmanager
def _faults(path: Path) -> Iterator[None]:
    """The libraries meet malformed files with errors of many types."""
    malformed = ValueError, LookupError, TypeError, AttributeError, AssertionError, RecursionError
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (*malformed, *READ_ERRORS, csv.Error, zipfile.BadZipFile) as error:
        raise UserError(
            f"{path} is not valid CLDF: {str(error)[:200]}. Download the list again, or look for "
            "the fault with `cldf validate`."
        ) from None


def _read_metadata(path: Path) -> Any:
    with _faults(path), open_text(path) as stream:
        check_bytes(path)
        return json.load(stream)


def _is_word_list(metadata: Any) -> bool:
    return isinstance(metadata, dict) and str(metadata.get("dc:conformsTo")).endswith("#Wordlist")


def _find_metadata(folder: Path) -> Path:
    files = sorted([*folder.glob("*metadata.json"), *folder.glob("cldf/*metadata.json")])
    found = [file for file in files if _is_word_list(_read_metadata(file))]
    if len(found) != 1:
        raise UserError(
            f"{folder} holds {len(found) or 'no'} CLDF word lists. Set `lexicon` to a table, or to "
            f"a list's metadata file, such as {found[0] if found else 'cldf/cldf-metadata.json'}."
        )
    return found[0]


def _text(value: object) -> str:
    return _LIST.join(map(str, value)) if isinstance(value, list) else str(value)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def _choose_variety(varieties: Sequence[Record], code: str, path: Path) -> str:
    """The ID of the one variety that a code stands for."""
    base = base_language(code)
    suffix, isos = _plain(code.removeprefix(base)), iso_codes(base)
    names = language_names(base)
    named = [v for v in varieties if fold(v["name"]) in names]
    coded = [v for v in varieties if v["iso"] in isos] or [
        v for v in varieties if not v["iso"] and _identifies(v, base)
    ]
    exact = [
        [v for v in varieties if code != base and fold(v["id"]) == fold(code)],
        [v for v in coded or named if suffix and suffix == _plain(v["id"])],
        [v for v in varieties if suffix and suffix in (_plain(v["name"]), v["glottocode"])],
    ]
    found = next(filter(None, [*exact, [v for v in coded if v in named], coded, named]), [])
    if not found:
        raise UserError(
            f"{path} has no language for {code}. If it is there under another code, add its "
            f"Glottocode or name as a suffix, as in {base}-abcd1234; if not, take it out of "
            "`languages`."
        )
    if len(found) > 1:
        options = ", ".join(f"{base}-{_plain(v['id'])} ({v['name']})" for v in found[:20])
        raise UserError(
            f"{path} has {len(found)} varieties for {code}. Choose one in `languages`: {options}."
        )
    if suffix and not any(exact):
        log.warning(
            "%s has no variety of its own in %s, so it takes %s", code, path, found[0]["name"]
        )
    return found[0]["id"]


def _identifies(variety: Record, language: str) -> bool:
    """An ID may be a code, unless it repeats a name: Wa is not `wa`, which is Walloon."""
    label = fold(variety["id"])
    if label == fold(variety["name"]) and not variety["id"].islower():
        return label in language_names(language)
    return bool(find_language([label], language))


def _alternatives(value: str) -> list[str]:
    """The forms that a value lists, without what it has in brackets."""
    forms = re.split(f"[,;/~，；／、{_LIST}]", drop_annotations(value))
    return list(filter(None, map(tidy, forms)))


def _first_word(forms: Sequence[str], language: str, tokenizer: Tokenizer) -> str:
    """The first form that is a single word; failing that, the first, for the list of drops."""
    forms = [bare_word(form, language) for form in forms]
    whole = (form for form in forms if "-" not in form and len(tokenizer.words(form)) == 1)
    return next(whole, forms[0] if forms else "")
