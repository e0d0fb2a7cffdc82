"""The study of seeds who are alike."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd

from benchmarks.coverage.fieldwork import Fieldwork, survey
from benchmarks.coverage.linked import PUBLIC, TARGETS, Scenario
from benchmarks.coverage.populations import HELD_OUT, NETWORKS, UNSEEN, generate, read
from benchmarks.coverage.scoring import Options, judge, last_row, markdown, prepare

PLANS = {
    "by degree": Fieldwork(seeds=8),
    "by degree, rough degrees": Fieldwork(seeds=8, rounded_degrees=True),
    "all with the trait": Fieldwork(seeds=8, seeds_from="with"),
    "all without it": Fieldwork(seeds=8, seeds_from="without"),
    "one community": Fieldwork(seeds=8, seeds_from="community"),
}
_QUICK = {"replicates": 200}
_ESTIMATORS = ("seed-adjusted", "rds1", "hcg")
_EVERY = 2  # the slower estimators and the other statistics run on one survey in so many


def scenarios(folder: Path | None) -> Iterator[Scenario]:
    for name in (*NETWORKS, *HELD_OUT, *UNSEEN):
        family = "unseen" if name in UNSEEN else "generated"
        yield Scenario(family, name, "8 seeds", partial(generate, name, 0.25))
    for name, traits in PUBLIC.items() if folder else ():
        for trait in traits:
            yield Scenario(
                "public", f"{name} {trait}", "8 seeds", partial(read, folder, name, trait)
            )


def measure(scenario: Scenario, count: int, seed: int) -> Iterator[Options]:
    population = scenario.populate(np.random.default_rng([seed, crc32(scenario.network.encode())]))
    people = population.people
    truths = {
        "prevalence": people.trait.mean(),
        "mean": people.income.mean(),
        "difference of circles": np.diff(people.groupby("circle").trait.mean())[0],
    }
    design = {"id": "id", "recruiter": "recruiter", "degree": "degree", "population": len(people)}
    for seeds, plan in PLANS.items():
        rng = np.random.default_rng([seed, crc32((scenario.name + seeds).encode())])
        found: dict[tuple[str, str], list[tuple[float, float, float]]] = {}
        for number in range(count):
            data = survey(population, plan, rng).drop(columns=["group", "bracket"])
            prepared = prepare(data, **design)
            for target, method, options in _asked(number):
                row = last_row(prepared, TARGETS[target] | _QUICK | options, number)
                found.setdefault((target, method), []).append(row)
        for (target, method), rows in found.items():
            estimates, truth = np.array(rows)[:, 0], truths[target]
            usual = np.array(found[target, "default"])[:: count // len(rows), 0]
            error = np.sqrt(np.nanmean((estimates - truth) ** 2) / np.nanmean((usual - truth) ** 2))
            record = {"family": scenario.family, "scenario": scenario.network, "seeds": seeds}
            record |= {"target": target, "method": method, "error": error}
            yield record | judge((row[1:] for row in rows), truth)


def _asked(number: int) -> Iterator[tuple[str, str, Options]]:
    yield "prevalence", "default", {}
    yield "prevalence", "baraff", {"resample": "baraff"}
    if number % _EVERY == 0:
        yield "mean", "default", {}
        yield "difference of circles", "default", {}
        for weights in _ESTIMATORS:  # only their estimates are compared
            scheme = "auto" if weights == "seed-adjusted" else "trees"
            yield "prevalence", weights, {"weights": weights, "resample": scheme, "replicates": 20}


def tables(records: pd.DataFrame) -> Iterator[str]:
    keys = ["scenario", "seeds", "target"]
    baraff = records[records.method == "baraff"].set_index(keys).score.rename("baraff")
    records = records.join(baraff, on=keys)

    def cell(own: pd.DataFrame) -> str:
        ratio = f"{(own.score / own.baraff).mean():.2f}" if own.baraff.notna().any() else ""
        return " · ".join(
            filter(None, [f"{own.coverage.mean():.1%}", f"{own.coverage.min():.0%}", ratio])
        )

    def table(own: pd.DataFrame, columns: str, said: Callable[[pd.DataFrame], str]) -> str:
        return markdown(own.groupby(["seeds", columns]).apply(said).unstack().loc[list(PLANS)])

    default, shares = records[records.method == "default"], records[records.target == "prevalence"]
    intervals = shares[shares.method.isin(["default", "baraff"])]
    yield "## Prevalence\n\n" + table(intervals, "method", cell)
    yield "## By family\n\n" + table(shares[shares.method == "default"], "family", cell)
    yield "## Other statistics\n\n" + table(default[default.target != "prevalence"], "target", cell)
    estimators = shares[shares.method.isin(_ESTIMATORS)]
    yield "## Error ÷ RDS-II's\n\n" + table(
        estimators, "method", lambda own: f"{own.error.mean():.2f}"
    )
