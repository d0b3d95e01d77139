"""How a table of differences between scores is read and shown. Several analyses have one."""

from semkin.analyses.analysis import Table
from semkin.presentation.columns import Cell, estimate, p_value
from semkin.presentation.naming import Look, Record, Records

LEVEL = 0.05


def gap_of(test: Record) -> tuple[str, str, float]:
    """The higher of two means, the lower, and how far apart they are: zero unless that holds."""
    gap = float(test["difference"])
    higher, lower = (test["first"], test["second"])[:: 1 if gap > 0 else -1]
    return higher, lower, abs(gap) * (float(test["p_holm"]) < LEVEL)


def count_clear(tests: Records, between: str, look: Look) -> str:
    """A sentence on how many of the differences that the table shows pass their test."""
    if not (shown := _largest_first(tests, look)):
        return ""
    clear = sum(bool(gap_of(test)[2]) for test in shown)
    if len(shown) == 1:
        return f"The difference between {between} is {'clear' if clear else 'not clear'}."
    passed = f"{clear:,} are" if clear > 1 else "1 is" if clear else "none is"
    return f"Of the {len(shown):,} differences between {between}, {passed} clear."


def difference_table(path: str) -> Table:
    """The means that it compares are pairs of languages, unless its name has `group` in it."""

    def mean(column: str) -> Cell:
        def cell(test: Record, look: Look) -> str:
            if "group" in path:
                return test[column]
            return "–".join(map(look.name, sorted(test[column].split(), key=look.order.index)))

        return cell

    labels = {"Higher": mean("first"), "Verdict": _verdict, "Lower": mean("second")}
    numbers = {
        "Difference (95% CI)": estimate("difference"),
        "p": p_value("p"),
        "p, corrected": p_value("p_holm"),
    }
    return Table(path, labels, numbers, _largest_first)


def _verdict(test: Record, look: Look) -> str:
    return "is above" if gap_of(test)[2] else "cannot be told from"


def _largest_first(tests: Records, look: Look) -> Records:
    """Each difference comes once, on the score that the findings rest on."""
    scores = {test["score"] for test in tests}
    score = "adjusted" if look.score != "similarity" and "adjusted" in scores else "similarity"
    if "excess" in scores and tests[0]["first"].startswith(("within ", "between ")):
        score = "excess"
    kept = (_higher_first(test) for test in tests if test["score"] == score)
    return sorted(kept, key=lambda test: -float(test["difference"]))


def _higher_first(test: Record) -> Record:
    if float(test["difference"]) >= 0:
        return test
    opposite = {"difference": "difference", "ci_low": "ci_high", "ci_high": "ci_low"}
    numbers = {column: str(-float(test[other])) for column, other in opposite.items()}
    return {**test, **numbers, "first": test["second"], "second": test["first"]}
