"""A user's table of forms: how it is read, and how it overrules spelling and lemmas."""

import pytest

from semkin.io.errors import UserError
from semkin.text.forms import read_forms
from semkin.text.lookup import Trained
from semkin.text.tokenizer import Tokenizer
from spreadsheets import workbook


@pytest.mark.parametrize(
    ("language", "text", "forms", "options", "expected"),
    [
        ("en", "saw*9 Saw see*3 seen", "saw,saw", {}, {"saw": 10, "see": 4}),
        ("en", "colour*2 colours color cat", "Colour,color", {}, {"color": 4, "cat": 1}),
        ("en", "meeting*3 meetings meet", "meeting,meet", {}, {"meet": 4, "meeting": 1}),
        ("en", "thou*5 cat dog", "thou,you", {"stop_words": "semkin"}, {"cat": 1, "dog": 1}),
        ("en", "a*3 b*2 c", "a,b\nb,c", {"lemmas": False}, {"b": 3, "c": 3}),
        ("de", "Thür*2 THÜR Tür Haus", "Thür,Tür", {"lemmas": False}, {"tür": 4, "haus": 1}),
        ("de", "Weg*2 weg*3", "Weg,Pfad\nweg,fort", {"lemmas": False}, {"pfad": 2, "fort": 3}),
        ("de", "Thür*2 thür Tür", "Thür,Tür", {"tokenized": True}, {"Tür": 3, "thür": 1}),
        ("ru", "нёбо*3 небо*2", "небо,небо", {"lemmas": False}, {"нёбо": 3, "небо": 2}),
        ("ru", "нёбо*3 небо*2", "нёбо,нёбо", {"lemmas": False}, {"нёбо": 3, "небо": 2}),
    ],
)
def test_the_table_has_the_last_word(read, language, text, forms, options, expected):
    words, find, _ = read(language, text, forms=forms, **options)
    assert words == expected
    look_up = Trained(words)
    for form, word in (row.split(",") for row in forms.split("\n") if "you" not in row):
        assert look_up.find_form(form).word.lower() == word.lower()
    assert [find(word) for word in expected if word != "b"] == [w for w in expected if w != "b"]


def test_a_runs_table_gives_the_same_words_again_and_keeps_the_edits(read, tmp_path):
    text = "Macht*3 macht*9 machen weiß*9 wissen weiße*2 Straße STRASSE Häuser Haus ging gehen"
    words, forms = read("de", text)[0], tmp_path / "forms.tsv"
    words.save_tables(tmp_path / "words.tsv", forms)
    assert read("de", text, forms=forms)[0] == words

    forms.write_text(forms.read_text("utf-8").replace("ging\tgehen", "ging\tging"), "utf-8")
    edited = read("de", text, forms=forms)[0]
    assert edited == words | {"ging": 1, "gehen": 1}
    edited.save_tables(tmp_path / "words.tsv", forms)
    assert read("de", text, forms=forms)[0] == edited


ROWS = {"Thür": "Tür", "wahr": "wahr"}


@pytest.mark.parametrize(
    "text",
    [
        "form\tword\tcount\nThür\tTür\t3\nwahr\twahr\t\n\t\t3\n",
        '\ufeffMy forms;\r\n;\r\nWord;Form\r\n"Tür"; Thür\r\n;\r\nwahr;wahr\r\nTür;Thür\r\n',
        "form lemma\n# old spellings\nThür Tür\nwahr wahr",
        "language,form,word\nGerman,Thür,Tür\nen,rose,rose\nde-1850,wahr,wahr\nde-1900,a,b",
    ],
)
def test_a_table_as_users_save_it(tmp_path, text):
    (tmp_path / "forms").write_text(text, "utf-8")
    assert read_forms(tmp_path / "forms", Tokenizer("de-1850")).rows == ROWS


def test_a_workbook_that_has_made_a_truth_value_of_a_word(tmp_path):
    path = workbook(tmp_path / "f.xlsx", forms=[["form", "word"], ["Thür", "Tür"], [True, True]])
    assert read_forms(path, Tokenizer("de")).rows == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Thür,Tür", "no header with `form` and `word`"),
        ("form,word\nrose,", "line 2 has only 'rose'"),
        (
            "form,word\nto-day,today",
            "line 2: 'to-day' is not one word, since it is read as to . day",
        ),
        ("form,word\nrose,rose2", "line 2: 'rose2' is not one word"),
        ("form,word\nrose,rose\nrose,rise", "line 3 counts 'rose' under 'rise', but line 2"),
        ("form,word,language\nrose,rose,", "line 2 has no language"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, message):
    (tmp_path / "forms").write_text(text, "utf-8")
    with pytest.raises(UserError, match=message):
        read_forms(tmp_path / "forms", Tokenizer("en"))


def test_a_table_for_several_languages_must_say_which_and_cannot_win_back_a_stop_word(
    tmp_path, caplog
):
    (tmp_path / "forms").write_text("form,word\nson,bruit")
    with pytest.raises(UserError, match="several languages"):
        read_forms(tmp_path / "forms", Tokenizer("fr"), shared=True)
    read_forms(tmp_path / "forms", Tokenizer("fr", stop_words=["son"]))
    assert "line 2: 'son' is a stop word" in caplog.text
