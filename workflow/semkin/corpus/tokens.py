"""Tokenise one part of a corpus into word ids of its own, in bounded memory."""

import struct
from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from semkin.corpus.documents import Passage, read_passages
from semkin.corpus.labels import Label
from semkin.corpus.tokenizer import Tokenizer
from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, file_digest
from semkin.io.progress import Progress

FORMAT = store.Format("tokens", 1)
END = -1  # Follows each document, in a part's ids and in the corpus stream.
MAX_CHUNK_CHARACTERS = 100_000

_UNBROKEN = (
    f"over {MAX_CHUNK_CHARACTERS:,} characters without a space. Remove them or, if the script has "
    "no spaces, segment the text first."
)
_pack = struct.Struct("=i").pack
_CACHED_CHUNKS = 2_000_000
_BATCH_BYTES = 1 << 22


class ChunkEncoder(dict[str, bytes]):
    """Maps a chunk of text between spaces to its words' ids, as int32 bytes.

    Text repeats its chunks, so the tokeniser sees few of them and the rest cost one look-up.
    """

    def __init__(self, split: Callable[[str], list[str]], stop_words: Collection[str]) -> None:
        self._split, self._stop_words = split, frozenset(stop_words)
        self.ids: dict[str, int] = {}

    def __missing__(self, chunk: str) -> bytes:
        if len(chunk) > MAX_CHUNK_CHARACTERS:
            raise UserError(_UNBROKEN)
        if len(self) >= _CACHED_CHUNKS:
            self.clear()
        ids = self.ids
        encoded = b""
        for word in self._split(chunk):
            if word not in self._stop_words:
                encoded += _pack(ids.setdefault(word, len(ids)))
        self[chunk] = encoded
        return encoded


class _Documents:
    """The keys and lengths of the documents read so far. See `labels.document_table`."""

    def __init__(self) -> None:
        self.keys, self.lengths = array("Q"), array("q")
        self.kinds: Counter[str] = Counter()

    def add(self, label: Label | None, number: int, length: int) -> None:
        self.keys.append(label.key if label else number)
        self.lengths.append(length)
        if label:
            self.kinds[label.kind] += 1


def tokenize_files(
    paths: Sequence[StrPath],
    output: StrPath,
    tokenizer: Tokenizer,
    stop_words: Collection[str],
    *,
    max_tokens: int | None = None,
    threads: int = 1,
    file_per_topic: bool = False,
    hashed: bool = False,
) -> None:
    """Write the ids of the files' words, less stop words, with `END` after each document.

    Reading stops soon after `max_tokens` words; the vocabulary step makes the exact cut.
    """
    encoder, language = ChunkEncoder(tokenizer.words, stop_words), tokenizer.language
    tally: Counter[str] = Counter()
    progress, tokens = Progress("words"), 0
    documents = _Documents()
    pieces = (
        piece
        for path in paths
        for piece in _encode(
            path,
            read_passages(path, language, tally, threads),
            encoder,
            documents,
            Label("topic", Path(path).name) if file_per_topic else None,
        )
    )
    with store.write(output, FORMAT) as part:
        for batch in _batches(pieces):
            ids = np.frombuffer(batch, np.int32)
            part.append("ids", ids)
            words = int(np.count_nonzero(ids != END))
            progress.advance(words)
            tokens += words
            if max_tokens and tokens >= max_tokens:
                break
        if unfinished := tokens - sum(documents.lengths):
            documents.add(None, 0, unfinished)
        part.append("keys", np.array(documents.keys, np.uint64))
        part.append("lengths", np.array(documents.lengths, np.int64))
        part.add_words(list(encoder.ids))
        part.facts["files"] = list(map(file_digest, paths)) if hashed else []
        part.facts["labels"] = dict(documents.kinds)
        part.facts["pages"] = dict(tally.most_common())


def _encode(
    path: StrPath,
    passages: Iterable[Passage],
    encoder: ChunkEncoder,
    documents: _Documents,
    file_label: Label | None,
) -> Iterator[bytes]:
    unfinished, length, document = "", 0, 1
    for text, ends_document, label in passages:
        text = unfinished + text
        chunks = text.split()
        unfinished = "" if ends_document or not chunks or text[-1].isspace() else chunks.pop()
        try:
            if len(unfinished) > MAX_CHUNK_CHARACTERS:
                raise UserError(_UNBROKEN)
            encoded = b"".join(map(encoder.__getitem__, chunks))
        except UserError as error:
            raise UserError(f"{path}, document {document}: {error}") from None
        length += len(encoded) // 4
        if ends_document:
            if length:
                documents.add(label or file_label, document, length)
                encoded += _pack(END)
            document, length = document + 1, 0
        yield encoded


def _batches(pieces: Iterable[bytes]) -> Iterator[bytearray]:
    batch = bytearray()
    for piece in pieces:
        batch += piece
        if len(batch) >= _BATCH_BYTES:
            yield batch
            batch = bytearray()
    yield batch
