"""The labels under which users' tables list a language: its codes and its names."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from unicodedata import normalize

from semkin.config.languages import aliases, lineage
from semkin.home import RESOURCES
from semkin.io.tables import read_records

# What the Unicode CLDR lacks, or has under another code than Wikipedia and fastText.
_SUPPLEMENT = {record["code"]: record for record in read_records(RESOURCES / "languages.tsv")}


def fold(label: object) -> str:
    return normalize("NFC", str(label).casefold()).replace("_", "-")


def find_language(labels: Sequence[str], language: str) -> list[int]:
    """Where the best of a language's labels are among folded ones. A variety may use its base's."""
    for choice in _choices(language):
        if found := [index for index, label in enumerate(labels) if label in choice]:
            return found
    return []


def english_name(language: str) -> str:
    """Or the code itself, for a variety or a language that has no known name."""
    names = (name for code in aliases(language) for name in islice(_names(code), 2))
    return next(filter(None, names), language)


def language_names(language: str) -> set[str]:
    """Its folded names, in English and in itself, without its codes."""
    return {fold(name) for name in _names(language) if name}


def language_labels(language: str) -> set[str]:
    return set().union(*_choices(language))


@cache
def _choices(language: str) -> list[set[str]]:
    choices = []
    for code in chain.from_iterable(map(aliases, lineage(language))):
        choices.append({fold(code), *language_names(code)})
        choices += [{iso} for iso in iso_codes(code)]
    return choices


def iso_codes(code: str) -> list[str]:
    """Three-letter codes, with that of a macrolanguage's standard member: est and ekk for et."""
    from babel.core import get_global

    if listed := _SUPPLEMENT.get(code, {}).get("iso"):
        return listed.split()
    shorter = get_global("language_aliases")
    found = sorted(iso for iso, short in shorter.items() if short == code and len(iso) == 3)
    return [code] * (len(code) == 3) + found


def _names(code: str) -> Iterator[str | None]:
    """The English ones come first, since they need no locale of the language's own."""
    from babel import Locale, localedata

    key = code.replace("-", "_")
    yield Locale("en").languages.get(key)
    yield from _SUPPLEMENT.get(code, {}).get("names", "").split(";")
    if localedata.exists(key) and key.count("_") <= 1:
        locale = Locale.parse(key)
        yield from (locale.english_name, locale.display_name)
