"""Where a tokenised corpus's words stand: in which file, text, passage, document and segment.

A *segment* is the smallest unit, by which translations can be aligned: a line of plain text or of
a record, a verse, a paragraph or a sentence. A *document* is a run of segments within which words
count as neighbours. Each has a 64-bit *key*: a hash of its id or topic, or else its line number.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semkin.io import store

SKETCH_SIZE = 200
MIN_TOPIC_FILES = 20  # So many files are taken for one to a topic.

_NAMES = "files", "texts"


@dataclass
class Layout:
    """Tables with a row for each file, text, passage and segment, in the order of the corpus.

    A row counts the rows of the next table that it holds, so two layouts are joined by appending
    their columns. A file or text may have several rows, and a segment may have no words.

    Attributes:
        files, texts: their names. A file's is its path.
        passage_places: where each can be read again, as the three numbers of a `Place`.
        passage_keys: the key of its first segment, to which each further segment adds one.
        passage_labels: the key of its record's label, or 0 if it has none.
        segment_lines: the line of its passage that it is, from 0.
        segment_starts: whether it starts a document.
    """

    files: list[str]
    file_sizes: NDArray[np.int64]
    file_passages: NDArray[np.int64]
    texts: list[str]
    text_keys: NDArray[np.uint64]
    text_passages: NDArray[np.int64]
    passage_lines: NDArray[np.int64]
    passage_places: NDArray[np.int64]
    passage_keys: NDArray[np.uint64]
    passage_labels: NDArray[np.uint64]
    passage_segments: NDArray[np.int64]
    segment_lines: NDArray[np.uint32]
    segment_starts: NDArray[np.bool_]
    segment_words: NDArray[np.uint32]

    def save(self, part: store.Writer) -> None:
        for name, column in ((field.name, getattr(self, field.name)) for field in fields(self)):
            if name == "files":  # A path may have any character.
                part.facts[name] = column
            elif name == "texts":
                part.add_words(column, name)
            else:
                part.append(name, column)

    @classmethod
    def load(cls, parts: Sequence[store.Reader], max_tokens: int | None = None) -> "Layout":
        """The layout of some tokenised parts, in which only the first `max_tokens` words count."""
        names = (field.name for field in fields(cls) if field.name not in _NAMES)
        columns: dict[str, Any] = {n: np.concatenate([p.read(n) for p in parts]) for n in names}
        if max_tokens:
            stops = np.minimum(np.cumsum(columns["segment_words"], dtype=np.int64), max_tokens)
            columns["segment_words"] = np.diff(stops, prepend=0).astype(np.uint32)
        files = [file for part in parts for file in part.facts["files"]]
        return cls(files, texts=[name for p in parts for name in p.words("texts")], **columns)

    @classmethod
    def of_documents(cls, words: NDArray[np.int64], texts: NDArray[np.uint64]) -> "Layout":
        """That of a corpus made by a program, from each document's length and its text's key."""
        starts = np.flatnonzero(np.append(True, texts[1:] != texts[:-1]))
        runs, lines = len(starts), len(words)  # A run of one text's documents is a passage.
        ones, zeros = np.ones(runs, np.int64), np.zeros(runs, np.uint64)
        return cls(
            *([""], ones[:1], ones[:1] * runs, [""] * runs, texts[starts], ones),
            *(ones, np.zeros((runs, 3), np.int64), zeros + 1, zeros, np.diff(starts, append=lines)),
            *(np.arange(lines, dtype=np.uint32), np.ones(lines, bool), words.astype(np.uint32)),
        )

    @cached_property
    def segments(self) -> NDArray[np.intp]:
        """The rows of the segments that have words. What follows is about these alone."""
        return np.flatnonzero(self.segment_words)

    @cached_property
    def segment_stops(self) -> NDArray[np.int64]:
        """How many words the corpus has up to each one's end."""
        return np.cumsum(self.segment_words[self.segments], dtype=np.int64)

    @cached_property
    def segment_passages(self) -> NDArray[np.intp]:
        return owners(self.passage_segments)[self.segments]

    @cached_property
    def segment_keys(self) -> NDArray[np.uint64]:
        return self.passage_keys[self.segment_passages] + self.segment_lines[self.segments]

    @cached_property
    def document_firsts(self) -> NDArray[np.intp]:
        """Each document's first segment."""
        return np.flatnonzero(np.diff(np.cumsum(self.segment_starts)[self.segments], prepend=-1))

    @cached_property
    def document_stops(self) -> NDArray[np.int64]:
        firsts = self.document_firsts
        return np.append(self.segment_stops[firsts[1:] - 1], self.segment_stops[-1:])

    @cached_property
    def document_keys(self) -> NDArray[np.uint64]:
        labels = self.passage_labels[self.segment_passages[self.document_firsts]]
        return np.where(labels, labels, self.segment_keys[self.document_firsts])

    @cached_property
    def document_texts(self) -> NDArray[np.intp]:
        """Each document's row among the texts."""
        return owners(self.text_passages)[self.segment_passages[self.document_firsts]]

    def topics(self) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
        """Each document's topic, as a key, and its number of words.

        In a corpus of many files, a document with no label has its file as its topic.
        """
        keys = self.document_keys
        if len(set(self.files)) >= MIN_TOPIC_FILES:
            labelled = self.passage_labels[self.segment_passages[self.document_firsts]] > 0
            keys = np.where(labelled, keys, self.text_keys[self.document_texts])
        return keys, np.diff(self.document_stops, prepend=0)

    def sketch(self) -> dict[str, int]:
        """The lengths of the topics with the lowest keys, which a parallel corpus has too."""
        keys, lengths = self.topics()
        distinct, places = np.unique(keys, return_inverse=True)
        totals = np.bincount(places, lengths)[:SKETCH_SIZE].tolist()
        lowest = distinct[:SKETCH_SIZE].tolist()
        return {f"{key:x}": int(total) for key, total in zip(lowest, totals, strict=True)}


def owners(counts: NDArray[np.int64]) -> NDArray[np.intp]:
    """For each row of a table, the row of the table before that holds it, given their counts."""
    return np.repeat(np.arange(len(counts)), counts)
