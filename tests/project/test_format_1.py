"""Projects that release 0437e46 saved. The files' own contents say what must come out."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from treestrap.analyses.base import Result
from treestrap.core.work import finish
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.contents import list_items
from treestrap.output.report.report import assembling
from treestrap.project.file import key_for, load_project, save_project
from treestrap.study.settling import accepted

FOLDER = Path(__file__).parent / "saved"
NAMES = ["survey", "survey_locked", "households", "rounds"]


def opened(name):
    path = FOLDER / f"version_1_{name}.treestrap"
    return load_project(path, key_for(path, "correct horse") if "locked" in name else None)


def as_saved(name, member="project.json"):
    with zipfile.ZipFile(FOLDER / f"version_1_{name.removesuffix('_locked')}.treestrap") as package:
        return json.loads(package.read(member))


@pytest.mark.parametrize("is_saved_again", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_results_steps_captions_and_order_are_as_saved(name, is_saved_again, tmp_path):
    project, saved = opened(name), as_saved(name)
    if is_saved_again:
        save_project(project, tmp_path / "again.treestrap")
        project = load_project(tmp_path / "again.treestrap")
    study, survey = project.study, project.study.prepare(project.table)
    assert len(study.steps) == len(saved["study"]["steps"])
    assert "stale-step" not in [message.code for message in survey.audit]
    for analysis, old in zip(study.analyses, saved["outcomes"], strict=True):
        new = project.outcomes[analysis]
        if not isinstance(new, Result):
            assert new.code == old["code"]
            continue
        rows = new.as_json()["rows"]
        assert [{key: row[key] for key in old["rows"][0]} for row in rows] == old["rows"]
        texts = [each["template"].format(**each["values"]) for each in old["messages"]]
        assert [each.text for each in new.messages][len(new.messages) - len(texts) :] == texts
    picks = saved["study"]["report"]["picks"]
    items = list_items(study, ExportFilter(survey, study.report, study.analyses), project.outcomes)
    keys = {pick.key for pick in study.report.picks}
    chosen = [(item.caption, item.included) for item in items if item.key in keys]
    assert chosen == [(pick["caption"], pick["included"]) for pick in picks]
    assert finish(assembling(study, survey, project.outcomes, dpi=10)).parts


@pytest.mark.parametrize("name", ["survey", "households", "rounds"])
def test_every_analysis_gives_its_saved_estimates_again(name):
    project = opened(name)
    survey = project.study.prepare(project.table)
    for analysis, saved in project.outcomes.items():
        if isinstance(saved, Result) and "now to be settled" not in "".join(
            m.text for m in saved.messages
        ):
            again = finish(analysis.analysing(survey))
            assert again.table["estimate"].tolist() == pytest.approx(
                saved.table["estimate"].tolist()
            )


def test_a_result_that_rests_on_a_point_is_marked_and_no_other():
    marked = [
        (analysis.statistic, analysis.of)
        for name in ("survey", "rounds")
        for analysis, outcome in opened(name).outcomes.items()
        if isinstance(outcome, Result)
        and any("now to be settled" in m.text for m in outcome.messages)
    ]
    # Two counted "refused" as an answer, and one pooled two rounds.
    assert marked == [("proportion", "clinic"), ("multiplier", "clinic"), ("proportion", "hiv")]
    project = opened("survey")
    assert accepted(project.study, project.table)[0].steps[-1].codes == ("refused",)


def test_the_commonest_design_becomes_the_studys_and_the_others_keep_theirs():
    project = opened("households")
    assert project.study.design.sampling_columns == ["w", "psu", "stratum"]
    assert [a.own_sampling is None for a in project.study.analyses] == [True, True, False, False]
    (income,) = [c for c in as_saved("households", "data.json")["columns"] if c["name"] == "income"]
    assert project.table["income"].cells.tolist() == income["numerals"].split("\n")
    assert np.isfinite(project.table["income"].numbers).all()


def test_a_template_opens():
    template = opened("survey_template")
    assert (template.table, len(template.study.analyses)) == (None, 21)
