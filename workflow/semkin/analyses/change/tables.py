"""From the periods' tokenised texts to the tables of change."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import false_discovery_control

from semkin.analyses.change.comparison import PairChange, Periods, Rates
from semkin.analyses.change.design import FILES, LEVEL, RATIO, WINDOW
from semkin.analyses.change.evidence import Halves, changed_contexts, nearest_words
from semkin.analyses.change.periods import capitalised_words, pool_periods
from semkin.analyses.change.permutation import Values
from semkin.analyses.change.usage import Usage, context_space
from semkin.glove.counting import count_cooccurrences
from semkin.glove.tiles import Tiles
from semkin.io.files import StrPath
from semkin.io.progress import Progress
from semkin.io.tables import write_table
from semkin.rsa.blas import one_thread
from semkin.rsa.contrasts import holm
from semkin.text.forms import FormTable

MOST_OF_THE_CHANGE = 0.7  # A word moved between the closest periods that hold this share of it.

Row = dict[str, Any]
Pair = tuple[int, int]


class Rows(list[Row]):
    """A table's rows, as dictionaries. It knows its `columns` even if it is empty."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        super().__init__(dict(zip(columns, row, strict=True)) for row in rows)
        self.columns = columns


@dataclass(frozen=True, repr=False)
class Changes:
    """The tables of the analysis `change`.

    Attributes:
        periods: whether each pair of periods differs at all.
        words: the words that have enough uses in two periods or more, the most changed first.
        names: the same for names, which are words that nearly always have a capital.
        frequency: the words that are new or lost.
        paths: each of the `words` in each period.
    """

    periods: Rows
    words: Rows
    names: Rows
    frequency: Rows
    paths: Rows

    def save(self, folder: StrPath) -> None:
        for field in fields(self):
            rows: Rows = getattr(self, field.name)
            path = Path(folder, f"{FILES[field.name]}.tsv")
            write_table(rows.columns, (row.values() for row in rows), path)


def find_changes(
    parts: Mapping[str, Sequence[StrPath]],
    work: Path,
    *,
    min_count: int,
    seed: int,
    max_tokens: int | None = None,
    form_tables: Iterable[FormTable | None] = (),
    threads: int = 1,
) -> Changes:
    """Compare the periods, given in their order, each with its tokenised parts.

    Args:
        work: an empty folder for the counts.
        min_count: the uses that a word needs in a period.
        form_tables: the periods' own. They are joined, and an earlier one's row wins.
    """
    given = [table for table in form_tables if table]
    table = given[0].joined(given[1:]) if given else None
    vocabulary, periods = pool_periods(parts, work / "stream", min_count, max_tokens, table)
    count_cooccurrences(work / "stream", work / "counts", window=WINDOW, threads=threads)
    contexts = context_space(Tiles([work / "counts"]), vocabulary, seed, threads)
    (work / "counts").unlink()
    pairs = list(combinations(range(len(periods)), 2))
    with one_thread(), ThreadPoolExecutor(threads) as pool:
        measured = Periods(list(periods.values()), contexts, min_count, seed)
        usages, progress, compared, rates = measured.usages, Progress("pairs", len(pairs)), {}, {}
        for pair, results in zip(pairs, pool.map(measured.compare, pairs), strict=True):
            compared[pair], rates[pair] = results
            progress.advance()
        spans = _spans(compared, len(vocabulary))
        near = list(pool.map(partial(nearest_words, words=np.array([*spans])), usages))
        halves = [Halves(each, work / str(n), threads) for n, each in enumerate(measured.groups)]
        found = pool.map(
            lambda block: dict(changed_contexts(halves, spans, block)),
            range(halves[0].layout.blocks),
        )
        moved = {word: lists for block in found for word, lists in block.items()}
    capitals = np.array([capitalised_words(files, vocabulary) for files in parts.values()])
    tables = _Tables(list(periods), list(vocabulary), usages, capitals, near)
    words, names = tables.words(compared, spans, moved)
    return Changes(
        tables.periods(compared, [len(p.texts.keys) for p in periods.values()]),
        words,
        names,
        tables.frequency(rates),
        tables.paths(compared, [row["word"] for row in words]),
    )


def _by_pair(results: Iterable[tuple[NDArray[np.intp], Values]], words: int) -> Values:
    """(words, pairs), with NaN where a pair does not have a word."""
    columns = []
    for ranks, values in results:
        columns.append(np.full(words, np.nan))
        columns[-1][ranks] = values
    return np.column_stack(columns)


def joint_p_values(p: Values) -> tuple[Values, Values]:
    """Each word's p-value over its pairs, by Simes's rule, and that corrected over the words."""
    tests = np.isfinite(p).sum(axis=1, keepdims=True)
    joint = np.fmin.reduce(np.sort(p) * tests / np.arange(1, p.shape[1] + 1), axis=1)
    corrected, tested = joint.copy(), tests[:, 0] > 0
    corrected[tested] = false_discovery_control(joint[tested])
    return joint, corrected


def _closest_pairs(pairs: Sequence[Pair], allowed: NDArray[np.bool_], merit: Values) -> list[int]:
    """For each row, the allowed pair of the closest periods. A `merit` of 0 to 1 breaks ties."""
    gaps = np.array([later - earlier for earlier, later in pairs])
    return list(np.where(allowed, gaps - merit / 2, np.inf).argmin(axis=1).tolist())


def _spans(compared: Mapping[Pair, PairChange], words: int) -> dict[int, Pair]:
    """The two periods between which each compared word moved."""
    change = _by_pair(((each.words, each.change) for each in compared.values()), words)
    ranks, pairs = np.flatnonzero(np.isfinite(change).any(axis=1)), list(compared)
    largest = np.nanmax(change[ranks], axis=1, keepdims=True)
    enough = change[ranks] >= np.minimum(MOST_OF_THE_CHANGE * largest, largest)
    chosen = _closest_pairs(pairs, enough, change[ranks])
    return {rank: pairs[pair] for rank, pair in zip(ranks.tolist(), chosen, strict=True)}


class _Tables:
    """Turns ranks and numbers of periods into words and codes."""

    def __init__(
        self,
        codes: list[str],
        words: list[str],
        usages: list[Usage],
        capitals: NDArray[np.bool_],
        near: list[dict[int, list[int]]],
    ) -> None:
        self._codes, self._words, self._near = codes, words, near
        self._uses = np.column_stack([usage.uses.sum(axis=1) for usage in usages])
        rare = np.ones_like(capitals)
        for row, usage in zip(rare, usages, strict=True):
            row[usage.words] = False
        self._is_name = np.all(capitals | rare, axis=0)

    def periods(self, compared: Mapping[Pair, PairChange], texts: list[int]) -> Rows:
        corrected = holm(np.array([each.overall_p for each in compared.values()])).tolist()
        rows = (
            [
                *(self._codes[period] for period in pair),
                *(each.overall_p, p_holm, len(each.words)),
                int(np.sum(false_discovery_control(each.p) < LEVEL)),
                float(np.median(each.change)) if len(each.words) else None,
                *(texts[period] for period in pair),
                *each.deals.sizes,
                each.deals.least_p,
            ]
            for (pair, each), p_holm in zip(compared.items(), corrected, strict=True)
        )
        columns = "language_a language_b p p_holm words changed median_change texts_a texts_b"
        return Rows([*columns.split(), "groups_a", "groups_b", "least_p"], rows)

    def words(
        self,
        compared: Mapping[Pair, PairChange],
        spans: Mapping[int, Pair],
        moved: Mapping[int, tuple[list[int], list[int]]],
    ) -> tuple[Rows, Rows]:
        """The tables of words and of names. A word's change is that of its furthest pair."""
        sizes = self._sizes(compared)
        p = joint_p_values(_by_pair(((c.words, c.p) for c in compared.values()), len(sizes)))
        largest = {rank: sizes[rank, np.nanargmax(sizes[rank, :, 0])].tolist() for rank in spans}

        def row(rank: int) -> list[object]:
            return [
                *(self._words[rank], *largest[rank], *(float(column[rank]) for column in p)),
                *(self._codes[period] for period in spans[rank]),
                *self._uses[rank].tolist(),
                *(self._spelled(near.get(rank, ())) for near in self._near),
                *map(self._spelled, moved[rank]),
            ]

        columns = ["word", "change", "change_low", "change_high", "p", "p_fdr", "from", "to"]
        columns += [*self._by_period("uses"), *self._by_period("near"), "gained", "lost"]
        order = sorted(spans, key=lambda rank: -largest[rank][0])
        words, names = ([r for r in order if self._is_name[r] == name] for name in (False, True))
        return Rows(columns, map(row, words)), Rows(columns, map(row, names))

    def frequency(self, tests: Mapping[Pair, Rates]) -> Rows:
        """The words whose rate in one period is `RATIO` times that in another, or more.

        The p-values are corrected over all the words that were tested, and not only over these.
        """
        pairs, by_pair = list(tests), _by_pair(tests.values(), len(self._words))
        p, corrected = joint_p_values(by_pair)
        rates = 1e6 * self._uses / np.maximum(self._uses.sum(axis=0), 1)
        before, after = (rates[:, list(periods)] for periods in zip(*pairs, strict=True))
        higher, lower = np.maximum(before, after), np.minimum(before, after)
        # Where a period is small, a word that it lacks need not be any rarer there.
        sizes = self._uses.sum(axis=0)[np.transpose(pairs)]
        expected = higher / 1e6 * np.where(before < after, *sizes)
        apart = np.isfinite(by_pair) & (higher >= RATIO * lower) & (expected >= RATIO)
        chosen = _closest_pairs(pairs, apart, higher / 1e6)

        def row(rank: int) -> list[object]:
            pair = chosen[rank]
            return [
                self._words[rank],
                "new" if after[rank, pair] > before[rank, pair] else "lost",
                *(self._codes[period] for period in pairs[pair]),
                *(float(p[rank]), float(corrected[rank]), "yes" if self._is_name[rank] else "no"),
                *(*self._uses[rank].tolist(), *rates[rank].tolist()),
            ]

        order = np.lexsort((-rates.max(axis=1), corrected >= LEVEL, self._is_name))
        columns = ["word", "status", "from", "to", "p", "p_fdr", "name", *self._by_period("uses")]
        listed = order[apart.any(axis=1)[order]].tolist()
        return Rows([*columns, *self._by_period("per_million")], map(row, listed))

    def paths(self, compared: Mapping[Pair, PairChange], words: Sequence[str]) -> Rows:
        """Each word's change since the first period that has it, and `step` since the last."""
        sizes, places = self._sizes(compared), {pair: n for n, pair in enumerate(compared)}
        ranks = {word: rank for rank, word in enumerate(self._words)}

        def rows(rank: int) -> Iterator[list[object]]:
            having = [period for period, near in enumerate(self._near) if rank in near]
            for previous, period in zip([None, *having], having, strict=False):
                since, step = [0.0, math.nan, math.nan], math.nan
                if previous is not None:
                    since = sizes[rank, places[having[0], period]].tolist()
                    step = float(sizes[rank, places[previous, period], 0])
                known = (None if math.isnan(value) else value for value in (*since, step))
                uses, near = int(self._uses[rank, period]), self._spelled(self._near[period][rank])
                yield [self._words[rank], self._codes[period], *known, uses, near]

        columns = "word language change change_low change_high step uses near"
        return Rows(columns.split(), (row for word in words for row in rows(ranks[word])))

    def _sizes(self, compared: Mapping[Pair, PairChange]) -> Values:
        """(words, pairs, 3): the change and its interval."""
        columns = (
            _by_pair(((c.words, getattr(c, name)) for c in compared.values()), len(self._words))
            for name in ("change", "low", "high")
        )
        return np.dstack(list(columns))

    def _by_period(self, column: str) -> list[str]:
        return [f"{column}_{code}" for code in self._codes]

    def _spelled(self, ranks: Iterable[int]) -> str:
        return " ".join(self._words[rank] for rank in ranks)
