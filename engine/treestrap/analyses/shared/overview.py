"""What a result with several groups says as a whole."""

from collections.abc import Callable
from dataclasses import replace

from treestrap.analyses.base import Result
from treestrap.analyses.shared.roles import alike
from treestrap.analyses.shared.wording import Facts, denominator, in_its_setting, is_level
from treestrap.core.text import few, joined, tr
from treestrap.methods.bootstrap.row import Row


def highest_and_lowest(result: Result, index: int, noun: Callable[[Row], str]) -> str:
    """Of the groups like this row. Empty unless two of them have different estimates."""
    groups = [result.rows[at] for at in alike(result, index)]
    known = [row for row in groups if row.estimate is not None]
    if len(known) < 2 or not known[0].about.groups or len({r.about.compared for r in known}) > 1:
        return ""
    about = known[0].about
    if about.role not in ("estimate", "comparison"):
        return ""
    what = noun(known[0])
    if about.compared:
        what = tr("for {noun}, the comparison “{pair}”", noun=what, pair=about.comparison)
    low, *_, high = (Facts(result, row) for row in sorted(known, key=lambda row: row.estimate or 0))
    if low.value == high.value:
        return ""
    said = tr(
        "{noun} ranges from {least} where {lowest} {lower} to {most} where {highest} {upper}",
        noun=what,
        least=low.with_unit,
        lowest=few(map(is_level, low.row.about.groups)),
        lower=low.interval,
        most=high.with_unit,
        highest=few(map(is_level, high.row.about.groups)),
        upper=high.interval,
    )
    lacking = any(row.n and row.estimate is None for row in groups)
    but = tr("Some groups have no estimate here.") if lacking else ""
    everyone = replace(high.row.about, groups=())
    counted = denominator(
        Facts(result, replace(high.row, about=everyone, n=sum(r.n for r in known)))
    )
    return joined(" ", [in_its_setting(high.row, said, with_groups=False), but, counted])
