"""Schemes and shortcuts draw from exactly the distribution that defines them."""

from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

import treestrap
from engine_parts import codes, part_of
from treestrap.core.arrays import uniform
from treestrap.methods.resampling.serial import suggested_length
from treestrap.methods.statistics.shortcuts import mean_shortcut, quantile_shortcut

FIVE = np.array([1.0, 10, 100, 1000, 10000])
DRAWS = 60_000


def assert_follows(drawn, every_case):
    """`every_case` lists equally likely outcomes."""
    exact, seen = (Counter(map(repr, np.round(v, 6).tolist())) for v in (every_case, drawn))
    assert seen.keys() <= exact.keys()
    expected = np.array(list(exact.values())) / len(every_case) * len(drawn)
    assert stats.chisquare([seen[key] for key in exact], expected).pvalue > 0.001


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.parametrize("q", [None, 0, 0.3, 0.5, 1])
def test_a_shortcut_gives_the_distribution_of_every_possible_resample(size, q):
    resamples = np.array(list(product(FIVE, repeat=size)))
    shortcut = mean_shortcut(FIVE) if q is None else quantile_shortcut(FIVE, q)
    exact = resamples.mean(axis=1) if q is None else np.quantile(resamples, q, axis=1)
    assert_follows(shortcut.draw(np.random.default_rng(2), np.full(DRAWS, size))[:, 0], exact)


@pytest.mark.parametrize("statistic", ["mean", "median"])
def test_a_shortcut_between_groups_agrees_with_counting(statistic):
    rng = np.random.default_rng(5)
    frame = pd.DataFrame({"y": rng.lognormal(size=70), "g": rng.choice(["a", "b"], 70)})
    part = part_of(frame, statistic, of="y", between=("g", "a", "b"), interval="percentile")
    quick = part.shortcut.draw(rng, np.full(20_000, 70))
    counted = part.evaluate(part.scheme.draw(rng, 20_000)).values
    assert stats.ks_2samp(quick.round(9), counted.round(9)).pvalue.min() > 0.001


def test_the_mean_shortcut_reaches_every_block_of_a_long_column():
    y = np.random.default_rng(0).exponential(size=38_001)
    means = mean_shortcut(y).draw(np.random.default_rng(1), np.full(2000, len(y)))[:, 0]
    assert stats.kstest(means, "norm", (y.mean(), stats.sem(y))).pvalue > 0.001


@pytest.mark.parametrize("below", [1, 2, 3, 5000, 8192, 8193])
def test_raw_bits_pick_evenly(below):
    picks = uniform(np.random.default_rng(1), below, (40, 10 * below))
    counts = np.bincount(picks.ravel())
    assert len(counts) == below
    assert below == 1 or stats.chisquare(counts).pvalue > 0.001


def test_merged_rows_are_drawn_as_a_binomial():
    frame = pd.DataFrame({"y": ["no"] * 70 + ["yes"] * 30})
    assert len(part_of(frame, "proportion", of="y").scheme.units) == 2
    drawn = treestrap.estimate(
        frame, "proportion", of="y", level="yes", replicates=DRAWS
    ).replicates
    below = [(drawn * 100 < k + 0.5).mean() for k in range(101)]
    assert below == pytest.approx(stats.binom.cdf(range(101), 100, 0.3), abs=0.008)


@pytest.mark.parametrize(("scheme", "starts"), [("moving", 4), ("circular", 5)])
def test_blocks_are_joined_and_cut(scheme, starts):
    options = {"resample": scheme, "block_length": 2, "replicates": DRAWS}
    drawn = treestrap.estimate(pd.DataFrame({"y": FIVE}), "mean", of="y", **options).replicates
    joined = [[a, a + 1, b, b + 1, c] for a, b, c in product(range(starts), repeat=3)]
    assert_follows(drawn[:, 0], FIVE.take(joined, mode="wrap").mean(axis=1))


def test_stationary_blocks_go_on_or_jump():
    # With a mean length of 2, each step has five ways to go on and five places to jump to.
    paths = [[start] for start in range(5)]
    for _ in range(4):
        paths = [[*p, step] for p in paths for step in [*range(5), *[(p[-1] + 1) % 5] * 5]]
    options = {"resample": "stationary", "block_length": 2, "replicates": DRAWS}
    drawn = treestrap.estimate(pd.DataFrame({"y": FIVE}), "mean", of="y", **options).replicates
    assert_follows(drawn[:, 0], FIVE[paths].mean(axis=1))


def test_strata_keep_their_sizes():
    frame = pd.DataFrame({"y": FIVE, "s": list("aabbb")})
    options = {"of": "y", "strata": "s", "replicates": DRAWS}
    drawn = treestrap.estimate(frame, "mean", interval="percentile", **options).replicates
    exact = np.array(list(product(*[FIVE[:2]] * 2, *[FIVE[2:]] * 3))).mean(axis=1)
    assert_follows(drawn[:, 0], exact)
    # By default, small strata draw one row fewer and scale up (Rao and Wu).
    exact = np.array(list(product(FIVE[:2], *[FIVE[2:]] * 2))) @ [2, 1.5, 1.5] / 5
    assert_follows(treestrap.estimate(frame, "mean", **options).replicates[:, 0], exact)


def test_clusters_are_drawn_whole_and_one_fewer():
    frame = pd.DataFrame({"y": FIVE, "c": list("aabcc")})
    drawn = treestrap.estimate(frame, "mean", of="y", cluster="c", replicates=DRAWS).replicates
    exact = [np.concatenate(c).mean() for c in product([FIVE[:2], FIVE[2:3], FIVE[3:]], repeat=2)]
    assert_follows(drawn[:, 0], exact)


def autoregressive(size, phi=0.6):
    return signal.lfilter([1], [1, -phi], np.random.default_rng(8).normal(size=size))


def test_the_suggested_block_length_is_the_theoretical_one():
    best = (2 * 0.6 / (1 - 0.6**2)) ** (2 / 3) * 200_000 ** (1 / 3)
    assert suggested_length(autoregressive(200_000), True) == pytest.approx(best, rel=0.12)
    assert suggested_length(autoregressive(200_000), False) == pytest.approx(
        best * 1.5 ** (1 / 3), rel=0.12
    )


def test_serial_correlation_is_pointed_out_but_sorting_is_not():
    y = autoregressive(200)
    for values, warned in ((y, True), (np.sort(y), False), (autoregressive(200, 0), False)):
        result = treestrap.estimate(pd.DataFrame({"y": values}), "mean", of="y", replicates=100)
        assert ("serial-correlation" in codes(result)) == warned


@pytest.mark.parametrize(("statistic", "on"), [("mean", ()), ("median", ()), ("linear", "x")])
def test_neither_threads_nor_row_order_change_the_numbers(monkeypatch, statistic, on):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(2000, 2)), columns=["x", "y"])

    def replicates(data, threads):
        monkeypatch.setattr("treestrap.core.parallel.THREADS", threads)
        return treestrap.estimate(data, statistic, of="y", on=on, replicates=3000).replicates

    assert (replicates(frame, 1) == replicates(frame, 4)).all()
    assert replicates(frame[::-1], 2) == pytest.approx(replicates(frame, 2))


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"resample": "iid", "cluster": "c"}, "options-conflict"),
        ({"resample": "moving", "strata": "c"}, "options-conflict"),
        ({"resample": "moving", "interval": "studentized"}, "method-unfit"),
        ({"resample": "moving", "block_length": 4}, "block-too-long"),
        ({"resample": "trees"}, "method-unfit"),
        ({"cluster": "c", "strata": "s"}, "units-across-strata"),
        ({"q": 0.5}, "option-unused"),
        ({"confidence": 95}, "bad-option"),
        ({"colour": "red"}, "unknown-option"),
    ],
)
def test_options_that_cannot_be_honoured_are_refused(options, code):
    frame = pd.DataFrame(
        {"y": FIVE, "c": ["Aru", "Aru", "Beni", "Goma", "Goma"], "s": list("xyxyx")}
    )
    with pytest.raises(treestrap.InputError) as caught:
        treestrap.estimate(frame, "mean", of="y", **options)
    assert caught.value.message.code == code
