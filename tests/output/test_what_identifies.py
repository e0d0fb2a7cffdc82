"""IDs, personal columns and free text stay in, by whichever feature they are reached."""

import re

import numpy as np
import pytest

import treestrap
from field_exports import COUPONS, export
from report_cases import run_study, text_of
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.steps import Filter
from treestrap.data.steps.conditions import Condition
from treestrap.output.report.report import writing_report
from treestrap.study.diagnosed import key_names, outcome_names
from treestrap.study.report_plan import Pick, ReportPlan, analysis_key

DESIGN = Design(**COUPONS, personal=("village",))
SECRET = re.compile(r"P7\d{3}|\b[NL]1\d{3}\b|Secret")


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    frame, path = export(), tmp_path_factory.mktemp("field") / "survey.csv"
    at = np.arange(len(frame))
    frame["village"] = [f"Secret {each % 4}" for each in at]
    frame["other_job"] = [f"Secret job {each}" if each % 17 == 0 else "" for each in at]
    frame.to_csv(path, index=False)
    return path


def asking(statistic, **options):
    return analysis_of(statistic, replicates=40, **options)


def reported(file, out, *analyses, **fields):
    project, survey = run_study(file, *analyses, design=DESIGN, accept=True, **fields)
    finish(writing_report(project.study, survey, project.outcomes, out))
    return text_of(out)


OF_FREE_TEXT = (
    asking("proportion", of="other_job"),
    asking("mean", of="age", by="other_job"),
    asking("indicators", indicators=["other_job"]),
    asking("mean", of="age", among='other_job <> "Secret job 17"'),
)


@pytest.mark.parametrize("suffix", ["html", "xlsx"])
def test_a_report_has_no_free_text_and_no_picked_personal_value(file, tmp_path, suffix):
    villages = Condition(column="village", values=("Secret 1", "Secret 2", "Secret 3"))
    text = reported(
        file,
        tmp_path / f"report.{suffix}",
        *OF_FREE_TEXT,
        asking("mean", of="age"),
        steps=[Filter(condition=villages, is_picked=True)],
        report=ReportPlan(colour_trees_by="other_job"),
    )
    assert "Mean: age" in text
    assert not SECRET.search(text)


def test_free_text_is_shown_on_request(file, tmp_path):
    plan = ReportPlan(show_ids=True)
    assert "Secret job 17" in reported(file, tmp_path / "r.html", OF_FREE_TEXT[0], report=plan)


def test_a_template_has_no_analysis_of_them_even_in_a_caption_left_over(file):
    plain, removed = asking("mean", of="age"), asking("mean", of="age", among='id <> "P7003"')
    picks = [Pick(key=f"{analysis_key(each)}/1/table", included=True) for each in (plain, removed)]
    project, _ = run_study(
        file,
        asking("mean", of="age", between=("village", "Secret 1", "Secret 2")),
        asking("proportion", of="recruiter:id", level="P7003"),
        asking("indicators", indicators=["village"], answers={"village": "Secret 1"}),
        plain,
        design=DESIGN,
        accept=True,
        report=ReportPlan(picks=picks, drafted=[analysis_key(removed)]),
    )
    study = project.as_template().study
    assert (study.analyses, study.report.picks) == ((plain,), (picks[0],))
    assert not SECRET.search(study.model_dump_json())


def test_the_weekly_report_has_none_of_them(file, tmp_path):
    followed = ["recruiter:id", "recruiter:village", "sex"]
    found = treestrap.monitor(
        file, **COUPONS, date="today", personal=["village"], follow=followed, interviewer="id"
    )
    found.save(tmp_path / "week.html")
    text = text_of(tmp_path / "week.html")
    assert "female" in text
    assert not SECRET.search(text)


def test_the_diagnostics_do_not_offer_them(file):
    key = ("village", "other_job", "sex")
    project, survey = run_study(file, design=DESIGN, key_indicators=key)
    assert key_names(project.study, survey) == ["sex"]
    assert set(key) & set(outcome_names(survey)) == {"sex"}


def test_the_sites_cannot_be_promised_to_stay_in(file):
    with pytest.raises(treestrap.InputError, match="cannot be personal"):
        treestrap.estimate(file, "mean", of="age", **COUPONS, personal=["site"], accept=True)
