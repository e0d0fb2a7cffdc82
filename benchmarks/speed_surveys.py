"""The published survey bootstraps and the indicator table.

The 500 people are fauxmadrona where TREESTRAP_REFERENCE leads to it, and otherwise simulated.
"""

import os
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

import treestrap
from benchmarks.speed_tools import fastest, print_table, seconds

WEIGHTS = {
    "baraff": "rds2",
    "neighbourhood": "rds2",
    "salganik": "rds2",
    "gile": "ss",
    "hcg": "hcg",
}


def simulated(size: int, indicators: int = 0) -> pd.DataFrame:
    """Ten seeds. Recruits copy their recruiter's answers, for some indicators more than others."""
    rng = np.random.default_rng(1)
    recruiter = np.array([-1 if i < 10 else rng.integers(i // 3, i) for i in range(size)])
    answers = rng.random((size, indicators + 1)) < rng.uniform(0.1, 0.5, indicators + 1)
    alike = np.linspace(0.3, 0.6, indicators + 1) * (np.arange(indicators + 1) % 4 != 3)
    for person in range(10, size):
        copied = rng.random(indicators + 1) < alike
        answers[person, copied] = answers[recruiter[person], copied]
    frame = pd.DataFrame(
        answers.astype(int), columns=["disease", *(f"q{i}" for i in range(indicators))]
    )
    return frame.assign(
        id=np.arange(size),
        degree=1 + rng.poisson(7, size),
        band=rng.choice(list("abcdef"), size),
        **{"recruiter.id": ["seed" if each < 0 else str(each) for each in recruiter]},
    )


def timed(frame: pd.DataFrame, population: int, **options: object) -> float:
    design = {"id": "id", "recruiter": "recruiter.id", "degree": "degree", "population": population}
    return fastest(partial(treestrap.estimate, frame, **design, **options))[0]


def published_rows() -> Iterator[list[str]]:
    reference = os.environ.get("TREESTRAP_REFERENCE")
    small = (
        pd.read_csv(f"{reference}/reference/data/fauxmadrona.csv") if reference else simulated(500)
    )
    share = {"statistic": "proportion", "of": "disease", "level": "1", "replicates": 2000}
    for scheme, weights in WEIGHTS.items():
        options = share | {"resample": scheme, "weights": weights}
        times = timed(small, 1000, **options), timed(simulated(5000), 200_000, **options)
        yield [scheme, *map(seconds, times)]


def main() -> None:
    print_table(["2,000 replicates", "500 people", "5,000 people"], published_rows())
    frame = simulated(2000, 50)
    table = {
        "statistic": "indicators",
        "indicators": list(frame.filter(like="q")),
        "breakdowns": "band",
    }
    print_table(
        ["50 indicators × 6 subgroups × 10,000 replicates", "2,000 people"],
        (
            [scheme, seconds(timed(frame, 20_000, resample=scheme, **table))]
            for scheme in ("subtrees", "trees", "baraff")
        ),
    )
