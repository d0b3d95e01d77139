"""The tables of what was compared: the corpora, after the paper's Table I, and the vectors."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from semkin.io import store
from semkin.io.files import StrPath
from semkin.vectors import word_vectors as table

_SIZES = ("documents", "tokens", "bytes", "distinct_words", "vocabulary", "lowest_count")
CORPUS_COLUMNS = (
    "language",
    "source",
    "date",
    *_SIZES,
    "stop_words",
    "stop_words_sha256",
    "lemmas",
)


class Origin(NamedTuple):
    """`frequency` is what the controls know of it: the count, the rank in the file, or unknown."""

    language: str
    origin: str
    words: int
    dimensions: int
    frequency: str
    device: str = ""
    format: str = ""
    sha256: str = ""


def describe_corpus(
    language: str, source: str, date: str, facts: Mapping[str, Any], stop_words: Sequence[str]
) -> list[object]:
    digest = hashlib.sha256("\n".join(stop_words).encode()).hexdigest()
    sizes = (facts[name] for name in _SIZES)
    return [language, source, date, *sizes, len(stop_words), digest, facts["lemmas"]]


def describe_vectors(language: str, path: StrPath) -> tuple[Origin, list[float]]:
    """Where a language's vectors came from, and the cost of each epoch if we trained them."""
    saved = store.Reader(path, table.FORMAT)
    facts, (words, dimensions) = saved.facts, saved.mapped("values").shape
    if "sha256" not in facts:
        device = facts.get("device", "cpu")
        return Origin(language, "trained", words, dimensions, "count", device), facts.get(
            "costs", []
        )
    rest = table.Vectors.load(path).frequency, "", facts.get("format", "semkin"), facts["sha256"]
    return Origin(language, "ready-made", facts.get("rows") or words, dimensions, *rest), []
