"""A language model's layers, set against each other, the run's own vectors and the ratings.

In a panel, a language's own vectors go by its code, and a layer's by `<code>@<layer>`.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from semkin.analyses.ratings.agreement import MIN_PAIRS, Judged, cosines
from semkin.io.errors import UserError
from semkin.lexicon.selection import MIN_CONCEPTS
from semkin.rsa import contrasts
from semkin.rsa.jackknife import Estimate
from semkin.rsa.panel import LanguagePair, Panel, Score
from semkin.rsa.scores import Scores, score_pairs
from semkin.rsa.space import Space
from semkin.vectors.models import Layer, States
from semkin.vectors.word_vectors import Vectors

LANGUAGES, OWN_VECTORS, RATINGS = "languages", "own vectors", "ratings"
FITTED_WORDS = 1000  # A language with fewer concepts shows the model further words.

Record = Mapping[str, str]


class ShownWord(NamedTuple):
    """A word for the models. One with no concept serves only to learn the effect of frequency."""

    language: str
    concept: str
    word: str
    occurrences: float | None
    rank: int | None


class LayerScore(NamedTuple):
    """A row of `results/models.tsv`.

    `comparison` is LANGUAGES, for two languages in the layer; OWN_VECTORS, for one of them against
    its vectors in the run; or RATINGS, for one against the table that the column `ratings` names.
    """

    model: str
    layer: int
    comparison: str
    language_a: str
    language_b: str
    words: int
    similarity: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    adjusted: float | None = None
    adjusted_low: float | None = None
    adjusted_high: float | None = None
    ratings: str = ""
    pairs: int | None = None
    spearman: float | None = None
    spearman_low: float | None = None
    spearman_high: float | None = None
    revision: str | None = None  # The model's commit on Hugging Face.


class LayerTest(NamedTuple):
    """A row of `results/model_layers.tsv`: a layer's mean, less that of the best layer.

    Any layer could have come out best, so `p_holm` is corrected for the tests of every two layers.
    """

    model: str
    comparison: str
    language: str
    ratings: str
    score: str
    layer: int
    value: float | None
    ci_low: float | None
    ci_high: float | None
    best_layer: int
    difference: float | None = None
    difference_low: float | None = None
    difference_high: float | None = None
    p: float | None = None
    p_holm: float | None = None


def shown_words(space: Space, entries: Mapping[str, str], vectors: Vectors) -> list[ShownWord]:
    """A language's concepts as the lexicon writes them; `entries` has those by concept.

    A fit on frequency to few words takes their meaning with it, so others of the vocabulary join
    them, spread evenly over the logarithm of rank.
    """
    rows = {
        entries[concept]: (concept, vectors.rows[word])
        for concept, word in zip(space.concepts, space.words, strict=True)
        if word
    }
    if vectors.frequencies is not None and len(rows) < FITTED_WORDS:
        others = np.setdiff1d(vectors.fit_rows([]), [row for _, row in rows.values()])
        others = others[np.argsort(-vectors.frequencies[others], kind="stable")]
        number = min(FITTED_WORDS - len(rows), len(others))
        gaps = np.geomspace(1, len(others) - number + 1, number).astype(np.intp) - 1
        for row in others[np.arange(number) + gaps].tolist():
            rows.setdefault(vectors.words[row], ("", row))
    counts, ranks = vectors.counts, vectors.ranks if vectors.frequency == "rank" else None
    return [
        ShownWord(
            space.language,
            concept,
            word,
            None if counts is None else counts[row].item(),
            None if ranks is None else int(ranks[row]),
        )
        for word, (concept, row) in rows.items()
    ]


def score_model(
    model: str,
    states: Mapping[str, States],
    run: Panel,
    shown: Sequence[Record],
    judged: Mapping[tuple[str, str], Judged],
) -> tuple[list[LayerScore], list[LayerTest]]:
    """`states` is by language. `shown` has the ShownWords as written, `judged` the rated pairs."""
    panel, codes = _panel(states, run, shown), list(run.spaces)
    _, revision, _, numbers = states[codes[0]]
    kinds = {
        LANGUAGES: {
            n: [(f"{a}@{n}", f"{b}@{n}") for a, b in combinations(codes, 2)] for n in numbers
        },
        OWN_VECTORS: {n: [(f"{code}@{n}", code) for code in codes] for n in numbers},
    }
    rows, tests = list[LayerScore](), list[LayerTest]()
    for kind, layers in kinds.items():
        scores = Scores(panel, {})
        for number, pairs in layers.items():
            scores.by_pair.update(score_pairs(panel, pairs).by_pair)  # With effects of its own.
            for pair in pairs:
                names = [name.partition("@")[0] for name in pair]
                cells = model, number, kind, *names, *scores.cells([pair])
                rows.append(LayerScore(*cells))  # type: ignore[arg-type]
        for score in dict.fromkeys([panel.headline, "similarity"]):
            tests += _test_means((model, kind, "", ""), scores, layers, score)
    for (language, name), table in judged.items():
        rated, tested = _against_ratings((model, RATINGS, language, name), states[language], table)
        rows += rated
        tests += tested
    return sorted(
        (row._replace(revision=revision) for row in rows), key=lambda row: row.layer
    ), tests


def _panel(by_language: Mapping[str, States], run: Panel, shown: Sequence[Record]) -> Panel:
    """If the run's languages have the same concepts, so do these: those that the model spells."""
    spaces, layers = list(run.spaces.values()), []
    for code in run.spaces:
        states, spelled = by_language[code], set(by_language[code].words)
        records = [record for record in shown if record["language"] == code]
        words = {r["concept"]: r["word"] for r in records if r["word"] in spelled}
        like = _frequencies(records)
        for number in states.layers:
            vectors = Layer(states, number, like).vectors()
            by_concept = {concept: words.get(concept, "") for concept in run.concepts}
            layers.append(Space.select(f"{code}@{number}", vectors, by_concept))
    present = np.array([space.present for space in layers[:: len(states.layers)]])
    if run.complete and not present.all():
        common = np.flatnonzero(present.all(axis=0))
        spaces, layers = ([space.take(common) for space in some] for some in (spaces, layers))
        present = present[:, common]
    if (fewest := int((present.astype(np.intp) @ present.T).min())) < MIN_CONCEPTS:
        raise UserError(
            f"The model {states.model} can spell the words of only {fewest} concepts in the "
            f"languages that are compared, and {MIN_CONCEPTS} are needed. Choose another model."
        )
    return Panel([*spaces, *layers], run.design, run.threads)


def _frequencies(records: Sequence[Record]) -> Vectors:
    """Some words with what the run knows of their frequencies, and no values yet."""
    counts, ranks = (
        np.array([float(record[column]) for record in records]) if records[0][column] else None
        for column in ("occurrences", "rank")
    )
    return Vectors(
        [record["word"] for record in records],
        counts,
        np.empty((len(records), 0), np.float32),
        ranks=None if ranks is None else ranks.astype(np.int64),
        by_frequency=ranks is not None,
    )


def _test_means(
    subject: tuple[str, str, str, str],
    scores: Scores,
    layers: Mapping[int, Sequence[LanguagePair]],
    score: Score,
) -> Iterator[LayerTest]:
    means = {n: scores.estimate(pairs, score) for n, pairs in layers.items()}
    named = {str(number): pairs for number, pairs in layers.items()}
    gaps = {
        (int(gap.first), int(gap.second)): gap[3:]
        for gap in contrasts.differences(scores, named, [score])
    }
    return _against_best(subject, score, means, gaps)


def _against_ratings(
    subject: tuple[str, str, str, str], states: States, judged: Judged
) -> tuple[list[LayerScore], list[LayerTest]]:
    """On the pairs that the run's own vectors were scored on, less any that it cannot spell."""
    model, kind, language, name = subject
    spelled = set(states.words)
    if len(kept := [p for p in judged.pairs if {p.entry_a, p.entry_b} <= spelled]) < MIN_PAIRS:
        return [], []
    judged, pairs = Judged(kept), [(pair.entry_a, pair.entry_b) for pair in kept]
    influences = {
        number: judged.influences(cosines(Vectors(states.words, None, values), pairs))
        for number, values in states.layers.items()
    }
    estimates = {number: judged.words.estimate(p) for number, p in influences.items()}
    rows = [
        LayerScore(model, number, kind, language, language, judged.words.words)._replace(
            ratings=name, pairs=len(pairs), spearman=value, spearman_low=low, spearman_high=high
        )
        for number, (value, low, high) in estimates.items()
    ]
    known = {number: e for number, e in estimates.items() if e.value is not None}
    tested = {
        (a, b): judged.words.difference(influences[a], influences[b])
        for a, b in combinations(known, 2)
    }
    corrected = contrasts.holm(np.array([test[-1] for test in tested.values()])).tolist()
    gaps = {
        two: (*test[:-1], *(max(p, contrasts.LOWEST_P) for p in (test[-1], p_holm)))
        for (two, test), p_holm in zip(tested.items(), corrected, strict=True)
    }
    return rows, list(_against_best(subject, "spearman", known, gaps))


def _against_best(
    subject: tuple[str, str, str, str],
    score: str,
    values: Mapping[int, Estimate],
    gaps: Mapping[tuple[int, int], Sequence[float]],
) -> Iterator[LayerTest]:
    """`gaps` has, for every two layers in order, their difference, its interval, p and Holm's p."""
    best = max(values, key=lambda number: values[number].value or 0, default=0)
    for number, value in values.items():
        gap = gaps.get((number, best), ())
        if (best, number) in gaps:
            difference, low, high, *tests = gaps[best, number]
            gap = -difference, -high, -low, *tests
        yield LayerTest(*subject, score, number, *value, best, *gap)
