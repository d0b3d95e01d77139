"""The data behind the page's search: each concept of the lexicon, compared or dropped."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from semkin.config.languages import base_language
from semkin.presentation.naming import Look, Records, Tables, rounded

if TYPE_CHECKING:
    from semkin.text.spelling import Spelling

_SCORES = ("relative", "adjusted", "similarity")

# For each reason of dropped.tsv. {} stands for the concept that was kept instead.
REASONS = {
    "no entry": "The lexicon has no word for it.",
    "not a single word": "It is not a single word.",
    "stop word": "It is on the list of stop words, which were removed from the text.",
    "lemma of another word": "It is counted as a form of another word, “{}”.",
    "no vector": "It has no vector, most likely because it is too rare in the text.",
    "shared word": "The same word already stands for the concept “{}”.",
}
_TOO_RARE = "It has no vector, since the text has it fewer than {:,} times."

# Where the letters are that the tokeniser may take for others: alphabets, and Chinese characters.
_ALPHABETS, _CHARACTERS = range(0x80, 0x2000), range(0x2E80, 0xA000)


def word_list(tables: Tables, look: Look) -> dict[str, Any]:
    """The compared concepts come first, from those that differ most.

    A concept has its `words`, `counts` and `near` in the order of the languages. `near` gives the
    neighbours by their places in this list, and `faults` the places in `reasons` by language.
    `entries` are the lexicon's words that the vectors spell otherwise. Each language's `letters`
    give what the tokeniser reads some letters as, so that a search finds any spelling.
    """
    means = {
        record["concept"]: record for record in tables["words"] if record["language_a"] == "all"
    }
    scores = [name for name in _SCORES if any(mean[name] for mean in means.values())]
    entries = {record["concept"]: record for record in tables["entries"]}
    columns = {code: column for column, code in enumerate(look.order)}
    rows: dict[str, dict[str, Any]] = {}
    for label in dict.fromkeys([*means, *entries]):
        concept = entries[label]
        rows[label] = {
            "label": label,
            "about": ", ".join(filter(None, (concept["pos"], concept["domain"]))),
            "words": [concept[code] for code in columns],
            "faults": {},
        }
        if mean := means.get(label):
            rows[label] |= {
                "scores": [mean[name] and rounded(float(mean[name])) for name in scores],
                "counts": [0] * len(columns),
                "near": [[]] * len(columns),
            }
    _add_neighbours(rows, tables["neighbours"], columns)
    reasons: dict[str, int] = {}
    lowest = {record["language"]: int(record["lowest_count"]) for record in tables["corpora"]}
    for drop in tables["dropped"]:
        reason = REASONS[drop["reason"]].format(drop["kept_instead"])
        if drop["reason"] == "no vector" and (least := lowest.get(drop["language"], 0)) > 1:
            reason = _TOO_RARE.format(least)
        faults = rows[drop["concept"]]["faults"]
        faults[columns[drop["language"]]] = reasons.setdefault(reason, len(reasons))
    return {
        "languages": list(map(look.name, columns)),
        "codes": list(columns),
        "tags": list(map(base_language, columns)),
        "letters": [
            _letters(c, (row["words"][n] for row in rows.values())) for c, n in columns.items()
        ],
        "examples": _examples([label for label in entries if label in means]),
        "scores": scores,
        "reasons": list(reasons),
        "concepts": list(rows.values()),
    }


def compared_words(tables: Tables, language: str) -> list[str]:
    """A language's words, from those of the concepts that differ most."""
    words = {record["concept"]: record[language] for record in tables["concepts"]}
    return [words[r["concept"]] for r in tables["words"] if r["language_a"] == "all"]


def _letters(language: str, words: Iterable[str]) -> dict[str, str]:
    """Of the letters that the language reads as others, those that bear on these words."""
    from semkin.text.spelling import spelling_of  # The Snakefile should not wait for its library.

    used = set("".join(words).lower())
    chinese = any(ord(letter) in _CHARACTERS for letter in used)
    read_as = _read_as(spelling_of(language), _CHARACTERS if chinese else _ALPHABETS)
    used.update(*(read_as.get(letter, "") for letter in list(used)))
    return {letter: other for letter, other in read_as.items() if used.issuperset(other)}


@cache
def _read_as(spelling: "Spelling", points: range) -> dict[str, str]:
    letters = [c for c in map(chr, points) if c.isalpha() and c == c.lower()]
    both = zip(letters, spelling.fold_all(letters), strict=True)
    return {letter: other for letter, other in both if other and other != letter}


def _add_neighbours(
    rows: Mapping[str, dict[str, Any]], neighbours: Records, columns: Mapping[str, int]
) -> None:
    """With each word's count, and its spelling in the vectors."""
    order = {label: place for place, label in enumerate(rows)}
    places = {(r["language"], r["word"]): order[r["concept"]] for r in neighbours}
    for record in neighbours:
        code = record["language"]
        row, column = rows[record["concept"]], columns[code]
        near = (places.get((code, word)) for word in record["neighbours"].split(", "))
        row["near"][column] = [place for place in near if place is not None]
        if row["words"][column].lower() != record["word"].lower():
            row.setdefault("entries", []).append(row["words"][column])
        row["words"][column] = record["word"]
        row["counts"][column] = round(float(record["occurrences"] or 0))


def _examples(labels: Sequence[str]) -> list[str]:
    """Three labels from across the list, of those without a gloss if there are enough."""
    plain = [label for label in labels if label.isalpha()]
    labels = plain if len(plain) >= 4 else labels
    return [labels[len(labels) * quarter // 4] for quarter in (1, 2, 3)]
