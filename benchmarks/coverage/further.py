"""The study of the statistics in docs/statistics.md: python -m benchmarks.coverage.further

Every design draws people from one population, so each question has one true answer. That is taken
from 400,000 people, whose own error is at most a fortieth of a sample's.
"""

import argparse
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import ndtri

from benchmarks.coverage.populations import Rng
from benchmarks.coverage.scoring import Options, markdown, of, prepare
from treestrap import InputError
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.core.work import finish
from treestrap.data.survey import Survey

DESIGNS = ("50 rows", "200 rows", "20 clusters of 10", "300 in 8 trees")
_LATENT, _POPULATION, _REPLICATES = 12, 400_000, 1000


@dataclass(frozen=True)
class Question:
    options: Options
    rows: Mapping[str, tuple[int, ...]]  # a name, and the rows whose intervals must all hold


def _one(name: str, options: Options, row: int = 0) -> Question:
    return Question(options, {name: (row,)})


_PAIR: Options = {"between": ("half", 1, 0)}
_ARMS: Options = {"against": ("arm", 0)}
_MEDIATED = of("mediation", on="x", through="m", adjust="z")
QUESTIONS = (
    Question(
        of("accuracy", "ill", on="test"),
        {"Sensitivity, 80%": (0,), "Specificity, 80%": (1,), "Positive predictive value": (2,)}
        | {"Positive likelihood ratio": (5,), "Negative likelihood ratio": (6,)},
    ),
    Question(
        of("auc-difference", "ill", on=("score", "poorer")),
        {"AUC, 0.88": (0,), "Difference of AUCs": (2,)},
    ),
    _one("Kappa, 0.58", of("kappa", "ill", on="test")),
    _one("Kappa, 0.88", of("kappa", "ill", on="again")),
    _one("Quadratic kappa", of("kappa", "item1", on="item2", kappa_weights="quadratic")),
    _one("Cronbach's alpha", {"statistic": "alpha", "on": ("item1", "item2", "item3", "item4")}),
    Question(
        of("bland-altman", "x", on="m"), {"Mean difference": (0,), "Limit of agreement": (2,)}
    ),
    _one("Trimmed mean, lognormal", of("trimmed-mean", "cost")),
    _one("Geometric mean, gamma", of("geometric-mean", "wait")),
    _one("Interquartile range, lognormal", of("iqr", "cost")),
    _one("Gini, exponential", of("gini", "wait")),
    _one("Gini, lognormal", of("gini", "cost")),
    _one("Total, exponential", of("total", "wait")),
    _one("Total, lognormal", of("total", "cost")),
    _one("Number with an answer", of("total", "ill", level=1)),
    _one("Hedges' g", of("mean", "gain", compare="standardised", **_PAIR), 2),
    Question(
        of("mean", "wait", **_ARMS),
        {
            "Three differences of means together": (4, 5, 6),
            "Three lifts of means together": (7, 8, 9),
        },
    ),
    Question(
        of("proportion", "ill", level=1, **_ARMS),
        {
            "Three differences of shares together": (4, 5, 6),
            "Three lifts of shares together": (7, 8, 9),
        },
    ),
    Question(_MEDIATED, {"Indirect effect": (0,), "Direct effect": (1,), "Total effect": (2,)}),
    _one("Indirect effect, none", _MEDIATED | {"of": "gain"}),
    Question(
        of("adjusted-shares", "ill", on="exposed", adjust="z"),
        {"Adjusted share": (1,), "Adjusted risk difference": (2,)},
    ),
    _one("R², 0.46", of("r-squared", on=("x", "m", "z"))),
    _one("R², 0.06", of("r-squared", "gain", on=("half", "m", "z"))),
    _one(
        "Formula: mean ÷ median", {"statistic": "formula", "formula": "mean(wait) / median(cost)"}
    ),
    _one(
        "Formula: 90% quantile − median",
        {"statistic": "formula", "formula": "quantile(wait, 0.9) - median(wait)"},
    ),
    _one("Formula: sd ÷ mean", {"statistic": "formula", "formula": "sd(wait) / mean(wait)"}),
)


def _answers(latent: np.ndarray, rng: Rng) -> pd.DataFrame:
    """`latent` holds standard normals, a line for each trait and a column for each person."""
    x, z, risk, trait, *noise = latent
    size, ill = len(x), (risk + 0.75 * z) / 1.25 < ndtri(0.35)
    m, half = 0.5 * x + 0.3 * z + noise[0], rng.permutation(size) % 2
    score = 1.68 * ill + noise[2]
    items = np.digitize(trait + 0.8 * np.array(noise[4:]), [-1.5, -0.5, 0.5, 1.5]) + 1
    numbers = {
        "x": x,
        "z": z,
        "m": m,
        "y": 0.5 * m + 0.4 * x + noise[1],
        "score": score,
        "poorer": 0.6 * score + 0.8 * noise[3],
        "cost": np.exp(trait),
        "wait": (x**2 + z**2) / 2,
        "gain": 0.5 * half + noise[1],
    }
    answers = {
        "ill": ill,
        "test": score > 0.84,
        "again": ill ^ (rng.random(size) < 0.055),
        "exposed": 0.6 * z + 0.4 * risk + x > 0,
    }
    frame = pd.DataFrame(numbers | {name: 1 * each for name, each in answers.items()})
    named = {f"item{at}": item for at, item in enumerate(items, start=1)}
    return frame.assign(**named, half=half, arm=rng.permutation(size) % 4)


def _survey(design: str, rng: Rng) -> Survey:
    size = {"20 clusters of 10": 200}.get(design, int(design.split()[0]))
    latent, person = rng.normal(size=(_LATENT, size)), np.arange(size)
    if "clusters" in design:  # a fifth of each trait's variance is the cluster's
        latent = 0.8**0.5 * latent + 0.2**0.5 * rng.normal(size=(_LATENT, 20))[:, person // 10]
        return prepare(_answers(latent, rng).assign(village=person // 10), cluster="village")
    if "trees" not in design:
        return prepare(_answers(latent, rng))
    recruiter = np.where(person < 8, -1, rng.integers(person // 3, np.maximum(person, 1)))
    for recruit in person[8:]:  # each trait has a correlation of 0.4 with the recruiter's
        latent[:, recruit] = 0.4 * latent[:, recruiter[recruit]] + 0.84**0.5 * latent[:, recruit]
    frame = _answers(latent, rng).assign(
        id=[f"p{each}" for each in person],
        recruiter=[f"p{each}" if each >= 0 else "" for each in recruiter],
        degree=3 + rng.poisson(rng.gamma(2, 4, size)),
    )
    return prepare(frame, id="id", recruiter="recruiter", degree="degree", population=_POPULATION)


def _truth(question: Question, population: Survey) -> np.ndarray:
    analysis = analysis_of(**question.options)
    assert isinstance(analysis, Bootstrapped)
    return np.asarray(analysis.plan(population).parts[0].estimates)


def _holds(question: Question, survey: Survey, truth: np.ndarray, seed: int) -> Iterator[Options]:
    analysis = analysis_of(**question.options, replicates=_REPLICATES, seed=seed)
    if analysis.statistic == "total" and not survey.forest:
        truth = truth * len(survey) / _POPULATION
    try:
        rows = finish(analysis.analysing(survey)).rows
    except InputError:
        return
    limits = np.array([(row.low, row.high) for row in rows], float)
    holds = ~((truth < limits[:, 0]) | (truth > limits[:, 1]))  # an open end holds
    for name, places in question.rows.items():
        if np.isfinite(limits[list(places)]).any(axis=1).all():
            yield {"question": name, "holds": holds[list(places)].all()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--surveys", type=int, default=600, help="of rows; a third of the others")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default=".", help="a pattern that a question's name must have")
    parser.add_argument("--designs", nargs="+", choices=DESIGNS, default=DESIGNS)
    parser.add_argument("--interval", default="auto")
    options = parser.parse_args()

    rng, records = np.random.default_rng(0), []
    population = prepare(_answers(rng.normal(size=(_LATENT, _POPULATION)), rng))
    truths = [(q, _truth(q, population)) for q in QUESTIONS if re.search(options.only, str(q.rows))]
    for design in options.designs:
        rng = np.random.default_rng([options.seed, DESIGNS.index(design)])
        for seed in range(options.surveys // (1 if "rows" in design else 3)):
            survey = _survey(design, rng)
            for question, truth in truths:
                asked = replace(question, options=question.options | {"interval": options.interval})
                records += [
                    each | {"design": design} for each in _holds(asked, survey, truth, seed)
                ]
    found = pd.DataFrame(records).groupby(["question", "design"], sort=False)["holds"]
    print(markdown(found.mean().map("{:.1%}".format).unstack(sort=False)))
    counts = found.size()
    print("\nWith fewer intervals than surveys:")
    print(counts[counts < counts.groupby("design").transform("max")].to_string())


if __name__ == "__main__":
    main()
