"""Tokenise a part of a corpus in bounded memory, into ids of its forms and their layout."""

import os
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, file_digest, scratch_folder
from semkin.io.progress import Progress
from semkin.io.threads import in_order
from semkin.readers.corpora.cleaning import repair_encoding
from semkin.readers.corpora.corpus import Corpus, Located, Strings
from semkin.readers.corpora.labels import Label, label_text
from semkin.readers.corpora.opening import open_corpus
from semkin.readers.corpora.sharing import in_processes, share_out
from semkin.readers.corpora.tally import log_tally
from semkin.text import encoding
from semkin.text.annotation import GIVEN_LEMMA as GIVEN_LEMMA
from semkin.text.annotation import Annotation
from semkin.text.encoding import MAX_CHUNK_CHARACTERS, Chunked, Encoder, Split
from semkin.text.layout import Layout
from semkin.text.tokenizer import Tokenizer

FORMAT = store.Format("tokens", 5)
END = -1  # Follows each document in the corpus's stream.

_PIECE = 1 << 22
_SPACE = re.compile(r"[ \t\n]")


def tokenize_files(
    files: Corpus | Sequence[StrPath],
    output: StrPath,
    tokenizer: Tokenizer,
    *,
    max_tokens: int | None = None,
    threads: int = 1,
    hashed: bool = False,
) -> None:
    """Write the ids of a corpus's forms, less stop words. The result does not depend on `threads`.

    Args:
        max_tokens: reading stops soon after so many words; `build_stream` makes the exact cut.
        hashed: whether to record the files' SHA-256.
    """
    corpus = files if isinstance(files, Corpus) else open_corpus(files, tokenizer.language)
    shares = share_out(corpus, 1 if max_tokens else threads)
    if len(shares) == 1:
        tally = _tokenize(corpus, output, tokenizer, max_tokens, threads, hashed)
    else:
        with scratch_folder(output) as folder:
            paths = [folder / str(number) for number in range(len(shares))]
            jobs = [(*job, tokenizer, None, 1, hashed) for job in zip(shares, paths, strict=True)]
            tally = sum(in_processes(_tokenize, jobs), Counter[str]())
            _join([store.Reader(path, FORMAT) for path in paths], output)
    log_tally(tally)


def splitters(tokenizer: Tokenizer) -> tuple[Split, Split]:
    """What gives the forms in chunks of ordinary text, and in a corpus's annotated tokens."""

    def split_text(chunks: list[str]) -> list[str]:
        repaired = repair_encoding(joined := "\n".join(chunks))
        return tokenizer.spaced_forms(chunks if repaired is joined else repaired.split("\n"))

    return split_text, Annotation(tokenizer).words


def _passage_text(found: Located) -> str:
    """What is tokenised of a passage. Each of its lines is a segment.

    Those of a record are told apart by its label, so a record without one is a single line.
    """
    passage = found.passage
    if passage.tokens is not None:
        return passage.tokens
    return passage.text if passage.line_starts or found.label else passage.text.replace("\n", " ")


def _tokenize(
    corpus: Corpus,
    output: StrPath,
    tokenizer: Tokenizer,
    max_tokens: int | None,
    threads: int,
    hashed: bool,
) -> Counter[str]:
    tally, layout = Counter[str](), _GrowingLayout()
    batches = _batches(corpus.read(tally, threads), layout)
    first, large = _read_ahead(batches)

    def are_stop_words(forms: list[str]) -> list[bool]:
        if tokenizer.stop_words and not tokenizer.tokenized:
            forms = tokenizer.spelling.keys([form.removeprefix(GIVEN_LEMMA) for form in forms])
        return tokenizer.are_stop_words(forms)

    encoder, splits = Encoder(are_stop_words, large), splitters(tokenizer)
    numbered = (encoder.number_lines(b.texts, splits[b.annotated]) for b in chain(first, batches))

    def encode(batch: Chunked) -> NDArray[np.int32]:
        ids, ends = encoder.encode(batch)
        layout.segment_words.append(np.diff(ends, prepend=0).astype(np.uint32))
        return ids

    progress, words = Progress("words"), 0
    with store.write(output, FORMAT) as part, ThreadPoolExecutor(1) as pool:
        for ids in in_order(pool, encode, numbered, int(threads > 1 and not max_tokens)):
            part.append("ids", ids)
            progress.advance(len(ids))
            if max_tokens and (words := words + len(ids)) >= max_tokens:
                tally["files read"] += 1  # The one that is left unfinished.
                break
        part.add_words(encoder.words)
        layout.finished().save(part)
        whole = corpus.files[bool(corpus.start) :]
        part.facts["digests"] = list(map(file_digest, whole)) if hashed else []
        part.facts |= {"labels": sorted(layout.kinds), "tally": tally}
        part.facts |= {"tokenizer": tokenizer.facts, "wrapped": corpus.wrapped}
    return tally


def _join(parts: Sequence[store.Reader], output: StrPath) -> None:
    """Write the parts as one, in which the forms are numbered by their first use."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    with store.write(output, FORMAT) as joined:
        for part in parts:
            table = np.fromiter(map(numbers.__getitem__, part.words()), np.int32)
            joined.append("ids", table[:0])
            for ids in part.pieces("ids", _PIECE):
                joined.append("ids", table.take(ids))
        joined.add_words(list(numbers))
        joined.facts |= parts[0].facts
        Layout.load(parts).save(joined)
        joined.facts["digests"] = [digest for part in parts for digest in part.facts["digests"]]
        joined.facts["labels"] = sorted({kind for part in parts for kind in part.facts["labels"]})
        joined.facts["tally"] = total_tally(parts)


def total_tally(parts: Iterable[store.Reader]) -> Counter[str]:
    return sum((Counter(part.facts["tally"]) for part in parts), Counter[str]())


class _GrowingLayout:
    """The layout of the passages that have been read so far."""

    def __init__(self) -> None:
        self.segment_words: list[NDArray[np.uint32]] = []
        self.kinds: set[str] = set()  # Of the records' labels.
        self._file: StrPath | None = None
        self._text: Label | None = None
        self._files, self._file_sizes, self._file_passages = list[str](), array("q"), array("q")
        self._texts, self._text_keys, self._text_passages = list[str](), array("Q"), array("q")
        self._passages, self._keys = array("q"), array("Q")  # Five numbers each, and two.
        self._lines, self._starts = array("I"), bytearray()

    def add(self, found: Located, pieces: Sequence[str]) -> None:
        """Add a passage that is tokenised in these pieces, which may end within a line."""
        passage, file, label, text = found
        if file is not self._file:
            self._file = file
            self._files.append(os.fspath(file))
            self._file_sizes.append(0 if isinstance(file, Strings) else Path(file).stat().st_size)
            self._file_passages.append(0)
        if text != self._text:
            self._text = text
            self._texts.append(text.name)
            self._text_keys.append(text.key)
            self._text_passages.append(0)
        self._file_passages[-1] += 1
        self._text_passages[-1] += 1
        before, line = len(self._lines), 0
        for piece in pieces:
            self._lines.extend(range(line, (line := line + piece.count("\n")) + 1))
        segments, label_key = len(self._lines) - before, 0
        self._starts += bytes(passage.line_starts or [passage.starts_document]).ljust(
            segments, b"\0"
        )
        if label:
            label_key = self._text_keys[-1] if label is text else label.key
            self.kinds.add(label.kind)
        name = passage.id
        if label and label.kind == "topic":  # As a verse has its own id within its chapter.
            name = name or label_text(passage.fields.get("id"))
        key = Label("id", name).key if name else label_key or passage.line
        self._passages.extend((passage.line, segments, *passage.place))
        self._keys.extend((key, label_key))

    def finished(self) -> Layout:
        passages, keys = (
            np.array(self._passages).reshape(-1, 5),
            np.array(self._keys).reshape(-1, 2),
        )
        words = np.concatenate(self.segment_words)
        unread = len(self._lines) - len(words)  # After `max_tokens`.
        return Layout(
            files=self._files,
            file_sizes=np.array(self._file_sizes),
            file_passages=np.array(self._file_passages),
            texts=self._texts,
            text_keys=np.array(self._text_keys),
            text_passages=np.array(self._text_passages),
            passage_lines=passages[:, 0],
            passage_places=passages[:, 2:],
            passage_keys=keys[:, 0],
            passage_labels=keys[:, 1],
            passage_segments=passages[:, 1],
            segment_lines=np.array(self._lines),
            segment_starts=np.frombuffer(self._starts, bool),
            segment_words=np.pad(words, (0, unread)),
        )


@dataclass
class _Batch:
    """Texts that are encoded together: all of ordinary text, or all of annotated tokens."""

    annotated: bool = False
    size: int = 0
    texts: list[str] = field(default_factory=list)


def _batches(passages: Iterable[Located], layout: _GrowingLayout) -> Iterator[_Batch]:
    batch = _Batch()
    for found in passages:
        text, annotated = _passage_text(found), found.passage.tokens is not None
        if len(text) > MAX_CHUNK_CHARACTERS and encoding.is_unbroken(text):
            lines = text.split("\n") if found.passage.line_starts else [text]
            line = found.passage.line + list(map(encoding.is_unbroken, lines)).index(True)
            raise UserError(f"{found.file}, line {line}: {encoding.UNBROKEN}")
        pieces = [text] if found.passage.line_starts else list(_pieces(text))
        layout.add(found, pieces)
        for piece in pieces:
            if batch.size >= encoding.BATCH_CHARACTERS or annotated != batch.annotated:
                yield batch
                batch = _Batch(annotated)
            batch.texts.append(piece)
            batch.size += len(piece) + 32  # An empty record takes memory too.
    yield batch


def _pieces(text: str) -> Iterator[str]:
    """Cut a long record at spaces, so that no batch is much larger than usual."""
    start = 0
    while space := _SPACE.search(text, start + encoding.BATCH_CHARACTERS):
        yield text[start : (start := space.start())]
    yield text[start:]


def _read_ahead(batches: Iterator[_Batch]) -> tuple[list[_Batch], bool]:
    """The first batches, and whether the text is large."""
    first, size = [], 0
    for batch in batches:
        first.append(batch)
        if (size := size + batch.size) >= encoding.LARGE_CHARACTERS:
            return first, True
    return first, False
