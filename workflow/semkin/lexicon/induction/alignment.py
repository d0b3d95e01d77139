"""Find which segments of several translations belong together, and check that they do.

Each language is set against one of them, the *pivot*. Its segments are matched to the pivot's by
id, by line or by topic, and what they are matched to is a *unit*. Ids and line numbers can agree by
accident, so a match is believed only where the words bear it out.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semkin.io.errors import UserError
from semkin.io.progress import log
from semkin.lexicon.induction.association import best_matches
from semkin.lexicon.induction.translations import NO_UNIT, Translation
from semkin.readers.corpora.opening import listed

MIN_UNITS = 20

_MIN_TOPICS = 100  # Fewer are no substitute for lines that are out of step.
_MOST_ASTRAY = 1 / 3  # The share of its units that a text may have out of step.
_NOTED_ASTRAY = 0.02
_WINDOW = 51  # So many units in a row are judged together.
_TEST_WORDS, _TEST_UNITS, _TEST_STRENGTH = 1000, 20_000, 0.2
_RATIO, _SLACK = 1.5, 3  # By how much a unit's own partner must beat a neighbour.
_ODD = np.uint64(0x9E3779B97F4A7C15)  # Spreads a file's number over a key's bits.

Keys = NDArray[np.uint64]  # One for each segment, or 0 for a segment that cannot be matched.


class Alignment(NamedTuple):
    """`units` gives each language's segments their units, from 0 to `size`, or `NO_UNIT`."""

    kind: str
    size: int
    units: dict[str, NDArray[np.intp]]


class _Verdict(NamedTuple):
    """How one language fares against the pivot.

    Attributes:
        units: those of its segments, but for the ones that are out of step.
        shared, astray: how many units both have, and how many of those the words do not bear out.
        shifted: a segment from which the text is off by a line, if it is.
    """

    text: Translation
    units: NDArray[np.intp]
    shared: int
    astray: int = 0
    shifted: int | None = None

    @property
    def passed(self) -> bool:
        return self.shared >= MIN_UNITS and self.astray <= _MOST_ASTRAY * self.shared


def align_units(texts: Sequence[Translation], pivot: Translation, pool: Executor) -> Alignment:
    """The finest alignment that holds for every language, so that all are treated alike."""
    others, failures = [text for text in texts if text is not pivot], list[_Failure]()
    for kind, keys_of in _KINDS.items():
        count, units_of = _numbered(keys_of(pivot, pivot))
        pivot_units = units_of(keys_of(pivot, pivot))
        judge = partial(_judge, _test_words(pivot.presence(pivot_units, count)))
        verdicts = list(pool.map(judge, others, [units_of(keys_of(t, pivot)) for t in others]))
        if failed := [verdict for verdict in verdicts if not verdict.passed]:
            failures.append(_Failure(kind, failed))
            continue
        shifted = [f for f in failures if any(v.shifted is not None for v in f.verdicts)]
        if shifted and min(verdict.shared for verdict in verdicts) < _MIN_TOPICS:
            continue
        if tried := shifted or [f for f in failures if f.verdicts[0].shared >= MIN_UNITS]:
            log.warning("note: %s So all are aligned by %s.", tried[0].explain(pivot), kind)
        for verdict in verdicts:
            _report(verdict, pivot, kind)
        units = {verdict.text.language: verdict.units for verdict in verdicts}
        return Alignment(kind, count, units | {pivot.language: pivot_units})
    closest = min(failures, key=_Failure.distance)
    raise UserError(
        f"No lexicon can be induced. {closest.explain(pivot)} Give translations of one text, with "
        "the same ids or topics, or line for line. To pair whole documents first, set "
        "documents.align: true, or give the command --align."
    )


def _by_id(text: Translation, pivot: Translation) -> Keys:
    """Ids may start again in each file. A label that several records share is a topic."""
    keys = text.ids
    if _ids_recur(pivot) or _ids_recur(text):
        keys = _in_files(keys, _pivots_files(text, pivot)[text.files]) * (keys > 0)
    _, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return np.where((counts[places] > 1) & (text.labels > 0), 0, keys)


def _by_line(text: Translation, pivot: Translation) -> Keys:
    files = _pivots_files(text, pivot)
    files[_unequal_files(text, pivot)] = NO_UNIT
    return _in_files(text.positions.astype(np.uint64), files[text.files])


def _by_topic(text: Translation, pivot: Translation) -> Keys:
    """Without a label, a segment's topic is its file."""
    files = _in_files(np.zeros_like(text.labels), _pivots_files(text, pivot)[text.files])
    return np.where(text.labels > 0, text.labels, files)


_KINDS = {"id": _by_id, "line": _by_line, "topic": _by_topic}


def _ids_recur(text: Translation) -> bool:
    in_files = _in_files(text.ids, text.files)[text.ids > 0]
    return len(text.paths) > 1 and len(np.unique(in_files)) > 1.5 * len(np.unique(text.ids))


def _in_files(keys: Keys, files: NDArray[np.intp]) -> Keys:
    return np.where(files != NO_UNIT, keys + (files + 1).astype(np.uint64) * _ODD, 0)


def _pivots_files(text: Translation, pivot: Translation) -> NDArray[np.intp]:
    """For each file, the pivot's of the same name. If names mostly differ, their order decides."""
    numbers = {name: number for number, name in enumerate(pivot.file_names())}
    named = np.array([numbers.get(name, NO_UNIT) for name in text.file_names()], np.intp)
    unlike = len(numbers) < len(pivot.paths) or 2 * np.sum(named != NO_UNIT) < len(named)
    return np.arange(len(named)) if unlike and len(named) == len(pivot.paths) else named


def _unequal_files(text: Translation, pivot: Translation) -> NDArray[np.intp]:
    """The files whose lines are not as many as the pivot's, with or without empty last ones."""
    if text.lengths is None or pivot.lengths is None:
        return np.zeros(0, np.intp)
    files = _pivots_files(text, pivot)
    differ = text.lengths != pivot.lengths[files]
    differ &= text.filled_lengths != pivot.filled_lengths[files]
    return np.flatnonzero(differ & (files != NO_UNIT))


def _numbered(keys: Keys) -> tuple[int, Callable[[Keys], NDArray[np.intp]]]:
    """Number the pivot's distinct keys in its text's order. Returns their count and a look-up."""
    distinct, firsts = np.unique(np.append(np.uint64(0), keys), return_index=True)
    numbers = np.argsort(np.argsort(firsts)) + NO_UNIT  # The key 0 comes first.

    def units_of(wanted: Keys) -> NDArray[np.intp]:
        places = np.searchsorted(distinct, wanted).clip(max=len(distinct) - 1)
        return np.where(distinct[places] == wanted, numbers[places], NO_UNIT)

    return len(distinct) - 1, units_of


class _TestWords(NamedTuple):
    """The pivot's commonest words, but for those that are in most units."""

    table: csr_array
    filled: NDArray[np.bool_]  # Whether each unit has any word at all.


def _test_words(presence: csr_array) -> _TestWords:
    spread = presence.sum(axis=0)
    spread[spread > presence.shape[0] / 2] = 0
    commonest = np.argsort(-spread, kind="stable")[:_TEST_WORDS]
    return _TestWords(presence[:, commonest], np.diff(presence.indptr) > 0)


def _judge(pivot: _TestWords, text: Translation, units: NDArray[np.intp]) -> _Verdict:
    """Test whether each unit's words answer to the pivot's same unit better than to its neighbours.

    Neighbours share their subject, so even text that is off by a line yields some pairs of words.
    The test's pairs are therefore induced at all three offsets, which favours none.
    """
    if np.all(units == NO_UNIT):
        return _Verdict(text, units, 0)
    table = text.presence(units, len(pivot.filled))
    shared = np.flatnonzero(pivot.filled & (np.diff(table.indptr) > 0))
    if len(shared) < MIN_UNITS:
        return _Verdict(text, units, len(shared))
    first, second = pivot.table[shared], table[shared]
    rows = np.arange(len(shared))
    offsets = [(rows + offset) % len(shared) for offset in (0, -1, 1)]
    step, pairs = -(-len(shared) // _TEST_UNITS), []
    for moved in offsets:
        matches = best_matches(first[rows[::step]], second[moved[::step]])
        found = matches.accepted(_TEST_STRENGTH)
        pairs.append([found, matches.best[found]])
    words, partners = np.unique(np.concatenate(pairs, axis=1), axis=1)
    first, second = first[:, words], second[:, partners]
    aligned, *neighbours = (first * second[moved] for moved in offsets)
    confirmed, shifted = np.ones(len(shared), bool), np.zeros(len(shared), bool)
    for other in neighbours:  # A word that both have says nothing about which one is meant.
        both = (aligned * other).sum(axis=1)
        ours, theirs = (_window_sums(hits.sum(axis=1) - both) for hits in (aligned, other))
        confirmed &= ours > _RATIO * theirs + _SLACK
        shifted |= theirs > _RATIO * ours + _SLACK
    astray, start = shared[~confirmed], None
    if 2 * shifted.sum() > len(astray):
        start = int(np.argmax(units == shared[np.argmax(shifted)]))
    kept = np.where(np.isin(units, astray), NO_UNIT, units)
    return _Verdict(text, kept, len(shared), len(astray), start)


def _window_sums(values: NDArray[np.float32]) -> NDArray[np.float64]:
    """The sum of the `_WINDOW` values round each one. At the ends, the window stops sliding."""
    totals, width = np.append(0, np.cumsum(values, dtype=np.float64)), min(_WINDOW, len(values))
    starts = (np.arange(len(values)) - width // 2).clip(0, len(values) - width)
    return np.asarray(totals[starts + width] - totals[starts])


def _report(verdict: _Verdict, pivot: Translation, kind: str) -> None:
    """Say what is left out of an alignment that holds."""
    text = verdict.text
    if kind == "line" and len(unequal := _unequal_files(text, pivot)):
        log.warning(
            "warning: left out, since their lines are not as many as in %s: %s",
            *(pivot.language, listed([text.paths[file] for file in unequal])),
        )
    if verdict.shifted is not None or verdict.astray > _NOTED_ASTRAY * verdict.shared:
        log.warning(
            "warning: left out, since they are not aligned with %s: %s of the %s units of %s",
            *(pivot.language, f"{verdict.astray:,}", f"{verdict.shared:,}", text.language),
        )
    if verdict.shifted is not None:
        log.warning("warning: the text is off by a line near %s", text.place(verdict.shifted))


class _Failure(NamedTuple):
    """The languages for which one kind of alignment does not hold."""

    kind: str
    verdicts: list[_Verdict]

    def distance(self) -> tuple[int, bool, bool, bool]:
        """Lowest for the kind that the user most likely meant."""
        shifted = any(verdict.shifted is not None for verdict in self.verdicts)
        matched = any(verdict.shared >= MIN_UNITS for verdict in self.verdicts)
        return len(self.verdicts), not shifted, not matched, self.kind != "line"

    def explain(self, pivot: Translation) -> str:
        reasons = list(self._reasons(pivot))
        rest = [verdict.text.language for verdict in self.verdicts[3:]]
        return " ".join(reasons[:3]) + f" Nor is the text aligned in {listed(rest)}." * bool(rest)

    def _reasons(self, pivot: Translation) -> Iterator[str]:
        for text, _, shared, astray, shifted in self.verdicts:
            start = f"The text of {text.language} is not aligned with that of {pivot.language}"
            if shifted is not None:
                yield f"{start}: it is off by a line or more, from about {text.place(shifted)}."
            elif shared >= MIN_UNITS:
                yield (
                    f"{start}: of the {shared:,} units with the same {self.kind}, {astray:,} "
                    "match no better than their neighbours do, or have too few words to tell."
                )
            elif self.kind == "line" and len(unequal := _unequal_files(text, pivot)):
                ours, theirs = unequal[0], _pivots_files(text, pivot)[unequal[0]]
                yield (
                    f"{start}: {text.source(ours)} has {text.filled_lengths[ours]:,} lines or "
                    f"records, but {pivot.source(theirs)} has {pivot.filled_lengths[theirs]:,}."
                )
            else:
                yield (
                    f"{start}: they share {shared} units by {self.kind}, and at least {MIN_UNITS} "
                    "are needed."
                )
