import zipfile

import openpyxl
import pytest

from semkin.io.errors import UserError
from semkin.readers.tables import tables as sheets
from semkin.readers.tables.tables import Row, read_table, stream_table
from spreadsheets import workbook

# As LibreOffice saves a merged title, an empty row, a formula and repeated cells.
CONTENT = """<office:document-content><office:body><office:spreadsheet><table:table table:name="S">
<table:table-row><table:table-cell office:value-type="string" table:number-columns-spanned="2"
><text:p>Title</text:p></table:table-cell><table:covered-table-cell/></table:table-row>
<table:table-row><table:table-cell table:number-columns-repeated="2"/></table:table-row>
<table:table-row><table:table-cell table:formula="of:=1+1" office:value-type="float"
office:value="2"/><table:table-cell office:value-type="string"><text:p>en</text:p
></table:table-cell></table:table-row><table:table-row table:number-rows-repeated="1048573"
><table:table-cell table:number-columns-repeated="1024"/></table:table-row>
</table:table></office:spreadsheet></office:body></office:document-content>"""


def read(path):
    return read_table(path, lambda rows: any("en" in row.cells for row in rows))


def test_an_open_document_sheet(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "t.ODS", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", CONTENT.replace(">\n<", "><"))
    assert read(path).rows == [Row(1, ["Title", ""]), Row(3, [2, "en"])]


def test_rows_keep_their_first_lines_number(tmp_path):
    (tmp_path / "t").write_bytes(b'sep=;\r\n\r\nen;"a\r\nb"\r\n;\r\nc,d;e')
    assert read(tmp_path / "t").rows == [Row(3, ["en", "a b"]), Row(6, ["c,d", "e"])]


def test_a_streamed_table_has_no_limit_and_takes_a_lone_quotation_mark_as_text(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(sheets, "MAX_ROWS", 1)
    (tmp_path / "t").write_text('the  9\n\n" 8\n"a b" 7\n')
    table, rows = stream_table(tmp_path / "t", lambda rows: len(next(rows).cells), "\t ")
    assert (
        table.rows == list(rows) == [Row(1, ["the", "9"]), Row(3, ['"', "8"]), Row(4, ["a b", "7"])]
    )


def test_the_one_visible_sheet_that_fits_is_read(tmp_path):
    pages = {"Notes": [["hello"]], "Old": [["en", "old"]], "New": [[], [None, "en"]]}
    table = read(workbook(tmp_path / "t.xlsx", hidden=["Old"], **pages))
    assert table.rows == [Row(2, ["", "en"])]
    assert table.place(table.rows[0]).endswith("t.xlsx, sheet 'New', row 2")
    with pytest.raises(UserError, match="'Old' and 'New' could both be meant"):
        read(workbook(tmp_path / "t.xlsx", **pages))


@pytest.mark.parametrize("size", [None, 0, 1000])
def test_a_missing_or_broken_workbook(tmp_path, size):
    if size is not None:
        whole = workbook(tmp_path / "whole.xlsx", S=[["en"]]).read_bytes()
        (tmp_path / "t.xlsx").write_bytes(whole[:size])
    with pytest.raises(UserError, match=r"t\.xlsx cannot be read"):
        read(tmp_path / "t.xlsx")


def test_a_stray_cell_is_found_before_the_sheet_is_loaded(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "en"
    book.active["XFD1048576"].number_format = "@"
    book.save(tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx").rows == [Row(1, ["en"])]
    book.active["XFD1048576"] = "stray"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(UserError, match="over 5,000,000 cells"):
        read(tmp_path / "t.xlsx")


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_CELLS", 99)
    monkeypatch.setattr(sheets, "MAX_BYTES", 1 << 20)
    (tmp_path / "t").write_text("en,a\n" * 50)
    for path in (tmp_path / "t", workbook(tmp_path / "t.xlsx", S=[["en"], {"CV": "stray"}])):
        with pytest.raises(UserError, match="over 99 cells"):
            read(path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(1 << 20))
    with pytest.raises(UserError, match="over 1 MB"):
        read(path)
