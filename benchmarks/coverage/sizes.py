"""How often each estimate of size holds the truth: python -m benchmarks.coverage.sizes [PART ...]

Prints the tables of docs/coverage.md.
"""

import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.coverage.populations import communities, sociability, ties_of
from benchmarks.coverage.scoring import markdown, prepare
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.simulation import populations
from treestrap.methods.simulation.populations import Population, Rng
from treestrap.methods.simulation.surveys import as_reported, simulate

SAMPLE, A_DAY, SIZE = 400, 10, 5000
SURVEYS, LISTS, CONSENSUSES = 200, 100, 500
DESIGN = {"id": "id", "recruiter": "recruiter", "degree": "degree", "date": "day"}
Record = tuple[str, str, float, Row | None]  # scenario, method, truth and what was found


def _population(rng: Rng, size: int, spread: float) -> Population:
    """Ties are random. A quarter use each of two services; those of `sociable` know more people."""
    degrees = sociability(rng, size, spread)
    ties = ties_of(communities(rng, np.zeros(size, int), 1, degrees))
    answers = {"any": rng.random(size) < 0.25, "sociable": rng.random(size) < degrees / 40}
    return populations.populate(ties, pd.DataFrame(answers).astype(int))


def _surveyed(population: Population, rng: Rng, is_rough: bool = False):
    answers = simulate(population, rng, SAMPLE, 10).drop(columns="time")
    if is_rough:
        answers["degree"] = as_reported(answers.degree.to_numpy(), rng)
    return prepare(answers.assign(day=answers.index // A_DAY), **DESIGN)


def _rows(survey, statistic: str, **options: object) -> tuple[Row, ...]:
    return finish(analysis_of(statistic, **options).analysing(survey)).rows


def ss_pse(rng: Rng) -> Iterator[Record]:
    for name, size, spread, is_rough in (
        ("400 of 1,000", 1000, 0.3, False),
        ("400 of 1,000, skewed and misreported degrees", 1000, 0.8, True),
        ("400 of 5,000", 5000, 0.3, False),
        ("400 of 5,000, skewed and misreported degrees", 5000, 0.8, True),
    ):
        for at in range(SURVEYS):
            if at % 20 == 0:
                population = _population(rng, size, spread)
            truth = len(population.people)
            rows = _rows(_surveyed(population, rng, is_rough), "ss-pse", prior_median=truth)
            for guess, row in zip(("Right guess", "Half", "Double"), rows, strict=False):
                yield name, guess, truth, row


def multiplier(rng: Rng) -> Iterator[Record]:
    for size in (1000, 5000):
        for at in range(SURVEYS):
            if at % 20 == 0:
                population = _population(rng, size, 0.6)
            survey, people = _surveyed(population, rng), population.people
            users, sociable = int(people["any"].sum()), int(people["sociable"].sum())
            high = round(1.3 * users)
            ranged = {"service_count": high, "count_low": round(0.7 * high)}
            for name, options in {
                "The count is right": {"service_count": users},
                "Users know more people": {"of": "sociable", "service_count": sociable},
                "The count is 30% too high": {"service_count": high},
                "The same, with a range down to 70% of it": ranged,
            }.items():
                usual = {"of": "any", "level": 1, "weights": "ss", "count_is": "poisson"}
                row = _rows(survey, "multiplier", replicates=300, **usual | options)[0]
                yield name, f"400 of {size:,}", len(people), row


def _listed(rng: Rng, scenario: str) -> list[int]:
    odds = np.tile([0.15, 0.12, 0.1], (SIZE, 1))
    if scenario == "Two kinds of people":
        odds *= np.where(rng.random((SIZE, 1)) < 0.3, 3, 0.6)
    elif scenario == "People differ by degrees":
        odds *= rng.lognormal(0, 0.8, (SIZE, 1))
    chance = rng.random((SIZE, 3))
    if scenario == "List 1 doubles the odds of list 2":
        odds[chance[:, 0] < odds[:, 0] / (1 + odds[:, 0]), 1] *= 2
    return np.bincount((chance < odds / (1 + odds)) @ [1, 2, 4], minlength=8)[1:].tolist()


def recapture(rng: Rng) -> Iterator[Record]:
    nothing = prepare(pd.DataFrame({"a": [1]}))
    for name in (
        "Independent lists",
        "List 1 doubles the odds of list 2",
        "Two kinds of people",
        "People differ by degrees",
    ):
        for _ in range(LISTS):
            rows = {row.model: row for row in _rows(nothing, "recapture", typed=_listed(rng, name))}
            rows["Lowest AIC"] = min((r for r in rows.values() if r.aic), key=lambda r: r.aic)
            for model in ("Chapman 12", "Mt", "Mt + 12", "Mth Darroch", "Lowest AIC", "latent"):
                yield name, model, SIZE, rows.get(model)


def consensus(rng: Rng) -> Iterator[Record]:
    """Four estimates, each with a standard error of 15%."""
    nothing, reach = prepare(pd.DataFrame({"a": [1]})), np.exp(1.96 * 0.15)
    wrong_guess = {"prior_median": 2 * SIZE, "prior_upper_quartile": 3 * SIZE}
    for name, own_bias, shared, prior in (
        ("No bias", 0, 1, {}),
        ("No bias, and a guess of double", 0, 1, wrong_guess),
        ("Each has its own bias, of about 30%", 0.3, 1, {}),
        ("All are 25% too low", 0, 0.75, {}),
    ):
        for _ in range(CONSENSUSES):
            sizes = SIZE * shared * rng.lognormal(0, np.hypot(0.15, own_bias), 4)
            for trust in (1, 0.5):
                given = [
                    {"estimate": size, "low": size / reach, "high": size * reach, "trust": trust}
                    for size in sizes
                ]
                row = _rows(nothing, "consensus", elsewhere=given, **prior)[0]
                yield name, f"Confidence {trust:.0%}", SIZE, row


def table(records: Iterator[Record]) -> str:
    """Coverage, and in brackets the median of estimate ÷ truth. No estimate counts as a miss."""
    cells: dict[str, dict[str, list[tuple[bool, float]]]] = {}
    for scenario, method, truth, row in records:
        holds = bool(row and row.low and row.low <= truth <= (row.high or np.inf))
        ratio = row.estimate / truth if row and row.estimate else np.nan
        cells.setdefault(scenario, {}).setdefault(method, []).append((holds, ratio))

    def summed(own: list[tuple[bool, float]]) -> str:
        holds, ratios = np.transpose(own)
        return f"{holds.mean():.0%} ({np.nanmedian(ratios):.2f})"

    return markdown(pd.DataFrame(cells).map(summed).T)


def main() -> None:
    parts = {part.__name__: part for part in (ss_pse, multiplier, recapture, consensus)}
    for name in sys.argv[1:] or parts:
        print(f"\n## {name}\n\n{table(parts[name](np.random.default_rng(1)))}", flush=True)


if __name__ == "__main__":
    main()
