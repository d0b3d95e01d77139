"""Number the strings between the ASCII spaces of UTF-8 text, in the order of their first use."""

from array import array
from collections import defaultdict
from itertools import count, islice
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Numbered(NamedTuple):
    numbers: NDArray[np.int32]
    ends: NDArray[np.int64]  # Of each line, among the numbers.
    new: bytes  # The strings that had no number yet, a line each.


class Numbering(Protocol):
    def number(self, lines: bytes) -> Numbered:
        """Every line must have its end. A string keeps its number from call to call."""


class DictNumbering:
    """Numbers strings with a `dict`, for a text too small to repay loading numba."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = defaultdict(count().__next__)

    def number(self, lines: bytes) -> Numbered:
        known, numbers, ends = len(self._numbers), array("i"), array("q")
        for line in lines.split(b"\n")[:-1]:
            numbers.extend(map(self._numbers.__getitem__, line.split()))
            ends.append(len(numbers))
        new = [b"", *islice(reversed(self._numbers), len(self._numbers) - known)]
        return Numbered(np.array(numbers), np.array(ends), b"\n".join(reversed(new)))
