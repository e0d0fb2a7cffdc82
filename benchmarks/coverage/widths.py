"""Needless width: the default against a robust reference, from 100 rows up.

The reference is HC3 for rows and time series, and for designs the linearised standard error with
t on clusters less strata, as R's survey package has it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from zlib import crc32

import numpy as np
import pandas as pd
from scipy.stats import t

from benchmarks.coverage.populations import Rng
from benchmarks.coverage.scoring import Case, Options, judge, limits, markdown, of, prepare

MOST = 1.3


@dataclass(frozen=True)
class Scenario:
    case: Case
    slope_of: str | None = None  # the 0/1 column whose coefficient is asked for; else the mean


def _wards(n: int, rng: Rng) -> dict[str, object]:
    """Two quiet groups and a noisy one. The last term compares the two quiet ones."""
    ward = rng.permutation(np.arange(n) % 3)
    y = rng.normal(size=n) * np.where(ward == 1, 20, 1)
    return {"y": y, "ward": np.array(["a", "b", "c"])[ward], "c": ward == 2, "b": ward == 1}


def _skewed(n: int, rng: Rng) -> dict[str, object]:
    return {"y": rng.lognormal(size=n)}


def _stratified(n: int, rng: Rng) -> dict[str, object]:
    """The strata explain most of the outcome, so the design effect is well under 1."""
    stratum = np.arange(n) % 10
    y = 2.0 * (stratum - 4.5) + rng.normal(size=n)
    return {"y": y, "yes": (y + 3 * rng.normal(size=n) > 0).astype(int), "stratum": stratum}


def _weighted(n: int, rng: Rng) -> dict[str, object]:
    """Those who vary most were oversampled, and so weigh least."""
    is_rare = np.arange(n) % 2 == 0
    return {"y": rng.normal(size=n) * np.where(is_rare, 10, 1), "w": np.where(is_rare, 1, 20)}


def _clustered(strata: int, each: int, rng: Rng) -> dict[str, object]:
    psu = np.repeat(np.arange(strata * each), rng.integers(6, 20, strata * each))
    noisy = rng.random(len(psu)) < 0.3
    y = 0.5 * rng.normal(size=strata * each)[psu] + rng.normal(size=len(psu))
    ward = np.where(noisy, "b", np.where(rng.random(len(psu)) < 0.5, "a", "c"))
    return {
        "y": y,
        "yes": (y > 0).astype(int),
        "fan": y * np.where(noisy, 20, 1),
        "ward": ward,
        "b": noisy,
        "c": ward == "c",
        "psu": psu,
        "stratum": psu // each,
        "w": rng.uniform(1, 3, len(psu)),
    }


def scenarios() -> Iterator[Scenario]:
    def scenario(name: str, draw: Callable, options: Options, truth: float = 0) -> Scenario:
        return Scenario(Case(name, draw, options, truth), "c" if "on" in options else None)

    share, effect = of("proportion", "yes", level=1), of("linear", on="ward")
    for n in (100, 600):
        yield scenario(f"quiet groups beside a noisy one, {n}", partial(_wards, n), effect)
        yield scenario(
            f"the same in blocks, {n}", partial(_wards, n), effect | {"resample": "moving"}
        )
        yield scenario(f"lognormal mean, {n}", partial(_skewed, n), of("mean"), np.exp(0.5))
        strata, draw = {"strata": "stratum"}, partial(_stratified, n)
        yield scenario(f"stratified mean, {n}", draw, of("mean") | strata)
        yield scenario(f"stratified proportion, {n}", draw, share | strata, 0.5)
        weights = {"weight_column": "w"}
        yield scenario(f"weighted mean, {n}", partial(_weighted, n), of("mean") | weights)
    design = {"cluster": "psu", "strata": "stratum", "weight_column": "w"}
    for strata_count, each in ((15, 2), (1, 10), (4, 15)):
        draw, name = partial(_clustered, strata_count, each), f"{strata_count} × {each} clusters"
        yield scenario(f"mean, {name}", draw, of("mean") | design)
        yield scenario(f"proportion, {name}", draw, share | design, 0.5)
        yield scenario(f"quiet groups, {name}", draw, effect | {"of": "fan"} | design)


def reference_width(data: pd.DataFrame, scenario: Scenario) -> float:
    design, options = scenario.case.apart()
    x = np.ones((len(data), 1))
    if scenario.slope_of:
        x = np.column_stack([x, data["b"], data[scenario.slope_of]]).astype(float)
    y = data[options["of"]].to_numpy(float)
    weights = data["w"].to_numpy(float) if "weight_column" in design else np.ones(len(y))
    bread = np.linalg.inv(x.T * weights @ x)
    pulls = (x @ bread)[:, -1] * weights * (y - x @ bread @ (x.T * weights @ y))
    if not design:
        leverage = ((x @ bread) * x).sum(axis=1)
        return 2 * t.ppf(0.975, len(y) - x.shape[1]) * np.linalg.norm(pulls / (1 - leverage))
    strata = data["stratum"] if "strata" in design else np.zeros(len(y))
    units = data["psu"] if "cluster" in design else np.arange(len(y))
    totals = pd.Series(pulls).groupby([strata, units]).sum().groupby(level=0)
    freedom = (totals.size() - 1).sum()
    return 2 * t.ppf(0.975, freedom) * np.sqrt((totals.var() * totals.size()).sum())


def measure(scenario: Scenario, count: int, seed: int) -> Iterator[Options]:
    case, found, references = scenario.case, [], []
    rng = np.random.default_rng([seed, crc32(case.name.encode())])
    design, options = case.apart()
    for number in range(count):
        data = pd.DataFrame(case.draw(rng))
        found.append(limits(prepare(data, no_design=True, **design), options, number))
        references.append(reference_width(data, scenario))
    judged = judge(found, case.truth)
    yield {"scenario": case.name, "ratio": judged["width"] / np.mean(references)} | judged


def tables(records: pd.DataFrame) -> Iterator[str]:
    cells = {
        "coverage": records.coverage.map("{:.1%}".format),
        f"width ÷ reference (at most {MOST})": records.ratio.map("{:.2f}".format),
    }
    yield "## Width\n\n" + markdown(pd.DataFrame(cells).set_index(records.scenario))
