"""Lines of the corpora for the words that the page shows, if `figures.examples` asks for them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from semkin.analyses.analysis import Analysis
from semkin.io.files import StrPath
from semkin.presentation.naming import Tables

MAX_LINES = 20_000  # In one page, where they take about 5 MB.

_FOLDER = re.compile(r".*/(?=[^/]*:\d+(?: \(|$))")
_VERSE = re.compile(r"\d+:\d+")


class Line(NamedTuple):
    """`before + form + after` is a stretch of the corpus in which `word` is used."""

    word: str
    source: str
    before: str
    form: str
    after: str


def quoted_words(
    analyses: Sequence[Analysis], tables: Tables, language: str, most: int
) -> list[str]:
    """The analyses take turns, so that each gets its first words if there is no room for all."""
    turns = zip_longest(*(analysis.quoted(tables, language) for analysis in analyses))
    return list(dict.fromkeys(filter(None, chain(*turns))))[:most]


def find_lines(index: StrPath, words: Iterable[str], lines: int) -> Iterator[Line]:
    from semkin.text.examples import Concordance  # The Snakefile should not wait for it.

    for word, examples in Concordance(index).examples(words, lines).items():
        for text, place, *parts in examples:
            yield Line(word, source_of(text, place), *parts)


def source_of(text: str, place: str) -> str:
    """A report is passed on, so it names a file without the user's folder."""
    return f"{text} {place}" if _VERSE.fullmatch(place) else _FOLDER.sub("", place, 1)
