"""What a result says about the user's target, and how far its numbers can be trusted."""

from collections.abc import Iterable, Mapping

from treestrap.analyses.shared.numbers import RATIOS, as_read, decimals_for, level, unit_of
from treestrap.analyses.shared.roles import no_effect, target_of
from treestrap.core.messages import few
from treestrap.core.sheet import Number
from treestrap.methods.bootstrap.row import Result, Row
from treestrap.methods.catalogue import INTERVALS, SCHEMES, WEIGHTINGS, Entry
from treestrap.methods.catalogue.own import OWN_INTERVALS, OWN_SCHEMES

CAVEAT = (
    "An interval reflects sampling variation only, the luck of who was sampled. It cannot repair "
    "a biased sample."
)
# Their sentences do not say which row a decision is about.
_SAID_OF_SEVERAL_ROWS = ("curve", "means", "methods", "sensitivity")
_UNITS = {"trees": "trees", "cluster": "clusters"}  # any other scheme draws blocks


def target_text(result: Result, index: int) -> str:
    """The target as the user typed it."""
    target, scale = result.analysis.target, result.rows[index].scale
    assert target is not None
    return f"{as_read(scale, target):z.10g}{unit_of(scale)}"


def decision(result: Result, index: int | None = None) -> str:
    """Where a row's interval lies against the target; empty if there is nothing to say."""
    index = result.headline if index is None else index
    row, target = result.rows[index], target_of(result, index)
    if target is None or row.verdict is None:
        return ""
    name = f"the target of {target_text(result, index)}"
    if target == no_effect(result, index):
        name = f"{as_read(row.scale, target):g} (no difference)"
    interval = f"{level(result.analysis.confidence)} interval"
    if row.verdict == "unclear":
        text = f"These data cannot tell: the {interval} includes {name}."
    else:
        text = f"The whole {interval} lies {row.verdict} {name}."
    if row.share_below is not None and row.share_above is not None:
        below, above = _share(row.share_below), _share(row.share_above)
        ties = "; the rest equal it" * (row.share_below + row.share_above < 0.999)
        text += f" Of the replicates, {below} fall below it and {above} above{ties}."
        lopsided = max(row.share_below, row.share_above) > (1 + result.analysis.confidence) / 2
        if lopsided and row.verdict == "unclear":
            text += " Go by the interval, which allows for more than the replicates show."
    if _is_close_call(row, target):
        text += " A limit is so close to it that another seed could change this answer."
    if result.analysis.statistic in _SAID_OF_SEVERAL_ROWS:
        return f"{row.group or row.term}: {text}"
    return text


def _share(share: float) -> str:
    if share in (0, 1):
        return "all" if share else "none"
    if not 0.001 <= share <= 0.999:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return str(Number(share, 0 if 0.1 <= share <= 0.9 else 1, percent=True))


def _is_close_call(row: Row, target: float) -> bool:
    limits = ((row.low, row.low_error), (row.high, row.high_error))
    return any(at is not None and abs(at - target) < 2 * (error or 0) for at, error in limits)


def noise_line(result: Result, index: int | None = None) -> str:
    """Each limit's Monte Carlo error, on the scale in which the limits are quoted."""
    row = result.rows[result.headline if index is None else index]
    if row.low is None or row.high is None:
        return ""
    if row.low_error is None or row.high_error is None:
        return "There are too few replicates to measure how far another seed would move the limits."
    rounding = 1e-9 * (row.high - row.low)
    noise = [error * (error > rounding) for error in (row.low_error, row.high_error)]
    lower, upper = (_moved(row, *each) for each in zip(noise, (row.low, row.high), strict=True))
    if lower == upper:
        return f"Another random seed would move each limit {lower} (Monte Carlo error)."
    return (
        f"Another random seed would move the lower limit {lower} and the upper limit {upper} "
        "(Monte Carlo error)."
    )


def _moved(row: Row, error: float, limit: float) -> str:
    if not error:
        return "very little"
    # An error in a logarithm is a share of the ratio.
    size = error * as_read(row.scale, limit if row.scale in RATIOS else 1)
    size = float(f"{size:.0e}")
    unit = " percentage point" + "s" * (size != 1) if unit_of(row.scale) else ""
    return f"by about {Number(size, decimals_for(size, 1)) if 1e-6 < size < 1e9 else size}{unit}"


def method_label(entries: Mapping[str, Entry], name: str) -> str:
    """A fallback that the user cannot choose, such as a score interval, has no catalog entry."""
    return entries[name].label if name in entries else name.replace("-", " ").capitalize()


def methods_used(result: Result, field: str) -> str:
    """The weights, the scheme or the interval that the rows really used."""
    if field == "weights" and any(row.weights == "column" for row in result.rows):
        return f"the column “{result.basis.sampling.weight_column}”"
    entries = {"weights": WEIGHTINGS, "resample": SCHEMES, "interval": INTERVALS}[field]
    names = dict.fromkeys(getattr(row, field) for row in result.rows)
    return few([method_label(entries, name) for name in names], most=3)


def method_line(result: Result) -> str:
    rows, analysis = result.rows, result.analysis
    scheme = methods_used(result, "resample")
    if len({row.resample for row in rows}) == 1 and (blocks := _span(row.blocks for row in rows)):
        effective = _span(row.effective_blocks for row in rows)
        scheme += f", {blocks} {_UNITS.get(rows[0].resample, 'blocks')}"
        scheme += f" (as informative as {effective} of equal size)" if effective else ""
    strata = result.basis.sampling.strata
    scheme += f", within each “{strata}”" if strata else ""
    return (
        f"Weights: {methods_used(result, 'weights')}{', without seeds' * analysis.without_seeds}. "
        f"Resampling: {scheme}. Interval: {methods_used(result, 'interval')}. "
        f"{len(result.replicates):,} replicates, random seed {analysis.seed}.{_own_methods(rows)}"
    )


def _own_methods(rows: Iterable[Row]) -> str:
    used = {name for row in rows for name in (row.resample, row.interval)}
    own = [entry.label for entry in (*OWN_SCHEMES, *OWN_INTERVALS) if entry.name in used]
    return f" Treestrap's own, and not peer reviewed: {few(own)}." if own else ""


def _span(values: Iterable[float | None]) -> str:
    known = [value for value in values if value is not None]
    ends = (min(known), max(known)) if known else ()
    return " to ".join(dict.fromkeys(f"{end:,.0f}" if end >= 10 else f"{end:.2g}" for end in ends))
