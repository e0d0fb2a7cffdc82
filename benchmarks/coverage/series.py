"""Time series, resampled in blocks of the suggested length."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.signal import lfilter
from scipy.special import ndtri

from benchmarks.coverage.populations import Rng
from benchmarks.coverage.scoring import Case, of

_WARM_UP = 200


def _series(n: int, phi: float, rng: Rng) -> dict[str, object]:
    """x and y are unrelated autoregressions of variance 1. The rest are made from them."""
    shocks = rng.normal(size=(2, _WARM_UP + n))
    x, y = lfilter([(1 - phi**2) ** 0.5], [1, -phi], shocks)[:, _WARM_UP:]
    time = np.arange(n)
    return {
        "x": x,
        "y": y,
        "time": time,
        "after": (time >= n / 2).astype(int),
        "skewed": np.exp(y),
        "yes": (y < ndtri(0.2)).astype(int),
        "count": rng.poisson(np.exp(1 + 0.4 * y)),
        "noisy": y + shocks[0, :n],
        "weekly": y + np.sin(2 * np.pi * time / 7),
        "smoothed": np.convolve(shocks[1], np.ones(4))[_WARM_UP : _WARM_UP + n],
    }


def cases() -> Iterator[Case]:
    blocks = {"resample": "stationary"}
    for n in (50, 200, 1_000):
        for phi in (0, 0.3, 0.6, 0.8):
            name = f"series of {n:,}, φ = {phi}: mean"
            yield Case(name, partial(_series, n, phi), of("mean") | blocks, 0)
    for n, phi in ((50, 0.6), (200, 0.8)):
        for what, options, truth in (
            ("mean, moving blocks", of("mean", resample="moving"), 0),
            ("mean, circular blocks", of("mean", resample="circular"), 0),
            ("trend", of("linear", on="time"), 0),
            ("slope", of("linear", on="x"), 0),
            ("after − before", of("mean", between=("after", 1, 0)), 0),
            ("median", of("median"), 0),
            ("proportion", of("proportion", "yes", level=1), 0.2),
            ("standard deviation", of("sd"), 1),
            ("correlation", of("correlation", on="x"), 0),
            ("lognormal mean", of("mean", "skewed"), np.exp(0.5)),
            ("Poisson trend", of("poisson", "count", on="time"), 0),
            ("mean under noise", of("mean", "noisy"), 0),
            ("mean under a weekly cycle", of("mean", "weekly"), 0),
        ):
            name = f"series of {n}, φ = {phi}: {what}"
            yield Case(name, partial(_series, n, phi), blocks | options, truth)
    name, options = "series of 200, sums of 4 shocks: mean", of("mean", "smoothed") | blocks
    yield Case(name, partial(_series, 200, 0), options, 0)
