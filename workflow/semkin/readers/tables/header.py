"""Find the header of a user's table, under any title or notes that stand above it."""

from collections.abc import Callable, Iterable
from itertools import islice

from semkin.readers.tables.tables import Row

HEADER_ROWS = 50  # A header is looked for among so many rows.


def find_header(rows: Iterable[Row], rate: Callable[[Row], float]) -> Row | None:
    """The first of the top rows that `rate` scores highest, or None if it gives each row zero.

    Each kind of table scores a row by the headings that it expects, such as language codes.
    """
    best = max(islice(rows, HEADER_ROWS), key=rate, default=None)
    return best if best and rate(best) else None


def header_score(rows: Iterable[Row], rate: Callable[[Row], float]) -> float:
    """How well the best header scores, by which a table's separator or sheet can be chosen."""
    header = find_header(rows, rate)
    return rate(header) if header else 0
