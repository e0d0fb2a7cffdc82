"""The allowance for seeds who are alike: its algebra, its constants, and what users see."""

import numpy as np
import pytest

import treestrap
from benchmarks.coverage.fieldwork import Fieldwork, survey
from benchmarks.coverage.populations import generate
from benchmarks.coverage.scoring import judge, last_row, prepare
from data_parts import refusal
from surveys import DESIGN, codes, share, simulate
from treestrap.analyses.results import result_sheet
from treestrap.methods.resampling.dependence import CANDIDATES, Waves

PREVALENCE = {"statistic": "proportion", "of": "trait", "level": 1, "replicates": 200}


def test_the_filter_gives_the_products_of_the_whole_correlation_matrix():
    forest = prepare(simulate(size=40, seeds=3), **DESIGN).forest
    line = np.eye(40)  # 1 for oneself and each of those from whom one descends
    for person in forest.order[3:]:
        line[person] += line[forest.recruiter[person]] * (forest.recruiter[person] >= 0)
    shared_line = line @ line.T
    distance = forest.wave[:, None] + forest.wave - 2 * (shared_line - 1)
    known = np.arange(40) % 5 > 0
    columns = np.column_stack([np.ones((40, 2)), np.sin(np.arange(40))]) * known[:, None]
    found = Waves(forest).products(columns, 2, fading=1)
    for at in (7, 44, 79):
        shared, kept = CANDIDATES[at]
        correlation = shared * kept**distance * (shared_line > 0) + (1 - shared) * np.eye(40)
        own = (columns * np.column_stack([known, kept**forest.wave, known]))[known]
        products = own.T @ np.linalg.solve(correlation[np.ix_(known, known)], own)
        assert found.crossed[..., at] == pytest.approx(products[:2])
        assert found.squares[:, at] == pytest.approx(products.diagonal())
        logarithm = np.linalg.slogdet(correlation[np.ix_(known, known)])[1]
        assert found.log_determinant[at] == pytest.approx(logarithm)


@pytest.fixture(scope="module")
def population():
    return generate("strong homophily", 0.25, np.random.default_rng(1))


def surveys_of(population, seeds_from, count, people=300):
    rng, plan = np.random.default_rng(2), Fieldwork(people, 8, seeds_from)
    for _ in range(count):
        yield survey(population, plan, rng)[["id", "recruiter", "degree", "trait"]]


def test_seeds_with_the_trait_are_allowed_for(population):
    prepared = [prepare(data, **DESIGN) for data in surveys_of(population, "with", 50)]
    usual, adjusted = (
        np.array([last_row(each, PREVALENCE | {"weights": weights}, 1) for each in prepared])
        for weights in ("rds2", "seed-adjusted")
    )
    truth = population.people["trait"].mean()
    assert judge(usual[:, 1:], truth)["coverage"] >= 0.88
    assert usual[:, 0].mean() > truth + 0.08
    errors = [np.sqrt(np.mean((each[:, 0] - truth) ** 2)) for each in (usual, adjusted)]
    assert errors[1] < 0.75 * errors[0]
    assert adjusted[:, 1:] == pytest.approx(usual[:, 1:])


def test_with_fair_seeds_the_interval_is_about_as_wide_as_the_estimates_vary(population):
    prepared = (prepare(data, **DESIGN) for data in surveys_of(population, "anyone", 60))
    rows = np.array([last_row(each, PREVALENCE, 1) for each in prepared])
    found = judge(rows[:, 1:], population.people["trait"].mean())
    assert found["coverage"] >= 0.9
    assert 0.8 < found["width"] / (2 * 1.96 * rows[:, 0].std()) < 1.25


def test_blocks_keep_most_of_the_variance_or_are_as_large_as_they_can_be(population):
    """Halve the share that they must keep, and the resamples alone show far too little."""
    estimates, errors = [], []
    for data in surveys_of(population, "anyone", 40, people=600):
        result = treestrap.estimate(data, **PREVALENCE, **DESIGN, interval="percentile")
        estimates.append(result.rows[0].estimate)
        errors.append(result.rows[0].se)
    assert np.sqrt(np.mean(np.square(errors))) > 0.93 * np.std(estimates)


def test_a_material_pull_is_said_with_both_figures(population):
    data = next(surveys_of(population, "with", 1, people=150))
    usual = treestrap.estimate(data, **PREVALENCE, **DESIGN)
    adjusted = treestrap.estimate(data, **PREVALENCE, **DESIGN, weights="seed-adjusted")
    (said,) = [each.text for each in usual.messages if each.code == "seed-pull"]
    assert all(f"{each.rows[0].estimate:.1%}" in said for each in (usual, adjusted))
    assert "seed-pull" not in codes(share(simulate(alike=0)))


def test_an_adjusted_difference_is_that_of_its_groups():
    first, second, gap = share(simulate(), between=("sex", "f", "m"), weights="seed-adjusted").rows
    assert gap.estimate == pytest.approx(first.estimate - second.estimate)


def test_adjustment_is_refused_where_it_has_no_meaning():
    options = DESIGN | {"weights": "seed-adjusted", "of": "age"}
    assert refusal(simulate(), "median", **options).code == "method-unfit"
    assert refusal(simulate(), "mean", **options, resample="trees").code == "options-conflict"


def test_sampling_half_of_the_population_halves_the_variance():
    frame = simulate().assign(degree=5)
    half, endless = (share(frame, population=size).rows[0] for size in (480, 10**9))
    assert half.se**2 == pytest.approx(endless.se**2 / 2, rel=1e-3)
    assert half.high - half.low == pytest.approx((endless.high - endless.low) / 2**0.5, rel=0.08)


@pytest.mark.parametrize("scheme", ["gile", "baraff", "salganik"])
def test_a_published_interval_stands_beside_ours_as_it_is_alone(scheme):
    options = {"population": 3000, "by": "sex"}
    both, ours = share(simulate(), beside=scheme, **options), share(simulate(), **options)
    theirs = share(simulate(), resample=scheme, **options)
    assert [(r.low, r.high) for r in both.rows] == [(r.low, r.high) for r in ours.rows]
    assert [(r.beside_low, r.beside_high) for r in both.rows] == [
        (r.low, r.high) for r in theirs.rows
    ]
    assert len(result_sheet(both).intervals) == 2


def test_adjusted_subgroups_average_to_about_the_adjusted_whole(population):
    data = next(surveys_of(population, "with", 1, people=150)).assign(half=[0, 1] * 75, degree=5)
    options = PREVALENCE | DESIGN | {"weights": "seed-adjusted"}
    (whole,), halves = (treestrap.estimate(data, **options, by=by).rows for by in (None, "half"))
    assert data["trait"].mean() - whole.estimate > 0.08
    assert np.mean([row.estimate for row in halves]) == pytest.approx(whole.estimate, abs=0.02)


def test_a_large_mean_is_said_in_plain_digits(population):
    data = next(surveys_of(population, "with", 1, people=150))
    result = treestrap.estimate(data.assign(pay=data["trait"] * 50_000), "mean", of="pay", **DESIGN)
    (said,) = [each.text for each in result.messages if each.code == "seed-pull"]
    assert f"the usual estimate is {result.rows[0].estimate:,.0f}," in said
