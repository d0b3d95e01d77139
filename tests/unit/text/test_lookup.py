import numpy as np
import pytest

from semkin.text.lookup import ReadyMade
from semkin.vectors.wanted import Wanted
from semkin.vectors.word_vectors import Vectors

GERMAN = {
    "essen": 300,
    "Haus": 320,
    "Essen": 500,
    "laufen": 900,
    "Maße": 950,
    "Laufen": 9500,
    "haus": 20000,
}
ENGLISH = {
    "house": 100,
    "House": 90,
    "March": 200,
    "march": 4000,
    "TV": 500,
    "january": 30000,
    "January": 150,
}


def found(language, entries, ranks):
    words, wanted = list(ranks), Wanted(language, entries)
    assert wanted.places(words) == [n for n, word in enumerate(words) if word in wanted]
    words = [words[place] for place in wanted.places(words)]
    values = np.tile(np.arange(3, dtype=np.float32), (len(words), 1))
    places = np.array([ranks[word] for word in words])
    find = (
        Vectors(list(map(wanted.name, words)), None, values, {}, places)
        .look_up(language, entries)
        .find
    )
    return " ".join(find(entry).word or "-" for entry in entries)


@pytest.mark.parametrize(
    ("language", "entries", "ranks", "expected"),
    [
        ("de", "Haus essen Essen laufen Masse", GERMAN, "Haus essen Essen laufen -"),
        ("de", "haus essen laufen", GERMAN, "Haus essen laufen"),
        ("de", "Haus Essen Laufen", GERMAN, "Haus Essen laufen"),
        ("de", "Weg", {"weg": 200, "Weg": 900}, "Weg"),
        ("de", "HAUS LAUFEN", GERMAN, "Haus laufen"),
        ("de", "Haus laufen", {"haus": 1, "laufen": 2}, "haus laufen"),
        ("en", "house march March January tv", ENGLISH, "house march March January TV"),
        ("en", "House TV", ENGLISH, "house TV"),
        ("en", "HOUSE", ENGLISH, "house"),
        ("tr", "IRMAK İnsan", {"irmak": 1, "ırmak": 2, "İnsan": 3}, "ırmak İnsan"),
        ("ro", "țară", {"ţară": 1}, "ţară"),
        (
            "fr",
            "été arc-en-ciel",
            {"e\u0301te\u0301": 1, "arc-en-ciel": 2},
            "e\u0301te\u0301 arc-en-ciel",
        ),
        ("zh", "山 马", {"山": 1, "馬": 2}, "山 馬"),
        ("hi", "ल\u095cका", {"ल\u095cका": 1}, "ल\u095cका"),
        ("hi", "लड\u093cका", {"ल\u095cका": 1}, "ल\u095cका"),
        ("be", "сям'я", {"a\nb": 1, "сямʼя": 2}, "сямʼя"),
        ("fr", "œuf aujourd'hui", {"oeuf": 1, "aujourd’hui": 2}, "oeuf aujourd’hui"),
        ("en", "fish", {"ﬁsh": 1}, "ﬁsh"),
        ("ru", "ёлка вода всё", {"елка": 9, "вода́": 5, "все": 1, "всё": 3}, "елка вода́ всё"),
        ("ru", "ёж", {"еж": 10, "ёж": 900}, "еж"),
        ("ar", "أسد قمر الجبل ألم", {"اسد": 1, "القمر": 2, "جَبَل": 3, "م": 4}, "اسد القمر جَبَل -"),
        ("fr", "chat chien", {"/c/en/chat": 1, "/c/en/chien": 2, "/c/fr/chat": 3}, "chat -"),
        (
            "en",
            "run dog cat",
            {"run_VERB": 1, "run_NOUN": 2, "dog|NOUN": 3, "cat-n": 4},
            "run_VERB dog|NOUN cat-n",
        ),
        (
            "en",
            "run_NOUN vitamin",
            {"run_VERB": 1, "run_NOUN": 2, "vitamin-a": 3, "vitamin": 4},
            "run_NOUN vitamin",
        ),
        ("de", "Straße", {"strasse": 1}, "strasse"),
        ("de", "Maße Fuß", {"Masse": 1, "Fuß": 2}, "- Fuß"),
        ("nb", "hund", {"/c/da/hund": 1, "/c/no/hund": 2}, "hund"),
    ],
)
def test_the_spelling_that_is_meant(language, entries, ranks, expected):
    assert found(language, entries.split(), ranks) == expected


def test_several_words_are_refused_but_for_vietnamese_syllables():
    assert ReadyMade("en", []).find("ice cream").fault == "not a single word"
    assert found("vi", ["học sinh", "mặt trời"], {"học_sinh": 1, "mặt": 2}) == "học_sinh -"


def test_a_constant_vector_counts_as_none():
    values = np.array([[0, 0, 0], [0.5, 0.5, 0.5], [1, 2, 3], [-2, -2, -2]], np.float32)
    find = Vectors(["nil", "flat", "Flat", "level"], None, values).look_up("en").find
    assert [find(word).word for word in ("nil", "flat", "level")] == ["", "Flat", ""]
    assert find("level").fault == "no vector"
