"""Deal a corpus's whole texts into groups, which refits, halves and tests of change all use."""

from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.files import StrPath
from semkin.text import stream as streams
from semkin.text.tokens import END

GROUPS = 10
FOLDS = 5  # A refit leaves out one fold, which is two of the ten groups.
MIN_TEXTS = 3  # A corpus of fewer is cut into consecutive blocks.

_PIECE = 1 << 22


def random_places(keys: NDArray[np.uint64], seed: int) -> NDArray[np.float64]:
    """A place from 0 to 1 for each key, which that key and the seed alone decide."""
    mixed = keys + np.random.default_rng([seed, *b"texts"]).bit_generator.random_raw(1)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):  # SplitMix64.
        mixed = (mixed ^ (mixed >> shift)) * np.uint64(factor)
    return (mixed >> 11) / 2**53


def text_places(keys: NDArray[np.uint64], seed: int) -> NDArray[np.float64]:
    """The same order, evenly spaced. Translations of the same texts get the same places."""
    distinct, ranks = np.unique(random_places(keys, seed), return_inverse=True)
    return (ranks + 0.5) / len(distinct)


class TextGroups:
    """Ten groups, or `most`, with equally many texts, or one to a text if there are fewer.

    The texts' lengths are left to chance, since they are a part of how samples of texts differ.

    Attributes:
        number: of the groups.
        in_blocks: whether the groups are consecutive blocks of one or two long texts.
        keys: those of the texts, or else of the blocks.
    """

    def __init__(self, stream: streams.Stream, seed: int, most: int = GROUPS) -> None:
        self._stream, documents = stream, stream.documents
        keys = stream.texts.keys[documents.texts]
        self.keys = np.unique(keys)
        self.in_blocks = len(self.keys) < MIN_TEXTS
        self.number = GROUPS if self.in_blocks else min(len(self.keys), most)
        if self.in_blocks:
            self.keys, self._groups = np.arange(GROUPS, dtype=np.uint64), np.arange(GROUPS)
            self._lasts = (self._groups + 1) * len(stream.ids) // GROUPS - 1
        else:
            self._groups = (text_places(keys, seed) * self.number).astype(np.intp)
            self._lasts = documents.stops

    @property
    def refits(self) -> list[list[int]]:
        """The groups that each refit is made from: all but each fold, and then each half."""
        groups, middle = range(self.number), self.number // 2
        folds = range(min(FOLDS, self.number))
        without = [[group for group in groups if group % FOLDS != fold] for fold in folds]
        return [*without, list(groups[:middle]), list(groups[middle:])]

    def pieces(self) -> Iterator[tuple[NDArray[np.int32], NDArray[np.intp]]]:
        """The corpus's ids in pieces, each id with its group."""
        ids = self._stream.ids
        for start in range(0, len(ids), _PIECE):
            sizes = np.diff(
                (self._lasts + 1).clip(start, min(start + _PIECE, len(ids))), prepend=start
            )
            yield ids[start : start + _PIECE], np.repeat(self._groups, sizes)

    def write(self, groups: Collection[int], path: StrPath) -> NDArray[np.int64]:
        """Write those groups' words as a stream to be counted. Returns each word's count in it."""
        wanted = np.isin(np.arange(self.number), list(groups))
        counts = np.zeros(len(self._stream.counts), np.int64)
        with store.write(path, streams.FORMAT) as part:
            for ids, of_ids in self.pieces():
                part.append("ids", kept := ids[wanted[of_ids]])
                counts += np.bincount(kept[kept != END], minlength=len(counts))
            part.append("ids", np.array([END], np.int32))
            part.append("counts", counts)
            part.facts["digest"] = ""
        return counts
