"""The retrieval methods that are evaluated. Each is fitted on a split, and returns a `Scorer`."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from semkin.documents.encoder import Encodings, combine
from semkin.documents.evaluation import Scorer, Split
from semkin.documents.features.bags import Idf, dense_product, unit_rows
from semkin.documents.features.texts import AnalysedTexts
from semkin.documents.model import InvertedIndex, fit_embedders
from semkin.documents.paper.meanings import Meanings, WordSpace, euclidean
from semkin.documents.topics.aligned import AlignedTopics

T = TypeVar("T")
Scores = NDArray[np.floating]


def _held_out(
    alignment: AlignedTopics, split: Split, embed: Callable[[str, AnalysedTexts], T]
) -> Callable[[str, str], T]:
    """A language's held-out "documents" or "passages", embedded when they are first asked for."""

    @cache
    def embedded(kind: str, language: str) -> T:
        collection, rows = alignment.collections[language], alignment.rows(language, split.held_out)
        take = collection.documents if kind == "documents" else collection.passages
        return embed(language, take(rows))

    return embedded


def meanings(alignment: AlignedTopics, split: Split, *, number: int, seed: int) -> Scorer:
    """The second paper's method: Euclidean distance between bags of meanings."""
    space = WordSpace(alignment.documents(split.fitted))
    return by_meanings(alignment, space.cluster(number, seed), split)


def by_meanings(alignment: AlignedTopics, fitted: Meanings, split: Split) -> Scorer:
    bags = _held_out(alignment, split, fitted.bags)

    def score(kind: str, source: str, target: str) -> dict[str, Scores]:
        queries = bags(kind, source)
        distances = euclidean(queries, bags("documents", target))
        return {"meanings": -distances * queries.any(axis=1, keepdims=True)}  # No words: a tie.

    return score


def esa(alignment: AlignedTopics, split: Split) -> Scorer:
    """CL-ESA: a text's vector holds its cosines with the fitted documents of its language."""
    known = {c: texts.stems().compact() for c, texts in alignment.documents(split.fitted).items()}
    idfs = {language: Idf.fit(bags) for language, bags in known.items()}
    topics = {code: idfs[code].weigh(bags).matrix.T.tocsr() for code, bags in known.items()}

    def embed(language: str, texts: AnalysedTexts) -> NDArray[np.float32]:
        rows = idfs[language].weigh(texts.stems()).reindex(known[language].features)
        return unit_rows(dense_product(rows, topics[language]))

    vectors = _held_out(alignment, split, embed)
    return lambda kind, a, b: {"cl-esa": vectors(kind, a) @ vectors("documents", b).T}


def default(
    alignment: AlignedTopics, split: Split, *, seed: int, encodings: Mapping[str, Encodings]
) -> Scorer:
    """The default method and, if there are encodings, also the encoder and the two combined."""
    embedders = fit_embedders(alignment.documents(split.fitted), seed)
    embedded = _held_out(alignment, split, lambda code, texts: embedders[code].embed(texts))
    indexes = {code: InvertedIndex.of(embedded("documents", code)) for code in embedders}
    by_default = lru_cache(64)(lambda kind, a, b: indexes[b].scores(embedded(kind, a)))
    encoded = {}
    for code, whole in encodings.items():
        rows = alignment.rows(code, split.held_out)
        encoded["documents", code] = whole.take(rows)
        encoded["passages", code] = whole.take([len(whole.means) // 2 + row for row in rows])

    def score(kind: str, source: str, target: str) -> dict[str, Scores]:
        if kind == "documents" and source > target:  # These scores are symmetric.
            ours = by_default(kind, target, source).T
        else:
            ours = by_default(kind, source, target)
        if not encoded:
            return {"default": ours}
        theirs = encoded["documents", target].scores(encoded[kind, source])
        return {"default": ours, "encoder": theirs, "combined": combine(ours, theirs)}

    return score
