"""In simple designs the adjusted interval is a textbook one; and the defaults cover."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, signal, stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import treestrap
from benchmarks.coverage import linked, unlinked

SYMMETRIC = stats.norm.ppf(np.linspace(0.05, 0.95, 12))


def last(columns, statistic, **options):
    options = {"of": "y", "interval": "adjusted", "replicates": 40_000} | options
    return treestrap.estimate(pd.DataFrame(columns), statistic, **options).rows[-1]


def answers(*groups):
    return {
        "y": np.concatenate([np.arange(n) < yes for yes, n in groups]).astype(int),
        "g": np.repeat(range(len(groups)), [n for _, n in groups]),
    }


def test_a_mean_of_symmetric_data_gets_students_interval():
    row = last({"y": SYMMETRIC}, "mean")
    expected = stats.ttest_1samp(SYMMETRIC, 0).confidence_interval()
    assert (row.low, row.high) == pytest.approx(expected, rel=0.01)


def test_equal_clusters_get_students_interval_on_their_means():
    row = last({"y": np.repeat(SYMMETRIC, 5), "c": np.repeat(range(12), 5)}, "mean", cluster="c")
    expected = stats.ttest_1samp(SYMMETRIC, 0).confidence_interval()
    assert (row.low, row.high) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("sign", [1, -1])
def test_skew_widens_only_the_side_of_the_long_tail(sign):
    y = sign * np.exp(SYMMETRIC)
    row, student = last({"y": y}, "mean"), stats.ttest_1samp(y, 0).confidence_interval()
    (short, long), (plain_short, plain_long) = (row.low, row.high)[::sign], student[::sign]
    assert short == pytest.approx(plain_short, rel=0.01)

    # Hall's transformation of t, forwards, gives back Student's critical value.
    t, g = (y.mean() - long) / stats.sem(y), stats.skew(y, bias=False) / 12**0.5
    transformed = t + g * t**2 / 3 + g**2 * t**3 / 27 + g / 6
    assert transformed == pytest.approx((y.mean() - plain_long) / stats.sem(y), rel=0.01)


@pytest.mark.parametrize("yes", [0, 3, 150, 400])
def test_a_proportion_gets_wilsons_interval(yes):
    data = answers((1, 2), (yes, 400))
    row = last(data, "proportion", level=1, by="g")
    assert (row.low, row.high) == pytest.approx(proportion_confint(yes, 400, method="wilson"), 0.02)


@pytest.mark.parametrize("yes", [0, 30])
def test_comparisons_of_proportions_join_wilsons_limits(yes):
    data, sides = answers((yes, 300), (60, 400)), {"level": 1, "between": ("g", 0, 1)}
    row = last(data, "proportion", **sides)
    expected = confint_proportions_2indep(yes, 300, 60, 400, method="newcomb")
    assert (row.low, row.high) == pytest.approx(expected, abs=0.001)

    a, b = yes / 300, 60 / 400
    a_high = proportion_confint(yes, 300, method="wilson")[1]
    b_low = proportion_confint(60, 400, method="wilson")[0]
    high = optimize.brentq(lambda r: a - r * b + np.hypot(a_high - a, r * (b - b_low)), 0, 100)
    row = last(data, "proportion", compare="ratio", **sides)
    assert row.high == pytest.approx(high, rel=0.03)
    assert (row.low == 0) == (yes == 0)


def test_a_median_gets_the_order_statistics_of_the_sign_test():
    y = np.arange(101.0) ** 2
    row, expected = last({"y": y}, "median"), stats.quantile_test(y).confidence_interval()
    assert np.sqrt([row.low, row.high]) == pytest.approx(np.sqrt(expected), abs=1)


def test_a_correlation_gets_about_fishers_interval():
    x, noise = np.random.default_rng(0).normal(size=(2, 1_000))
    row = last({"x": x, "y": x + noise}, "correlation", on="x", replicates=2_000)
    expected = stats.pearsonr(x, x + noise).confidence_interval()
    assert (row.low, row.high) == pytest.approx(expected, abs=0.005)


def test_a_predictor_that_two_clusters_hold_has_few_degrees_of_freedom():
    cluster = np.repeat(range(30), 5)
    data = {"y": np.random.default_rng(0).normal(size=150), "c": cluster}
    common, rare = (
        last(data | {"x": (cluster < treated) * 1}, "linear", on="x", cluster="c")
        for treated in (15, 2)
    )
    assert common.high - common.estimate < 2.5 * common.se
    assert rare.high - rare.estimate > 4 * rare.se


def test_the_default_covers_on_a_divided_network_where_percentiles_do_not():
    (scenario,) = (each for each in linked.scenarios(None) if each.name == "districts, 3 seeds")
    methods = {("prevalence", method): 1 for method in ("default", "trees, percentile")}
    default, whole_trees = linked.measure(scenario, 200, seed=7, every=methods)
    assert default["given"] == 1
    assert 0.9 <= default["coverage"] < 1
    assert whole_trees["coverage"] < 0.85
    assert default["score"] < whole_trees["score"]


@pytest.mark.parametrize("name", ["mean, 20 lognormal", "proportion, 8 unequal clusters"])
def test_the_default_covers_without_links_where_percentiles_do_not(name):
    (case,) = (each for each in unlinked.cases() if each.name == name)
    default, percentile = unlinked.measure(case, 400, seed=7, intervals=("auto", "percentile"))
    assert default["coverage"] >= 0.91 > percentile["coverage"]


@pytest.mark.parametrize(("members", "interval"), [(6_000, "percentile"), (12, "t")])
def test_a_large_regression_gets_percentiles_unless_a_category_is_rare(members, interval):
    y = np.random.default_rng(0).normal(size=12_000)
    data = {"y": y, "x": np.where(np.arange(len(y)) < members, "b", "a")}
    assert last(data, "linear", on="x", interval="auto", replicates=50).interval == interval


def test_a_slope_gets_back_the_variance_that_cutting_a_chain_loses():
    size, rng = 3000, np.random.default_rng(0)
    links = {"id": np.arange(1, size + 1), "recruiter": np.arange(size)}
    reported, resampled = [], []
    for _ in range(12):
        x, y = signal.lfilter([1], [1, -0.9], rng.normal(size=(2, size)))
        frame = pd.DataFrame({"x": x, "y": y, **links})
        options = {"id": "id", "recruiter": "recruiter", "replicates": 500}
        result = treestrap.estimate(frame, "linear", of="y", on="x", **options)
        reported.append(result.rows[1].se ** 2)
        resampled.append(result.replicates[:, 1].var())
    # Bartlett's variance of the slope between two unrelated autoregressions.
    assert np.mean(reported) == pytest.approx((1 + 0.81) / (1 - 0.81) / size, rel=0.15)
    assert np.mean(reported) > 1.07 * np.mean(resampled)
