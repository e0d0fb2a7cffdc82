"""Each bootstrap against a plain loop written from its definition."""

import numpy as np
import pytest

from surveys import codes, share, simulate, two_sites
from treestrap import InputError
from treestrap.methods.published import population
from treestrap.methods.published.population import Population

SCHEMES = ["baraff", "neighbourhood", "salganik", "gile", "hcg"]
FRAME = simulate(size=80, seeds=5)
YES, DEGREE = (FRAME["hiv"] == "yes").to_numpy(int), FRAME["degree"].to_numpy()
RECRUITER = np.array([int(each or 0) - 1 for each in FRAME["recruiter"]])
RECRUITS = [np.flatnonzero(person == RECRUITER).tolist() for person in range(80)]


def pick(rng, people):
    return people[rng.integers(len(people))]


def baraff(rng):
    drawn = [rng.integers(5) for _ in range(5)]
    for person in drawn:
        drawn += [pick(rng, RECRUITS[person]) for _ in RECRUITS[person]]
    return drawn


def neighbourhood(rng):
    centres = rng.integers(80, size=round(80 / (2 * 75 / 80)))
    return [p for centre in centres for p in [*RECRUITS[centre], RECRUITER[centre]] if p >= 0]


def salganik(rng):
    pools = [5 + np.flatnonzero(YES[RECRUITER[5:]] == group) for group in (0, 1)]
    chain = [rng.integers(80)]
    while len(chain) < 76:
        chain.append(pick(rng, pools[YES[chain[-1]]]))
    return chain


@pytest.mark.parametrize("loop", [baraff, neighbourhood, salganik])
def test_replicates_agree_with_a_plain_loop(loop):
    rng = np.random.default_rng(5)
    samples = (loop(rng) for _ in range(1500))
    plain = np.array([np.average(YES[s], weights=1 / DEGREE[s]) for s in samples])
    ours = share(FRAME, resample=loop.__name__, replicates=8000).replicates[:, 0]
    assert ours.mean() == pytest.approx(plain.mean(), abs=4 * plain.std() / 1200**0.5)
    assert ours.std() == pytest.approx(plain.std(), rel=0.1)


@pytest.mark.parametrize("scale", [1, 10_000])
def test_simulated_recruitment_agrees_with_a_plain_loop(scale):
    group, degree = np.array([0, 0, 1, 1]), np.array([1.0, 8, 2, 20])
    sizes, mixing = (
        np.array([12.0, 4, 6, 2]) * scale,
        np.array([[0.8, 0.2], [0.4, 0.6], [0.5, 0.5]]),
    )
    recruiter, rng = np.arange(-1, 15), np.random.default_rng(2)
    plain = np.zeros((1000, 4))
    for counts in plain:
        last = -1
        for _ in recruiter:
            ties = (sizes - counts) * degree
            odds = mixing[last, group] * ties / np.bincount(group, sizes * degree)[group]
            kind = np.searchsorted(odds.cumsum(), rng.random() * odds.sum())
            counts[kind] += 1
            last = group[kind]
    people = Population(group, degree, sizes, 16)
    kinds, sources = people.recruit(rng, mixing, np.tile(recruiter[:, None], 8000), 0)
    ours = (kinds[..., None] == np.arange(4)).sum(axis=0)
    assert (ours <= sizes).all()
    assert (sources[1:] == group[kinds[:-1]]).all()
    assert (abs(ours.mean(axis=0) - plain.mean(axis=0)) <= 4 * plain.std(axis=0) / 880**0.5).all()
    assert ours.std(axis=0) == pytest.approx(plain.std(axis=0), rel=0.12, abs=0.05)


@pytest.mark.parametrize("scheme", ["gile", "hcg"])
def test_sampling_most_of_the_population_narrows_the_interval(scheme):
    few, most = (share(FRAME, resample=scheme, population=size).rows[0] for size in (50_000, 90))
    assert most.se < 0.6 * few.se
    assert few.weights == {"gile": "ss", "hcg": "hcg"}[scheme]


def test_baraffs_limits_are_weighted_quantiles():
    result = share(FRAME, resample="baraff", replicates=1000)
    order = np.argsort(result.replicates[:, 0])
    values, weights = result.replicates[order, 0], result.drawn.arrays()[1]["weight"][order, 0]
    assert weights.std() > 0
    limits = [values[np.cumsum(weights) / weights.sum() <= p][-1] for p in (0.025, 0.975)]
    assert [result.rows[0].low, result.rows[0].high] == pytest.approx(limits)


@pytest.mark.parametrize("scheme", ["salganik", "gile", "hcg"])
@pytest.mark.parametrize("weights", ["rds1", "rds2", "hcg"])
def test_normal_limits_centre_on_the_printed_estimate(scheme, weights):
    (row,) = share(simulate(), resample=scheme, weights=weights, population=600).rows
    reach = 1.959964 * row.se
    assert (row.low, row.high) == pytest.approx((row.estimate - reach, row.estimate + reach))
    assert 0.01 < row.se < 0.1
    assert row.valid_replicates == 200


def test_limits_stay_between_0_and_100_percent():
    rare = FRAME.assign(hiv=np.where(np.arange(80) == 9, "yes", "no"))
    assert share(rare, resample="salganik").rows[0].low == 0


@pytest.mark.parametrize("scheme", SCHEMES)
def test_sites_missing_answers_and_row_order(scheme):
    frame = two_sites()
    frame.loc[::9, "hiv"] = ""
    options = {"site": "site", "population": {"North": 500, "South": 900}, "by": "sex"}
    one, other = (
        share(rows, resample=scheme, replicates=60, **options) for rows in (frame, frame[::-1])
    )
    assert one.replicates == pytest.approx(other.replicates)
    assert all(0 <= row.low < row.estimate < row.high <= 1 for row in one.rows)
    assert "invalid-replicates" not in codes(one)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_measurement_can_be_bootstrapped(scheme):
    options = {"statistic": "mean", "of": "age", "level": None, "population": 5000}
    (row,) = share(FRAME, resample=scheme, **options).rows
    assert 0.6 < row.se / (FRAME["age"].std() / 80**0.5) < 3


def test_one_unbranched_chain_is_refused_by_the_tree_bootstrap():
    chain = FRAME.assign(recruiter=["", *FRAME["id"][:-1].astype(str)])
    with pytest.raises(InputError, match="two seeds"):
        share(chain, resample="baraff")


@pytest.mark.parametrize("scale", [100, 150, 10_000])
def test_recruiting_in_stretches_agrees_with_recruiting_one_by_one(scale, monkeypatch):
    group, degree = np.array([0, 0, 1, 1]), np.array([1.0, 8, 2, 20])
    sizes = np.array([12.0, 10, 2, 1]) * scale
    mixing = np.array([[0.8, 0.2], [0.4, 0.6], [0.5, 0.5]])
    recruiter = np.tile((np.arange(2400)[:, None] // 2 - 3).clip(-1), 200)
    counts = []
    for stretches in (population._STRETCHES, 2400):
        monkeypatch.setattr(population, "_STRETCHES", stretches)
        rng = np.random.default_rng(stretches)
        kinds, sources = Population(group, degree, sizes, 2400).recruit(rng, mixing, recruiter, 6)
        assert (sources[6:] == group[kinds[recruiter[6:, 0]]]).all()
        counts.append((kinds[..., None] == np.arange(4)).sum(axis=0))
    ours, plain = counts
    assert (ours <= sizes).all()
    assert (abs(ours.mean(axis=0) - plain.mean(axis=0)) <= 0.4 * plain.std(axis=0) + 0.1).all()
    assert ours.std(axis=0) == pytest.approx(plain.std(axis=0), rel=0.25, abs=0.2)
