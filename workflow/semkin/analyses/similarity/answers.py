"""The sentences that open the sections on scores, words and data."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from semkin.analyses.differences.columns import count_clear
from semkin.presentation.naming import Look, Records, Tables, headline, interval, listed, rounded

_LEADING_WORDS = 5


def answers(
    tables: Tables, words: Mapping[str, Any], look: Look, *, ranked: bool
) -> dict[str, str]:
    """`words` is the page's word list. Pairs are named as highest and lowest only if `ranked`."""
    return {
        "scores": _scores(tables["similarity"], look, ranked),
        "levels": _levels([r for r in tables.get("levels", ()) if r["level"]], look),
        "groups": _groups(tables, look),
        "words": _words(words, len(look.order)),
        "data": _data(tables),
    }


def _scores(pairs: Records, look: Look, ranked: bool) -> str:
    columns = headline(pairs)
    if len(pairs) == 1:
        return f"The {look.score_in_full} is {interval(pairs[0], *columns)}."
    ends = (end(pairs, key=lambda record: float(record[columns[0]])) for end in (min, max))
    low, high = (rounded(float(r[columns[0]])) + f" for {look.pair(r)}" * ranked for r in ends)
    return f"The {look.score_in_full} runs from {low} to {high}."


def _levels(records: Records, look: Look) -> str:
    if not records:
        return ""
    ends = (end(records, key=lambda record: float(record["level"])) for end in (min, max))
    low, high = (f"{rounded(float(r['level']))} for {look.name(r['language'])}" for r in ends)
    return f"The levels run from {low} to {high}."


def _groups(tables: Tables, look: Look) -> str:
    if len(means := tables.get("groups", ())) == 1:
        return f"The mean {means[0]['group']} is {interval(means[0], *headline(means))}."
    return count_clear(tables.get("group_differences", ()), "the groups’ means", look)


def _words(words: Mapping[str, Any], languages: int) -> str:
    """A concept that few languages have says little about the run's."""
    compared = [concept for concept in words["concepts"] if "scores" in concept]
    wide = [concept for concept in compared if 2 * len(concept["faults"]) <= languages] or compared
    first = wide[:_LEADING_WORDS]
    labels = listed([f"“{concept['label']}”" for concept in first])
    if first == compared[:_LEADING_WORDS]:
        return f"The concepts that differ most are {labels}."
    return f"Of the concepts that at least half the languages have, {labels} differ most."


def _data(tables: Tables) -> str:
    total, kept = len(tables["entries"]), len(tables["concepts"])
    compared = {record["concept"] for record in tables["concepts"]}
    drops = {(r["concept"], r["reason"]) for r in tables["dropped"] if r["concept"] not in compared}
    if not (
        causes := Counter(
            reason.replace("lemma", "form") for _, reason in sorted(drops)
        ).most_common()
    ):
        return f"All the {total:,} concepts were compared."
    return (
        f"Of the {total:,} concepts listed, {kept:,} were compared and {total - kept:,} "
        f"dropped. Their reasons, of which one may have several: "
        f"{listed([f'{reason} ({count:,})' for reason, count in causes])}."
    )
