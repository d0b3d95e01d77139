from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semkin.io.errors import UserError
from semkin.readers.tables.distances import read_distances
from spreadsheets import saved, workbook

LANGUAGES = ["en", "fr", "de"]
EXPECTED = [[0, 1.5, 2], [1.5, 0, 3], [2, 3, 0]]
LAYOUTS = {
    "square": ",en,fr,de/en,0,1.5,2/fr,1.5,0,3/de,2,3,0",
    "corner": "km,en,fr,de/en,0,1.5,2/fr,1.5,0,3/de,2,3,0",
    "no corner": "en,fr,de/en,0,1.5,2/fr,1.5,0,3/de,2,3,0",
    "no header": "3/en,0,1.5,2/fr,1.5,0,3/de,2,3,0",
    "no row labels": "en,fr,de/0,1.5,2/1.5,0,3/2,3,0",
    "names, reordered": ",DE,French,eng/English,2,1.5,0/Deutsch,0,3,2/FR,3,0,1.5",
    "extra languages": ",xx,en,fr,de/xx,0,?,7,8/en,?,0,1.5,2/fr,7,1.5,0,3/de,8,2,3,0",
    "titles": "Distances/English,French//,en,fr,de/en,0,1.5,2//fr,1.5,0,3/de,2,3,0/Source: me",
    "indented, with notes": ",,en,fr,de,note/,en,0,1.5,2,ok/,fr,1.5,0,3/,de,2,3,0",
    "labels on the right": "de,fr,en,/2,1.5,0,en/3,0,1.5,fr/0,3,2,de",
    "labels in the middle": "de,name,fr,en/2,en,1.5,0/3,fr,0,1.5/0,de,3,2",
    "lower": ",en,fr,de/en,0/fr,1.5,0/de,2,3,0",
    "lower, strict": ",en,fr/fr,1.5/de,2,3",
    "lower, no header": "en/fr,1.5/de,2,3",
    "upper": ",en,fr,de/en,-,1.5,2/fr,,-,3/de,,NA,-",
    "pairs": "en,fr,1.5/de,en,2/fr,de,3",
    "pairs, both ways": "Title/a,b,km/en,en,0/en,xx,9/en,fr,1.5/French,en,1.5/de,en,2/fr,de,3",
    "pairs, more columns": ",a,b,n,Distance/0,en,fr,9,1.5/1,de,en,9,2/2,fr,de,9,3",
}
EXOTIC = {
    "lower, no corner": "xx,en,fr/en,7/fr,8,1.5/de,9,2,3",
    "lower, no header, extra": "xx/en,7/fr,8,1.5/de,9,2,3",
    "upper, ragged": ",en,fr,de/en,0,1.5,2/fr,0,3/de,0",
    "upper, ragged, strict": ",en,fr,de/en,1.5,2/fr,3",
    "pairs, number first": "1.5,en,fr/2,de,en/3,fr,de",
}


def read(tmp_path, text, languages=LANGUAGES):
    (tmp_path / "km.csv").write_bytes(text.encode())
    return read_distances(tmp_path / "km.csv", languages).tolist()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(tmp_path, layout):
    rows = [line.split(",") for line in LAYOUTS[layout].split("/")]
    assert read(tmp_path, saved(rows, ",")) == EXPECTED
    assert read(tmp_path, "\ufeffsep=;\r\n" + saved(rows, ";").replace(".", ",")) == EXPECTED
    typed = [[float(cell) if cell[:1].isdigit() else cell for cell in row] for row in rows]
    book = workbook(tmp_path / "km.xlsx", Notes=[["en", 1]], Distances=typed)
    assert read_distances(book, LANGUAGES).tolist() == EXPECTED


@pytest.mark.parametrize("layout", EXOTIC)
def test_a_rare_layout_is_never_misread(tmp_path, layout):
    with pytest.raises(UserError, match=r"km\.csv"):
        read(tmp_path, EXOTIC[layout].replace("/", "\n"))


def test_a_column_of_ids_is_not_indonesian(tmp_path):
    text = "id,name,en,fr,id\n7,en,0,1.5,2\n8,fr,1.5,0,3\n9,id,2,3,0"
    assert read(tmp_path, text, ["en", "fr", "id"]) == EXPECTED


@pytest.mark.parametrize("mark", ".,")
def test_a_number_with_an_exponent_groups_no_thousands(tmp_path, mark):
    text = "en;fr;1.500E+00/de;en;2.000E+00/fr;de;3.000E+00".replace("/", "\n")
    assert read(tmp_path, text.replace(".", mark)) == EXPECTED


def test_phylip_and_r_separate_with_spaces(tmp_path):
    assert read(tmp_path, "  3\nEnglish  0 1.5 2\nFrench   1.5 0 3\nGerman   2 3 0") == EXPECTED
    assert read(tmp_path, '"en" "fr" "de"\n"en" 0 1.5 2\n"fr" 1.5 0 3\n"de" 2 3 0') == EXPECTED


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "0,5", "7"], [1.234, 0.5, 7]),
        (["1,234", "2.5", "1 000"], [1234, 2.5, 1000]),
        (["1.234", "1.000.000", "2,5"], [1234, 1e6, 2.5]),
        (["1.234", "0.123", "1E-03"], [1.234, 0.123, 0.001]),
    ],
)
def test_one_number_settles_the_decimal_mark(tmp_path, cells, values):
    matrix = read(tmp_path, "en;fr;{}\nen;de;{}\nfr;de;{}".format(*cells))
    assert [matrix[0][1], matrix[0][2], matrix[1][2]] == values


def test_a_point_is_a_decimal_mark_between_commas_and_in_a_numeric_cell(tmp_path):
    rows = [["en", "fr", 1.234], ["en", "de", 2], ["fr", "de", 3]]
    assert read(tmp_path, saved(rows, ","))[0][1] == 1.234
    assert read_distances(workbook(tmp_path / "km.xlsx", km=rows), LANGUAGES)[0, 1] == 1.234


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no distances for en"),
        ("0,1,en/1,0,fr/2,3,de", "no distance between en and fr"),
        (",en,fr/en,0,1/fr,1,0", "no distances for de; it has them for en, fr"),
        ("en,fr,1/en,de,2/fr,de,", "no distance between fr and de"),
        (",en,fr,de/en,0,1,2/fr,1,0,3/de,2,4,0", "line 4: fr to de is 4, but 3 at .*line 3"),
        (",en,fr,de/en,1,.5,.2/fr,.5,1,.3/de,.2,.3,1", "line 2: en to en is 1.*similarities"),
        ("en,fr,1/en,de,−2/fr,de,3", "line 2.*never negative"),
        ("en,fr,1/en,de,1/fr,de,1", "every distance .* is 1"),
        ("en,fr,1/en,de,2 km/fr,de,3", "line 2: '2 km' is not a number"),
        ("en,fr,1/en,de,inf/fr,de,3", "line 2: 'inf' is not a number"),
        ("en;fr;850/en;de;1,234/fr;de;3", "line 2: 1,234 could be a fraction or 1234"),
        ("en\tfr\t850/en\tde\t1.234/fr\tde\t3", "line 2: 1.234 could be a fraction or 1234"),
        ("en;fr;0,5/en;de;0.7/fr;de;3", "line 2: 0.7 has another decimal mark"),
        ("en,fr,1/en,de,2,5/fr,de,3", "line 2 has more numbers"),
        ("en,fr,1,5/en,de,2,5/fr,de,3,5", "line 1 has several numbers"),
        (",en,fr,de/en,0,1,5,2/fr,1,5,0,3/de,2,3,0", "line 2 has more numbers"),
    ],
)
def test_faults_name_the_file_and_place(tmp_path, text, message):
    with pytest.raises(UserError, match=rf"km\.csv.*{message}"):
        read(tmp_path, text.replace("/", "\n"))


@given(
    st.lists(st.lists(st.sampled_from(["en", "fr", "xx", "", "0", "1", "2.5", "-"]), max_size=5))
)
@settings(max_examples=300, derandomize=True, deadline=None)
def test_any_table_gives_a_matrix_or_a_message(tmp_path_factory, rows):
    with suppress(UserError):
        matrix = read(tmp_path_factory.getbasetemp(), saved(rows), ["en", "fr"])
        assert matrix == [[0, matrix[0][1]], [matrix[0][1], 0]]


def test_a_variety_takes_its_bases_distances_unless_another_does(tmp_path):
    text = LAYOUTS["square"].replace("/", "\n")
    assert read(tmp_path, text, ["en-GB", "fr", "de"]) == EXPECTED
    with pytest.raises(UserError, match="en stands for both en-GB and en-US"):
        read(tmp_path, text, ["en-GB", "en-US", "de"])
