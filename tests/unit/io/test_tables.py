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
