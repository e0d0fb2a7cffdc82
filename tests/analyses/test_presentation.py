"""Results in words and tables."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import treestrap
from treestrap.analyses.results import decision, method_line, result_sheet, sentence
from treestrap.analyses.shared.decisions import noise_line
from treestrap.analyses.shared.numbers import Digits, as_read, as_stored
from treestrap.analyses.shared.tables import replicates_sheet
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.subject import summing
from treestrap_resources import EXAMPLES

# Group a: 30 of 40 say yes and x averages 19.5. Group b: 10 of 40, and 29.5.
PEOPLE = pd.DataFrame(
    {
        "group": ["a"] * 40 + ["b"] * 40,
        "said": ["yes"] * 30 + ["no"] * 40 + ["yes"] * 10,
        "x": [*range(40), *range(10, 50)],
        "w": [1, 3] * 40,
    }
).assign(y=lambda people: 2 * people.x + [-1, 1, 1, -1] * 20)
YES = {"of": "said", "level": "yes"}
HIV = {"of": "hiv", "level": "positive"}
A_B = {"between": ("group", "a", "b")}


def estimate(statistic, **options):
    return treestrap.estimate(PEOPLE, statistic, **{"replicates": 400, **options})


def row(**numbers):
    return Row(
        about=summing("x"), n=100, weights="none", resample="iid", interval="percentile", **numbers
    )


def printed(numbers, *others):
    return tuple(map(str, Digits([numbers, *others]).reading(numbers)))


@pytest.mark.parametrize(
    ("statistic", "options", "words"),
    [
        ("proportion", YES, "An estimated 50.0% of rows have “yes” for said (95% interval"),
        (
            "mean",
            {"of": "x", "by": "group"},
            "The mean of x ranges from 19.5 where group is “a” (95%",
        ),
        ("mean", {"of": "x", **A_B}, "x is 10.0 lower where group is “a” than where it is “b”"),
        ("proportion", YES | A_B, "is 50.0 percentage points higher where group is “a”"),
        ("proportion", YES | A_B | {"compare": "ratio"}, "is 3.0"),
        ("proportion", YES | A_B | {"compare": "odds-ratio"}, "odds that said is “yes” are 9.0"),
        ("quantile", {"of": "x", "q": 0.5}, "For 50% of people, x is at most 24.5"),
        ("correlation", {"of": "x", "on": "y"}, "they tend to rise together"),
        ("linear", {"of": "y", "on": "x"}, "higher for each step up of 1 in x"),
        ("linear", {"of": "x", "on": "group"}, "10.0 higher when group is “b” than when it is “a”"),
        ("logistic", YES | {"on": "group"}, "0.11"),
        ("logistic", {"of": "group", "on": "said"}, "The odds that group is “b” are 0.11"),
        ("linear", {"of": "y", "on": ["x", "x*group"]}, "other terms of its interaction"),
        ("means", {"of": "x", "on": "y"}, "and the mean of y is 49.0"),
        ("curve", {"of": "y", "on": "x", "shape": "line"}, "As x goes from 0 to 49, the average y"),
    ],
)
def test_each_question_has_its_sentence(statistic, options, words):
    result = estimate(statistic, **options)
    assert words in sentence(result)
    assert len(result_sheet(result).rows) == len(result.rows)


def test_a_row_without_an_estimate_is_said_to_have_none():
    result = estimate("mean", of="x")
    blank = replace(result, rows=(row(),))
    assert (
        sentence(blank)
        == "There is no estimate for x. This counts the 100 rows with a value for x."
    )
    assert decision(blank) == noise_line(blank) == ""


@pytest.mark.parametrize(
    ("error", "shown"),
    [(0.004, "69.58 69.31 69.85"), (0.04, "69.6 69.3 69.8"), (0.4, "69.6 69.3 69.8")],
)
def test_an_estimate_and_its_limits_stop_together_at_their_noise(error, shown):
    numbers = row(estimate=69.578, low=69.313, high=69.849, low_error=error, high_error=error / 2)
    assert printed(numbers) == tuple(shown.split())


def test_rows_of_one_unit_share_their_decimals():
    narrow = row(estimate=19.53, low=18.04, high=21.02, low_error=0.01, high_error=0.01)
    wide = replace(narrow, low=16.5, high=22.5)
    assert (
        printed(narrow)
        == printed(narrow, replace(wide, about=summing("y")))
        == ("19.53", "18.04", "21.02")
    )
    assert printed(narrow, wide) == ("19.5", "18.0", "21.0")


@pytest.mark.parametrize(
    ("error", "shown"), [(0.003, ("5.29", "3.57", "7.86")), (0.02, ("5.3", "3.6", "7.9"))]
)
def test_an_odds_ratio_is_printed_like_its_limits(error, shown):
    odds = {"ratio": 5.291, "ratio_low": 3.571, "ratio_high": 7.862, "scale": "log-odds"}
    logs = {"estimate": 1.666, "low": 1.273, "high": 2.062}
    assert printed(row(**logs, **odds, low_error=error, high_error=error)) == shown


@pytest.mark.parametrize(
    ("scale", "words"),
    [
        ("number", "by about 0.004 and the upper limit by about 0.01 ("),
        ("share", "0.4 percentage points and the upper limit by about 1 percentage point ("),
        ("log-odds", "by about 0.006 and the upper limit by about 0.02 ("),  # of 1.35 and 2.01
    ],
)
def test_each_limits_monte_carlo_error_is_stated(scale, words):
    noisy = row(estimate=0.5, low=0.3, high=0.7, low_error=0.0042, high_error=0.0097, scale=scale)
    assert words in noise_line(replace(estimate("mean", of="x"), rows=(noisy,)))


def test_rounding_error_is_no_monte_carlo_error():
    steady = row(estimate=0.5, low=0.3, high=0.7, low_error=0.0, high_error=2e-17)
    assert "each limit very little" in noise_line(replace(estimate("mean", of="x"), rows=(steady,)))


def test_large_limits_are_rounded_too():
    numbers = row(estimate=123456.0, low=101234.0, high=145678.0, low_error=300, high_error=300)
    assert printed(numbers) == ("123,500", "101,200", "145,700")


def test_a_limit_reads_as_zero_percent_only_if_it_is_zero():
    share = row(estimate=0.03, low=0.0006, high=0.2, low_error=0, high_error=0.004, scale="share")
    assert printed(share) == ("3%", "0.06%", "20%")


@pytest.mark.parametrize(
    ("scale", "typed", "stored"), [("share", 12.5, 0.125), ("log-odds", 2, math.log(2))]
)
def test_a_target_is_typed_as_the_result_is_read(scale, typed, stored):
    assert as_stored(scale, typed) == pytest.approx(stored)
    assert as_read(scale, stored) == pytest.approx(typed)


@pytest.mark.parametrize(
    ("target", "words"),
    [
        (40, "lies below the target of 40. Of the replicates, all fall below it and none above."),
        (10, "lies above the target of 10"),
        (24, "cannot tell: the 95% interval includes the target of 24"),
    ],
)
def test_a_decision_says_which_side(target, words):
    said = decision(estimate("mean", of="x", target=target))
    assert words in said
    assert "chance" not in said
    assert "probab" not in said


def test_a_decision_is_made_only_of_rows_like_the_headline():
    result = estimate("logistic", **YES, on="group", target=0)
    assert "lies below 1 (no difference)" in decision(result)
    assert decision(result, 0) == ""
    compared = estimate("mean", of="x", **A_B, target=0)
    assert [bool(decision(compared, at)) for at in range(3)] == [False, False, True]


def test_a_point_of_a_curve_is_named_in_its_sentence_and_its_decision():
    result = estimate("curve", of="y", on="x", shape="line", target=50)
    assert sentence(result, 40).startswith("Where x = 49, the average y is 98.0")
    assert decision(result).startswith("x = 0: The whole 95% interval lies below")


@pytest.mark.parametrize(("below", "explained"), [(0.99, True), (0.9, False)])
def test_replicates_that_seem_surer_than_the_interval_are_explained(below, explained):
    shares = {"share_below": below, "share_above": 1 - below}
    unclear = row(estimate=5, low=1, high=11, verdict="unclear", **shares)
    said = decision(replace(estimate("mean", of="x", target=10), rows=(unclear,)))
    assert ("Go by the interval" in said) == explained


def test_a_target_within_a_limits_noise_is_called_close():
    limit = estimate("mean", of="x").rows[0].high
    assert "another seed could change" in decision(estimate("mean", of="x", target=limit + 1e-6))


def test_the_table_has_only_the_columns_that_apply():
    assert result_sheet(estimate("mean", of="x")).header == [
        "Term", "Estimate", "95% low", "95% high", "Std. error", "Bias", "n", "Valid replicates",
    ]  # fmt: skip
    sheet = result_sheet(estimate("proportion", **YES, by="group", weight_column="w"))
    first = dict(zip(sheet.header, map(str, sheet.rows[0]), strict=True))
    assert (first["n/N"], first["Sample %"], first["Weighted %"]) == ("30 of 40", "75.0%", "75%")
    assert sheet.naming == 2
    assert "Odds ratio" in result_sheet(estimate("logistic", **YES, on="group")).header


def test_the_method_line_names_what_was_used():
    result = estimate("mean", of="y", weight_column="w", cluster="x", interval="bca", seed=7)
    assert result.analysis.title() == "Mean: y"
    line = method_line(result)
    for words in ("column “w”", "Clusters, 50 clusters", "BCa", "400 replicates", "seed 7"):
        assert words in line


def test_the_replicates_make_a_tidy_table():
    result = estimate("mean", of="x", by="group")
    sheet = replicates_sheet(result)
    table = pd.DataFrame([[*line[:3], line[3].value] for line in sheet.rows], columns=sheet.header)
    wide = table.pivot(index="replicate", columns="group", values="value")
    np.testing.assert_array_equal(wide[["a", "b"]], result.replicates)


@pytest.mark.parametrize(
    ("statistic", "options", "words"),
    [
        ("indicators", {"indicators": "hiv", "breakdowns": "sex"}, "It ranges from"),
        ("two-way", {"of": "sex", "by": "site"}, "cannot tell whether sex and site go together"),
        ("multiplier", HIV | {"service_count": 5000}, "The population is an estimated 4"),
        ("change", HIV | {"between": ("site", "North", "South")}, "points higher where site is"),
        ("methods", HIV, "widest under “Tree bootstrap (Baraff)”"),
        ("sensitivity", HIV | {"population": 4000}, "population goes from 1,000 to 16,000"),
    ],
)
def test_each_survey_question_has_its_sentence(statistic, options, words):
    result = treestrap.estimate(
        EXAMPLES / "simulated_recruitment.csv",
        statistic,
        **{"id": "id", "recruiter": "recruiter", "degree": "degree", "replicates": 200, **options},
    )
    assert words in sentence(result)
    sheet = result_sheet(result)
    assert len((sheet.tidy or sheet).rows) == len(result.rows)
    assert "not peer reviewed: Subtrees and Adjusted" in method_line(result)


def test_a_small_ratio_is_not_rounded_to_nothing():
    assert printed(row(estimate=2.4, low=0.31, high=45.2, scale="ratio")) == ("2.4", "0.31", "45")


def test_a_coefficient_near_zero_keeps_the_decimals_of_its_row():
    wide = row(estimate=1.97, low=-0.06, high=4.01, low_error=0.04, high_error=0, scale="log-odds")
    assert tuple(map(str, Digits([wide]).numbers(wide))) == ("2.0", "-0.1", "4.0")


def test_an_absurd_ratio_is_not_spelled_out():
    odds = {"ratio": 50.0, "ratio_low": 1e-30, "ratio_high": 1e300, "scale": "log-odds"}
    shown = printed(row(estimate=3.9, low=-69, high=690, **odds))
    assert shown == ("50", "under 0.000001", "over 1,000,000")
