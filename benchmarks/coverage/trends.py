"""How often the tests of trend and of risk factors find what is not there.

Run as python -m benchmarks.coverage.trends. Each scenario's surveys are of one population, and
the rounds of a trend are drawn from among them.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.coverage.fieldwork import Fieldwork, survey
from benchmarks.coverage.populations import generate
from benchmarks.coverage.scoring import Options, markdown, prepare
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.bootstrap.trend_test import Rounds
from treestrap.methods.simulation.populations import Rng

_SURVEYS, _TRENDS, _REPLICATES = 200, 500, 200
_NETWORKS = ("homophily", "strong homophily", "districts")
_LINKS = {"id": "id", "recruiter": "recruiter", "degree": "degree"}
_SHARE = {"statistic": "proportion", "of": "trait", "level": "1"}
_FACTOR = {"statistic": "risk-factors", "of": "trait", "level": "1", "on": "coin"}


def _rows(size: int, share: float, rng: Rng) -> pd.DataFrame:
    return pd.DataFrame({"trait": (rng.random(size) < share).astype(int)})


def _scenarios(rng: Rng) -> Iterator[tuple[str, Callable[[], pd.DataFrame], Options]]:
    for size, share in ((60, 0.15), (300, 0.25)):
        yield f"{size} rows at {share:.0%}", partial(_rows, size, share, rng), {"no_design": True}
    for name in _NETWORKS:
        population = generate(name, 0.25, rng)
        yield f"RDS, {name}", partial(survey, population, Fieldwork(300, 8), rng), _LINKS


def _first_rows(data: pd.DataFrame, design: Options, seed: int) -> list[Row]:
    prepared = prepare(data, **design)
    asked = (analysis_of(**each, replicates=_REPLICATES, seed=seed) for each in (_SHARE, _FACTOR))
    return [finish(analysis.analysing(prepared)).rows[0] for analysis in asked]


def main() -> None:
    rng, found = np.random.default_rng(1), {}
    for name, make, design in _scenarios(rng):
        shares, factors = [], []
        for seed in range(_SURVEYS):
            data = make()
            data = data.filter([*_LINKS, "trait"]).assign(coin=rng.integers(2, size=len(data)))
            share, factor = _first_rows(data, design, seed)
            shares.append(share)
            factors.append(factor.p_value or 1)
        p_values = {"risk factor": factors}
        for count in (3, 5):
            picks = (rng.choice(_SURVEYS, count, replace=False) for _ in range(_TRENDS))
            trends = list(filter(None, (Rounds.of([shares[at] for at in p], 0.95) for p in picks)))
            p_values[f"trend, {count} rounds"] = [each.p_trend(1) for each in trends]
            p_values[f"any difference, {count}"] = [each.p_any_difference for each in trends]
        found[name] = {test: f"{np.mean(np.less(p, 0.05)):.1%}" for test, p in p_values.items()}
        print(name, found[name], flush=True)
    print(markdown(pd.DataFrame(found).T))


if __name__ == "__main__":
    main()
