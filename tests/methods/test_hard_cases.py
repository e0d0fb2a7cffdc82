"""Data on which other tools give NaN, a zero width, or a silently wrong interval."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep

import treestrap
from engine_parts import codes

CLASSIC = ["percentile", "basic", "normal", "bc", "bca", "studentized"]


def estimate(statistic, options, **columns):
    return treestrap.estimate(pd.DataFrame(columns), statistic, of="y", **options)


@pytest.mark.parametrize("interval", ["auto", *CLASSIC])
def test_constant_data_give_a_labelled_point(interval):
    result = estimate("mean", {"interval": interval}, y=[0.1] * 30)
    assert (result.rows[0].low, result.rows[0].high) == (0.1, 0.1)
    assert "no-variation" in codes(result)


@pytest.mark.parametrize(
    ("statistic", "options", "y"),
    [
        ("median", {}, [1] * 8 + [2] * 10 + [3] * 8),
        ("quantile", {"q": 0}, np.arange(30.0)),
    ],
)
def test_bca_falls_back_on_ties_and_boundaries(statistic, options, y):
    result = estimate(statistic, {"interval": "bca", **options}, y=y)
    plain = estimate(statistic, {"interval": "percentile", **options}, y=y)
    assert result.rows == plain.rows
    assert "interval-fallback" in codes(result)


@pytest.mark.parametrize("interval", ["auto", *CLASSIC])
@pytest.mark.parametrize("yes", [0, 40])
def test_none_or_all_of_forty_get_a_score_interval(interval, yes):
    y = ["yes"] * yes + ["no"] * (40 - yes) + ["yes", "no"]
    options = {"level": "yes", "by": "g", "interval": interval}
    row = estimate("proportion", options, y=y, g=["a"] * 40 + ["b"] * 2).rows[0]
    assert (row.low, row.high) == pytest.approx(
        stats.binomtest(yes, 40).proportion_ci(method="wilson")
    )
    assert row.high == 1 if yes else row.low == 0


@pytest.mark.parametrize(("y", "level"), [([0] * 40, 1), (["no"] * 40, "yes")])
def test_an_answer_that_nobody_gave_is_zero_of_forty(y, level):
    (row,) = estimate("proportion", {"level": level}, y=y).rows
    assert (row.estimate, row.low) == (0, 0)
    assert row.high == pytest.approx(0.0876216)


def test_a_mistyped_level_is_refused():
    with pytest.raises(treestrap.InputError, match="no value “yse”"):
        estimate("proportion", {"level": "yse"}, y=["yes", "no"] * 20)


def test_the_score_interval_of_a_difference_is_newcombes():
    options = {"level": 1, "between": ("g", "a", "b"), "interval": "score", "replicates": 100_000}
    result = estimate(
        "proportion", options, y=[0] * 60 + [1] * 9 + [0] * 91, g=["a"] * 60 + ["b"] * 100
    )
    expected = confint_proportions_2indep(0, 60, 9, 100, method="newcomb")
    assert (result.rows[-1].low, result.rows[-1].high) == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize(("size", "replicates"), [(5000, 500), (1_000_000, 200)])
def test_bca_works_with_fewer_replicates_than_rows(size, replicates):
    y = np.random.default_rng(0).exponential(size=size)
    (row,) = estimate("mean", {"interval": "bca", "replicates": replicates}, y=y).rows
    assert row.interval == "bca"
    assert (row.high - row.low) == pytest.approx(3.92 * stats.sem(y), rel=0.2)


@pytest.mark.parametrize(("statistic", "option"), [("mean", "by"), ("linear", "on")])
def test_a_rare_group_costs_the_other_rows_nothing(statistic, option):
    y, g = np.random.default_rng(0).normal(size=102), ["a", "b"] * 50 + ["rare"] * 2
    result = estimate(statistic, {option: "g"}, y=y, g=g)
    common, other, rare = (row.valid_replicates for row in result.rows)
    assert common == other == 10_000
    assert rare / 10_000 == pytest.approx(1 - (100 / 102) ** 102, abs=0.015)
    assert "invalid-replicates" in codes(result)


def test_a_group_of_one_or_of_nobody_has_no_interval():
    result = estimate("mean", {"by": "g"}, y=[*range(20), 5, np.nan], g=["a"] * 20 + ["b", "c"])
    assert [(row.estimate, row.low is None) for row in result.rows] == [
        (9.5, False),
        (5, True),
        (None, True),
    ]
    assert {"no-interval", "empty-group"} <= codes(result)


def two_by_two(a, b, c, d):
    return {"x": [1] * (a + b) + [0] * (c + d), "y": [1] * a + [0] * b + [1] * c + [0] * d}


def test_a_separated_sample_gets_firths_estimate():
    # For a two-by-two table, Firth's correction adds a half to each cell.
    result = estimate("logistic", {"on": "x"}, **two_by_two(8, 0, 10, 20))
    assert result.rows[1].estimate == pytest.approx(math.log(8.5 * 20.5 / (0.5 * 10.5)), abs=1e-6)
    assert "separation" in codes(result)


def test_separated_resamples_are_kept_and_leave_the_estimate_alone():
    for seed in (1, 2):
        result = estimate("logistic", {"on": "x", "seed": seed}, **two_by_two(19, 1, 10, 20))
        assert result.rows[1].estimate == pytest.approx(math.log(19 * 20 / 10), abs=1e-8)
        assert result.rows[1].valid_replicates == 10_000
        assert result.drawn.arrays()[1]["firth"][:, 1].mean() == pytest.approx(
            (49 / 50) ** 50, abs=0.02
        )
        assert result.replicates.max() < 8
        assert "firth-replicates" in codes(result)


def test_a_category_without_events_gets_a_finite_rate():
    result = estimate("poisson", {"on": "x"}, x=[0] * 10 + [1] * 10, y=[1, 3] * 5 + [0] * 10)
    assert result.rows[1].estimate == pytest.approx(math.log(0.5 / 20.5), abs=1e-6)


def test_a_ratio_whose_denominator_can_vanish_is_open_ended():
    options = {"level": 1, "between": ("g", "a", "b"), "compare": "ratio", "interval": "percentile"}
    result = estimate(
        "proportion", options, y=[1, 0] * 20 + [1] + [0] * 39, g=["a"] * 40 + ["b"] * 40
    )
    assert (result.rows[-1].estimate, result.rows[-1].high) == (pytest.approx(20), None)
    assert "unbounded" in codes(result)


NORMAL = np.random.default_rng(0).normal(size=60)


@pytest.mark.parametrize(
    ("statistic", "options", "columns", "code"),
    [
        ("quantile", {"q": 1}, {"y": NORMAL}, "extreme-quantile"),
        ("quantile", {"q": 1}, {"y": np.arange(60)}, "large-bias"),
        ("mean", {}, {"y": NORMAL[:5]}, "few-observations"),
        ("mean", {"cluster": "c"}, {"y": NORMAL, "c": np.arange(60) % 4}, "few-blocks"),
    ],
)
def test_an_interval_that_should_not_be_trusted_says_so(statistic, options, columns, code):
    assert code in codes(estimate(statistic, {"interval": "percentile", **options}, **columns))


def test_ordinary_data_raise_no_warning():
    assert not [m for m in estimate("mean", {}, y=NORMAL).messages if m.severity != "note"]


def test_a_request_too_large_for_memory_is_refused():
    with pytest.raises(treestrap.InputError, match="would not fit in memory"):
        estimate(
            "mean", {"by": "g", "replicates": 10**6}, y=np.arange(900.0), g=np.arange(900) % 300
        )


@pytest.mark.parametrize("interval", CLASSIC)
def test_a_group_at_zero_does_not_make_a_difference_look_certain(interval):
    options = {"level": 1, "between": ("g", "a", "b"), "interval": interval}
    result = estimate("proportion", options, y=[0] * 77 + [1] * 3, g=["a"] * 40 + ["b"] * 40)
    newcombe = confint_proportions_2indep(0, 40, 3, 40, method="newcomb")
    assert (result.rows[2].low, result.rows[2].high) == pytest.approx(newcombe, abs=0.004)
    assert result.rows[2].interval == "score"


@pytest.mark.parametrize("statistic", ["mean", "median"])
def test_a_ratio_of_amounts_has_no_negative_limit(statistic):
    options = {"between": ("g", "a", "b"), "compare": "ratio", "replicates": 500}
    y = np.random.default_rng(0).lognormal(sigma=2, size=24)
    row = estimate(statistic, options, y=y, g=["a", "b"] * 12).rows[2]
    assert 0 < row.low < row.estimate < row.high


@pytest.mark.parametrize("interval", ["percentile", "basic", "bca", "studentized"])
def test_too_few_replicates_for_the_confidence_are_named(interval):
    y, options = np.random.default_rng(0).normal(size=50), {"interval": interval, "replicates": 500}
    assert "extreme-limit" in codes(estimate("mean", options | {"confidence": 0.999}, y=y))
    assert "extreme-limit" not in codes(estimate("mean", options, y=y))


def test_an_analysis_without_any_estimate_is_refused():
    with pytest.raises(treestrap.InputError, match="“y ÷ x” cannot be estimated"):
        estimate("ratio", {"over": "x"}, y=[1, 2, 3], x=[0, 0, 0])


def test_codes_fitted_as_a_slope_are_pointed_out():
    columns = {"y": np.random.default_rng(0).normal(size=30), "code": [1, 2, 3] * 10}
    columns |= {"flag": [0, 1] * 15, "age": range(30)}
    with pytest.raises(treestrap.InputError, match="--type code=category or --type code=number"):
        estimate("linear", {"on": "code"}, **columns)
    for on, kind, terms in (
        ("code", "category", 3),
        ("code", "number", 2),
        ("flag*age", "text", 4),
    ):
        options = {"on": on, "type": {"code": kind}, "replicates": 100}
        assert len(estimate("linear", options, **columns).rows) == terms


def test_a_refusal_is_not_silently_counted_as_a_no():
    y, options = ["yes", "no", "no", "Refused"] * 10, {"level": "yes", "replicates": 100}
    with pytest.raises(treestrap.InputError, match="“y” has “Refused” in 10 of its rows"):
        estimate("proportion", options, y=y)
    for option, share in (("missing", 1 / 3), ("real", 1 / 4)):
        declared = estimate("proportion", options | {option: "y=Refused"}, y=y)
        assert declared.rows[0].estimate == pytest.approx(share)


def test_small_groups_share_one_message_about_their_resamples():
    groups = ["a"] * 40 + ["b"] * 2 + ["c"] * 3 + ["d"] * 4
    result = estimate("mean", {"by": "g", "replicates": 2000}, y=range(49), g=groups)
    lost = np.isnan(result.replicates).sum(axis=0)[1:]
    (said,) = (message for message in result.messages if message.code == "invalid-replicates")
    assert said.text.startswith(f"{lost.min()} to {lost.max()} of 2,000 resamples")


@pytest.mark.parametrize(
    ("statistic", "options", "code"),
    [
        ("proportion", {"of": "kind", "weight_column": "w"}, "too-large"),
        (
            "linear",
            {"of": "w", "on": "kind", "type": {"kind": "category"}},
            "too-many-coefficients",
        ),
    ],
)
def test_many_categories_on_many_rows_are_refused_before_they_fill_memory(statistic, options, code):
    rows = np.arange(450_000)
    with pytest.raises(treestrap.InputError) as caught:
        treestrap.estimate(pd.DataFrame({"kind": rows % 250, "w": 1 + rows}), statistic, **options)
    assert caught.value.message.code == code


def test_the_shares_of_many_categories_need_no_table_of_people_by_categories():
    frame = pd.DataFrame({"kind": np.arange(600_000) % 200})
    rows = treestrap.estimate(frame, "proportion", of="kind", replicates=20).rows
    assert [row.estimate for row in rows] == pytest.approx([1 / 200] * 200)
