"""The interval formulas, against SciPy and against R's boot."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import treestrap
from engine_parts import part_of
from treestrap.methods.catalogue import INTERVALS
from treestrap.methods.intervals.base import Draws

SKEWED = pd.DataFrame({"y": np.random.default_rng(3).lognormal(size=30)})


def assert_same_ranks(result, limits):
    """SciPy ranks by (B − 1)p + 1 and boot by (B + 1)p, which is up to one replicate apart."""
    row = result.rows[-1]
    values = result.replicates[:, -1]
    ordered = np.sort(2 * row.estimate - values if row.interval == "basic" else values)
    assert abs(ordered.searchsorted([row.low, row.high]) - ordered.searchsorted(limits)).max() <= 1


@pytest.mark.parametrize("method", ["percentile", "basic", "bca"])
def test_limits_agree_with_scipy_on_the_same_replicates(method):
    result = treestrap.estimate(SKEWED, "mean", of="y", interval=method, confidence=0.9)
    given = SimpleNamespace(bootstrap_distribution=result.replicates[:, 0])
    expected = stats.bootstrap(
        (SKEWED.y,),
        np.mean,
        n_resamples=0,
        bootstrap_result=given,
        method=method,
        confidence_level=0.9,
    )
    (row,) = result.rows
    assert_same_ranks(result, expected.confidence_interval)
    assert row.se == pytest.approx(expected.standard_error)
    assert row.interval == method


def test_limits_between_two_ranks_are_interpolated_on_the_normal_scale():
    result = treestrap.estimate(SKEWED, "mean", of="y", interval="percentile", replicates=110)
    ranks = stats.norm.ppf(np.arange(1, 111) / 111)
    expected = np.interp(stats.norm.ppf([0.025, 0.975]), ranks, np.sort(result.replicates[:, 0]))
    assert [result.rows[0].low, result.rows[0].high] == pytest.approx(list(expected))


def test_normal_limits_move_against_the_bias():
    (row,) = treestrap.estimate(SKEWED, "sd", of="y", interval="normal", confidence=0.5).rows
    assert row.bias < -row.se / 10
    expected = stats.norm.interval(0.5, row.estimate - row.bias, row.se)
    assert [row.low, row.high] == pytest.approx(list(expected))


def test_bca_within_strata_agrees_with_scipy():
    # boot leaves out the strata's sizes here; Davison and Hinkley and SciPy do not.
    frame = SKEWED.assign(g=["a"] * 8 + ["b"] * 22)
    options = {"between": ("g", "a", "b"), "strata": "g", "interval": "bca"}
    result = treestrap.estimate(frame, "mean", of="y", **options)
    expected = stats.bootstrap(
        (frame.y[:8], frame.y[8:]),
        lambda a, b, axis: a.mean(axis) - b.mean(axis),
        n_resamples=0,
        bootstrap_result=SimpleNamespace(bootstrap_distribution=result.replicates[:, -1]),
    )
    assert_same_ranks(result, expected.confidence_interval)


def test_studentized_bc_and_normal_agree_with_a_plain_loop():
    y = SKEWED.y.to_numpy()
    resamples = np.random.default_rng(0).choice(y, (100_000, len(y)))
    means = resamples.mean(axis=1)
    pivots = (means - y.mean()) / stats.sem(resamples, axis=1)
    shift, z = 2 * stats.norm.ppf((means < y.mean()).mean()), np.array([-1.959964, 1.959964])
    expected = {
        "studentized": y.mean() - stats.sem(y) * np.quantile(pivots, [0.975, 0.025]),
        "bc": np.quantile(means, stats.norm.cdf(shift + z)),
        "normal": y.mean() + z * means.std(),
    }
    for method, limits in expected.items():
        (row,) = treestrap.estimate(
            SKEWED, "mean", of="y", interval=method, replicates=100_000
        ).rows
        # Four standard deviations of the gap between two such runs.
        assert row.low == pytest.approx(limits[0], abs=4 * 2**0.5 * row.low_error)
        assert row.high == pytest.approx(limits[1], abs=4 * 2**0.5 * row.high_error)
        assert max(row.low_error, row.high_error) < np.ptp(limits) / 50


@pytest.mark.parametrize("size", [30, 60_000])
def test_the_acceleration_of_a_mean_is_a_sixth_of_its_skewness(size):
    y = np.random.default_rng(1).lognormal(0, 1.5, size)
    (found,) = part_of(pd.DataFrame({"y": y}), "mean", of="y").acceleration
    # Large samples leave out random groups, which adds a little noise.
    assert found == pytest.approx(stats.skew(y) / 6 / size**0.5, abs=1e-9 if size == 30 else 0.01)
    assert found > 0.01


def test_the_jackknife_of_a_time_series_leaves_out_blocks():
    y = np.random.default_rng(1).lognormal(size=60)
    part = part_of(pd.DataFrame({"y": y}), "mean", of="y", resample="moving", block_length=6)
    assert part.acceleration[0] == pytest.approx(stats.skew(y.reshape(10, 6).mean(1)) / 6 / 10**0.5)


def test_monte_carlo_error_is_the_spread_between_seeds():
    rows = pd.concat(
        treestrap.estimate(SKEWED, "mean", of="y", interval="percentile", seed=seed).table
        for seed in range(60)
    )
    assert rows.high_error.mean() == pytest.approx(rows.high.std(), rel=0.3)


def test_a_target_is_set_against_the_interval():
    def judged(target):
        return treestrap.estimate(SKEWED, "mean", of="y", interval="percentile", target=target)

    assert [judged(t).rows[0].verdict for t in (0, SKEWED.y.mean(), 50)] == [
        "above",
        "unclear",
        "below",
    ]
    result = judged(2)
    assert result.rows[0].share_below == (result.replicates < 2).mean()


CLASSIC = ["normal", "basic", "percentile", "bca", "studentized"]
GROUPS = {"of": "days", "between": ("group", "treatment", "control"), "strata": "group"}
IN_R = [
    ("law", "correlation", "correlation", {"of": "LSAT", "on": "GPA"}),
    ("aircondit", "mean", "mean", {"of": "hours"}),
    ("city", "ratio", "ratio", {"of": "x", "over": "u"}),
    ("mouse", "difference_of_means", "mean", GROUPS),
    ("catsM", "slope_cases", "linear", {"of": "Hwt", "on": "Bwt"}),
]


@pytest.mark.parametrize(("name", "key"), [case[:2] for case in IN_R])
@pytest.mark.parametrize("count", [999, 500])
def test_rs_replicates_give_rs_limits(reference, name, key, count):
    r = reference(name)[1]["bootstrap"][key]
    replay, influence = r["replay"], np.array(r["jackknife_influence"])
    origin = SimpleNamespace(
        estimates=replay["t0"][:1],
        standard_errors=[replay["t0"][1] ** 0.5],
        acceleration=[(influence**3).sum() / 6 / (influence**2).sum() ** 1.5],
    )
    values, errors = np.array([replay["t"][:count]]), np.sqrt([replay["v"][:count]])
    expected = replay["intervals_all_999" if count == 999 else "intervals_first_500"]
    for method in CLASSIC:
        limits = INTERVALS[method].load()(Draws(origin, 0, values, {"se": errors}), 0.95)
        assert [limits.low[0], limits.high[0]] == pytest.approx(
            expected[method], rel=1e-9, abs=1e-9
        )


@pytest.mark.parametrize(("name", "key", "statistic", "options"), IN_R)
def test_intervals_agree_with_boot(reference, name, key, statistic, options):
    path, r = reference(name)
    r = r["bootstrap"][key]
    # R's studentized intervals for these two use normal-theory variances; ours is the sandwich.
    for method in CLASSIC[:-1] if name in ("law", "catsM") else CLASSIC:
        row = treestrap.estimate(path, statistic, interval=method, **options).rows[-1]
        assert row.estimate == pytest.approx(r["t0"][0], abs=1e-9)
        expected = np.clip(r["intervals"][method], None, 1 if name == "law" else None)
        allowed = 4 * (1 + r["B"] / 10_000) ** 0.5 * np.array(r["intervals_mc_sd"][method])
        assert (abs([row.low, row.high] - expected) <= allowed).all(), method


@pytest.mark.parametrize("scheme", ["circular", "moving", "stationary"])
def test_block_bootstraps_agree_with_tsboot(reference, scheme):
    path, r = reference("lynx")
    r, logs = r["bootstrap"][scheme]["mean"], np.log(pd.read_csv(path))
    options = {"resample": scheme, "block_length": 20, "interval": "percentile"}
    (row,) = treestrap.estimate(logs, "mean", of="trapped", replicates=19_999, **options).rows
    allowed = 4 * 2**0.5
    assert row.se == pytest.approx(r["se"], abs=allowed * r["se_mc_sd"])
    assert row.estimate + row.bias == pytest.approx(
        r["replicate_mean"], abs=allowed * r["replicate_mean_mc_sd"]
    )
    assert [row.low, row.high] == pytest.approx(
        r["percentile95_type7"], abs=allowed * max(r["percentile95_mc_sd"])
    )


def test_the_signup_experiment_is_as_published(reference):
    options = {"of": "converted", "level": 1, "between": ("variant", "new", "old")}
    result = treestrap.estimate(
        reference("signups")[0], "proportion", interval="percentile", **options
    )
    row = result.rows[-1]
    assert row.estimate == pytest.approx(0.04)
    assert (row.low, row.high) == pytest.approx((-0.0233, 0.1001), abs=0.005)
    assert "serial-correlation" not in {message.code for message in result.messages}
