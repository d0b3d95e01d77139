"""The tables of what was compared: the corpora, after the paper's Table I, and the vectors."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from semkin.analyses.analysis import Run
from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.readers.corpora.tally import TOTALS
from semkin.rsa.space import Space
from semkin.vectors.word_vectors import Vectors

_SIZES = ("documents", "tokens", "bytes", "distinct_words", "vocabulary", "lowest_count")
CORPUS_COLUMNS = (
    "language",
    "source",
    "date",
    *_SIZES,
    "stop_words",
    "stop_words_sha256",
    "lemmas",
    "texts",
    *TOTALS,
)


# The translations of the Bible in the sample, as its package names them.
EDITIONS = {
    "en": "World English Bible, 2000",
    "fr": "Louis Segond, 1910",
    "de": "Elberfelder, 1932",
    "it": "Diodati, 1649",
    "es": "Reina Valera, 1909",
    "pt": "Almeida CF, 1995",
    "ro": "Cornilescu, 1928",
    "ru": "Synodal Translation, 1876",
    "uk": "Ohienko, 1962",
    "pl": "Biblia Warszawska, 1975",
    "tr": "New Turkish Bible, 2001",
    "id": "Terjemahan Baru, 1974",
    "zh": "New Chinese Version",
    "ja": "New Japanese Bible, 1973",
    "ko": "Korean Revised Version, 1952/1961",
    "ar": "Smith and Van Dyke, 1865",
    "fa": "Persian Old Version, 1895",
    "hi": "Indian Revised Version, 2017",
    "bn": "Bengali C.L., 2016",
    "vi": "Tiếng Việt, 1934",
    "sw": "Swahili Union Version, 1997",
    "tl": "Ang Dating Biblia, 1905",
    "en-KJV": "King James 2000",
    "fr-Ostervald": "Ostervald, 1996",
    "de-Schlachter": "Schlachter, 1951",
}


class Origin(NamedTuple):
    """`frequency` is what the controls know of it: the count, the rank in the file, or unknown.

    `refitted` is what the intervals vary beside the concepts: texts, blocks of text, or nothing.
    """

    language: str
    origin: str
    words: int
    dimensions: int
    frequency: str
    device: str = ""
    format: str = ""
    sha256: str = ""
    refitted: str = ""


def input_hashes(run: Run) -> dict[str, str]:
    """The SHA-256 of each corpus, stop list and file of vectors."""
    hashes, names = {}, run.look.names
    for corpus in run.tables["corpora"]:
        name = names[code := corpus["language"]]
        hashes[f"The corpus of {name}"] = run.corpora[code]["sha256"]
        hashes[f"The stop list of {name}"] = corpus["stop_words_sha256"]
    files = (record for record in run.tables["vectors"] if record["sha256"])
    return hashes | {f"The vectors of {names[r['language']]}": r["sha256"] for r in files}


def describe_corpus(
    language: str, source: str, date: str, facts: Mapping[str, Any], skipped: Mapping[str, int] = {}
) -> list[object]:
    """A row of corpora.tsv. `skipped` counts the files that were not read at all, by reason."""
    stop_words = facts["tokenizer"]["stop_words"]
    digest = hashlib.sha256("\n".join(stop_words).encode()).hexdigest()
    sizes = (facts[name] for name in _SIZES)
    for reason, count in skipped.items():
        log.info("%s: files skipped: %d (%s)", language, count, reason)
    counts = [facts[name] + sum(skipped.values()) * (name == "files_skipped") for name in TOTALS]
    words = len(stop_words), digest, facts["lemmas"]
    return [language, source, date, *sizes, *words, facts["texts"], *counts]


def describe_vectors(path: StrPath, space_path: StrPath) -> tuple[Origin, list[float]]:
    """Where a language's vectors came from, and the cost of each epoch if we trained them."""
    vectors, space = Vectors.load(path, mapped=True), Space.load(space_path)
    language, refitted = (
        space.language,
        ("blocks" if space.in_blocks else "texts") * bool(space.folds),
    )
    facts, (words, dimensions) = vectors.facts, vectors.values.shape
    if "sha256" not in facts:
        origin = Origin(language, "trained", words, dimensions, "count", facts.get("device", "cpu"))
        return origin._replace(refitted=refitted), facts.get("costs", [])
    rest = vectors.frequency, "", facts.get("format", "semkin"), facts["sha256"]
    return Origin(language, "ready-made", facts.get("rows") or words, dimensions, *rest), []
