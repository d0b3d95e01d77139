"""Analyse texts for retrieval: tokenise them, drop stop words, and stem the rest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

import numpy as np
import regex
import Stemmer
from numpy.typing import NDArray

from semkin.documents.features.bags import Bags, count_rows
from semkin.documents.features.cognates import spelling_keys
from semkin.documents.features.first_tokenizer import first_words
from semkin.io.errors import UserError
from semkin.text import encoding
from semkin.text.spelling import VERSION
from semkin.text.tokenizer import Tokenizer

PREFIX = "prefix"  # The stemmer for any language: it keeps a word's first letters.
PREFIX_LETTERS = 5

_NUMBER = re.compile(r"\d+")
# Longer than nearly any word of these scripts. Japanese loans, in katakana, can be long.
_CLAUSE = regex.compile(
    r"(?:[\p{Han}\p{Hiragana}][\p{Katakana}ー、。，]*+){8}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{25}"
)


@dataclass(frozen=True)
class AnalysedTexts:
    """Texts as word ids: text i is `ids[bounds[i]:bounds[i + 1]]`. The rest is by word id."""

    ids: NDArray[np.int32]
    bounds: NDArray[np.int64]
    stem_names: list[str]  # Empty for a number, which has keys only.
    word_stems: Bags
    word_keys: Bags

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def sequences(self) -> list[NDArray[np.int32]]:
        return [self.ids[start:stop] for start, stop in pairwise(self.bounds.tolist())]

    def with_sequences(self, sequences: Sequence[NDArray[np.int32]]) -> "AnalysedTexts":
        ids = np.concatenate([self.ids[:0], *sequences])
        return replace(self, ids=ids, bounds=np.cumsum([0, *map(len, sequences)]))

    def take(self, rows: Iterable[int]) -> "AnalysedTexts":
        return self.with_sequences([self.ids[self.bounds[r] : self.bounds[r + 1]] for r in rows])

    def cut(self, pieces: int) -> "AnalysedTexts":
        """Cut each text into equal pieces."""
        shares = np.diff(self.bounds)[:, None] * np.arange(pieces) // pieces
        return replace(self, bounds=np.append(self.bounds[:-1, None] + shares, self.bounds[-1]))

    def stems(self) -> Bags:
        return self._count(self.word_stems)

    def keys(self) -> Bags:
        return self._count(self.word_keys)

    def _count(self, of_words: Bags) -> Bags:
        words = count_rows(self.ids, self.bounds, len(self.stem_names))
        return Bags(of_words.features, words @ of_words.matrix)


@dataclass(frozen=True)
class Analyser:
    """How one language's text is read. A model stores it, so that queries are read alike."""

    language: str
    tokenized: bool
    stop_words: list[str]
    stemmer: str | None  # A Snowball algorithm, or `PREFIX`.
    tokenizer: int = VERSION

    @classmethod
    def stored(cls, facts: Mapping[str, Any]) -> "Analyser":
        """From `asdict`. The first models did not name their tokeniser's version."""
        analyser = cls(**{"tokenizer": 1, **facts})
        if analyser.tokenizer > VERSION:
            raise UserError("This model was fitted with a newer tokeniser. Upgrade semkin.")
        return analyser

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(self.language, self.tokenized, "off", self.stop_words, self.tokenizer)

    def words(self, text: str) -> list[str]:
        """A text's words, stop words among them."""
        if self.tokenizer == 1:
            return first_words(self.language, self.tokenized, text)
        return self._tokenizer.words(text)

    def analyse(self, texts: Sequence[str]) -> AnalysedTexts:
        return self.encode(texts)[1]

    def encode(self, texts: Sequence[str]) -> tuple[list[str], AnalysedTexts]:
        """The distinct words and numbers, and the texts, whose ids are places in that list."""

        def spaced(chunk: str) -> str:
            plain = self.tokenized or chunk.isalpha()
            return " ".join(self.words(chunk) + ([] if plain else _NUMBER.findall(chunk)))

        def split(chunks: list[str]) -> list[str]:
            return [" ".join(map(spaced, chunk.split())) for chunk in chunks]

        def are_stop_words(words: list[str]) -> list[bool]:
            if first:
                return [word in listed for word in words]
            return self._tokenizer.are_stop_words(words)

        for number, text in enumerate(texts, 1):
            if encoding.is_unbroken(text):
                raise UserError(f"Document {number} in {self.language}: {encoding.UNBROKEN}")
        first, listed, ends = (
            self.tokenizer == 1,
            {*self.stop_words},
            np.cumsum([0, *map(len, texts)]),
        )
        encoder = encoding.Encoder(are_stop_words, ends[-1] >= encoding.LARGE_CHARACTERS)
        ids, bounds = [np.zeros(0, np.int32)], [0]
        for _, rows in groupby(range(len(texts)), lambda n: ends[n] // encoding.BATCH_CHARACTERS):
            batch = encoder.encode(encoder.number([texts[row] for row in rows], split))
            ids.append(batch.ids)
            bounds += (bounds[-1] + batch.ends).tolist()
        if first or self.tokenized:
            self._require_spaces(encoder.words)
        stems = self.stem(encoder.words)
        word_stems = Bags.of_lists([[stem] if stem else [] for stem in stems])
        word_keys = Bags.of_lists(spelling_keys(encoder.words))
        return encoder.words, AnalysedTexts(
            np.hstack(ids), np.array(bounds), stems, word_stems, word_keys
        )

    def _require_spaces(self, words: Sequence[str]) -> None:
        """Refuse text that is mostly whole clauses, as it is if nothing has segmented it."""
        clauses = (word for word in words if not word.isascii() and _CLAUSE.search(word))
        if 2 * sum(map(len, clauses)) > sum(map(len, words)):
            raise UserError(
                f"The {self.language} text has no spaces between its words, and this model does "
                "not segment text. Segment it as the model's documents were, or fit the model "
                "again without corpus.tokenized."
            )

    def stem(self, words: list[str]) -> list[str]:
        if self.stemmer == PREFIX:
            stems = [word[:PREFIX_LETTERS] for word in words]
        else:
            stems = Stemmer.Stemmer(self.stemmer, 0).stemWords(words) if self.stemmer else words
        return ["" if word.isdecimal() else stem for word, stem in zip(words, stems, strict=True)]
