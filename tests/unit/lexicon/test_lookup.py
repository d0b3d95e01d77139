import pytest

from semkin.lexicon.lookup import ReadyMade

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
    wanted = set(ReadyMade(language, entries).spellings)
    look_up = ReadyMade(
        language, entries, {word: rank for word, rank in ranks.items() if word in wanted}
    )
    return " ".join(look_up.find(entry).word or "-" for entry in entries)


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
        ("zh", "山 水", {"山": 1, "水": 2}, "山 水"),
    ],
)
def test_the_spelling_that_is_meant(language, entries, ranks, expected):
    assert found(language, entries.split(), ranks) == expected


def test_several_words_are_refused():
    assert ReadyMade("en", [], {"ice cream": 1}).find("ice cream").fault == "not a single word"
