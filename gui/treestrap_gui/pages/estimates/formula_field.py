"""The form's control for the user's own statistic, and the dialog in which it is written."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from treestrap.analyses.shared.profiles import ColumnProfiles
from treestrap.core.messages import InputError, Message
from treestrap.core.options import Option
from treestrap.data.formulas.spelling import as_survey_spells, written_name
from treestrap.data.formulas.summaries import SUMMARIES, Summaries
from treestrap.data.formulas.syntax import Mistake
from treestrap_gui.pages.data.formula_box import FormulaBox
from treestrap_gui.pages.data.words import column_choices
from treestrap_gui.pages.estimates.fields import Field
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import MARGIN, Choice, button, column, label, row

_EXAMPLES = "mean(revenue)/mean(visits)", "quantile(wait, 0.9)-median(wait)", "mean(age>=18)"


class _SummariesBox(FormulaBox):
    functions = tuple(dict.fromkeys([*SUMMARIES, *FormulaBox.functions]))


class StatisticDialog(QDialog):
    def __init__(self, parent: QWidget, columns: ColumnProfiles, formula: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Your own statistic"))
        self.resize(680, 380)
        self.survey, self.runner = columns.survey, Runner(self)
        self.box, self.verdict = _SummariesBox(self.survey), label()
        self.use = button(tr("Apply"), self.accept, "primary")
        self.use.setDefault(True)
        self.summary, self.column = Choice(tr("Function")), Choice(tr("Column"))
        summaries = {
            "mean": tr("Mean"),
            "median": tr("Median"),
            "quantile": tr("Quantile"),
            "sd": tr("Standard deviation"),
            "var": tr("Variance"),
            "sum": tr("Total"),
            "count": tr("Number of people"),
        }
        self.summary.offer(summaries.items(), "mean")
        names = columns.fitting(Option("", "column", "number"))
        self.column.offer(column_choices(names, self.survey.labels), next(iter(names), None))
        insert = button(tr("Insert"), self._insert)
        insert.setEnabled(bool(names))
        pickers = row(self.summary, self.column, insert, grow=self.column)
        advice = label(tr("Join summaries with + - * / and brackets. For example:"), "muted")
        examples = label("\n".join(_EXAMPLES), "muted")
        buttons = row(None, button(tr("Cancel"), self.reject), self.use)
        parts = pickers, self.box, self.verdict, None, advice, examples, buttons
        self.setLayout(column(*parts, margin=MARGIN))
        self.box.textChanged.connect(self._check)
        self.runner.failed.connect(self._refuse)
        self.finished.connect(self.runner.shut_down)
        self.box.insertPlainText(formula)
        self.box.setFocus()
        self._check()

    @property
    def formula(self) -> str:
        return as_survey_spells(self.survey, self.box.toPlainText().strip())

    def _insert(self) -> None:
        values = [written_name(self.column.value), *SUMMARIES[self.summary.value][1:]]
        self.box.insertPlainText(f"{self.summary.value}({', '.join(values)})")
        self.box.setFocus()

    def _check(self) -> None:
        self.use.setEnabled(False)
        self.box.point_at(0, 0)
        survey, formula = self.survey, self.box.toPlainText()

        def find_fault() -> InputError | None:
            try:
                Summaries(survey, formula)
            except InputError as problem:
                return problem  # the runner would pass on its words, but not its place
            return None

        self.runner.start(in_one_step(find_fault), self._show)

    def _show(self, fault: InputError | None) -> None:
        if isinstance(fault, Mistake):
            self.box.point_at(fault.start, fault.end)
        if fault:
            self._refuse(fault.message)
        else:
            self.verdict.setText("")
            self.use.setEnabled(True)

    def _refuse(self, message: Message) -> None:
        self.verdict.setText(message_text(message))


class FormulaField(Field):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.words = label(role="muted")
        self.arrange(self.words, button(tr("Write the formula…"), self._write))

    def refresh(self) -> None:
        self.words.setText(self.value or "")

    def _write(self) -> None:
        dialog = StatisticDialog(self, self.subject.columns, self.value or "")
        dialog.accepted.connect(lambda: self.edit(dialog.formula))
        dialog.open()
