import csv

from hypothesis import given
from hypothesis import strategies as st

from semkin.io.tables import read_records, write_table


@given(st.lists(st.text("=+-@',;\"\t\r\n a1é"), min_size=2, max_size=2))
def test_any_text_comes_back_and_no_way_of_splitting_finds_a_formula(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "table.tsv"
    write_table(["a", "b"], [cells], path)
    assert list(read_records(path)) == [dict(zip("ab", cells, strict=True))]
    text = path.read_bytes().decode().translate(str.maketrans(",;", "\t\t"))
    for row in csv.reader(text.splitlines(keepends=True), delimiter="\t"):
        assert not any(cell.startswith(("=", "+", "@")) for cell in row)


def test_a_negative_number_that_is_copied_as_text_stays_a_number(tmp_path):
    write_table(["a"], [["-0.25"], ["-1e-05"], ["-1+2"], ["-1\n"], ["-ing"]], tmp_path / "a.tsv")
    assert (tmp_path / "a.tsv").read_text() == "a\n-0.25\n-1e-05\n'-1+2\n\"'-1\n\"\n'-ing\n"
