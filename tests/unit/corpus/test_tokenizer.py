import unicodedata
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semkin.corpus.tokenizer import Tokenizer


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "She'll pay $40, won’t she?", "she ll pay won t she"),
        ("en", "x² ½ Ⅷ H2O snake_case well-known", "x h o snake case well known"),
        ("fr", "L’e\u0301cole de l'ŒUVRE", "l école de l œuvre"),
        ("de", "Maße Masse STRAẞE Donau\u00addampf", "maße masse straße donaudampf"),
        ("tr", "İstanbul ISPARTA Işık I\u0307zmir", "istanbul ısparta ışık izmir"),
        ("az-1990", "BAKI", "bakı"),
        ("en", "ISPARTA", "isparta"),
        ("el", "ΟΔΟΣ.Α", "οδος α"),
        ("hi", "हिन्दी भाषा।", "हिन्दी भाषा"),
        ("ta", "தமிழ் மொழி", "தமிழ் மொழி"),
        ("ar", "كَتَبَ الكتـــاب", "كَتَبَ الكتاب"),
        ("ru", "За\u0301мок", "за\u0301мок"),
        ("fa", "می\u200cخواهم كتاب", "میخواهم کتاب"),
        ("he", "צה״ל ג׳ירפה", "צה״ל ג׳ירפה"),
        ("hy", "Ինչո՞ւ", "ինչու"),
        ("ko", "한국어 낱말", "한국어 낱말"),
        ("haw", "Hawaiʻi", "hawaiʻi"),
        ("ca", "Col·legi coŀlegi a·b", "col·legi col·legi a b"),
        ("es", "col·legi", "col legi"),
        ("ro", "şi și Ţară", "și și țară"),
        ("en", "a\u200bb c\u2060d \ufeffe\u200ef", "a b cd ef"),
        ("de", "a " + "x" * 500, "a " + "x" * 500),
    ],
)
def test_words(language, text, words):
    assert Tokenizer(language).words(text) == words.split(" ")


def test_tokenized_text_is_split_at_white_space_only():
    assert Tokenizer("ja", True).words("Go_VERB l'eau\t東京 ,") == ["Go_VERB", "l'eau", "東京", ","]


TEXT = st.text("aAéEe\u0301\u0308ßΣσяЯकि्' \n-.9²_", max_size=30)


@given(TEXT)
def test_agrees_with_a_scan_of_unicode_categories(text):
    expected = []
    composed = unicodedata.normalize("NFC", text)
    for inside, run in groupby(composed, lambda c: unicodedata.category(c)[0] in "LM"):
        letters = "".join(run)
        while letters and not letters[0].isalpha():
            letters = letters[1:]
        if inside and letters:
            expected.append(unicodedata.normalize("NFC", letters.lower()))
    assert Tokenizer("en").words(text) == expected


@given(st.text(max_size=30) | TEXT, st.sampled_from(["en", "tr", "ca", "fa"]))
def test_result_survives_decomposition_cutting_and_a_second_pass(text, language):
    words = Tokenizer(language).words
    assert words(unicodedata.normalize("NFD", text)) == words(text)
    assert [word for chunk in text.split() for word in words(chunk)] == words(text)
    assert words(" ".join(words(text))) == words(text)


def test_the_apostrophe_is_part_of_a_ukrainian_word_however_it_is_typed():
    assert Tokenizer("uk").words("М'ясо м’ясо мʼясо 'так'") == [*["м'ясо"] * 3, "так"]


@given(st.text(max_size=30) | TEXT, st.sampled_from(["en", "tr", "uk", "ca"]), st.booleans())
def test_a_word_is_never_empty_and_holds_no_white_space(text, language, tokenized):
    for word in Tokenizer(language, tokenized).words(text):
        assert word.split() == word.splitlines() == [word]
        assert unicodedata.is_normalized("NFC", word)


def test_the_short_cut_for_plain_words_changes_no_letter():
    words = Tokenizer("en").words
    for letter in map(chr, range(0x500)):
        for text in (letter, f"a{letter}", f"«{letter}a»,"):
            assert words(text) == words(f" {text}")


@given(TEXT, st.data(), st.sampled_from("\u00ad\u200c\u200d\u200e\u2060\ufeff"))
def test_an_invisible_character_anywhere_changes_nothing(text, data, invisible):
    place, words = data.draw(st.integers(0, len(text))), Tokenizer("en").words
    assert words(text[:place] + invisible + text[place:]) == words(text)
