"""How much each row resembles the rows before it."""

import math

import numpy as np
from scipy.special import expit, softmax

from treestrap.arrays import Floats, Ints
from treestrap.messages import Message, warning
from treestrap.schemes.dependence import PRIOR_OF_INDEPENDENCE, SHARED
from treestrap.statistics.base import Statistic
from treestrap.statistics.sample import Sample

_BANDS = 300


def time_order(sample: Sample) -> Ints:
    """Positions in the sample by date where one is declared, and otherwise as in the file."""
    date = sample.survey.design.date
    if not date:
        return np.arange(len(sample))
    return np.argsort(sample.survey.column(date).numbers[sample.people], kind="stable")


def serial_warning(sample: Sample, statistic: Statistic) -> Message | None:
    series = statistic.series()[time_order(sample)]
    steps = np.diff(series)
    ups, downs = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    if min(ups, downs) < max(5, (ups + downs) / 10):
        return None  # the file is just sorted by this column
    correlation = series[1:] @ series[:-1] / (series @ series)
    if correlation < max(0.25, 3 / math.sqrt(len(series))):
        return None
    return warning(
        "serial-correlation",
        "Each row resembles the one before it (correlation {correlation}). If the rows are in time "
        "order or in groups, this interval is too narrow: resample blocks or clusters instead.",
        correlation=f"{correlation:.2f}",
    )


def suggested_length(series: Floats, stationary: bool) -> int:
    """Politis and White's (2004) block length, as corrected by Patton, Politis and White (2009)."""
    size, centred = len(series), series - series.mean()
    run = max(5, math.ceil(math.sqrt(math.log10(size))))
    most = min(math.ceil(math.sqrt(size)) + run, size - 1)
    power = np.abs(np.fft.rfft(centred, 1 << (size + most).bit_length())) ** 2
    covariance = np.fft.irfft(power)[: most + 1] / size

    # The last lag that matters is the one before a run of negligible correlations.
    small = np.abs(covariance[1:]) <= 2 * math.sqrt(math.log10(size) / size) * covariance[0]
    quiet = (lag for lag in range(most - run + 1) if small[lag : lag + run].all())
    reach = min(2 * max(next(quiet, most), 1), most)
    lags = np.arange(1, reach + 1)
    tapered = np.minimum(1, 2 * (1 - lags / reach)) * covariance[lags]
    slope, level = 2 * lags @ tapered, covariance[0] + 2 * tapered.sum()
    if not slope:
        return 1
    length = ((1 if stationary else 1.5) * (slope / level) ** 2 * size) ** (1 / 3)
    return max(round(min(length, 3 * math.sqrt(size), size / 3)), 1)


def serial_model(series: Floats) -> tuple[Floats, Floats, Floats]:
    """The trees' working model along a chain: rows k apart have correlation shared × kept ** k.

    Returns a row of `shared`, a column of `kept`, and each pair's posterior probability under
    Whittle's likelihood. The first `shared` is 0, for independence.
    """
    n = len(series)
    shared = np.array([[0, *SHARED, 1]])
    # A long series can show a likeness that reaches further.
    kept = expit(np.arange(-1, max(3.6, math.log(n) - 2), 0.5))[:, None]
    prior = np.where(shared, (1 - PRIOR_OF_INDEPENDENCE) / (shared.size - 1), PRIOR_OF_INDEPENDENCE)
    power = np.abs(np.fft.rfft(series / (np.abs(series).max() or 1))[1:]) ** 2
    if not power.any():
        return shared, kept, (shared == 0) * np.full(kept.shape, 1 / len(kept))

    # The spectrum changes slowly at high frequencies, so those are pooled in bands.
    edges = np.unique(np.geomspace(1, len(power) + 1, _BANDS).round().astype(int))
    counts, power = np.diff(edges), np.add.reduceat(power, edges[:-1] - 1)
    cosine = np.cos(np.pi * (edges[:-1] + edges[1:] - 1) / n)
    chain = (1 - kept**2) / (1 - 2 * kept * cosine + kept**2)
    spectra = 1 + shared[..., None] * (chain[:, None] - 1)
    fits = -np.log(spectra) @ counts - counts.sum() * np.log((power / spectra).sum(axis=2))
    return shared, kept, softmax(fits + np.log(prior))
