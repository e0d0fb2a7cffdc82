"""Everything that the user has chosen, without the data: enough to do the work again."""

from collections.abc import Sequence
from itertools import chain, repeat
from pathlib import Path, PureWindowsPath
from typing import Self

from treestrap.analyses.base import Analysis
from treestrap.analyses.catalogue import AnyAnalysis
from treestrap.analyses.size.consensus import in_step
from treestrap.core.spec import Names, Spec
from treestrap.data.design import Design
from treestrap.data.preparation import build_survey
from treestrap.data.readers.rounds import ROUND
from treestrap.data.readers.source import Source
from treestrap.data.steps import BaseStep, OnRow, ReadingStep, Rename, Step
from treestrap.data.survey import Survey
from treestrap.data.table import Table
from treestrap.methods.fieldwork.settings import FieldSettings
from treestrap.study.column_names import with_column_name
from treestrap.study.display import Display, Entry
from treestrap.study.planning.plan import SurveyPlan
from treestrap.study.report_plan import ReportPlan, analysis_key, column_key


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
        study: Self = with_column_name(self, old, new)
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
