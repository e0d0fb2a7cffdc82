"""Where a row's values stand on an axis: shares as percentages, and ratios on a log scale."""

from dataclasses import replace

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.decisions import target_text
from treestrap.analyses.shared.numbers import PERCENTAGES, RATIOS
from treestrap.analyses.shared.roles import no_effect, target_of
from treestrap.core.figure import GREY, VERMILLION, Axis, Rule, span_of
from treestrap.core.text import Text, joined, numeral, tr

_MOST_TICKS = 9
LONGEST_IN_LEGEND = 44
_LONGEST_NAME = 60  # characters
_WITHIN_A_DECADE = ((30, (1.0, 1.5, 2.0, 3.0, 5.0, 7.0)), (1e3, (1.0, 2.0, 5.0)), (np.inf, (1.0,)))
_LARGEST_LOG = 300  # its ratio is still a float


def stretch(scale: str) -> int:
    """A position on the axis is the value times this."""
    return 100 if scale in PERCENTAGES else 1


def short(name: str, most: int = _LONGEST_NAME) -> str:
    return Text("short", str(most), {"name": name})


def value_axis(name: str, scale: str, limits: tuple[float, float]) -> Axis:
    name = short(name)
    if scale in RATIOS:
        label = tr("{name} (log scale)", name=joined(": ", [RATIOS[scale], name]))
        return Axis(label, _ratio_ticks(*limits), limits, is_log=True)
    if scale == "share-gap":
        return Axis(tr("{name} (percentage points)", name=name), limits=limits)
    return Axis(tr("{name} (%)", name=name) if scale in PERCENTAGES else name, limits=limits)


def from_zero(values: list[float], scale: str, margin: float = 0.05) -> tuple[float, float]:
    """Limits that hold zero, and go no further than they need to on its other side."""
    low, high = span_of([0, *values], margin)
    if min(values, default=0) >= 0:
        return 0, min(high, 100 + 100 * margin) if scale == "share" else high
    return low, high if max(values) > 0 else 0


def with_range(axis: Axis, low: float | None, high: float | None) -> Axis:
    """The ends are as people read them. One that the axis cannot have is passed over."""
    if not axis.limits or (low, high) == (None, None):
        return axis
    if axis.is_log:
        low, high = (float(np.log(end)) if end and end > 0 else None for end in (low, high))
    low, high = axis.limits[0] if low is None else low, axis.limits[1] if high is None else high
    if axis.from_zero:
        low, high = min(low, 0), max(high, 0)
    if low >= high:
        return axis
    ticks = _ratio_ticks(low, high) if axis.is_log else axis.ticks
    return replace(axis, limits=(low, high), ticks=ticks)


def _ratio_ticks(low: float, high: float) -> list[tuple[float, str]]:
    """Round ratios, each placed at its logarithm."""
    least, most = np.exp(np.clip([low, high], -_LARGEST_LOG, _LARGEST_LOG))
    if most < 5 * least:
        rough = (most - least or 1) / _MOST_TICKS
        steps = 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10])
        step = steps[steps >= rough][0]
        ratios = np.arange(np.ceil(least / step), most / step) * step
    else:
        powers = np.arange(np.floor(np.log10(least)), np.log10(most) + 1)
        powers = powers[powers % np.ceil(len(powers) / _MOST_TICKS) == 0]
        within = next(marks for span, marks in _WITHIN_A_DECADE if most / least < span)
        ratios = np.outer(10**powers, within).ravel()
    return [(float(np.log(r)), numeral(r, ".6g")) for r in ratios if least <= r <= most]


def reference(result: Result, index: int, always: bool = False) -> Rule | None:
    """A line at the user's target. With `always`, one at no difference stands in for it."""
    unit, nothing = stretch(result.rows[index].scale), no_effect(result, index)
    if (target := target_of(result, index)) is not None:
        name = (
            tr("No difference")
            if target == nothing
            else tr("Target: {target}", target=target_text(result, index))
        )
        return Rule(target * unit, name, along=0.5, colour=VERMILLION)
    if always and nothing is not None:
        return Rule(nothing * unit, dashed=True, colour=GREY, label=tr("No difference"))
    return None
