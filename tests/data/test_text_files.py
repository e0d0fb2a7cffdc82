"""Text files as people save them give the table that a clean one gives, or say why not."""

import pandas as pd
import pytest

import treestrap
from data_parts import pasted, read, survey_of
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.data.choices import Choices
from treestrap.data.readers import delimited, limits
from treestrap.output.writers.weighted_data import save_weighted_data

CLEAN = "id,city,kg\n1,Zürich,61.5\n2,Montréal,70.25\n3,Zürich,58\n4,Besançon,1066.5\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SAME = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": EUROPEAN.encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n").encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "no last line end": CLEAN.rstrip().encode(),
    "bars": CLEAN.replace(",", "|").encode(),
    "spaces": CLEAN.replace(",", "  ").encode(),
    "spaces after commas": CLEAN.replace(",", ", ").encode(),
    "sep line": f"sep=;\n{EUROPEAN}".encode(),
    "title": f"Survey of 2024\n\n{CLEAN}".encode(),
    "title with a comma": f"Survey, first round\n{CLEAN}".encode(),
    "title as wide as the header": f"Survey, Lviv, 2024\n{CLEAN}".encode(),
    "wide title set apart": f"Survey;Lviv;March\n\n{EUROPEAN}".encode(),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "padded title": f"Survey;;\nMade by;the field team;\n;;\n{EUROPEAN}".encode(),
    "empty rows": CLEAN.replace("\n2", "\n\n,,\n2").encode(),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()).encode(),
    "separators at the ends of rows": CLEAN.replace("5\n", "5,,,\n").encode(),
    "thousands": CLEAN.replace("1066.5", '"1,066.5"').encode(),
    "European thousands": EUROPEAN.replace("1066", "1.066").encode(),
    "spaced thousands": EUROPEAN.replace("1066", "1\u00a0066").encode(),
    "units": CLEAN.replace("5\n", "5 kg\n").encode(),
    "a row of units": CLEAN.replace("kg\n", "kg\nnumber,name,kilograms\n").encode(),
    "one unit": CLEAN.replace("kg\n", "kg\n,,kilograms\n").encode(),
    "dashes for units": CLEAN.replace("kg\n", "kg\n-,,-\n").encode(),
    "cells guarded from Excel": CLEAN.replace("Zürich", '="Zürich"')
    .replace("58", '="58"')
    .encode(),
    "Qualtrics' three headers": CLEAN.replace(
        "kg\n", "kg\nid,Your city,Your weight\n" + ",".join(['"{""ImportId"":""Q""}"'] * 3) + "\n"
    ).encode(),
    "header again": CLEAN.replace("\n3", "\nid,city,kg\n3").encode(),
    "total and footnote": f"{CLEAN}Total,,1256.25\n\nSource: the field team\n".encode(),
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_reads_as_the_clean_one(name, tmp_path):
    (path := tmp_path / "table.csv").write_bytes(SAME[name])
    table = read(path)
    assert list(table.columns) == ["id", "city", "kg"]
    assert table["kg"].numbers.tolist() == [61.5, 70.25, 58, 1066.5]
    assert table["city"].levels == ("Besançon", "Montréal", "Zürich")


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    table = pasted('sep=;\nTitle\n\nid;note\n1;"two\nlines"\n\n2;b\n')
    assert table.lines.tolist() == [4, 6]


@pytest.mark.parametrize(
    "text",
    [
        "kg\n61,5\n70,25\n58\n",
        'kg\n"61,5"\n"70,25"\n58\n',
        "Body weights\n\nkg\n61,5\n70,25\n58\n",
        "Weight, kg\n61,5\n70,25\n58\n",
        "kg\n61.5\n\n70.25\n58",
    ],
)
def test_one_column_keeps_its_decimals(text):
    (column,) = pasted(text).columns.values()
    assert column.numbers.tolist() == [61.5, 70.25, 58]


def test_two_columns_of_whole_numbers_are_not_one_with_decimals():
    assert pasted("a,b\n61,5\n70,25\n")["b"].numbers.tolist() == [5, 25]
    assert pasted('a,b\n1,6"\n3,70\n')["a"].numbers.tolist() == [1, 3]


def test_a_header_with_a_gap_is_still_the_header():
    assert list(pasted("id,,city\n1,x,Rome\n2,y,Oslo\n").columns) == ["id", "Column 2", "city"]
    assert list(pasted(",kg\n1,60\n2,70\n").columns) == ["Column 1", "kg"]


def test_an_empty_first_row_of_data_does_not_make_the_header_a_title():
    assert len(pasted("status\n\nlocal\nlocal\ndisplaced\n")["status"]) == 3


def test_rs_row_numbers_are_told_from_unquoted_decimal_commas():
    assert pasted('"a","b"\n"1",5,6\n"2",7,8\n')["a"].numbers.tolist() == [5, 7]
    with pytest.raises(treestrap.InputError, match="more cells than the header"):
        pasted("no,kg\n1,61,5\n2,70,2\n")


@pytest.mark.parametrize("word", ["où", "≥5", "ж", "نعم"])
def test_short_words_in_utf8_are_not_taken_for_another_encoding(word):
    raw = ("a;b\n" + f"1;{word}\n" * 300).encode()
    assert finish(delimited.reading_text(raw, "t", Choices(), None))["b"].levels == (word,)


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("cp1252", word) for word in ("déplacé", "Zürich", "não", "niño", "âge")]
    + [("cp1251", word) for word in ("Київ", "так", "ВПО")],
)
def test_a_guessed_encoding_is_shown_on_the_files_own_words(encoding, word):
    rows = (f"{n},{n // 2},Paris,{word if n % 7 < 2 else 'local'}\n" for n in range(300))
    raw = ("id,recruiter,city,status\n" + "".join(rows)).encode(encoding)
    guessed = finish(delimited.reading_text(raw, "t", Choices(), None))
    (as_read,) = set(guessed["status"].levels) - {"local"}
    (said,) = guessed.messages
    assert (said.code, said.values["values"]) == ("guessed-encoding", f"“{as_read}”")
    chosen = finish(delimited.reading_text(raw, "t", Choices(encoding=encoding), None))
    assert (word in chosen["status"].levels, chosen.messages) == (True, ())


def test_a_file_without_a_header_loses_no_row():
    assert pasted("1\t5\n2\t7\n")["Column 2"].numbers.tolist() == [5, 7]
    assert pasted("23\tm\n45\tf\n28\tm\n")["Column 1"].numbers.tolist() == [23, 45, 28]
    assert list(pasted("sex\t2024\nm\t45\nf\t28\n").columns) == ["sex", "2024"]


def test_columns_of_one_name_are_both_kept():
    table = pasted("a,a\nx,1\ny,2\n")
    assert table["a (2)"].numbers.tolist() == [1, 2]
    assert table.messages[0].code == "duplicate-column"


def test_choices_overrule_what_would_be_found(tmp_path):
    (path := tmp_path / "t.txt").write_bytes("a:b\nmiasto:kg\nŁódź:1.234\n".encode("cp1250"))
    table = read(path, encoding="windows-1250", separator=":", header_row=2, decimal=",")
    assert (table["miasto"].levels, table["kg"].numbers[0]) == (("Łódź",), 1234)


@pytest.mark.parametrize(
    "text", ["a;b\nx;1.234\ny;987\n", "a\tb\nx\t1.234\ny\t987\n", 'a,b\nx,"1,234"\ny,987\n']
)
def test_a_number_with_two_meanings_stops_the_analysis(text, tmp_path):
    (path := tmp_path / "t.csv").write_text(text)
    with pytest.raises(treestrap.InputError, match=r"1.234.*row 2.*decimal mark"):
        treestrap.estimate(path, "mean", of="b")
    assert {read(path, decimal=mark)["b"].numbers[0] for mark in ".,"} == {1.234, 1234}


def test_a_number_with_two_meanings_is_exported_as_it_is_written(tmp_path):
    survey = survey_of(pd.DataFrame({"x": ["2,037", "1.5", "1,5"]}))
    save_weighted_data(survey, analysis_of(statistic="mean"), tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx")["x"].cell(0) == "2,037"


def test_a_chosen_decimal_mark_overrules_the_cells():
    assert pasted("a;b\nx;2.037\ny;1250.50\n", decimal=",")["b"].numbers.tolist() == [2037, 1250.5]


def test_another_column_settles_the_decimal_mark():
    assert pasted("a;b\n0,5;1.234\n2,5;987\n")["b"].numbers[0] == 1234
    assert pasted("a;b\n0.5;1.234\n2.5;987\n")["b"].numbers[0] == 1.234
    assert pasted("a;b\n0,5;1.234\n2;987\n")["b"].is_in_doubt  # one cell may be a slip


@pytest.mark.parametrize(
    ("content", "code", "named"),
    [
        (b"", "empty", "t.csv"),
        (b"\n , \n", "empty", "t.csv"),
        (b"a,b\n", "empty", "t.csv"),
        (bytes(range(256)) * 4, "not-a-table", "t.csv"),
        (b"a,b,c\n1,2,3\n4,5,6\n7,8", "truncated", "4"),
        (b'a,b\n1,x\n2,"y\n3,z\n', "open-quote", "row 3"),
        (b"a,b\n1,x\n2,y,z\n3,w\n4,v\n", "long-row", "Row 3"),
        (b"PK\x03\x04 and no more", "unreadable", "t.csv"),
        (b'{"a": [1, 2],\n "b": [3, 4]}', "not-a-table", "t.csv"),
        (b"%PDF-1.4\n1 0 obj\n", "not-a-table", "t.csv"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, code, named, tmp_path):
    (path := tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(treestrap.InputError, match=named) as caught:
        read(path)
    assert caught.value.message.code == code


def test_an_open_quote_in_a_large_file_is_named_by_its_row():
    with pytest.raises(treestrap.InputError, match="row 3 is never closed"):
        pasted('a,b\n1,x\n2,"y\n' + "3,z\n" * 200_000)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "gone.csv", tmp_path):
        with pytest.raises(treestrap.InputError, match="cannot be opened"):
            read(path)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "short-rows"),
        ('a,b\n0,v\n1,"x\n2,y\n3,z"\n4,w\n', "rows-in-a-cell"),
    ],
)
def test_a_misshapen_row_is_pointed_out(text, code):
    (message,) = pasted(text).messages
    assert (message.code, message.rows) == (code, (3,))


def test_the_limits_are_refused(tmp_path):
    path = tmp_path / "t.csv"
    for content, named in (
        (b"a\n" + b"1\n" * (limits.MOST_ROWS + 100), "5,000,000 rows"),
        (b"a," * 5000 + b"b\n" + b"1," * 5000 + b"2\n", "5,001 columns"),
    ):
        path.write_bytes(content)
        with pytest.raises(treestrap.InputError, match=named):
            read(path)
    with path.open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)  # sparse: it takes no room
    with pytest.raises(treestrap.InputError, match="1 GB"):
        read(path)


def test_a_last_seed_with_only_an_id_is_no_footnote():
    assert len(pasted("id,recruiter\nP1,Seed one\nSeed one,\n")) == 2
    assert len(pasted("id,recruiter\nP1,P2\nSee the notes,\n")) == 1
