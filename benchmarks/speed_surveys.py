"""Time the survey methods: python -m benchmarks.speed_surveys [FAUXMADRONA.CSV]

fauxmadrona comes with R's RDS package. Without it, a simulated survey of its size stands in.
"""

import sys
from time import perf_counter, process_time

import numpy as np
import pandas as pd

from treestrap.analysis import Analysis
from treestrap.api import open_study
from treestrap.bootstrap.run import running
from treestrap.work import finish

REPEATS = 5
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


def report(name: str, frame: pd.DataFrame, population: int, **options: object) -> None:
    """The best of several runs, each on a fresh survey so that nothing is remembered."""
    design = {"id": "id", "recruiter": "recruiter.id", "degree": "degree", "population": population}
    study, table = open_study(frame, design)
    times = []
    for _ in range(REPEATS):
        survey = study.prepare(table)
        clock, processor = perf_counter(), process_time()
        finish(running(survey, Analysis.parse(**options)))
        times.append((perf_counter() - clock, process_time() - processor))
    clock, processor = np.min(times, axis=0)
    print(f"{name:<58} {clock:7.3f} s {processor:7.3f} s of CPU", flush=True)


def main() -> None:
    madrona = pd.read_csv(sys.argv[1]) if sys.argv[1:] else simulated(500)
    share = {"statistic": "proportion", "of": "disease", "level": "1", "replicates": 2000}
    for frame, population in ((madrona, 1000), (simulated(5000), 200_000)):
        for scheme, weights in WEIGHTS.items():
            name = f"{scheme}, {len(frame)} people, 2000 replicates"
            report(name, frame, population, resample=scheme, weights=weights, **share)
    table = {
        "statistic": "indicators",
        "indicators": [f"q{i}" for i in range(50)],
        "breakdowns": "band",
    }
    for scheme in ("auto", "trees", "baraff"):
        name = f"50 indicators x 6 groups, 2000 people, 10000 x {scheme}"
        report(name, simulated(2000, 50), 20_000, resample=scheme, **table)


if __name__ == "__main__":
    main()
