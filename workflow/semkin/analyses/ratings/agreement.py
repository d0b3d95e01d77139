"""How well the cosines between vectors agree with people's ratings of pairs of words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.io.tables import read_records
from semkin.lexicon.ratings import Ratings
from semkin.rsa.jackknife import Estimate
from semkin.rsa.spearman import Numbers, WordPairs, spearman_influences
from semkin.vectors.word_vectors import Vectors

MIN_PAIRS = 4

_PAIRS_AT_ONCE = 4096


class RatedPair(NamedTuple):
    """A row of `results/rated_pairs.tsv`.

    `first` and `second` are as the table of ratings writes them. The entries are the words that
    they stand for in this language, and the words are those as the vectors spell them.
    """

    language: str
    ratings: str
    first: str
    second: str
    entry_a: str
    entry_b: str
    word_a: str
    word_b: str
    score: float
    cosine: float


class Agreement(NamedTuple):
    """A row of `results/ratings.tsv`.

    Of the `listed` pairs, these vectors have `covered`. They are scored on the `pairs` that all
    the vectors have that are set against this table, and those are made of `words` words.
    """

    language: str
    ratings: str
    listed: int
    covered: int
    pairs: int
    words: int
    spearman: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None


def rate(
    tables: Sequence[Ratings], languages: Iterable[tuple[str, Vectors]]
) -> tuple[list[Agreement], list[RatedPair]]:
    """Score each language against its tables. One language's vectors are held at a time."""
    found: dict[tuple[str, int], dict[int, RatedPair]] = {}
    for code, vectors in languages:
        for number, table in enumerate(tables):
            if code in table.entries:
                found[code, number] = _covered(table, code, vectors)
    agreements, scored = [], []
    for (code, number), covered in found.items():
        table = tables[number]
        common = set(covered).intersection(*(found[other, number] for other in table.entries))
        pairs = [covered[row] for row in sorted(common)]
        sizes = len(table.scores), len(covered), len(pairs)
        if len(pairs) < MIN_PAIRS:
            log.warning(
                "warning: %s has vectors for %d of the %d pairs in %s, and %d can be scored, "
                "which is too few. Check the table's language, or use more text",
                *(code, len(covered), len(table.scores), table.name, len(pairs)),
            )
            agreements.append(Agreement(code, table.name, *sizes, 0))
            continue
        judged = Judged(pairs)
        estimate = judged.estimate([pair.cosine for pair in pairs])
        agreements.append(Agreement(code, table.name, *sizes, judged.words.words, *estimate))
        scored += pairs
    return agreements, scored


def _covered(table: Ratings, code: str, vectors: Vectors) -> dict[int, RatedPair]:
    """The pairs that have vectors, by their rows.

    Two words or concepts that share one vector are left out: it says nothing of how alike they are.
    """
    entries = table.words(code)
    look_up = vectors.look_up(code, entries)
    # People rated `children` too, which was counted under `child`.
    find = look_up.find if table.of_concepts else look_up.find_form
    words = {entry: word for entry in entries if (word := find(entry).word)}
    pairs = {
        row: (*units, a, b, words[a], words[b])
        for row, (units, (a, b)) in enumerate(zip(table.units, table.entries[code], strict=True))
        if a in words and b in words
        if words[a] != words[b] or units[0].casefold() == units[1].casefold()
    }
    values = cosines(vectors, [cells[-2:] for cells in pairs.values()]).tolist()
    return {
        row: RatedPair(code, table.name, *cells, table.scores[row], cosine)
        for (row, cells), cosine in zip(pairs.items(), values, strict=True)
    }


def cosines(vectors: Vectors, pairs: Sequence[tuple[str, str]]) -> Numbers:
    """A vector of zeros has no direction, and its cosines are zero."""
    rows = np.array([[vectors.rows[word] for word in pair] for pair in pairs], np.intp)
    values = np.zeros(len(pairs))
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        a, b = vectors.values[rows[start : start + _PAIRS_AT_ONCE].T].astype(np.float64)
        lengths = np.sqrt(np.vecdot(a, a) * np.vecdot(b, b))
        values[start : start + len(a)] = np.vecdot(a, b) / np.where(lengths, lengths, np.inf)
    return values


class Judged:
    """One language's scored pairs from one table, against which any vectors can be set."""

    def __init__(self, pairs: Sequence[RatedPair]) -> None:
        self.pairs = pairs
        self.words = WordPairs([(pair.first.casefold(), pair.second.casefold()) for pair in pairs])

    def influences(self, cosines: Sequence[float] | Numbers) -> Numbers:
        return spearman_influences([pair.score for pair in self.pairs], cosines)

    def estimate(self, cosines: Sequence[float] | Numbers) -> Estimate:
        return self.words.estimate(self.influences(cosines))


def read_rated_pairs(paths: Iterable[StrPath]) -> Iterator[RatedPair]:
    for record in (record for path in paths for record in read_records(path)):
        *texts, score, cosine = record.values()
        yield RatedPair._make([*texts, float(score), float(cosine)])


def by_table(pairs: Iterable[RatedPair]) -> Mapping[tuple[str, str], Judged]:
    """By language and the table's name."""
    groups = defaultdict[tuple[str, str], list[RatedPair]](list)
    for pair in pairs:
        groups[pair.language, pair.ratings].append(pair)
    return {key: Judged(rows) for key, rows in groups.items() if len(rows) >= MIN_PAIRS}
