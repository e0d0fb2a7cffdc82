"""Arms against a control, lifts and Hedges' g, against SciPy and statsmodels."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.meta_analysis import effectsize_smd
from statsmodels.stats.proportion import confint_proportions_2indep

import treestrap
from surveys import DESIGN, simulate
from treestrap.analyses.results import decision, result_sheet, sentence


def trial(each=60, control="control"):
    rng = np.random.default_rng(4)
    arm = np.repeat(["a", "b", control, "d"], each)
    gain = np.repeat([0, 2.5, 0, -2], each)
    bought = rng.random(len(arm)) < 0.3 + gain / 10
    frame = {"arm": arm, "spent": 20 + gain + 2 * rng.normal(size=len(arm)), "bought": bought * 1}
    return pd.DataFrame(frame).sample(frac=1, random_state=1)


def compared(result, kind):
    rows = (row for row in result.rows if row.about.compared and row.about.compare == kind)
    return {row.about.compared.level: row for row in rows}


def test_the_intervals_are_dunnetts():
    frame = trial(200)
    result = treestrap.estimate(frame, "mean", of="spent", against=("arm", "control"))
    groups = dict(list(frame.groupby("arm")["spent"]))
    dunnett = stats.dunnett(*(groups[arm] for arm in "abd"), control=groups["control"], rng=1)
    low, high = dunnett.confidence_interval()
    rows = compared(result, "difference").values()
    assert [row.estimate for row in rows] == pytest.approx((low + high) / 2)
    # Alone they would be 17% narrower.
    assert np.mean([row.high - row.low for row in rows]) == pytest.approx(high[0] - low[0], 0.04)
    assert decision(result) == (
        "Clearly above “control”: b. Clearly below “control”: d. "
        "Cannot be told apart from “control”: a."
    )
    assert sentence(result).endswith("This is the clearest of 3 comparisons.")


@pytest.mark.parametrize("control", ["Control", "témoin", "контроль", "Grupo de control"])
def test_a_group_named_control_is_the_reference(control):
    frame = trial(20, control)
    arms = treestrap.estimate(frame, "experiment", of="spent", against="arm", replicates=50)
    model = treestrap.estimate(frame, "linear", of="spent", on="arm", replicates=50)
    assert {row.about.compared.reference for row in arms.rows[4:]} == {control}
    assert {row.about.predictors[0].reference for row in model.rows[1:]} == {control}


def test_without_such_a_name_the_control_is_asked_for():
    with pytest.raises(treestrap.InputError, match="which group of “arm” is the control"):
        treestrap.estimate(trial(20, "c"), "mean", of="spent", against="arm")


@pytest.mark.parametrize("statistic", ["mean", "median"])
def test_a_lift_is_the_ratio_less_one(statistic):
    frame, asked = trial().round(), {"of": "spent", "between": ("arm", "b", "control")}
    lift, ratio = (
        treestrap.estimate(frame, statistic, compare=kind, replicates=500, **asked).rows[-1]
        for kind in ("lift", "ratio")
    )
    own = frame.groupby("arm")["spent"].agg(statistic)
    assert lift.estimate == pytest.approx(own["b"] / own["control"] - 1)
    assert (lift.low + 1, lift.high + 1) == pytest.approx((ratio.low, ratio.high))


def test_the_lift_of_a_share():
    frame = trial(400).query("arm in ('b', 'control')")
    result = treestrap.estimate(frame, "experiment", of="bought", against="arm", replicates=200)
    b, control = frame.groupby("arm")["bought"].sum()
    score = confint_proportions_2indep(b, 400, control, 400, compare="ratio", method="score")
    lift = compared(result, "lift")["b"]
    assert lift.estimate == pytest.approx(b / control - 1)
    assert (lift.low + 1, lift.high + 1) == pytest.approx(score, rel=0.005)
    assert f"is {100 * lift.estimate:.1f}% higher where arm is “b”" in sentence(result, 3)
    assert result_sheet(result).rows[3][0] == "lift of b over control"


def test_values_below_zero_have_no_lift():
    frame = trial(20).eval("spent = spent - 20")
    result = treestrap.estimate(frame, "mean", of="spent", against="arm", replicates=50)
    assert not compared(result, "lift")
    with pytest.raises(treestrap.InputError, match="cannot be negative"):
        treestrap.estimate(frame, "mean", of="spent", against="arm", compare="lift")


def test_hedges_g():
    frame = trial(150).iloc[:500]
    result = treestrap.estimate(frame, "mean", of="spent", against="arm", compare="standardised")
    own = frame.groupby("arm")["spent"].agg(["mean", "std", "size"])
    for arm, row in compared(result, "standardised").items():
        g, variance = effectsize_smd(*own.loc[arm], *own.loc["control"])
        assert row.estimate == pytest.approx(g)
        assert row.se == pytest.approx(variance**0.5, rel=0.1)
    assert "standard deviations higher where arm is “b”" in sentence(result, 5)


@pytest.mark.parametrize("compare", ["difference", "standardised"])
def test_arms_within_groups_along_trees(compare):
    frame = simulate()
    frame["age"] = frame["age"].where((frame["sex"] == "m") | (frame["region"] != "west"))
    asked = {"of": "age", "by": "sex", "compare": compare, "replicates": 300} | DESIGN
    arms = treestrap.estimate(frame, "mean", against=("region", "east"), **asked)
    alone = treestrap.estimate(frame, "mean", between=("region", "north", "east"), **asked)
    together, single = compared(arms, compare)["north"], alone.rows[-1]
    assert together.estimate == pytest.approx(single.estimate)
    assert together.high - together.low > single.high - single.low
    assert [row.estimate for row in arms.rows if row.group == "f: west"] == [None]


@pytest.mark.parametrize(
    ("statistic", "groups"),
    [("experiment", {"against": "arm"}), ("difference", {"between": ("arm", "a", "control")})],
)
def test_a_count_with_few_values_is_averaged(statistic, groups):
    frame = trial(200).assign(visits=lambda each: (each["spent"] / 2).round())
    result = treestrap.estimate(frame, statistic, of="visits", replicates=50, **groups)
    means = frame.groupby("arm")["visits"].mean()
    first = next(row for row in result.rows if row.about.compared)
    assert first.estimate == pytest.approx(means["a"] - means["control"])
