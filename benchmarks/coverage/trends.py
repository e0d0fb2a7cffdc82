"""How often the tests of trend find what is not there. Run python -m benchmarks.coverage.trends.

Each scenario's surveys are of one population, and the rounds of a trend are drawn from among them.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import ndtri

from benchmarks.coverage.fieldwork import Fieldwork, survey
from benchmarks.coverage.populations import generate
from benchmarks.coverage.scoring import last_row, prepare
from treestrap.core.arrays import Floats
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.bootstrap.trend_test import Rounds
from treestrap.methods.intervals.score import wilson
from treestrap.methods.simulation.populations import Rng
from treestrap.methods.subject import Subject

_SURVEYS, _PLAIN_SURVEYS, _TRENDS = 200, 5000, 1000
_LINKS = {"id": "id", "recruiter": "recruiter", "degree": "degree"}
_SHARE = {"statistic": "proportion", "of": "trait", "level": "1", "replicates": 200}


def _scenarios(rng: Rng) -> Iterator[tuple[str, Floats]]:
    """Each survey's estimate and limits."""
    shares = rng.binomial(60, 0.15, _PLAIN_SURVEYS) / 60
    yield "60 rows at 15%", np.column_stack([shares, *wilson(shares, 60, ndtri(0.975))])
    for name in ("homophily", "strong homophily", "districts"):
        population = generate(name, 0.25, rng)
        found = []
        for seed in range(_SURVEYS):
            data = survey(population, Fieldwork(300, 8), rng).filter([*_LINKS, "trait"])
            found.append(last_row(prepare(data, **_LINKS), _SHARE, seed))
        yield f"RDS, {name}", np.array(found)


def main() -> None:
    rng = np.random.default_rng(1)
    print("| Surveys | Trend, 3 rounds | Any difference, 3 | Trend, 5 | Any difference, 5 |")
    for name, found in _scenarios(rng):
        rows = [
            Row(about=Subject(), n=0, estimate=estimate, low=low, high=high, scale="share")
            for estimate, low, high in found
        ]
        rates = []
        for count in (3, 5):
            picks = (rng.choice(len(rows), count, replace=False) for _ in range(_TRENDS))
            trends = filter(None, (Rounds.of([rows[at] for at in each], 0.95) for each in picks))
            p_values = np.array([(each.p_trend(1), each.p_any_difference) for each in trends])
            rates += [f"{rate:.1%}" for rate in (p_values < 0.05).mean(axis=0)]
        print("|", " | ".join([name, *rates]), "|", flush=True)


if __name__ == "__main__":
    main()
