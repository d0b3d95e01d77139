"""One language's side of a parallel text: its words, and the keys that align its segments."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semkin.io import store
from semkin.io.files import StrPath, write_text
from semkin.readers.corpora.corpus import Corpus, Strings
from semkin.readers.corpora.formats import split_extension
from semkin.readers.corpora.labels import LINE_NUMBERS, label_text
from semkin.text import tokens
from semkin.text.forms import FormTable
from semkin.text.layout import Layout, owners
from semkin.text.stream import Stream, build_stream
from semkin.text.tokenizer import Tokenizer
from semkin.text.vocabulary import Vocabulary

NO_UNIT = -1


class Translation:
    """A corpus, from its tokenised `parts` and the stream and vocabulary that were built of them.

    Its arrays have an item for each segment that has words.

    Attributes:
        ids: the key of its id, or of its line within a labelled record. Without one, it is 0.
        labels: the key of its record's topic or id, or 0.
        files: its file's place in `paths`.
        positions: its place among that file's lines or records, from 0, counting the empty ones.
        lines: the line of the file at which a user finds it.
        lengths: for each file, how many lines or records it has. Unknown if reading stopped early.
    """

    def __init__(
        self,
        language: str,
        parts: Sequence[StrPath],
        stream: StrPath,
        vocabulary: StrPath,
        max_tokens: int | None = None,
    ) -> None:
        self.language, self._stream, self._vocabulary = language, stream, vocabulary
        layout = Layout.load([store.Reader(part, tokens.FORMAT) for part in parts], max_tokens)
        passages, within = layout.segment_passages, layout.segment_lines[layout.segments]
        numbers = {path: number for number, path in enumerate(dict.fromkeys(layout.files))}
        self.paths = list(numbers)
        files = np.array([numbers[path] for path in layout.files])[owners(layout.file_passages)]
        self.files, self.labels = files[passages], layout.passage_labels[passages]
        self.ids = np.where(layout.segment_keys >= LINE_NUMBERS, layout.segment_keys, 0)

        # Plain text comes in blocks, of which each one's last line goes on in the next.
        last_lines = layout.segment_lines[np.cumsum(layout.passage_segments) - 1].astype(np.int64)
        is_block = (layout.passage_labels == 0) & (last_lines > 0)
        sizes = last_lines + ~is_block
        lengths = np.bincount(files, sizes, len(numbers)).astype(np.int64)
        starts = np.cumsum(sizes) - sizes - (np.cumsum(lengths) - lengths)[files]
        self.positions: NDArray[np.int64] = starts[passages] + within
        self.lines = layout.passage_lines[passages] + within * is_block[passages]
        self.filled_lengths = np.zeros_like(lengths)  # Without any empty lines at the end.
        np.maximum.at(self.filled_lengths, self.files, self.positions + 1)
        self.lengths = None if max_tokens else np.maximum(lengths, self.filled_lengths)

    def vocabulary(self) -> Vocabulary:
        return Vocabulary.load(self._vocabulary)

    def file_names(self) -> list[str]:
        """Its files' paths within the corpus, without their extensions and its language's code."""
        corpus = Corpus(self.paths, self.language)
        code = re.compile(rf"(?<![^\W_]){re.escape(self.language)}(?![^\W_])", re.IGNORECASE)
        names = (label_text(split_extension(corpus.name(path))[0]) for path in self.paths)
        return [code.sub("", name).strip("._- ") for name in names]

    def source(self, file: int) -> str:
        """A file as a message names it."""
        path = self.paths[file]
        return f"the list for {self.language}" if path == str(Strings([])) else path

    def place(self, segment: int) -> str:
        return f"line {self.lines[segment]:,} of {self.source(self.files[segment])}"

    def presence(self, units: NDArray[np.intp], count: int) -> csr_array:
        """A table of `count` units by words, with 1 where a unit has a word.

        `units` has each segment's unit, or `NO_UNIT`.
        """
        stream = Stream(self._stream)
        rows = np.repeat(units.astype(np.int32), np.diff(stream.segments.stops, prepend=0))
        words = stream.ids[: len(rows)]
        kept = (rows != NO_UNIT) & (words != tokens.END)
        cells = np.ones(kept.sum(), np.float32), (rows[kept], words[kept])
        table = csr_array(cells, shape=(count, len(stream.counts)))
        table.data[:] = 1
        return table


def read_translation(
    corpus: Corpus,
    tokenizer: Tokenizer,
    folder: StrPath,
    *,
    min_count: int,
    form_table: FormTable | None = None,
    threads: int = 1,
) -> Translation:
    """Read a corpus as the workflow would. The result needs its files in `folder` while in use."""
    part, stream, words = (Path(folder, f"{corpus.language}.{n}") for n in ("part", "ids", "words"))
    tokens.tokenize_files(corpus, part, tokenizer, threads=threads)
    build_stream([part], stream, min_count=min_count, form_table=form_table)[0].save(words)
    return Translation(corpus.language, [part], stream, words)


def write_labelled(texts: Iterable[tuple[object, str]], field: str, path: Path) -> Path:
    """Write texts as JSON Lines, with each one's label in `field`. Those without are left out."""
    with write_text(path) as stream:
        for label, text in texts:
            if label_text(label):
                stream.write(f"{json.dumps({field: label_text(label), 'text': text})}\n")
    return path
