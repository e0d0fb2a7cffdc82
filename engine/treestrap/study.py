"""Everything that the user has chosen, without the data: enough to do the work again."""

import re
from typing import Any, Self

from treestrap.analysis import Analysis
from treestrap.data.read import Source
from treestrap.data.readers.rounds import ROUND
from treestrap.data.steps import Band, Correct, Filter, Recode, RemoveRow, Rename, Step, YesNo
from treestrap.data.table import Table
from treestrap.links.design import Design
from treestrap.preparation import build_survey
from treestrap.report_plan import ReportPlan, analysis_key, column_key
from treestrap.spec import Spec
from treestrap.survey import RECRUITER, Survey

# The fields, of any specification, that hold columns' names.
_NAMES = {"of", "on", "minus", "over", "by", "indicators", "breakdowns", "weight_column"}
_NAMES |= {"cluster", "strata", "id", "links_id", "recruiter", "coupon", "issued", "degree"}
_NAMES |= {"date", "site", "round", "column", "name", "colour_trees_by"}


class Study(Spec):
    source: Source
    steps: tuple[Step, ...] = ()
    design: Design = Design()
    analyses: tuple[Analysis, ...] = ()
    report: ReportPlan = ReportPlan()

    def prepare(self, table: Table) -> Survey:
        """From the table as it was read to the survey. What does not fit becomes a message."""
        return build_survey(table, self.design, self.steps)

    def prepares_like(self, other: "Study") -> bool:
        return (self.source, self.steps, self.design) == (other.source, other.steps, other.design)

    def with_steps(self, *steps: Step) -> Self:
        return self.changed(steps=(*self.steps, *steps))

    def with_round(self, source: Source, table: Table) -> Self:
        """`table` has the round added. Corrections stay with theirs, as rounds may reuse IDs."""
        steps = list(self.steps)
        for at, step in enumerate(steps):
            if isinstance(step, Correct | RemoveRow) and len(table[ROUND].levels) == 2:
                row = step.row.changed(key=(*step.row.key, (ROUND, table[ROUND].key(0))))
                steps[at] = step.changed(row=row)
        return self.changed(
            source=self.source.changed(rounds=(*self.source.rounds, source)),
            design=self.design.changed(round=self.design.round or ROUND),
            steps=tuple(steps),
        )

    def without_step(self, position: int) -> Self:
        step = self.steps[position]
        if isinstance(step, Rename):
            return self.renamed(step.to, step.column)
        return self.changed(steps=self.steps[:position] + self.steps[position + 1 :])

    def renamed(self, old: str, new: str) -> Self:
        """Rename a column, and with it every mention in the steps, design and analyses."""
        is_named = (isinstance(s, Band | YesNo) and s.name == old for s in self.steps)
        is_renamed = (isinstance(s, Rename) and s.to == old for s in self.steps)
        study: Self = _with_name(self, old, new)
        pairs = zip(self.analyses, study.analyses, strict=True)
        moved = {analysis_key(before): analysis_key(after) for before, after in pairs}
        study = study.changed(
            report=study.report.with_keys(moved | {column_key(old): column_key(new)})
        )
        if not any(is_named) and not any(is_renamed):
            return study.with_steps(Rename(column=old, to=new))
        useful = (s for s in study.steps if not isinstance(s, Rename) or s.column != s.to)
        return study.changed(steps=tuple(useful))

    def as_template(self) -> Self:
        """Without the steps that name respondents or hold their values."""
        return self.changed(steps=tuple(step for step in self.steps if not self._is_private(step)))

    def _is_private(self, step: Step) -> bool:
        if isinstance(step, Filter | YesNo | Recode):
            return step.column in self.design.identifiers
        return isinstance(step, Correct | RemoveRow)


def _with_name(value: Any, old: str, new: str, field: str = "") -> Any:
    if isinstance(value, Rename):
        return value.changed(to=new) if value.to == old else value
    if isinstance(value, Spec):
        return value.model_copy(update={k: _with_name(v, old, new, k) for k, v in value})
    if field == "key" and isinstance(value, tuple):  # a row's key, not a report item's
        return tuple((_with_name(name, old, new, "column"), cell) for name, cell in value)
    if field == "between" and value:
        return (_with_name(value[0], old, new, "column"), *value[1:])
    if isinstance(value, tuple):
        return tuple(_with_name(item, old, new, field) for item in value)
    if isinstance(value, str) and field in _NAMES:
        # Also inside "recruiter:age" and, for predictors, "age*sex".
        start, end = (r"(?:^|\*\s*)", r"(?=\s*\*|$)") if field == "on" else ("^", "$")
        pattern = rf"({start}(?:{RECRUITER})*){re.escape(old)}{end}"
        return re.sub(pattern, lambda found: found[1] + new, value)
    return value
