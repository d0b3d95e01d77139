"""Copies and boilerplate, against direct comparisons of the words."""

from collections import Counter, defaultdict

import numpy as np
import pytest

import synthetic
from pipeline import align, analyser
from semkin.documents.features import duplicates

WORDS = [synthetic.word("en", concept) for concept in range(synthetic.CONCEPTS)]


def drawn(random, length):
    return list(random.choice(WORDS, length))


def analysed(documents):
    return analyser().analyse(list(map(" ".join, documents)))


@pytest.mark.parametrize("seed", range(3))
def test_copies_are_those_that_comparing_every_two_texts_finds(seed):
    random = np.random.default_rng(seed)
    documents = [drawn(random, length) for length in random.integers(100, 300, 30)]
    documents += [words + drawn(random, extra) for words in documents[:10] for extra in (0, 3, 40)]
    documents = [documents[n] for n in random.permutation(len(documents))]

    def alike(first, second):
        allowed = min(duplicates.COPY_SHARE * (first + second).sum(), duplicates.COPY_WORDS)
        return abs(first - second).sum() <= allowed

    counts = [np.array([counted[word] for word in WORDS]) for counted in map(Counter, documents)]
    expected = [[alike(row, other) for other in counts].index(True) for row in counts]
    assert duplicates.first_copies(analysed([*documents, [], []])).tolist() == [*expected, 60, 61]
    assert len(set(expected)) == 40


def test_boilerplate_is_every_run_that_enough_documents_share():
    random, size = np.random.default_rng(1), duplicates.SHINGLE_WORDS
    footer, rare, refrain = (drawn(random, 20) for _ in range(3))
    documents = [drawn(random, 30) + footer * (n % 2) + rare * (n < 3) for n in range(14)]
    documents += [refrain * 9, [], footer[:5], footer[5:]]
    holders = defaultdict(set)
    for number, words in enumerate(documents):
        for start in range(len(words) - size + 1):
            holders[tuple(words[start : start + size])].add(number)
    common = {run for run, rows in holders.items() if len(rows) >= duplicates.BOILERPLATE_DOCUMENTS}
    expected = [
        [
            word
            for place, word in enumerate(words)
            if not any(tuple(words[max(place - n, 0) :][:size]) in common for n in range(size))
        ]
        for words in documents
    ]
    found = duplicates.without_boilerplate(analysed(documents))
    assert [[found.stem_names[i] for i in ids] for ids in found.sequences()] == expected
    assert list(map(len, expected[2:6] + expected[-4:])) == [50, 30, 30, 30, 180, 0, 5, 0]


def test_topics_with_the_same_document_count_as_one():
    english, french = synthetic.aligned("en", 9), synthetic.aligned("fr", 9)
    english[7]["text"] = english[2]["text"].upper()
    french[7]["text"], french[4]["text"] = french[2]["text"], f"{french[1]['text']} Fin."
    topics = align(en=english, fr=french[::-1])
    assert topics.topics == [f"Topic {n}" for n in (0, 1, 2, 3, 5, 6, 8)]
    assert topics.copies == [("Topic 4", "fr", "Topic 1"), ("Topic 7", "en", "Topic 2")]
