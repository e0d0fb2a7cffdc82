"""Workbooks, statistics packages, RDSAT and DataFrames."""

import datetime
import json
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter

import treestrap
from data_parts import read, recruiters, survey_of
from treestrap.data.links.guess import guess_design
from treestrap.data.readers.read import from_frame
from treestrap.project.tables import table_from_data, table_to_data


@pytest.fixture
def workbook(tmp_path):
    with xlsxwriter.Workbook(
        path := tmp_path / "book.xlsx", {"default_date_format": "d/m/yy"}
    ) as book:
        book.add_worksheet("Cover").write(0, 0, "Confidential")
        sheet = book.add_worksheet("People")
        sheet.write(1, 1, "First round")
        sheet.write_row(3, 1, ["coupon", "kg", "seen", "ill"])
        for at, kg in enumerate([1.234, "2,5", 3, 4, 5, 6]):
            sheet.write_row(
                4 + at, 1, [["0012", 12][at % 2], kg, datetime.date(2024, 2, at + 1), at < 2]
            )
        sheet.write_formula(9, 2, "=1/0", None, "#DIV/0!")
        book.add_worksheet("Other").write_column(0, 0, ["x", 7, 8])
    return path


def test_a_workbook_is_read_from_the_sheet_that_holds_the_table(workbook):
    table = read(workbook)
    assert table.sheets == ("Cover", "People", "Other")
    assert table.lines.tolist() == [5, 6, 7, 8, 9, 10]
    assert table["coupon"].levels == ("0012", "12")
    assert table["kg"].numbers[:5].tolist() == [1.234, 2.5, 3, 4, 5]
    assert "#DIV/0!” (row 10)" in table["kg"].messages[0].text
    assert table["seen"].levels[0] == "2024-02-01"
    assert table["ill"].levels == ("FALSE", "TRUE")


def test_a_sheet_can_be_chosen(workbook):
    assert treestrap.estimate(workbook, "mean", of="x", sheet="other").rows[0].estimate == 7.5
    with pytest.raises(treestrap.InputError, match="Cover, People and Other"):
        read(workbook, sheet="Nope")


def test_an_opendocument_sheet_is_read(tmp_path):
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(
        f"<table:table-row>{cells}</table:table-row>"
        for cells in (text.format("kg"), number.format(1.5), number.format(2))
    )
    with zipfile.ZipFile(path := tmp_path / "t.ods", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        package.writestr(
            "content.xml",
            '<office:spreadsheet><table:table table:name="A">'
            f"{rows}</table:table></office:spreadsheet>",
        )
    assert read(path)["kg"].numbers.tolist() == [1.5, 2]


def test_a_workbook_that_is_cut_locked_or_too_large_is_refused(workbook, monkeypatch):
    whole = workbook.read_bytes()
    for content, named in (
        (whole[: len(whole) // 2], "cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "password"),
    ):
        workbook.write_bytes(content)
        with pytest.raises(treestrap.InputError, match=named):
            read(workbook)
    workbook.write_bytes(whole)
    monkeypatch.setattr("treestrap.data.readers.limits.MOST_BYTES", len(whole) + 1)
    with pytest.raises(treestrap.InputError, match="once unpacked"):
        read(workbook)


@pytest.mark.parametrize("name", ["locked.ods", "locked.xls"])  # saved by LibreOffice
def test_a_password_is_named_as_the_cause(name, cases):
    with pytest.raises(treestrap.InputError, match="protected by a password"):
        read(cases / name)


def test_a_cell_merged_down_holds_for_each_row(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("C3", ["kg", "site"])
        sheet.write_column("C4", [61, 70, 58, 66])
        sheet.merge_range("D4:D6", "Lviv")
    assert read(path)["site"].cells.tolist() == ["Lviv", "Lviv", "Lviv", ""]


def test_rdsats_layout_is_read_from_a_workbook(tmp_path):
    rows = [["RDS", *[""] * 4], [2, 1, 0, "", "age"], [1, 5, 0, 101, 30], [2, 8, 101, 102, 41]]
    pd.DataFrame(rows).to_excel(path := tmp_path / "t.xlsx", header=False, index=False)
    table = read(path)
    assert (table["age"].numbers.tolist(), table["own.coupon"].cell(1)) == ([30, 41], "101")


def test_a_stray_cell_in_the_far_corner_is_named_and_left_out(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "corner.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["x", 1, 2])
        sheet.write(1_000_000, 4_000, "x")
    table = read(path)
    assert (list(table.columns), table["x"].numbers.tolist()) == (["x"], [1, 2])
    assert "the cell EWW1000001 " in table.messages[0].text


FRAME = pd.DataFrame(
    {
        "sex": [2.0, 1, 2, 9, 2],
        "age": [20.0, 30, 40, 98, 50],
        "seen": [datetime.date(2024, 1, day) for day in range(1, 6)],
        "code": ["007", "7", "", "x", "x"],
    }
)
LABELS = {"sex": {1: "man", 2: "a woman", 9: "refused"}, "age": {98: "does not know"}}


@pytest.fixture
def spss(tmp_path):
    pyreadstat.write_sav(
        FRAME,
        path := tmp_path / "t.sav",
        column_labels={"age": "Age in years"},
        variable_value_labels=LABELS,
        missing_ranges={"sex": [9], "age": [{"lo": 97, "hi": 99}]},
    )
    return path


def test_spss_labels_and_missing_values_are_used(spss):
    table = read(spss)
    sex, age = table["sex"], table["age"]
    assert sex.levels == ("man", "a woman")
    assert sex.codes.tolist() == [1, 0, 1, -1, 1]
    assert sex.code_of("2") == sex.code_of("A woman") == 1
    assert sex.take(np.array([1, 3, -1])).cells.tolist() == ["man", "", ""]
    assert (age.kind, np.nanmean(age.numbers), age.notation.label) == ("number", 35, "Age in years")
    assert table["seen"].levels[0] == "2024-01-01"


def test_stata_and_sas_files_are_read(tmp_path):
    frame = FRAME.astype({"sex": "int32"})
    pyreadstat.write_dta(frame, tmp_path / "t.dta", variable_value_labels={"sex": LABELS["sex"]})
    pyreadstat.write_xport(FRAME, tmp_path / "t.xpt", column_labels={"age": "Years"})
    assert read(tmp_path / "t.dta")["sex"].levels == ("man", "a woman", "refused")
    assert survey_of(tmp_path / "t.dta", missing={"sex": "refused"}).column("sex").known.sum() == 4
    table = read(tmp_path / "t.xpt")
    assert (table["age"].numbers.sum(), table["age"].notation.label) == (238, "Years")
    (tmp_path / "t.xpt").write_bytes((tmp_path / "t.xpt").read_bytes()[:-100])
    with pytest.raises(treestrap.InputError, match="cut short"):
        read(tmp_path / "t.xpt")


def test_statas_short_floats_are_the_numbers_that_were_typed(tmp_path):
    pd.DataFrame({"bmi": np.float32([21.3, 99.99])}).to_stata(tmp_path / "t.dta")
    assert read(tmp_path / "t.dta")["bmi"].numbers.tolist() == [21.3, 99.99]


@pytest.mark.parametrize("kept", [0.3, 0.97])
def test_a_cut_spss_file_is_refused(spss, kept):
    spss.write_bytes(spss.read_bytes()[: int(kept * spss.stat().st_size)])
    with pytest.raises(treestrap.InputError, match="cut short"):
        read(spss)


def test_rdsat_files_bring_their_links(tmp_path):
    text = "RDS\n3 2 -1 Sex(MF)\n1 10 -1 11 12 1\n2 -1 12 21 -1 2\n3 5 21 -1 -1 -1\n"
    (path := tmp_path / "t.txt").write_text(text)
    survey = survey_of(path, **guess_design(read(path)).model_dump())
    assert recruiters(survey) == {"1": None, "2": "1", "3": "2"}
    assert survey.column("Sex(MF)").known.tolist() == [True, True, False]
    assert survey.design.degree == "network.size"
    path.write_text(text[:-4])
    with pytest.raises(treestrap.InputError, match="Row 5"):
        read(path)


def test_a_dataframe_keeps_its_types_and_its_numbers_are_not_copied():
    frame = pd.DataFrame(
        {
            "x": [0.1 + 0.2, 1.0, np.nan],
            "n": pd.array([1, None, 3], "Int64"),
            "size": pd.Categorical(["small", "large", None], ["small", "medium", "large"]),
            "ill": [True, False, True],
            "seen": pd.to_datetime(["1970-01-03", None, "1970-01-01"]),
            "long": [2**60, 2**60 + 1, 5],
            "word": ["a", None, "b"],
        }
    )
    table = from_frame(frame)
    assert np.shares_memory(table["x"].numbers, frame["x"].to_numpy())
    assert table["n"].known.tolist() == table["word"].known.tolist() == [True, False, True]
    assert table["size"].levels == ("small", "large")
    assert table["ill"].codes.tolist() == [1, 0, 1]
    np.testing.assert_array_equal(table["seen"].numbers, [2, np.nan, 0])
    assert len(table["long"].levels) == 3


def test_a_stored_table_comes_back_the_same(spss, workbook, cases):
    tables = [read(spss), read(workbook), read(cases / "excel_ukrainian.csv")]
    tables.append(
        read(cases / "two_files_people.csv", links={"path": str(cases / "two_files_links.csv")})
    )
    for table in tables:
        data = json.loads(json.dumps(table_to_data(table), allow_nan=False))
        again = table_from_data(data)
        assert (again.messages, again.understood) == (table.messages, table.understood)
        for name, column in table.columns.items():
            assert again[name].cells.tolist() == column.cells.tolist()
            assert (again[name].levels, again[name].messages) == (column.levels, column.messages)
    assert again.links["respondent"].cell(0) == "4"
    data["columns"][0]["index"][0] = 999
    with pytest.raises(treestrap.InputError, match="damaged"):
        table_from_data(data)


def test_a_transport_file_cut_at_the_end_of_a_record_is_refused(tmp_path):
    path = tmp_path / "t.xpt"
    pyreadstat.write_xport(pd.DataFrame(np.ones((41, 3)), columns=list("abc")), path)
    assert len(read(path)) == 41
    path.write_bytes(path.read_bytes()[:-160])
    with pytest.raises(treestrap.InputError, match="cut short"):
        read(path)
