"""Numbers as users type them: with a decimal point or comma, and thousands grouped or not."""

import math
import re
from collections.abc import Sequence

from semkin.io.errors import UserError
from semkin.readers.tables.tables import Cell, Row, Table

# By decimal mark. The other mark, a space or an apostrophe may group thousands, but not before
# an exponent.
_FORMS = {
    mark: re.compile(
        rf"[-+−]?(?=[{mark}]?\d)(?:\d*(?:[{mark}]\d*)?(?:[eE][-+]?\d\d?)?"
        rf"|[1-9]\d?\d?(?:[{other} '’]\d\d\d)+(?:[{mark}]\d*)?)"
    )
    for mark, other in (".,", ",.")
}


def is_number(cell: Cell) -> bool:
    return bool(_readings(cell))


def read_numbers(
    table: Table, cells: Sequence[tuple[Row, Cell]], on_a_scale: bool = False
) -> list[float]:
    """Read cells, each given with its row, by the one decimal mark that suits them all.

    Numbers `on_a_scale`, such as ratings, are alike in size, so there 3.125 beside 4 is a fraction.
    """
    marks, readings = set(_FORMS), [_readings(cell) for _, cell in cells]
    for (row, cell), values in zip(cells, readings, strict=True):
        if not values:
            raise UserError(
                f"{table.place(row)}: {str(cell)[:40]!r} is not a number. Give plain numbers, "
                "without units."
            )
        if not (marks := marks & values.keys()):
            raise UserError(
                f"{table.place(row)}: {cell} has another decimal mark than the numbers before it. "
                "Use points throughout, and no thousands separators."
            )
    if on_a_scale and len(marks) > 1:
        marks = _scale_marks(readings)
    for (row, cell), values in zip(cells, readings, strict=True):
        settled = len(marks) == 1 or (table.separator == "," and "," not in str(cell))
        if not settled and values["."] != values[","]:
            raise UserError(
                f"{table.place(row)}: {cell} could be a fraction or {max(values.values()):.0f}. "
                f"Remove any thousands separators, or add a decimal to one number, as in {cell}0."
            )
    return [values[max(marks)] for values in readings]


def _scale_marks(readings: Sequence[dict[str, float]]) -> set[str]:
    """The mark that makes fractions of the doubtful numbers, if those are most and not small."""
    mark = min(_FORMS, key=lambda mark: sum(abs(values[mark]) for values in readings))
    doubtful = [abs(values[mark]) for values in readings if values["."] != values[","]]
    largest = max((abs(values[mark]) for values in readings), default=0)
    fits = 2 * len(doubtful) > len(readings) and largest <= 2 * max(doubtful)
    return {mark} if fits else set(_FORMS)


def _readings(cell: Cell) -> dict[str, float]:
    """A cell's value under each decimal mark that makes it a number."""
    if not isinstance(cell, str):
        finite = type(cell) in (int, float) and math.isfinite(value := float(str(cell)))
        return dict.fromkeys(_FORMS, value) if finite else {}
    return {
        mark: float(re.sub(rf"[^\deE+{mark}-]", "", cell.replace("−", "-")).replace(mark, "."))
        for mark, form in _FORMS.items()
        if form.fullmatch(cell)
    }
