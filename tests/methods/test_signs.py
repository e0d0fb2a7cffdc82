import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import treestrap
from surveys import DESIGN, codes, rds2, share, simulate, survey_of, two_sites
from treestrap.cli import main
from treestrap.core.work import finish
from treestrap.methods.diagnostics.flags import signs_of
from treestrap.methods.diagnostics.indicator import Indicator, question_names, request_for
from treestrap.methods.diagnostics.kinship import kinship
from treestrap.output.figures.diagnostics import convergence
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.tables.overview import overview
from treestrap.study.report_plan import ReportPlan

SERIOUS = {"influential-tree", "bottleneck", "seed-bias", "not-converged"}


def raised(frame, name, **design):
    survey = survey_of(frame, **DESIGN | design)
    return [sign.message.code for sign in signs_of(Indicator(survey, request_for(survey, name)))]


def with_noise(frame, count):
    answers = np.random.default_rng(5).choice(["yes", "no"], (len(frame), count))
    return frame.join(pd.DataFrame(answers).add_prefix("q"))


def one_odd_tree():
    frame = simulate(3, 300, alike=0, share=0.67)
    is_odd = survey_of(frame, **DESIGN).forest.tree == 0
    return frame.assign(hiv=frame["hiv"].mask(is_odd, "no"), degree=5), is_odd


def test_noise_seldom_raises_a_sign_and_the_worst_comes_first():
    frame = with_noise(one_odd_tree()[0], 200).assign(deviceid=["a", "b"] * 150)
    survey = survey_of(frame, **DESIGN)
    assert "deviceid" not in question_names(survey)
    requests = [request_for(survey, name) for name in question_names(survey)[::-1]]
    worst, *rest = finish(overview(survey, requests)).verdicts
    assert (worst.request.of, worst.signs[0].is_serious) == ("hiv", True)
    assert np.mean([bool(each.signs) for each in rest]) <= 0.1


def test_kinship_agrees_with_distances_and_shuffles():
    frame = simulate(size=120, alike=0.9)
    survey = survey_of(frame, **DESIGN)
    found = Indicator(survey, request_for(survey, "hiv"))
    graph = nx.empty_graph(120)
    graph.add_edges_from((at, int(each) - 1) for at, each in enumerate(frame["recruiter"]) if each)
    nearness = 0.7 ** nx.floyd_warshall_numpy(graph) - np.eye(120)
    values = (frame["hiv"] == "yes").to_numpy(float)
    scores = (values - values.mean()) / values.std(ddof=1)
    shuffled = np.random.default_rng(0).permuted(np.tile(scores, (4000, 1)), axis=1)
    by_chance = ((shuffled @ nearness) * shuffled).sum(axis=1)
    excess = scores @ nearness @ scores - by_chance.mean()
    expected = (excess / 120, excess / by_chance.std())
    assert kinship(found, survey.forest) == pytest.approx(expected, rel=0.06)


def test_seeds_who_differ_are_noticed():
    frame = simulate(2, 400, alike=0, share=0.2)
    wave = survey_of(frame, **DESIGN).forest.wave
    assert "seed-bias" in raised(frame.assign(hiv=frame["hiv"].mask(wave < 3, "yes")), "hiv")


def test_a_skipped_question_is_not_missing():
    frame = with_noise(simulate(), 2)
    frame.loc[frame["hiv"] == "no", "q0"] = ""
    frame.loc[::3, "q1"] = ""
    frame["q2"] = frame["q1"]  # left out along with another, which is no skip
    assert ["much-missing" in raised(frame, q) for q in ("q0", "q1", "q2")] == [False, True, True]


@pytest.mark.parametrize("statistic", ["proportion", "indicators"])
def test_a_tree_that_moves_an_estimate_reaches_its_result(statistic):
    frame, is_odd = one_odd_tree()
    asked = {"of": "hiv", "level": "yes"}
    if statistic == "indicators":
        asked = {"indicators": ["sex", "hiv", "region"], "breakdowns": ["sex"]}
    result = treestrap.estimate(frame, statistic, **DESIGN | asked, replicates=100)
    (said,) = [each for each in result.messages if each.code in SERIOUS]
    without = f"{rds2(frame[~is_odd]):.0%}"
    assert f"It is {rds2(frame):.0%}, but without tree 1 it would be {without}" in said.text
    assert [result.rows[at].of for at in said.about] == ["hiv"]
    exported = ExportFilter(survey_of(frame, **DESIGN), ReportPlan()).message(said).text
    assert without not in exported
    assert "it would be higher" in exported


def test_a_huge_pull_is_told_even_if_one_weight_causes_it():
    frame = simulate(3, 200, alike=0, share=0.67).assign(degree=150)
    frame.loc[(frame["hiv"] == "no").idxmax(), "degree"] = 1
    assert "influential-tree" in codes(share(frame))


def test_the_pull_of_the_seeds_is_said_once():
    frame = simulate(2, 400, alike=0, share=0.15)
    wave = survey_of(frame, **DESIGN).forest.wave
    fades = np.random.default_rng(0).random(400) < 0.75**wave
    frame = frame.assign(hiv=frame["hiv"].mask(fades, "yes"))
    assert "seed-bias" in raised(frame, "hiv")
    said = [c for c in codes(share(frame)) if c in ("seed-pull", "seed-bias", "not-converged")]
    assert len(said) == 1


@pytest.mark.parametrize(
    "options", [{}, {"weights": "rds1"}, {"without_seeds": True}, {"among": "age > 30"}]
)
def test_the_convergence_line_ends_at_the_estimate(options):
    frame, design = two_sites(), {"site": "site", "population": {"North": 300, "South": 2000}}
    survey = survey_of(frame, **DESIGN | design)
    line = convergence(Indicator(survey, request_for(survey, "hiv", **options))).layers[1]
    assert line.y[-1] == pytest.approx(100 * share(frame, **design | options).rows[0].estimate)


def test_diagnose_gives_json(tmp_path):
    frame = one_odd_tree()[0].assign(site="North", open=["yes", "no", "refused"] * 100)
    frame.to_csv(tmp_path / "in.csv", index=False)
    options = [f"--{name}={name}" for name in (*DESIGN, "site")]
    done = CliRunner().invoke(
        main, ["diagnose", str(tmp_path / "in.csv"), *options, "--format=json"]
    )
    rows = {row["indicator"]: row for row in json.loads(done.stdout)["rows"]}
    assert (rows["hiv"]["site"], rows["hiv"]["serious"]) == ("North", True)
    assert "influential-tree" in rows["hiv"]["signs"]
    assert rows["open"]["signs"] is None  # "refused" is still to be settled
