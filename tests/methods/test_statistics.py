"""Each statistic on count rows equals a textbook routine on the resample written out."""

import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.weightstats import DescrStatsW

import treestrap
from engine_parts import part_of
from treestrap.methods.statistics import newton


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(4)
    size = 400
    x, group = rng.normal(size=size), rng.choice(["a", "b", "c"], size)
    effect = 0.6 * x + 0.5 * (group == "b")
    return pd.DataFrame(
        {
            "x": x,
            "y": (5 + effect + rng.normal(size=size)).round(1),
            "z": rng.uniform(1, 3, size),
            "yes": (rng.random(size) < 1 / (1 + np.exp(-effect))) * 1,
            "events": rng.poisson(np.exp(effect)),
            "group": group,
            "village": rng.integers(0, 25, size),
            "w": rng.uniform(0.2, 3, size),
        }
    )


def glm(formula, family, weighted=False):
    def fit(d):
        weights = d.w if weighted else None
        return smf.glm(formula, d, family=family, freq_weights=weights).fit(tol=1e-12).params

    return fit


def between(value, compare):
    def rows(d):
        a, b = value(d[d.group == "b"]), value(d[d.group == "a"])
        return [a, b, compare(a, b)]

    return rows


def weighted_quantile(d, q):
    return np.quantile(d.y, q, weights=d.w, method="inverted_cdf")


B_AND_A, W = {"between": ("group", "b", "a")}, {"weight_column": "w"}
BINOMIAL, POISSON, NORMAL = sm.families.Binomial(), sm.families.Poisson(), sm.families.Gaussian()
ORACLES = [
    ("mean", {"of": "y"}, lambda d: d.y.mean()),
    ("mean", {"of": "y", **W}, lambda d: np.average(d.y, weights=d.w)),
    ("mean", {"of": "y", "minus": "x"}, lambda d: (d.y - d.x).mean()),
    ("mean", {"of": "y", "by": "group"}, lambda d: d.groupby("group").y.mean()),
    ("mean", {"of": "y", **B_AND_A}, between(lambda d: d.y.mean(), np.subtract)),
    ("means", {"of": "y", "on": "x"}, lambda d: [d.y.mean(), d.x.mean()]),
    ("ratio", {"of": "y", "over": "z"}, lambda d: d.y.sum() / d.z.sum()),
    ("sd", {"of": "y", "by": "group"}, lambda d: d.groupby("group").y.std()),
    (
        "sd",
        {"of": "y", **W},
        lambda d: DescrStatsW(d.y, d.w / d.w.mean(), ddof=1).std,
    ),
    ("median", {"of": "x"}, lambda d: d.x.median()),
    (
        "median",
        {"of": "y", **B_AND_A, "compare": "ratio"},
        between(lambda d: d.y.median(), np.divide),
    ),
    ("quantile", {"of": "x", "q": 0.9}, lambda d: d.x.quantile(0.9)),
    ("quantile", {"of": "x", "q": 1}, lambda d: d.x.max()),
    ("quantile", {"of": "y", "q": 0.25, **W}, lambda d: weighted_quantile(d, 0.25)),
    ("quantile", {"of": "y", "q": 0, **W}, lambda d: d.y.min()),
    ("proportion", {"of": "group"}, lambda d: d.group.value_counts(normalize=True).sort_index()),
    (
        "proportion",
        {"of": "yes", "level": 1, **B_AND_A, "compare": "odds-ratio"},
        between(lambda d: d.yes.mean(), lambda a, b: a / (1 - a) / (b / (1 - b))),
    ),
    ("correlation", {"of": "y", "on": "x"}, lambda d: stats.pearsonr(d.x, d.y)[0]),
    (
        "correlation",
        {"of": "y", "on": "x", **W},
        lambda d: DescrStatsW(d[["x", "y"]], d.w).corrcoef[0, 1],
    ),
    ("spearman", {"of": "y", "on": "x"}, lambda d: stats.spearmanr(d.x, d.y)[0]),
    ("linear", {"of": "y", "on": ["group*x"]}, glm("y ~ group * x", NORMAL)),
    ("linear", {"of": "y", "on": ["x"], **W}, glm("y ~ x", NORMAL, True)),
    ("logistic", {"of": "yes", "on": ["group", "x"]}, glm("yes ~ group + x", BINOMIAL)),
    ("logistic", {"of": "yes", "on": ["group"], **W}, glm("yes ~ group", BINOMIAL, True)),
    ("poisson", {"of": "events", "on": ["group", "x"]}, glm("events ~ group + x", POISSON)),
]
SCHEMES = [
    {"resample": "iid"},
    {"resample": "iid", "strata": "group"},
    {"resample": "cluster", "cluster": "village"},
    {"resample": "stationary", "block_length": 6},
]


def written_out(frame, part, counts):
    """The rows of one resample. Where like rows share a unit, the first stands for them all."""
    units = part.scheme.units
    people = np.flatnonzero(units.of >= 0)
    if units.observed.max() > 1:
        people = people[np.unique(units.of[people], return_index=True)[1]]
    return frame.iloc[people.repeat(counts[units.of[people]].astype(int))].reset_index()


@pytest.mark.parametrize("scheme", SCHEMES, ids=lambda s: "-".join(map(str, s.values())))
@pytest.mark.parametrize(("statistic", "options", "oracle"), ORACLES)
def test_counts_give_the_statistic_of_the_resample(frame, statistic, options, oracle, scheme):
    part = part_of(frame, statistic, **options, **scheme)
    assert part.estimates == pytest.approx(np.ravel(oracle(frame)), abs=1e-8)
    counts = part.scheme.draw(np.random.default_rng(1), 2)
    counts = (counts / getattr(part.scheme, "scales", 1)).round()  # as often as each was drawn
    for row, values in zip(counts, part.evaluate(counts).values, strict=True):
        assert values == pytest.approx(np.ravel(oracle(written_out(frame, part, row))), abs=1e-7)


def test_standard_errors_are_the_sandwich_by_cluster(frame):
    part = part_of(frame, "logistic", of="yes", on=["x"], resample="cluster", cluster="village")
    keywords = {"groups": frame.village, "use_correction": False}
    fit = smf.glm("yes ~ x", frame, family=BINOMIAL).fit(cov_type="cluster", cov_kwds=keywords)
    assert part.standard_errors == pytest.approx(fit.bse.to_numpy(), rel=1e-5)


def test_standard_errors_of_a_difference_and_within_strata(frame):
    variances = frame.groupby("group").y.var(ddof=0)
    sizes = frame.groupby("group").size()
    difference = part_of(frame, "mean", of="y", **B_AND_A).standard_errors[-1]
    assert difference == pytest.approx((variances / sizes)[["a", "b"]].sum() ** 0.5)
    stratified = part_of(frame, "mean", of="y", strata="group").standard_errors[0]
    assert stratified == pytest.approx((variances * sizes).sum() ** 0.5 / len(frame))


def test_a_smooth_curve_is_a_natural_spline(frame):
    knots = np.quantile(frame.x, np.linspace(0.05, 0.95, 5), method="nearest")
    basis = f"cr(x, knots={knots[1:-1].tolist()}, lower_bound={knots[0]}, upper_bound={knots[-1]})"
    table = treestrap.estimate(frame, "curve", of="y", on="x", replicates=20).table
    with warnings.catch_warnings(action="ignore"):
        expected = smf.ols(f"y ~ {basis} - 1", frame).fit().predict({"x": table["at"]})
    assert list(table.estimate) == pytest.approx(list(expected))


def test_a_model_too_large_to_keep_its_products_fits_the_same(frame, monkeypatch):
    def replicates():
        options = {"of": "yes", "on": ["x*group"], "replicates": 30}
        return treestrap.estimate(frame[:24], "logistic", **options)

    kept = replicates()
    monkeypatch.setattr(newton, "_MOST_PRODUCTS", 0)
    monkeypatch.setattr(newton, "_CACHED_NUMBERS", 60)
    assert kept.drawn.arrays()[1]["firth"].any()
    assert replicates().replicates == pytest.approx(kept.replicates, abs=1e-5, nan_ok=True)


def test_a_regression_does_not_depend_on_its_units(frame):
    scaled = frame.assign(x=frame.x * 1e-6 + 2.0, z=frame.z * 1e9)
    plain, other = (
        treestrap.estimate(d, "logistic", of="yes", on=["x", "z"], replicates=200).table
        for d in (frame, scaled)
    )
    assert list(other.se[1:] * [1e-6, 1e9]) == pytest.approx(list(plain.se[1:]), rel=1e-5)


def test_predictors_that_repeat_each_other_are_named(frame):
    twice = frame.assign(again=2 * frame.x)
    result = treestrap.estimate(twice, "linear", of="y", on=["x", "again", "z"], replicates=50)
    assert [row.estimate is None for row in result.rows] == [False, True, True, False]
    assert result.rows[3].estimate == pytest.approx(smf.ols("y ~ x + z", frame).fit().params.z)
    assert any("“x” and “again”" in message.text for message in result.messages)


@pytest.mark.parametrize("name", ["endometrial", "separated"])
def test_firth_estimates_are_brglm2s(reference, name):
    path, r = reference(name)
    for formula, expected in r["firth"].items():
        of, on = formula.split("~")
        result = treestrap.estimate(path, "logistic", of=of, on=on.split("+"), replicates=200)
        assert list(result.table.estimate) == pytest.approx(
            list(expected["coef"].values()), abs=1e-6
        )
