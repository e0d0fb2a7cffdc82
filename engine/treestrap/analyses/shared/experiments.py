"""The words for a lift, for Hedges' g, and for several groups against a control."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from treestrap.analyses.base import Result
from treestrap.analyses.shared.wording import Facts, compares, is_level
from treestrap.core.text import later, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference

_HEDGES = Reference(
    "Hedges 1981",
    "Hedges LV (1981). Distribution theory for Glass's estimator of effect size and related "
    "estimators. Journal of Educational Statistics 6(2), 107–128.",
)
_WESTFALL_YOUNG = Reference(
    "Westfall and Young 1993",
    "Westfall PH, Young SS (1993). Resampling-Based Multiple Testing. Wiley.",
)


def comparison_clause(facts: Facts, noun: str) -> str:
    about = facts.row.about
    assert about.compared
    if about.compare not in ("lift", "standardised"):
        return compares(facts, noun)
    size = facts.size
    interval = facts.bracket(later("({level} interval for the lift {limits})"))
    if about.compare == "standardised":
        size = tr("{size} standard deviations", size=size)
        interval = facts.bracket(later("({level} interval for Hedges’ g {limits})"))
    sides = {"first": is_level(about.compared), "second": about.compared.reference_answer}
    values = sides | {"noun": noun, "size": size, "interval": interval}
    if facts.is_negative:
        return tr(
            "{noun} is {size} lower where {first} than where it is “{second}” {interval}", **values
        )
    return tr(
        "{noun} is {size} higher where {first} than where it is “{second}” {interval}", **values
    )


def clearest(rows: Sequence[Row], compared: list[int]) -> int:
    """Of the first kind of comparison, the one that stands furthest from no difference."""
    first = rows[compared[0]]

    def distance(at: int) -> float:
        row = rows[at]
        if row.estimate is None or row.low is None or row.high is None or row.low == row.high:
            return -1
        return abs(row.estimate - (row.scale == "ratio")) / (row.high - row.low)

    return max((at for at in compared if _are_alike(rows[at], first)), key=distance)


def _are_alike(row: Row, other: Row) -> bool:
    """Whether two rows differ only in their arm and their subgroup."""
    ours, theirs = (replace(r.about, compared=None, sides=None, groups=()) for r in (row, other))
    return ours == theirs


def about_the_arms(result: Result, index: int) -> Iterator[str]:
    """The row's lift, and that it was picked from several."""
    own = result.rows[index].about
    for row in result.rows:
        is_its_lift = replace(row.about, sides=None) == replace(own, compare="lift", sides=None)
        if is_its_lift and own.compare != "lift" and (lift := Facts(result, row)).value:
            yield tr(
                "The lift is {estimate} {interval}.", estimate=lift.value, interval=lift.interval
            )
    count = sum(row.low is not None and _are_alike(row, result.rows[index]) for row in result.rows)
    if count > 1:
        yield tr("This is the clearest of {count} comparisons.", count=count)


def described(result: Result) -> Iterator[str]:
    compared = [row.about for row in result.rows if row.about.compared]
    if any(about.compare == "standardised" for about in compared):
        yield tr(
            "Standardised differences are Hedges’ g, with the two groups’ pooled standard "
            "deviation ({hedges}).",
            hedges=_HEDGES.cited,
        )
    if result.analysis.get("against") and len({about.compared for about in compared}) > 1:
        yield tr(
            "The intervals against the control are simultaneous: each is made at the level that "
            "the bootstrap’s maximum statistic calls for ({source}).",
            source=_WESTFALL_YOUNG.cited,
        )
