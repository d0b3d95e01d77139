"""Each control's answer to its question, and the check that it makes of the findings."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from semkin.analyses.analysis import Run
from semkin.analyses.controls.design import DEVIATION, EQUAL_SIZE
from semkin.analyses.similarity.cautions import sketches_of, unequal_corpora
from semkin.analyses.similarity.claims import key, rescored, retested
from semkin.analyses.verdicts import Check, Trial
from semkin.presentation.naming import Look, Record, Records, pairs_among, rounded

Conditions = dict[str, list[Record]]  # A control's rows by their condition, in the table's order.


def conditions_of(records: Records) -> Conditions:
    conditions: Conditions = {}
    for record in records:
        conditions.setdefault(record["condition"], []).append(record)
    return conditions


def checks(run: Run) -> Iterator[Check]:
    tables, look = run.tables, run.look

    def trials(name: str, chosen: slice, *, cut: bool = True) -> dict[str, Trial]:
        named = [item for item in conditions_of(tables[name]).items() if item[0] != DEVIATION]
        return {n: rescored(rows, look, equal_sizes=cut) for n, rows in named[chosen]}

    if "floor" in tables:
        above = _above_floor(conditions_of(tables["floor"]))
        yield Check("floor", "the floor of shuffled text", {"": Trial(above_chance=above)})
    if "ceiling" in tables:
        halves = trials("ceiling", slice(1, 2))
        apart = "no shared topic" in halves
        yield Check("ceiling", "halves with no shared topic" if apart else "half corpora", halves)
    if "equal_size" in tables:
        trial = trials("equal_size", slice(1, 2))[EQUAL_SIZE]
        # The ranks of unequal corpora were made from this control, so it is no check of them.
        if unequal_corpora(tables["corpora"], sketches_of(run)):
            trial = replace(trial, scores={})
        yield Check("equal_size", "equal sizes", {"": retested(trial, tables, "equal_size_", look)})
    if "curve" in tables:
        yield Check("curve", "half as much text", trials("curve", slice(-2, -1)))
    if "seeds" in tables:
        yield Check("seeds", "other seeds", trials("seeds", slice(1, None), cut=False))
    if "sets" in tables:
        yield Check("sets", "separate sets of documents", trials("sets", slice(None)))


def answers(run: Run) -> dict[str, str]:
    """By the name of each control that the run has."""
    writers = {"floor": _floor, "ceiling": _ceiling, "equal_size": _equal_size, "curve": _curve}
    writers |= {"seeds": _seeds, "sets": _sets}
    return {
        name: write(conditions_of(run.tables[name]), run.look)
        for name, write in writers.items()
        if name in run.tables
    }


def _mean(records: Records, column: str = "adjusted") -> float:
    return fmean(float(record[column]) for record in records)


def _is_below(lower: Record, higher: Record) -> bool:
    """Clearly so: their intervals do not overlap."""
    return float(lower["adjusted_high"]) < float(higher["adjusted_low"])


def _above_floor(rows: Conditions) -> dict[str, bool]:
    return {
        key(real): _is_below(floor, real) and float(real["adjusted_low"]) > 0
        for real, floor in zip(rows["real"], rows["shuffled"], strict=True)
    }


def _floor(rows: Conditions, look: Look) -> str:
    above = _above_floor(rows)
    verdict = "Word frequency does not explain the scores."
    if doubtful := [record for record in rows["real"] if not above[key(record)]]:
        verdict = f"Word frequency may explain {pairs_among(doubtful, rows['real'], look)}."
    real, floor = (rounded(_mean(rows[name])) for name in ("real", "shuffled"))
    return f"{verdict} The adjusted score averages {real} in real text, and {floor} once shuffled."


def _ceiling(rows: Conditions, look: Look) -> str:
    own, pairs, *shared = rows.values()
    ceiling = {record["language_a"]: record for record in own}
    below = [r for r in pairs if all(_is_below(r, ceiling[code]) for code in look.codes(r))]
    sentence = (
        f"The score is clearly below both ceilings for {pairs_among(below, pairs, look)}. A "
        f"corpus averages {rounded(_mean(own))} against itself, and {rounded(_mean(pairs))} "
        "against another"
    )
    return (
        sentence + "".join(f", or {rounded(_mean(r))} if they share topics" for r in shared) + "."
    )


def _changes(before: Records, after: Records) -> list[tuple[float, Record]]:
    both = zip(before, after, strict=True)
    return [(float(new["adjusted"]) - float(old["adjusted"]), new) for old, new in both]


def _equal_size(rows: Conditions, look: Look) -> str:
    whole, cut = rows.values()
    change, record = max(_changes(whole, cut), key=lambda item: abs(item[0]))
    most = f" {look.pair(record)} moves most, by {change:+z.3f}." * (len(cut) > 1)
    return (
        f"With each corpus cut to {int(cut[0]['tokens']):,} words, the adjusted score averages "
        f"{rounded(_mean(cut))}, against {rounded(_mean(whole))} for the whole.{most}"
    )


def _curve(rows: Conditions, look: Look) -> str:
    *_, half, whole = rows.values()
    rising = [record for change, record in _changes(half, whole) if change > 0]
    verdict = "would probably raise" if len(rising) == len(whole) else "may not raise"
    return (
        f"More text {verdict} the scores. The last doubling, to {int(whole[0]['tokens']):,} words, "
        f"raises that of {pairs_among(rising, whole, look)}, and takes the mean from "
        f"{rounded(_mean(half))} to {rounded(_mean(whole))}."
    )


def _seeds(rows: Conditions, look: Look) -> str:
    return _spread("Another seed", rows)


def _sets(rows: Conditions, look: Look) -> str:
    return _spread("Another set of documents", rows)


def _spread(cause: str, rows: Conditions) -> str:
    deviations = [float(record["adjusted"]) for record in rows[DEVIATION]]
    most = f" on average, and {max(deviations):.3f} at most" * (len(deviations) > 1)
    return (
        f"{cause} moves a pair’s adjusted score with a standard deviation of "
        f"{fmean(deviations):.3f}{most}."
    )
