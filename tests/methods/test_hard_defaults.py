"""The default interval on ties, small tails, unanimous groups, rare events and time series."""

import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats
from statsmodels.stats.proportion import proportion_confint

import treestrap
from benchmarks.coverage import unlinked
from engine_parts import codes

SIDES = {"between": ("g", "a", "b")}


def estimate(statistic, options, **columns):
    options = {"replicates": 2_000} | options
    return treestrap.estimate(pd.DataFrame(columns), statistic, of="y", **options)


def limits(result, row=-1):
    return result.rows[row].low, result.rows[row].high


def ratings(*counts):
    return np.repeat(np.arange(1, len(counts) + 1), counts)


def two_groups(a, b):
    return {"y": [*a, *b], "g": ["a"] * len(a) + ["b"] * len(b)}


@pytest.mark.parametrize("y", [ratings(10, 15, 50, 15, 10), ratings(10, 15, 28, 27, 20)])
def test_a_tied_median_gets_the_limits_of_the_sign_test(y):
    result = estimate("median", {}, y=y)
    low, high = stats.quantile_test(y).confidence_interval()
    assert limits(result) == (low, high)
    assert result.rows[0].interval == "woodruff"
    assert codes(result) == ({"tied-quantile"} if low == high else set())


@pytest.mark.parametrize(
    ("compare", "expected"), [("difference", (-1, 1)), ("ratio", (3 / 4, 4 / 3))]
)
def test_tied_medians_that_could_each_be_3_or_4_could_differ_either_way(compare, expected):
    groups = two_groups(ratings(10, 15, 23, 32, 20), ratings(10, 15, 27, 28, 20))
    assert limits(estimate("median", SIDES | {"compare": compare}, **groups)) == expected


def test_tied_medians_that_are_certain_have_a_certain_difference():
    groups = two_groups(ratings(5, 90, 5), ratings(0, 5, 90, 5))
    assert limits(estimate("median", SIDES, **groups)) == (-1, -1)


def test_clusters_that_differ_unsettle_a_median_at_the_top_of_the_scale():
    # The clusters' shares below the top have a t interval that passes one half.
    below = [10, 20, 30, 45, 55, 60]
    assert stats.ttest_1samp(below, 0).confidence_interval().high > 50
    y = np.concatenate([ratings(count, 100 - count) for count in below])
    result = estimate("median", {"cluster": "c"}, y=y, c=np.repeat(range(6), 100))
    assert limits(result) == (1, 2)
    assert "interval-fallback" not in codes(result)


@pytest.mark.parametrize(("q", "size"), [(0.9, 20), (0.1, 20), (0.5, 3), (0.9, 60)])
def test_a_limit_that_no_value_can_give_is_open(q, size):
    y = np.arange(float(size))
    result = estimate("quantile", {"q": q}, y=y)
    lacking = np.isnan(stats.quantile_test(y, p=q).confidence_interval()).tolist()
    assert [limit is None for limit in limits(result)] == lacking
    assert ("too-few-for-limit" in codes(result)) == any(lacking)
    assert "unbounded" not in codes(result)


def test_a_ratio_to_a_median_of_three_people_has_no_upper_limit():
    groups = two_groups(ratings(5, 30, 5), [1, 2, 3])
    assert limits(estimate("median", SIDES | {"compare": "ratio"}, **groups)) == (0, None)


@pytest.mark.parametrize("answer", [0, 1])
def test_the_mean_of_a_unanimous_group_is_not_certain(answer):
    result = estimate("mean", SIDES, **two_groups([0, 1] * 2_000, [answer] * 200))
    wilson = proportion_confint(200 * answer, 200, method="wilson")
    assert limits(result, 1) == pytest.approx(wilson, abs=0.0003)
    other = np.array(limits(result, 0)) - 0.5
    reach = np.hypot(other, np.subtract(wilson, answer)[::-1]) * [-1, 1]
    assert limits(result) == pytest.approx(0.5 - answer + reach, abs=0.002)


@pytest.mark.parametrize(
    ("statistic", "cases", "interval"),
    [("mean", 3_000, "percentile"), ("mean", 9, "t"), ("median", 3_000, "woodruff")],
)
def test_many_rows_get_percentiles_only_where_those_cover(statistic, cases, interval):
    groups = two_groups(np.arange(6_000) % 2, (np.arange(6_000) < cases) * 1)
    assert estimate(statistic, SIDES | {"replicates": 50}, **groups).rows[-1].interval == interval


@pytest.mark.parametrize("scheme", ["moving", "circular", "stationary"])
@pytest.mark.parametrize("length", [2, None])
def test_a_series_gets_back_the_variance_that_its_blocks_lose(scheme, length):
    y = signal.lfilter([1], [1, -0.8], np.random.default_rng(0).normal(size=5_000))
    options = {"resample": scheme, "block_length": length, "replicates": 500}
    low, high = limits(estimate("mean", options, y=y))
    # The standard error of an autoregression's mean is that of its shocks ÷ (1 − φ).
    assert high - low == pytest.approx(2 * 1.96 / (1 - 0.8) / 5_000**0.5, rel=0.15)


def test_a_series_that_wanders_says_so():
    steps = np.random.default_rng(0).normal(size=200)
    for y, warned in ((steps.cumsum(), True), (steps, False), (np.ones(200), False)):
        assert ("slow-series" in codes(estimate("mean", {"resample": "moving"}, y=y))) == warned


@pytest.mark.parametrize(
    "name", ["series of 50, φ = 0.6: mean", "tied difference of medians, 20 + 20 ratings"]
)
def test_the_default_covers(name):
    (case,) = (each for each in unlinked.cases() if each.name == name)
    (default,) = unlinked.measure(case, 200, seed=7, intervals=("auto",))
    assert default["given"] == 1
    assert default["coverage"] >= 0.92
