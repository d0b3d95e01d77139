"""Score a control's conditions, in each of which a language has the same concepts."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, zip_longest
from typing import Any, NamedTuple

import numpy as np

from semkin.analyses.controls.design import DEVIATION, EQUAL_SIZE, Condition, CorpusName, corpora_of
from semkin.analyses.similarity.words import ALL, relative_scores
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.tables import read_records
from semkin.lexicon.selection import MIN_CONCEPTS
from semkin.rsa.panel import Design, Panel
from semkin.rsa.scores import score_pairs
from semkin.rsa.space import Space

LISTED_WORDS = 20

Record = Mapping[str, str]


class Controlled(NamedTuple):
    condition: str
    tokens: int | None
    language_a: str
    language_b: str
    words: int
    similarity: float
    ci_low: float | None
    ci_high: float | None
    adjusted: float
    adjusted_low: float | None
    adjusted_high: float | None


class HalvesAgreement(NamedTuple):
    """How far two halves of the corpora agree on the words' relative scores.

    Of the `listed` words that differ most in one half, `shared` are among those of the other.
    """

    language_a: str
    language_b: str
    words: int
    correlation: float
    listed: int
    shared: int


def control_concepts(
    concepts: Iterable[Record],
    vocabularies: Iterable[tuple[str, Container[str]]],
    control: str,
    *,
    pairwise: bool = False,
) -> list[Record]:
    """Those of a run's concepts that have a vector in each of a control's corpora.

    With `pairwise`, the corpora of two languages are enough, and the others' words are left empty.
    """
    records, languages = list(map(dict, concepts)), set()
    for corpus, words in vocabularies:
        languages.add(code := CorpusName.parse(corpus).language)
        for record in records:
            record[code] *= record[code] in words
    needed = 2 if pairwise else len(languages)
    kept: list[Record] = [r for r in records if sum(bool(r[c]) for c in languages) >= needed]
    fewest = min(sum(bool(r[a] and r[b]) for r in kept) for a, b in combinations(languages, 2))
    if fewest < MIN_CONCEPTS:
        raise UserError(
            f"Only {fewest} concepts{' of one pair' * pairwise} have a vector in every corpus of "
            f"the control `{control}`, and {MIN_CONCEPTS} are needed. Lower glove.min_count, "
            "controls.sizes or controls.sets."
        )
    return kept


def load_control(
    concepts: StrPath,
    conditions: Sequence[Condition],
    vectors: Sequence[StrPath],
    refits: Sequence[StrPath],
    design: Mapping[str, Any],
) -> Panel:
    """A space for each corpus, from its file of vectors and, if it has one, that of its refits."""
    records, spaces = list(read_records(concepts)), []
    for corpus, *files in zip_longest(corpora_of(conditions), vectors, refits):
        language = CorpusName.parse(corpus).language
        words = {record["concept"]: record[language] for record in records}
        spaces.append(Space.of_files(corpus, words, *files))
    return Panel(spaces, Design(**design))


def score_conditions(panel: Panel, conditions: Sequence[Condition]) -> list[Controlled]:
    """Each condition has its own concept effects."""
    rows = []
    for name in dict.fromkeys(condition.name for condition in conditions):
        named = [condition for condition in conditions if condition.name == name]
        scores = score_pairs(panel, [pair for condition in named for pair in condition.corpora])
        for *names, corpora in named:
            rows.append(Controlled._make([*names, *scores.cells(corpora)]))
    return rows


def deviations(rows: Sequence[Controlled]) -> list[Controlled]:
    """A row for each pair, with its scores' standard deviation over the conditions."""
    by_pair, spreads = defaultdict(list), []
    for row in rows:
        by_pair[row.language_a, row.language_b].append(row)
    for repeats in by_pair.values():
        plain, adjusted = np.std(
            [(r.similarity, r.adjusted) for r in repeats], axis=0, ddof=1
        ).tolist()
        spreads.append(
            Controlled(DEVIATION, *repeats[0][1:5], plain, None, None, adjusted, None, None)
        )
    return spreads


def at_equal_size(panel: Panel, conditions: Sequence[Condition]) -> Panel:
    """The cut corpora of the control `equal_size`, under their languages' names."""
    cut = dict.fromkeys(c for row in conditions if row.name == EQUAL_SIZE for c in row.corpora[0])
    spaces = (replace(panel.spaces[c], language=CorpusName.parse(c).language) for c in cut)
    return Panel(spaces, panel.design, panel.threads)


def word_agreement(panel: Panel, conditions: Sequence[Condition]) -> Iterator[HalvesAgreement]:
    """From the control `ceiling`. The mean over the pairs comes first, and then each pair."""
    halves = {
        row.language_a: row.corpora[0] for row in conditions if row.language_a == row.language_b
    }
    relative = []
    for corpora in zip(*halves.values(), strict=True):
        pairs = list(combinations(corpora, 2))
        relative.append(relative_scores(score_pairs(panel, pairs, ["adjusted"])))
    for pair, *both in zip([(ALL, ALL), *combinations(halves, 2)], *relative, strict=True):
        first, second = np.array(both)[:, np.isfinite(both).all(axis=0)]
        listed = min(LISTED_WORDS, len(first) // 4)
        shared = len(np.intersect1d(first.argsort()[:listed], second.argsort()[:listed]))
        correlation = float(np.corrcoef(first, second)[0, 1])
        yield HalvesAgreement._make([*pair, len(first), correlation, listed, shared])
