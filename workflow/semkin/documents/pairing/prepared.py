"""A collection without its duplicates and boilerplate, and the features that pairing compares."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from unicodedata import normalize

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semkin.documents.features.bags import Bags, count_rows
from semkin.documents.features.cognates import sound_keys
from semkin.documents.features.duplicates import (
    BOILERPLATE_DOCUMENTS,
    first_copies,
    first_versions,
    without_boilerplate,
)
from semkin.documents.features.stemmers import choose_stemmer
from semkin.documents.features.texts import PREFIX, AnalysedTexts, Analyser
from semkin.text.spelling import spelling_of

TERM_LETTERS = (4, 6)

_SHORTEST_ROOT = 3
_FOREIGN_RATIO = 3
# The Jaccard similarity of two versions of a page, before and after all boilerplate is gone.
_CLOSE, _LOOSE, _MOST_VERSIONS = 0.6, 0.4, 20
_AS_FULL = 0.98  # Of the longest version, so that an added date does not displace the first.


@dataclass(frozen=True)
class PreparedCollection:
    """The documents that can be paired.

    Attributes:
        words: the word of each id in `texts`.
        rows: each text's index in the user's collection.
        set_aside: how many documents were left out, by reason.
    """

    analyser: Analyser
    words: list[str]
    texts: AnalysedTexts
    rows: NDArray[np.int64]
    set_aside: dict[str, int] = field(default_factory=dict)

    @classmethod
    def read(cls, language: str, documents: Sequence[str]) -> "PreparedCollection":
        """Drop boilerplate, and keep the fullest of each document's copies and versions.

        Copies go first, or a much copied text would pass for boilerplate, and again afterwards.
        """
        stemmer = choose_stemmer(language)
        analyser = Analyser(language, False, [], None if stemmer == PREFIX else stemmer)
        words, texts = analyser.encode(documents)
        kept = cls(analyser, words, texts, np.arange(len(documents)))
        kept = kept._fullest(first_copies(texts), texts)
        # Pages are not versions of each other for what a whole site puts on them.
        many = int(np.clip(len(kept) // 4, BOILERPLATE_DOCUMENTS, _MOST_VERSIONS))
        bodies = without_boilerplate(kept.texts, many)
        kept = kept._fullest(first_versions(bodies, _CLOSE), bodies)
        kept = replace(kept, texts=without_boilerplate(kept.texts))
        kept = kept._fullest(first_copies(kept.texts), kept.texts)
        kept = kept._fullest(first_versions(kept.texts, _LOOSE), kept.texts)
        return kept._keep(np.diff(kept.texts.bounds) > 0, "empty or all boilerplate")

    def __len__(self) -> int:
        return len(self.rows)

    def _fullest(self, groups: NDArray[np.int64], texts: AnalysedTexts) -> "PreparedCollection":
        """Keep the document of each group that has the most words in `texts`."""
        lengths, longest = np.diff(texts.bounds), np.zeros(len(self), np.int64)
        np.maximum.at(longest, groups, lengths)
        full = np.flatnonzero(lengths >= _AS_FULL * longest[groups])
        chosen = full[np.unique(groups[full], return_index=True)[1]]
        return self._keep(np.isin(np.arange(len(self)), chosen), "copies or shorter versions")

    def _keep(self, kept: NDArray[np.bool_], reason: str) -> "PreparedCollection":
        if kept.all():
            return self
        aside = self.set_aside | {reason: self.set_aside.get(reason, 0) + int((~kept).sum())}
        texts = self.texts.take(np.flatnonzero(kept))
        return replace(self, texts=texts, rows=self.rows[kept], set_aside=aside)

    def without_language_of(self, other: "PreparedCollection") -> "PreparedCollection":
        """Without untranslated pages, most of whose words are far commoner in `other`."""
        frequencies = dict(zip(other.words, other._frequencies(), strict=True))
        there = np.array([frequencies.get(word, 0) for word in self.words])
        foreign = (there > _FOREIGN_RATIO * self._frequencies())[self.texts.ids]
        counts = np.diff(np.append(0, foreign.cumsum())[self.texts.bounds])
        return self._keep(2 * counts <= np.diff(self.texts.bounds), "untranslated")

    def _frequencies(self) -> NDArray[np.float64]:
        counts = np.bincount(self.texts.ids, minlength=len(self.words))
        return counts / max(len(self.texts.ids), 1)

    def features(self, word_features: csr_array) -> csr_array:
        """The matrix of documents by features, given that of words by features.

        A value is two numbers held as a complex one, so that both follow it through SciPy. The
        real part is the feature's weight, here the root of its count. The imaginary part is its
        mean position, from 0 at the document's start to 1 at its end.
        """
        matrix = self._counts_and_positions @ word_features
        matrix.data.imag /= matrix.data.real
        np.sqrt(matrix.data.real, out=matrix.data.real)
        return matrix

    @cached_property
    def _counts_and_positions(self) -> csr_array:
        bounds, lengths = self.texts.bounds, np.diff(self.texts.bounds)
        steps = np.arange(bounds[-1]) - np.repeat(bounds[:-1], lengths) + 0.5
        values = np.ones(len(steps), np.complex64)
        values.imag = steps / np.repeat(lengths, lengths)
        return count_rows(self.texts.ids, bounds, len(self.words), values)

    @cached_property
    def log_lengths(self) -> NDArray[np.float64]:
        """The logarithm of each document's number of letters, smoothed for very short ones."""
        letters = self._counts_and_positions.real @ np.array(list(map(len, self.words)))
        return np.asarray(np.log(20 + letters))

    @cached_property
    def _letters(self) -> list[str]:
        """The words decomposed, so that a Korean syllable counts as several letters."""
        return [normalize("NFD", word) for word in self.words]

    def sounds(self) -> Bags:
        return Bags.of_lists(sound_keys(self.words))

    def numbers(self) -> Bags:
        """Each number in ASCII digits."""
        return Bags.of_lists(
            [[anyascii(w).lstrip("0")] if w.isdecimal() else [] for w in self.words]
        )

    def terms(self) -> Bags:
        """Each word's prefixes, which stand for it whatever its ending."""
        return Bags.of_lists([list({w[:size] for size in TERM_LETTERS}) for w in self._letters])

    def concepts(self, entries: Sequence[str]) -> Bags:
        """Each word's rows in a lexicon's column, found by the word, its stem or a prefix."""
        spelling = spelling_of(self.analyser.language)
        keys = [(n, key) for n, entry in enumerate(entries) for key in spelling.entry_keys(entry)]
        keys = [(row, key) for row, key in keys if key]
        stems = self.analyser.stem([key for _, key in keys])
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


Collections = tuple[PreparedCollection, PreparedCollection]
