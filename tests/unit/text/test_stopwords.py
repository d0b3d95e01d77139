import pytest

from semkin.config.settings import load_settings
from semkin.home import RESOURCES
from semkin.io.errors import UserError
from semkin.text.choosing import choose_tokenizer, choose_tokenizers
from semkin.text.stopwords import load_stop_words
from semkin.text.tokenizer import Tokenizer
from spreadsheets import workbook


def test_all_bundled_lists_load():
    for name, folder, size in (("semkin", "stopwords", 53), ("nltk", "stopwords/nltk", 33)):
        codes = [path.stem for path in (RESOURCES / folder).glob("*.txt")]
        assert len(codes) == size
        assert all(len(load_stop_words(name, Tokenizer(code))) > 40 for code in codes)


@pytest.mark.parametrize(
    ("language", "content", "function"),
    [
        ("ar", "عين صباح ذهب أب", "في إلى الى"),
        ("zh", "知道 来 相信", "的 我们 我們"),
        ("fr", "été avions", "le nous"),
        ("id", "ibu besar melihat", "yang dan"),
        ("ro", "fiu zi nou", "și şi"),
        ("ru", "три хорошо", "её ее"),
    ],
)
def test_default_lists_spare_the_content_words_that_nltk_removes(language, content, function):
    def stopped(choice, text):
        tokenizer = choose_tokenizer(language, stop_words=choice)
        return list(map(tokenizer.is_stop_word, tokenizer.words(text)))

    assert all(stopped("nltk", content) + stopped("semkin", function))
    assert not any(stopped("semkin", content))


@pytest.mark.parametrize("choice", ["semkin", "nltk"])
@pytest.mark.parametrize(
    ("language", "text"), [("el", "Εκείνος αυτές είμαστε"), ("be", "які калі")]
)
def test_a_list_matches_the_standard_spelling(choice, language, text):
    tokenizer = choose_tokenizer(language, stop_words=choice)
    assert all(map(tokenizer.is_stop_word, tokenizer.words(text)))


def test_an_accent_in_a_greek_list_is_heeded():
    tokenizer = choose_tokenizer("el")
    assert tokenizer.is_stop_word("πότε")
    assert not tokenizer.is_stop_word("ποτέ")


def test_where_one_language_has_no_default_list_none_uses_its_own(tmp_path):
    def listed(choice):
        settings = load_settings({"corpus": {"stop_words": choice}})
        return [bool(t.stop_words) for t in choose_tokenizers(settings, ["en", "yo"]).values()]

    (tmp_path / "yo.txt").write_text("ni")
    assert listed("semkin") == [False, False]
    assert listed({"en": "semkin", "yo": str(tmp_path / "yo.txt")}) == [True, True]


def test_a_variety_takes_its_base_list_and_contractions_are_split():
    words = load_stop_words("nltk", Tokenizer("en-1900"))
    assert {"the", "don", "t", "ll"} <= set(words)
    assert not {"don't", "need", "might"} & set(words)


def test_nltk_is_refused_for_a_language_that_it_lacks():
    with pytest.raises(UserError, match=r"no stop list for pl.*none"):
        load_stop_words("nltk", Tokenizer("pl"))
    assert load_stop_words("None", Tokenizer("pl")) == []


@pytest.mark.parametrize(
    "text",
    [
        "le\nété\n",
        "\ufeffLE \r\n\r\n E\u0301te\u0301",
        "le, été",
        "le\n#maison\nbien-être\nété",
        '"le";\n"été";\n',
        "# My list\nle | an article\nété\n",
        'Liste\n""\n"word"\n"le"\n"été"',
        "sep=;\nle;été\n",
        "My own list\nStop_words\nle\nété",
        "My own list\nrank;word;note\n1;le;an article\n2;été;",
    ],
)
def test_own_list_as_saved(tmp_path, text):
    (tmp_path / "fr.txt").write_text(text, "utf-8", newline="")
    assert load_stop_words(f"{tmp_path}/{{language}}.txt", Tokenizer("fr-CA")) == ["le", "été"]


def test_own_list_in_a_workbook(tmp_path):
    path = workbook(tmp_path / "fr.xlsx", List=[["le", "Été"], [], [None, True]])
    assert load_stop_words(str(path), Tokenizer("fr")) == ["le", "vrai", "été"]
    workbook(path, Lists=[["English", "fr"], ["the", "le"], ["of"]])
    assert load_stop_words(str(path), Tokenizer("fr")) == ["le"]


def test_a_variety_prefers_its_own_file(tmp_path):
    (tmp_path / "pt.txt").write_text("tu")
    (tmp_path / "pt-BR.txt").write_text("vc")
    assert load_stop_words(f"{tmp_path}/{{language}}.txt", Tokenizer("pt-BR")) == ["vc"]


def test_tokenized_lists_stay_as_written(tmp_path):
    (tmp_path / "list").write_text("The\n,\n1,5\nn't\n")
    assert load_stop_words(str(tmp_path / "list"), Tokenizer("en", True)) == ["1,5", "The", "n't"]


@pytest.mark.parametrize(
    ("text", "message"), [("a\nMy stop words\n", "line 2.*several words"), ("\n", "no words")]
)
def test_ambiguous_lists_are_refused(tmp_path, text, message):
    (tmp_path / "list").write_text(text)
    with pytest.raises(UserError, match=message):
        load_stop_words(str(tmp_path / "list"), Tokenizer("en"))
