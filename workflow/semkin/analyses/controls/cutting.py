"""Shuffle a tokenised corpus, split its whole texts into sets, or cut it to a size."""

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
from semkin.text.groups import MIN_TEXTS, random_places, text_places
from semkin.text.layout import MIN_TOPIC_FILES, Layout

STRETCH = 10_000  # A longer document may be a whole book or corpus, and is cut to these.

_ALIGNED = 0.05  # The least share of documents in common that shows topics to be aligned.
_PIECE = 1 << 22


class Corpus:
    """A language's tokenised parts. `topics` gives the topic of a dump's pages, by their ids."""

    def __init__(
        self, parts: Sequence[StrPath], max_tokens: int | None, topics: Mapping[str, str]
    ) -> None:
        self._parts = [store.Reader(part, tokens.FORMAT) for part in parts]
        layout = Layout.load(self._parts, max_tokens)
        self._topics, self._lengths = layout.topics()
        self._texts = layout.text_keys[layout.document_texts]
        kinds = {kind for part in self._parts for kind in part.facts["labels"]}
        self.has_topics = "topic" in kinds or bool(topics and "id" in kinds)
        if linked := {Label("id", p).key: Label("topic", t).key for p, t in topics.items()}:
            self._topics, self._texts = (
                np.array([linked.get(key, key) for key in keys.tolist()], np.uint64)
                for keys in (self._topics, self._texts)
            )

    def split(self, sets: int, seed: int) -> tuple[NDArray[np.int64], list[NDArray[np.uint64]]]:
        """The number of words in each set, and its topics."""
        documents, lengths, _ = self._stretches()
        numbers = self._set_numbers(documents, lengths, sets, seed)
        topics = [np.unique(self._topics[documents[numbers == n]]) for n in range(sets)]
        return np.bincount(numbers, lengths, sets).astype(np.int64), topics

    def write_cut(self, cut: Cut, seed: int, output: StrPath) -> None:
        """Take a set's documents in seeded order up to the size, and keep the corpus's order."""
        documents, lengths, keys = self._stretches()
        numbers = self._set_numbers(documents, lengths, cut.sets, seed)
        order, kept = np.argsort(random_places(keys, seed), kind="stable"), np.zeros_like(lengths)
        order = order[numbers[order] == cut.number - 1]
        kept[order] = np.diff(np.minimum(np.cumsum(lengths[order]), cut.tokens), prepend=0)
        ids: dict[str, int] = {}
        self._write(self._words(ids), ids, lengths, kept, self._texts[documents], output)

    def write_shuffled(self, seed: int, language: str, output: StrPath) -> None:
        """Every word keeps its count, and every document its length."""
        ids: dict[str, int] = {}
        words, filled = np.empty(self._lengths.sum(), np.int32), 0
        for piece in self._words(ids):
            words[filled : filled + len(piece)] = piece
            filled += len(piece)
        random_stream(seed, f"words of {language}").shuffle(words)
        pieces = (words[start : start + _PIECE] for start in range(0, len(words), _PIECE))
        self._write(pieces, ids, self._lengths, self._lengths, self._texts, output)

    def _stretches(self) -> tuple[NDArray[np.intp], NDArray[np.int64], NDArray[np.uint64]]:
        """Each stretch's document and length, and a key that its translations have too."""
        shares = -(-self._lengths // STRETCH)
        documents = np.repeat(np.arange(len(shares)), shares)
        within = np.arange(len(documents)) - (np.cumsum(shares) - shares)[documents]
        lengths = np.minimum(self._lengths[documents] - STRETCH * within, STRETCH)
        return documents, lengths, self._topics[documents] + within.astype(np.uint64) * LINE_NUMBERS

    def _set_numbers(
        self, documents: NDArray[np.intp], lengths: NDArray[np.int64], sets: int, seed: int
    ) -> NDArray[np.intp]:
        """Each stretch's set, by the order in which `TextGroups` deals the texts."""
        texts = len(np.unique(self._texts))
        if texts < max(MIN_TEXTS, sets):  # Consecutive blocks.
            places = (np.cumsum(lengths) - lengths / 2) / lengths.sum()
        elif self.has_topics and texts >= MIN_TOPIC_FILES and (self._texts == self._topics).all():
            # A topic must have one set in all languages, whichever other topics they have.
            places = random_places(self._texts, seed)[documents]
        else:
            places = text_places(self._texts, seed)[documents]
        return np.asarray(places * sets, np.intp)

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
        texts: NDArray[np.uint64],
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
            Layout.of_documents(kept, texts).save(part)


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
    sizes, apart, first = [], True, list[NDArray[np.uint64]]()
    for language, corpus in corpora:
        words, topics = corpus.split(sets, seed)
        sizes.append(int(words.min()))
        first = first or topics
        shared = np.array([[np.isin(a, b).sum() for a in first] for b in topics])
        # Topics that each language names in its own way cannot be kept apart.
        fewest = min(sum(map(len, first)), sum(map(len, topics)))
        apart &= corpus.has_topics and bool(shared.sum() == shared.trace() >= _ALIGNED * fewest)
        if not sizes[-1]:
            raise UserError(
                f"The {language} corpus has too few documents or topics to split into {sets} sets. "
                "Give more text, or lower controls.sets."
            )
    return {"tokens": min(sizes), "topics_apart": apart}
