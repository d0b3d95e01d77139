"""From a text's forms to a vocabulary, and from a lexicon's entries to its words."""

import pytest

from semkin.text import gathering, lemmas
from semkin.text.lookup import OTHER_LEMMA, Trained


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


def test_a_form_is_lemmatised_once_for_the_whole_corpus_and_a_noun_by_its_capital(
    read, monkeypatch
):
    asked, listed = [], lemmas.Lemmatiser.listed
    monkeypatch.setattr(lemmas.Lemmatiser, "listed", lambda *a: asked.append(a[1]) or listed(*a))
    words, find, facts = read("de", "wolf*2 Wölfe ging*2", "Wolf*3 WOLF Gehen gingen")
    assert sorted(asked[:6]) == ["Gehen", "Wolf", "Wölfe", "ging", "gingen", "wolf"]
    assert len(asked) <= 6 + 3  # And each lemma, which may have a lemma in turn.
    assert words == {"wolf": 7, "gehen": 4}
    assert (find("Wolf"), facts["lemmas"], facts["tokens"]) == ("wolf", "simplemma", 11)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "meeting*9 meetings*2 meet*5 met", {"meeting": 11, "meet": 6}),
        ("en", "meeting*90 meetings meet*99 mice", {"meet": 189, "meeting": 1, "mouse": 1}),
        ("en", "wives*2 wife*3 Loaves loaf guests*9", {"wife": 5, "loaf": 2, "guest": 9}),
        ("de", "wolf*9 wölfe*2 haus häuser", {"wolf": 11, "haus": 2}),
        ("de", "Reisen*5 Reise*3 reiste*2 gereist", {"reise": 8, "reisen": 3}),
        ("it", "argento*9 case casa", {"argento": 9, "casa": 2}),
    ],
)
def test_singular_and_plural_share_a_word(read, language, text, expected):
    assert read(language, text)[0] == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "it",
            "orzo*9 orzi*3 incenso*9 incensato",
            {"orzo": 9, "orzi": 3, "incenso": 9, "incensare": 1},
        ),
        ("it", "Libano*5 libare casa*9", {"libano": 5, "libare": 1, "casa": 9}),
        ("it", "parlo*9 parlò*2 parlano casa", {"parlare": 12, "casa": 1}),
        ("ar", "الغابة*2 بالمدرسة المدرسة مدرس", {"غابة": 2, "مدرسة": 2, "مدرس": 1}),
        ("en", "gone*3 go worse bad wrong", {"go": 4, "bad": 2, "wrong": 1}),
        ("en", "wicked*30 wick playing play", {"wicked": 30, "wick": 1, "play": 2}),
        ("pt", "ligada*2 ligado ligar*5 ligou", {"ligar": 6, "ligada": 2, "ligado": 1}),
        ("pt", "ligada*2 ligado*5 ligar ligou", {"ligado": 7, "ligar": 2}),
        ("tr", "önemli*2 önem önemi oğlu oğul", {"önemli": 2, "önem": 2, "oğul": 2}),
        (
            "fr",
            "tentes*2 tente*4 tenter fils fil*9",
            {"tente": 6, "tenter": 1, "fils": 1, "fil": 9},
        ),
        ("it", "rami*2 ramo cane", {"ramo": 3, "cane": 1}),
        ("de", "Zelte*3 Zelten Zelt*2 rot*9", {"zelt": 6, "rot": 9}),
        ("en", "sent*9 send*2 sends cat", {"send": 12, "cat": 1}),
        ("en", "Cats*3 Dogs*3 Cat Dog", {"cat": 4, "dog": 4}),
        ("de", "Taube*2 taub*5 taube*9", {"taub": 14, "taube": 2}),
        ("de", "Hast*2 hast*90 haben Haus*19", {"haben": 93, "haus": 19}),
        ("de-CH", "Strasse Strassen Fuss Füsse rot", {"strasse": 2, "fuss": 2, "rot": 1}),
        (
            "de",
            "Bus Busse*2 Buße Masse Maße rot",
            {"bus": 3, "buße": 1, "masse": 1, "maß": 1, "rot": 1},
        ),
    ],
)
def test_a_lemma_is_checked_against_the_corpus(read, language, text, expected):
    assert read(language, text)[0] == expected


def test_a_homograph_with_a_capital_or_inflections_of_its_own_has_a_vector(read):
    text = "Macht*3 macht*9 machen Bitte*2 bitte*5 bitten Junge junge*4 weiß*9 wissen weiße*2"
    words, find, _ = read("de", text)
    assert [words[find(entry)] for entry in ("Macht", "Bitte", "Junge", "weiß")] == [3, 2, 1, 2]
    find_form = Trained(words).find_form
    assert [find_form(form).word for form in ("macht", "Macht", "weiß")] == [
        "machen",
        "macht",
        "wissen",
    ]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("el", "οδός*2 ΟΔΟΣ Έλληνας Ελληνας", {"οδός": 3, "έλληνας": 2}),
        ("el", "νόμος*3 νομός*2 ΝΟΜΟΣ", {"νόμος": 4, "νομός": 2}),
        ("de", "Straße STRASSE*3 Masse*2 Maße MASSE", {"straße": 4, "masse": 3, "maße": 1}),
        ("fr", "état Etat*2 ETAT cote*2 côté COTE", {"état": 4, "cote": 3, "côté": 1}),
    ],
)
def test_capitals_that_lose_their_marks_join_the_commonest_spelling(read, language, text, expected):
    words, find, _ = read(language, text, lemmas=False)
    assert words == expected
    assert find(text.split()[0].partition("*")[0].upper().replace("Ό", "Ο")) == next(iter(expected))


def test_a_verb_that_is_spelled_as_a_plural_never_gets_the_nouns_vector(read):
    _, find, _ = read("de", "Reisen*9 Reise reiste*2 Grenzen*9 Grenze")
    assert list(map(find, ("reisen", "grenzen", "Reise"))) == ["reisen", OTHER_LEMMA, "reise"]


def test_an_entry_never_gets_the_vector_of_an_unrelated_word(read):
    words, find, _ = read("en", "saw*50 see*9 saws*5 glasses*3 glass*20 find", min_count=2)
    assert words == {"see": 59, "glass": 23, "saw": 5}
    assert [find(entry) for entry in ("saw", "glasses", "see")] == ["saw", OTHER_LEMMA, "see"]
    assert Trained(words).find("glasses").counted_under == "glass"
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
        ("de-CH", "Strasse*3 Berg", "Straße", "strasse"),
        ("it", "demoni*9 casa", "demone", "demoni"),
        ("es", "guión*2 mesa", "guion", "guión"),
        ("ru", "телёнка*2 телёнку лес", "теленок", "телёнок"),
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
