"""Joining files by a key. The expected values are from pandas or can be read off the files."""

import json
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import treestrap
from treestrap.cli import main
from treestrap.core.messages import InputError
from treestrap.core.work import finish
from treestrap.data.links.findings import Edit
from treestrap.project.file import load_project, save_project
from treestrap.project.rerun import replacing
from treestrap.project.tables import table_from_data, table_to_data
from treestrap.scripting.opening import open_script
from treestrap.study.repairs import edited

PEOPLE = "id,code,age\n1,A1,20\n2,A2,31\n3,A3,42\n4,,53\n5,A5,24\n6,A6,35\n7,A7,46\n"
LAB = "sample,load\nA3,30\n a1 ,10\nA2,20\nZ9,90\nA6,60\nA7,70\n,77\n"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("people.csv", PEOPLE)
    write("lab.csv", LAB)


def write(name, text):
    Path(name).write_text(text, "utf-8")


def joined(**options):
    return open_script("people.csv", {"join": "lab.csv", "join_on": "code=sample"} | options)


def loads(survey):
    return survey.column("load").cells.tolist()


def said(survey, code):
    (message,) = [each for each in survey.audit if each.code == code]
    return message


def command(words):
    return CliRunner().invoke(main, words.split())


ESTIMATE = "estimate people.csv mean --of load --join lab.csv --join-on code=sample --format json"


def test_both_sides_are_accounted_for():
    survey = joined().survey
    assert loads(survey) == ["10", "20", "30", "", "", "60", "70"]
    assert said(survey, "join-not-found").rows == (5, 6)
    assert "Z9 and (no key) (rows 5 and 8)" in said(survey, "join-unused").text
    assert not any("Z9" in m.anonymous_text or "A5" in m.anonymous_text for m in survey.audit)


def test_a_result_says_how_many_were_joined():
    result = treestrap.estimate(
        "people.csv", "mean", of="load", join="lab.csv", join_on="code=sample"
    )
    assert result.rows[0].estimate == 38
    assert any("joined to 5 of the 7 rows" in each.text for each in result.messages)


def test_marks_for_no_value_do_not_match_each_other():
    write("people.csv", PEOPLE.replace("4,,", "4,NA,"))
    write("lab.csv", LAB.replace(",77", "NA,77"))
    assert loads(joined().survey)[3] == ""


def test_zeros_that_a_spreadsheet_dropped_still_match():
    write("people.csv", "code,age\n001,20\n002,30\n003,41\n")
    write("lab.csv", "sample,load\n3.0,35\n1.0,10\n2.0,20\n")
    assert loads(joined().survey) == ["10", "20", "35"]


@pytest.mark.parametrize(("repeats", "load"), [("first", "20"), ("last", "25"), ("none", "")])
def test_rows_that_differ_for_a_key_are_refused_until_settled(repeats, load):
    write("lab.csv", LAB + "A2,25\nA3,30\nZ9,91\n")
    with pytest.raises(InputError, match=r"same key: A2 \(rows 4 and 9\)"):
        joined()
    survey = joined(join_repeats=repeats).survey
    assert loads(survey) == ["10", load, "30", "", "", "60", "70"]
    assert "A3" in said(survey, "join-copies").text


def test_one_result_for_two_people_waits_for_a_word():
    write("people.csv", PEOPLE.replace("A5", "A1"))
    refused = command(ESTIMATE)
    assert refused.exit_code == 2
    assert "same key more than once: A1" in refused.output
    assert command(ESTIMATE + " --accept").exit_code == 0


def test_a_list_can_be_joined_by_a_joined_column_and_overwrites_nothing():
    write("lab.csv", "sample,place\nA1,N\nA2,N\nA3,S\nA5,S\nA6,S\n")
    write("places.csv", "place,age\nS,2\nN,1\n")
    survey = joined(join=["lab.csv", "places.csv"], join_on=["code=sample", "place"]).survey
    assert survey.column("age (places)").cells.tolist() == ["1", "1", "2", "", "2", "2", ""]
    assert survey.column("age").cell(0) == "20"
    assert not survey.doubts


def test_a_key_that_matches_nobody_is_refused():
    with pytest.raises(InputError, match="No key in “sample”"):
        joined(join_on="age=sample")


def test_a_corrected_key_finds_its_row_even_when_renamed():
    script = joined()
    study = script.study.renamed("code", "coupon").renamed("load", "copies")
    edits = (Edit(4, "coupon", "Z9"), Edit(0, "coupon", "B1"), Edit(1, None))
    survey = edited(study, study.prepare(script.table), *edits).prepare(script.table)
    assert survey.column("copies").cells.tolist() == ["", "30", "", "90", "60", "70"]
    assert "Z9" not in said(survey, "join-unused").text


def test_another_round_with_the_same_keys_gets_nothing_from_the_file():
    write("earlier.csv", "id,code,age,load\n1,A1,50,\n2,A2,60,5\n")
    assert loads(joined(add_round="earlier.csv").survey)[-2:] == ["", "5"]


def test_a_project_keeps_the_join_and_picks_up_newer_files(tmp_path):
    assert command(ESTIMATE + " --save p.treestrap").exit_code == 0
    project = load_project(tmp_path / "p.treestrap")
    assert said(project.study.prepare(project.table), "join-not-found").rows == (5, 6)
    (tmp_path / "new").mkdir()
    shutil.copy("people.csv", "new")
    assert "also needs lab.csv" in command("run p.treestrap --data new/people.csv").output
    write("new/lab.csv", LAB + "A5,50\n")
    write("other.csv", LAB + "A5,110\n")
    for more, mean in (("", 40), ("--join other.csv", 50)):
        outcome = command(f"run p.treestrap --data new/people.csv --format json {more}")
        assert f'"estimate": {mean}.0' in json.dumps(json.loads(outcome.stdout))

    save_project(project.as_template(), tmp_path / "t.treestrap")
    with zipfile.ZipFile("t.treestrap") as archive:
        everything = "".join(archive.read(name).decode() for name in archive.namelist())
    assert tmp_path.name not in everything
    assert "Z9" not in everything
    filled = finish(replacing(load_project(tmp_path / "t.treestrap"), tmp_path / "new/people.csv"))
    assert loads(filled.survey)[4] == "50"


def test_a_joined_file_is_never_overwritten(tmp_path):
    assert command(ESTIMATE + " --save p.treestrap").exit_code == 0
    assert command(ESTIMATE + " --out lab.csv").exit_code == 2
    assert command("run p.treestrap --out lab.csv").exit_code == 2
    assert (tmp_path / "lab.csv").read_text() == LAB


def test_the_study_agrees_with_pandas(shared):
    folder = shared / "study"
    options = {"join": folder / "lab_2026.csv", "join_on": "entry/coupon_in=coupon"}
    survey = open_script(folder / "round_2026.xlsx", options).survey
    expected = pd.read_excel(folder / "round_2026.xlsx", engine="openpyxl").merge(
        pd.read_csv(folder / "lab_2026.csv", dtype=str),
        how="left",
        left_on="entry/coupon_in",
        right_on="coupon",
    )
    for name in ("hiv_final", "viral_load"):
        assert survey.column(name).cells.tolist() == expected[name].fillna("").tolist()


def test_a_dataframe_is_joined():
    lab = pd.DataFrame({"sample": ["A2", "A1"], "load": [20, 10]})
    assert loads(joined(join=lab).survey)[:3] == ["10", "20", ""]


def test_each_round_has_its_own_file_with_its_own_account(tmp_path):
    write("later.csv", "id,Code,age\n1,A1,21\n2,A2,32\n")
    write("later lab.csv", "sample,load\nA2,222\nQ7,1\n")
    files = {"join": ["lab.csv", "later lab.csv"], "join_to": ["people.csv", "later.csv"]}
    script = joined(add_round="later.csv", **files)
    table = table_from_data(table_to_data(script.table))
    survey = script.study.prepare(table)
    assert loads(survey) == ["10", "20", "30", "", "", "60", "70", "", "222"]
    assert [m.rows for m in survey.audit if m.code == "join-not-found"] == [(5, 6), (10,)]
    corrected = edited(script.study, survey, Edit(7, "code", "Q7")).prepare(table)
    assert loads(corrected)[-2:] == ["1", "222"]


def test_ids_that_rounds_reuse_are_not_taken_for_a_list():
    write("people.csv", "year,code\n2023,A2\n2023,A3\n2026,A2\n2026,A3\n")
    assert "join-shared-key" in [d.code for d in joined(id="code", round="year").survey.doubts]
