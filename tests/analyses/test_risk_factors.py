"""The risk-factor table, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

import treestrap
from surveys import DESIGN, simulate
from treestrap import InputError
from treestrap.analyses.results import charts_of, result_sheet, sentence
from treestrap.core.sheet import OutOf

FAMILIES = {"prevalence-ratio": sm.families.Poisson(), "odds-ratio": sm.families.Binomial()}
ASKED = {"of": "ill", "on": ["area", "age"], "per": {"age": 10}, "references": {"area": "b"}}


def people(size=600):
    rng = np.random.default_rng(5)
    area, age = rng.choice(list("abc"), size), rng.integers(18, 70, size).astype(float)
    ill = rng.random(size) < 0.1 * np.exp(age / 60 + 0.8 * (area == "c"))
    age[:30] = np.nan
    frame = pd.DataFrame({"ill": ill.astype(int), "area": area, "age": age})
    return frame.assign(w=rng.uniform(1, 4, size), village=rng.integers(0, 60, size))


def fitted(frame, terms, measure, weights=None):
    frame = frame.dropna() if "age" in terms else frame
    own = None if weights is None else frame[weights]
    model = smf.glm(f"ill ~ {terms}", frame, family=FAMILIES[measure], var_weights=own)
    return model.fit(cov_type="HC0")


@pytest.mark.filterwarnings("ignore:cov_type not fully supported")
@pytest.mark.parametrize("measure", FAMILIES)
@pytest.mark.parametrize("design", [{}, {"weight_column": "w", "cluster": "village"}])
def test_ratios_are_those_of_statsmodels(measure, design):
    frame, area, age = people(), "C(area, Treatment('b'))", "I(age / 10)"
    result = treestrap.estimate(
        frame, "risk-factors", **ASKED, measure=measure, replicates=2000, no_design=True, **design
    )
    fits = [
        fitted(frame, terms, measure, design.get("weight_column"))
        for terms in (area, age, f"{area} + {age}")
    ]
    rows = result.rows[:6]
    assert [row.adjusted for row in rows] == [False] * 3 + [True] * 3
    theirs = np.concatenate([fit.params.iloc[1:] for fit in fits])
    assert [row.ratio for row in rows] == pytest.approx(np.exp(theirs), rel=1e-6)
    if not design:
        p_values = np.concatenate([fit.pvalues.iloc[1:] for fit in fits])
        assert [row.p_value for row in rows] == pytest.approx(p_values, rel=0.15, abs=0.002)


@pytest.mark.parametrize("interval", ["auto", "percentile"])
def test_a_p_value_is_where_the_interval_reaches_one(interval):
    options = DESIGN | {"of": "hiv", "on": ["sex", "age"], "replicates": 400, "interval": interval}
    row = treestrap.estimate(simulate(), "risk-factors", **options).rows[2]
    again = treestrap.estimate(simulate(), "risk-factors", **options, confidence=1 - row.p_value)
    assert min(abs(again.rows[2].low), abs(again.rows[2].high)) < 0.01 * row.se


def test_the_table_has_counts_and_a_reference_row():
    frame = people()
    result = treestrap.estimate(frame, "risk-factors", **ASKED, replicates=400, no_design=True)
    sheet = result_sheet(result)
    assert [row[0] for row in sheet.rows] == ["area", "b", "a", "c", "age, per 10"]
    counts = frame.groupby("area")["ill"].agg(["sum", "size"])
    assert [row[1] for row in sheet.rows[1:]] == [*(OutOf(*counts.loc[a]) for a in "bac"), 570]
    assert sheet.rows[1][3:] == ["Reference", None, "Reference", None]
    assert "more common where area is “c” (vs “b”) and where age is higher" in sentence(result)
    assert "for each step up of 10 in age" in sentence(result, 2)
    assert next(iter(charts_of(result).values())).make().x.label == "Prevalence ratio"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"on": ["area*age"]}, "no interactions"),
        ({"on": ["area"], "per": {"area": 2}}, "has no step"),
        ({"on": ["age"], "per": {"age": 0}}, "greater than 0"),
        ({"on": ["early", "age"], "references": {"early": "e"}}, "Choose another reference"),
    ],
)
def test_what_cannot_be_tabled_is_refused(options, words):
    frame = people().assign(early=["e"] * 30 + ["f", "g"] * 285)
    with pytest.raises(InputError, match=words):
        treestrap.estimate(frame, "risk-factors", of="ill", no_design=True, **options)


def test_a_group_without_the_outcome_has_no_ratio():
    frame = people()
    frame.loc[frame["area"] == "c", "ill"] = 0
    options = {"of": "ill", "on": "area", "replicates": 100, "no_design": True}
    result = treestrap.estimate(frame, "risk-factors", **options)
    assert [row.ratio is None for row in result.rows[:4]] == [False, True] * 2
    last = result_sheet(result).rows[-1]
    assert (last[1].part, *last[3:]) == (0, None, None)
    assert "There is no ratio for" in result.messages[0].text
