"""Pair the documents of two collections, from their texts to the list of pairs."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from semkin.config.languages import base_language
from semkin.documents.encoder import SentenceEncoder
from semkin.documents.model import Model
from semkin.documents.pairing.cosines import Cosines, DenseCosines, SparseCosines
from semkin.documents.pairing.ids import with_distinct_ids
from semkin.documents.pairing.prepared import Collections, PreparedCollection
from semkin.documents.pairing.ranking import Ranking
from semkin.documents.pairing.self_training import self_train
from semkin.documents.reading import Document
from semkin.io.errors import UserError
from semkin.io.progress import log
from semkin.lexicon.reading import BUNDLED, read_lexicon


class Pair(NamedTuple):
    """Two documents' ids. The score is theirs over that of their closest alternatives, 0 to 4."""

    first: str
    second: str
    score: float


class PairingSummary(NamedTuple):
    """A row of `pairs_summary.tsv`."""

    first: str
    second: str
    pairs: int
    first_documents: int
    second_documents: int
    false_share: float
    first_set_aside: int
    second_set_aside: int


class Pairing(NamedTuple):
    """Every best guess at a pair. `ids` has those of all the documents that were given."""

    collections: Collections
    ids: list[list[str]]
    ranking: Ranking

    def pairs(self, false_share: float | None = None) -> list[Pair]:
        (first, second), count = self.collections, self.ranking.kept(false_share)
        firsts, seconds = divmod(self.ranking.cells[:count], len(second))
        found = zip(first.rows[firsts], second.rows[seconds], self.ranking.margins, strict=False)
        return [Pair(self.ids[0][i], self.ids[1][j], float(margin)) for i, j, margin in found]

    def summary(self, false_share: float | None = None) -> PairingSummary:
        (first, second), (size, width) = self.collections, map(len, self.ids)
        codes = first.analyser.language, second.analyser.language
        count, false = self.ranking.kept(false_share), self.ranking.share_of_false(false_share)
        aside = size - len(first), width - len(second)
        return PairingSummary(*codes, count, size, width, false, *aside)


def find_pairs(
    given: Sequence[tuple[str, Iterable[Document]]],
    *,
    model: Model | None = None,
    encoder: SentenceEncoder | None = None,
    seed: int = 1,
    threads: int = 1,
) -> Pairing:
    """`given` has two languages with their documents. `semkin.api.align` describes the rest."""
    codes = [code for code, _ in given]
    analysers = [model.analyser(code) for code in codes] if model else []
    documents = [with_distinct_ids(code, listed) for code, listed in given]
    first, second = (
        PreparedCollection.read(codes[n], [d.text for d in documents[n]]) for n in (0, 1)
    )
    if base_language(codes[0]) != base_language(codes[1]):
        first, second = first.without_language_of(second), second.without_language_of(first)
    collections, texts = (first, second), []
    for code, collection, listed in zip(codes, collections, documents, strict=True):
        if not len(collection):
            raise UserError(f"The {code} documents have no words of their own. Check their path.")
        if aside := collection.set_aside:
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in aside.items())
            log.info("%s: set aside %s", code, reasons)
        texts.append([listed[row].text for row in collection.rows])

    measures: list[Cosines] = []
    if encoder := encoder or (model.encoder if model else None):
        means = (encoder.encode(texts[n], codes[n], threads).means for n in (0, 1))
        measures.append(DenseCosines.centred(*means))
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        if model:
            projections = [model.embedders[code].projection for code in codes]
            vectors = (projections[n].apply(analysers[n].analyse(texts[n])) for n in (0, 1))
            measures.append(DenseCosines.centred(*vectors))
        ranking = self_train(collections, [*measures, *_word_measures(collections)], seed, pool)
    return Pairing(collections, [[d.id for d in listed] for listed in documents], ranking)


def _word_measures(collections: Collections) -> Iterator[Cosines]:
    """Spelling, sound, numbers, and the bundled lexicon if it has both languages."""
    first, second = collections
    yield SparseCosines.of_shared(collections, first.texts.word_keys, second.texts.word_keys)
    yield SparseCosines.of_shared(collections, first.sounds(), second.sounds())
    yield SparseCosines.of_shared(collections, first.numbers(), second.numbers())
    if entries := _lexicon(*(base_language(c.analyser.language) for c in collections)):
        concepts = first.concepts(entries[0]), second.concepts(entries[1])
        yield SparseCosines.of_shared(collections, *concepts)


@cache
def _lexicon(*codes: str) -> list[list[str]]:
    """The bundled lexicon's column for each language, or nothing if it lacks one."""
    try:
        concepts = read_lexicon(BUNDLED, codes)
    except UserError:
        return []
    return [[concept.entries[code] for concept in concepts] for code in codes]
