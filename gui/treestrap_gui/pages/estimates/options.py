"""The options of one analysis, built from what the catalog says its methods need."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.entries import OfEntries
from treestrap.analyses.shared.scope import keeps_rounds_apart
from treestrap.core.options import Option
from treestrap.data.rounds import rounds_in
from treestrap.methods.bootstrap.choices import METHODS, facts
from treestrap.methods.catalogue import WEIGHTINGS
from treestrap_gui.pages.estimates.against_field import AgainstField
from treestrap_gui.pages.estimates.among_fields import AmongField
from treestrap_gui.pages.estimates.columns_field import ColumnsField
from treestrap_gui.pages.estimates.edits import (
    default,
    edited,
    fitting_methods,
    is_comparing,
)
from treestrap_gui.pages.estimates.fields import (
    BetweenField,
    ChoiceField,
    ColumnField,
    Field,
    LevelField,
    MethodField,
    OwnDesignField,
    QuestionField,
    RoundField,
    Subject,
    TickField,
)
from treestrap_gui.pages.estimates.formula_field import FormulaField
from treestrap_gui.pages.estimates.indicator_editor import EntriesField
from treestrap_gui.pages.estimates.number_fields import NumberField, TargetField
from treestrap_gui.text import tr
from treestrap_gui.widgets.arranging import Disclosure
from treestrap_gui.widgets.basics import column, panel

Maker = Callable[[Option, str], Field]
_BY_KIND: dict[str, Maker] = {
    "column": ColumnField,
    "columns": ColumnsField,
    "level": LevelField,
    "number": NumberField,
    "between": BetweenField,
    "against": AgainstField,
    "choice": ChoiceField,
    "formula": FormulaField,
}


class Options(QWidget):
    """Fields are made once and then kept, so that an edit moves neither focus nor scroll."""

    edited = Signal(object)

    def __init__(self, after: QWidget) -> None:
        """The Tab key comes to the fields from `after`."""
        super().__init__()
        self._after = after
        self._fields: dict[Option, Field] = {}
        self._on_show: tuple[list[Field], ...] = ()
        self._boxes = column(), column()
        self._methods = panel(self._boxes[1])
        self.advanced = Disclosure(tr("Advanced"), self._methods)
        layout = column(self._boxes[0], self.advanced, self._methods, None)
        layout.setContentsMargins(0, 0, 6, 0)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_subject(self, subject: Subject) -> None:
        self.subject = subject
        wanted = list(self._question_fields()), list(self._method_fields())
        self.advanced.setVisible(bool(wanted[1]))
        if wanted != self._on_show:
            self._arrange(wanted)
        for field in (*wanted[0], *wanted[1]):
            field.show_subject(subject)

    def edit(self, changes: dict[str, Any]) -> None:
        analysis = edited(self.subject.columns, self.subject.analysis, changes)
        if analysis != self.subject.analysis:
            self.edited.emit(analysis)

    def _arrange(self, wanted: tuple[list[Field], ...]) -> None:
        self._on_show = wanted
        for field in self._fields.values():
            if not any(field in fields for fields in wanted):
                field.hide()
        for box, fields in zip(self._boxes, wanted, strict=True):
            for place, field in enumerate(fields):
                box.insertWidget(place, field)
                field.show()
        controls = [*_controls(wanted[0]), self.advanced, *_controls(wanted[1])]
        for first, second in pairwise([self._after, *controls]):
            QWidget.setTabOrder(first, second)

    def _field(self, given: Option, make: Maker | None = None, explanation: str = "") -> Field:
        if given not in self._fields:
            self._fields[given] = (make or _BY_KIND[given.kind])(given, explanation)
            self._fields[given].edited.connect(self.edit)
        return self._fields[given]

    def _question_fields(self) -> Iterator[Field]:
        analysis, survey = self.subject.analysis, self.subject.columns.survey
        yield self._field(Option(tr("Statistic"), "choice", field="statistic"), QuestionField)
        is_idle = {
            "compare": not is_comparing(analysis),
            "level": not self.subject.columns.levels(analysis.get("of"))
            and not analysis.get("level"),
            "on": bool(analysis.get("typed")),
        }
        for given in analysis.inputs().values():
            is_set = getattr(analysis, given.field) != default(analysis, given.field)
            if not is_idle.get(given.field) and (is_set or facts(survey).issuperset(given.needs)):
                yield self._field(given)
            if isinstance(analysis, OfEntries) and given.field == analysis.listing:
                yield self._field(
                    Option(tr("Rows"), "choice", field="row_labels"),
                    EntriesField,
                    tr("Their order, labels and other choices."),
                )
        rests_on_people = not analysis.get("typed") and analysis.statistic != "consensus"
        if rests_on_people or analysis.among:
            yield self._field(
                Option(tr("Among"), "choice", field="among"),
                AmongField,
                tr("The denominator, such as those who tested positive."),
            )
        if analysis.in_round or (
            rounds_in(survey)[1:] and not keeps_rounds_apart(survey, analysis)
        ):
            yield self._field(
                Option(tr("Round"), "choice", field="in_round"),
                RoundField,
                tr("The survey round that this analysis is about."),
            )
        if analysis.get("own_sampling"):
            yield self._field(Option(tr("Design"), "choice", field="own_sampling"), OwnDesignField)
        is_model = isinstance(analysis, Bootstrapped) and "describes" not in analysis.traits
        weightings = self._fitting("weights") if is_model else []
        best = next((name for name in ("ss", "rds2") if name in weightings), None)
        if best:
            yield self._field(
                Option(
                    tr("Weight by network size"), "choice", field="weights", choices=((best, ""),)
                ),
                partial(TickField, on=best),
                WEIGHTINGS[best].explanation,
            )
        yield self._field(
            Option(tr("Compare with a target"), "number", field="target", optional=True),
            TargetField,
            tr("A value that matters to you. The result says which side of it the data are."),
        )
        yield self._field(
            Option(tr("Confidence"), "number", field="confidence"),
            partial(NumberField, scale="share"),
            tr("How often intervals made this way should hold the true value."),
        )

    def _method_fields(self) -> Iterator[Field]:
        survey = self.subject.columns.survey
        if not isinstance(self.subject.analysis, Bootstrapped):
            return
        yield from self._method("weights", tr("Weights"))
        if survey.design.degree:
            rules = (
                ("median", tr("Use the median degree")),
                ("largest", tr("Use the largest, as R's RDS does")),
                ("drop", tr("Leave the person out")),
            )
            yield self._field(
                Option(
                    tr("Where degree is missing"), "choice", field="missing_degree", choices=rules
                ),
                explanation=tr("Degree is the number of people whom a respondent knows."),
            )
        if survey.forest:
            yield self._field(
                Option(tr("Leave out the seeds"), "choice", field="without_seeds"),
                TickField,
                tr("Seeds were picked by the researchers rather than recruited."),
            )
        yield from self._method("resample", tr("Resample"))
        yield from self._method("interval", tr("Interval"))
        yield self._field(
            Option(tr("Replicates"), "number", field="replicates"),
            explanation=tr("How many resamples to draw. More make the limits steadier."),
        )
        yield self._field(
            Option(tr("Random seed"), "number", field="seed"),
            explanation=tr("The same seed draws the same resamples, and so the same result."),
        )

    def _fitting(self, field: str) -> list[str]:
        survey, analysis = self.subject.columns.survey, self.subject.analysis
        assert isinstance(analysis, Bootstrapped)
        return [entry.name for entry in fitting_methods(survey, analysis, field)]

    def _method(self, field: str, name: str) -> Iterator[Field]:
        """The choice of method, then what the chosen one asks for and anything else that is set."""
        analysis, inputs = self.subject.analysis, {}
        if self._fitting(field) or getattr(analysis, field) != "auto":
            yield self._field(Option(name, "choice", field=field), MethodField)
        for entry in METHODS[field].values():
            for given in entry.inputs:
                is_set = getattr(analysis, given.field) != default(analysis, given.field)
                if entry.name == getattr(analysis, field) or is_set:
                    inputs[given.field] = given
        yield from map(self._field, inputs.values())


def _controls(fields: list[Field]) -> list[QWidget]:
    widgets = [widget for field in fields for widget in field.findChildren(QWidget)]
    takes_tab = Qt.FocusPolicy.TabFocus
    return [w for w in widgets if w.focusPolicy() & takes_tab and w.window() is fields[0].window()]
