"""Make results, tables, figures and words fit to leave the program.

Small groups and identifiers are withheld here, and numbers take the chosen decimal mark.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from treestrap.analyses.base import Analysis, Outcomes, Result
from treestrap.analyses.shared.tables import ResultSheet
from treestrap.core.figure import Figure, worded_figure
from treestrap.core.messages import InputError, Message
from treestrap.core.sheet import Sheet
from treestrap.core.text import Secret, worded
from treestrap.data.formulas.spelling import columns_in
from treestrap.data.survey import Survey
from treestrap.methods.request import Method
from treestrap.methods.subject import Subject
from treestrap.output.privacy.discretion import (
    NAMES_PEOPLE,
    WITHHELD,
    Verdicts,
    discreet,
    without_anyone,
    without_cells,
    without_rows,
)
from treestrap.output.privacy.irregularities import for_readers
from treestrap.output.privacy.ledger import Ledger
from treestrap.study.report_plan import ReportPlan

FEWEST_PEOPLE = 5


class ExportFilter:
    def __init__(
        self,
        survey: Survey,
        plan: ReportPlan,
        analyses: Sequence[Analysis] = (),
        outcomes: Outcomes | None = None,
    ) -> None:
        """The study's `analyses` tell which totals a reader may come to know."""
        self.survey, self.plan, self.decimal = survey, plan, plan.decimal
        guarded = survey.design.has_links and not plan.show_small_groups
        self.fewest = FEWEST_PEOPLE if guarded else 0
        hidden: tuple[Secret, ...] = () if plan.show_ids else ("ids", "records")
        self.style = replace(plan.style(survey), hidden=hidden)
        self._analyses = [each for each in analyses if not self.names_people(each)]
        self._outcomes = outcomes or {}

    @cached_property
    def ledger(self) -> Ledger | None:
        """What has gone out: the study's analyses, then each other table or figure in its turn."""
        return self._verdicts.ledger if self.fewest else None

    def withheld(self, result: Result) -> list[bool]:
        """Which of the result's rows stay in, for whatever reason."""
        analysis = result.analysis
        if self.names_people(analysis):
            return [True] * len(result.rows)
        if not self.fewest:
            return [False] * len(result.rows)
        own = [row.about for row in result.rows]
        if self._subjects.get(analysis) == own:
            return self._verdicts.withheld(result)
        return Verdicts(self.survey, self._subjects | {analysis: own}, self.fewest).withheld(result)

    def identifies(self, column: str | None) -> bool:
        """Whether the column's values could tell who someone is, and must stay in."""
        return bool(column and not self.plan.show_ids and self.survey.identifies(column))

    def names_people(self, analysis: Analysis) -> bool:
        """Whether the analysis's rows would be labelled with such values."""
        sampling = self.survey.design.sampling
        if isinstance(analysis, Method):
            sampling = analysis.sampling(self.survey.design)
        if not self.plan.show_ids and analysis.picks_by(self.survey.design.identifiers):
            return True
        tested = (name for condition in analysis.conditions() for name in columns_in(condition))
        # Warnings name the strata.
        return any(map(self.identifies, [*analysis.columns(self.survey), *tested, sampling.strata]))

    def result(self, result: Result) -> Result:
        """Whatever is made from this result can say nothing of what is withheld."""
        if self.names_people(result.analysis):
            return without_anyone(result)
        hidden = self.withheld(result)
        return without_rows(result, hidden) if any(hidden) else result

    def sheet(self, sheet: Sheet) -> Sheet:
        result = sheet.result if isinstance(sheet, ResultSheet) else None
        rows, notes = sheet.rows, sheet.notes
        if result and self.names_people(result.analysis):
            return Sheet(WITHHELD, [WITHHELD], [], [NAMES_PEOPLE])
        hidden = self.withheld(result) if result else self._small_rows(sheet)
        if any(hidden):
            notes = discreet(notes, hidden, result.rows if result else ())
            rows = without_cells(sheet, hidden)
        notes = [self.message(message) for message in notes]
        worded_sheet = replace(sheet, rows=rows, notes=notes, tidy=None).in_style(self.style)
        return replace(worded_sheet, tidy=sheet.tidy and self.sheet(sheet.tidy))

    def figure(self, figure: Figure) -> Figure:
        return worded_figure(figure, self.style)

    def message(self, message: Message) -> Message:
        return (message if self.plan.show_ids else for_readers(message)).in_style(self.style)

    def text(self, text: str) -> str:
        """With the chosen decimal mark, and without whatever leads to a person."""
        return worded(text, self.style)

    def _small_rows(self, sheet: Sheet) -> list[bool]:
        hidden = [0 < count < self.fewest for count in sheet.people]
        if sheet.groups and self.ledger:
            for at in sorted(range(len(hidden)), key=lambda at: -sheet.people[at]):
                hidden[at] = hidden[at] or not self.ledger.admits(*sheet.groups[at])
        return hidden

    @cached_property
    def _verdicts(self) -> Verdicts:
        return Verdicts(self.survey, self._subjects, self.fewest)

    @cached_property
    def _subjects(self) -> dict[Analysis, list[Subject]]:
        """An analysis that has yet to run counts too. One that cannot run tells nothing."""
        subjects = {}
        for analysis in self._analyses:
            outcome = self._outcomes.get(analysis)
            if isinstance(outcome, Result):
                subjects[analysis] = [row.about for row in outcome.rows]
            else:
                with suppress(InputError):
                    subjects[analysis] = analysis.subjects(self.survey)
        return subjects
