import pytest

from semkin.corpus.stopwords import load_stop_words
from semkin.corpus.tokenizer import Tokenizer
from semkin.home import RESOURCES
from semkin.io.errors import UserError
from spreadsheets import workbook


def test_all_bundled_lists_load():
    codes = [path.stem for path in (RESOURCES / "stopwords").glob("*.txt")]
    assert len(codes) == 33
    assert all(len(load_stop_words("nltk", Tokenizer(code))) > 40 for code in codes)


def test_a_variety_takes_its_base_list_and_contractions_are_split():
    words = load_stop_words("nltk", Tokenizer("en-1900"))
    assert {"the", "don", "t", "ll"} <= set(words)
    assert "don't" not in words


def test_a_language_without_a_list_must_choose():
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


def test_tokenized_lists_keep_punctuation(tmp_path):
    (tmp_path / "list").write_text("The\n,\n#\n")
    assert load_stop_words(str(tmp_path / "list"), Tokenizer("en", True)) == ["#", ",", "The"]


@pytest.mark.parametrize(
    ("text", "message"), [("a\nMy stop words\n", "line 2.*several words"), ("\n", "no words")]
)
def test_ambiguous_lists_are_refused(tmp_path, text, message):
    (tmp_path / "list").write_text(text)
    with pytest.raises(UserError, match=message):
        load_stop_words(str(tmp_path / "list"), Tokenizer("en"))
