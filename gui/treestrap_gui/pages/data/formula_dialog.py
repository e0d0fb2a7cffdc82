"""The dialogs in which a formula is built or typed: for a new column, and for a denominator."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QLineEdit, QStackedWidget, QWidget

from treestrap.core.messages import InputError, Message
from treestrap.core.text import in_english
from treestrap.data.formulas.evaluating import computed
from treestrap.data.formulas.spelling import as_survey_spells
from treestrap.data.formulas.syntax import Mistake
from treestrap.data.labels import computed_name
from treestrap.data.steps import (
    Compute,
    CountEmpty,
    CountNegativeTime,
    DeclareMissing,
    DeclareReal,
    LabelStep,
    Rename,
    Replace,
    RowStep,
    SetMarks,
)
from treestrap.data.survey import Survey
from treestrap_gui.pages.data.formula_box import FormulaBox
from treestrap_gui.pages.data.formula_builders import PeriodBuilder, ScoreBuilder, TimeBuilder
from treestrap_gui.pages.data.formula_preview import Outcome, Preview, outcome_of
from treestrap_gui.pages.data.formula_rules import Builder, CategoriesBuilder, ConditionBuilder
from treestrap_gui.pages.data.step_dialog import check_free
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import MARGIN, Item, Tabs, button, column, label, row, scrolling

_HOLD_FROM_THE_START = (
    Rename,
    RowStep,
    LabelStep,
    DeclareMissing,
    DeclareReal,
    Replace,
    SetMarks,
    CountEmpty,
    CountNegativeTime,
)


class FormulaDialog(QDialog):
    is_condition = False

    def __init__(self, parent: QWidget, survey: Survey, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(QSize(860, 600).boundedTo(parent.window().size()))
        self.survey, self.runner = survey, Runner(self)
        self.box, self.outcome = FormulaBox(survey), Preview()
        self.use = button(tr("Apply"), self.accept, "primary")
        self.use.setDefault(True)
        self.box.textChanged.connect(self.preview)
        self.runner.failed.connect(self._fail)
        self.finished.connect(self.runner.shut_down)

    @property
    def formula(self) -> str:
        return as_survey_spells(self.survey, self.box.toPlainText().strip())

    def lay_out(self, *above: Item, grow: QWidget) -> None:
        buttons = row(None, button(tr("Cancel"), self.reject), self.use)
        below = label(tr("Formula")), self.box, self.outcome, buttons
        self.setLayout(column(*above, *below, margin=MARGIN, grow=grow))
        self.preview()

    def new_name(self) -> str:
        """Raises InputError if it cannot be used."""
        return ""

    def write(self, builder: Builder) -> None:
        """The formula never lags behind the choices: while they are incomplete there is none."""
        try:
            self.box.setPlainText(builder.formula())
        except InputError as problem:
            self.box.clear()
            self.runner.cancel()
            self._fail(problem.message)

    def preview(self) -> None:
        self.use.setEnabled(False)
        self.box.point_at(0, 0)
        survey, formula, is_condition = self.survey, self.box.toPlainText(), self.is_condition
        try:
            name = self.new_name()
        except InputError as problem:
            self.runner.cancel()
            self._fail(problem.message)
            return

        def work_out() -> Outcome | InputError:
            try:
                return outcome_of(computed(survey, formula, name or formula, is_condition))
            except InputError as problem:
                return problem  # the runner would pass on its words, but not its place

        self.runner.start(in_one_step(work_out), self._show)

    def _show(self, outcome: Outcome | InputError) -> None:
        if isinstance(outcome, Mistake):
            self.box.point_at(outcome.start, outcome.end)
        if isinstance(outcome, InputError):
            self._fail(outcome.message)
        else:
            self.outcome.show_outcome(outcome)
            self.use.setEnabled(True)

    def _fail(self, message: Message) -> None:
        self.use.setEnabled(False)
        self.outcome.show_outcome(Outcome(message_text(message), []))


class ComputeDialog(FormulaDialog):
    def __init__(self, parent: QWidget, session: Session, survey: Survey, chosen: str = "") -> None:
        """The first rule starts with the `chosen` column."""
        super().__init__(parent, survey, tr("Compute a column"))
        self.session = session
        self.edited: Compute | None = None
        self._usual = self._free_name()
        self.name = QLineEdit(placeholderText=str(self._usual))
        self.name.setAccessibleName(tr("New column"))
        self.builders: dict[str, Builder] = {
            tr("Conditions"): ConditionBuilder(survey, chosen),
            tr("Score from items"): ScoreBuilder(survey),
            tr("Time between dates"): TimeBuilder(survey),
            tr("Week or month"): PeriodBuilder(survey),
            tr("Categories from rules"): CategoriesBuilder(survey, chosen),
        }
        self.tabs, self.stack = Tabs(tr("Way to build it")), QStackedWidget()
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.offer({title: title for title in self.builders})
        for builder in self.builders.values():
            self.stack.addWidget(scrolling(builder))
            builder.changed.connect(self._build)
        self.tabs.chosen.connect(self._show_builder)
        self.name.textEdited.connect(self.preview)
        self.accepted.connect(self._apply)
        naming = row(label(tr("New column"), wrap=False), self.name)
        self.lay_out(naming, self.tabs, self.stack, grow=self.stack)
        self._build()
        self.box.selectAll()  # so that typing replaces it

    def edit(self, step: Compute) -> None:
        """The new formula will take this one's place."""
        self.edited = step
        self.setWindowTitle(tr("Edit the formula"))
        self.name.setText(step.name)
        # The builders know nothing of this formula, and a touch of one would overwrite it.
        for widget in (self.tabs, self.stack):
            widget.hide()
        self.resize(self.width(), self.sizeHint().height())
        self.box.setPlainText(step.formula)
        self.box.moveCursor(QTextCursor.MoveOperation.End)
        self.box.setFocus()

    def _free_name(self) -> str:
        names = (computed_name(number) for number in range(1, len(self.survey.names) + 2))
        return next(name for name in names if in_english(name) not in self.survey.names)

    def _show_builder(self) -> None:
        """A look at another tab must not wipe out a formula that was typed."""
        self.stack.setCurrentIndex(self.tabs.currentIndex())
        if self.box.toPlainText() in ("", self._built):
            self._build()

    def _build(self) -> None:
        self.write(self.builders[self.tabs.value])
        self._built = self.box.toPlainText()

    def new_name(self) -> str:
        name = " ".join(self.name.text().split()) or in_english(self._usual)
        if not self.edited or name != self.edited.name:
            check_free(name, self.session.survey)
        return name

    def _apply(self) -> None:
        step = Compute.on(self.survey.table, self.new_name(), self.formula)
        study, old = self.session.study, self.edited
        if old:
            new = step.changed(name=old.name)
            study = study.changed(steps=[new if each == old else each for each in study.steps])
            self.session.change(study.renamed(old.name, step.name))
        else:
            self.session.change(study.with_steps(step))


def edit_formula(parent: QWidget, session: Session, step: Compute) -> None:
    """The formula sees the columns as they are at its own step."""
    assert session.state
    table, steps = session.state.table, session.study.steps
    at = steps.index(step)
    later = (each for each in steps[at:] if isinstance(each, _HOLD_FROM_THE_START))
    study = session.study.changed(steps=(*steps[:at], *later))

    def show(survey: Survey) -> None:
        runner.deleteLater()
        dialog = ComputeDialog(parent, session, survey)
        dialog.edit(step)
        dialog.open()

    runner = Runner(parent)
    runner.start(in_one_step(lambda: study.prepare(table)), show)


class AmongDialog(FormulaDialog):
    """Once it is accepted, `formula` is the condition."""

    is_condition = True

    def __init__(self, parent: QWidget, survey: Survey, condition: str, chosen: str) -> None:
        super().__init__(parent, survey, tr("Choose the denominator"))
        self.builder = ConditionBuilder(survey, chosen)
        self.builder.unknown.hide()  # either way such people are not in the denominator
        self.builder.changed.connect(self._build)
        hint = tr("Only those for whom this is yes are counted. The weights stay as they are.")
        area = scrolling(self.builder)
        self.box.setPlainText(condition)
        self.lay_out(label(hint, "muted"), area, grow=area)
        if not condition:
            self._build()

    def _build(self) -> None:
        self.write(self.builder)
