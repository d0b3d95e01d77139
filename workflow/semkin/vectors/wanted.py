"""The words to take from a file of vectors, however that file spells them."""

from collections.abc import Collection, Iterable, Sequence, Set
from copy import copy
from itertools import compress, count

from semkin.config.languages import base_language
from semkin.text.spelling import spelling_of

# ConceptNet Numberbatch holds many languages in one file, under keys such as /c/en/word.
_CONCEPTNET = "/c/"
_CONCEPTNET_CODES = {"nb": "no", "nn": "no", "bs": "sh", "hr": "sh", "sr": "sh"}
_CONCEPTNET_CODES |= {"id": "ms", "tl": "fil"}


class Wanted:
    """Every spelling of some entries, in any letter case."""

    def __init__(self, language: str, entries: Iterable[str]) -> None:
        self._spelling, base = spelling_of(language), base_language(language)
        codes = base, _CONCEPTNET_CODES.get(base, base)
        self._prefixes = {f"{_CONCEPTNET}{code}/" for code in codes}
        self._keys = self._prefixed(k for e in entries if e for k in self._spelling.entry_keys(e))

    def __contains__(self, word: str) -> bool:
        return self._spelling.fold(word) in self._keys

    def __or__(self, words: Set[str]) -> "Wanted":
        wider = copy(self)
        wider._keys = self._keys | self._prefixed(self._spelling.fold_all(list(words)))
        return wider

    def places(self, words: Sequence[str]) -> list[int]:
        """The positions of the wanted ones among `words`."""
        return list(compress(count(), map(self._keys.__contains__, self._spelling.fold_all(words))))

    def name(self, word: str) -> str:
        """A file's word without ConceptNet's prefix, or nothing if it is another language's."""
        if not word.startswith(_CONCEPTNET) or word.count("/") < 3:
            return word
        own = next(filter(word.startswith, self._prefixes), None)
        return word.removeprefix(own) if own else ""

    def _prefixed(self, keys: Iterable[str]) -> set[str]:
        return {prefix + key for key in keys for prefix in ("", *self._prefixes)}


Words = Wanted | Collection[str]  # The latter are exact spellings.
