"""A collection made ready for pairing, and the features that its words can share with another's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from unicodedata import normalize

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semkin.documents.features.bags import Bags, count_rows
from semkin.documents.features.repeats import (
    BOILERPLATE_DOCUMENTS,
    first_versions,
    originals,
    without_boilerplate,
)
from semkin.documents.features.spelling import sound_keys
from semkin.documents.features.stemmers import choose_stemmer
from semkin.documents.features.texts import PREFIX, Analyser, Texts
from semkin.text.spelling import spelling_of

TERM_LETTERS = (4, 6)

_SHORTEST_ROOT = 3
_FOREIGN_RATIO = 3
# How alike versions are, before and after all boilerplate is gone.
_CLOSE, _LOOSE, _MOST_VERSIONS = 0.6, 0.4, 20


@dataclass(frozen=True)
class Side:
    """`rows` are the places of `texts` in the user's collection, and `words` names their ids."""

    analyser: Analyser
    words: list[str]
    texts: Texts
    rows: NDArray[np.int64]

    @classmethod
    def read(cls, language: str, documents: Sequence[str]) -> "Side":
        """Without boilerplate, and with the first of each document's copies and versions.

        Those go first, or a much copied text would pass for boilerplate, and again afterwards.
        """
        stemmer = choose_stemmer(language)
        analyser = Analyser(language, False, [], None if stemmer == PREFIX else stemmer)
        words, encoded = analyser.encode(documents)
        side = cls(analyser, words, analyser.texts(words, encoded), np.arange(len(documents)))
        side = side._first_of(originals(side.texts))
        # Pages are not versions of each other for what a whole site puts on them.
        many = int(np.clip(len(side) // 4, BOILERPLATE_DOCUMENTS, _MOST_VERSIONS))
        side = side._first_of(first_versions(without_boilerplate(side.texts, many), _CLOSE))
        side = replace(side, texts=without_boilerplate(side.texts))
        side = side._first_of(originals(side.texts))
        return side._first_of(first_versions(side.texts, _LOOSE))

    def __len__(self) -> int:
        return len(self.rows)

    def _first_of(self, firsts: NDArray[np.int64]) -> "Side":
        first = firsts == np.arange(len(self))
        return self._keep(first & (np.diff(self.texts.bounds) > 0))

    def _keep(self, kept: NDArray[np.bool_]) -> "Side":
        return replace(self, texts=self.texts.take(np.flatnonzero(kept)), rows=self.rows[kept])

    def without_language_of(self, other: "Side") -> "Side":
        """Without untranslated pages, most of whose words are far commoner on the other side."""
        theirs = dict(zip(other.words, other._frequencies(), strict=True))
        there = np.array([theirs.get(word, 0) for word in self.words])
        foreign = np.append(
            0, (there > _FOREIGN_RATIO * self._frequencies())[self.texts.ids].cumsum()
        )
        return self._keep(2 * np.diff(foreign[self.texts.bounds]) <= np.diff(self.texts.bounds))

    def _frequencies(self) -> NDArray[np.float64]:
        counts = np.bincount(self.texts.ids, minlength=len(self.words))
        return counts / max(len(self.texts.ids), 1)

    def profiles(self, of_words: csr_array) -> csr_array:
        """Each document's features, given each word's.

        A value is two numbers held as a complex one, so that both follow it through SciPy. The
        real part is the feature's weight, here the root of its count. The imaginary part is its
        mean position, from 0 at the document's start to 1 at its end.
        """
        matrix = self._placed_words @ of_words
        matrix.data.imag /= matrix.data.real
        np.sqrt(matrix.data.real, out=matrix.data.real)
        return matrix

    @cached_property
    def _placed_words(self) -> csr_array:
        bounds, lengths = self.texts.bounds, np.diff(self.texts.bounds)
        steps = np.arange(bounds[-1]) - np.repeat(bounds[:-1], lengths) + 0.5
        values = np.ones(len(steps), np.complex64)
        values.imag = steps / np.repeat(lengths, lengths)
        return count_rows(self.texts.ids, bounds, len(self.words), values)

    @cached_property
    def log_lengths(self) -> NDArray[np.float64]:
        """Of each document's number of letters."""
        return np.asarray(
            np.log(20 + self._placed_words.real @ np.array(list(map(len, self.words))))
        )

    @cached_property
    def _letters(self) -> list[str]:
        """Decomposed, so that a Korean syllable counts as the letters that it is."""
        return [normalize("NFD", word) for word in self.words]

    def sounds(self) -> Bags:
        return Bags.of_lists(sound_keys(self.words))

    def numbers(self) -> Bags:
        """Whatever script their digits are in."""
        return Bags.of_lists(
            [[anyascii(w).lstrip("0")] if w.isdecimal() else [] for w in self.words]
        )

    def terms(self) -> Bags:
        """Each word's beginnings, which stand for it whatever its ending."""
        return Bags.of_lists([list({w[:size] for size in TERM_LETTERS}) for w in self._letters])

    def concepts(self, entries: Sequence[str]) -> Bags:
        """Each word's rows in a lexicon's column: by itself, its stem, or its longest beginning."""
        spelling = spelling_of(self.analyser.language)
        keys = [
            (row, key) for row, entry in enumerate(entries) for key in spelling.entry_keys(entry)
        ]
        keys = [(row, key) for row, key in keys if key]
        stems = self.analyser.texts([key for _, key in keys], []).stem_names
        by_key, by_stem, by_root = (defaultdict[str, list[str]](list) for _ in range(3))
        for (row, key), stem in zip(keys, stems, strict=True):
            by_key[key].append(str(row))
            by_stem[stem].append(str(row))
            root = normalize("NFD", spelling.uncited(key))
            by_root[root[: max(len(root) - 1, _SHORTEST_ROOT + 1)]].append(str(row))

        def find(word: str, stem: str, letters: str) -> list[str]:
            if rows := by_key.get(word) or by_stem.get(stem):
                return rows
            for size in range(min(len(letters), longest), _SHORTEST_ROOT, -1):
                if rows := by_root.get(letters[:size]):
                    return rows
            return []

        longest = max(map(len, by_root), default=0)
        return Bags.of_lists(list(map(find, self.words, self.texts.stem_names, self._letters)))
