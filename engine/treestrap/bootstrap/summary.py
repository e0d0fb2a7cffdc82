"""From replicates to the rows of a result."""

from typing import Any

import numpy as np

from treestrap.analysis import Analysis
from treestrap.arrays import Floats
from treestrap.bootstrap.part import Part
from treestrap.bootstrap.plan import Plan
from treestrap.bootstrap.result import Result, Row
from treestrap.intervals.base import Evidence
from treestrap.messages import Message, note, warning

_FEWEST_REPLICATES = 10
_SETS = 20  # the replicates are cut into this many sets to measure Monte Carlo error


def summarise(plan: Plan, analysis: Analysis, values: Floats, extras: dict[str, Floats]) -> Result:
    rows: list[Row] = []
    messages = [*plan.parts[0].sample.survey.messages, *plan.messages]
    with np.errstate(all="ignore"):
        for part in plan.parts:
            messages += part.messages
            for index in range(len(part.estimates)):
                column = len(rows)
                valid = ~np.isnan(values[:, column])
                own = {name: extra[valid, column][None] for name, extra in extras.items()}
                evidence = Evidence(part, index, values[valid, column][None], own)
                row, said = _row(part, evidence, analysis.confidence, len(values))
                rows.append(row)
                messages += said
        unique = tuple(dict.fromkeys(messages))
        return plan.conclude(Result(analysis, tuple(rows), unique, values, extras))


def _row(
    part: Part, evidence: Evidence, confidence: float, drawn: int
) -> tuple[Row, list[Message]]:
    term, valid = evidence.term, evidence.replicates.shape[1]
    numbers: dict[str, Any] = {"estimate": evidence.estimate, "interval": part.interval}
    messages = []
    if valid < drawn:
        messages.append(
            warning(
                "invalid-replicates",
                "{term} could not be estimated in {count} of {total} resamples.",
                term=term.name,
                count=drawn - valid,
                total=drawn,
            )
        )
    if "firth" in evidence.extras and (corrected := int(evidence.extras["firth"].sum())):
        messages.append(
            note("firth-replicates", "{count} resamples use Firth's correction.", count=corrected)
        )
    if valid >= _FEWEST_REPLICATES and np.isfinite(evidence.estimate):
        limits = part.limits(evidence, confidence)
        low, high = np.clip([limits.low[0], limits.high[0]], *term.bounds)
        bias = evidence.replicates.mean() - evidence.estimate
        numbers |= {"low": low, "high": high, "se": evidence.se[0], "bias": bias, **limits.fields}
        messages += limits.messages
        if valid >= _SETS * _FEWEST_REPLICATES:
            sets = part.limits(evidence.in_sets(_SETS), confidence)
            numbers["low_error"] = sets.low.std(ddof=1) / _SETS**0.5
            numbers["high_error"] = sets.high.std(ddof=1) / _SETS**0.5
    if term.scale in ("log-odds", "log-rate"):
        for name, ratio in (("estimate", "ratio"), ("low", "ratio_low"), ("high", "ratio_high")):
            numbers[ratio] = np.exp(numbers.get(name, np.nan))
    row = Row(
        term=term.name,
        group=": ".join(filter(None, [part.label, term.group])) or None,
        n=len(term.sample),
        count=term.count,
        weights=part.sample.weighting.name,
        resample=part.resample,
        valid_replicates=valid,
        scale=term.scale,
        **{name: _plain(value) for name, value in numbers.items()},
    )
    return row, messages


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return float(value) if np.isfinite(value) else None
    return value
