"""A user's list of words and their counts, which ready-made vectors lack."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io.errors import UserError
from semkin.io.files import StrPath, user_path
from semkin.io.progress import log
from semkin.readers.tables.columns import Columns, is_blank, numbers_the_rows, read_columns
from semkin.readers.tables.numbers import read_numbers
from semkin.readers.tables.tables import Row, tidy
from semkin.text.lookup import untagged
from semkin.text.spelling import spelling_of
from semkin.vectors import order
from semkin.vectors.wanted import Wanted, Words, places_of
from semkin.vectors.word_vectors import Vectors

MAX_ROWS = 20_000_000

_COUNT = r"(?:word|token|raw|abs(?:olute)?)?(?:counts?|freq(?:uency|count)?|occurrences)|n"
_WORD = r"words?|tokens?|(?:word)?form|types?|terms?"
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")  # Thousands, if every count is so.
_FEW_WORDS = 10
_EXPECTED = "Give a word and its count on each line."


def declares_order(counts: StrPath) -> bool:
    """Whether the setting `counts` is `order`, meaning that the rows are sorted by frequency."""
    return isinstance(counts, str) and counts.strip().lower() == "order"


def check_counts(counts: StrPath | None) -> None:
    """Check the start of a table of counts, so that a wrong one fails before any long step."""
    if counts and not declares_order(counts):
        _open(user_path(counts))


class WordCounts(NamedTuple):
    """A table of counts. `sample` has the frequent words and a thinning share of the rest."""

    path: StrPath
    counts: dict[str, float]
    sample: set[str]

    @classmethod
    def read(cls, path: StrPath) -> "WordCounts":
        """A word that is listed several times, as by its parts of speech, gets the sum."""
        columns, word, count = _open(path)
        counts: dict[str, float] = {}
        written: list[tuple[Row, str]] = []  # Counts that are more than digits are read together.
        for row in islice(columns.rows, MAX_ROWS):
            text, cell = columns.table.text(row, word, "en"), row.at(count)
            if isinstance(cell, str) and cell.isdecimal() and len(cell) < 19:
                counts[text] = counts.get(text, 0) + int(cell)
            elif not is_blank(cell):
                written.append((row, text))
        if next(columns.rows, None):
            raise UserError(f"{path} has over {MAX_ROWS:,} rows. Leave out its rarest words.")
        cells = [(row, row.at(count)) for row, _ in written]
        if all(isinstance(cell, str) and _GROUPED.fullmatch(cell) for _, cell in cells):
            cells = [(row, re.sub("[.,]", "", str(cell))) for row, cell in cells]
        numbers = read_numbers(columns.table, cells)
        for (row, text), number in zip(written, numbers, strict=True):
            if number < 0:
                raise UserError(
                    f"{columns.table.place(row)}: the count {row.at(count)} is below zero. Give "
                    "counts, not their logarithms."
                )
            counts[text] = counts.get(text, 0) + number
        ranked = sorted(counts, key=counts.__getitem__, reverse=True)
        if len(ranked) > _FEW_WORDS and 2 * counts[ranked[0]] == sum(counts.values()):
            del counts[ranked.pop(0)]  # A row of totals.
        places = np.flatnonzero(order.in_sample(np.arange(1, len(ranked) + 1)))
        return cls(path, counts, {ranked[place] for place in places.tolist()})

    def attach(self, vectors: Vectors, wanted: Words) -> Vectors:
        """Give each word its count, and leave out those that have none.

        A word that the list has only in other letter cases gets the sum of those. So does every
        word if the vectors have no capitals, since their text was then put in lower case. Failing
        that, it gets the sum of its other spellings: `strasse` has the count of `Straße`.
        """
        words = list(map(tidy, vectors.words))
        cased = 100 * sum(word != word.lower() for word in words) > len(words)  # Not only <UNK>.
        counts = np.array([self.counts.get(word, 0) if cased else 0 for word in words], float)
        spelling = wanted.spelling if isinstance(wanted, Wanted) else spelling_of("und")
        self._fill(counts, words, lambda some: map(str.lower, some))
        bare = list(map(untagged, words))
        self._fill(counts, bare, lambda some: map(str.casefold, spelling.fold_all(some)))
        asked = places_of(wanted, vectors.words)
        uncounted = [vectors.words[row] for row in asked if not counts[row]]
        if 2 * len(uncounted) > len(asked):
            raise UserError(
                f"{self.path} has no count for {len(uncounted):,} of the {len(asked):,} words that "
                f"are needed, such as {uncounted[0]!r}. Give the counts of this language's corpus."
            )
        if uncounted:
            log.warning(
                "warning: %s has no count for %d of the words that are needed, such as %r, so "
                "they are left out",
                *(self.path, len(uncounted), uncounted[0]),
            )
        sample = vectors.sample
        return replace(
            vectors,
            counts=counts if (counts % 1).any() else counts.astype(np.int64),
            facts=vectors.facts | {"uncounted": uncounted},
            sample=None if sample is None else sample | [w in self.sample for w in bare],
        ).subset(counts > 0)

    def _fill(
        self,
        counts: NDArray[np.float64],
        words: Sequence[str],
        keys: Callable[[list[str]], Iterable[str]],
    ) -> None:
        """Give each word whose count is zero the sum of the listed words that have its key."""
        if not (rows := np.flatnonzero(counts == 0).tolist()):
            return
        lacking = list(keys([words[row] for row in rows]))
        sums = dict.fromkeys(lacking, 0.0)
        for key, count in zip(keys(list(self.counts)), self.counts.values(), strict=True):
            if key in sums:
                sums[key] += count
        counts[rows] = [sums[key] for key in lacking]


def _open(path: StrPath) -> tuple[Columns, int, int]:
    """The table, with its columns of words and of counts."""
    columns = read_columns(path, 1, _COUNT, _EXPECTED)
    counts = columns.named(_COUNT, columns.numbers) or columns.numbers
    if len(counts) > 1:
        raise UserError(
            f"{path} has {len(counts)} columns of numbers that could be the counts. Keep one, or "
            f"head it `count`. {_EXPECTED}"
        )
    start = [row for row in columns.table.rows if str(row.at(counts[0])).isdecimal()]
    numbered = len(start) > _FEW_WORDS and numbers_the_rows(start, counts[0])
    if columns.named("rank|id|index", counts) or (numbered and not columns.named(_COUNT, counts)):
        raise UserError(f"{path} has ranks or ids, but no counts. {_EXPECTED}")
    texts = columns.texts
    return (
        columns,
        (columns.named(_WORD, texts) or columns.named("lemma", texts) or texts)[0],
        counts[0],
    )
