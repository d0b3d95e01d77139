"""Choose and collect the rows to keep while a file of vectors is read, in any format."""

from bisect import bisect
from collections.abc import Collection, Iterable, Sequence
from itertools import compress, count
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from semkin.readers.vectors.limits import FETCH_AGAIN, Fault


class Matcher(Protocol):
    """Decides which words to keep, where exact spellings would not do."""

    def places(self, words: Sequence[str]) -> list[int]: ...


Words = Matcher | Collection[str]  # The latter are exact spellings.


class Selection:
    """Collects the wanted words, the first `top` rows, and `rows`, as a reader passes them."""

    def __init__(self, wanted: Words, top: int, rows: Collection[int] = ()) -> None:
        self._wanted = (
            {word.encode(errors="surrogatepass") for word in wanted}
            if isinstance(wanted, Collection)
            else wanted
        )
        self._top, self._rows = top, sorted(rows)
        self._numbers = bytearray()  # Grows in place, where joining arrays would hold two copies.
        self.ranks: dict[str, int] = {}
        self.rows = self.skipped = 0

    def pick(self, words: list[bytes]) -> list[int]:
        """Take the file's next words, and return the positions of those whose vectors to `add`."""
        leading = min(max(self._top - self.rows, 0), len(words))
        found = (leading + place for place in self._places(words[leading:]))
        low, high = (bisect(self._rows, self.rows + end) for end in (leading, len(words)))
        numbered = (row - self.rows - 1 for row in self._rows[low:high])
        picked = []
        for position in (*range(leading), *sorted({*found, *numbered})):
            try:
                word = words[position].decode()
            except UnicodeDecodeError:
                self.skipped += 1
                continue
            if word and "\n" not in word and word not in self.ranks:
                self.ranks[word] = self.rows + position + 1
                picked.append(position)
        self.rows += len(words)
        return picked

    def _places(self, words: list[bytes]) -> Iterable[int]:
        if isinstance(self._wanted, set):
            return compress(count(), map(self._wanted.__contains__, words))
        return self._wanted.places([word.decode(errors="replace") for word in words])

    def add(self, vectors: NDArray[np.float32]) -> None:
        self._numbers += vectors.astype(np.float32, copy=False).tobytes()

    def values(self, dimensions: int) -> NDArray[np.float32]:
        """The vectors added, not copied. None can be added after this."""
        return np.frombuffer(self._numbers, np.float32).reshape(-1, dimensions)

    def check_finite(self, dimensions: int) -> None:
        values = self.values(dimensions)
        finite = np.isfinite(values.min(axis=1)) & np.isfinite(values.max(axis=1))
        if not finite.all():
            word, rank = list(self.ranks.items())[finite.argmin()]
            raise Fault(
                f"the vector of {word[:60]!r} holds a number that is not finite. {FETCH_AGAIN}",
                f"row {rank:,}",
            )
