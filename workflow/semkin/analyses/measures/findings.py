"""What spelling and the choice of measure do to the scores, and which domains agree most."""

from collections.abc import Iterator
from dataclasses import replace

from semkin.analyses.analysis import Run
from semkin.analyses.similarity.claims import key, rescored
from semkin.analyses.verdicts import Check, Trial
from semkin.presentation.naming import Look, Records, headline, interval, pairs_among, rounded

NAMES = {
    "pearson": "Pearson",
    "spearman": "Spearman",
    "cka": "CKA",
    "overlap": "Neighbour overlap",
    "translation": "Translation",
}


def checks(run: Run) -> Iterator[Check]:
    own, common = (_set_of(run.tables["spelling"], name) for name in ("pair", "common"))
    changes = {key(r): float(r[_change(run.look)]) for r in _clear_changes(own, run.look)}
    trial = replace(rescored(own, run.look), scores=rescored(common, run.look).scores)
    yield Check("spelling", "leaving out alike spellings", {"": replace(trial, changes=changes)})
    if not run.look.pairwise:
        _, *others = _by_measure(run.tables["measures"], run.look).items()
        trials = {NAMES[name]: Trial(scores=scores) for name, scores in others}
        yield Check("other-measures", "other measures", trials)


def answers(run: Run) -> dict[str, object]:
    tables, look = run.tables, run.look
    return {
        "spelling_answer": _spelling(_set_of(tables["spelling"], "pair"), look),
        "measures_answer": _measures(tables["measures"], look),
        "domains_answer": _domains(tables["domains"]),
    }


def _set_of(records: Records, concepts: str) -> Records:
    return [record for record in records if record["concepts"] == concepts]


def _change(look: Look) -> str:
    return "change" if look.score == "similarity" else "adjusted_change"


def _clear_changes(records: Records, look: Look) -> Records:
    low, high = (f"{_change(look)}_{end}" for end in ("low", "high"))
    return [r for r in records if r[low] and float(r[low]) * float(r[high]) > 0]


def _spelling(records: Records, look: Look) -> str:
    change = _change(look)
    if not (scored := [record for record in records if record[change]]):
        return "Too few concepts are spelled differently to tell what alike spellings add."
    rest = f" Too few are left to score {len(records) - len(scored):,} of the pairs."
    rest *= len(scored) < len(records)
    if not (falls := [r for r in _clear_changes(scored, look) if float(r[change]) < 0]):
        return f"Leaving out the words that are spelled alike clearly lowers no score.{rest}"
    most = min(falls, key=lambda record: float(record[change]))
    return (
        f"Alike spellings clearly raise the score of {pairs_among(falls, records, look)}. "
        f"Without them, {look.pair(most)} falls{' most,' * (len(falls) > 1)} by "
        f"{-float(most[change]):.3f}.{rest}"
    )


def _by_measure(records: Records, look: Look) -> dict[str, dict[str, float]]:
    """Each pair's value, which is the adjusted one if the findings' is and the measure has one."""
    values: dict[str, dict[str, float]] = {}
    for record in records:
        value = (look.score != "similarity" and record["adjusted"]) or record["value"]
        if value:
            values.setdefault(record["measure"], {})[key(record)] = float(value)
    return values


def _measures(records: Records, look: Look) -> str:
    usual, *others = (by_measure := _by_measure(records, look)).values()
    if len(usual) == 1:
        values = [(v, NAMES[name]) for name, scores in by_measure.items() for v in scores.values()]
        (low, lowest), (high, highest) = min(values), max(values)
        return f"The pair scores from {rounded(low)} by {lowest} to {rounded(high)} by {highest}."
    if look.pairwise:
        return "These measures cannot check the order of the pairs, whose concepts differ."
    agreeing = [
        sum(
            end(scores, key=scores.__getitem__) == end(usual, key=usual.__getitem__)
            for scores in others
        )
        for end in (max, min)
    ]
    return (
        f"Of the {len(others)} other measures, {agreeing[0] or 'none'} put the same pair first, "
        f"and {agreeing[1] or 'none'} the same pair last."
    )


def _domains(records: Records) -> str:
    """Among domains, or among parts of speech if the lexicon names under two domains."""
    for kind, words in (("domain", "domains"), ("pos", "parts of speech")):
        rows = [r for r in records if (r["language_a"], r["kind"]) == ("all", kind) and r["ci_low"]]
        if len(rows) > 1:
            columns = headline(rows)
            low, *_, high = sorted(rows, key=lambda record: float(record[columns[0]]))
            unsure = float(low[columns[2]]) >= float(high[columns[1]])
            return (
                f"Of the {words}, “{high['name']}” agrees most, at {interval(high, *columns)}, and "
                f"“{low['name']}” least, at {interval(low, *columns)}"
                f"{', though their intervals overlap' * unsure}."
            )
    return "The classes of concepts are too few or too small to compare."
