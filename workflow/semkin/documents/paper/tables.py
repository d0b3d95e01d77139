"""The second paper's tables and figures' data, under its own protocol.

That protocol fits on every topic and asks for excerpts of the fitted articles, so its scores say
little about unseen text. `curve` sets held-out accuracy beside them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice, pairwise
from statistics import fmean
from typing import cast

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from semkin.documents import methods
from semkin.documents.evaluation import Split, evaluate
from semkin.documents.features.texts import AnalysedTexts, Analyser
from semkin.documents.paper.meanings import Meanings, WordSpace, paper_score
from semkin.documents.reading import Document
from semkin.documents.topics.aligned import AlignedTopics
from semkin.io.errors import UserError

Row = dict[str, object]

NUMBERS_OF_MEANINGS = (5, 10, 20, 50, 100, 200)
EXCERPTS, EXCERPT_WORDS = 100, 200
_TOP_WORDS, _TOP_PHRASES, _WORDS_SHOWN, _NEIGHBOURS_SHOWN = 5, 8, 10, 4


def word_counts(language: str, topic: str, texts: AnalysedTexts) -> Iterator[Row]:
    """Tables 1 and 2: the commonest stems of one document."""
    stems = Counter(filter(None, map(texts.stem_names.__getitem__, texts.ids.tolist())))
    for rank, (stem, count) in enumerate(stems.most_common(_TOP_WORDS), 1):
        row = {"language": language, "topic": topic, "rank": rank, "stem": stem}
        yield row | {"occurrences": count, "percentage": 100 * count / stems.total()}


def phrase_counts(analyser: Analyser, document: Document) -> Iterator[Row]:
    """Tables 3 and 4: the commonest pairs of words, with stop words and unstemmed."""
    phrases = Counter(map(" ".join, pairwise(analyser.words(document.text))))
    for rank, (phrase, count) in enumerate(phrases.most_common(_TOP_PHRASES), 1):
        row = {"language": analyser.language, "topic": document.topic, "rank": rank}
        yield row | {"phrase": phrase, "occurrences": count}


def _least(distances: NDArray[np.float64], number: int) -> NDArray[np.int64]:
    """The columns of each row's lowest distances, in order; of equal ones, the first."""
    ceilings = np.partition(distances, number - 1)[:, number - 1 : number]
    near = np.where(distances <= ceilings, distances, np.inf)  # Long runs of equals sort quickly.
    return np.argsort(near, kind="stable")[:, :number]


class PaperEvaluation:
    """The paper's evaluation. Without `queries`, it asks for the beginnings of fitted articles."""

    def __init__(
        self, alignment: AlignedTopics, queries: Mapping[str, Sequence[Document]], seed: int
    ) -> None:
        self._alignment, self._seed, self._given = alignment, seed, bool(queries)
        topics = alignment.sample(seed)
        self._documents = alignment.documents(topics)
        self._topics = np.tile([alignment.topics[topic] for topic in topics], len(self._documents))
        self.space = WordSpace(self._documents)
        self.meanings = cache(partial(self.space.cluster, seed=seed))
        self._queries: dict[str, tuple[list[str], AnalysedTexts]] = {}  # Their topics and texts.
        for code, listed in queries.items():
            texts = alignment.collections[code].analyser.analyse([query.text for query in listed])
            self._queries[code] = [query.topic for query in listed], texts
        some = topics[:: -(-len(topics) // EXCERPTS)]
        for code, texts in () if queries else alignment.documents(some).items():
            starts = [ids[: min(len(ids) // 2 + 1, EXCERPT_WORDS)] for ids in texts.sequences()]
            self._queries[code] = [alignment.topics[t] for t in some], texts.with_sequences(starts)

    def neighbours(self, meanings: Meanings) -> Iterator[Row]:
        """Tables 5 and 6: each query's nearest documents, of any language, and its score."""
        bags = np.vstack([meanings.bags(code, texts) for code, texts in self._documents.items()])
        languages = np.repeat(list(self._documents), len(bags) // len(self._documents))
        folded = np.array([topic.casefold() for topic in self._topics])
        for code, (topics, texts) in self._queries.items():
            asked = meanings.bags(code, texts)
            for topic, bag in zip(topics, asked, strict=True):
                if topic.casefold() not in folded or (self._given and not bag.any()):
                    raise UserError(
                        f"The {code} query on {topic!r} has no known word, or its topic is not "
                        "among those fitted. Correct it in documents.queries."
                    )
            distances = cdist(asked, bags)  # Exact, since the score divides by a distance.
            order = _least(distances, max(len(self._documents), _NEIGHBOURS_SHOWN))
            scored = order[:, : len(self._documents)]
            right = folded[scored] == np.array([[topic.casefold()] for topic in topics])
            scores = paper_score(np.take_along_axis(distances, scored, axis=1), right)
            for topic, nearest, score in zip(topics, order, scores.tolist(), strict=True):
                shown = {
                    f"neighbour_{rank}": f"{self._topics[row]} ({languages[row]})"
                    for rank, row in enumerate(nearest[:_NEIGHBOURS_SHOWN], 1)
                }
                yield {"topic": topic, "language": code, **shown, "score": score}

    def curve(self, split: Split) -> Iterator[Row]:
        """Figures 1 and 2: the mean score by number of meanings, and P@1 on one held-out split."""
        space = WordSpace(self._alignment.documents(split.fitted))
        for number in NUMBERS_OF_MEANINGS:
            rows = self.neighbours(self.meanings(number))
            fit = partial(methods.by_meanings, self._alignment, space.cluster(number, self._seed))
            results = evaluate(fit, list(self._documents), [split], ["documents"])
            yield {
                "meanings": number,
                "paper_score": fmean(cast(float, row["score"]) for row in rows),
                "held_out_p_at_1": next(r.p_at_1 for _, r in results if r.source == "all"),
            }

    def meaning_words(self, meanings: Meanings) -> Iterator[Row]:
        """Each meaning's size, and its most frequent stems in each language."""
        shown: dict[tuple[int, str], list[str]] = defaultdict(list)
        for code, (features, matrix) in self.space.stems.items():
            names = self._documents[code].stem_names
            spelled = self._documents[code].word_stems.reindex(features).tocoo()
            spelling = dict(zip(spelled.col.tolist(), spelled.row.tolist(), strict=True))
            for stem in np.argsort(-matrix.sum(axis=0), kind="stable").tolist():
                shown[int(meanings.labels[code][stem]), code].append(names[spelling[stem]])
        for meaning in range(meanings.number):
            words = {code: shown[meaning, code] for code in self._documents}
            row: Row = {"meaning": meaning, "stems": sum(map(len, words.values()))}
            yield row | {code: " ".join(stems[:_WORDS_SHOWN]) for code, stems in words.items()}


def side_by_side(
    meanings: Meanings, topic: str, documents: Mapping[str, AnalysedTexts]
) -> Iterator[Row]:
    """The bags of meanings of one text in each language."""
    bags = {code: meanings.bags(code, texts)[0].tolist() for code, texts in documents.items()}
    for meaning in range(meanings.number):
        yield {"topic": topic, "meaning": meaning} | {c: bag[meaning] for c, bag in bags.items()}


def replicate(
    alignment: AlignedTopics,
    documents: Mapping[str, Iterable[Document]],
    queries: Mapping[str, Sequence[Document]],
    split: Split,
    *,
    example: str | None,
    number: int,
    seed: int,
) -> dict[str, list[Row]]:
    """All the tables, by name. `example` is the topic whose documents are shown."""
    names = [topic.casefold() for topic in alignment.topics]
    if example and example.casefold() not in names:
        raise UserError(
            f"documents.example is {example!r}, which is no topic of every language. Choose one "
            f"such as {alignment.topics[0]!r}."
        )
    place = np.array([names.index(example.casefold()) if example else 0])
    topic, shown = alignment.topics[place[0]], alignment.documents(place)
    protocol, phrases = PaperEvaluation(alignment, queries, seed), list[Row]()
    for code, collection in alignment.collections.items():
        document = next(islice(documents[code], alignment.rows(code, place)[0], None))
        phrases += phrase_counts(collection.analyser, document)
    meanings = protocol.meanings(number)
    return {
        "words": [row for code, texts in shown.items() for row in word_counts(code, topic, texts)],
        "phrases": phrases,
        "neighbours": list(protocol.neighbours(meanings)),
        "scores": list(protocol.curve(split)),
        "bags": list(side_by_side(meanings, topic, shown)),
        "meanings": list(protocol.meaning_words(meanings)),
    }
