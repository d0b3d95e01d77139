"""Tables of word pairs that people have rated, as they are published or as a user saves them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from semkin.config.languages import base_language, lineage, tidy_code
from semkin.config.names import find_language, fold
from semkin.io.errors import UserError
from semkin.io.files import StrPath, user_path
from semkin.io.progress import log
from semkin.lexicon.citation import bare_word
from semkin.lexicon.reading import Concept
from semkin.readers.tables.columns import Columns, is_blank, read_columns
from semkin.readers.tables.numbers import read_numbers
from semkin.readers.tables.tables import Row

MAX_PAIRS = 1_000_000

Paths = StrPath | Sequence[StrPath]
Setting = Paths | Mapping[str, Paths | None]

# Headings, by their letters and digits.
_SCORE = (
    r"(?:human|mean|average|avg|gold)?(?:score|rating|similarity|relatedness|sim)s?(?:mean)?"
    r"|human(?:mean)?|mean|median|average|avg|simlex(?:999)?|colexifications?"
)
_COUNT = "count"  # Of colexifications if it stands alone, but otherwise often of raters.
_RATER = r"(?:annotator|rater|judge|subject|participant)\d+"
_WORD = r"(?:word|w|term|concept)[12ab]|(?:first|second)(?:word|concept)?"
_ID = r"(?:pair|row)?(?:id|no|nr|number|index)"
_LANGUAGE = r"lang(?:uage)?"
_EXPECTED = "Give two words and their score on each line, under a header such as word1 word2 score."
_MULTI_SIMLEX = {"translation": "scores", "scores": "translation"}  # Its two files, by their stems.
_MEN_TAG = re.compile(r"(?<=.)-[nvjar]$")  # A part of speech, as in sun-n.
_MOSTLY = 0.9


class Ratings(NamedTuple):
    """Pair i has the score `scores[i]`, and in each language the words `entries[language][i]`.

    `units` are the pairs as the table writes them: words, or the labels of concepts. A language's
    entry is empty where the lexicon has no word for a concept.
    """

    name: str
    scores: list[float]
    units: list[tuple[str, str]]
    entries: dict[str, list[tuple[str, str]]]
    of_concepts: bool = False

    def words(self, language: str) -> list[str]:
        return list(dict.fromkeys(w for pair in self.entries.get(language, ()) for w in pair if w))


class Assignment(NamedTuple):
    """A file, the languages that it is for, and whether the user said so or gave it to all."""

    path: Path
    languages: list[str]
    by_language: bool

    @property
    def files(self) -> list[Path]:
        """Multi-SimLex's translations and scores are read together. The words come first."""
        stem, dot, rest = self.path.name.partition(".")
        twin = self.path.parent / f"{_MULTI_SIMLEX.get(stem, stem)}{dot}{rest}"
        return sorted({self.path, twin}, reverse=True) if twin.is_file() else [self.path]


def assign_files(setting: Setting, languages: Sequence[str]) -> list[Assignment]:
    """`setting` is a path, a list of paths, or a map of those by language.

    A path may hold `{language}`. A variety falls back on its base language's file.
    """
    found = defaultdict[tuple[Path, bool], list[str]](list)
    for language in languages:
        given: Paths | None = None if isinstance(setting, Mapping) else setting
        if isinstance(setting, Mapping):
            tidied = {tidy_code(code): paths for code, paths in setting.items()}
            given = next((tidied[code] for code in lineage(language) if code in tidied), None)
        listed = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
        for text in map(str, filter(None, listed)):
            path = _fill_in(text, language)
            if not path.exists() and any(_fill_in(text, code).exists() for code in languages):
                log.warning("warning: %s has no ratings, since there is no %s", language, path)
            else:
                found[path, "{language}" in text or isinstance(setting, Mapping)].append(language)
    if not found:
        raise UserError(f"`ratings` names no table for any of {', '.join(languages)}.")
    assignments = (Assignment(path, codes, named) for (path, named), codes in found.items())
    return list({(each.files[0], *each.languages): each for each in assignments}.values())


def _fill_in(template: str, language: str) -> Path:
    choices = [user_path(template.replace("{language}", code)) for code in lineage(language)]
    return next(filter(Path.exists, choices), choices[0])


def read_ratings(
    assignments: Sequence[Assignment], lexicon: Callable[[], Sequence[Concept]]
) -> list[Ratings]:
    """The lexicon is asked for only if a table may hold pairs of its concepts."""
    names, found = [assigned.path.name for assigned in assignments], []
    for assigned in assignments:
        path = assigned.path
        name = path.name if names.count(path.name) == 1 else "/".join(path.parts[-2:])
        if not (tables := list(_read(assigned, name, lexicon))):
            raise UserError(f"{path} has no pairs for any of {', '.join(assigned.languages)}.")
        found += tables
    return found


def _read(
    assigned: Assignment, name: str, lexicon: Callable[[], Sequence[Concept]]
) -> Iterator[Ratings]:
    columns, rows = _open(assigned.files[0], 2)
    bases = defaultdict[str, list[str]](list)
    for code in assigned.languages:
        bases[base_language(code)].append(code)
    if any(_language_columns(columns, codes[0]) for codes in bases.values()):
        yield from _side_by_side(assigned.files[-1], name, columns, rows, list(bases.values()))
        return
    pair, scores = _word_columns(columns, rows), _score_columns(columns)
    if marked := columns.named(_LANGUAGE, columns.texts):
        labels = sorted({fold(row.at(marked[0])) for row in rows})
        groups = defaultdict[tuple[str, ...], list[str]](list)
        for code in assigned.languages:
            groups[tuple(labels[place] for place in find_language(labels, code))].append(code)
        for meant, codes in groups.items():
            if chosen := [row for row in rows if fold(row.at(marked[0])) in meant]:
                yield _of_words(name, columns, pair, _scores(columns, chosen, scores), codes)
        return
    ratings = _of_words(name, columns, pair, _scores(columns, rows, scores), assigned.languages)
    declared = bool(columns.named(".*concept.*", pair))
    if declared or (len(bases) > 1 and not assigned.by_language):
        ratings = _as_concepts(ratings, lexicon(), declared) or ratings
    elif not assigned.by_language:
        with suppress(UserError):  # A language that the lexicon lacks has its words rated.
            ratings = _as_concepts(ratings, lexicon(), declared) or ratings
    if not (ratings.of_concepts or assigned.by_language or len(bases) == 1):
        code = assigned.languages[0]
        raise UserError(
            f"{assigned.path} is given for {', '.join(assigned.languages)}, but its pairs are not "
            f"concepts of the lexicon. Say which language it is in, as in ratings: {{{code}: "
            f"PATH}} or --ratings {code}=PATH. If they are concepts, head them concept1 and "
            "concept2."
        )
    yield ratings


def _open(path: Path, words: int) -> tuple[Columns, list[Row]]:
    columns = read_columns(path, words, f"{_SCORE}|{_COUNT}|{_RATER}", _EXPECTED)
    if len(rows := list(islice(columns.rows, MAX_PAIRS + 1))) > MAX_PAIRS:
        raise UserError(f"{path} has over {MAX_PAIRS:,} pairs. Choose fewer.")
    return columns, rows


def _word_columns(columns: Columns, rows: Sequence[Row]) -> list[int]:
    """The two columns of words: by their headings, or else the two with the most varied text."""
    texts = sorted({*columns.texts} - {*columns.named(f"{_LANGUAGE}|{_ID}|pos", columns.texts)})
    kinds = {column: len({row.at(column) for row in rows}) for column in texts}
    varied = [column for column in texts if kinds[column] > min(12, len(rows) // 3)]
    for pair in (columns.named(_WORD, texts), columns.named(".*concept.*", texts), texts, varied):
        if len(pair) == 2:
            return pair
    raise UserError(f"{columns.table.source}: it is unclear which columns hold words. {_EXPECTED}")


def _score_columns(columns: Columns) -> list[int]:
    """The one column of scores, or those of single raters."""
    numbers = sorted({*columns.numbers} - {*columns.named(_ID, columns.numbers)})
    named = columns.named("score", numbers) or columns.named(_SCORE, numbers)
    if not named and (raters := columns.named(_RATER, columns.names)):
        return raters
    if len(found := named or numbers) != 1:
        raise UserError(
            f"{columns.table.source} has {len(found)} columns of numbers that could be the scores. "
            "Head the right one `score`."
        )
    if columns.named("rank", found):
        raise UserError(
            f"{columns.table.source} has ranks, which may run either way. Give scores that rise "
            "with likeness, and head them `score`."
        )
    return found


def _scores(columns: Columns, rows: Sequence[Row], among: Sequence[int]) -> list[tuple[Row, float]]:
    """Each row with the mean of its numbers in those columns. A row with none is not rated."""
    cells = [(row, row.at(c)) for row in rows for c in among if not is_blank(row.at(c))]
    by_line = defaultdict[int, list[float]](list)
    numbers = read_numbers(columns.table, cells, on_a_scale=True)
    for (row, _), number in zip(cells, numbers, strict=True):
        by_line[row.line].append(number)
    return [(row, fmean(by_line[row.line])) for row in rows if row.line in by_line]


def _of_words(
    name: str,
    columns: Columns,
    pair: Sequence[int],
    rated: Sequence[tuple[Row, float]],
    languages: Sequence[str],
) -> Ratings:
    text, code = columns.table.text, languages[0]
    rated = [(row, score) for row, score in rated if "" not in map(row.at, pair)]  # Not totals.
    units = [(text(row, pair[0], code), text(row, pair[1], code)) for row, _ in rated]
    scores = [score for _, score in rated]
    if 2 * len(set(units)) <= len(units):  # A row for each rater. Published sets repeat a few only.
        by_pair = defaultdict[tuple[str, str], list[float]](list)
        for unit, score in zip(units, scores, strict=True):
            by_pair[unit].append(score)
        units, scores = list(by_pair), list(map(fmean, by_pair.values()))
    words = set(chain.from_iterable(units))
    tagged = sum(map(bool, map(_MEN_TAG.search, words))) > _MOSTLY * len(words)
    bare = {word: bare_word(_MEN_TAG.sub("", word) if tagged else word, code) for word in words}
    entries = {language: [(bare[a], bare[b]) for a, b in units] for language in languages}
    return Ratings(name, scores, units, entries)


def _as_concepts(ratings: Ratings, lexicon: Sequence[Concept], declared: bool) -> Ratings | None:
    """Read the pairs as concepts, if the header says so or nearly all are the lexicon's labels.

    Labels are often English words. A table of those stays one of words, for English alone.
    """
    concepts = {c.label.casefold(): c for c in lexicon} | {c.label: c for c in lexicon}
    labels = {label for pair in ratings.units for label in pair}
    known = {x: c for x in labels if (c := concepts.get(x) or concepts.get(x.casefold()))}
    as_written = min(
        sum(c.entries[code].casefold() == label.casefold() for label, c in known.items())
        for code in ratings.entries
    )
    if not declared and (len(known) < _MOSTLY * len(labels) or as_written == len(known)):
        return None

    def entry(label: str, code: str) -> str:
        return known[label].entries[code] if label in known else ""

    entries = {c: [(entry(a, c), entry(b, c)) for a, b in ratings.units] for c in ratings.entries}
    return ratings._replace(entries=entries, of_concepts=True)


def _language_columns(columns: Columns, language: str) -> list[int]:
    """A language's two columns of words, under Multi-SimLex's headings `ENG 1` and `ENG 2`."""
    labels = [re.sub(r"[12]$|.*[^12]$", "", columns.names.get(c, "")) for c in columns.texts]
    found = [columns.texts[place] for place in find_language(labels, language)]
    return found if len(found) == 2 else []


def _side_by_side(
    path: Path, name: str, words: Columns, rows: Sequence[Row], groups: Sequence[Sequence[str]]
) -> Iterator[Ratings]:
    """Read Multi-SimLex's layout. `path` has each language's scores, by the ids of the pairs."""
    columns, scored = _open(path, 0)
    labels, by_id = [columns.names.get(c, "") for c in columns.numbers], {r.at(0): r for r in rows}
    for codes in groups:
        if not (pair := _language_columns(words, codes[0])):
            log.warning("warning: %s has no words for %s", words.table.source, codes[0])
            continue
        if not (found := find_language(labels, codes[0])):
            raise UserError(
                f"{path} has no scores for {codes[0]}. Keep Multi-SimLex's files translation and "
                "scores in one folder, under those names."
            )
        rated = _scores(columns, scored, [columns.numbers[found[0]]])
        if words.table.source != columns.table.source:
            rated = [(by_id[row.at(0)], score) for row, score in rated if row.at(0) in by_id]
        yield _of_words(name, words, pair, rated, codes)
