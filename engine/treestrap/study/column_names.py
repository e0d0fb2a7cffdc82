"""Follow a column's new name through every specification that mentions it."""

import re
from typing import Any

from treestrap.analyses.base import Analysis
from treestrap.analyses.shared.entries import FOR_EACH_ENTRY
from treestrap.core.spec import Spec
from treestrap.data.formulas.spelling import with_renamed
from treestrap.data.steps import Rename
from treestrap.data.survey import RECRUITER
from treestrap.study.display import Display

# The fields that hold columns' names, beside those that an analysis declares.
_NAMES = {"on", "weight_column"}
_NAMES |= {"cluster", "strata", "id", "links_id", "recruiter", "coupon", "issued", "degree"}
_NAMES |= {"date", "site", "round", "column", "name", "colour_trees_by"}
_NAMES |= {"columns", "is_seed", "counts", "successes", "failures", "personal", "key_indicators"}
_NAMES |= {"interviewer", "start", "end", "follow"}


def _roles(analysis: Analysis) -> dict[str, str]:
    """For each option that holds columns, the kind of field that it is renamed like."""
    pairs = {name: "each entry" for name in FOR_EACH_ENTRY if name != "denominators"}
    return pairs | {
        name: "between" if option.kind in ("between", "against") else "column"
        for name, option in analysis.inputs().items()
        if analysis.names_in(option) and name != "on"
    }


def with_column_name(value: Any, old: str, new: str, field: str = "") -> Any:
    if isinstance(value, Rename):
        return value.changed(to=new) if value.to == old else value
    if isinstance(value, Display):
        return value.renamed(old, new)
    if isinstance(value, Spec):
        holds = _roles(value) if isinstance(value, Analysis) else {}
        fields = {
            name: with_column_name(each, old, new, holds.get(name, name)) for name, each in value
        }
        return value.model_copy(update=fields)
    if field == "key" and isinstance(value, tuple):  # a row's key, not a report item's
        return tuple((with_column_name(name, old, new, "column"), cell) for name, cell in value)
    if field in ("formula", "among") and isinstance(value, str):
        return with_renamed(value, old, new)
    if field == "denominators":
        return tuple(
            (with_column_name(name, old, new, "column"), with_renamed(condition, old, new))
            for name, condition in value
        )
    if field == "each entry":
        return tuple((with_column_name(name, old, new, "column"), chosen) for name, chosen in value)
    if field == "between" and value:
        return (with_column_name(value[0], old, new, "column"), *value[1:])
    if isinstance(value, tuple):
        return tuple(with_column_name(item, old, new, field) for item in value)
    if isinstance(value, str) and field in _NAMES:
        # Also inside "recruiter:age" and, for predictors, "age*sex".
        start, end = (r"(?:^|\*\s*)", r"(?=\s*\*|$)") if field == "on" else ("^", "$")
        pattern = rf"({start}(?:{RECRUITER})*){re.escape(old)}{end}"
        return re.sub(pattern, lambda found: found[1] + new, value)
    return value
