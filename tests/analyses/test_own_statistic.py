"""A formula of summaries."""

import numpy as np
import pytest
from scipy import stats

import treestrap
from engine_parts import codes
from surveys import DESIGN, simulate
from treestrap.data.formulas.syntax import Mistake

FRAME = simulate().drop(columns=["id", "recruiter"]).rename(columns={"degree": "visits"})
AGE, VISITS = FRAME["age"].to_numpy(), FRAME["visits"].to_numpy()


def own(formula, frame=FRAME, **options):
    return treestrap.estimate(frame, "formula", formula=formula, **{"replicates": 50} | options)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("mean(age) / median(visits)", AGE.mean() / np.median(VISITS)),
        ("quantile(age, 0.9) - median(age)", np.quantile(AGE, 0.9) - np.median(AGE)),
        ("100 * sd(age) / MEAN([age])", 100 * stats.variation(AGE, ddof=1)),
        ("-sqrt(var(age * visits) / count(age))", -stats.sem(AGE * VISITS)),
        ("exp(mean(log(age)))", stats.gmean(AGE)),
        ("cor(age, visits) ^ 2", stats.pearsonr(AGE, VISITS).statistic ** 2),
        ("sum(hiv) / sum(age >= 30)", (FRAME["hiv"] == "yes").sum() / (AGE >= 30).sum()),
        ("mean(mean(age, visits))", (AGE + VISITS).mean() / 2),
    ],
)
def test_its_value(formula, expected):
    assert own(formula).rows[0].estimate == pytest.approx(expected)


def test_its_standard_error_is_scipys():
    def statistic(age, visits, axis):
        return visits.mean(axis) / np.median(age, axis)

    peer = stats.bootstrap(
        (AGE, VISITS), statistic, paired=True, method="basic", n_resamples=3000, rng=1
    )
    (row,) = own("mean(visits) / median(age)", replicates=3000).rows
    assert row.se == pytest.approx(peer.standard_error, rel=0.06)


def test_every_summary_counts_the_same_people():
    frame = FRAME.assign(age=FRAME["age"].where(FRAME.index >= 40))
    result = own("mean(visits) / mean(age)", frame)
    assert result.rows[0].estimate == pytest.approx(VISITS[40:].mean() / AGE[40:].mean())
    assert "missing-values" in codes(result)
    assert own("mean(missing(age))", frame).rows[0].estimate == pytest.approx(40 / len(frame))


def test_the_lift_of_a_ratio():
    sums = FRAME.groupby("sex")[["age", "visits"]].sum()
    women, men = sums["age"] / sums["visits"]
    result = own("sum(age) / sum(visits)", against=("sex", "m"))
    assert result.rows[-1].estimate == pytest.approx(women / men - 1)


@pytest.mark.parametrize(
    ("formula", "at", "reason"),
    [
        ("mean(age) / visits", "visits", "as in mean(visits)"),
        ("mean(age) / mean(vists)", "vists", "vists"),
        ("mean(age - mean(age))", "mean(age)", "inside another"),
        ("max(age) - mean(age)", "max(age)", "functions are mean"),
        ("quantile(age, 90)", "90", "between 0 and 1"),
        ("mean(age, visits)", "mean(age, visits)", "Write it as mean(x)"),
        ("1 + mean(region)", "region", "Numbers are needed"),
        ("mean(age) > 3", "mean(age) > 3", "inside a summary"),
        ("count(age > 30)", "count(age > 30)", "as in sum("),
        ("1 + 2", "1 + 2", "summaries"),
    ],
)
def test_a_mistake_is_pointed_at(formula, at, reason):
    with pytest.raises(Mistake) as raised:
        own(formula)
    assert formula[raised.value.start : raised.value.end] == at
    assert reason in str(raised.value)


def test_only_a_total_needs_the_population():
    frame = simulate()
    ratio = own("sum(age) / count(age)", frame, **DESIGN).rows[0].estimate
    assert ratio == pytest.approx(np.average(frame["age"], weights=1 / frame["degree"]))
    with pytest.raises(treestrap.InputError, match="size of the population"):
        own("sum(age)", frame, **DESIGN)


@pytest.mark.parametrize(
    ("formula", "may_go_out"),
    [
        ('mean(hiv = "yes") / mean(log(age))', True),
        ('mean(if(sex = "f", age, 0))', False),
        ("mean(if(age < 69, age, missing))", False),
    ],
)
def test_a_summary_that_picks_its_own_people_stays_out_of_reports(formula, may_go_out):
    (row,) = own(formula, simulate(), **DESIGN).rows
    assert (row.about.footing is not None) == may_go_out
