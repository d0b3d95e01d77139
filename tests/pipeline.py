"""Run the package's stages on text that a test gives."""

from dataclasses import replace

import numpy as np

from semkin.documents.features.collection import Collection
from semkin.documents.features.texts import Analyser
from semkin.documents.reading import Document
from semkin.documents.topics.aligned import AlignedTopics
from semkin.glove.counting import count_cooccurrences
from semkin.glove.tiles import Tiles
from semkin.io import store
from semkin.readers.corpora.opening import open_corpus
from semkin.text import stream, tokens
from semkin.text.layout import Layout
from semkin.text.tokenizer import Tokenizer


def tokenized(path, tokenizer=None, stop_words=(), threads=1):
    """A corpus file's documents, as lists of words."""
    output = path.with_name("tokens.bin")
    tokenizer = replace(tokenizer or Tokenizer("en"), stop_words=stop_words)
    tokens.tokenize_files([path], output, tokenizer, threads=threads)
    part = store.Reader(output, tokens.FORMAT)
    ids = np.insert(part.read("ids"), Layout.load([part]).document_stops, tokens.END)
    return as_documents(ids, list(map(tokenizer.key, part.words())))


def read_texts(*files, **options):
    """The text of each of some files' documents, with its white space tidied."""
    texts = []
    for passage, *_ in open_corpus(files, "en", **options).read():
        starts = passage.line_starts or [passage.starts_document]
        lines = passage.text.split("\n") if passage.line_starts else [f" {passage.text}"]
        for number, (line, new) in enumerate(zip(lines, starts, strict=True)):
            texts += [""] * new
            texts[-1] += "\n" * bool(number) + line
    return [" ".join(text.split()) for text in texts if text.strip()]


def as_documents(ids, words):
    pieces = np.split(ids, np.flatnonzero(ids == tokens.END) + 1)
    assert not len(pieces[-1])
    return [[words[i] for i in piece[:-1]] for piece in pieces[:-1]]


def build(folder, *parts, min_count=1, **options):
    """Write the stream of parts that are lists of documents; return its vocabulary and facts."""
    tokenizer, paths = Tokenizer("en"), []
    for number, documents in enumerate(parts):
        (folder / "text.txt").write_text("\n".join(documents), "utf-8")
        paths.append(folder / f"{number}.tokens")
        tokens.tokenize_files([folder / "text.txt"], paths[-1], tokenizer)
    return stream.build_stream(paths, folder / "stream", min_count=min_count, **options)


def count(folder, window=5, shards=1, **options):
    paths = [folder / f"{shard}.counts" for shard in range(shards)]
    for shard, path in enumerate(paths):
        count_cooccurrences(
            folder / "stream", path, window=window, shard=shard, shards=shards, **options
        )
    return Tiles(paths)


def dense(tiles):
    matrix = np.zeros((tiles.layout.words,) * 2, np.float32)
    for rows, columns, counts in tiles.triples():
        np.add.at(matrix, (rows, columns), counts)
    assert np.count_nonzero(matrix) == tiles.cells
    return matrix


def analyser(language="en", stop_words=()):
    return Analyser(language, False, list(stop_words), None)


def align(**records):
    """An alignment of each language's records."""
    return AlignedTopics(
        Collection.analyse([Document(**record) for record in documents], analyser(language))
        for language, documents in records.items()
    )
