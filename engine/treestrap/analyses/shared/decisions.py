"""What a result says about the user's target, and how far its numbers can be trusted."""

from collections.abc import Iterable, Mapping, Sequence

from treestrap.analyses.base import Result
from treestrap.analyses.shared.numbers import (
    PERCENTAGES,
    RATIOS,
    as_read,
    decimals_for,
    in_digits,
    level,
    span_text,
    with_unit,
)
from treestrap.analyses.shared.roles import is_contrast, no_effect, target_of
from treestrap.core.text import Number, Text, few, joined, numeral, tr, tr_count
from treestrap.methods.bootstrap.choices import METHODS
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue import Entry
from treestrap.methods.catalogue.own import OWN_INTERVALS, OWN_SCHEMES
from treestrap.methods.catalogue.surveys import SEED_ADJUSTED, WEIGHTINGS
from treestrap.methods.request import Method

CAVEAT = tr(
    "An interval reflects sampling variation only, the luck of who was sampled. It cannot repair "
    "a biased sample."
)


def target_text(result: Result, index: int) -> str:
    """The target as the user typed it."""
    target, scale = result.analysis.target, result.rows[index].scale
    assert target is not None
    return with_unit(scale, in_digits(as_read(scale, target)))


def decision(result: Result, index: int) -> str:
    """Where a row's interval lies against the target; empty if there is nothing to say."""
    row, target = result.rows[index], target_of(result, index)
    if target is None:
        return _told_apart(result, index)
    if row.verdict is None:
        return ""
    name = tr("the target of {target}", target=target_text(result, index))
    if target == no_effect(result, index):
        name = no_difference(row, target)
    said = [_where_it_lies(result, row.verdict, name)]
    if row.share_below is not None and row.share_above is not None:
        said.append(_replicates_against(row.share_below, row.share_above))
        lopsided = max(row.share_below, row.share_above) > (1 + result.analysis.confidence) / 2
        if lopsided and row.verdict == "unclear":
            said.append(tr("Go by the interval, which allows for more than the replicates show."))
    if _is_close_call(row, target):
        said.append(tr("A limit is so close to it that another seed could change this answer."))
    return joined(" ", said)


def no_difference(row: Row, value: float) -> Text:
    return tr("{target} (no difference)", target=in_digits(as_read(row.scale, value)))


def _where_it_lies(result: Result, side: str, target: str) -> str:
    values = {"level": level(result.analysis.confidence), "target": target}
    return {
        "unclear": tr("These data cannot tell: the {level} interval includes {target}.", **values),
        "below": tr("The whole {level} interval lies below {target}.", **values),
        "above": tr("The whole {level} interval lies above {target}.", **values),
    }[side]


def side_of(row: Row, value: float) -> str | None:
    """Where the row's interval lies against a value, as a row's `verdict` has it."""
    if row.low is None and row.high is None:
        return None
    if row.high is not None and row.high < value:
        return "below"
    return "above" if row.low is not None and row.low > value else "unclear"


def _told_apart(result: Result, index: int) -> str:
    row, nothing = result.rows[index], no_effect(result, index)
    side = None if nothing is None else side_of(row, nothing)
    if not is_contrast(result, index) or nothing is None or side is None:
        return ""
    if not row.about.compared:
        return _where_it_lies(result, side, no_difference(row, nothing))
    values = {"level": level(result.analysis.confidence), "value": in_digits(nothing)}
    if side == "unclear":
        return tr(
            "These data cannot tell the groups apart: the {level} interval includes {value}.",
            **values,
        )
    return tr("These data tell the groups apart: the {level} interval excludes {value}.", **values)


def _replicates_against(below: float, above: float) -> Text:
    shares = {"below": _share(below), "above": _share(above)}
    if below + above < 0.999:
        return tr(
            "Of the replicates, {below} fall below it and {above} above; the rest equal it.",
            **shares,
        )
    return tr("Of the replicates, {below} fall below it and {above} above.", **shares)


def _share(share: float) -> str:
    if share in (0, 1):
        return tr("all") if share else tr("none")
    if share < 0.001:
        return tr("under {limit}", limit=Number(0.001, 1, percent=True))
    if share > 0.999:
        return tr("over {limit}", limit=Number(0.999, 1, percent=True))
    return Number(share, 0 if 0.1 <= share <= 0.9 else 1, percent=True).words


def _is_close_call(row: Row, target: float) -> bool:
    limits = ((row.low, row.low_error), (row.high, row.high_error))
    return any(at is not None and abs(at - target) < 2 * (error or 0) for at, error in limits)


def noise_line(result: Result, index: int | None = None) -> str:
    """Each limit's Monte Carlo error, on the scale in which the limits are quoted."""
    row = result.rows[result.headline if index is None else index]
    if row.low is None or row.high is None or not result.drawn.count:
        return ""
    if row.low_error is None or row.high_error is None:
        return tr(
            "There are too few replicates to measure how far another seed would move the limits."
        )
    lower, upper = _moved(row, row.low_error, row.low), _moved(row, row.high_error, row.high)
    if lower == upper:
        return tr(
            "Another random seed would move each limit {much} (Monte Carlo error).", much=lower
        )
    return tr(
        "Another random seed would move the lower limit {lower} and the upper limit {upper} "
        "(Monte Carlo error).",
        lower=lower,
        upper=upper,
    )


def _moved(row: Row, error: float, limit: float) -> str:
    if error <= 1e-9 * ((row.high or 0) - (row.low or 0)):  # only rounding
        return tr("very little")
    # An error in a logarithm is a share of the ratio.
    size = error * as_read(row.scale, limit if row.scale in RATIOS else 1)
    size = float(f"{size:.0e}")
    shown = Number(size, decimals_for(size, 1))
    unit = "share-gap" if row.scale in PERCENTAGES else "number"
    return tr("by about {size}", size=with_unit(unit, shown.words))


def method_label(entries: Mapping[str, Entry], name: str | None) -> str:
    """A fallback that the user cannot choose has no entry in the catalogue."""
    name = name or ""
    return entries[name].label if name in entries else name.replace("-", " ").capitalize()


def methods_used(result: Result, field: str) -> str:
    """The weights, the scheme or the interval that the rows really used."""
    if field == "weights" and any(row.weights == "column" for row in result.rows):
        return tr("the column “{column}”", column=result.basis.sampling.weight_column)
    names = dict.fromkeys(getattr(row, field) for row in result.rows)
    return few([method_label(METHODS[field], name) for name in names], most=3)


def method_line(result: Result, method: Method) -> str:
    strata = result.basis.sampling.strata
    weights = [methods_used(result, "weights"), tr("without seeds") if method.without_seeds else ""]
    scheme = [methods_used(result, "resample"), _units(result.rows)]
    if strata:
        scheme.append(tr("within each “{column}”", column=strata))
    line = tr(
        "Weights: {weights}. Resampling: {scheme}. Interval: {interval}. {count} replicates, "
        "random seed {seed}.",
        weights=joined(", ", weights),
        scheme=joined(", ", scheme),
        interval=methods_used(result, "interval"),
        count=result.drawn.count,
        seed=str(method.seed),
    )
    if own := own_methods(result.rows):
        ours = tr("Treestrap's own, and not peer reviewed: {methods}.", methods=few(own))
        return joined(" ", [line, ours])
    return line


def own_methods(rows: Iterable[Row]) -> list[str]:
    used = {name for row in rows for name in (row.resample, row.interval, row.weights)}
    own = (*OWN_SCHEMES, *OWN_INTERVALS, WEIGHTINGS[SEED_ADJUSTED])
    return [entry.label for entry in own if entry.name in used]


def _units(rows: Sequence[Row]) -> str:
    count = _span(row.blocks for row in rows)
    if len({row.resample for row in rows}) > 1 or not count:
        return ""
    named = {
        "trees": tr_count("{count} tree", "{count} trees", count),
        "cluster": tr_count("{count} cluster", "{count} clusters", count),
    }
    units = named.get(str(rows[0].resample), tr_count("{count} block", "{count} blocks", count))
    if effective := _span(row.effective_blocks for row in rows):
        return tr("{units} (as informative as {count} of equal size)", units=units, count=effective)
    return units


def _span(values: Iterable[float | None]) -> str:
    known = [value for value in values if value is not None]
    if not known:
        return ""
    low, high = (numeral(end, ",.0f" if end >= 10 else ".2g") for end in (min(known), max(known)))
    return low if low == high else span_text(low, high)
