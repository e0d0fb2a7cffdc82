"""What the user has set outlives saving, renaming columns and replacing the data."""

import shutil

import pytest

from every_analysis import COLUMNS, EVERY_ANALYSIS, filled, survey_frame
from surveys import DESIGN
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.readers.read import reading
from treestrap.data.readers.source import Source
from treestrap.data.steps import LabelAnswers, RemoveRow
from treestrap.data.steps.rows import RowKey
from treestrap.project.model import Project
from treestrap.project.rerun import analysing_all, replacing
from treestrap.study.study import Study


@EVERY_ANALYSIS
@pytest.mark.parametrize("compared", [False, True])
def test_every_option_follows_a_renamed_column(kind, compared):
    marks = {name: f"old {name}" for name in COLUMNS}
    analysis = analysis_of(kind.statistic, **filled(kind, marks, compared))
    study = Study(source=Source(path=""), analyses=[analysis])
    for name, old in marks.items():
        study = study.renamed(old, f"new {name}")
    assert study.analyses[0].model_dump_json() == analysis.model_dump_json().replace("old ", "new ")


@pytest.fixture
def two_rounds(tmp_path):
    for name, rows in survey_frame().groupby("phase"):
        year = {"first": 2021, "second": 2024}[name]
        rows.drop(columns="phase").to_csv(tmp_path / f"IBBS_{year}.csv", index=False)
    earlier = Source(path=str(tmp_path / "IBBS_2021.csv"))
    source = Source(path=str(tmp_path / "IBBS_2024.csv"), rounds=[earlier])
    table = finish(reading(source))
    how = {"in_round": "IBBS_2024", "replicates": 40}
    analyses = [
        analysis_of("change", of="hiv", between=("round", "IBBS_2024", "IBBS_2021"), replicates=40),
        analysis_of("multiplier", of="hiv", level="yes", service_count=700, **how),
        analysis_of("consensus", in_round="IBBS_2024"),
    ]
    study = Study(
        source=source,
        design=Design(**DESIGN, round="round", population={"IBBS_2021": 900, "IBBS_2024": 800}),
        steps=[
            RemoveRow(row=RowKey.at(table, 119, ["id", "round"])),
            LabelAnswers(columns="round", answers=[("IBBS_2024", "Endline")]),
        ],
        analyses=analyses,
    )
    study = study.with_entries(study.entries)
    survey = study.prepare(table)
    return Project.of(study, table, survey, finish(analysing_all(survey, study)))


def estimates(outcomes):
    return [[row.estimate for row in result.rows] for result in outcomes.values()]


def test_all_that_names_a_round_follows_its_corrected_file(two_rounds, tmp_path):
    newer = shutil.copy(tmp_path / "IBBS_2024.csv", tmp_path / "IBBS_2024_Clean.csv")
    new = finish(replacing(two_rounds, newer))
    assert len(new.survey) == 239
    assert dict(new.survey.column("round").notation.answers)["IBBS_2024_Clean"] == "Endline"
    assert estimates(finish(analysing_all(new.survey, new.study))) == estimates(two_rounds.outcomes)


def test_another_year_takes_the_analyses_but_no_label_or_size(two_rounds, tmp_path):
    newer = shutil.copy(tmp_path / "IBBS_2024.csv", tmp_path / "IBBS_2027.csv")
    study = finish(replacing(two_rounds, newer)).study
    assert study.analyses[0].between == ("round", "IBBS_2027", "IBBS_2021")
    assert (study.steps, study.design) == (two_rounds.study.steps, two_rounds.study.design)
