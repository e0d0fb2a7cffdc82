"""Weights, strata, clusters, counts and rounds, which belong to the study."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import treestrap
from data_parts import refusal
from surveys import simulate
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import sentence
from treestrap.core.work import finish
from treestrap.data.links.guess import guess_design
from treestrap.data.readers.read import from_frame
from treestrap.data.steps import Condition, Filter
from treestrap.scripting.opening import open_study

DESIGN = {"weight_column": "w", "cluster": "psu", "strata": "stratum"}


def two_a_stratum(rng, strata=15, size=12):
    psu = np.repeat(np.arange(2 * strata), size)
    alike = rng.normal(size=(2, 2 * strata))[:, psu]
    return pd.DataFrame(
        {
            "stratum": psu // 2,
            "psu": psu % 2 + 1,
            "w": rng.uniform(1, 4, len(psu)),
            "y": alike[0] + rng.normal(size=len(psu)),
            "ill": np.where(alike[0] + rng.normal(size=len(psu)) > 0, "yes", "no"),
            "arm": np.where(alike[1] + rng.normal(size=len(psu)) > 0, "a", "b"),
        }
    )


def linearised_error(frame, inside):
    """Of a domain's weighted mean, by the textbook formula for two clusters a stratum."""
    weights = frame["w"] * inside
    pulls = weights * (frame["y"] - np.average(frame["y"], weights=weights)) / weights.sum()
    totals = pulls.groupby([frame["stratum"], frame["psu"]]).sum().unstack()
    return np.sqrt(((totals[1] - totals[2]) ** 2).sum())


def test_a_subgroup_is_a_domain_of_the_whole_design():
    frame = two_a_stratum(np.random.default_rng(3), strata=40)
    frame["part"] = np.where((frame["psu"] == 1) & (frame["stratum"] % 2 == 0), "out", "in")
    study, table = open_study(frame, dict(DESIGN))
    survey = study.with_steps(Filter(condition=Condition(column="part", values=("in",)))).prepare(
        table
    )
    result = finish(analysis_of(statistic="mean", of="y").analysing(survey))
    assert result.rows[0].se == pytest.approx(
        linearised_error(frame, frame["part"] == "in"), rel=0.03
    )
    assert "lone-unit" not in [message.code for message in result.messages]


def test_the_test_of_association_rejects_one_true_null_in_twenty():
    rng = np.random.default_rng(1)
    options = {"of": "ill", "by": "arm", "replicates": 40, **DESIGN}
    results = (treestrap.estimate(two_a_stratum(rng), "two-way", **options) for _ in range(300))
    rejected = sum(result.rows[0].p_value < 0.05 for result in results)
    assert stats.binomtest(rejected, 300, 0.05).pvalue > 0.01


@pytest.mark.parametrize("resample", ["iid", "stationary"])
def test_a_quiet_group_does_not_inherit_a_noisy_groups_width(faults, resample):
    frame = pd.read_csv(faults / "los.csv").sample(frac=1, random_state=1)
    low, high = smf.ols("los ~ ward", frame).fit(cov_type="HC3").conf_int().iloc[1]
    row = treestrap.estimate(frame, "linear", of="los", on="ward", resample=resample).rows[1]
    assert 0.7 < (row.high - row.low) / (high - low) < 1.3


def test_counts_give_what_the_people_themselves_give():
    table = pd.DataFrame({"score": [1, 2, 3, 4, 5], "g": list("ababa"), "k": [30, 12, 0, 41, 7]})
    people = table.loc[table.index.repeat(table["k"]), ["score", "g"]]
    for statistic in ("mean", "median", "sd"):
        counted = treestrap.estimate(table, statistic, of="score", by="g", counts="k").rows
        assert counted == treestrap.estimate(people, statistic, of="score", by="g").rows
    assert refusal(table.assign(k=0.5), "mean", of="score", counts="k").code == "bad-counts"
    assert refusal(table.assign(k=10**9), "mean", of="score", counts="k").code == "too-many-people"


def test_body_weight_is_not_proposed_as_sampling_weights():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(
        {"cluster": np.arange(300) // 10, "weight": rng.normal(12, 2, 300).round(1)}
    )
    assert guess_design(from_frame(frame)).sampling_columns == ["cluster"]


def test_a_round_gives_the_same_result_beside_other_rounds(tmp_path):
    early, late = simulate(1).assign(day="2021-05-01"), simulate(2).assign(day="2024-05-01")
    late.to_csv(tmp_path / "baseline.csv", index=False)
    early.assign(age=999).to_csv(tmp_path / "pilot.csv", index=False)
    options = {"id": "id", "recruiter": "recruiter", "degree": "degree", "date": "day", "of": "age"}
    alone = treestrap.estimate(tmp_path / "baseline.csv", "mean", population=900, **options)
    options |= {"add_round": tmp_path / "pilot.csv", "population": {"baseline": 900, "pilot": 700}}
    assert refusal(tmp_path / "baseline.csv", "mean", **options).text.startswith(
        "The survey has the rounds “pilot” and “baseline”"
    )
    chosen = treestrap.estimate(tmp_path / "baseline.csv", "mean", in_round="baseline", **options)
    assert chosen.rows == alone.rows


def test_a_sentence_names_its_filter_subgroup_and_answers():
    frame = pd.DataFrame({"hiv": ["pos", "neg", "neg", "dk"] * 15, "sex": list("fmf") * 20})
    frame["age"] = 10 + np.arange(60)
    study, table = open_study(frame, {"missing": "hiv=dk"})
    adults = Filter(condition=Condition(column="age", test="≥", values=("18",)))
    analysis = analysis_of(statistic="proportion", of="hiv", level="pos", by="sex", replicates=50)
    result = finish(analysis.analysing(study.with_steps(adults).prepare(table)))
    count = len(frame.query("age >= 18 and sex == 'f' and hiv != 'dk'"))
    assert sentence(result, 0).endswith(
        f"the {count} rows with “neg” or “pos” for hiv, where age ≥ 18 and sex is “f”."
    )
    both = len(frame.query("age >= 18 and hiv != 'dk'"))
    assert sentence(result).endswith(
        f"the {both} rows with “neg” or “pos” for hiv and a value for sex, where age ≥ 18."
    )
