import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq, minimize

from surveys import DESIGN, LINKS, codes, rds2, share, simulate, survey_of, two_sites
from treestrap import InputError
from treestrap.analyses.catalogue import analysis_of
from treestrap.data.sites import recruitment_order


def successive(frame, population):
    degree = frame["degree"].to_numpy()
    t = brentq(lambda t: (1 / -np.expm1(-t * degree)).sum() - population, 1e-12, 50, xtol=1e-18)
    return 1 / -np.expm1(-t * degree)


def rds1(frame, times=None):
    """Salganik and Heckathorn's formula for two groups, with each row counted `times` times."""
    times = np.ones(len(frame)) if times is None else times
    own = (frame["hiv"] == "yes").to_numpy()
    theirs = frame["recruiter"].map(dict(zip(frame["id"].astype(str), frame["hiv"], strict=True)))
    into = np.average(own[theirs == "no"], weights=times[theirs == "no"])
    out = np.average(~own[theirs == "yes"], weights=times[theirs == "yes"])
    yes, no = (times[g].sum() / (times / frame["degree"])[g].sum() for g in (own, ~own))
    return no * into / (no * into + yes * out)


def test_the_default_follows_what_is_known():
    frame = simulate()
    assert share(frame, population=900).rows[0].weights == "ss"
    assert share(frame).rows[0].estimate == pytest.approx(rds2(frame))
    plain = share(frame, degree=None)
    assert plain.rows[0].estimate == pytest.approx((frame["hiv"] == "yes").mean())
    assert "unweighted" in codes(plain)
    assert share(frame, statistic="logistic", on="sex", population=900).rows[0].weights == "none"


@pytest.mark.parametrize("population", [241, 300, 5_000, 10**9])
def test_successive_sampling_finds_its_root(population):
    frame = simulate()
    expected = np.average(frame["hiv"] == "yes", weights=successive(frame, population))
    assert share(frame, population=population).rows[0].estimate == pytest.approx(expected)


def test_a_census_is_unweighted():
    frame = simulate()
    assert share(frame, population=240).rows[0].estimate == pytest.approx(
        (frame.hiv == "yes").mean()
    )


def test_subgroups_reuse_the_weights_of_everyone():
    frame = simulate()
    frame.loc[::7, "hiv"] = ""
    weights, own = successive(frame, 400), (frame["sex"] == "f") & (frame["hiv"] != "")
    expected = np.average(frame["hiv"][own] == "yes", weights=weights[own])
    assert share(frame, population=400, by="sex").rows[0].estimate == pytest.approx(expected)


def test_seeds_can_be_left_out():
    frame = simulate()
    assert share(frame, without_seeds=True).rows[0].estimate == pytest.approx(rds2(frame[8:]))


@pytest.mark.parametrize("rule", ["median", "largest", "drop"])
def test_unusable_degrees(rule):
    frame = simulate()
    good, broken = frame[3:], frame.assign(degree=["0", "", "-2", *frame["degree"][3:].astype(str)])
    value = {"median": good["degree"].median(), "largest": good["degree"].max(), "drop": np.inf}[
        rule
    ]
    result = share(broken, missing_degree=rule)
    assert result.rows[0].estimate == pytest.approx(
        rds2(frame.assign(degree=[value] * 3 + list(good["degree"])))
    )
    assert next(m for m in result.messages if m.code == "degrees-replaced").rows == (2, 3, 4)


def test_rds1_is_estimated_again_in_each_resample():
    frame = simulate()
    survey = survey_of(frame, **DESIGN)
    options = {"of": "hiv", "level": "yes", "weights": "rds1", "resample": "trees"}
    part = analysis_of("proportion", **options).estimator(survey)
    counts = np.array([[2.0, 0, 1, 3, 0, 1, 1, 0]])
    assert part.estimates[0] == pytest.approx(rds1(frame))
    times = counts[0, part.scheme.units.of]
    assert part.evaluate(counts).values[0, 0] == pytest.approx(rds1(frame, times))


def test_hcg_agrees_with_a_plain_optimiser():
    frame, population = simulate(size=200), 400
    frame["day"] = pd.date_range("2024-01-01", periods=200).strftime("%Y-%m-%d")
    group, degree = (frame["hiv"] == "yes").to_numpy(int), frame["degree"].to_numpy()
    source = group[frame["recruiter"][8:].astype(int) - 1]
    sampled = np.eye(2)[group] * degree[:, None]
    before = (sampled.cumsum(axis=0) - sampled)[8:]

    def shares(cross, mean):
        ties = cross[::-1] * mean[::-1]
        return ties / ties.sum()

    def loss(cross, mean):
        theta = np.array([[1 - cross[0], cross[0]], [cross[1], 1 - cross[1]]])
        odds = theta[source] * (1 - before / (population * shares(cross, mean) * mean)).clip(1e-9)
        return -np.log(odds[np.arange(192), group[8:]] / odds.sum(axis=1)).sum()

    p = np.array([0.7, 0.3])
    for _ in range(8):
        own = [frame[8:][group[8:] == g] for g in (0, 1)]
        weights = [successive(own[g], np.ceil(population * p[g])) for g in (0, 1)]
        mean = np.array([np.average(own[g]["degree"], weights=weights[g]) for g in (0, 1)])
        p = shares(
            minimize(loss, [0.3, 0.3], (mean,), "Nelder-Mead", bounds=[(0.01, 0.99)] * 2).x, mean
        )
    result = share(frame, weights="hcg", population=population, date="day")
    assert result.rows[0].estimate == pytest.approx(p[1], abs=0.002)


@pytest.mark.parametrize("weights", ["rds1", "rds2", "ss", "hcg"])
def test_the_order_of_rows_plays_no_part(weights):
    frame = simulate()
    one, other = (
        share(rows, weights=weights, population=400).rows[0]
        for rows in (frame, frame.sample(frac=1, random_state=1))
    )
    assert (one.estimate, one.low) == pytest.approx((other.estimate, other.low), abs=1e-12)


def test_nobody_is_ordered_before_their_recruiter():
    frame = simulate()
    rng = np.random.default_rng(3)
    frame["day"] = rng.choice(["2024-01-15", "2024-02-15", "2024-03-15", ""], len(frame))
    survey = survey_of(frame, **LINKS, date="day")
    place = np.argsort(recruitment_order(survey))
    assert (place[8:] > place[survey.forest.recruiter[8:]]).all()


@pytest.mark.parametrize("weights", ["rds1", "rds2", "ss", "hcg"])
def test_sites_are_pooled_by_population_in_every_resample(weights):
    frame, sizes = two_sites(), {"North": 1000, "south": 3000}
    options = {"site": "site", "population": sizes, "weights": weights, "resample": "trees"}
    whole, apart = share(frame, **options), share(frame, by="site", **options)
    alone = share(frame[frame["site"] == "South"], population=3000, weights=weights)
    assert apart.rows[1].estimate == pytest.approx(alone.rows[0].estimate)
    assert whole.rows[0].estimate == pytest.approx(apart.table["estimate"] @ [0.25, 0.75])
    assert whole.replicates[:, 0] == pytest.approx(apart.replicates @ [0.25, 0.75])


def test_sites_without_sizes_are_pooled_by_sample_size():
    frame = two_sites()
    result = share(frame, site="site")
    expected = (150 * rds2(frame[:150]) + 90 * rds2(frame[150:])) / 240
    assert result.rows[0].estimate == pytest.approx(expected)
    assert "pooled-by-sample" in codes(result)


def test_a_faulty_site_is_named_and_the_other_still_estimated():
    result = share(two_sites(), site="site", by="site", population={"North": 900, "South": 50})
    assert [row.estimate is None for row in result.rows] == [False, True]
    assert any("South" in m.text and "(50)" in m.text and "(90)" in m.text for m in result.messages)


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        ({}, {"population": 100}, r"\(100\) is smaller than the sample \(240\)"),
        ({"degree": 0}, {}, "“degree” has no usable value"),
        ({}, {"site": "sex", "population": {"x": 500}}, "no value “x”"),
        ({}, {"of": "age", "level": "30", "weights": "rds1"}, "different answers"),
    ],
)
def test_bad_input_is_named(change, options, words):
    with pytest.raises(InputError, match=words):
        share(simulate().assign(**change), **options)


@pytest.mark.parametrize("weights", ["rds1", "hcg"])
def test_an_answer_that_never_recruits_is_named(weights):
    frame = simulate()
    frame.loc[~frame["id"].astype(str).isin(frame["recruiter"]) & (frame["age"] > 60), "hiv"] = (
        "other"
    )
    result = share(frame, level=None, weights=weights, population=900)
    assert "other" in next(m.text for m in result.messages if m.code == "never-recruits")
    assert result.table["estimate"].sum() == pytest.approx(1)
    assert 0.02 < result.rows[1].estimate < 0.2


def test_sites_keep_their_sizes_when_seeds_are_left_out():
    frame, sizes = two_sites(), {"North": 1000, "South": 3000}
    recruits = frame[frame["recruiter"] != ""].groupby("site")
    expected = sum(sizes[site] * rds2(own) for site, own in recruits) / 4000
    result = share(frame, site="site", population=sizes, weights="rds2", without_seeds=True)
    assert result.rows[0].estimate == pytest.approx(expected)


@pytest.fixture
def edges():
    """An edge list, in which the seeds have an answer but no row."""
    frame = two_sites().assign(w=lambda people: 1 / people["degree"])
    recruits = frame[frame["recruiter"] != ""]
    theirs = recruits["recruiter"].astype(int).map(frame.set_index("id")["hiv"])
    return recruits.assign(recruiter_hiv=theirs)


def test_seeds_without_a_row_have_no_weight_and_no_cluster(edges):
    (weighted,) = share(edges, weight_column="w").rows
    assert (weighted.n, weighted.estimate) == (len(edges), pytest.approx(rds2(edges)))
    (clustered,) = share(edges, cluster="region").rows
    assert (clustered.n, clustered.blocks) == (len(edges), 3)


def test_seeds_without_a_row_belong_where_their_recruits_do(edges):
    assert share(edges, strata="site", resample="trees").rows[0].n > len(edges)
    change = share(edges, statistic="change", between=("site", "South", "North"))
    assert "no-degrees" not in codes(change)


def test_someone_whose_recruiter_is_unknown_is_not_left_out_as_a_seed():
    frame = simulate().replace({"recruiter": {"": "seed"}})
    frame.loc[100, "recruiter"] = "9999"
    (row,) = share(frame, without_seeds=True).rows
    assert (row.n, row.estimate) == (232, pytest.approx(rds2(frame[8:])))


@pytest.mark.parametrize("weights", ["none", "ss"])
def test_a_sites_design_effect_uses_its_own_population(weights):
    frame, sizes = two_sites(), {"North": 200, "South": 5000}
    frame.loc[:29, "hiv"] = None
    for row in share(frame, site="site", by="site", population=sizes, weights=weights).rows:
        size = sizes[row.group]
        simple = row.estimate * (1 - row.estimate) / row.n * (size - row.n) / (size - 1)
        assert row.design_effect == pytest.approx(row.se**2 / simple)


@pytest.mark.parametrize("statistic", ["mean", "median"])
def test_a_difference_between_sites_does_not_depend_on_their_sizes(statistic):
    def limits(size):
        options = {"of": "age", "level": None, "between": ("site", "South", "North")}
        design = {"site": "site", "population": {"North": 1000, "South": size}, "weights": "rds2"}
        row = share(two_sites(), statistic=statistic, **options, **design).rows[2]
        return row.se, row.low, row.high

    assert limits(100_000) == pytest.approx(limits(600))


def test_a_lightly_weighted_site_does_not_count_as_a_few_people():
    frame = two_sites()
    frame["w"] = np.where(frame["site"] == "North", 50.0, 1.0)
    options = {"of": "age", "level": None, "on": "site", "weight_column": "w", "replicates": 2000}
    row = share(frame, statistic="linear", **options).rows[1]
    welch = np.sqrt(frame.groupby("site")["age"].sem().pow(2).sum())
    assert row.se == pytest.approx(welch, rel=0.25)
