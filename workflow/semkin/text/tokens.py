"""Tokenise one part of a corpus into word ids of its own, in bounded memory."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, file_digest
from semkin.io.progress import Progress
from semkin.io.threads import in_order
from semkin.readers.corpora.labels import Label
from semkin.readers.corpora.reading import Passage, Source, read_passages
from semkin.text import encoding
from semkin.text.encoding import MAX_CHUNK_CHARACTERS, Chunked, Encoded, Encoder, Split
from semkin.text.tokenizer import Tokenizer

FORMAT = store.Format("tokens", 4)
END = -1  # Follows each document, in a part's ids and in the corpus stream.
GIVEN_LEMMA = "="  # Starts those of a part's words that the corpus's own annotation lemmatised.

_COMPOUND_MARKS = str.maketrans("", "", "#=_")  # As in the lemmas of Finnish and Estonian.

# Ordinary text, or the forms or the lemmas of annotated text, which is segmented already.
Reading = Literal["text", "forms", "lemmas"]


def _splitters(tokenizer: Tokenizer) -> dict[Reading, Split]:
    marks = {} if "syllables" in tokenizer.spelling.traits else _COMPOUND_MARKS

    def lemmas(chunk: str) -> str:
        return " ".join([GIVEN_LEMMA + run for run in tokenizer.runs(chunk.translate(marks))])

    return {
        "text": tokenizer.spaced_forms,
        "forms": lambda chunks: map(" ".join, map(tokenizer.runs, chunks)),
        "lemmas": lambda chunks: map(lemmas, chunks),
    }


@dataclass
class _Batch:
    """Passages that end between chunks, and what is known of the documents that end in them."""

    reading: Reading = "text"
    size: int = 0
    texts: list[str] = field(default_factory=list)
    lasts: list[int] = field(default_factory=list)  # Places among the texts.
    names: list[Label | int] = field(default_factory=list)  # Failing a label, its number.


class _Documents:
    """The keys and lengths of the documents read so far. See `labels.document_table`."""

    def __init__(self) -> None:
        self.keys, self.lengths, self.unfinished = array("Q"), array("q"), 0
        self.kinds: Counter[str] = Counter()

    def close(self, batch: _Batch, encoded: Encoded) -> NDArray[np.int32]:
        """Record the batch's documents that have words, and put `END` after each."""
        stops = encoded.ends[batch.lasts]
        *lengths, self.unfinished = np.diff(
            stops, prepend=-self.unfinished, append=len(encoded.ids)
        ).tolist()
        names = [name for name, length in zip(batch.names, lengths, strict=True) if length]
        self.keys.extend([name if isinstance(name, int) else name.key for name in names])
        self.kinds.update([name.kind for name in names if not isinstance(name, int)])
        self.lengths.extend(filter(None, lengths))
        return np.insert(encoded.ids, stops[np.flatnonzero(lengths)], END)


def tokenize_files(
    paths: Sequence[Source],
    output: StrPath,
    tokenizer: Tokenizer,
    *,
    max_tokens: int | None = None,
    threads: int = 1,
    file_per_topic: bool = False,
    hashed: bool = False,
    wrapped: bool | None = None,
) -> None:
    """Write the ids of the files' forms, less stop words, with `END` after each document.

    Reading stops soon after `max_tokens` words; the vocabulary step makes the exact cut.
    """
    tally: Counter[str] = Counter()
    progress, tokens = Progress("words"), 0
    files = (
        (path, read_passages(path, tokenizer.language, tally, threads, wrapped)) for path in paths
    )
    batches = _batches(files, file_per_topic, lemmas=tokenizer.lemmas != "off")
    first, large = _read_ahead(batches)

    def are_stop_words(forms: list[str]) -> list[bool]:
        if tokenizer.stop_words and not tokenizer.tokenized:
            forms = tokenizer.spelling.keys([form.removeprefix(GIVEN_LEMMA) for form in forms])
        return tokenizer.are_stop_words(forms)

    encoder, splitters = Encoder(are_stop_words, large), _splitters(tokenizer)
    documents = _Documents()
    numbered = ((b, encoder.number(b.texts, splitters[b.reading])) for b in chain(first, batches))

    def encode(work: tuple[_Batch, Chunked]) -> NDArray[np.int32]:
        return documents.close(work[0], encoder.encode(work[1]))

    with store.write(output, FORMAT) as part, ThreadPoolExecutor(1) as pool:
        for ids in in_order(pool, encode, numbered, int(threads > 1 and not max_tokens)):
            part.append("ids", ids)
            progress.advance(words := int(np.count_nonzero(ids != END)))
            if max_tokens and (tokens := tokens + words) >= max_tokens:
                break
        if documents.unfinished:
            documents.keys.append(0)
            documents.lengths.append(documents.unfinished)
        part.append("keys", np.array(documents.keys, np.uint64))
        part.append("lengths", np.array(documents.lengths, np.int64))
        part.add_words(encoder.words)
        part.facts["files"] = [file_digest(str(path)) for path in paths] if hashed else []
        part.facts["tokenizer"] = tokenizer.facts
        part.facts["labels"] = dict(documents.kinds)
        part.facts["pages"] = dict(tally.most_common())


def _batches(
    files: Iterable[tuple[Source, Iterable[Passage]]], file_per_topic: bool, lemmas: bool
) -> Iterator[_Batch]:
    batch = _Batch()
    for path, passages in files:
        file_label = Label("title", Path(str(path)).name) if file_per_topic else None
        unfinished, document = "", 1
        for text, ends_document, label, given, _ in passages:
            reading: Reading = "text" if given is None else "forms"
            text, unfinished = unfinished + text, ""
            if lemmas and given:
                text, reading = f"{given} ", "lemmas"
            if len(text) > MAX_CHUNK_CHARACTERS and encoding.is_unbroken(text):
                raise UserError(f"{path}, document {document}: {encoding.UNBROKEN}")
            if not ends_document and text[-1:].strip():
                last = text.rsplit(None, 1)[-1]
                if len(last) <= MAX_CHUNK_CHARACTERS:  # A longer one is segmented as it is.
                    text, unfinished = text.removesuffix(last), last
            if batch.size >= encoding.BATCH_CHARACTERS or reading != batch.reading:
                yield batch
                batch = _Batch(reading)
            if ends_document:
                batch.lasts.append(len(batch.texts))
                batch.names.append(label or file_label or document)
                document += 1
            batch.texts.append(text)
            batch.size += len(text) + 32  # An empty line takes memory too.
    yield batch


def _read_ahead(batches: Iterator[_Batch]) -> tuple[list[_Batch], bool]:
    """The first batches, and whether the text is large."""
    first, size = [], 0
    for batch in batches:
        first.append(batch)
        if (size := size + batch.size) >= encoding.LARGE_CHARACTERS:
            return first, True
    return first, False
