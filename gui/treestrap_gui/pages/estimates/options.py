"""The options of one analysis, built from what the catalog says its methods need."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from treestrap.data.rounds import keeps_rounds_apart, rounds_in
from treestrap.methods.catalogue import QUESTIONS, WEIGHTINGS, Input
from treestrap_gui.pages.estimates.columns_field import ColumnsField
from treestrap_gui.pages.estimates.edits import (
    METHODS,
    default,
    edited,
    fitting_methods,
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
from treestrap_gui.pages.estimates.number_fields import NumberField, TargetField
from treestrap_gui.widgets.basics import column, panel

Maker = Callable[[Input, str], Field]
_BY_KIND: dict[str, Maker] = {
    "column": ColumnField,
    "columns": ColumnsField,
    "level": LevelField,
    "number": NumberField,
    "between": BetweenField,
    "choice": ChoiceField,
}


class Options(QWidget):
    """Fields are made once and then kept, so that an edit moves neither focus nor scroll."""

    edited = Signal(object)

    def __init__(self, after: QWidget) -> None:
        """The Tab key comes to the fields from `after`."""
        super().__init__()
        self._after = after
        self._fields: dict[Input, Field] = {}
        self._on_show: tuple[list[Field], ...] = ()
        self._boxes = column(), column()
        self.advanced = QToolButton()
        self.advanced.setText(self.tr("Advanced"))
        self.advanced.setCheckable(True)
        self.advanced.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.advanced.setProperty("role", "disclosure")
        self.advanced.toggled.connect(self._unfold)
        self._methods = panel(self._boxes[1])
        self._unfold(False)
        layout = column(self._boxes[0], self.advanced, self._methods, None)
        layout.setContentsMargins(0, 0, 6, 0)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_subject(self, subject: Subject) -> None:
        self.subject = subject
        wanted = list(self._question_fields()), list(self._method_fields())
        if wanted != self._on_show:
            self._arrange(wanted)
        for field in (*wanted[0], *wanted[1]):
            field.show_subject(subject)

    def edit(self, changes: dict[str, Any]) -> None:
        analysis = edited(self.subject.columns, self.subject.analysis, changes)
        if analysis != self.subject.analysis:
            self.edited.emit(analysis)

    def _unfold(self, is_open: bool) -> None:
        self.advanced.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        self._methods.setVisible(is_open)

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

    def _field(self, given: Input, make: Maker | None = None, explanation: str = "") -> Field:
        if given not in self._fields:
            self._fields[given] = (make or _BY_KIND[given.kind])(given, explanation)
            self._fields[given].edited.connect(self.edit)
        return self._fields[given]

    def _question_fields(self) -> Iterator[Field]:
        analysis, survey = self.subject.analysis, self.subject.columns.survey
        question = QUESTIONS[analysis.statistic]
        yield self._field(Input("statistic", self.tr("Statistic"), "choice"), QuestionField)
        is_idle = {
            "compare": not analysis.between,
            "level": not self.subject.columns.levels(analysis.of) and not analysis.level,
        }
        for given in question.inputs:
            if not is_idle.get(given.field):
                yield self._field(given)
        if analysis.in_round or (
            rounds_in(survey)[1:] and not keeps_rounds_apart(survey, analysis)
        ):
            yield self._field(
                Input("in_round", self.tr("Round"), "choice"),
                RoundField,
                self.tr("The survey round that this analysis is about."),
            )
        if analysis.own_sampling:
            yield self._field(Input("own_sampling", self.tr("Design"), "choice"), OwnDesignField)
        weightings = [entry.name for entry in fitting_methods(survey, analysis, "weights")]
        best = next((name for name in ("ss", "rds2") if name in weightings), None)
        if best and "describes" not in question.gives:
            yield self._field(
                Input(
                    "weights", self.tr("Weight by network size"), "choice", choices=((best, ""),)
                ),
                partial(TickField, on=best),
                WEIGHTINGS[best].explanation,
            )
        yield self._field(
            Input("target", self.tr("Compare with a target"), "number", optional=True),
            TargetField,
            self.tr("A value that matters to you. The result says which side of it the data are."),
        )
        yield self._field(
            Input("confidence", self.tr("Confidence"), "number"),
            partial(NumberField, scale="share"),
            self.tr("How often intervals made this way should hold the true value."),
        )

    def _method_fields(self) -> Iterator[Field]:
        survey = self.subject.columns.survey
        yield from self._method("weights", self.tr("Weights"))
        if survey.design.degree:
            rules = (
                ("median", self.tr("Use the median degree")),
                ("largest", self.tr("Use the largest, as R's RDS does")),
                ("drop", self.tr("Leave the person out")),
            )
            yield self._field(
                Input(
                    "missing_degree", self.tr("Where degree is missing"), "choice", choices=rules
                ),
                explanation=self.tr("Degree is the number of people whom a respondent knows."),
            )
        if survey.forest:
            yield self._field(
                Input("without_seeds", self.tr("Leave out the seeds"), "choice"),
                TickField,
                self.tr("Seeds were picked by the researchers rather than recruited."),
            )
        yield from self._method("resample", self.tr("Resample"))
        yield from self._method("interval", self.tr("Interval"))
        yield self._field(
            Input("replicates", self.tr("Replicates"), "number"),
            explanation=self.tr("How many resamples to draw. More make the limits steadier."),
        )
        yield self._field(
            Input("seed", self.tr("Random seed"), "number"),
            explanation=self.tr("The same seed draws the same resamples, and so the same result."),
        )

    def _method(self, field: str, name: str) -> Iterator[Field]:
        """The choice of method, then what the chosen one asks for and anything else that is set."""
        analysis, inputs = self.subject.analysis, {}
        fitting = fitting_methods(self.subject.columns.survey, analysis, field)
        if fitting or getattr(analysis, field) != "auto":
            yield self._field(Input(field, name, "choice"), MethodField)
        for entry in METHODS[field].values():
            for given in entry.inputs:
                is_set = getattr(analysis, given.field) != default(given.field)
                if entry.name == getattr(analysis, field) or is_set:
                    inputs[given.field] = given
        yield from map(self._field, inputs.values())


def _controls(fields: list[Field]) -> list[QWidget]:
    widgets = [widget for field in fields for widget in field.findChildren(QWidget)]
    takes_tab = Qt.FocusPolicy.TabFocus
    return [w for w in widgets if w.focusPolicy() & takes_tab and w.window() is fields[0].window()]
