"""The data behind the page's search: each concept of the lexicon, compared or dropped."""

from collections.abc import Mapping, Sequence
from typing import Any

from semkin.presentation.naming import Look, Records, Tables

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


def word_list(tables: Tables, look: Look) -> dict[str, Any]:
    """The compared concepts come first, from those that differ most.

    A concept has its `words`, `counts` and `near` in the order of the languages. `near` gives the
    neighbours by their places in this list, and `faults` the places in `reasons` by language.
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
                "scores": [round(float(mean[name]), 3) if mean[name] else None for name in scores],
                "counts": [0] * len(columns),
                "near": [[]] * len(columns),
            }
    _add_neighbours(rows, tables["neighbours"], columns)
    reasons: dict[str, int] = {}
    for drop in tables["dropped"]:
        reason = REASONS[drop["reason"]].format(drop["kept_instead"])
        faults = rows[drop["concept"]]["faults"]
        faults[columns[drop["language"]]] = reasons.setdefault(reason, len(reasons))
    return {
        "languages": list(map(look.name, columns)),
        "examples": _examples([label for label in entries if label in means]),
        "scores": scores,
        "reasons": list(reasons),
        "concepts": list(rows.values()),
    }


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
        row["words"][column] = record["word"]
        row["counts"][column] = round(float(record["occurrences"] or 0))


def _examples(labels: Sequence[str]) -> list[str]:
    """Three labels from across the list, of those without a gloss if there are enough."""
    plain = [label for label in labels if label.isalpha()]
    labels = plain if len(plain) >= 4 else labels
    return [labels[len(labels) * quarter // 4] for quarter in (1, 2, 3)]
