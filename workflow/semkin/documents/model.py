"""The default method of retrieval, and the fitted model that it needs.

Two texts are scored by the TF-IDF cosine of their spelling keys (see `features.cognates`), and by
their cosine in a space that all languages share (see `ridge`).
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import NamedTuple, Self

import numpy as np
import Stemmer
from numpy.typing import NDArray
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from semkin.documents.encoder import SentenceEncoder
from semkin.documents.features.bags import Bags, Idf, dense_product, keep_largest
from semkin.documents.features.texts import AnalysedTexts, Analyser
from semkin.documents.ridge import DIMENSIONS, Projection, fit_projections
from semkin.documents.topics.aligned import AlignedTopics
from semkin.io import arrays, store
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log

FORMAT = store.Format("model", 3, older=(1, 2))

SPACE_SHARE = 1 / 6  # Of a score; the spellings have the rest.
MAX_POSTINGS = 5000  # Documents listed under one key, which bounds the cost of a query's word.
NOISE = SPACE_SHARE / DIMENSIONS**0.5  # The deviation of the scores of random vectors.

_TOPICS_FOR_CHANCE = 200
_SOURCE_RATIO, _SOURCE_GAP = 10, 0.1


class Embedded(NamedTuple):
    """Texts as TF-IDF rows over spelling keys, and as vectors in the shared space."""

    keys: Bags
    vectors: NDArray[np.float32]


class InvertedIndex(NamedTuple):
    """Documents that can be searched: the postings of each spelling key, and their vectors."""

    keys: NDArray[np.uint32]
    postings: csr_array
    vectors: NDArray[np.float32]

    @classmethod
    def of(cls, documents: Embedded) -> "InvertedIndex":
        postings = keep_largest(documents.keys.matrix.T.tocsr(), MAX_POSTINGS)
        used = np.diff(postings.indptr) > 0
        return cls(documents.keys.features[used], postings[used], documents.vectors)

    def scores(self, queries: Embedded) -> NDArray[np.float32]:
        """(queries, documents): a weighted mean of the two cosines."""
        spelling = dense_product(queries.keys.reindex(self.keys), self.postings)
        space = queries.vectors @ self.vectors.T
        return np.asarray((1 - SPACE_SHARE) * spelling + SPACE_SHARE * space)

    def sources(self, query: Embedded) -> NDArray[np.bool_]:
        """Which documents the query seems to be an excerpt of: they lack far fewer of its keys.

        The third best is the measure, since a passage may be quoted elsewhere.
        """
        weights = query.keys.reindex(self.keys)
        listed = self.postings[weights.indices]
        pruned, shares = np.diff(listed.indptr) == MAX_POSTINGS, np.square(weights.data)
        lacking = 1 - shares[pruned].sum() - (shares * ~pruned) @ listed.sign()
        return np.asarray(_SOURCE_RATIO * lacking + _SOURCE_GAP < np.sort(lacking)[:3][-1])


class Embedder(NamedTuple):
    """What the model has learnt about one language."""

    key_idf: Idf
    projection: Projection

    def embed(self, texts: AnalysedTexts) -> Embedded:
        return Embedded(self.key_idf.weigh(texts.keys()), self.projection.apply(texts))


def fit_embedders(aligned: Mapping[str, AnalysedTexts], seed: int) -> dict[str, Embedder]:
    projections = fit_projections(aligned, seed)
    return {c: Embedder(Idf.fit(texts.keys()), projections[c]) for c, texts in aligned.items()}


def _chance(aligned: Mapping[str, Embedded]) -> dict[str, dict[str, list[float]]]:
    chance: dict[str, dict[str, list[float]]] = {source: {} for source in aligned}
    for target, documents in aligned.items():
        index, unrelated = InvertedIndex.of(documents), ~np.eye(len(documents.vectors), dtype=bool)
        for source, queries in aligned.items():
            scores = index.scores(queries)[unrelated]
            chance[source][target] = [float(scores.mean()), max(float(scores.std()), NOISE)]
    return chance


@dataclass(frozen=True)
class Model:
    """What the default method has learnt, with which any documents can be indexed.

    `chance[source][target]` is the mean and deviation of the scores of unrelated documents.
    `encoder` is a sentence encoder to combine with the default method, if any.
    """

    analysers: dict[str, Analyser]
    embedders: dict[str, Embedder]
    chance: dict[str, dict[str, list[float]]]
    encoder: SentenceEncoder | None = None

    @classmethod
    def fit(
        cls, alignment: AlignedTopics, seed: int, encoder: SentenceEncoder | None = None
    ) -> Self:
        analysers = {code: c.analyser for code, c in alignment.collections.items()}
        with threadpool_limits(1):
            embedders = fit_embedders(alignment.documents(alignment.sample(seed)), seed)
            some = alignment.documents(alignment.sample(seed, _TOPICS_FOR_CHANCE))
            chance = _chance({code: embedders[code].embed(texts) for code, texts in some.items()})
        return cls(analysers, embedders, chance, encoder)

    def analyser(self, language: str) -> Analyser:
        if language not in self.analysers:
            raise UserError(
                f"The model has no {language}; its languages are {', '.join(self.analysers)}."
            )
        return self.analysers[language]

    def put(self, saved: store.Writer) -> None:
        for language, embedder in self.embedders.items():
            arrays.put(saved, f"model.{language}", embedder)
        saved.facts["analysers"] = [asdict(analyser) for analyser in self.analysers.values()]
        saved.facts |= {
            "chance": self.chance,
            "encoder": self.encoder,
            "snowball": Stemmer.version(),
        }

    @classmethod
    def get(cls, saved: store.Reader) -> "Model":
        if saved.facts["snowball"] != Stemmer.version():
            log.warning(
                "warning: %s was made with Snowball %s, and this is %s, which may stem a few "
                "words differently",
                *(saved.path, saved.facts["snowball"], Stemmer.version()),
            )
        analysers = {
            facts["language"]: Analyser.stored(facts) for facts in saved.facts["analysers"]
        }
        embedders = {code: arrays.get(saved, f"model.{code}", Embedder) for code in analysers}
        encoder = saved.facts["encoder"]
        if encoder and saved.version == 1:  # It kept the name alone, and chose no prompt.
            encoder = encoder, None
        return cls(
            analysers, embedders, saved.facts["chance"], encoder and SentenceEncoder(*encoder)
        )

    def save(self, path: StrPath) -> None:
        with store.write(path, FORMAT) as saved:
            self.put(saved)

    @classmethod
    def load(cls, path: StrPath) -> "Model":
        return cls.get(store.Reader(path, FORMAT))
