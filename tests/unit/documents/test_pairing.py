"""Pairing as users call it, on made-up stories."""

import numpy as np
import pytest

from crawls import concepts, crawl, sentence, story
from pipeline import align as aligned_topics
from semkin.api import Document, Model, UserError, align
from semkin.documents.encoder import Encodings, SentenceEncoder
from semkin.documents.pairing import self_training
from semkin.documents.pairing.pairs import find_pairs
from semkin.lexicon.reading import BUNDLED, read_lexicon


def right_and_wrong(pairs):
    right = sum(pair.first == pair.second for pair in pairs)
    return right, len(pairs) - right


def test_it_teaches_itself_and_leaves_out_documents_with_no_counterpart(monkeypatch):
    collections = {"qaa": crawl("qaa", range(200), 0.03), "qab": crawl("qab", range(50, 250), 0.03)}
    pairs = align(collections)
    right, wrong = right_and_wrong(pairs)
    assert (right >= 148, wrong <= 3) == (True, True)
    assert len({p.first for p in pairs}) == len({p.second for p in pairs}) == len(pairs)
    assert [p.score for p in pairs] == sorted((p.score for p in pairs), reverse=True)
    assert align(collections, threads=1) == align(collections, threads=3) == pairs
    monkeypatch.setattr(self_training, "MOST_ROUNDS", 0)
    assert right_and_wrong(align(collections))[0] < 100


def trial(counterparts, seed, size=60):
    """Sentences, in threes on one subject, so that one with no counterpart has near misses."""
    numbers = np.random.default_rng(seed).permutation(2 * size) + 1000 * seed
    chosen = {"qaa": numbers[:size], "qab": numbers[size - round(counterparts * size) :][:size]}
    return find_pairs(
        [
            (code, [Document("", "", sentence(code, n), str(n)) for n in listed])
            for code, listed in chosen.items()
        ]
    )


@pytest.mark.parametrize(("counterparts", "least_found"), [(0, 0), (0.1, 0), (0.5, 20), (0.8, 40)])
def test_the_share_of_false_pairs_is_kept_on_average(counterparts, least_found):
    """`benchmarks/pairing.py promise` has the full trials, on real text."""
    pairings = [trial(counterparts, seed) for seed in range(12)]
    for asked in (0.05, 0.1, 0.2, None):
        right, wrong = np.transpose([right_and_wrong(p.pairs(asked)) for p in pairings])
        false = np.mean(wrong / (right + wrong).clip(1))
        assert false <= (asked or 0.4)
    assert false <= np.mean([pairing.summary().false_share for pairing in pairings])
    assert right.mean() >= least_found
    assert counterparts or not wrong.any()


def test_copies_boilerplate_and_untranslated_pages_do_not_mislead():
    first, second = crawl("qaa", range(60)), crawl("qab", range(10, 70))
    footers = [f" {story('qac', n)} {story('qac', n + 9)}" for n in range(3)]
    first = {name: text + footers[int(name) % 3] for name, text in first.items()}
    second = {name: text + footers[int(name) // 7 % 3] for name, text in second.items()}
    first |= {f"copy {n}": first["20"] for n in range(12)}
    second |= {f"update {n}": f"{second['21']} {n}" for n in range(12)}
    second |= {f"untranslated {n}": story("qaa", n) for n in (3, 22)} | {"empty": ""}
    assert right_and_wrong(align({"qaa": first, "qab": second})) == (50, 0)


def test_scripts_that_share_no_spelling_start_from_the_lexicon():
    lexicon = [c for c in read_lexicon(BUNDLED, ["en", "zh"]) if c.entries["zh"]]
    words = {code: np.array([c.entries[code] for c in lexicon]) for code in ("en", "zh")}
    texts = {
        code: {str(n): " ".join(words[code][concepts(n, 30) % len(lexicon)]) for n in numbers}
        for code, numbers in (("en", range(30)), ("zh", range(5, 35)))
    }
    assert right_and_wrong(align(texts)) == (25, 0)
    assert right_and_wrong(align({"qaa": texts["en"], "zh": texts["zh"]}))[0] < 5


def test_a_model_or_an_encoder_pairs_what_nothing_else_can(monkeypatch):
    collections = {code: crawl(code, range(12), names=0) for code in ("qaa", "qab")}
    assert right_and_wrong(align(collections))[0] < 4
    records = {
        code: [
            {"topic": n, "title": n, "text": t} for n, t in crawl(code, range(20, 120), 0).items()
        ]
        for code in collections
    }
    assert right_and_wrong(align(collections, model=Model.fit(aligned_topics(**records), 1))) == (
        12,
        0,
    )

    numbers = {text: int(n) for texts in collections.values() for n, text in texts.items()}

    def encode(_, texts, language, threads):
        rows = np.eye(12, dtype=np.float32)[[numbers[text] for text in texts]]
        return Encodings.of(rows, [1] * len(texts))

    monkeypatch.setattr(SentenceEncoder, "encode", encode)
    assert right_and_wrong(align(collections, encoder="any")) == (12, 0)


def test_documents_are_named_by_id_file_or_number(tmp_path, caplog):
    for n in range(8):
        (tmp_path / f"{n}.txt").write_text(story("qaa", n))
    given = [Document("", "", story("qaa", n), "same") for n in (7, 6)]
    given += [story("qaa", n) for n in range(5, -1, -1)]
    pairs = align([("qaa", tmp_path), ("qaa", given)])
    names = ["8", "7", "6", "5", "4", "3", "same#2", "same"]
    assert sorted(pair[:2] for pair in pairs) == [
        (f"{n}.txt", name) for n, name in enumerate(names)
    ]
    assert "same#2" in caplog.text


@pytest.mark.parametrize(
    ("collections", "options", "message"),
    [
        ({"en": ["a"]}, {}, "two collections, not 1"),
        ({"en": ["a"], "de": ["?!"]}, {}, "The de documents have no words"),
        ({"en": ["a"], "de": []}, {}, "The de documents have no words"),
        ({"en": ["a"], "de": [None]}, {}, "Document 1 in de is of type NoneType"),
        ({"en": ["a"], "de": ["b"]}, {"false_share": 5}, "0.05 for 5%"),
    ],
)
def test_mistakes(collections, options, message):
    with pytest.raises(UserError, match=message):
        align(collections, **options)


def test_one_document_a_side_has_nothing_to_be_measured_by():
    assert align({"en": ["Noah 600"], "de": ["Noah 600 Jahre"]}) == []
    assert align({"en": ["one", "two"], "ru": ["щ"]}) == []


@pytest.mark.parametrize("versions", [2, 6])
def test_versions_of_a_page_are_not_its_rivals(versions):
    def fetched(code, numbers):
        """Each time, a page ends in other headlines."""
        return {
            f"{name} {n}": f"{text} {' '.join(story('qac', 9 * int(name) + n).split()[:14])}"
            for name, text in crawl(code, numbers).items()
            for n in range(versions)
        }

    pairs = align({"qaa": fetched("qaa", range(60)), "qab": fetched("qab", range(10, 70))})
    assert {(p.first.split()[0], p.second.split()[0]) for p in pairs} == {
        (str(n), str(n)) for n in range(10, 60)
    }


@pytest.mark.parametrize("abridged", [0.5, 0.7, 0.95])
@pytest.mark.parametrize("step", [1, -1])
def test_the_fullest_version_is_paired_and_the_others_are_counted(abridged, step, caplog):
    caplog.set_level("INFO", "semkin")
    first = [Document("", "", "", "empty")]
    for name, text in crawl("qaa", range(20)).items():
        start = " ".join(text.split()[: int(abridged * len(text.split()))])
        first += [Document("", "", start, f"{name} in part"), Document("", "", text, name)][::step]
    second = [Document("", "", text, name) for name, text in crawl("qab", range(20)).items()]
    pairing = find_pairs([("qaa", first), ("qab", second)])
    assert right_and_wrong(pairing.pairs()) == (20, 0)
    if abridged > 0.5:  # Half a page may pass for another document, and is outscored.
        assert (pairing.summary().first_set_aside, pairing.summary().second_set_aside) == (21, 0)
        assert "qaa: set aside 20 copies or shorter versions, 1 empty" in caplog.text


def test_pages_that_are_mostly_their_sites_boilerplate_are_no_versions_of_each_other():
    frame = " ".join(story("qac", n) for n in range(8))
    first = {name: f"{frame} {text}" for name, text in crawl("qaa", range(60)).items()}
    assert right_and_wrong(align({"qaa": first, "qab": crawl("qab", range(10, 70))})) == (50, 0)
