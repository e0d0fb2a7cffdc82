"""The simulator and the forecast, against branching theory and surveys whose end is known."""

import numpy as np
import pandas as pd
import pytest

from treestrap import InputError
from treestrap.core.work import finish
from treestrap.methods.simulation.forecast import forecasting
from treestrap.methods.simulation.populations import network_sizes, populate, wired
from treestrap.methods.simulation.surveys import Habits, recruits_at, simulate
from treestrap.methods.simulation.week import Week

MONDAY = np.datetime64("2026-03-02")


@pytest.fixture(scope="module")
def population():
    rng, trait = np.random.default_rng(1), np.arange(20_000) % 4 // 3
    ties = wired(rng, network_sizes(rng, len(trait), 2), [(trait, 0.4)])
    return populate(ties, pd.DataFrame({"trait": trait, "who": np.arange(len(trait))}))


def test_a_network_has_the_homophily_and_the_spread_that_were_asked_for(population):
    one, other = population.ties.nonzero()
    trait, degree = population.people.trait.to_numpy(), population.people.degree
    assert np.corrcoef(trait[one], trait[other])[0, 1] == pytest.approx(0.4, abs=0.02)
    assert degree.mean() * (1 / degree).mean() == pytest.approx(2, abs=0.1)


def test_recruits_are_friends_who_come_once_and_after_their_recruiter(population):
    data = simulate(population, np.random.default_rng(2), 400, 6)
    recruits = data.dropna(subset="recruiter")
    above = data.iloc[recruits.recruiter.astype(int) - 1]
    assert len(data) == data.who.nunique() == 400
    assert (recruits.time.to_numpy() > above.time.to_numpy()).all()
    place = pd.Index(population.people.who).get_indexer
    assert population.ties[place(recruits.who), place(above.who)].all()


def test_chains_die_as_often_as_a_branching_process_does(population):
    # With no recruit or two, at chances of 1/3 and 2/3, a chain dies with chance 1/2.
    habits, rng = Habits((1 / 3, 0, 2 / 3), keen_seeds=False), np.random.default_rng(3)
    sizes = [len(simulate(population, rng, 40, 1, habits, adds_seeds=False)) for _ in range(400)]
    assert np.mean(np.array(sizes) < 40) == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize("coupons", [1, 3, 7])
def test_the_habits_of_a_return_rate_give_that_rate(coupons):
    chances = recruits_at(0.3, coupons)
    assert (sum(chances), np.arange(coupons + 1) @ chances) == pytest.approx((1, 0.3 * coupons))


def branching(seed, rate, seeds=20, size=600):
    """Three coupons each, which come back by chance after 1 + Poisson(6) days."""
    rng, days, recruiter = np.random.default_rng(seed), [0] * seeds, [-1] * seeds
    for person, day in enumerate(days):
        if day < 150 and len(days) < 20 * size:
            for _ in range(rng.binomial(3, rate)):
                days.append(day + 1 + rng.poisson(6))
                recruiter.append(person)
    order = np.argsort(days, kind="stable")[:size]
    above = np.array(recruiter)[order]
    return MONDAY + np.array(days)[order], np.where(
        above < 0, -1, order.argsort()[np.sort(order).searchsorted(above)]
    )


def forecast_at(dates, recruiter, today, target, coupons=3, **more):
    seen = dates <= today
    issued = np.broadcast_to(coupons, len(dates))[seen]
    return finish(
        forecasting(dates[seen], recruiter[seen], issued, today, target, runs=200, **more)
    )


def test_new_coupons_are_not_taken_for_lost():
    dates, recruiter = branching(1, 0.5)
    found = forecast_at(dates, recruiter, dates[400], 600)
    assert (recruiter[:400] >= 0).sum() / 1200 < 0.33
    assert found.return_rate == pytest.approx(0.5, abs=0.05)
    assert found.delay == pytest.approx(7, abs=1)


def test_the_ranges_hold_in_about_four_surveys_of_five():
    ends, owed, enough = [], [], []
    for seed in range(30):
        dates, recruiter = branching(seed, 0.45, size=1500)
        found = forecast_at(dates, recruiter, dates[150], 300)
        ends.append(found.earliest <= dates[299] and dates[299] <= (found.latest or dates[-1]))
        later = recruiter[found.enrolled :]
        owed.append(
            found.still_to_come[0] <= (later < found.enrolled).sum() <= found.still_to_come[2]
        )
        enough.append((recruiter < found.stop_at).sum() >= 300)
    assert 0.65 <= np.mean(ends) <= 0.95
    assert 0.65 <= np.mean(owed) <= 0.95
    assert np.mean(enough) >= 0.8


def test_a_dying_survey_has_no_finishing_date():
    dates, recruiter = branching(2, 0.2, seeds=60)
    found = forecast_at(dates, recruiter, MONDAY + 30, 600)
    assert found.dying_out > 0.95
    assert (found.finish, found.latest, found.stop_at) == (None, None, None)
    assert found.enrolled_by(np.array([MONDAY + 30]))[0].tolist() == [found.enrolled] * 3


def test_expired_coupons_bring_nobody():
    dates, recruiter = branching(3, 0.5, size=100)
    found = forecast_at(dates, recruiter, dates[-1] + 21, 200, validity=21)
    assert (found.still_to_come, found.dying_out) == ((0, 0, 0), 1)


def test_a_target_that_is_met_has_its_own_date():
    dates, recruiter = branching(4, 0.5, size=200)
    found = forecast_at(dates, recruiter, dates[-1], 150)
    assert found.finish == found.earliest == found.latest == dates[149]
    assert (found.dying_out, found.stop_at) == (0, 200)


def test_seeds_alone_and_faulty_dates_give_a_forecast():
    assert forecast_at(np.full(5, MONDAY), np.full(5, -1), MONDAY, 100).dying_out > 0.1
    dates, recruiter = branching(5, 0.5, size=200)
    today, sound = dates[-1], forecast_at(dates, recruiter, dates[-1], 400)
    dates[[50, 60, 70]] = np.array(["NaT", "2016-03-20", "2062-03-20"], "M8[D]")
    found = finish(forecasting(dates, recruiter, np.full(200, 3), today, 400, runs=200))
    assert found.enrolled == 200
    assert abs((found.finish - sound.finish).astype(int)) <= 2
    with pytest.raises(InputError, match="dates"):
        finish(forecasting(dates[50:51], np.array([-1]), np.array([3]), today, 400))


@pytest.mark.parametrize(
    ("each_day", "ticks"),
    [
        ([4, 4, 4, 4, 4, 4, 4], [1, 1, 1, 1, 1, 1, 1]),
        ([4, 4, 4, 4, 4, 0, 0], [1, 1, 1, 1, 1, 0, 0]),
        ([4, 4, 4, 4, 0, 8, 4], [1, 1, 1, 1, 0, 2, 1]),
        ([12, 4, 4, 4, 4, 0, 0], [3, 1, 1, 1, 1, 0, 0]),
    ],
)
def test_the_working_week_is_found_from_the_dates(each_day, ticks):
    days = MONDAY + np.arange(21)
    dates = days.repeat(each_day * 3)
    week = Week.of(dates, days[-1])
    assert week.ticks.tolist() == ticks
    assert (week.date_of(week.some_tick(dates, np.random.default_rng(0))) == dates).all()
