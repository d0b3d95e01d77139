from collections import Counter

import numpy as np
import pytest

import pipeline
import synthetic
from semkin.analyses.controls import cutting, design
from semkin.analyses.controls.cutting import Corpus, common_size
from semkin.analyses.controls.design import Cut
from semkin.io import store
from semkin.io.errors import UserError
from semkin.text import tokens
from semkin.text.layout import Layout
from semkin.text.tokenizer import Tokenizer

TOPICS = [synthetic.word("tt", n) for n in range(60)]


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(cutting, "_PIECE", 37)


def corpus(folder, *parts, max_tokens=None, links=None, **options):
    """Each part is a list of files."""
    paths = [folder / f"{part[0].name}.bin" for part in parts]
    for part, path in zip(parts, paths, strict=True):
        tokens.tokenize_files(part, path, Tokenizer("en"), **options)
    return Corpus(paths, max_tokens, links or {})


def read(path):
    part = store.Reader(path, tokens.FORMAT)
    ids = np.insert(part.read("ids"), Layout.load([part]).document_stops, tokens.END)
    return pipeline.as_documents(ids, part.words())


def texts(seed):
    """Each text repeats its topic's name. Languages differ in order and lengths."""
    random = np.random.default_rng(seed)
    return {
        topic: f"{topic} " * random.integers(1, 30) for topic in random.permutation(TOPICS).tolist()
    }


def by_records(folder, seed):
    records = [{"topic": t, "text": text} for t, text in texts(seed).items() for _ in range(2)]
    parts = [[synthetic.write_records(folder / f"{seed}-{n}", records[n::2])] for n in range(2)]
    return corpus(folder, *parts)


def by_files(folder, seed):
    (folder / str(seed)).mkdir()
    for topic, text in texts(seed).items():
        (folder / f"{seed}/{topic}.txt").write_text(f"{text}\n{text}")
    return corpus(folder / str(seed), sorted((folder / str(seed)).iterdir()))


def by_links(folder, seed):
    by_topic = texts(seed)
    (folder / str(seed)).write_bytes(synthetic.dump(by_topic.values()))
    return corpus(
        folder, [folder / str(seed)], links={str(n): t for n, t in enumerate(by_topic, 3)}
    )


@pytest.mark.parametrize("make", [by_records, by_files, by_links])
def test_sets_have_one_size_and_share_no_topic_even_across_languages(tmp_path, make):
    corpora = {seed: make(tmp_path, seed) for seed in (1, 2)}
    split, seen = common_size(corpora.items(), 3, 7), [set(), set(), set()]
    assert split["topics_apart"] == (make is not by_files)  # Names of files may mean nothing.
    for each in corpora.values():
        for number, topics in enumerate(seen, 1):
            each.write_cut(Cut(number, 3, split["tokens"]), 7, tmp_path / "cut")
            documents = read(tmp_path / "cut")
            assert sum(map(len, documents)) == split["tokens"] > 150
            assert all(len(set(document)) == 1 for document in documents)
            topics.update(document[0] for document in documents)
    assert sum(map(len, seen)) == len(set().union(*seen)) > 30


def test_a_corpus_on_one_line_is_split_and_a_smaller_cut_lies_within_a_larger(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(cutting, "STRETCH", 7)
    words = [synthetic.word("en", n) for n in range(500)]
    (tmp_path / "text").write_text(" ".join(words))
    limited, found = corpus(tmp_path, [tmp_path / "text"], max_tokens=400), []
    split = common_size([("en", limited)], 2, 1)
    assert not split["topics_apart"]
    for cut in (Cut(1, 2, split["tokens"]), Cut(2, 2, split["tokens"]), Cut(1, 2, 50)):
        limited.write_cut(cut, 1, tmp_path / "cut")
        found.append({word for document in read(tmp_path / "cut") for word in document})
        assert len(found[-1]) == cut.tokens
    assert found[2] < found[0] <= set(words[:400]) - found[1]


def test_shuffling_keeps_counts_and_lengths_and_nothing_else(tmp_path):
    by_records(tmp_path, 1).write_shuffled(1, "en", tmp_path / "shuffled")
    before, after = [text.split() for text in texts(1).values()] * 2, read(tmp_path / "shuffled")
    assert list(map(len, after)) == list(map(len, before))
    assert Counter(np.concatenate(after)) == Counter(np.concatenate(before))
    assert sum(len(set(document)) for document in after) > 0.7 * sum(map(len, after))


def test_topics_in_each_languages_own_words_are_not_known_to_be_apart(tmp_path):
    records = [{"topic": f"le {topic}", "text": text} for topic, text in texts(2).items()]
    french = corpus(tmp_path, [synthetic.write_records(tmp_path / "fr", records)])
    assert not common_size([("en", by_records(tmp_path, 1)), ("fr", french)], 2, 1)["topics_apart"]


def test_too_few_topics(tmp_path):
    one = corpus(tmp_path, [synthetic.write_records(tmp_path / "a", [{"topic": 1, "text": "a b"}])])
    with pytest.raises(UserError, match="en corpus has too few documents"):
        common_size([("en", one)], 2, 1)


def test_the_ceiling_sets_opposite_halves_against_each_other():
    rows = design.conditions(
        "ceiling", ["en", "fr"], {"sets": 3}, {"tokens": 9, "topics_apart": True}
    )
    assert [(row.name, row.corpora) for row in rows[1:3]] == [
        ("same language", [("fr.1-of-2-9", "fr.2-of-2-9")]),
        ("no shared topic", [("en.1-of-2-9", "fr.2-of-2-9"), ("en.2-of-2-9", "fr.1-of-2-9")]),
    ]


@pytest.mark.parametrize(
    ("name", "language", "text", "seed", "sets"),
    [
        ("en", "en", "en", 5, 1),
        ("en-of-2", "en-of-2", "en-of-2", 5, 1),
        ("en.shuffled", "en", "en.shuffled", 5, 1),
        ("pt-BR.seed-3", "pt-BR", "pt-BR", 7, 1),
        ("en.2-of-3-9", "en", "en.2-of-3-9", 6, 3),
    ],
)
def test_a_corpus_is_known_by_its_name(name, language, text, seed, sets):
    corpus = design.CorpusName.parse(name)
    assert (str(corpus), corpus.language, str(corpus.text)) == (name, language, text)
    assert (corpus.seed(5), corpus.sets) == (seed, sets)
