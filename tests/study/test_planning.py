"""Sample sizes, simulated surveys and what an earlier round suggests."""

import json

import docx
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from statsmodels.stats.proportion import samplesize_proportions_2indep_onetail

import treestrap
from benchmarks.coverage.fieldwork import Fieldwork, survey
from benchmarks.coverage.populations import generate
from surveys import DESIGN, simulate, two_sites
from treestrap import InputError
from treestrap.cli import main
from treestrap.study.planning.plan import SurveyPlan
from treestrap.study.planning.sizes import design_effect_for
from treestrap.study.planning.worlds import population_of

USUAL = {"prevalence": 0.2, "margin": 0.05, "design_effect": 2}
# Without homophily and with equal networks, a survey is nearly a simple random sample.
AT_RANDOM = {"homophily": 0, "weighting_effect": 1, "design_effect": 1, "runs": 10}


@pytest.mark.parametrize(
    ("options", "size"),
    [
        (USUAL, 492),
        (USUAL | {"usable": 0.9}, 547),  # 491.7 ÷ 0.9
        (USUAL | {"population": 2000}, 395),  # 491.7 ÷ (1 + 490.7 ÷ 2000)
        (USUAL | {"confidence": 0.9}, 347),
        ({"prevalence": 0.3, "later": 0.4}, 712),
        ({"prevalence": 0.3, "later": 0.4, "subgroup": 0.5}, 1424),
        ({"prevalence": 0.7, "margin": 0.1, "subgroup": 0.2}, 807),
        ({"prevalence": 0.2, "margin": 0.25, "service_count": 700}, 540),
        ({"prevalence": 0.2, "margin": 0.25, "service_count": 700, "count_is": "exact"}, 492),
    ],
)
def test_sizes_are_those_worked_by_hand(options, size):
    made = treestrap.plan(**{"design_effect": 2} | options)
    assert made.sample_size == size
    assert design_effect_for(made.plan, size) == pytest.approx(2, rel=0.005)


def test_a_change_agrees_with_statsmodels():
    theirs = samplesize_proportions_2indep_onetail(-0.07, 0.25, 0.9)
    ours = treestrap.plan(prevalence=0.25, later=0.18, power=0.9, design_effect=1)
    assert ours.sample_size == np.ceil(theirs)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (USUAL | {"prevalence": 20}, "at most 0.999"),
        ({"prevalence": 0.2, "margin": 0.05}, "needs the option design_effect"),
        (USUAL | {"later": 0.3}, "margin does not go with"),
        ({"prevalence": 0.2, "later": 0.2, "design_effect": 2}, "no change"),
        (USUAL | {"service_count": 400}, "uncertain by 9.8%"),
        (USUAL | {"population": 100, "usable": 0.5}, "whole population"),
        (USUAL | {"margin": 0.01, "simulate": True}, "20 to 5,000"),
        (USUAL | {"population": 100, "simulate": True}, "at most 80"),
        (USUAL | {"people": 30, "seeds": 30}, "fewer seeds"),
        (USUAL | {"of": "hiv"}, "earlier round's file"),
        (USUAL | {"seedz": 3}, "no option called seedz"),
    ],
)
def test_a_plan_that_cannot_work_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        treestrap.plan(**options)


@pytest.fixture(scope="module")
def caution():
    """How much wider than the textbook's the default interval is for independent answers."""
    asked = {"of": "hiv", "level": "yes", "replicates": 1000} | DESIGN
    surveys = (simulate(seed, 400, alike=0, share=0.3).assign(degree=10) for seed in range(15))
    rows = [treestrap.estimate(each, "proportion", **asked).rows[0] for each in surveys]
    return np.median([row.high - row.low for row in rows]) / 2 / np.sqrt(0.21 / 400)


@pytest.mark.parametrize(
    ("options", "variance"),
    [
        ({"prevalence": 0.3, "margin": 0.05}, 0.21 / 400),
        ({"prevalence": 0.3, "margin": 0.05, "usable": 0.5}, 0.21 / 200),
        ({"prevalence": 0.3, "margin": 0.05, "population": 1000}, 0.6 * 0.21 / 400),
        ({"prevalence": 0.7, "margin": 0.1, "subgroup": 0.25}, 0.21 / 100),
        ({"prevalence": 0.3, "later": 0.5}, 0.46 / 400),
        ({"prevalence": 0.4, "margin": 0.2, "service_count": 4000}, 0.6 / 160 + 1 / 4000),
    ],
)
def test_a_well_mixed_survey_has_the_margin_of_independent_answers(options, variance, caution):
    planned, _, larger = treestrap.plan(people=400, **AT_RANDOM | options).simulated
    assert planned["margin"] / np.sqrt(variance) == pytest.approx(caution, rel=0.12)
    assert planned["coverage"] >= 0.8
    assert larger["margin"] < 0.9 * planned["margin"]


def test_power_is_high_for_a_large_fall_and_low_for_a_small_one():
    large, small = (
        treestrap.plan(prevalence=0.5, later=later, people=150, **AT_RANDOM)
        for later in (0.2, 0.48)
    )
    assert large.simulated[0]["success"] >= 0.9
    assert small.simulated[0]["success"] <= 0.2
    assert [each.code for each in small.messages] == ["not-met"]


def test_a_divided_network_needs_more_people_and_weak_recruitment_more_seeds():
    small = USUAL | {"people": 200, "runs": 20, "margin": 0.1}
    mixed = treestrap.plan(homophily=0, **small)
    divided = treestrap.plan(homophily=0.6, return_rate=0.35, seeds=4, **small)
    assert divided.people_needed > 1.5 * mixed.people_needed
    assert "dies-out" in [each.code for each in divided.messages]
    assert divided.simulated[1]["dying_out"] < divided.simulated[0]["dying_out"]


def test_a_subgroup_that_no_survey_finds_gives_no_margin():
    made = treestrap.plan(subgroup=0.001, people=30, runs=10, **USUAL)
    assert (made.simulated[0]["margin"], made.people_needed) == (None, None)
    assert "most surveys give no interval" in made.paragraph


def test_an_earlier_round_gives_its_own_figures():
    data = simulate(size=900, alike=0.4)
    found = treestrap.plan(data, of="hiv", level="yes", margin=0.05, **DESIGN).plan
    row = treestrap.estimate(data, "proportion", of="hiv", level="yes", **DESIGN).rows[0]
    weights, recruits = 1 / data.degree, data[data.recruiter != ""]
    above = data.hiv.to_numpy()[recruits.recruiter.astype(int) - 1]
    assert found.prevalence == round(np.average(data.hiv == "yes", weights=weights), 3)
    assert found.design_effect == round(row.design_effect, 1)
    assert found.weighting_effect == round((weights**2).mean() / weights.mean() ** 2, 1)
    alike = np.corrcoef(recruits.hiv == "yes", above == "yes")[0, 1]
    assert (found.network, found.homophily) == ("one", pytest.approx(alike, abs=0.01))
    assert (found.seeds, found.aim, found.from_earlier) == (8, "proportion", True)


def test_a_site_must_be_named_and_a_denominator_makes_a_subgroup():
    data, asked = two_sites(), {"of": "hiv", "margin": 0.1, "site": "site"} | DESIGN
    with pytest.raises(InputError, match="“North” and “South”"):
        treestrap.plan(data, **asked)
    found = treestrap.plan(data, in_site="South", among='sex = "f"', design_effect=3, **asked).plan
    south = data[data.site == "South"]
    women = south[south.sex == "f"]
    assert (found.aim, found.design_effect, found.from_earlier) == ("subgroup", 3, False)
    assert found.subgroup == round(np.average(south.sex == "f", weights=1 / south.degree), 2)
    assert found.prevalence == round(np.average(women.hiv == "yes", weights=1 / women.degree), 3)


def test_nothing_is_taken_from_a_handful_of_people():
    data = simulate().assign(
        rare=lambda frame: pd.Series(frame.index < 4).map({True: "yes", False: "no"})
    )
    with pytest.raises(InputError, match="at least 5"):
        treestrap.plan(data, of="rare", margin=0.05, **DESIGN)


def test_the_command_gives_what_python_gives(tmp_path):
    words = "plan --prevalence 0.2 --margin 0.05 --design-effect 2"
    assert (
        json.loads(CliRunner().invoke(main, f"{words} --format json").output)["sample_size"] == 492
    )
    words += " --people 100 --runs 10 --population 3000"
    ours = treestrap.plan(people=100, runs=10, population=3000, **USUAL)
    assert json.loads(CliRunner().invoke(main, f"{words} --format json").output) == ours.as_json()
    CliRunner().invoke(main, [*words.split(), "--out", str(tmp_path / "plan.docx")])
    document = docx.Document(tmp_path / "plan.docx")
    assert ours.paragraph in [each.text for each in document.paragraphs]
    assert document.tables[0].cell(3, 1).text == "150"
    assert SurveyPlan.model_validate_json(ours.plan.model_dump_json()) == ours.plan


def test_communities_hold_the_share_of_the_variance_that_was_asked_for():
    plan = SurveyPlan(network="two", division=0.16)
    trait = population_of(plan, 0.5, 4000, np.random.default_rng(1)).people.trait
    assert (trait[::2].mean(), trait[1::2].mean()) == pytest.approx((0.3, 0.7), abs=0.01)


def test_an_earlier_round_shows_a_bottleneck_that_its_homophily_hides():
    rng = np.random.default_rng(1)
    data = survey(generate("bottleneck", 0.25, rng), Fieldwork(), rng)
    found = treestrap.plan(data, of="trait", level="1", margin=0.05, accept=True, **DESIGN).plan
    assert found.homophily < 0.15
    assert found.network != "one"
    assert found.division > 0.05
