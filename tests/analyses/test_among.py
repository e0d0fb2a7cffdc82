"""Denominators, for a whole analysis and for each indicator."""

import numpy as np
import pandas as pd
import pytest

import report_cases
import treestrap
from data_parts import LINKS, refusal
from every_analysis import EVERY_ANALYSIS, filled, rounds_for, survey_frame
from report_cases import run_study
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.project.file import load_project, save_project
from treestrap.scripting.opening import open_script
from treestrap.study.report_plan import ReportPlan

DESIGN = {"cluster": "psu", "strata": "stratum", "weight_column": "w"}


def clustered():
    """The domain is absent from some clusters, which must still count in the design."""
    random = np.random.default_rng(4)
    psu = np.repeat(np.arange(24), 15)
    frame = pd.DataFrame({"psu": psu, "stratum": psu // 6, "w": random.uniform(1, 3, len(psu))})
    frame["y"] = random.normal(50, 5, len(psu)) + random.normal(0, 3, 24)[psu]
    frame["old"] = np.where((psu % 3 > 0) & (random.random(len(psu)) < 0.6), "yes", "no")
    return frame


def test_a_denominator_is_a_domain_of_the_full_design():
    frame = clustered()
    (row,) = treestrap.estimate(frame, "mean", of="y", among="old", **DESIGN).rows
    # Taylor linearisation over all 24 clusters, as R's survey does for a subset.
    weights = frame["w"] * (frame["old"] == "yes")
    mean = np.average(frame["y"], weights=weights)
    scores = weights * (frame["y"] - mean) / weights.sum()
    totals = scores.groupby([frame["stratum"], frame["psu"]]).sum()
    assert row.estimate == pytest.approx(mean)
    assert row.se == pytest.approx(np.sqrt(6 * totals.groupby("stratum").var().sum()), rel=0.03)
    group = treestrap.estimate(frame, "mean", of="y", by="old", **DESIGN).rows[1]
    assert (row.se, row.low, row.high) == pytest.approx((group.se, group.low, group.high))


@EVERY_ANALYSIS
def test_every_analysis_counts_and_names_its_denominator(tmp_path, kind):
    frame = survey_frame()
    frame.to_csv(tmp_path / "t.csv", index=False)
    options = filled(kind) | {"replicates": 20, "among": "score > 5"}
    analysis = kind.parse(**{k: v for k, v in options.items() if k in kind.model_fields})
    design = report_cases.DESIGN.changed(**rounds_for(kind))
    result = run_study(tmp_path / "t.csv", analysis, design=design)[0].outcomes[analysis]
    assert max(row.n for row in result.rows) <= (frame["score"] > 5).sum()
    # A sensitivity is also among those who are ill.
    assert all(row.about.among[0] == "score > 5" for row in result.rows)
    assert "score is above 5" in analysis.sentence(result, result.headline)
    assert "score is above 5" in analysis.sheet(result).title


def test_a_denominator_waits_for_doubts_and_says_whom_it_cannot_place():
    frame = pd.DataFrame({"age": [*range(20, 60), 999, 999], "y": range(42)})
    options = {"of": "y", "among": "age >= 50", "replicates": 20}
    assert refusal(frame, "mean", **options).code == "missing-codes"
    result = treestrap.estimate(frame, "mean", **options, accept=True)
    assert result.rows[0].estimate == 34.5
    assert {said.code: said.rows for said in result.messages}["among-unknown"] == (42, 43)
    assert refusal(frame, "mean", of="y", among="y > 99").code == "nobody-among"
    assert refusal(frame, "mean", of="y", among="y + 1").code == "bad-formula"


def test_a_denominator_counts_people_in_a_table_of_counts():
    frame = pd.DataFrame({"arm": list("aabb"), "ill": ["yes", "no"] * 2, "n": [10, 30, 5, 5]})
    options = {"of": "ill", "level": "yes", "counts": "n", "replicates": 20}
    (row,) = treestrap.estimate(frame, "proportion", among='arm = "a"', **options).rows
    assert (row.count, row.n) == (10, 40)


def test_denominators_follow_a_renaming_and_are_saved(tmp_path):
    survey_frame().to_csv(tmp_path / "t.csv", index=False)
    options = {"indicators": ["hiv"], "among": "age > 20", "denominators": {"hiv": "age < 40"}}
    analysis = analysis_of("indicators", replicates=20, **options)
    project, _ = run_study(tmp_path / "t.csv", analysis)
    (renamed,) = project.study.renamed("age", "my age").renamed("hiv", "status").analyses
    assert renamed.among == "[my age] > 20"
    assert renamed.denominators == (("status", "[my age] < 40"),)
    save_project(project, tmp_path / "p.treestrap")
    again = load_project(tmp_path / "p.treestrap")
    assert again.outcomes[analysis].rows[0].about.among == ("age > 20", "age < 40")


def test_a_denominator_that_names_ids_stays_in():
    frame = survey_frame()
    options = {"of": "age", "among": f'id <> "{frame["id"][7]}"', "replicates": 20}
    script = open_script(frame, LINKS | options, "mean")
    assert ExportFilter(script.survey, ReportPlan()).names_people(script.study.analyses[0])
    assert not script.study.as_template().analyses


def test_the_study_gives_its_right_figures(shared, study_options):
    folder = shared / "study"
    mood = ", ".join(f"[mood/phq{item}]" for item in range(1, 10))
    positive = 'hiv_final = "Positive"'
    options = study_options | {
        "population": {"North": 12_000, "Harbour": 3_000, "Hills": 2_000},
        "replicates": 20,
        "compute": {
            "aware": 'coalesce([hiv/last_result] = "positive", no)',
            "suppressed": "viral_load < 1000",
            "condoms": 'chose([care/services], "condoms")',
            "low mood": f"sum({mood}) >= 10",
            "length": "minutes(start, end)",
            "same age": "years([person/born], today) = [person/age]",
        },
        "indicators": ["aware", "hiv/on_art", "suppressed", "condoms", "low mood"],
        "breakdowns": ["entry/site"],
        "denominators": [
            f"aware = {positive}",
            f"hiv/on_art = {positive} and aware",
            f"suppressed = {positive} and aware and [hiv/on_art]",
            f"suppressed = {positive}",
        ],
    }
    script = open_script(folder / "round_2026.xlsx", options, "indicators")
    rows = script.do(lambda study, survey: finish(study.analyses[0].analysing(survey))).rows
    overall = [(row.count, row.n) for row in rows if not row.about.groups]
    assert overall == [(177, 237), (149, 177), (123, 149), (132, 237), (316, 1010), (320, 939)]
    right = {
        "North": [80.00, 87.40, 82.58, 62.24, 30.34, 31.77],
        "Harbour": [63.47, 80.24, 72.28, 38.81, 31.66, 39.18],
        "Hills": [87.10, 94.10, 77.65, 63.64, 33.57, 38.85],
    }
    for site, shares in right.items():
        own = [100 * row.estimate for row in rows if row.group.endswith(site)]
        assert own == pytest.approx(shares, abs=0.005)
    assert round(script.survey.column("length").numbers.mean(), 3) == 49.169
    assert script.survey.column("same age").holding(["yes"]).sum() == 1010 - 13
