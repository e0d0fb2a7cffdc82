"""Made-up data, a stopwatch and a table printer for the speed benchmarks."""

import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd


def everyday(size: int, predictors: int = 4) -> pd.DataFrame:
    rng = np.random.default_rng(size)
    x = rng.normal(size=(size, predictors))
    signal = x.sum(axis=1) / predictors**0.5
    y = signal + rng.lognormal(0, 0.5, size)
    return pd.DataFrame(x, columns=[f"x{i}" for i in range(predictors)]).assign(
        y=y,
        rounded=(y * 4).round(),
        yes=(rng.random(size) < 1 / (1 + np.exp(-signal))) * 1,
        events=rng.poisson(np.exp(signal / 2)),
        arm=rng.integers(0, 2, size),
        category=rng.integers(0, 200, size),
        cluster=rng.integers(0, 30, size),
    )


def linked(size: int, shape: str = "survey") -> pd.DataFrame:
    """A "survey" of a dozen bushy trees, "tiny" trees of three, or one "chain"."""
    rng, person = np.random.default_rng(size), np.arange(size)
    recruiter = {
        "survey": np.where(person < 12, -1, rng.integers(0, np.maximum(person, 1))),
        "tiny": np.where(person % 3 == 0, -1, person // 3 * 3),
        "chain": person - 1,
    }[shape]
    status, copies = (rng.random(size) < 0.4) * 1, rng.random(size) < 0.4
    for recruit in person[copies & (recruiter >= 0)]:
        status[recruit] = status[recruiter[recruit]]
    return everyday(size).assign(
        id=[f"p{each}" for each in person],
        recruiter=[f"p{each}" if each >= 0 else "" for each in recruiter],
        status=status,
        degree=rng.integers(5, 60, size),
    )


def fastest(job: Callable[[], Any], budget: float = 2.0) -> tuple[float, Any]:
    """The best time of up to five runs within the budget of seconds, and what the job returns."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < budget:
        started = time.perf_counter()
        value = job()
        times.append(time.perf_counter() - started)
    return min(times), value


def peak_megabytes(job: Callable[[], Any]) -> float:
    """The most that Python and NumPy hold during the job, beyond what they held before."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def seconds(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def against(target: float | None, value: float, shown: Callable[[float], str]) -> list[str]:
    """Two cells: the most that is allowed, and what was measured."""
    if target is None:
        return ["", shown(value)]
    return [shown(target), shown(value) + " **missed**" * (value > target)]


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
