"""A search index of documents in several languages, which also classifies a text by topic."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from statistics import fmean
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from semkin.documents.encoder import SHARE, Encodings, combine
from semkin.documents.features.bags import hash_features, positions
from semkin.documents.features.cognates import spelling_keys
from semkin.documents.features.collection import Collection
from semkin.documents.features.texts import AnalysedTexts
from semkin.documents.model import NOISE, Embedded, InvertedIndex, Model
from semkin.documents.reading import Document
from semkin.io import arrays, store
from semkin.io.errors import UserError
from semkin.io.files import StrPath

FORMAT = store.Format("index", 3, older=(1, 2))

MIN_KNOWN_SHARE = 0.25
MIN_SCORE = 2 * NOISE

Scores = NDArray[np.float32]


class NothingToMatch(UserError):
    """The text has too few words that the model or the index knows."""


class Match(NamedTuple):
    language: str
    rank: int
    score: float
    topic: str
    title: str
    id: str


class LanguageIndex(NamedTuple):
    """One language's part of an index."""

    topics: list[str]
    titles: list[str]
    ids: list[str]
    inverted: InvertedIndex
    encodings: Encodings | None

    @classmethod
    def of(cls, model: Model, collection: Collection, encodings: Encodings | None) -> Self:
        with threadpool_limits(1):
            embedded = model.embedders[collection.analyser.language].embed(collection.documents())
        if encodings:
            encodings = encodings.take(range(len(collection.topics)))
        labels = collection.topics, collection.titles, collection.ids
        return cls(*labels, InvertedIndex.of(embedded), encodings)


@dataclass(frozen=True)
class Index:
    """Indexed documents by language, with their model, so that one file answers queries."""

    model: Model
    sections: dict[str, LanguageIndex]

    @classmethod
    def build(cls, model: Model, documents: Mapping[str, Iterable[Document]]) -> "Index":
        """Index any documents, by language. They need no topics, nor every language."""
        analysers, sections = {code: model.analyser(code) for code in documents}, {}
        encoder = model.encoder and model.encoder.pinned()
        for language, analyser in analysers.items():
            listed = list(documents[language])
            collection = Collection.analyse(listed, analyser)
            encodings = encoder.encode([d.text for d in listed], language) if encoder else None
            sections[language] = LanguageIndex.of(model, collection, encodings)
        return cls(replace(model, encoder=encoder), sections)

    def match(self, text: str, language: str, top: int = 5) -> list[Match]:
        """The `top` closest documents of each language, as far as they score above noise."""
        if top < 1:
            raise UserError(f"top is {top}. Ask for 1 or more documents.")
        matches = [
            self._match(code, rank, row, scores)
            for code, (scores, _) in self._scores(*self._query(text, language)).items()
            for rank, row in enumerate(_best(scores, top), 1)
        ]
        if not matches:
            raise NothingToMatch("The text has nothing in common with any indexed document.")
        return matches

    def classify(self, text: str, language: str) -> Match:
        """The closest document with a topic, judged in the text's own language where possible.

        An excerpt takes the topic of its source. Otherwise the candidates are the closest document
        in the text's language and, in each other language, the closest on a topic that the first
        lacks. Scores differ in scale between languages, so the one furthest above chance wins.
        """
        if not any(self._topic_rows.values()):
            raise UserError("The indexed documents have no topics, so use `match` instead.")
        query, chunks = self._query(text, language)
        scores = self._scores(query, chunks)
        if language in scores:
            final, sources = scores[language][0], self.sections[language].inverted.sources(query)
            if rows := _best(final * sources * self._eligible[language, language], 1):
                return self._match(language, 1, rows[0], final)
        candidates = [
            (code, row)
            for code, (final, _) in scores.items()
            for row in _best(final * self._eligible[language, code], 1)
        ]
        if not candidates:
            raise NothingToMatch("The text has nothing in common with any indexed topic.")

        def strength(code: str, row: int) -> float:
            topic = self.sections[code].topics[row].casefold()
            evidence = {}
            for other, (_, calibrated) in scores.items():
                if rows := self._topic_rows[other].get(topic):
                    mean, deviation = self.model.chance[language][other]
                    evidence[other] = float(calibrated[rows].max() - mean) / deviation
            same = [evidence.pop(language)] if language in evidence else []
            return max(same + ([fmean(evidence.values())] if evidence else []))

        code, row = max(candidates, key=lambda candidate: strength(*candidate))
        return self._match(code, 1, row, scores[code][0])

    @cached_property
    def _topic_rows(self) -> dict[str, dict[str, list[int]]]:
        """Each language's documents by their topic, in any letter case."""
        found: dict[str, dict[str, list[int]]] = {code: {} for code in self.sections}
        for code, section in self.sections.items():
            for row, topic in enumerate(section.topics):
                if topic:
                    found[code].setdefault(topic.casefold(), []).append(row)
        return found

    @cached_property
    def _eligible(self) -> dict[tuple[str, str], NDArray[np.bool_]]:
        """For a text's language and an indexed one, the documents that may give it its topic."""
        eligible = {}
        for language, code in product(self.model.analysers, self.sections):
            covered = self._topic_rows.get(language, {}) if code != language else {}
            mask = eligible[language, code] = np.zeros(len(self.sections[code].topics), bool)
            rows = self._topic_rows[code]
            mask[[row for topic in rows.keys() - covered.keys() for row in rows[topic]]] = True
        return eligible

    def _match(self, language: str, rank: int, row: int, scores: Scores) -> Match:
        topics, titles, ids, *_ = self.sections[language]
        return Match(language, rank, float(scores[row]), topics[row], titles[row], ids[row])

    def _query(self, text: str, language: str) -> tuple[Embedded, Encodings | None]:
        analyser = self.model.analyser(language)
        words, texts = analyser.encode([text])
        if self._known_share(language, words, texts) < MIN_KNOWN_SHARE:
            raise NothingToMatch(
                "The text has nothing to match on: apart from stop words, few or none of its "
                f"words are in the model or the index. Is it in {language}?"
            )
        chunks = self.model.encoder.encode([text], language) if self.model.encoder else None
        return self.model.embedders[language].embed(texts), chunks

    def _scores(
        self, query: Embedded, chunks: Encodings | None
    ) -> dict[str, tuple[Scores, Scores]]:
        """Each language's scores, and the same on the scale that `Model.chance` describes."""
        scores = {}
        for code, section in self.sections.items():
            final = calibrated = section.inverted.scores(query)[0]
            if chunks and section.encodings:
                theirs = section.encodings.scores(chunks)[0]
                final = combine(calibrated, theirs)
                calibrated = combine(calibrated, theirs - theirs.mean()) / (1 - SHARE)
            scores[code] = final, calibrated
        return scores

    def _known_share(self, language: str, words: Sequence[str], texts: AnalysedTexts) -> float:
        """The share of the words whose stem was fitted, or whose longest key is indexed.

        Short spellings are met by chance, so they count as unknown.
        """
        keys = ["".join(listed[:1]) for listed in spelling_keys(words)]
        lengths = np.array([len(key.rstrip("$")) for key in keys])
        hashes = hash_features(keys)
        stems = self.model.embedders[language].projection.idf.features
        known = (np.diff(texts.word_stems.reindex(stems).indptr) > 0) & (lengths >= 2)
        for section in self.sections.values():
            known |= (positions(section.inverted.keys, hashes) >= 0) & (lengths >= 4)
        return float(known.sum() / max(len(words), 1))

    def save(self, path: StrPath) -> None:
        with store.write(path, FORMAT) as saved:
            self.model.put(saved)
            saved.facts["sections"] = {code: s[:3] for code, s in self.sections.items()}
            for code, section in self.sections.items():
                arrays.put(saved, f"shelf.{code}", section.inverted)
                if section.encodings:
                    arrays.put(saved, f"encodings.{code}", section.encodings)

    @classmethod
    def load(cls, path: StrPath) -> "Index":
        saved = store.Reader(path, FORMAT)
        model, sections = Model.get(saved), {}
        for code, labels in saved.facts["sections"].items():
            topics, titles, ids = [*labels, [""] * len(labels[0])] if saved.version == 1 else labels
            encoded = arrays.get(saved, f"encodings.{code}", Encodings) if model.encoder else None
            inverted = arrays.get(saved, f"shelf.{code}", InvertedIndex)
            sections[code] = LanguageIndex(topics, titles, ids, inverted, encoded)
        return cls(model, sections)


def _best(scores: Scores, top: int) -> list[int]:
    """The rows of the highest scores above noise; of equal ones, the first."""
    floor = np.partition(scores, -top)[-top] if top < len(scores) else 0
    rows = np.flatnonzero((scores >= floor) & (scores > MIN_SCORE))
    return list(rows[np.argsort(-scores[rows], kind="stable")[:top]].tolist())
