"""How often the forecast's 80% ranges hold, on simulated surveys cut at half way.

python -m benchmarks.coverage.forecasts
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from zlib import crc32

import numpy as np
import pandas as pd
from scipy.stats import binom

from benchmarks.coverage.populations import generate
from benchmarks.coverage.scoring import markdown
from treestrap.core.arrays import Ints
from treestrap.core.work import finish
from treestrap.methods.simulation.forecast import forecasting
from treestrap.methods.simulation.populations import Population, Rng, network_sizes, populate, wired
from treestrap.methods.simulation.surveys import Habits, recruits_at, simulate
from treestrap.methods.simulation.week import Dates

_MONDAY = np.datetime64("2026-03-02")
_NEVER = np.datetime64("2100-01-01")
_ALIKE = tuple(binom.pmf(range(4), 3, 0.45))


def _gamma(rng: Rng) -> float:
    return rng.gamma(2, 4)


def _on_weekdays(days: Ints) -> Dates:
    return np.busday_offset(_MONDAY, days)


def _put_off(days: Ints) -> Dates:
    return np.busday_offset(_MONDAY + days, 0, roll="forward")


@dataclass(frozen=True)
class Scenario:
    habits: Habits
    network: str | int = 10_000  # a network of the coverage study, or the size of a mixed one
    target: int = 400
    seeds: int = 8
    coupons: int = 3
    dating: Callable[[Ints], Dates] = _MONDAY.__add__  # from the days since the start
    return_rates: tuple[float, float] | None = None  # each survey's own lies between these


def _with_delay(delay: Callable[[Rng], float]) -> Scenario:
    return Scenario(Habits(delay=delay))


SCENARIOS = {
    "people recruit alike": Scenario(Habits(_ALIKE, _gamma)),
    "people differ": Scenario(Habits(delay=_gamma)),
    "half recruit nobody": Scenario(Habits((0.5, 0.04, 0.06, 0.4), _gamma)),
    "weekends closed": Scenario(Habits(delay=_gamma), dating=_on_weekdays),
    "weekends closed, Mondays crowded": Scenario(Habits(delay=_gamma), dating=_put_off),
    "delays with a long tail": _with_delay(lambda rng: rng.lognormal(1.6, 0.9)),
    "most come at once": _with_delay(lambda rng: rng.exponential(6)),
    "a fifth of the population": Scenario(Habits(delay=_gamma), 2_000),
    "two fifths of the population": Scenario(Habits(delay=_gamma), 1_000),
    "a tenth, and coupons are wasted": Scenario(
        Habits((0.25, 0.2, 0.25, 0.3), _gamma, wasteful=True), 4_000
    ),
    "villages": Scenario(Habits(delay=_gamma), "villages"),
    "chains barely live": Scenario(Habits((0.42, 0.23, 0.2, 0.15), _gamma), seeds=12),
    "chains may live or die": Scenario(
        Habits(delay=_gamma), 4_000, seeds=20, return_rates=(0.28, 0.42)
    ),
    "two coupons, 200 people": Scenario(Habits((0.25, 0.25, 0.5), _gamma), target=200, coupons=2),
}


@cache
def _population(network: str | int, seed: int) -> Population:
    rng = np.random.default_rng(seed)
    if isinstance(network, str):
        return generate(network, 0.25, rng)
    return populate(wired(rng, network_sizes(rng, network, 1.5), []), pd.DataFrame())


def judged(name: str, count: int, seed: int, runs: int) -> Iterator[dict[str, float]]:
    """A record for each survey that lives to half way. No seeds are added."""
    own = SCENARIOS[name]
    population = _population(own.network, seed)
    rng = np.random.default_rng([seed, crc32(name.encode())])
    while count:
        habits = own.habits
        if own.return_rates:
            rate = rng.uniform(*own.return_rates)
            habits = replace(habits, recruits=recruits_at(rate, own.coupons))
        data = simulate(population, rng, own.target, own.seeds, habits, adds_seeds=False)
        if len(data) <= own.target // 2:
            continue
        count -= 1
        dates = own.dating(data.time.to_numpy().astype(int))
        today = dates[own.target // 2]
        seen = int((dates <= today).sum())
        recruiter = data.recruiter.fillna(0).to_numpy(int) - 1
        issued = np.full(seen, own.coupons)
        known = (dates[:seen], recruiter[:seen], issued, today, own.target)
        forecast = finish(forecasting(*known, runs=runs, seed=count))
        end = dates[-1] if len(data) == own.target else _NEVER
        earliest, latest = (
            _NEVER if date is None else date for date in (forecast.earliest, forecast.latest)
        )
        soon = today + 7
        low, _, high = forecast.enrolled_by(np.array([soon]))[0]
        yield {
            "Range holds": earliest <= end <= latest,
            "Ended before": end < earliest,
            "Ended after": end > latest,
            "Next week's range holds": low <= (dates <= soon).sum() <= high,
            "Dying out, forecast": forecast.dying_out,
            "Died out": end == _NEVER,
        }


def _by_risk(records: pd.DataFrame) -> pd.DataFrame:
    """Whether the chains die as often as was forecast, where either can happen."""
    risks = records[["Dying out, forecast", "Died out"]]
    bands = pd.cut(risks["Dying out, forecast"], [0, 0.15, 0.5, 1], include_lowest=True)
    groups = risks.groupby(bands.cat.rename_categories(["Under 15%", "15% to 50%", "Over 50%"]))
    table = groups.mean().map("{:.0%}".format).assign(Surveys=groups.size().astype(str))
    return table.rename_axis(None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--surveys", type=int, default=300, help="in each scenario")
    parser.add_argument("--runs", type=int, default=1000, help="of each forecast")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="the scenarios whose name holds this")
    options = parser.parse_args()
    records = {
        name: pd.DataFrame(judged(name, options.surveys, options.seed, options.runs))
        for name in SCENARIOS
        if options.only in name
    }
    table = pd.DataFrame({name: own.mean() for name, own in records.items()}).T
    table.loc["all"] = table.mean()
    print(markdown(table.map("{:.1%}".format)))
    for name, own in records.items():
        if SCENARIOS[name].return_rates:
            print(f"\n{name}\n\n{markdown(_by_risk(own))}")


if __name__ == "__main__":
    main()
