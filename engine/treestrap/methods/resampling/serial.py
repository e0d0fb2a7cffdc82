"""How much each row resembles the rows before it."""

import math

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import Message, warning
from treestrap.core.text import numeral
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample

_MOST_CORRELATION = 0.97  # as Andrews and Monahan bound it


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
        correlation=numeral(correlation, ".2f"),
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


def long_run_variance(series: Floats) -> tuple[float, int]:
    """The variance of the series' sum, and its degrees of freedom.

    The series is prewhitened by its first autocorrelation (Andrews and Monahan 1992), and then
    projected on the slowest cosines (Lazarus, Lewis, Stock and Watson 2018).
    """
    n, centred = len(series), series - series.mean()
    cosines = max(min(int(0.4 * n ** (2 / 3)), n - 2), 1)
    if n < 3 or not centred.any():
        return 0.0, cosines
    correlation = centred[1:] @ centred[:-1] / (centred @ centred)
    correlation = np.clip(correlation + (1 + 3 * correlation) / n, 0, _MOST_CORRELATION)  # its bias
    whitened = centred[1:] - correlation * centred[:-1]
    # Mirrored, a series has only cosines.
    slowest = np.fft.rfft(np.append(whitened, whitened[::-1]))[1 : cosines + 1]
    power = np.mean(np.abs(slowest) ** 2) / (2 * len(whitened))
    return float(n * power / (1 - correlation) ** 2), cosines
