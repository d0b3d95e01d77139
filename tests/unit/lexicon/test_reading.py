import csv
from collections import Counter

import pytest

from semkin.io.errors import UserError
from semkin.io.tables import read_records, write_table
from semkin.lexicon import reading
from semkin.lexicon.reading import Concept, lexicon_files, read_lexicon
from semkin.text.tokenizer import Tokenizer
from spreadsheets import saved, workbook

ROWS = [["concept", "en", "fr"], ["summer", "summer", "été"], ["no, none", "null", "NA"]]
EXPECTED = [
    Concept("summer", "", "", {"en": "summer", "fr": "été"}),
    Concept("no, none", "", "", {"en": "null", "fr": "NA"}),
]


def read(tmp_path, text, languages=("en", "fr")):
    (tmp_path / "words.tsv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_lexicon(tmp_path / "words.tsv", languages)


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["My words (en, fr)"], ["en"], [], *ROWS],
        [["Word list", "English", "French"], [*ROWS[0], "note"], *ROWS[1:]],
        [ROWS[0], [], ["", "", ""], ROWS[1], ROWS[0], ROWS[2], []],
        [["Concept ", " EN", "Fr"], [" summer", "summer\u00a0", "e\u0301te\u0301 "], ROWS[2]],
        [[*ROWS[0], "note"], [*ROWS[1], "warm, dry;\nshort"], [*ROWS[2], ""]],
        [["concept", "eng", "fra"], *ROWS[1:]],
        [["concept", "English", "Français"], *ROWS[1:]],
        [["", *reversed(row), "", ""] for row in ROWS],
    ],
)
def test_files_as_people_save_them(tmp_path, rows, delimiter):
    assert read(tmp_path, saved(rows, delimiter)) == EXPECTED
    assert read(tmp_path, "\ufeff" + saved(rows, delimiter, quoting=csv.QUOTE_ALL)) == EXPECTED
    assert read(tmp_path, f"sep={delimiter}\n" + saved(rows, delimiter)) == EXPECTED
    assert read_lexicon(workbook(tmp_path / "words.xlsx", Words=rows), ["en", "fr"]) == EXPECTED


def test_what_a_spreadsheet_converts_is_read_as_typed(tmp_path):
    rows = [["concept", "en", "de"], [True, True, True], [2, "TRUE", False], ["x", 1.0, "#N/A"]]
    assert read_lexicon(workbook(tmp_path / "words.xlsx", Words=rows), ["en", "de"]) == [
        Concept("true", "", "", {"en": "true", "de": "wahr"}),
        Concept("2", "", "", {"en": "TRUE", "de": "falsch"}),
        Concept("x", "", "", {"en": "1", "de": "#N/A"}),
    ]
    path = workbook(tmp_path / "words.xlsx", Words=[["en", "sw"], [True, True]])
    with pytest.raises(UserError, match=r"sheet 'Words', row 2: .* into True"):
        read_lexicon(path, ["en", "sw"])


def test_a_table_of_ours_reads_back(tmp_path):
    words = ["=sum", "-ing", "@home", "+1", "'=quoted", "'tis", "-", '"a"']
    write_table(["concept", "en"], ([word, word] for word in words), path := tmp_path / "ours.tsv")
    assert read_lexicon(path, ["en"]) == [Concept(word, "", "", {"en": word}) for word in words]
    assert lexicon_files(path) == [path]


def test_a_variety_takes_its_own_column_or_else_its_bases(tmp_path):
    (concept,) = read(tmp_path, "pt,pt_br\ncomboio,trem", ["pt-PT", "pt-BR"])
    assert concept.entries == {"pt-PT": "comboio", "pt-BR": "trem"}


def test_a_variety_is_told_only_of_unused_columns_that_could_be_meant_for_it(tmp_path, caplog):
    read_lexicon(reading.BUNDLED, ["en-old", "en-new"])
    assert not caplog.text
    read(tmp_path, "en,fr,en_1900\nradio,radio,wireless", ["en-old"])
    assert caplog.messages[0].endswith("takes its base's; not used: en-1900")


@pytest.mark.parametrize(
    ("language", "cited", "word"),
    [
        ("en", "to swim", "swim"),
        ("en-GB", "To  swim (2)", "swim"),
        ("en", "(to) swim [v.]", "swim"),
        ("en", "the moon", "moon"),
        ("en", "to be born", "to be born"),
        ("en", "a lot", "a lot"),
        ("en", "to", "to"),
        ("en", "(none)", ""),
        ("ro", "a înota", "înota"),
        ("ro", "a se trezi", "trezi"),
        ("it", "a casa", "a casa"),
        ("sv", "att simma", "simma"),
        ("nb", "å svømme", "svømme"),
        ("zh", "月亮 (月)", "月亮"),
        ("zh", "月亮（月）", "月亮"),
    ],
)
def test_a_cited_form_gives_the_bare_word(tmp_path, language, cited, word):
    [concept] = read(tmp_path, f"{language}\tfr\n{cited}\tmot", [language, "fr"])
    assert (concept.label, concept.entries[language]) == (" ".join(cited.split()), word)


def test_labels_are_supplied_and_made_unique(tmp_path):
    concepts = read(tmp_path, "en,fr\nlight,lumière\nlight,léger\n,rien")
    assert [concept.label for concept in concepts] == ["light", "light (line 3)", "line 4"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header names the languages"),
        ("cat\tchat\n", "no header names the languages"),
        ("en\tde\ncat\tKatze", "line 1: no column for fr"),
        ("en,fr,French\n", "line 1: two columns are for fr"),
        ("en,fr\ncat,chat\ncar,auto,voiture", "line 3 has 3 cells"),
        ("concept,en,fr\ncat,chat", "line 2 has 2 cells"),
        ('en,fr\n"cat,chat\ndog,chien\n', "line 2: a quotation mark"),
        ('en,fr\ncat,"\ndog,"\n', "line 2: a quotation mark"),
        ("en,fr\nsummer,été".encode("cp1252"), "line 2: this is not UTF-8"),
        ("en\tfr\n".encode("utf-16"), "line 1: this is not UTF-8"),
        ("en,fr\n" + "a,b\n" * 10_001, "more than 10,000 concepts"),
    ],
    ids=range(11),
)
def test_faults_name_the_file_and_place(tmp_path, text, message):
    with pytest.raises(UserError, match=rf"words\.tsv.*{message}"):
        read(tmp_path, text)


def test_the_bundled_lexicon():
    languages = ["en", "fr", "de", "it", "es"]
    concepts = read_lexicon(reading.BUNDLED, languages)
    assert [c.label for c in concepts] == [row["concept"] for row in read_records(reading.BUNDLED)]
    assert {c.pos for c in concepts} == {"noun", "verb", "adjective", "adverb", "numeral"}
    assert min(Counter(concept.domain for concept in concepts).values()) >= 5
    for code in languages:
        words = [concept.entries[code] for concept in concepts]
        assert all(Tokenizer(code).forms(word) == [word] for word in words)
        assert len(set(words)) >= 2400
