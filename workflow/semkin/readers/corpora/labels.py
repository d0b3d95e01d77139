"""What identifies a document across languages, so that a corpus can be split by topic."""

import hashlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io import store

SKETCH_SIZE = 200


class Label(NamedTuple):
    """A topic is shared with other languages. A page id, title or file name may not be."""

    kind: Literal["topic", "page", "title"]
    name: str

    @property
    def key(self) -> int:
        text = f"{self.kind} {self.name}".encode(errors="replace")
        digest = hashlib.blake2b(text, digest_size=8).digest()
        return int.from_bytes(digest, "little")


def document_table(
    parts: Sequence[store.Reader], max_tokens: int | None
) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """Each document's key and number of words. One with no label has its line number as key."""
    keys, lengths = (np.concatenate([p.read(name) for p in parts]) for name in ("keys", "lengths"))
    if max_tokens:
        lengths = np.diff(np.minimum(np.cumsum(lengths), max_tokens), prepend=0)
    return keys[lengths > 0], lengths[lengths > 0]


def sketch(keys: NDArray[np.uint64], lengths: NDArray[np.int64]) -> dict[str, int]:
    """The lengths under the lowest keys, which are the same documents in a parallel corpus."""
    distinct, places = np.unique(keys, return_inverse=True)
    totals = np.bincount(places, lengths)[:SKETCH_SIZE]
    return {f"{key:x}": int(total) for key, total in zip(distinct.tolist(), totals, strict=False)}
