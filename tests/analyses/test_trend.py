"""The trend over rounds, against SciPy and the known law of its statistic."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import isotonic_regression
from scipy.stats import chi2

import treestrap
from surveys import DESIGN, rds2, simulate
from treestrap import InputError
from treestrap.analyses.results import charts_of, result_sheet, sentence
from treestrap.methods.bootstrap.trend_test import Rounds, rising_fit


def rounds(*shares):
    each = (simulate(at, 300, share=p).assign(year=2020 + at) for at, p in enumerate(shares))
    return pd.concat(each, ignore_index=True)


def trend(frame, **options):
    return treestrap.estimate(frame, "trend", **DESIGN, round="year", replicates=200, **options)


def test_the_rising_fit_is_scipys():
    rng = np.random.default_rng(1)
    values, weights = rng.normal(size=(30, 6)), rng.uniform(0.2, 5, 6)
    theirs = [isotonic_regression(row, weights=weights).x for row in values]
    assert rising_fit(values, weights) == pytest.approx(np.array(theirs))


def test_the_p_values_follow_bartholomews_law():
    found = Rounds(np.array([0, 1.5, 3]), np.ones(3))
    # Three equal weights give two levels with chance 1/2, and three with chance 1/6.
    one_way = chi2.sf(4.5, 1) / 2 + chi2.sf(4.5, 2) / 6
    assert found.p_trend(1) == pytest.approx(2 * one_way, abs=0.01)
    assert found.p_any_difference == pytest.approx(chi2.sf(4.5, 2))
    assert Rounds(np.ones(3), np.ones(3)).p_trend(1) == 1


def test_each_round_has_a_row_and_then_the_test():
    frame = rounds(0.15, 0.35, 0.6)
    result = trend(frame, of="hiv", level="yes")
    *each, test = result.rows
    assert [row.estimate for row in each] == pytest.approx(
        [rds2(own) for _, own in frame.groupby("year")]
    )
    assert test.p_value < 0.001
    assert "tends to rise" in sentence(result)
    assert "tends to fall" in sentence(trend(frame, of="hiv", level="no"))
    assert all(chart.make().layers for chart in charts_of(result, index=3).values())


def test_a_table_of_trends_by_group():
    frame = rounds(0.15, 0.35, 0.6)
    sheet = result_sheet(trend(frame, indicators=["hiv", "age"], by="sex"))
    assert [row[0] for row in sheet.rows] == ["hiv", "All", "f", "m", "age (mean)", "All", "f", "m"]
    women = frame[frame["sex"] == "f"].groupby("year")
    shares = [cell.estimate.value for cell in sheet.rows[2][2:7:2]]
    assert shares == pytest.approx([rds2(own) for _, own in women])
    assert (sheet.rows[1][7], sheet.rows[5][7]) == ("Rising", "Unclear")


def test_one_round_has_no_trend():
    with pytest.raises(InputError, match="here there are 1"):
        trend(rounds(0.3), of="hiv")


@pytest.mark.parametrize("design", [DESIGN, {"weight_column": "w"}, {"counts": "w"}])
def test_a_rounds_rows_are_those_of_its_own_table(design):
    frame = rounds(0.2, 0.3, 0.4).assign(w=[1, 3] * 450)
    frame = frame if design is DESIGN else frame[["hiv", "age", "sex", "year", "w"]]
    options = design | {"round": "year", "indicators": ["hiv", "age"], "replicates": 200}
    ours = treestrap.estimate(frame, "trend", **options, by="sex").rows
    alone = treestrap.estimate(frame, "indicators", **options, breakdowns=["sex"], in_round=2021)
    in_2021 = [row for row in ours if any(group.level == "2021" for group in row.about.groups)]
    assert [(r.n, r.estimate, r.low, r.high) for r in in_2021] == [
        (r.n, r.estimate, r.low, r.high) for r in alone.rows
    ]


@pytest.mark.parametrize("level", [None, "pills"])
def test_an_answer_that_a_round_lacks_has_a_share_of_zero(level):
    drug = ["a", "b"] * 30 + ["a", "b", "pills"] * 20
    frame = pd.DataFrame({"year": [2020] * 60 + [2021] * 60, "drug": drug})
    found = treestrap.estimate(frame, "trend", round="year", of="drug", level=level, replicates=200)
    *each, test = (row for row in found.rows if row.about.outcome.level == "pills")
    assert [(row.count, row.n) for row in each] == [(0, 60), (20, 60)]
    assert test.p_value < 0.001


def test_the_rounds_keep_their_order_where_the_first_did_not_ask():
    frame = rounds(0.2, 0.3, 0.4)
    frame["hiv"] = frame["hiv"].mask(frame["year"] == 2020)
    result = trend(frame, indicators=["hiv", "age"])
    sheet = result_sheet(result)
    assert [name for name, _ in sheet.spans[1:4]] == ["2020", "2021", "2022"]
    assert [cell is None for cell in sheet.rows[0][2:7:2]] == [True, False, False]
    assert "in 2021 and" in sentence(result)
