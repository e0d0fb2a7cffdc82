"""The estimates of the further statistics, against SciPy, statsmodels and NumPy."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from scipy.special import expit
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import proportion_confint

import treestrap
from engine_parts import codes, part_of
from surveys import DESIGN, simulate
from treestrap.analyses.results import sentence


def people(size=203):
    rng = np.random.default_rng(8)
    x, z, *noise = rng.normal(size=(9, size))
    m = 0.6 * x + 0.3 * z + noise[0]
    arm = np.array(["a", "b", "c"])[np.digitize(z + noise[1], [-0.5, 0.6])]
    ill = rng.random(size) < expit(x + (arm == "b") - 0.5)
    return pd.DataFrame(
        {
            "x": x,
            "z": z,
            "m": m,
            "y": 0.5 * m + 0.3 * x + noise[2],
            "cost": np.exp(x + noise[3] / 2).round(1) + 0.1,
            "arm": arm,
            "ill": np.where(ill, "yes", "no"),
            "test": np.where(ill ^ (rng.random(size) < 0.2), "positive", "negative"),
            "first": np.digitize(x + noise[4] / 2, [-1, 0, 1]),
            "second": np.digitize(x + noise[5] / 2, [-1, 0.3, 1]),
        }
    )


FRAME = people()
ASKED = {
    "trimmed-mean": {"of": "cost", "trim": 0.2},
    "geometric-mean": {"of": "cost"},
    "gini": {"of": "cost"},
    "total": {"of": "cost"},
    "accuracy": {"of": "ill", "on": "test"},
    "auc-difference": {"of": "ill", "on": ["x", "m"]},
    "kappa": {"of": "first", "on": "second", "kappa_weights": "linear"},
    "alpha": {"on": ["x", "m", "y"]},
    "bland-altman": {"of": "x", "on": "m"},
    "mediation": {"of": "y", "on": "x", "through": "m", "adjust": ["z", "arm"]},
    "adjusted-shares": {"of": "ill", "on": "arm", "adjust": ["x", "z"]},
    "r-squared": {"of": "y", "on": ["x", "arm"]},
    "formula": {"formula": "abs(mean(x) - 2) * sum(cost) / count(cost) + cor(x, y) ^ 2"},
    "iqr": {"of": "cost"},
}


def run(statistic, frame=FRAME, **options):
    return treestrap.estimate(frame, statistic, **{"replicates": 40} | ASKED[statistic] | options)


def estimates(statistic, frame=FRAME, **options):
    return [row.estimate for row in run(statistic, frame, **options).rows]


def test_skewed_data():
    cost = FRAME["cost"].to_numpy()
    gini = np.abs(cost[:, None] - cost).mean() / (2 * cost.mean())
    assert estimates("trimmed-mean") == pytest.approx([stats.trim_mean(cost, 0.2)])
    assert estimates("geometric-mean") == pytest.approx([stats.gmean(cost)])
    assert estimates("iqr") == pytest.approx([stats.iqr(cost)])
    assert estimates("gini") == pytest.approx([gini])


def test_a_geometric_mean_has_the_limits_of_the_logarithms():
    (row,) = run("geometric-mean", replicates=20_000).rows
    limits = stats.ttest_1samp(np.log(FRAME["cost"]), 0).confidence_interval()
    assert (row.low, row.high) == pytest.approx(np.exp(limits), rel=0.005)


def test_accuracy():
    (cleared, alarmed), (missed, hit) = pd.crosstab(FRAME["ill"], FRAME["test"]).to_numpy()
    result = run("accuracy")
    right = [hit, cleared, hit, cleared, hit + cleared]
    wrong = [missed, alarmed, alarmed, missed, missed + alarmed]
    for row, yes, no in zip(result.rows, right, wrong, strict=False):
        assert (row.count, row.n) == (yes, yes + no)
        assert (row.low, row.high) == pytest.approx(
            proportion_confint(yes, yes + no, method="wilson")
        )
    table = sm.stats.Table2x2([[hit, missed], [alarmed, cleared]])
    turned = sm.stats.Table2x2([[missed, hit], [cleared, alarmed]])
    for row, peer in zip(result.rows[5:], (table, turned), strict=True):
        assert row.estimate == pytest.approx(peer.riskratio)
        assert (row.low, row.high) == pytest.approx(peer.riskratio_confint(), rel=0.02)
    assert f"The sensitivity is {hit / (hit + missed):.0%}" in sentence(result)
    assert f"the specificity is {cleared / (cleared + alarmed):.0%}" in sentence(result)
    assert "ill is not “yes”, the specificity is" in sentence(result, 1)


def test_an_unclear_result_does_not_pass_for_a_negative_in_silence():
    frame = FRAME.assign(test=FRAME["test"].mask(FRAME.index < 9, "weak"))
    assert "counted-as-negative" in codes(
        run("accuracy", frame, positive="positive", real={"test": ["weak"]})
    )


def test_two_areas_against_delong():
    ill = FRAME["ill"] == "yes"
    first, second = (
        FRAME[name][ill].to_numpy()[:, None] > FRAME[name][~ill].to_numpy() for name in "xm"
    )
    gaps = 1.0 * first - second
    delong = sum(gaps.mean(axis).var(ddof=1) / gaps.shape[1 - axis] for axis in (0, 1)) ** 0.5
    rows = run("auc-difference", replicates=4000).rows
    assert [row.estimate for row in rows] == pytest.approx(
        [first.mean(), second.mean(), gaps.mean()]
    )
    assert rows[2].se == pytest.approx(delong, rel=0.05)


@pytest.mark.parametrize("weights", ["none", "linear", "quadratic"])
def test_kappa(weights):
    table = pd.crosstab(FRAME["first"], FRAME["second"]).to_numpy()
    peer = cohens_kappa(table, wt=None if weights == "none" else weights)
    kappa, same = run("kappa", kappa_weights=weights, replicates=4000).rows
    assert (kappa.estimate, same.count) == pytest.approx((peer.kappa, table.trace()))
    assert kappa.se == pytest.approx(peer.std_kappa, rel=0.05)


def test_full_agreement_is_not_called_certain():
    frame = FRAME.assign(second=FRAME["first"]).head(30)
    kappa = run("kappa", frame).rows[0]
    assert kappa.low < 0.9 < kappa.estimate == kappa.high == 1


def test_kappa_needs_like_categories_and_for_weights_their_order():
    with pytest.raises(treestrap.InputError, match="same categories"):
        run("kappa", of="ill", on="test")
    words = FRAME[["first", "second"]].replace(dict(enumerate(["none", "low", "medium", "high"])))
    with pytest.raises(treestrap.InputError, match="in order"):
        run("kappa", words)
    assert estimates("kappa", words, kappa_weights="none") == pytest.approx(
        estimates("kappa", kappa_weights="none")
    )


def test_alpha():
    def alpha(names):
        covariance = FRAME[list(names)].cov().to_numpy()
        return len(names) / (len(names) - 1) * (1 - covariance.trace() / covariance.sum())

    assert estimates("alpha") == pytest.approx(list(map(alpha, ["xmy", "my", "xy", "xm"])))
    assert "opposed-items" not in codes(run("alpha"))
    assert "opposed-items" in codes(run("alpha", FRAME.assign(y=-FRAME["y"] / 4)))


def test_limits_of_agreement():
    gap = FRAME["x"] - FRAME["m"]
    assert estimates("bland-altman") == pytest.approx(
        gap.mean() + gap.std() * np.array([0, -1.96, 1.96])
    )


def test_mediation():
    first, second, total = (
        smf.ols(f"{model} + z + arm", FRAME).fit().params
        for model in ("m ~ x", "y ~ x + m", "y ~ x")
    )
    expected = [first["x"] * second["m"], second["x"], total["x"], first["x"], second["m"]]
    assert estimates("mediation") == pytest.approx(expected)


def test_mediation_of_several_arms():
    total, direct = (smf.ols(model, FRAME).fit().params for model in ("y ~ arm", "y ~ arm + m"))
    found = estimates("mediation", on="arm", adjust=[])
    assert found[:2] == pytest.approx(list((total - direct)[["arm[T.b]", "arm[T.c]"]]))


def test_adjusted_shares():
    fit = smf.logit("yes ~ arm + x + z", FRAME.assign(yes=(FRAME["ill"] == "yes") * 1)).fit(disp=0)
    a, b, c = (fit.predict(FRAME.assign(arm=arm)).mean() for arm in "abc")
    assert estimates("adjusted-shares") == pytest.approx([a, b, c, b - a, c - a])
    assert estimates("adjusted-shares", compare="ratio")[3:] == pytest.approx([b / a, c / a])


def test_groups_that_a_covariate_gives_away_are_refused():
    with pytest.raises(treestrap.InputError, match="cannot be told apart"):
        run("adjusted-shares", FRAME.assign(z=FRAME["arm"].map({"a": "p", "b": "q", "c": "q"})))


def test_r_squared():
    assert estimates("r-squared") == pytest.approx([smf.ols("y ~ x + arm", FRAME).fit().rsquared])


@pytest.mark.parametrize("statistic", sorted(ASKED.keys() - {"iqr", "bland-altman"}))
def test_a_weight_of_two_counts_as_two_people(statistic):
    frame = FRAME.head(200).assign(twice=[1, 2] * 100)
    doubled = frame.loc[frame.index.repeat(frame["twice"])].drop(columns="twice")
    weighted = estimates(statistic, frame, weight_column="twice")
    assert weighted == pytest.approx(estimates(statistic, doubled))


@pytest.mark.parametrize("statistic", sorted(ASKED.keys() - {"iqr"}))
def test_the_influence_of_a_cluster_is_the_slope_of_the_estimate(statistic):
    frame = FRAME.assign(village=FRAME.index % 20, w=1 + np.sqrt(FRAME.index % 7))
    part = part_of(frame, statistic, cluster="village", weight_column="w", **ASKED[statistic])
    nudges = 1e-5 * np.eye(20)
    up, down = (part.evaluator(part.observed + nudge).values for nudge in (nudges, -nudges))
    influence = part.evaluator.influence(part.observed)[0].T
    assert influence == pytest.approx((up - down) / 2e-5, rel=1e-3, abs=1e-5)


@pytest.mark.parametrize("statistic", ASKED)
def test_groups_along_recruitment_trees(statistic):
    frame = FRAME.join(simulate(size=len(FRAME))[["id", "recruiter", "degree", "sex"]])
    design = DESIGN | {"population": 5000, "replicates": 200}
    result, women = (
        run(statistic, frame, **design, **o) for o in ({"by": "sex"}, {"among": 'sex = "f"'})
    )
    assert result.rows[0].estimate == pytest.approx(women.rows[0].estimate)
    assert all(row.low < row.estimate < row.high for row in result.rows)
    assert {row.interval for row in result.rows} == {"adjusted"}


def test_a_total_within_a_denominator_varies_with_the_size_of_that():
    frame = FRAME.assign(w=100 + FRAME.index % 50)
    (row,) = run(
        "total", frame, weight_column="w", among='arm = "a"', of="first", replicates=5000
    ).rows
    each = frame["w"] * frame["first"] * (frame["arm"] == "a")
    assert row.estimate == pytest.approx(each.sum())
    assert row.se == pytest.approx(each.std() * len(each) ** 0.5, rel=0.04)


def test_a_total_along_trees_is_the_population_times_the_share():
    frame, asked = simulate(), {"of": "hiv", "level": "yes", "replicates": 200} | DESIGN
    with pytest.raises(treestrap.InputError, match="size of the population"):
        treestrap.estimate(frame, "total", **asked)
    total, share = (
        treestrap.estimate(frame, name, population=3000, **asked)
        for name in ("total", "proportion")
    )
    assert total.replicates == pytest.approx(3000 * share.replicates)


@pytest.mark.parametrize("statistic", ["geometric-mean", "gini"])
def test_negative_amounts_are_refused(statistic):
    with pytest.raises(treestrap.InputError, match="row"):
        run(statistic, of="x")


@pytest.mark.parametrize("size", [5, 60])
@pytest.mark.parametrize(
    ("statistic", "options"),
    [
        *((name, ASKED[name]) for name in ("iqr", "total", "bland-altman", "geometric-mean")),
        ("formula", {"formula": "quantile(x, 0.55) - 2 * median(x) + quantile(x, 0.3)"}),
    ],
)
def test_a_shortcut_gives_the_replicates_that_counting_would(statistic, options, size):
    part, rng = part_of(FRAME.head(size), statistic, **options), np.random.default_rng(2)
    quick = part.statistic.shortcut().draw(rng, np.full(20_000, size))
    counted = part.evaluator(part.scheme.draw(rng, 20_000)).values
    assert stats.ks_2samp(quick.round(6), counted.round(6)).pvalue.min() > 0.001
