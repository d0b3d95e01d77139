"""Shuffle a tokenised corpus, or cut it to some of its documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semkin.analyses.controls.design import Cut
from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, read_json
from semkin.readers.corpora.labels import LINE_NUMBERS, Label
from semkin.rsa.randomness import random_stream
from semkin.text import tokens
from semkin.text.layout import Layout

STRETCH = 10_000  # A longer document with no label may be a whole corpus, and is cut to these.

_ALIGNED = 0.05  # The least share of documents in common that shows topics to be aligned.
_PIECE = 1 << 22


class Corpus:
    """A language's tokenised parts. `topics` gives the topic of a dump's pages, by their ids."""

    def __init__(
        self, parts: Sequence[StrPath], max_tokens: int | None, topics: Mapping[str, str]
    ) -> None:
        self._parts = [store.Reader(part, tokens.FORMAT) for part in parts]
        self.keys, self._lengths = Layout.load(self._parts, max_tokens).topics()
        kinds = {kind for part in self._parts for kind in part.facts["labels"]}
        self.has_topics = "topic" in kinds or bool(topics and "id" in kinds)
        if linked := {Label("id", p).key: Label("topic", t).key for p, t in topics.items()}:
            self.keys = np.array([linked.get(k, k) for k in self.keys.tolist()], np.uint64)

    def set_sizes(self, sets: int, seed: int) -> NDArray[np.int64]:
        places, lengths = self._places(seed)
        return np.bincount((places * sets).astype(int), lengths, sets).astype(np.int64)

    def write_cut(self, cut: Cut, seed: int, output: StrPath) -> None:
        """Take a set's documents in seeded order up to the size, and keep the corpus's order."""
        places, lengths = self._places(seed)
        order, kept = np.argsort(places, kind="stable"), np.zeros_like(lengths)
        order = order[(places[order] * cut.sets).astype(int) == cut.number - 1]
        kept[order] = np.diff(np.minimum(np.cumsum(lengths[order]), cut.tokens), prepend=0)
        ids: dict[str, int] = {}
        self._write(self._words(ids), ids, lengths, kept, output)

    def write_shuffled(self, seed: int, language: str, output: StrPath) -> None:
        """Every word keeps its count, and every document its length."""
        ids: dict[str, int] = {}
        words, filled = np.empty(self._lengths.sum(), np.int32), 0
        for piece in self._words(ids):
            words[filled : filled + len(piece)] = piece
            filled += len(piece)
        random_stream(seed, f"words of {language}").shuffle(words)
        pieces = (words[start : start + _PIECE] for start in range(0, len(words), _PIECE))
        self._write(pieces, ids, self._lengths, self._lengths, output)

    def _places(self, seed: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        """Each stretch's place from 0 to 1, which its key alone decides, and its length."""
        shares = np.where(self.keys < LINE_NUMBERS, -(-self._lengths // STRETCH), 1)
        within = np.arange(shares.sum()) - np.repeat(np.cumsum(shares) - shares, shares)
        lengths = np.full(len(within), STRETCH)
        lengths[np.cumsum(shares) - 1] = self._lengths - STRETCH * (shares - 1)
        keys = np.repeat(self.keys, shares) + within.astype(np.uint64) * LINE_NUMBERS
        keys += random_stream(seed, "documents").bit_generator.random_raw(1)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):  # SplitMix64.
            keys = (keys ^ (keys >> shift)) * np.uint64(factor)
        return (keys >> 16) / 2**48, lengths

    def _words(self, ids: dict[str, int]) -> Iterator[NDArray[np.int32]]:
        """Yield the words, as ids that are entered in `ids`."""
        left = int(self._lengths.sum())
        for part in self._parts:
            table = np.array([ids.setdefault(word, len(ids)) for word in part.words()], np.int32)
            for piece in part.pieces("ids", _PIECE):
                words = table[piece[:left]]
                left -= len(words)
                yield words

    def _write(
        self,
        pieces: Iterator[NDArray[np.int32]],
        ids: dict[str, int],
        lengths: NDArray[np.int64],
        kept: NDArray[np.int64],
        output: StrPath,
    ) -> None:
        """Write the first `kept` words of each of the documents that have these `lengths`."""
        ends, start = np.cumsum(lengths), 0
        with store.write(output, tokens.FORMAT) as part:
            for words in pieces:
                positions = np.arange(start, start := start + len(words))
                document = np.searchsorted(ends, positions, "right")
                left = (ends[document] - lengths[document] + kept[document]) - positions
                part.append("ids", words[left > 0])
            part.add_words(list(ids))
            part.facts = self._parts[0].facts | {"tally": {}, "labels": [], "digests": []}
            Layout.of_documents(kept).save(part)


def corpora_of_parts(
    parts: Sequence[StrPath], max_tokens: int | None, topics: Sequence[StrPath]
) -> Iterator[tuple[str, Corpus]]:
    """Each language's corpus, from the parts of them all and a file of linked topics, if any."""
    linked = read_json(topics[0]) if topics else {}

    def language(part: StrPath) -> str:
        return str(store.Reader(part, tokens.FORMAT).facts["tokenizer"]["language"])

    for code, paths in groupby(parts, language):
        yield code, Corpus(list(paths), max_tokens, linked.get(code, {}))


def common_size(corpora: Iterable[tuple[str, Corpus]], sets: int, seed: int) -> dict[str, Any]:
    """The number of words that every set of every language has."""
    sizes, apart, first = [], True, None
    for language, corpus in corpora:
        sizes.append(int(corpus.set_sizes(sets, seed).min()))
        # Topics that each language names in its own way cannot be kept apart.
        keys = np.unique(corpus.keys)
        first = keys if first is None else first
        shared = len(np.intersect1d(first, keys, assume_unique=True)) / min(len(first), len(keys))
        apart &= corpus.has_topics and shared >= _ALIGNED
        if not sizes[-1]:
            raise UserError(
                f"The {language} corpus has too few documents or topics to split into {sets} sets. "
                "Give more text, or lower controls.sets."
            )
    return {"tokens": min(sizes), "topics_apart": apart}
