"""Classify sequences of meanings by topic, under the paper's protocol and two that do not leak."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support

from semkin.documents.features.texts import AnalysedTexts, Analyser
from semkin.documents.paper.meanings import WordSpace
from semkin.documents.reading import Document
from semkin.documents.topics.aligned import AlignedTopics
from semkin.io.errors import UserError
from semkin.io.progress import log

WINDOW, STEP = 20, 3
SECTIONS, HELD_OUT = 8, (2, 6)  # Equal stretches of a document; a quarter of them is held out.

Row = dict[str, object]
Sequences = Sequence[NDArray[np.int32]]
Fit = Callable[
    [Sequences, NDArray[np.int64], int, int], Callable[[Sequences], NDArray[np.floating]]
]

_SENTENCE_END = re.compile(r"(?<=[.!?؟।۔。])\s+|\n")
_LONGEST_SENTENCE = 200


class Example(NamedTuple):
    language: str
    topic: int
    meanings: NDArray[np.int32]


class Trial(NamedTuple):
    protocol: str
    language: str  # That of the test examples.
    training: list[Example]
    test: list[Example]


def fit_linear(
    sequences: Sequences, labels: NDArray[np.int64], meanings: int, topics: int
) -> Callable[[Sequences], NDArray[np.floating]]:
    """Logistic regression on the counts of the same meanings, without their order."""

    def counts(rows: Sequences) -> NDArray[np.float64]:
        return np.array([np.bincount(row, minlength=meanings) * WINDOW / len(row) for row in rows])

    model = LogisticRegression(max_iter=1000).fit(counts(sequences), labels)
    return lambda rows: model.predict_proba(counts(rows)) @ np.eye(topics)[model.classes_]


def windows(language: str, topic: int, sequence: NDArray[np.int32]) -> list[Example]:
    starts = range(0, max(len(sequence) - WINDOW + 1, 1), STEP) if len(sequence) else ()
    return [Example(language, topic, sequence[start : start + WINDOW]) for start in starts]


def paper_trial(documents: Mapping[str, AnalysedTexts], number: int, seed: int) -> Trial:
    """Overlapping windows are split 75/25 at random, so each test window was mostly seen."""
    meanings = WordSpace(documents).cluster(number, seed)
    examples = [
        example
        for code, texts in documents.items()
        for topic, sequence in enumerate(meanings.sequences(code, texts))
        for example in windows(code, topic, sequence)
    ]
    examples = [examples[i] for i in np.random.default_rng(seed).permutation(len(examples))]
    return Trial("paper", "all", examples[len(examples) // 4 :], examples[: len(examples) // 4])


def held_out_trials(
    documents: Sequence[tuple[Analyser, Sequence[str]]], number: int, seed: int
) -> Iterator[Trial]:
    """Test on sentences of sections that neither the meanings nor the classifier have seen."""
    sections = {a.language: _Sections(a, texts) for a, texts in documents}
    meanings = WordSpace({c: parts.fitted() for c, parts in sections.items()}).cluster(number, seed)
    training, test = list[Example](), list[Example]()
    for code, parts in sections.items():
        stretches: dict[tuple[int, int], list[NDArray[np.int32]]] = {}
        for place, sentence in zip(
            parts.places, meanings.sequences(code, parts.sentences), strict=True
        ):
            stretches.setdefault(place, []).append(sentence)
        for (topic, section), sentences in stretches.items():
            if section in HELD_OUT:
                test += [Example(code, topic, s[:_LONGEST_SENTENCE]) for s in sentences if len(s)]
            else:
                training += windows(code, topic, np.concatenate(sentences))
    yield Trial("held-out sections", "all", training, test)
    for code in sections:
        others = [example for example in training if example.language != code]
        yield Trial("held-out language", code, others, [e for e in test if e.language == code])


class _Sections:
    """A language's sentences, each with its topic and section."""

    def __init__(self, analyser: Analyser, texts: Sequence[str]) -> None:
        sentences, self.places, self._topics = [], [], len(texts)
        for topic, text in enumerate(texts):
            found = list(filter(str.strip, _SENTENCE_END.split(text)))
            sentences += found
            self.places += [(topic, n * SECTIONS // len(found)) for n in range(len(found))]
        self.sentences = analyser.analyse(sentences)

    def fitted(self) -> AnalysedTexts:
        """Each document without its held-out sections."""
        kept = [[self.sentences.ids[:0]] for _ in range(self._topics)]
        for (topic, section), ids in zip(self.places, self.sentences.sequences(), strict=True):
            if section not in HELD_OUT:
                kept[topic].append(ids)
        return self.sentences.with_sequences(list(map(np.concatenate, kept)))


def run_trial(
    trial: Trial, name: str, fit: Fit, topics: Sequence[str], number: int
) -> tuple[list[Row], Row]:
    """Return Table 7's rows, and a summary in which a document's examples vote on its topic."""
    labels, truth = (np.array([e.topic for e in part]) for part in (trial.training, trial.test))
    if not len(truth) or len(set(labels.tolist())) < 2:
        raise UserError("The documents are too short to hold out sections: give several sentences.")
    predict = fit([example.meanings for example in trial.training], labels, number, len(topics))
    probabilities = predict([example.meanings for example in trial.test])
    guesses, votes = probabilities.argmax(axis=1), dict[tuple[str, int], NDArray[np.floating]]()
    for example, row in zip(trial.test, probabilities, strict=True):
        votes[example[:2]] = votes.get(example[:2], 0 * row) + row
    head: Row = {"protocol": trial.protocol, "language": trial.language, "classifier": name}
    columns = precision_recall_fscore_support(
        truth, guesses, labels=range(len(topics)), zero_division=0
    )
    rows = [
        head | {"topic": topic, "precision": p, "recall": r, "f1": f1, "support": int(support)}
        for topic, p, r, f1, support in zip(topics, *(c.tolist() for c in columns), strict=True)
    ]
    averages = np.average(columns[:3], axis=1, weights=columns[3]).tolist()
    summary = head | dict(zip(("precision", "recall", "f1"), averages, strict=True))
    right = [total.argmax() == topic for (_, topic), total in votes.items()]
    summary |= {"support": len(truth), "documents": len(votes)}
    return rows, summary | {"document_accuracy": float(np.mean(right))}


def classify_topics(
    alignment: AlignedTopics,
    documents: Mapping[str, Iterable[Document]],
    classifiers: Mapping[str, Fit],
    *,
    topics: int,
    number: int,
    seed: int,
) -> tuple[list[Row], list[Row]]:
    """Run every trial with every classifier, on at most `topics` topics."""
    chosen, texts = alignment.sample(seed, topics), []
    for code, collection in alignment.collections.items():
        rows = alignment.rows(code, chosen)
        wanted = {row: d.text for row, d in enumerate(documents[code]) if row in rows}
        texts.append((collection.analyser, [wanted[row] for row in rows]))
    names, table, summaries = [alignment.topics[topic] for topic in chosen], list[Row](), []
    paper = paper_trial(alignment.documents(chosen), number, seed)
    for trial in (paper, *held_out_trials(texts, number, seed)):
        for name, fit in classifiers.items():
            log.info("%s, %s: %s", trial.protocol, trial.language, name)
            per_topic, summary = run_trial(trial, name, fit, names, number)
            table += per_topic
            summaries.append(summary)
    return table, summaries
