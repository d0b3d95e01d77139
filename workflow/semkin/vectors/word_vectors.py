"""Word vectors, whatever made them, and how they are stored."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from semkin.io import store
from semkin.io.decimals import format_rows
from semkin.io.errors import UserError
from semkin.io.files import StrPath, write_text
from semkin.text.lookup import LookUp, ReadyMade, Trained
from semkin.text.tokenizer import Tokenizer
from semkin.text.vocabulary import Form, Vocabulary, store_forms, stored_forms
from semkin.vectors import order

FORMAT = store.Format("vectors", 3, older=(1, 2))


class Neighbour(NamedTuple):
    word: str
    cosine: float


@dataclass(frozen=True)
class Vectors:
    """Row i of `values` is the vector of `words[i]`.

    Attributes:
        counts: how often each word occurs in the corpus, if that is known. All are above zero.
            They are whole numbers, unless a user gave rates.
        facts: what the source says of itself, such as its settings. Any JSON values.
        ranks: for ready-made vectors, each word's row in their file or array, from 1.
        by_frequency: whether those ranks were found, or declared, to be in order of frequency.
        sample: if only some of a file's words are here, those that stand for all of them.
        tokenizer: the one that read the corpus, if semkin trained the vectors.
        forms: the inflected forms and other spellings that were counted under these words.
        path: the file that they were loaded from.
    """

    words: list[str]
    counts: NDArray[np.int64 | np.float64] | None
    values: NDArray[np.float32]
    facts: dict[str, Any] = field(default_factory=dict)
    ranks: NDArray[np.int64] | None = None
    by_frequency: bool = False
    sample: NDArray[np.bool_] | None = None
    tokenizer: Tokenizer | None = None
    forms: Sequence[Form] = field(default=(), repr=False)
    path: Path | None = None

    @classmethod
    def trained(
        cls, vocabulary: Vocabulary, values: NDArray[np.float32], facts: dict[str, Any]
    ) -> "Vectors":
        """Vectors with a row for each word of a corpus's vocabulary."""
        counts = np.fromiter(vocabulary.values(), np.int64)
        tokenizer, forms = vocabulary.tokenizer, vocabulary.forms
        return cls(list(vocabulary), counts, values, facts, tokenizer=tokenizer, forms=forms)

    def look_up(self, language: str, entries: Sequence[str] = ()) -> LookUp:
        """The way to find words among these vectors.

        Args:
            language: whose rules of spelling apply to ready-made vectors.
            entries: all that will be asked for. They show whether their capitals mean anything.
        """
        if self.tokenizer:
            return self._trained_look_up
        ranks = np.arange(len(self.words)) + 1 if self.ranks is None else self.ranks
        # Some files have zeros for a missing vector, and no constant vector has a correlation.
        varying = self.values.min(axis=1) < self.values.max(axis=1)
        usable = compress(zip(self.words, ranks.tolist(), strict=True), varying.tolist())
        return ReadyMade(language, entries, dict(usable))

    @cached_property
    def _trained_look_up(self) -> Trained:
        assert self.tokenizer
        counts = [1] * len(self.words) if self.counts is None else self.counts.tolist()
        return Trained(Vocabulary(zip(self.words, counts, strict=True), self.tokenizer, self.forms))

    @property
    def frequency(self) -> Literal["count", "rank", "unknown"]:
        """What `frequencies` rests on."""
        if self.counts is not None:
            return "count"
        return "rank" if self.by_frequency else "unknown"

    @property
    def frequencies(self) -> NDArray[np.float64] | None:
        """The counts or else, by Zipf's law, one over the rank. None if neither is known."""
        if self.counts is not None:
            return self.counts.astype(np.float64)
        return 1 / self.ranks if self.by_frequency and self.ranks is not None else None

    @property
    def digest(self) -> str:
        """A hash of the values, which tells these vectors from any others."""
        return hashlib.sha256(np.ascontiguousarray(self.values).data).hexdigest()

    def fit_rows(self, rows: ArrayLike) -> NDArray[np.intp]:
        """The rows to learn the effect of frequency from: the sample and `rows`, in order."""
        if self.sample is None:
            return np.arange(len(self.words))
        return np.union1d(np.flatnonzero(self.sample), np.asarray(rows, np.intp))

    def subset(self, keep: NDArray[np.bool_]) -> "Vectors":
        words = [word for word, kept in zip(self.words, keep.tolist(), strict=True) if kept]
        arrays: dict[str, Any] = {name: array[keep] for name, array in self._arrays().items()}
        return replace(self, words=words, **arrays)

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each word's row."""
        return {word: row for row, word in enumerate(self.words)}

    def nearest(self, word: str, top: int = 10) -> list[Neighbour]:
        """The other words with the highest cosines, nearest first.

        If semkin trained the vectors, `word` may be in any letter case and any form.
        """
        if word not in self.rows and self.tokenizer:
            word = self._trained_look_up.find_form(word).word or word
        if word not in self.rows:
            raise UserError(
                f"There is no vector for {word!r}. It may be a stop word, or too rare in the text."
            )
        row = self.rows[word]
        lengths = np.sqrt(np.vecdot(self.values, self.values))
        lengths[lengths == 0] = np.inf
        cosines = self.values @ self.values[row] / lengths / lengths[row]
        ranked = np.argsort(-cosines, kind="stable")
        others = ranked[ranked != row][: max(top, 0)].tolist()
        return [Neighbour(self.words[other], float(cosines[other])) for other in others]

    def save(self, path: StrPath) -> None:
        with store.write(path, FORMAT) as saved:
            saved.add_words(self.words)
            for name, array in self._arrays().items():
                saved.append(name, array)
            store_forms(self.forms, saved)
            saved.facts = self.facts | {"by_frequency": self.by_frequency}
            saved.facts["tokenizer"] = self.tokenizer and self.tokenizer.facts

    @classmethod
    def load(cls, path: StrPath, *, mapped: bool = False) -> "Vectors":
        """Open any version of the format. With `mapped`, values are read only when used."""
        saved = store.Reader(path, FORMAT)
        counts, ranks, sample = (
            saved.read(name) if name in saved else None for name in ("counts", "ranks", "sample")
        )
        words, facts = saved.words(), saved.facts
        values = saved.mapped("values") if mapped else saved.read("values")
        by_frequency, described = facts.pop("by_frequency", False), facts.pop("tokenizer", None)
        tokenizer = Tokenizer.stored(described) if described else None
        forms: Sequence[Form] = stored_forms(saved) if saved.version >= 3 else ()
        if saved.version == 1 and ranks is not None:  # Its counts were made up from the ranks.
            counts, sample = None, order.in_sample(ranks)
            by_frequency = order.is_by_frequency(values, ranks)
        if saved.version == 2 and ranks is None:  # A run kept the rest in the files beside it.
            beside = Vocabulary.from_tables(saved.path.parent)
            if beside and list(beside) == words:
                tokenizer, forms = beside.tokenizer, beside.forms
        return cls(
            words, counts, values, facts, ranks, by_frequency, sample, tokenizer, forms, saved.path
        )

    def save_text(self, path: StrPath) -> None:
        """Write word2vec's text format, which gensim and most other tools read."""
        with write_text(path) as stream:
            stream.write("{} {}\n".format(*self.values.shape))
            for word, numbers in zip(self.words, format_rows(self.values, " ", 6), strict=True):
                stream.write(word + numbers)

    def _arrays(self) -> dict[str, NDArray[Any]]:
        arrays = {name: getattr(self, name) for name in ("counts", "values", "ranks", "sample")}
        return {name: array for name, array in arrays.items() if array is not None}
