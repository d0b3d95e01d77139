"""Decide which rows to read from a file of vectors, however that file spells or tags its words."""

from collections.abc import Collection, Iterable, Sequence, Set
from copy import copy
from itertools import compress, count

from semkin.config.languages import base_language
from semkin.text.lookup import untagged
from semkin.text.spelling import spelling_of

# ConceptNet Numberbatch holds many languages in one file, under keys such as /c/en/word.
_CONCEPTNET = "/c/"
_CONCEPTNET_CODES = {"nb": "no", "nn": "no", "bs": "sh", "hr": "sh", "sr": "sh"}
_CONCEPTNET_CODES |= {"id": "ms", "tl": "fil"}


class Wanted:
    """Matches every spelling of some entries, in any letter case and with any part of speech."""

    def __init__(self, language: str, entries: Iterable[str]) -> None:
        self.spelling, base = spelling_of(language), base_language(language)
        codes = base, _CONCEPTNET_CODES.get(base, base)
        self._prefixes = {f"{_CONCEPTNET}{code}/" for code in codes}
        keys = [key for e in entries if e for key in self.spelling.entry_keys(untagged(e))]
        self._keys = self._prefixed([*keys, *map(self.spelling.in_capitals, keys)])

    def __contains__(self, word: str) -> bool:
        return bool(self.places([word]))

    def __or__(self, words: Set[str]) -> "Wanted":
        wider = copy(self)
        wider._keys = self._keys | self._prefixed(self.spelling.fold_all([*map(untagged, words)]))
        return wider

    def places(self, words: Sequence[str]) -> list[int]:
        """The positions of the wanted ones among `words`."""
        keys = self.spelling.fold_all([w if w.isalpha() else untagged(w) for w in words])
        return list(compress(count(), map(self._keys.__contains__, keys)))

    def name(self, word: str) -> str:
        """A file's word without ConceptNet's prefix, or nothing if it is another language's."""
        if not word.startswith(_CONCEPTNET) or word.count("/") < 3:
            return word
        prefix = next(filter(word.startswith, self._prefixes), None)
        return word.removeprefix(prefix) if prefix else ""

    def _prefixed(self, keys: Iterable[str]) -> set[str]:
        return {prefix + key for key in keys for prefix in ("", *self._prefixes)}


Words = Wanted | Collection[str]  # The latter are exact spellings.


def places_of(wanted: Words, words: Sequence[str]) -> list[int]:
    """The positions of the wanted ones among `words`."""
    if isinstance(wanted, Wanted):
        return wanted.places(words)
    return list(compress(count(), map(set(wanted).__contains__, words)))
