"""Everything that the user has chosen, without the data: enough to do the work again."""

import re
from collections.abc import Sequence
from itertools import chain, repeat
from pathlib import Path, PureWindowsPath
from typing import Any, Self

from treestrap.analyses.base import Analysis
from treestrap.analyses.catalogue import AnyAnalysis
from treestrap.analyses.shared.entries import FOR_EACH_ENTRY
from treestrap.analyses.size.consensus import in_step
from treestrap.core.spec import Names, Spec
from treestrap.data.design import Design
from treestrap.data.formulas.spelling import with_renamed
from treestrap.data.preparation import build_survey
from treestrap.data.readers.rounds import ROUND
from treestrap.data.readers.source import Source
from treestrap.data.steps import BaseStep, OnRow, ReadingStep, Rename, Step
from treestrap.data.survey import RECRUITER, Survey
from treestrap.data.table import Table
from treestrap.methods.fieldwork.settings import FieldSettings
from treestrap.study.display import Display, Entry
from treestrap.study.planning.plan import SurveyPlan
from treestrap.study.report_plan import ReportPlan, analysis_key, column_key

# The fields that hold columns' names, beside those that an analysis declares.
_NAMES = {"on", "weight_column"}
_NAMES |= {"cluster", "strata", "id", "links_id", "recruiter", "coupon", "issued", "degree"}
_NAMES |= {"date", "site", "round", "column", "name", "colour_trees_by"}
_NAMES |= {"columns", "is_seed", "counts", "successes", "personal", "key_indicators"}
_NAMES |= {"interviewer", "start", "end", "follow"}


class Study(Spec):
    source: Source
    steps: tuple[Step, ...] = ()
    design: Design = Design()
    analyses: tuple[AnyAnalysis, ...] = ()
    displays: tuple[Display, ...] = ()  # of the analyses in turn; the last of them may have none
    report: ReportPlan = ReportPlan()
    fieldwork: FieldSettings = FieldSettings()
    plan: SurveyPlan | None = None  # for the next round
    key_indicators: Names = ()  # the columns that the report and the fieldwork dwell on

    @property
    def entries(self) -> list[Entry]:
        """Each analysis, with its name, its group and the changes to its charts."""
        return list(map(Entry, self.analyses, chain(self.displays, repeat(Display()))))

    def with_entries(self, entries: Sequence[Entry]) -> Self:
        displays = [each.display for each in entries]
        while displays and displays[-1] == Display():
            displays.pop()
        analyses = tuple(in_step([each.analysis for each in entries]))
        return self.model_copy(update={"analyses": analyses, "displays": tuple(displays)})

    def prepare(self, table: Table) -> Survey:
        """From the table as it was read to the survey. What does not fit becomes a message."""
        return build_survey(table, self.design, self.steps)

    def prepares_like(self, other: "Study") -> bool:
        return (self.source, self.steps, self.design) == (other.source, other.steps, other.design)

    def with_steps(self, *steps: BaseStep) -> Self:
        return self.changed(steps=(*self.steps, *steps))

    def with_readings(self, *steps: ReadingStep) -> Self:
        """Each goes before the first step that makes something of its columns."""
        everything: list[BaseStep] = list(self.steps)
        for step in steps:
            places = (
                at
                for at, other in enumerate(everything)
                if not isinstance(other, ReadingStep) and set(other.reads) & set(step.columns)
            )
            everything.insert(next(places, len(everything)), step)
        return self.changed(steps=tuple(everything))

    def with_round(self, source: Source, table: Table) -> Self:
        """`table` has the round added. Corrections and analyses stay with the round they had."""
        steps, analyses = list(self.steps), list(self.analyses)
        first = table[ROUND].cell(0)
        if len(table[ROUND].levels) == 2:
            for at, step in enumerate(steps):
                if isinstance(step, OnRow):
                    row = step.row.changed(key=(*step.row.key, (ROUND, table[ROUND].key(0))))
                    steps[at] = step.changed(row=row)
            analyses = [each.changed(in_round=each.in_round or first) for each in analyses]
        return self.with_analyses(analyses).changed(
            source=self.source.changed(rounds=(*self.source.rounds, source)),
            design=self.design.changed(round=self.design.round or ROUND),
            steps=tuple(steps),
        )

    def with_analyses(self, analyses: list[Analysis]) -> Self:
        """Each takes the place of the one that stands there, in the report too."""
        pairs = zip(self.analyses, analyses, strict=True)
        moved = {analysis_key(before): analysis_key(after) for before, after in pairs}
        return self.changed(analyses=in_step(analyses), report=self.report.with_keys(moved))

    @property
    def files(self) -> list[Path]:
        """Every file that the data come from."""
        return list(self.source.files())

    def files_near(self, project: Path) -> list[Path]:
        """Those files, and where they would be if they had been moved along with the project."""
        beside = (project.with_name(PureWindowsPath(file).name) for file in self.files)
        return [*self.files, *(project.parent / file for file in self.files), *beside]

    def without_step(self, position: int) -> Self:
        step = self.steps[position]
        if isinstance(step, Rename):
            return self.renamed(step.to, step.column)
        return self.changed(steps=self.steps[:position] + self.steps[position + 1 :])

    def renamed(self, old: str, new: str) -> Self:
        """Rename a column, and with it every mention in the steps, design and analyses."""
        is_made = any(old in step.makes for step in self.steps)
        study: Self = _with_name(self, old, new)
        moved = self.with_analyses(list(study.analyses)).report
        report = study.report.changed(picks=moved.picks, drafted=moved.drafted)
        study = study.changed(report=report.with_keys({column_key(old): column_key(new)}))
        if not is_made:
            return study.with_steps(Rename(column=old, to=new))
        useful = (s for s in study.steps if not isinstance(s, Rename) or s.column != s.to)
        return study.changed(steps=tuple(useful))

    def as_template(self) -> Self:
        """Without the steps that name respondents, or any value that the user did not choose."""
        steps = (step.for_template(self.design.identifiers) for step in self.steps)
        kept = [
            Entry(each, shown.for_template())
            for each, shown in self.entries
            if not each.uses_any(self.design.identifiers)
        ]
        return self.with_entries(kept).changed(
            steps=tuple(filter(None, steps)),
            plan=None,  # it may hold figures from the data
            report=self.report.only_of([each.analysis for each in kept]),
        )


def _roles(analysis: Analysis) -> dict[str, str]:
    """For each option that holds columns, the kind of field that it is renamed like."""
    pairs = {name: "each entry" for name in FOR_EACH_ENTRY if name != "denominators"}
    return pairs | {
        name: "between" if option.kind in ("between", "against") else "column"
        for name, option in analysis.inputs().items()
        if analysis.names_in(option) and name != "on"
    }


def _with_name(value: Any, old: str, new: str, field: str = "") -> Any:
    if isinstance(value, Rename):
        return value.changed(to=new) if value.to == old else value
    if isinstance(value, Display):
        return value.renamed(old, new)
    if isinstance(value, Spec):
        holds = _roles(value) if isinstance(value, Analysis) else {}
        fields = {name: _with_name(each, old, new, holds.get(name, name)) for name, each in value}
        return value.model_copy(update=fields)
    if field == "key" and isinstance(value, tuple):  # a row's key, not a report item's
        return tuple((_with_name(name, old, new, "column"), cell) for name, cell in value)
    if field in ("formula", "among") and isinstance(value, str):
        return with_renamed(value, old, new)
    if field == "denominators":
        return tuple(
            (_with_name(name, old, new, "column"), with_renamed(condition, old, new))
            for name, condition in value
        )
    if field == "each entry":
        return tuple((_with_name(name, old, new, "column"), chosen) for name, chosen in value)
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
