"""The statistics of docs/statistics.md, each beside the quickest vectorised SciPy bootstrap.

The peer gives percentile limits, its cheapest. Treestrap gives its default ones, and its time
includes reading the table and making every row.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import expit

import treestrap
from benchmarks.speed_tools import everyday, fastest, print_table, seconds

SIZES, REPLICATES = (200, 2_000), 10_000
_NUMBERS_AT_ONCE = (2**15, 2**18)  # the peer gets the better of these batches


@dataclass(frozen=True)
class Race:
    name: str
    options: dict[str, Any]
    columns: list[str]
    statistic: Callable[..., Any]  # of those columns, along the last axis
    row: int = 0  # of Treestrap's result, which the peer's first value must equal
    is_paired: bool = True  # or else the one column is split by arm


def _data(size: int) -> pd.DataFrame:
    frame = everyday(size).drop(columns="cluster")
    cost = np.exp(frame["x0"])
    return frame.assign(
        cost=cost,
        logged=frame["x0"],
        test=1 * (frame["y"] > 1),
        cell=2 * frame["yes"] + (frame["y"] > 1),
        m=frame["x0"] + frame["x1"],
        trial=frame["category"] % 4,
    ).round(9)


def _cells(cell: Any) -> Any:
    return [np.count_nonzero(cell == code, axis=-1) for code in range(4)]


def _accuracy(cell: Any) -> Any:
    cleared, alarmed, missed, hit = _cells(cell)
    sensitivity, specificity = hit / (hit + missed), cleared / (cleared + alarmed)
    predictive = hit / (hit + alarmed), cleared / (cleared + missed)
    ratios = sensitivity / (1 - specificity), (1 - sensitivity) / specificity
    return np.array([sensitivity, specificity, *predictive, *ratios])


def _kappa(cell: Any) -> Any:
    a, b, c, d = _cells(cell)
    return 2 * (a * d - b * c) / ((a + b) * (b + d) + (a + c) * (c + d))


def _auc(yes: Any, score: Any) -> Any:
    """Scores that differ are never tied here, so one sort does."""
    ordered = np.take_along_axis(yes, score.argsort(-1), -1)
    cases, size = yes.sum(-1), yes.shape[-1]
    return (ordered @ np.arange(size) - cases * (cases - 1) / 2) / (cases * (size - cases))


def _alpha(*items: Any) -> Any:
    return (1 - sum(item.var(-1) for item in items) / np.var(sum(items), -1)) * 3 / 2


def _limits(x: Any, y: Any) -> Any:
    gap = x - y
    mean, reach = gap.mean(-1), 1.96 * gap.std(-1, ddof=1)
    return np.array([mean, mean - reach, mean + reach])


def _gini(x: Any) -> Any:
    size = x.shape[-1]
    return np.sort(x) @ (2.0 * np.arange(size) + 1 - size) / (size * x.sum(-1))


def _hedges(a: Any, b: Any) -> Any:
    freedom = a.shape[-1] + b.shape[-1] - 2
    pooled = (a.var(-1) * a.shape[-1] + b.var(-1) * b.shape[-1]) / freedom
    return (b.mean(-1) - a.mean(-1)) / np.sqrt(pooled) * (1 - 3 / (4 * freedom - 1))


def _lifts(control: Any, *arms: Any) -> Any:
    base, means = control.mean(-1), np.array([arm.mean(-1) for arm in arms])
    return np.concatenate([means - base, means / base - 1])


def _covariances(*columns: Any) -> Any:
    centred = np.stack([x - x.mean(-1, keepdims=True) for x in columns], -2)
    return centred @ centred.mT


def _slopes(products: Any, count: int) -> Any:
    """Of the column at `count`, on those before it."""
    return np.linalg.solve(products[..., :count, :count], products[..., :count, [count]])[..., 0]


def _indirect(*columns: Any) -> Any:
    products = _covariances(*columns)
    return _slopes(products, 2)[..., 0] * _slopes(products, 3)[..., 2]


def _r_squared(*columns: Any) -> Any:
    products = _covariances(*columns)
    return np.vecdot(_slopes(products, 2), products[..., 2, :2]) / products[..., 2, 2]


def _risk_difference(yes: Any, arm: Any, z: Any) -> Any:
    x = np.stack([np.ones_like(z), arm, z], -2)
    beta = np.zeros((*z.shape[:-1], 1, 3))
    for _ in range(4):  # Newton's method
        mu = expit(beta @ x)
        information = (x * (mu * (1 - mu))) @ x.mT
        beta = beta + np.linalg.solve(information, x @ (yes[..., None, :] - mu).mT).mT
    base = beta[..., 0] + beta[..., 2] * z
    return (expit(base + beta[..., 1]) - expit(base)).mean(-1)


def _races() -> Iterator[Race]:
    def race(name: str, columns: str, peer: Callable[..., Any], row: int = 0, **asked: Any) -> Race:
        return Race(name, {"statistic": name} | asked, columns.split(), peer, row)

    def two_areas(yes: Any, a: Any, b: Any) -> Any:
        return _auc(yes, a) - _auc(yes, b)

    def own(cost: Any, y: Any) -> Any:
        return y.mean(-1) / np.median(cost, -1)

    yield race("accuracy", "cell", _accuracy, of="yes", on="test")
    yield race("auc", "yes y", _auc, of="yes", on="y")
    yield race("auc-difference", "yes y m", two_areas, 2, of="yes", on=["y", "m"])
    yield race("kappa", "cell", _kappa, of="yes", on="test")
    yield race("bland-altman", "y m", _limits, of="y", on="m")
    yield race("alpha", "x0 m y", _alpha, on=["x0", "m", "y"])
    yield race("trimmed-mean", "cost", lambda x: stats.trim_mean(x, 0.1, -1), of="cost")
    yield race("geometric-mean", "logged", lambda x: np.exp(x.mean(-1)), of="cost")
    yield race("iqr", "cost", lambda x: np.ptp(np.quantile(x, [0.25, 0.75], -1), 0), of="cost")
    yield race("gini", "cost", _gini, of="cost")
    yield race("total", "cost", lambda x: x.sum(-1), of="cost")
    means = {"statistic": "mean", "of": "cost"}
    standardised = means | {"between": ("arm", 1, 0), "compare": "standardised"}
    yield Race("Hedges' g", standardised, ["cost", "arm"], _hedges, 2, False)
    yield Race("four arms", means | {"against": ("trial", 0)}, ["cost", "trial"], _lifts, 4, False)
    yield race("mediation", "x0 x2 m y", _indirect, of="y", on="x0", through="m", adjust="x2")
    yield race("adjusted-shares", "yes arm m", _risk_difference, 2, of="yes", on="arm", adjust="m")
    yield race("r-squared", "x0 x1 y", _r_squared, of="y", on=["x0", "x1"])
    yield race("formula", "cost y", own, formula="mean(y) / median(cost)")


def _measure(race: Race, data: pd.DataFrame) -> str:
    ours = partial(treestrap.estimate, data, **race.options, replicates=REPLICATES)
    samples = [data[name].to_numpy() * 1 for name in race.columns]
    if not race.is_paired:
        samples = [samples[0][samples[1] == arm] for arm in np.unique(samples[1])]
    estimate = ours(replicates=20).rows[race.row].estimate
    assert np.isclose(np.ravel(race.statistic(*samples))[0], estimate, atol=1e-4), race.name

    peer = partial(
        stats.bootstrap,
        samples,
        lambda *columns, axis: race.statistic(*columns),
        n_resamples=REPLICATES,
        method="percentile",
        paired=race.is_paired and len(samples) > 1,
        rng=1,
    )
    batches = (max(numbers // len(data), 1) for numbers in _NUMBERS_AT_ONCE)
    theirs = min(fastest(partial(peer, batch=batch), 0.5)[0] for batch in batches)
    own = fastest(ours, 0.5)[0]
    shown = f"{seconds(own)}, {theirs / own:.1f}×"
    return shown if theirs >= 2 * own else f"{shown} **missed**"


def main(sizes: tuple[int, ...] = SIZES, only: tuple[str, ...] = ()) -> None:
    tables = [_data(size) for size in sizes]
    races = (race for race in _races() if not only or race.name in only)
    print_table(
        ["Statistic", *(f"{size:,} rows" for size in sizes)],
        ([race.name, *(_measure(race, data) for data in tables)] for race in races),
    )
