import pytest

import synthetic
from semkin.io.errors import UserError
from semkin.io.tables import read_records
from semkin.lexicon.reading import Concept
from semkin.lexicon.selection import Drop, Selection, select_concepts
from semkin.text.lookup import Trained
from semkin.text.tokenizer import Tokenizer
from semkin.text.vocabulary import Form, Vocabulary

FILLER = [(synthetic.word("en", n),) * 3 for n in range(20)]
ROWS = [
    ("sunrise", "sunrise", "mañana"),
    ("morning", "Morning", "Mañana"),
    ("tomorrow", "tomorrow", "mañana"),
    ("blank", "", "el"),
    ("weekend", "weekend", "fin de semana"),
    ("3d", "3D", "tres"),
]


def select(rows, tokenized=False, **options):
    known = {word for word, *_ in FILLER} | {
        "morning",
        "mañana",
        "tomorrow",
        "weekend",
        "d",
        "tres",
    }
    counts = dict.fromkeys(known, 5)
    languages = {
        code: Trained(Vocabulary(counts, Tokenizer(code, tokenized, stop_words=["el"])))
        for code in ("en", "es")
    }
    lexicon = [Concept(label, "", "", {"en": en, "es": es}) for label, en, es in rows]
    return select_concepts(lexicon, languages, "words.tsv", **options)


def test_each_drop_has_its_reason_and_a_shared_word_stays_with_its_first_usable_concept(tmp_path):
    selection = select(ROWS + FILLER)
    assert selection.kept[0] == Concept("morning", "", "", {"en": "morning", "es": "mañana"})
    assert len(selection.kept) == 21
    assert selection.drops == [
        Drop("sunrise", "en", "sunrise", "no vector"),
        Drop("tomorrow", "es", "mañana", "shared word", "morning"),
        Drop("blank", "en", "", "no entry"),
        Drop("blank", "es", "el", "stop word"),
        Drop("weekend", "es", "fin de semana", "not a single word"),
        Drop("3d", "en", "3D", "not a single word"),
    ]
    selection.save(tmp_path / "selection")
    assert Selection.load(tmp_path / "selection") == selection
    names = "entries", "concepts", "dropped", "coverage"
    selection.save_tables(*(tmp_path / name for name in names))
    spanish = list(read_records(tmp_path / "coverage"))[1]
    assert spanish == {
        **{"language": "es", "concepts": "26", "usable": "24", "coverage": "0.923077"},
        **{"common": "21", "no_entry": "0", "not_a_single_word": "1", "stop_word": "1"},
        **{"lemma_of_another_word": "0", "no_vector": "0", "shared_word": "1", "cost": "2"},
    }


def test_repeating_concepts_changes_nothing():
    assert select(FILLER + FILLER[:5]).kept == select(FILLER).kept


def test_tokenized_entries_match_as_written():
    drops = select(ROWS[1:2] + FILLER, tokenized=True).drops
    assert [drop.reason for drop in drops] == ["no vector"] * 2


def test_too_few_words_says_what_to_change():
    with pytest.raises(UserError, match=r"(?s)1 of the 6 concepts in words\.tsv.*glove\.min_count"):
        select(ROWS)


def trained(known):
    return {
        code: Trained(Vocabulary(dict.fromkeys(words, 5), Tokenizer(code)))
        for code, words in known.items()
    }


def test_pairwise_concepts_need_two_languages_and_enough_for_every_pair():
    words = [word for word, *_ in FILLER] + ["extra"]
    lexicon = [Concept(word, "", "", dict.fromkeys(("en", "fr", "de"), word)) for word in words]
    known = {"en": words, "fr": words, "de": words[:-1]}
    languages = trained(known)
    assert select_concepts(lexicon, languages, "").costs() == {"de": 1}
    last = select_concepts(lexicon, languages, "", pairwise=True).kept[-1]
    assert last.entries == {"en": "extra", "fr": "extra", "de": ""}
    known["de"].pop()
    languages = trained(known)
    with pytest.raises(UserError, match=r"19 of the 21 .* both en and de"):
        select_concepts(lexicon, languages, "", pairwise=True)


def test_a_form_of_another_word_is_dropped_with_that_word():
    counts = dict.fromkeys([word for word, *_ in FILLER] + ["see"], 50)
    look_up = Trained(Vocabulary(counts, Tokenizer("en"), [Form("saw", "see", 20)]))
    lexicon = [Concept(word, "", "", {"en": word}) for word in [*counts, "saw"]]
    (drop,) = select_concepts(lexicon, {"en": look_up}, "words.tsv").drops
    assert drop == Drop("saw", "en", "saw", "lemma of another word", kept_instead="see")
