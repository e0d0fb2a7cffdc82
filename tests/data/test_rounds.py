"""Several rounds of a survey, each in a file with its own habits."""

import pytest

import treestrap
from data_parts import LINKS, pasted, survey_of
from treestrap.data.design import Design
from treestrap.data.links.findings import Edit
from treestrap.data.readers.rounds import stacked
from treestrap.data.readers.source import Source
from treestrap.study.repairs import edited
from treestrap.study.study import Study


def test_rounds_may_reuse_ids(cases, tmp_path):
    (later := tmp_path / "later.csv").write_text("id;recruiter;weight_kg\n1;;60,5\n2;1;70\n")
    survey = survey_of(cases / "respondents.csv", add_round=later, **LINKS)
    assert survey.forest.tree_sizes.tolist() == [6, 4, 2, 2]
    assert survey.column("round").levels == ("respondents", "later")
    assert survey.column("weight_kg").numbers[[0, 12]].tolist() == [61.5, 60.5]


def test_a_column_is_the_same_whatever_its_capitals():
    table = stacked(pasted("id,Age\n1,20\n"), pasted("ID,age\n1,30\n"))
    assert table["Age"].numbers.tolist() == [20, 30]


def test_each_round_keeps_its_own_decimal_mark():
    german, english = "x;h\n2.101;1,7\n1,125;1,6\n", "x,h\n1001.5,1.7\n2.101,1.6\n"
    table = stacked(stacked(pasted(german), pasted(english)), pasted(german))
    assert table["x"].numbers.tolist() == [2101, 1.125, 1001.5, 2.101, 2101, 1.125]
    assert table["x"].messages == ()


def test_each_round_keeps_its_own_date_order():
    day_first, month_first = "d\n02/03/2024\n25/03/2024\n", "d\n02/03/2025\n02/25/2025\n"
    levels = stacked(pasted(day_first), pasted(month_first))["d"].levels
    assert levels == ("2024-03-02", "2024-03-25", "2025-02-03", "2025-02-25")


@pytest.mark.parametrize(
    ("clear", "doubtful", "code"),
    [("25/03/2024", "06/01/2024", "ambiguous-date"), ("1001.5", "2.101", "ambiguous-number")],
)
def test_one_round_does_not_settle_what_another_leaves_open(clear, doubtful, code):
    table = stacked(pasted(f"n;x\n1;{clear}\n"), pasted(f"n;x\n1;{doubtful}\n"))
    assert [(d.code, d.message.rows) for d in table["x"].doubts] == [(code, (4,))]


def test_a_correction_stays_with_its_round():
    table, later = pasted("id,age\n1,20\n2,999\n"), pasted("id,age\n1,21\n2,999\n")
    study = Study(source=Source(path=""), design=Design(id="id"))
    study = edited(study, study.prepare(table), Edit(1, "age", "41"))
    table = stacked(table, later)
    survey = study.with_round(Source(path=""), table).prepare(table)
    assert survey.column("age").numbers.tolist() == [20, 41, 21, 999]


def test_a_file_of_links_is_joined_round_by_round(tmp_path):
    (people := tmp_path / "people.csv").write_text("id,year\n1,2023\n2,2023\n1,2024\n2,2024\n")
    links = "id,recruiter,year\n1,2,2024\n2,,2024\n3,1,2024\n1,,2023\n2,1,2023\n"
    (tmp_path / "links.csv").write_text(links)
    survey = survey_of(people, links=tmp_path / "links.csv", round="year", **LINKS)
    assert survey.forest.recruiter.tolist() == [-1, 0, 3, -1, 2]


@pytest.mark.parametrize("id", ["1", "101"])
def test_a_round_that_the_file_of_links_lacks_is_not_made_of_seeds(id, cases, tmp_path):
    (later := tmp_path / "later.csv").write_text(f"id,status\n{id},local\n")
    links = {"links": cases / "two_files_links.csv", "links_id": "respondent", **LINKS}
    with pytest.raises(treestrap.InputError, match="links of the round “later”"):
        treestrap.estimate(
            cases / "two_files_people.csv", "proportion", of="status", add_round=later, **links
        )
