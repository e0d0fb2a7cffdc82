"""Recorded steps, on the file that they were made for and on a newer one."""

import numpy as np
import pandas as pd
import pytest

import treestrap
from data_parts import LINKS, doubts, found, pasted, read, recruiters, refusal
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.links.findings import Edit
from treestrap.data.readers.source import Source
from treestrap.data.steps import Band, Condition, DeclareMissing, Filter, Recode, SetType, YesNo
from treestrap.scripting.opening import open_study
from treestrap.study.points import answer_label, points_of
from treestrap.study.repairs import edited, repairs
from treestrap.study.report_plan import Pick, ReportPlan
from treestrap.study.settling import Reply, accepted, settled
from treestrap.study.study import Study

TEXT = "id,recruiter,age,town\n1,,20,Oslo\n2,1,35,Rome\n3,2,999,Bari\n4,3,50,Oslo\n5,,24,\n"
STUDY = Study(source=Source(path=""), design=Design(**LINKS))
ITALY = Recode(column="town", categories=(("Rome", "Italy"), ("Oslo", "Norway"), ("Bari", "Italy")))
IN_OSLO = Condition(column="town", values=("Oslo",))


def prepared(*steps, text=TEXT):
    return STUDY.with_steps(*steps).prepare(pasted(text))


def test_categories_are_merged_and_the_first_is_the_reference():
    town = prepared(ITALY).column("town")
    assert (town.levels, town.codes.tolist()) == (("Italy", "Norway"), [1, 0, 0, 1, -1])
    flipped = Recode(column="town", categories=(("Norway", "Norway"), ("Italy", "Italy")))
    assert prepared(ITALY, flipped).column("recruiter:town").levels == ("Norway", "Italy")


def test_a_band_carries_its_columns_warning_until_the_code_is_declared():
    band = Band(column="age", name="band", cuts=(35, 21))
    assert prepared(band).column("band").doubts[0].code == "missing-codes"
    made = prepared(band, DeclareMissing(columns="age", codes=("999",))).column("band")
    assert made.cells.tolist() == ["under 21", "35 or more", "", "35 or more", "21 to 34"]
    assert made.doubts == ()


def test_a_yes_no_column_leaves_missing_answers_missing():
    made = prepared(YesNo(name="north", condition=IN_OSLO)).column("north")
    assert made.cells.tolist() == ["yes", "no", "no", "yes", ""]


def test_a_type_can_be_changed():
    assert prepared(SetType(columns="age", kind="category")).column("age").levels[-1] == "999"


def test_a_filter_keeps_the_trees():
    survey = prepared(Filter(condition=IN_OSLO))
    assert (survey.included.tolist(), survey.seed_count) == ([True, False, False, True, False], 2)
    assert recruiters(survey)["4"] == "3"
    assert survey.column("recruiter:town").cell(3) == "Bari"


def test_a_filter_can_use_the_wave_and_reaches_the_analysis(cases):
    later = Filter(condition=Condition(column="wave", test="≥", values=("2",)))
    survey = STUDY.with_steps(later).prepare(read(cases / "respondents.csv"))
    result = finish(analysis_of(statistic="mean", of="weight_kg", replicates=50).analysing(survey))
    assert result.rows[0].estimate == pytest.approx(np.mean([71.5, 59, 64.25, 68, 73.5]))
    assert "filtered" in [message.code for message in result.messages]


def test_a_filter_on_an_id_does_not_put_it_in_reports():
    step = Filter(condition=Condition(column="id", test="is not", values=("X71",)))
    for text in (TEXT + "X71,5,30,Oslo\n", TEXT):
        (message,) = prepared(step, text=text).messages
        assert "X71" not in message.anonymous_text + step.summary.anonymous_text


def test_a_step_on_one_of_paired_columns_reaches_its_twin(cases):
    study = Study(source=Source(path=""), design=Design(id="respondent", recruiter="recruiter"))
    step = Recode(column="respondent_status", categories=(("local", "L"), ("displaced", "D")))
    survey = study.with_steps(step).prepare(read(cases / "edges_with_status.csv"))
    assert survey.column("recruiter_status").levels == ("L", "D")
    assert survey.column("respondent_status").known.all()


def test_a_rename_keeps_the_choices_made_for_the_report():
    report = ReportPlan(picks=[Pick(key="methods", included=False)], colour_trees_by="a")
    renamed = Study(source=Source(path="a.csv"), report=report).renamed("a", "b").report
    assert renamed == report.changed(colour_trees_by="b")


def test_a_rename_carries_everything_with_it():
    analysis = analysis_of(statistic="linear", of="age", on=("town*recruiter:age", "ages"))
    study = STUDY.changed(analyses=(analysis, analysis_of("mean", between=("age", "age", "1"))))
    study = edited(study, prepared(), Edit(2, "age", "41"))
    study = study.with_steps(Band(column="age", name="band", cuts=(30,)))
    renamed = study.renamed("age", "x").renamed("x", "years").renamed("id", "who")
    renamed = renamed.renamed("band", "age")
    assert renamed.analyses[0].on == ("town*recruiter:years", "ages")
    assert renamed.analyses[1].between == ("years", "age", "1")
    survey = renamed.prepare(pasted(TEXT))
    assert list(survey.table.columns) == ["who", "recruiter", "years", "town", "age"]
    assert (survey.column("years").cell(2), survey.audit) == ("41", ())
    assert Study.model_validate_json(renamed.model_dump_json()) == renamed
    assert study.renamed("id", "who").without_step(2) == study


def test_a_correction_follows_the_id_and_leaves_the_table_as_read():
    study = edited(STUDY, prepared(), Edit(2, "age", "41"))
    header, *rows = TEXT.splitlines()
    table = pasted("\n".join([header, "6,5,30,Oslo", *reversed(rows)]))
    assert study.prepare(table).column("age").numbers.tolist() == [30, 24, 50, 41, 35, 20]
    assert table["age"].cell(3) == "999"
    assert study.with_steps(ITALY).as_template().steps == (ITALY.changed(is_complete=False),)


def test_without_an_id_a_correction_follows_the_rows_content():
    plain, table = Study(source=Source(path="")), pasted("a,b\nx,1\ny,1\nx,2\n")
    study = edited(plain, plain.prepare(table), Edit(2, "b", "7"))
    assert study.prepare(pasted("a,b\nx,2\nz,2\nx,1\n")).column("b").numbers.tolist() == [7, 2, 1]


def test_an_id_column_is_followed_although_there_are_no_links():
    plain = Study(source=Source(path=""))
    study = edited(plain, plain.prepare(pasted("ID,a,b\n1,x,1\n2,y,1\n")), Edit(1, "b", "7"))
    assert study.prepare(pasted("ID,a,b\n2,z,1\n1,x,1\n")).column("b").numbers.tolist() == [7, 1]


def test_a_header_in_other_capitals_still_fits():
    study = edited(STUDY, prepared(), Edit(2, "age", "41")).with_steps(ITALY).renamed("id", "who")
    header, rows = TEXT.split("\n", 1)
    survey = study.prepare(pasted(f"{header.upper()}\n{rows}"))
    assert (survey.audit, survey.column("Age").cell(2)) == ((), "41")
    assert survey.column("recruiter:TOWN") is survey.column("recruiter:town")


def test_a_correction_reaches_a_second_file(cases):
    links = {"path": str(cases / "two_files_links.csv")}
    table = read(cases / "two_files_people.csv", links=links)
    study = STUDY.changed(design=Design(**LINKS, links_id="respondent"))
    study = edited(study, study.prepare(table), Edit(3, "recruiter", "2"), Edit(4, "degree", "9"))
    survey = study.renamed("recruiter", "by").renamed("id", "who").prepare(table)
    assert (recruiters(survey)["4"], survey.column("degree").cell(4)) == ("2", "9")


@pytest.mark.parametrize(
    ("newer", "severity", "ages"),
    [
        (TEXT.replace("999", "41"), "note", 41),
        (TEXT.replace("999", "42"), "warning", 42),
        (TEXT.replace("3,", "7,"), "warning", 999),
    ],
)
def test_a_correction_that_no_longer_fits_is_not_applied(newer, severity, ages):
    survey = edited(STUDY, prepared(), Edit(2, "age", "41")).prepare(pasted(newer))
    assert found(survey)["stale-row-step"].severity == severity
    assert survey.column("age").numbers[2] == ages


@pytest.mark.parametrize("newer", [TEXT.replace("town", "city"), TEXT.replace("Oslo", "Bergen")])
def test_a_filter_that_no_longer_fits_stops_the_analyses(newer):
    study = STUDY.with_steps(Filter(condition=IN_OSLO))
    survey = study.prepare(pasted(newer))
    (message,) = survey.messages
    assert (message.code, message.severity) == ("stale-step", "error")
    assert [repair.study() for repair in repairs(message, study, survey)] == [STUDY]


def test_a_new_category_is_kept_and_pointed_out():
    town = prepared(ITALY, text=TEXT + "6,5,30,Pisa\n").column("town")
    assert town.levels == ("Italy", "Norway", "Pisa")
    assert [(d.code, d.message.rows) for d in town.doubts] == [("new-category", (7,))]


def test_a_design_column_that_has_gone_is_an_error_not_a_crash():
    survey = prepared(text=TEXT.replace("recruiter", "by"))
    assert (survey.forest, survey.messages[0].code) == (None, "missing-column")


@pytest.mark.parametrize(
    ("cells", "label", "numbers"),
    [
        ("20 21 22 24 999", "Count as missing", [20, 21, 22, 24]),
        ("20 21 22 24 999", "Keep as real answers", [20, 21, 22, 24, 999]),
        ("20 21 22 24 ask", "Count as missing", [20, 21, 22, 24]),
        ("1 1 1 2 2 2 ask ask", "Count as missing", [1, 1, 1, 2, 2, 2]),
        ("1,500 20", "The decimal mark is a comma", [1.5, 20]),
        ("02/01/1970 03/01/1970", "The day comes first", [1, 2]),
    ],
)
def test_one_click_settles_a_columns_message(cells, label, numbers):
    study = Study(source=Source(path=""))
    table = pasted("a\tx\n" + "".join(f"a{n}\t{cell}\n" for n, cell in enumerate(cells.split())))
    survey = study.prepare(table)
    (point,) = points_of(survey.open_doubts)
    (answer,) = [each for each in point.answers if answer_label(point, each).text == label]
    x = settled(study, survey, point, Reply(answer)).prepare(table).column("x")
    assert (x.numbers[x.known].tolist(), doubts(x)) == (numbers, [])


def test_codes_can_still_be_declared_missing_once_their_column_is_recoded():
    study, table = open_study(pd.DataFrame({"smokes": [1, 2] * 20 + [9, 9]}), {})
    study = study.with_steps(Recode(column="smokes", categories=[("1", "yes"), ("2", "no")]))
    assert accepted(study, table)[0].prepare(table).column("smokes").levels == ("yes", "no")


SWAPPED = Recode(column="x", categories=(("3", "1"), ("2", "2"), ("1", "3")))


def test_a_code_declared_missing_after_recoding_is_the_new_one():
    study = Study(
        source=Source(path=""), steps=(SWAPPED, DeclareMissing(columns="x", codes=("3",)))
    )
    assert study.prepare(pasted("x\n1\n2\n3\n")).column("x").known.tolist() == [False, True, True]


def test_a_recoded_cell_is_corrected_to_what_was_typed():
    study, table = Study(source=Source(path=""), steps=(SWAPPED,)), pasted("x\n1\n2\n3\n")
    study = edited(study, study.prepare(table), Edit(0, "x", "1"), Edit(1, "x", "3"))
    assert study.prepare(table).column("x").cells.tolist() == ["1", "3", "1"]


def test_typed_numbers_follow_the_files_decimal_mark():
    x = pasted("n;x\n1;2.500\n2;1,125\n3;3.100,5\n4;9.999\n5;0,5\n")["x"]
    for test, typed, rows in (
        ("≥", "2.500", [0, 2, 3]),
        ("≤", "1,125", [1, 4]),
        ("is", "2.500", [0]),
    ):
        holds = Condition(column="x", test=test, values=(typed,)).holds(x)
        assert np.flatnonzero(holds).tolist() == rows
    assert x.noted(missing=("9.999",)).known.tolist() == [True, True, True, False, True]


@pytest.mark.parametrize(
    ("test", "typed", "rows"),
    [
        ("≤", "2024-03-31", [0, 1]),
        (">", "2024-03-31", [2]),
        ("is", "2024-03-31", [1]),
        ("is not", "2024-03-31", [0, 2]),
        (">", "2024-03-31 09:00", [1, 2]),
    ],
)
def test_a_day_holds_all_its_times(test, typed, rows):
    when = pasted("when\n2024-03-30 23:00\n2024-03-31 10:30\n2024-04-01 00:00\n")["when"]
    holds = Condition(column="when", test=test, values=(typed,)).holds(when)
    assert np.flatnonzero(holds).tolist() == rows


def test_a_typed_date_follows_the_columns_order():
    when = pasted("when\n05/03/2024\n25/03/2024\n03/05/2024\n")["when"]
    holds = Condition(column="when", values=("05/03/2024",)).holds(when)
    assert holds.tolist() == [True, False, False]


def test_a_predictor_of_codes_becomes_categories_with_one_click():
    frame = pd.DataFrame({"kg": range(30), "race": [1, 2, 3] * 10})
    assert refusal(frame, "linear", of="kg", on=["race"]).code == "numbers-as-slope"
    result = treestrap.estimate(frame, "linear", of="kg", on=["race"], replicates=20, accept=True)
    assert [row.estimate for row in result.rows] == pytest.approx([13.5, 1, 2])
