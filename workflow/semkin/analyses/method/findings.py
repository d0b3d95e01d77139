"""The other method of making vectors, as a check of the findings."""

from statistics import fmean

from semkin.analyses.analysis import Run
from semkin.analyses.similarity.claims import key, rescored, retested
from semkin.analyses.verdicts import Check
from semkin.presentation.naming import METHODS, Records, pairs_among, rounded


def _by_method(run: Run) -> dict[str, Records]:
    """The run's own method comes first."""
    records = run.tables["method"]
    names = dict.fromkeys(record["method"] for record in records)
    return {METHODS[name]: [r for r in records if r["method"] == name] for name in names}


def checks(run: Run) -> list[Check]:
    _, (other, records) = _by_method(run).items()
    trial = retested(rescored(records, run.look), run.tables, "method_", run.look)
    return [Check("second-method", "a second method", {other: trial})]


def answer(run: Run) -> str:
    before, after = _by_method(run).values()
    old, new = (rescored(records, run.look) for records in (before, after))
    above = [record for record in after if new.above_chance.get(key(record))]
    return (
        f"By the second method, the score averages {rounded(fmean(new.scores.values()))}, against "
        f"{rounded(fmean(old.scores.values()))} by the first, and is clearly above zero for "
        f"{pairs_among(above, after, run.look)}."
    )
