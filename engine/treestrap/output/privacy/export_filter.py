"""Make results, tables, figures and words fit to leave the program.

Small groups and identifiers are withheld here, and numbers take the chosen decimal mark.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from treestrap.core.figure import Axis, Figure, Layer, Rule
from treestrap.core.messages import PRIVATE_VALUES, Message
from treestrap.core.sheet import Sheet
from treestrap.data.survey import RECRUITER, Survey
from treestrap.data.table import find_name
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.request import Analysis
from treestrap.output.privacy.discretion import (
    NAMES_PEOPLE,
    WITHHELD,
    Verdicts,
    discreet,
    without_anyone,
    without_rows,
)
from treestrap.output.privacy.irregularities import for_readers, without_records
from treestrap.output.privacy.ledger import Ledger
from treestrap.output.report.decimal_comma import DecimalComma
from treestrap.study.report_plan import ReportPlan

FEWEST_PEOPLE = 5


class ExportFilter:
    def __init__(self, survey: Survey, plan: ReportPlan, analyses: Sequence[Analysis] = ()) -> None:
        """The study's `analyses` tell which totals a reader may come to know."""
        self.survey, self.plan, self.decimal = survey, plan, plan.decimal
        guarded = survey.design.has_links and not plan.show_small_groups
        self.fewest = FEWEST_PEOPLE if guarded else 0
        self._analyses = [each for each in analyses if not self.names_people(each)]

    @cached_property
    def ledger(self) -> Ledger | None:
        """What has gone out: the study's analyses, then each other table or figure in its turn."""
        return self._verdicts.ledger if self.fewest else None

    def withheld(self, result: Result) -> list[bool]:
        """Which of the result's rows stay in, for whatever reason."""
        analysis = result.analysis
        if self.names_people(analysis) or not self.fewest:
            return [self.names_people(analysis)] * len(result.rows)
        if analysis in self._analyses:
            return self._verdicts.withheld(result)
        return Verdicts(self.survey, [*self._analyses, analysis], self.fewest).withheld(result)

    def identifies(self, column: str | None) -> bool:
        """Whether the column's values are IDs or coupon codes that must stay in."""
        if not column or self.plan.show_ids:
            return False
        # A column may be asked for in other capitals than the file's.
        return bool(find_name(column.replace(RECRUITER, ""), self.survey.design.identifiers))

    def names_people(self, analysis: Analysis) -> bool:
        """Whether the analysis's rows would be labelled with such values."""
        grouping = [analysis.by, *(analysis.between or ())[:1], *analysis.breakdowns]
        grouping.append(self.survey.design.sampling_for(analysis).strata)  # warnings name them
        answers = [analysis.of, *analysis.indicators, *"*".join(analysis.on).split("*")]
        return any(map(self.identifies, grouping + answers))

    def result(self, result: Result) -> Result:
        """Whatever is made from this result can say nothing of what is withheld."""
        if self.names_people(result.analysis):
            return without_anyone(result)
        return without_rows(result, hidden) if any(hidden := self.withheld(result)) else result

    def sheet(self, sheet: Sheet) -> Sheet:
        result, rows, notes, naming = sheet.result, sheet.rows, sheet.notes, sheet.naming
        if result and self.names_people(result.analysis):
            return Sheet(WITHHELD, [WITHHELD], [], [NAMES_PEOPLE])
        hidden = self.withheld(result) if result else self._small_rows(sheet)
        if any(hidden):
            notes = discreet(notes, hidden, result.rows if result else ())
            blank = [WITHHELD, *[None] * (len(sheet.header) - naming - 1)]
            rows = [
                [*row[:naming], *blank] if hide else row
                for row, hide in zip(rows, hidden, strict=True)
            ]
        if self.decimal != ".":
            rows = [[self.text(c) if isinstance(c, str) else c for c in row] for row in rows]
        return Sheet(
            self.text(sheet.title),
            [self.text(name) for name in sheet.header],
            rows,
            [self.message(message) for message in notes],
            decimal=self.decimal,
            intervals=[(at, self.text(name)) for at, name in sheet.intervals],
            workings=sheet.workings,
        )

    def figure(self, figure: Figure) -> Figure:
        layers = [self._layer(layer) for layer in figure.layers]
        x, y = self._axis(figure.x), self._axis(figure.y)
        return replace(figure, title=self.text(figure.title), layers=layers, x=x, y=y)

    def message(self, message: Message) -> Message:
        def written(name: str, value: str) -> str:
            if name not in PRIVATE_VALUES:
                return self.text(value)
            return value if self.plan.show_ids else f"({WITHHELD})"

        message = message if self.plan.show_ids else without_records(for_readers(message))
        values = {name: written(name, value) for name, value in message.values.items()}
        text = self.text(message.template).format(**values)
        return replace(message, template="{text}", values={"text": text})

    def text(self, text: str) -> str:
        """The engine's words with the chosen decimal mark."""
        return text if self.decimal == "." else self._comma(text)

    def _small_rows(self, sheet: Sheet) -> list[bool]:
        hidden = [0 < count < self.fewest for count in sheet.people]
        if sheet.groups and self.ledger:
            for at in sorted(range(len(hidden)), key=lambda at: -sheet.people[at]):
                hidden[at] = hidden[at] or not self.ledger.admits(*sheet.groups[at])
        return hidden

    def _layer(self, layer: Layer) -> Layer:
        layer = replace(layer, label=layer.label and self.text(layer.label))
        return replace(layer, text=self.text(layer.text)) if isinstance(layer, Rule) else layer

    def _axis(self, axis: Axis) -> Axis:
        ticks = axis.ticks and [(at, self.text(text)) for at, text in axis.ticks]
        return replace(axis, label=self.text(axis.label), ticks=ticks)

    @cached_property
    def _verdicts(self) -> Verdicts:
        return Verdicts(self.survey, self._analyses, self.fewest)

    @cached_property
    def _comma(self) -> DecimalComma:
        return DecimalComma(self.survey)
