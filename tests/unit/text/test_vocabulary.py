"""From a text's forms to a vocabulary, and from a lexicon's entries to its words."""

import pytest

from semkin.text import gathering, lemmas
from semkin.text.choosing import choose_tokenizer
from semkin.text.lookup import OTHER_LEMMA, Trained
from semkin.text.stream import build_stream
from semkin.text.tokens import tokenize_files
from semkin.text.vocabulary import Vocabulary


@pytest.fixture
def read(tmp_path):
    """Count a text, in which `word*3` is that word three times."""

    def count(language, *texts, name="txt", min_count=1, **choices):
        tokenizer = choose_tokenizer(language, **{"lemmas": True, "stop_words": "none"} | choices)
        parts = [tmp_path / f"{number}.tokens" for number in range(len(texts))]
        for text, part in zip(texts, parts, strict=True):
            if "*" in text:
                repeats = (f"{word}*1".split("*") for word in text.split())
                text = " ".join(word for word, times, *_ in repeats for _ in range(int(times)))
            (tmp_path / f"text.{name}").write_text(text, "utf-8")
            tokenize_files([tmp_path / f"text.{name}"], part, tokenizer)
        words, facts = build_stream(parts, tmp_path / "stream", min_count=min_count)
        words.save(tmp_path / "vocabulary")
        words = Vocabulary.load(tmp_path / "vocabulary")
        find = Trained(words).find
        return words, lambda entry: "".join(find(entry)), facts

    return count


@pytest.mark.parametrize(
    ("language", "text", "expected", "entry"),
    [
        ("fr", "Oeuf oeuf*3 œuf pain", {"oeuf": 5, "pain": 1}, "œuf"),
        ("fr", "oeuf œuf*2 pain", {"œuf": 3, "pain": 1}, "oeuf"),
        ("ru", "ёлка*2 е\u0301лка лес", {"ёлка": 3, "лес": 1}, "елка"),
        ("zh", "電話*2 电话 山", {"電話": 3, "山": 1}, "电话"),
        ("fa", "می\u200cرود*2 میرود آب", {"می\u200cرود": 3, "آب": 1}, "میرود"),
        ("ar", "القمر*2 بيت", {"القمر": 2, "بيت": 1}, "قمر"),
        ("vi", "học_sinh*2 nhà", {"học_sinh": 2, "nhà": 1}, "học sinh"),
    ],
)
def test_a_word_is_shown_in_its_commonest_spelling(read, language, text, expected, entry):
    words, find, _ = read(language, text, lemmas=False)
    assert words == expected
    assert find(entry) == next(iter(expected))


def test_a_word_is_lemmatised_once_in_the_case_that_is_usual_in_the_whole_corpus(read, monkeypatch):
    asked, listed = [], lemmas.Lemmatiser.listed
    monkeypatch.setattr(lemmas.Lemmatiser, "listed", lambda *a: asked.append(a[1]) or listed(*a))
    words, find, facts = read("de", "wolf*2 Wölfe ging*2", "Wolf*3 WOLF Gehen gingen")
    assert sorted(asked) == ["Gehen", "Wolf", "Wölfe", "ging", "gingen"]
    assert words == {"wolf": 7, "gehen": 4}
    assert (find("Wolf"), facts["lemmas"], facts["tokens"]) == ("wolf", "simplemma", 11)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "meeting*9 meetings*2 meet*5 met", {"meeting": 11, "meet": 6}),
        ("en", "meeting*90 meetings meet*5 mice", {"meet": 96, "mouse": 1}),
        ("de", "wolf*9 wölfe*2 haus häuser", {"wolf": 11, "haus": 2}),
        ("de", "Reisen*5 Reise*3 reiste*2 gereist", {"reise": 8, "reisen": 3}),
        ("en", "wives*2 wife*3 Loaves loaf", {"wife": 5, "loaf": 2}),
        ("it", "argento*9 case casa", {"argento": 9, "casa": 2}),
    ],
)
def test_singular_and_plural_share_a_word(read, language, text, expected):
    assert read(language, text)[0] == expected


def test_a_verb_that_is_spelled_as_a_plural_never_gets_the_nouns_vector(read):
    _, find, _ = read("de", "Reisen*9 Reise reiste*2 Grenzen*9 Grenze")
    assert [find(own) for own in ("reisen", "grenzen", "Reise")] == ["reisen", OTHER_LEMMA, "reise"]


def test_an_entry_never_gets_the_vector_of_an_unrelated_word(read):
    words, find, _ = read("en", "saw*50 see*9 saws*5 glasses*3 glass*20 find", min_count=2)
    assert words == {"see": 59, "glass": 23, "saw": 5}
    assert [find(entry) for entry in ("saw", "glasses", "see")] == [OTHER_LEMMA] * 2 + ["see"]
    assert find("axe") == "no vector"
    for stop_words in ("none", "semkin"):
        _, find, _ = read("fr", "été*9 être hiver pluie", stop_words=stop_words)
        assert find("été") == OTHER_LEMMA
    assert read("de", "Weste*6 West*4 Ost")[1]("Weste") == OTHER_LEMMA
    assert read("en", "see*9 hear")[1]("saw") == OTHER_LEMMA


@pytest.mark.parametrize(
    ("language", "text", "entry", "word"),
    [
        ("en", "kilometre*3 kilometres kilometer road", "kilometer", "kilometre"),
        ("en", "kilometer*3 road", "kilometre", "kilometer"),
        ("de", "Fluß*3 Flüsse Berg", "Fluss", "fluß"),
        ("de", "Fluss*3 Flüsse Berg", "Fluss", "fluss"),
        ("es", "guión*2 mesa", "guion", "guión"),
        ("ru", "телёнка*2 лес", "теленок", "телёнок"),
        ("fr", "cheveux*9 cheveu main", "cheveux", "cheveu"),
        ("tr", "geldi*9 geliyor gelmek ev", "gelmek", "gel"),
        ("ar", "ام*9 الأم قمر", "أم", "ام"),
        ("id", "kerajaannya*2 raja", "kerajaan", "kerajaan"),
        ("ar", "الكتاب*2 والكتاب قمر", "الكتاب", "كتاب"),
    ],
)
def test_an_entry_that_is_only_respelled_or_cited_otherwise_is_found(
    read, language, text, entry, word
):
    assert read(language, text)[1](entry) == word


def test_a_form_goes_with_its_lemma_if_that_is_a_stop_word(read):
    assert read("fr", "fussions*3 eussiez chat chien", stop_words="semkin")[0].keys() == {
        "chat",
        "chien",
    }
    assert read("ru", "которыми*3 кот лес", stop_words="semkin")[0].keys() == {"кот", "лес"}


@pytest.mark.parametrize(
    ("language", "choices", "status"),
    [
        ("en", {"lemmas": False}, "off"),
        ("en", {"tokenized": True}, "off"),
        ("yo", {}, "unavailable"),
        ("th", {}, "unneeded"),
    ],
)
def test_words_that_stay_as_written_are_marked(read, language, choices, status):
    words, find, facts = read(language, "wolves*2 saw", **choices)
    assert (words, facts["lemmas"], find("saw")) == ({"wolves": 2, "saw": 1}, status, "saw")


def test_tokenized_text_is_not_respelled(read):
    words, find, _ = read("fr", "cœur*3 coeur*2 Cœurs , …", tokenized=True)
    assert words == {"cœur": 3, "coeur": 2, "Cœurs": 1}
    assert find("coeur") == "coeur"


def conllu(*pairs):
    rows = (f"{n}\t{pair}\t_\t_\t_\t0\tdep\t_\t_\n" for n, pair in enumerate(pairs, 1))
    return f"# sent_id = 1\n{''.join(rows)}\n"


def test_conllu_gives_its_own_lemmas(read):
    text = conllu("We\twe", "saw\tsee", "a\ta", "saw\tsaw", "Saws\tsaw", "left\tleave", ".\t.")
    words, find, facts = read("en", text, name="conllu", stop_words="semkin")
    assert words == {"saw": 2, "leave": 1, "see": 1}
    assert (find("saw"), facts["lemmas"]) == ("saw", "conllu")
    forms = read("en", text, name="conllu", stop_words="semkin", lemmas=False)[0]
    assert forms == {"saw": 2, "left": 1, "saws": 1}


def test_conllu_is_not_segmented_again_nor_its_compounds_cut(read):
    assert read("zh", conllu("图书馆\t图书馆", "山\t山"), name="conllu")[0].keys() == {
        "图书馆",
        "山",
    }
    text = conllu("kirjakaupassa\tkirja#kauppa", "talot\ttalo")
    assert read("fi", text, name="conllu")[0].keys() == {"kirjakauppa", "talo"}


def test_a_long_line_without_spaces_is_segmented(read):
    assert read("zh", "我们喜欢历史。" * 20_000)[0] == dict.fromkeys(
        ("我们", "喜欢", "历史"), 20_000
    )


def test_only_words_too_rare_for_a_vector_are_passed_over(read, monkeypatch):
    monkeypatch.setattr(gathering, "GATHERED_WORDS", 2)
    words, _, facts = read("en", "cat*9 dog*8 Cats*2 cats dogs*2 birds", min_count=3)
    assert words == {"cat": 12, "dog": 8}
    assert (facts["tokens"], facts["distinct_words"]) == (23, 4)
