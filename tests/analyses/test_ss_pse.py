"""SS-PSE against sspse, and against the model's own definition."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.special import gammaln, logsumexp

import treestrap
from sizes import from_r, size_of, surveyed, two_sites
from surveys import codes
from treestrap.analyses.results import charts_of, sentence
from treestrap.core.messages import InputError
from treestrap.methods.population.guess import Prior
from treestrap.methods.population.successive import _log_convolution


def numbers(result):
    return [(row.estimate, row.low, row.high) for row in result.rows]


@pytest.mark.parametrize("name", ["fauxmadrona", "fauxsycamore", "nyjazz"])
def test_it_matches_the_long_runs_of_sspse(shared, reference, name):
    expected, frame = from_r(shared)["ss_pse"], pd.read_csv(reference(name)[0])
    degree = (frame["network.size"] / 25).round().clip(1) if name == "nyjazz" else frame["degree"]
    frame = pd.DataFrame({"degree": degree, "turn": range(len(frame))})
    guess = expected[name]["prior"]["asked_median"]
    options = {"degree": "degree", "date": "turn", "prior_median": guess, "confidence": 0.9}
    row = treestrap.estimate(frame, "ss-pse", **options).rows[0]
    theirs, within = expected[name]["plain_long"]["mean_of_runs"], expected["suggested_tolerance"]
    for ours, key in ((row.estimate, "median"), (row.low, "q05"), (row.high, "q95")):
        assert ours == pytest.approx(theirs[key], rel=within[key])


def test_the_prior_is_that_of_sspse(shared):
    for theirs in from_r(shared)["ss_pse"]["priors_from_a_median"]:
        prior = Prior.with_median(theirs["n"], theirs["asked_median"])
        ours = (prior.beta, prior.largest, *prior.belief().size(0.9)[1:3])
        assert ours == pytest.approx([theirs[k] for k in ("beta", "largest", "q05", "q95")], 0.002)


def test_the_order_enters_as_the_product_that_the_likelihood_has():
    """∫ g(t) exp(−Rt) dt is Π 1/(R + b), up to a constant."""
    degrees = surveyed()[0]["degree"].to_numpy()
    log_times, to_come = np.linspace(-9, 2, 2000), np.cumsum(degrees[::-1])
    logs = _log_convolution(degrees, log_times) + log_times
    gaps = [
        logsumexp(logs - unseen * np.exp(log_times)) + np.log(unseen + to_come).sum()
        for unseen in (100, 1000, 10_000, 100_000)
    ]
    assert np.ptp(gaps) < 0.01


def test_it_matches_the_likelihood_summed_over_every_unseen_total():
    """No clocks and no saddlepoint: the total degree of the unseen, by convolution."""
    frame = surveyed(70, 50, seed=3, a_day=1)[0]
    degrees, prior = frame["degree"].to_numpy(), Prior.with_median(50, 80)
    values, sizes = np.arange(1, 23), np.arange(50, round(prior.largest))
    products = np.exp(-np.log(np.arange(1600)[:, None] + np.cumsum(degrees[::-1])).sum(axis=1))
    centre = np.average(degrees, weights=1 / degrees)
    spread = np.average((degrees - centre) ** 2, weights=1 / degrees)
    weights = np.zeros(len(sizes))
    for shape, tilt in product(np.arange(0.05, 1.2, 0.1), np.arange(-0.35, 0.3, 0.04)):
        shares = np.exp((shape * np.log(7) + tilt) * values - shape * gammaln(values + 1))
        shares /= shares.sum()
        mean = shares @ values
        variance = shares @ values**2 - mean**2
        own = variance**-3 * np.exp(-(3 * spread + (mean - centre) ** 2) / (2 * variance))
        totals = own * np.prod(20 * shares[degrees - 1]) * (np.arange(1600) == 0)
        for unseen in range(len(sizes)):
            weights[unseen] += totals @ products
            totals = np.convolve(totals, [0, *shares])[:1600]
    weights *= np.exp(gammaln(sizes + 1) - gammaln(sizes - 49))
    weights *= (sizes - 50.0) ** (prior.beta - 1) / sizes ** (prior.alpha + prior.beta)
    expected = np.interp([0.5, 0.1, 0.9], np.cumsum(weights) / weights.sum(), sizes + 0.5)
    found = size_of(frame, "ss-pse", prior_median=80, confidence=0.8)
    assert numbers(found)[0] == pytest.approx(expected, rel=0.01)


def test_the_data_overcome_a_guess_where_most_people_were_sampled():
    result = size_of(surveyed(600, 550)[0], "ss-pse", prior_median=2000)
    posterior, half, double, prior = result.rows
    assert posterior.low < 600 < posterior.high < 1000
    assert (half.term, double.term) == (
        "With half the guess (1,000)",
        "With double the guess (4,000)",
    )
    assert prior.estimate == pytest.approx(2000, rel=0.001)
    assert "guess-decides" not in codes(result)
    assert len(charts_of(result)["Beliefs"].make().layers) == 5


def test_it_says_when_the_guess_decides_and_gives_what_other_guesses_would():
    frame = surveyed(20_000, 300)[0]
    result = size_of(frame, "ss-pse", prior_median=10_000)
    assert {"guess-decides", "no-visibility", "ss-pse-assumes"} <= set(codes(result))
    for row, guess in zip(result.rows[1:3], (5000, 20_000), strict=True):
        alone = size_of(frame, "ss-pse", prior_median=guess).rows[0]
        assert row.estimate == pytest.approx(alone.estimate, rel=0.002)
        assert f"{row.estimate:,.0f}" in sentence(result)


def test_the_order_is_that_of_the_dates_and_never_of_the_rows():
    frame = surveyed()[0].drop(columns=["id", "recruiter"])

    def found(frame):
        options = {"degree": "degree", "date": "date", "prior_median": 900}
        return numbers(treestrap.estimate(frame, "ss-pse", **options))[0]

    for rows in (frame.sort_values("degree"), frame[::-1]):
        assert found(rows) == pytest.approx(found(frame), rel=1e-9)
    backwards = frame.assign(date=frame["date"].to_numpy()[::-1])
    assert found(backwards)[0] > 1.5 * found(frame)[0]
    assert found(frame) == pytest.approx(found(frame.assign(date=range(400))), rel=0.02)


def test_a_range_is_the_priors_quartiles():
    ranged = {"prior_lower_quartile": 700, "prior_upper_quartile": 2500, "confidence": 0.5}
    prior = size_of(surveyed()[0], "ss-pse", **ranged).rows[3]
    assert (prior.low, prior.high) == pytest.approx((700, 2500), rel=0.001)


def test_each_site_is_estimated_apart_from_its_own_guess():
    frame = two_sites()
    both = size_of(frame, "ss-pse", site="site", population={"North": 700, "South": 1500})
    assert [row.group for row in both.rows] == ["North"] * 4 + ["South"] * 4
    alone = size_of(frame[frame["site"] == "South"], "ss-pse", prior_median=1500)
    chosen = size_of(frame, "ss-pse", site="site", in_site="south", prior_median=1500)
    assert numbers(both)[4:] == numbers(alone) == numbers(chosen)
    one_fails = size_of(frame, "ss-pse", site="site", prior_median=250)
    assert {row.group for row in one_fails.rows} == {"South"}
    assert "North: A guess of 250 is not above the 300" in one_fails.messages[0].text


def test_the_unit_of_the_degrees_and_one_absurd_answer_matter_little():
    frame = surveyed()[0]
    plain = size_of(frame, "ss-pse", prior_median=900).rows[0].estimate
    scaled = size_of(frame.assign(degree=frame["degree"] * 40), "ss-pse", prior_median=900)
    assert scaled.rows[0].estimate == pytest.approx(plain, rel=0.05)
    frame.loc[3, "degree"] = 40_000
    absurd = size_of(frame, "ss-pse", prior_median=900, real={"degree": [40_000]})
    assert "degrees-capped" in codes(absurd)
    assert absurd.rows[0].estimate == pytest.approx(plain, rel=0.15)


@pytest.mark.parametrize(
    ("change", "options", "said"),
    [
        ({}, {"prior_median": 400}, "not above the 400 people"),
        ({}, {}, "Give either a best guess"),
        ({}, {"prior_median": 900, "prior_upper_quartile": 1200}, "Give either"),
        ({}, {"prior_lower_quartile": 900, "prior_upper_quartile": 800}, "must be below"),
        ({}, {"prior_lower_quartile": 401, "prior_upper_quartile": 90_000}, "No prior fits"),
        ({}, {"prior_median": 900, "date": None}, "never takes it from the order of the rows"),
        ({"date": "2026-03-01"}, {"prior_median": 900}, "same date"),
        ({"degree": 5}, {"prior_median": 900}, "same degree"),
        ({}, {"prior_median": 900, "among": "wave < 1"}, "There are 8"),
        ({}, {"prior_median": 900, "in_site": "North"}, "no column of sites"),
    ],
)
def test_impossible_input_is_refused(change, options, said):
    with pytest.raises(InputError, match=said):
        size_of(surveyed()[0].assign(**change), "ss-pse", **options)
