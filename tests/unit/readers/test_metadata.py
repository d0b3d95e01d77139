"""Choosing texts by their metadata, and counting what is read and skipped."""

import json
import re
from collections import Counter
from datetime import date

import pytest

from semkin.io.errors import UserError
from semkin.readers.corpora.opening import open_corpus
from semkin.readers.corpora.tally import totals
from semkin.readers.paths import find_files
from spreadsheets import saved, workbook

ROWS = [["a", 1850, "novel", "Lee"], ["b", 1879, "Novel", "LEE"], ["c", 1880, "tale", "Roe"]]
HEADER = ["id", "First Year", "genre", "author"]


def texts(corpus):
    return [found.text.name for found in corpus.read()]


@pytest.fixture
def novels(save):
    return [save(f"novels/{name}.txt", f"Text {name}.") for name in "abc"]


@pytest.fixture
def records(save):
    lines = (json.dumps(dict(zip(HEADER, row, strict=True)) | {"text": "A."}) for row in ROWS)
    return [save("novels.jsonl", "\n".join(lines))]


@pytest.mark.parametrize(
    ("select", "expected"),
    [
        ({"first year": {"from": 1840, "to": 1879}}, "ab"),
        ({"first_year": {"from": 1879}, "Genre": ["novel", "play"]}, "b"),
        ({"first-year": "1880"}, "c"),
    ],
)
def test_a_table_and_the_records_own_fields_select_alike(save, novels, records, select, expected):
    table = save("about.csv", saved([HEADER, *ROWS], ","))
    bare = [save("bare.csv", "id,text\na,A.\nb,B.\nc,C.")]
    for files, metadata in ((novels, table), (records, None), (bare, table)):
        assert texts(open_corpus(files, "en", metadata=metadata, select=select)) == [*expected]


@pytest.mark.parametrize("name", ["{}", "{}.TXT", "novels/{}.txt", "C:\\corpus\\novels\\{}.pdf"])
def test_tables_as_people_save_them(save, tmp_path, novels, name, caplog):
    rows = [["Our novels"], [], ["no.", "Datei", *HEADER[1:]]]
    rows += [[n, name.format(row[0]), *row[1:]] for n, row in enumerate(ROWS)]
    for table in (save("t.csv", saved(rows, ";")), workbook(tmp_path / "t.xlsx", Novels=rows)):
        corpus = open_corpus(novels, "en", metadata=table, select={"genre": "novel"})
        assert texts(corpus) == ["a", "b"]
    assert not caplog.text


def test_files_of_one_name_are_told_apart_by_their_folders(save):
    files = [save(f"{year}/a.txt", "Text.") for year in (1850, 1860, 1870)]
    table = save("t.csv", "file,genre\n1850/a,tale\n1860/a.txt,novel")
    assert texts(open_corpus(files, "en", metadata=table, select={"genre": "novel"})) == ["1860/a"]


@pytest.mark.parametrize(
    "bounds", [(1850, 1850), ("1850-03", "1850-12"), (date(1850, 12, 31), None)]
)
def test_dates_lists_and_nested_fields(save, bounds):
    lines = [
        {"id": n, "text": "A.", "meta": {"date": day}, "tags": ["x", "y"]}
        for n, day in enumerate(["1849-12-31", "1850-12-31T10:00", "unknown"])
    ]
    select = {"meta.date": dict(zip(("from", "to"), bounds, strict=True)), "tags": "y"}
    corpus = open_corpus([save("a.jsonl", "\n".join(map(json.dumps, lines)))], "en", select=select)
    tally = Counter()
    assert [found.text.name for found in corpus.read(tally)] == ["1"]
    assert tally["records skipped: no usable meta.date"] == 1


@pytest.mark.parametrize(
    "spelled", ["03/04/{}", "3.4.{} 10:00", "{}/4/3", "3 April {}", "Apr 3, {}", "April {}"]
)
def test_of_a_date_that_a_spreadsheet_has_respelled_only_the_year_is_trusted(save, novels, spelled):
    rows = [[name, spelled.format(year)] for name, year, *_ in ROWS]
    table = save("about.tsv", saved([["id", "date"], *rows], "\t"))
    corpus = open_corpus(novels, "en", metadata=table, select={"date": {"from": 1879}})
    assert texts(corpus) == ["b", "c"]
    one = save("one.tsv", saved([["id", "date"], rows[0]], "\t"))
    with pytest.raises(UserError, match="a range needs numbers, or dates such as"):
        open_corpus(novels, "en", metadata=one, select={"date": {"from": "1850-03-20"}})


def test_a_unit_makes_one_text_of_all_that_share_its_value(save, novels, records):
    table = save("about.csv", saved([HEADER, *ROWS], ","))
    for files, metadata in ((novels, table), (records, None)):
        corpus = open_corpus(files, "en", metadata=metadata, unit="author")
        first, second, third = (found.text.key for found in corpus.read())
        assert first == second != third


def test_a_file_with_no_row_and_a_row_with_no_file_are_named(save, novels, records, caplog):
    table = save("novels/about.csv", "id,genre\na,novel\nb,novel\nz,novel")
    for files, lacking in (([*novels, table], "c.txt"), (records, "c")):
        caplog.clear()
        corpus = open_corpus(files, "en", metadata=table, select={"genre": "novel"})
        assert re.search(f"no row for .*{lacking}\n.*rows with no .*: z\n", caplog.text)
        assert texts(corpus) == ["a", "b"]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("id,year\na,1850", {"select": {"year": 1900}}, "nothing: year has values such as 1850"),
        ("id,year\na,1850", {"select": {"yaer": 1850}}, "no text has a yaer, but .* id, year"),
        ("id,year\na,1850", {"select": {"year": {"since": 1}}}, "such as {from"),
        ("id,year\na,1850", {"unit": "author"}, "has a value for the unit author"),
        ("id,year\nx,1850", {}, "names none of the files or records"),
        ("id,year\na,1\nb,2\nc,3\na,4", {}, "lines 2 and 5 are both for a"),
        ("a,1850", {"select": {"year": 1850}}, "has no header"),
    ],
)
def test_mistakes_are_found_when_the_corpus_is_opened(save, novels, table, options, message):
    with pytest.raises(UserError, match=message):
        open_corpus(novels, "en", metadata=save("t.csv", table), **options)


def test_what_is_read_and_skipped_is_counted(save, tmp_path):
    save("x_10K-sentences.txt", "1\tCats purr.")
    save("x_10K-sources.txt", "1\thttps://a.example/wiki\t2020")
    save("README.md", "About")
    save("empty.txt", " \n")
    save("a.jsonl", '{"text": null}\n{"text": "Dogs bark."}')
    corpus, tally = open_corpus(find_files(str(tmp_path)), "en"), Counter()
    assert "".join(f.passage.text for f in corpus.read(tally)).split() == [
        *("Dogs", "bark.", "1", "Cats", "purr.")
    ]
    assert list(totals(tally).values()) == [2, 3, 1, 1]
