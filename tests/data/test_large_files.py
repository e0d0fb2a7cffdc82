"""A large text file is read in pieces, and must read as a small one does."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import treestrap
from data_parts import pasted, read, recruiters
from treestrap.core.work import finish
from treestrap.data.choices import Choices
from treestrap.data.design import Design
from treestrap.data.preparation import build_survey
from treestrap.data.readers import delimited, separators, text_rows
from treestrap.data.steps import Correct, RowKey
from treestrap.project.tables import table_from_data, table_to_data


@pytest.fixture
def large(monkeypatch):
    """A table that is read as large ones are: in pieces."""
    monkeypatch.setattr(delimited, "_SAMPLE_CHARACTERS", 2_000)
    monkeypatch.setattr(text_rows, "_CELLS_AT_ONCE", 800)
    size = np.arange(1600)
    kinds = np.where(size < 1500, "a", "b")
    columns = {"coupon": size.astype(str), "kg": size / 8, "n": size * 3, "kind": kinds}
    return pd.DataFrame(columns).astype(object)


@pytest.mark.parametrize("marks", [{}, {"sep": ";", "decimal": ","}])
def test_a_large_file_keeps_what_only_its_last_rows_hold(large, marks):
    large = large.astype({"kg": float})
    large.loc[1590, ["coupon", "n"]] = ["0012", "ask"]
    large.loc[1591, "kg"] = np.nan
    table = pasted(large.to_csv(index=False, **marks))
    assert table["coupon"].cell(1590) == "0012"
    np.testing.assert_array_equal(table["kg"].numbers, large["kg"])
    assert table["n"].doubts[0].message.rows == (1592,)
    assert np.nansum(table["n"].numbers) == 3 * (1599 * 800 - 1590)
    assert np.bincount(table["kind"].codes).tolist() == [1500, 100]


@pytest.mark.parametrize("code", ["0012", "1E5", "+12", "12.0", "-012", "1" * 16, "1" * 22 + "2"])
def test_any_column_of_a_large_file_keeps_a_late_code_as_it_is_written(large, code):
    large["wave"], large["padded"] = "1", "007"
    large.loc[1590, ["n", "wave", "padded"]] = code
    table = pasted(large.to_csv(index=False))
    assert {table[name].noted(kind="text").cell(1590) for name in ("n", "wave", "padded")} == {code}
    assert table["padded"].cell(0) == "007"


def test_a_large_files_whole_numbers_are_exact(large):
    large.loc[1590:1595, "n"] = ["999999999999999", "-99", "", "NA", "0", "100"]
    expected = pd.to_numeric(large["n"], errors="coerce")
    column = pasted(large.to_csv(index=False))["n"]
    np.testing.assert_array_equal(column.numbers, expected)


@pytest.mark.parametrize("quoted", ["a", '"a,b"'])
def test_a_misshapen_row_is_found_anywhere_in_a_large_file(large, quoted):
    lines = large.to_csv(index=False).splitlines(keepends=True)
    lines[900], lines[1200] = f"899,1,2,{quoted}\n", "1199,7,a\n"
    assert [(m.code, m.rows) for m in pasted("".join(lines)).messages] == [("short-rows", (1201,))]
    lines[1200], lines[1210] = '1199,1,2,"a\n', '1209,1,2,a"\n'
    (message,) = pasted("".join(lines)).messages
    assert (message.code, message.rows) == ("rows-in-a-cell", (1201,))


@pytest.mark.parametrize("row", [500, 777, 1000])
@pytest.mark.parametrize("more", [",x", ",NA", ",,x", ",x,y,z"])
def test_a_long_row_is_found_anywhere_in_a_large_file(large, row, more):
    lines = large.to_csv(index=False).splitlines()
    lines[row + 1] += more
    with pytest.raises(treestrap.InputError, match=f"Row {row + 2} "):
        pasted("\n".join(lines))


def test_separators_at_the_ends_of_late_rows_add_nothing(large):
    lines = large.to_csv(index=False).splitlines()
    lines[1200:] = (line + "," * (at // 100) for at, line in enumerate(lines[1200:]))
    table = pasted("\n".join(lines))
    assert (table["n"].numbers.tolist(), table.messages) == (large["n"].tolist(), ())


def test_a_doubtful_number_far_down_a_large_file_is_not_guessed(large):
    large.loc[1590, "n"] = "1.234"
    table = pasted(large.drop(columns="kg").to_csv(index=False, sep=";"))
    assert [(d.code, d.message.rows) for d in table["n"].doubts] == [("ambiguous-number", (1592,))]


def test_an_infinity_far_down_a_large_file_is_pointed_out(large):
    large.loc[1590, "kg"] = "inf"
    assert pasted(large.to_csv(index=False))["kg"].doubts[0].message.rows == (1592,)


def test_a_large_file_reports_its_progress(large):
    work = delimited.reading_text(large.to_csv(index=False).encode(), "t", Choices(), None)
    shares = [progress.done / progress.total for progress in work]
    assert len(shares) > 4
    assert 0 < min(shares) < max(shares) <= 1


def test_a_header_repeated_far_down_is_left_out(large):
    text = large.to_csv(index=False)
    assert len(pasted(text + text)) == 3200


@given(st.text('ab,"\n é', max_size=40))
@example('5 6",a,"b\nc"\nd')  # a stray quotation mark hides the one that opens a cell
@example('a,"b,""\n""c"\n\nd\ne')
def test_rows_are_counted_and_read_alike(text):
    text = "," * 41 + "\n" + text + 'a"\n'  # closes a cell that is still open
    expected = list(separators.whole_rows(io.StringIO(text, newline=""), ","))
    widths = finish(text_rows.row_widths(text.encode(), ",", None, "t"))
    columns = finish(text_rows.columns_of(text.encode(), ",", widths, 0))
    cells = [[column[row] for column in columns[:width]] for row, width in enumerate(widths)]
    assert cells == expected


def test_old_mac_line_ends_shift_no_cell_of_a_file_with_spaces():
    table = pasted("kg n\r 61 2\r  70 3\r 55 4\r")
    assert list(table["n"].numbers) == [2, 3, 4]


def test_a_padded_code_far_down_keeps_the_column_from_being_numbers(large):
    large.loc[1590, "coupon"] = "0012"
    assert len(pasted(large.to_csv(index=False))["coupon"].levels) == 1600


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_cells_of_several_lines_keep_their_rows(large, end):
    large["kind"] = [f'{n},"{n}",{end}{end}more' for n in range(len(large))]
    table = pasted(large.to_csv(index=False, lineterminator=end))
    assert table["kind"].cells.tolist() == large["kind"].str.replace(end, "\n").tolist()
    assert (table.lines[-1], table["n"].cell(1599)) == (1601, "4797")


def test_serial_numbers_keep_their_zeros(large):
    large["n"] = [f"{n:06}" for n in range(len(large))]
    column = pasted(large.to_csv(index=False))["n"]
    assert (column.cells.tolist(), column.numbers[12]) == (large["n"].tolist(), 12)


def test_repeated_codes_keep_their_zeros(large):
    large["kind"] = ["007"] * 1000 + ["07", "7"] * 300
    assert pasted(large.to_csv(index=False))["kind"].cells.tolist() == large["kind"].tolist()


@pytest.fixture
def numbered(large):
    """Chains of 20, with IDs such as 3.1 and 3.10 in columns whose names tell nothing."""
    large["no"] = [f"{n // 20 + 1}.{n % 20 + 1}" for n in range(len(large))]
    large["by"] = large["no"].shift().where(large.index % 20 > 0, "")
    return large


@pytest.mark.parametrize("is_saved", [False, True])
def test_ids_that_look_like_decimals_stay_apart(numbered, is_saved):
    table = pasted(numbered.to_csv(index=False).replace("\n7,", "\n\n7,"))
    table = table_from_data(table_to_data(table)) if is_saved else table
    survey = build_survey(table, Design(id="no", recruiter="by"))
    assert recruiters(survey) == {no: by or None for no, by in numbered[["no", "by"]].values}
    np.testing.assert_array_equal(table["kg"].numbers, numbered["kg"])


def test_a_correction_is_not_made_for_an_id_of_the_same_value(numbered):
    step = Correct(row=RowKey(key=(("no", "3.10"),)), column="kind", was="a", value="b")
    table, design = pasted(numbered.to_csv(index=False)), Design(id="no", no_links=True)
    assert build_survey(table, design, [step]).table["kind"].cells[[40, 49]].tolist() == ["a", "b"]
    table = pasted(numbered.drop(49).to_csv(index=False))
    assert build_survey(table, design, [step]).table["kind"].cell(40) == "a"


def test_a_row_without_an_id_is_found_again_by_its_cells(large):
    large = large.astype({"kg": float})
    large.loc[1590, "n"] = "NA"
    table = pasted(large.to_csv(index=False, sep=";", decimal=","))
    for row in (9, 1590):  # 1,125 has two meanings
        assert RowKey.at(table, row, ()).candidates(table).tolist() == [row]


def test_another_decimal_mark_can_be_chosen_for_one_column(large):
    large["kg"] = "1.125"
    column = pasted(large.to_csv(index=False))["kg"]
    assert (column.numbers[0], column.noted(decimal=",").numbers[0]) == (1.125, 1125)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_far_down_is_read(encoding, tmp_path):
    text = "n,status\n" + "1,local\n" * 100_000 + "2,déplacée\n" * 20
    (path := tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert "déplacée" in read(path)["status"].levels


@pytest.mark.parametrize("shift", range(4))
def test_utf8_is_known_wherever_its_sample_ends(shift):
    raw = ("a" * shift + "n,word\n" + "1,ж語語語語\n" * 30_000).encode()
    assert finish(delimited.reading_text(raw, "t", Choices(), None))["word"].levels == (
        "ж語語語語",
    )


def test_a_late_row_in_another_encoding_shows_in_the_guess(tmp_path):
    raw = b"n,city\n" + "1,Zürich\n".encode() * 100_000 + "3,Genève\n".encode("cp1252")
    (path := tmp_path / "t.csv").write_bytes(raw)
    assert [message.code for message in read(path).messages] == ["guessed-encoding"]
    with pytest.raises(treestrap.InputError, match="encoding utf-8"):
        read(path, encoding="utf-8")
