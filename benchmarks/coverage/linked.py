"""The study of respondent-driven surveys."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd
from scipy.special import logit

from benchmarks.coverage.fieldwork import Fieldwork, survey
from benchmarks.coverage.populations import HELD_OUT, NETWORKS, Population, Rng, generate, read
from benchmarks.coverage.scoring import Options, judge, limits, markdown, prepare

_TRAIT = {"of": "trait", "level": 1}
TARGETS: dict[str, Options] = {
    "prevalence": {"statistic": "proportion", "weights": "rds2", **_TRAIT},
    "recruiter effect": {"statistic": "logistic", "on": "recruiter:trait", **_TRAIT},
    "subgroup": {"statistic": "proportion", "weights": "rds2", "by": "group", **_TRAIT},
    "difference": {
        "statistic": "proportion",
        "weights": "rds2",
        "between": ("group", 1, 0),
        **_TRAIT,
    },
    "difference of circles": {
        "statistic": "proportion",
        "weights": "rds2",
        "between": ("circle", 1, 0),
        **_TRAIT,
    },
    "mean": {"statistic": "mean", "weights": "rds2", "of": "income"},
    "median": {"statistic": "median", "weights": "rds2", "of": "income"},
    "tied median": {"statistic": "median", "weights": "rds2", "of": "bracket"},
    "tied difference": {
        "statistic": "median",
        "weights": "rds2",
        "of": "bracket",
        "between": ("group", 1, 0),
    },
    "slope": {"statistic": "linear", "weights": "rds2", "of": "income", "on": "group"},
}
METHODS: dict[str, Options] = {
    "default": {},
    "trees, adjusted": {"resample": "trees", "interval": "adjusted"},
    "trees, percentile": {"resample": "trees", "interval": "percentile"},
    "baraff": {"resample": "baraff"},
    "iid": {"resample": "iid", "interval": "percentile"},
    "neighbourhood": {"resample": "neighbourhood"},
    "salganik": {"resample": "salganik", "replicates": 250},
    "gile": {"resample": "gile", "weights": "ss", "replicates": 100},
    "hcg": {"resample": "hcg", "weights": "hcg", "replicates": 100},
    "default, ss weights": {"weights": "ss"},
}
_FIRST = ("default", "trees, adjusted", "trees, percentile", "baraff")
# For each target and method, on one survey in how many it runs. The main claims get them all.
_EVERY = (
    {(target, "default"): 4 for target in TARGETS}
    | {("prevalence", method): 20 for method in METHODS}
    | {("prevalence", method): 1 if method in ("default", "baraff") else 4 for method in _FIRST}
    | {("recruiter effect", method): 20 for method in _FIRST}
    | {("recruiter effect", "default"): 1, ("recruiter effect", "baraff"): 2}
)
PUBLIC = {
    "deezer": ["trait"],
    "avery": ["trait"],
    "fauxmadrona": ["disease"],
    "facebook": ["trait_a", "trait_b"],
    "lastfm": ["trait_a", "trait_b"],
}
_FIELDWORK = {
    "1 seed": Fieldwork(seeds=1),
    "3 seeds": Fieldwork(seeds=3),
    "30 seeds": Fieldwork(seeds=30),
    "150 people": Fieldwork(people=150, seeds=5),
    "1,500 people": Fieldwork(people=1_500),
    "seeds all with the trait": Fieldwork(seeds_from="with"),
    "rounded degrees": Fieldwork(rounded_degrees=True),
}


@dataclass(frozen=True)
class Scenario:
    family: str
    network: str
    variant: str
    populate: Callable[[Rng], Population]
    plan: Fieldwork = field(default_factory=Fieldwork)

    @property
    def name(self) -> str:
        return f"{self.network}, {self.variant}"


def scenarios(folder: Path | None) -> Iterator[Scenario]:
    if folder:
        for name, traits in PUBLIC.items():
            for trait in traits:
                for seeds in (6, 12):
                    populate = partial(read, folder, name, trait)
                    plan = Fieldwork(seeds=seeds)
                    yield Scenario("public", f"{name} {trait}", f"{seeds} seeds", populate, plan)
    for name in HELD_OUT:
        for seeds, prevalence in ((6, 0.3), (12, 0.15)):
            populate = partial(generate, name, prevalence)
            yield Scenario("held out", name, f"{seeds} seeds", populate, Fieldwork(seeds=seeds))
    for name in NETWORKS:
        yield Scenario("generated", name, "10 seeds", partial(generate, name, 0.25))
    for name in ("homophily", "districts"):
        for variant, plan in _FIELDWORK.items():
            yield Scenario("fieldwork", name, variant, partial(generate, name, 0.25), plan)
        for prevalence in (0.02, 0.07, 0.5):
            populate = partial(generate, name, prevalence)
            yield Scenario("fieldwork", name, f"prevalence {prevalence:.0%}", populate)


def truths(people: pd.DataFrame, surveys: list[pd.DataFrame]) -> dict[str, float]:
    """The population's values. A recruiter's effect exists only in surveys, so they are pooled."""
    pairs = pd.concat(
        own.merge(own, left_on="recruiter", right_on="id", suffixes=("", "_above"))
        for own in surveys
    )
    groups = people.groupby("group").mean()
    return {
        "prevalence": people.trait.mean(),
        "recruiter effect": np.diff(logit(pairs.groupby("trait_above").trait.mean()))[0],
        "subgroup": groups.trait[1],
        "difference": groups.trait[1] - groups.trait[0],
        "difference of circles": np.diff(people.groupby("circle").trait.mean())[0],
        "mean": people.income.mean(),
        "median": people.income.median(),
        "tied median": people.bracket.median(),
        "tied difference": np.diff(people.groupby("group").bracket.median())[0],
        "slope": groups.income[1] - groups.income[0],
    }


def measure(
    scenario: Scenario, count: int, seed: int, every: dict[tuple[str, str], int] = _EVERY
) -> Iterator[Options]:
    """A record for each target and method. No scenario's surveys depend on which others run."""
    population = scenario.populate(np.random.default_rng([seed, crc32(scenario.network.encode())]))
    rng = np.random.default_rng([seed, crc32(scenario.name.encode())])
    count *= 2 if scenario.family in ("public", "held out") else 1
    surveys = [survey(population, scenario.plan, rng) for _ in range(count)]
    design = {"id": "id", "recruiter": "recruiter", "degree": "degree"}
    found: dict[tuple[str, str], list[tuple[float, float]]] = {pair: [] for pair in every}
    for number, data in enumerate(surveys):
        prepared = prepare(data, population=len(population.people), **design)
        for (target, method), step in every.items():
            if number % step == 0:
                options = TARGETS[target] | METHODS[method]
                found[target, method].append(limits(prepared, options, number))
    true = truths(population.people, surveys)
    for (target, method), intervals in found.items():
        record = {"family": scenario.family, "scenario": scenario.name, "target": target}
        yield record | {"method": method} | judge(intervals, true[target])


def tables(records: pd.DataFrame) -> Iterator[str]:
    """Each cell: mean coverage, worst scenario's coverage, and mean of score ÷ Baraff's score."""
    keys = ["scenario", "target"]
    baraff = records[records.method == "baraff"].set_index(keys).score.rename("baraff")
    records = records.join(baraff, on=keys).dropna(subset="coverage")

    def cell(own: pd.DataFrame) -> str:
        # With few surveys, the worst scenario is only the unluckiest.
        worst = f"{own.coverage.min():.0%}" if len(own) > 1 and own.surveys.min() >= 100 else ""
        ratio = f"{(own.score / own.baraff).mean():.2f}" if own.baraff.notna().any() else ""
        return " · ".join(filter(None, [f"{own.coverage.mean():.1%}", worst, ratio]))

    def table(own: pd.DataFrame, rows: str, columns: str) -> str:
        cells = own.groupby([rows, columns]).apply(cell).unstack()
        return markdown(cells.loc[own[rows].unique(), own[columns].unique()])

    for target in ("prevalence", "recruiter effect"):
        yield f"## {target}\n\n" + table(records[records.target == target], "method", "family")
    default = records[records.method == "default"]
    yield "## The default, for each statistic\n\n" + table(default, "target", "family")
    main = records[(records.target == "prevalence") & records.method.isin(["default", "baraff"])]
    yield "## Prevalence in each scenario\n\n" + table(main, "scenario", "method")
