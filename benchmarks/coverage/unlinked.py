"""The study of data without links."""

from collections.abc import Iterator
from functools import partial
from zlib import crc32

import numpy as np
import pandas as pd
from scipy.special import expit, ndtri

from benchmarks.coverage import series, ties
from benchmarks.coverage.populations import Rng
from benchmarks.coverage.scoring import Case, Options, judge, limits, markdown, of, prepare

INTERVALS = ("auto", "percentile", "studentized")
_CLUSTER_SIZES = (4, 6, 9, 13, 19, 27, 40, 62)


def _lognormal(n: int, rng: Rng) -> dict[str, object]:
    return {"y": rng.lognormal(size=n), "g": np.arange(n) % 3}


def _normal(n: int, rng: Rng) -> dict[str, object]:
    """y has correlation 0.6 with x. So has `fan`, whose scatter grows with the size of x."""
    x, noise = rng.normal(size=(2, n))
    return {
        "x": x,
        "y": 0.6 * x + 0.8 * noise,
        "fan": 0.6 * x + 0.8 * noise * np.abs(x),
        "yes": (rng.random(n) < expit(x - 1)).astype(int),
        "count": rng.poisson(np.exp(0.5 * x) * rng.gamma(2, 0.5, n)),
        "cost": rng.gamma(2, 3, n),
        "visits": rng.gamma(4, 0.5, n),
    }


def _answers(n: int, chances: tuple[float, float], rng: Rng) -> dict[str, object]:
    """In groups 0 and 1. Two further rows in group 2 make sure that both answers exist."""
    group = np.arange(n) % 2
    yes = rng.random(n) < np.array(chances)[group]
    return {"y": [*yes.astype(int), 0, 1], "g": [*group, 2, 2], "extra": [1] * n + [0, 0]}


def _rare_costs(rng: Rng) -> dict[str, object]:
    return {"y": (rng.random(6_000) < 0.003) * rng.lognormal(size=6_000)}


def _clusters(sizes: tuple[int, ...], alike: float, rng: Rng) -> dict[str, object]:
    """`alike` is the correlation within a cluster. Whole clusters have `treated`, to no effect."""
    cluster = np.repeat(np.arange(len(sizes)), sizes)
    y = alike**0.5 * rng.normal(size=len(sizes))[cluster]
    y += (1 - alike) ** 0.5 * rng.normal(size=len(cluster))
    yes = (y < ndtri(0.2)).astype(int)
    return {"y": y, "skewed": np.exp(y), "yes": yes, "c": cluster, "treated": cluster % 2}


def cases() -> Iterator[Case]:
    sides: Options = {"between": ("g", 0, 1)}
    for n in (20, 100, 1_000):
        yield Case(f"mean, {n:,} lognormal", partial(_lognormal, n), of("mean"), np.exp(0.5))
    skewed, normal = partial(_lognormal, 45), partial(_normal, 30)
    yield Case("mean, 30 normal", normal, of("mean"), 0)
    yield Case("difference of means, 15 + 15 lognormal", skewed, of("mean", **sides), 0)
    yield Case("ratio of means, 15 + 15 lognormal", skewed, of("mean", compare="ratio", **sides), 1)
    yield Case("ratio of totals, 30", normal, of("ratio", "cost", over="visits"), 3)
    yield Case("median, 20 lognormal", partial(_lognormal, 20), of("median"), 1)
    yield Case("difference of medians, 15 + 15 lognormal", skewed, of("median", **sides), 0)
    tail = of("quantile", q=0.9)
    yield Case("90th percentile, 100 lognormal", partial(_lognormal, 100), tail, np.exp(ndtri(0.9)))
    yield Case("standard deviation, 30 normal", normal, of("sd"), 1)
    yield Case("standard deviation, 30 gamma", normal, of("sd", "cost"), 18**0.5)
    for n in (30, 200):
        name, spread = f"standard deviation, {n} lognormal", (np.e**2 - np.e) ** 0.5
        yield Case(name, partial(_lognormal, n), of("sd"), spread)
    yield Case("correlation, 30", normal, of("correlation", on="x"), 0.6)
    yield Case("rank correlation, 30", normal, of("spearman", on="x"), 6 / np.pi * np.arcsin(0.3))
    yield Case("linear slope, 30", normal, of("linear", on="x"), 0.6)
    yield Case("linear slope, 30, uneven scatter", normal, of("linear", "fan", on="x"), 0.6)
    yield Case("logistic slope, 60", partial(_normal, 60), of("logistic", "yes", on="x"), 1)
    yield Case("Poisson slope, 60", partial(_normal, 60), of("poisson", "count", on="x"), 0.5)
    share = of("proportion", level=1)
    for p in (0.02, 0.05, 0.1, 0.2, 0.35, 0.5):
        draw = partial(_answers, 40, (p, p))
        yield Case(f"proportion, {p:.0%} of 40", draw, share | {"by": "extra"}, p)
    for compare, truth in (("difference", -0.1), ("ratio", 1 / 3), ("odds-ratio", 17 / 57)):
        draw, options = partial(_answers, 80, (0.05, 0.15)), share | sides | {"compare": compare}
        yield Case(f"{compare}, 5% and 15% of 40", draw, options, truth)
    yield Case("mean, 6,000 costs of which 99.7% are 0", _rare_costs, of("mean"), 0.003 * np.e**0.5)
    seldom = partial(_answers, 40, (0.04, 0.3))
    yield Case("difference of means, 0 or 1, 4% and 30% of 20", seldom, of("mean", **sides), -0.26)
    for name, draw in {
        "8 unequal clusters": partial(_clusters, _CLUSTER_SIZES, 0.3),
        "8 unequal clusters, hardly alike": partial(_clusters, _CLUSTER_SIZES, 0.03),
        "32 unequal clusters": partial(_clusters, _CLUSTER_SIZES * 4, 0.3),
    }.items():
        for what, options, truth in (
            ("mean", of("mean"), 0),
            ("lognormal mean", of("mean", "skewed"), np.exp(0.5)),
            ("median", of("median"), 0),
            ("proportion", of("proportion", "yes", level=1), 0.2),
            ("treatment effect", of("linear", on="treated"), 0),
        ):
            yield Case(f"{what}, {name}", draw, options | {"cluster": "c"}, truth)
    yield from ties.cases()
    yield from series.cases()


def measure(
    case: Case, count: int, seed: int, intervals: tuple[str, ...] = INTERVALS
) -> Iterator[Options]:
    rng = np.random.default_rng([seed, crc32(case.name.encode())])
    design, asked = case.apart()
    samples = [prepare(pd.DataFrame(case.draw(rng)), **design) for _ in range(count)]
    for interval in intervals:
        options = asked | {"interval": interval}
        found = [limits(sample, options, number) for number, sample in enumerate(samples)]
        yield {"scenario": case.name, "method": interval} | judge(found, case.truth)


def tables(records: pd.DataFrame) -> Iterator[str]:
    """Each cell: coverage, and score ÷ the percentile interval's score."""
    records = records.dropna(subset="coverage")
    plain = records[records.method == "percentile"].set_index("scenario").score
    ratio = records.score / records.scenario.map(plain)
    cells = records.assign(
        cell=records.coverage.map("{:.1%}".format) + ratio.map(" · {:.2f}".format)
    )
    table = cells.pivot(index="scenario", columns="method", values="cell")
    yield "## Without links\n\n" + markdown(
        table.loc[records.scenario.unique(), records.method.unique()]
    )
