"""Print a matrix's numbers exactly as Python does, several times faster."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

_BATCH = 64


def format_rows(rows: Iterable[ArrayLike], separator: str, places: int) -> Iterator[str]:
    """Yield each row as a line with `separator` before every number, to 1 to 8 decimal `places`.

    A number under 10 is looked up as three pieces of text. Python prints the rows that have any
    other, or one that scaling takes to a half, which hides the way to round it.
    """
    heads, uppers, lowers = _pieces(separator, places)
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        values = np.array(batch, np.float64)
        scaled = np.fmin(np.abs(values), 10) * 10**places
        rounded = np.rint(scaled)
        hard = (np.abs(scaled - rounded) == 0.5) | (rounded == 10 ** (places + 1))
        digits = rounded.astype(np.int32)
        leading = digits // len(lowers)
        whole = leading // len(uppers)
        text = np.empty((*values.shape, 3), np.uint32)
        text[..., 0] = heads.take(2 * whole + np.signbit(values), mode="clip")
        text[..., 1] = uppers.take(leading - whole * len(uppers))
        text[..., 2] = lowers.take(digits - leading * len(lowers))
        for row, pieces, is_hard in zip(values, text, hard.any(axis=1), strict=True):
            if is_hard:
                yield f"{separator}%.{places}f" * len(row) % tuple(row.tolist()) + "\n"
            else:
                yield pieces.tobytes().translate(None, b"\0").decode() + "\n"


@cache
def _pieces(separator: str, places: int) -> list[NDArray[np.uint32]]:
    """The text up to the point, and each half of the decimals, padded to four bytes with NULs."""
    heads = [f"{separator}{sign}{whole}." for whole in range(10) for sign in ("", "-")]
    sizes = places // 2, places - places // 2
    halves = [[str(10**size + number)[1:] for number in range(10**size)] for size in sizes]
    return [np.array(texts, "S4").view(np.uint32) for texts in (heads, *halves)]
