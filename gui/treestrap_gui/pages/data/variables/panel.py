"""The selected columns: what they hold, what may be wrong, and the ways to change them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from treestrap.core.messages import Message
from treestrap.core.text import few, in_english
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import NOT_ASKED
from treestrap.data.columns.ticks import marks_of, question_of
from treestrap.data.labels import COMBINED_NAME
from treestrap.data.steps import Combine, Compute
from treestrap_gui.pages.data.categories import CategoriesDialog
from treestrap_gui.pages.data.changes import remedies
from treestrap_gui.pages.data.formula_dialog import edit_formula
from treestrap_gui.pages.data.new_columns import BandDialog, ConditionDialog
from treestrap_gui.pages.data.variables.answers import AnswersDialog
from treestrap_gui.pages.data.variables.edits import declared_missing, not_asked_steps
from treestrap_gui.pages.data.variables.fields import ColumnFields
from treestrap_gui.pages.data.variables.summary import summary_of
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, label, row
from treestrap_gui.widgets.labelled import answer_text
from treestrap_gui.widgets.messages import MessageList

_MOST_LISTED = 10


class ColumnPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.fields = session, ColumnFields(session)
        self.positions = [0]
        self.heading = label(role="heading")
        self.description, self.summary = label(role="muted"), label(role="decision")
        self.messages = MessageList(partial(remedies, session))
        self.formula = button(tr("Edit the formula…"), self._edit_formula, "link")
        self.answers = button(tr("Label or order the answers…"), self._label_answers, "link")
        self.categories = button(tr("Merge categories…"), self._recode, "link")
        self.band = button(tr("Band this number…"), self._band, "link")
        self.yes_no = button(tr("Make a yes/no column…"), self._make_yes_no, "link")
        self.combine = button(tr("Combine as multiple choice"), self._combine, "link")
        self.skipped = button(tr("Count “not asked” as no"), self._count_skipped, "link")
        links = (self.formula, self.answers, self.categories, self.band, self.yes_no)
        tools = column(*(row(tool, None) for tool in (*links, self.combine, self.skipped)))
        tools.setSpacing(2)
        self.body = QWidget()
        said = (self.description, self.summary, self.messages)
        self.body.setLayout(column(self.fields, tools, *said))
        self.setLayout(column(self.heading, self.body, None))
        self.fields.refused.connect(self._refuse)
        self.messages.rows_wanted.connect(session.rows_wanted)

    @property
    def columns(self) -> list[Column]:
        everything = list(self.session.survey.table.columns.values())
        return [everything[at] for at in self.positions if at < len(everything)]

    def choose(self, positions: list[int]) -> None:
        self.fields.finish_typing()  # for the columns that it was meant for
        self.positions = positions

    def refresh(self) -> None:
        columns = self.columns
        is_one = len(columns) == 1
        count = tr("Columns selected: {0}", len(columns))
        self.heading.setText(count if columns else tr("Select one or more columns."))
        self.heading.setVisible(not is_one)
        self.body.setVisible(bool(columns))
        if not columns:
            return
        first = columns[0]
        self.fields.show_columns(columns)
        self.description.setText(self._description(first) if is_one else "")
        self.description.setVisible(bool(self.description.text()))
        self.summary.setText(self._summary(first) if is_one else few(self.fields.names, 12))
        doubts = (doubt.message for doubt in first.doubts if doubt.use == "any")
        self.messages.show_messages([*doubts, *first.messages] if is_one else [])
        self.formula.setVisible(is_one and self._formula(first) is not None)
        self.answers.setVisible(all(each.has_categories or each.options for each in columns))
        self.categories.setVisible(is_one and first.has_categories)
        self.band.setVisible(is_one and first.kind == "number")
        self.yes_no.setVisible(is_one)
        self.combine.setVisible(not is_one and all(marks_of(c) is not None for c in columns))
        self.skipped.setVisible(not is_one and bool(not_asked_steps(columns)))

    def _formula(self, chosen: Column) -> Compute | None:
        steps = (step for step in self.session.study.steps if isinstance(step, Compute))
        return next((step for step in steps if step.name == chosen.name), None)

    def _description(self, chosen: Column) -> str:
        if step := self._formula(chosen):
            return f"= {step.formula}"
        own = [*declared_missing(self.session.study, [chosen.name]), NOT_ASKED]
        by_file = [code for code in chosen.notation.missing if code not in own]
        return tr("The file declares {0} missing.", few(by_file)) if by_file else ""

    def _summary(self, chosen: Column) -> str:
        summary, style = summary_of(chosen), self.session.style
        lines = [tr("Values: {0}. Missing: {1}.", summary.known, summary.missing), summary.extent]
        for level, count in summary.answers[:_MOST_LISTED]:
            lines.append(tr("{0}: {1}", answer_text(chosen.name, level, style)[:40], count))
        if len(summary.answers) > _MOST_LISTED:
            lines.append("…")
        return "\n".join(filter(None, lines))

    def _refuse(self, message: Message) -> None:
        self.messages.show_messages([message])

    def _edit_formula(self) -> None:
        if step := self._formula(self.columns[0]):
            edit_formula(self, self.session, step)

    def _label_answers(self) -> None:
        AnswersDialog(self, self.session, self.columns, self.fields.language.value).open()

    def _recode(self) -> None:
        CategoriesDialog(self, self.session, self.columns[0].name).open()

    def _band(self) -> None:
        BandDialog(self, self.session, self.columns[0].name).open()

    def _make_yes_no(self) -> None:
        ConditionDialog(self, self.session, self.columns[0].name, False).open()

    def _combine(self) -> None:
        names = self.fields.names
        name = question_of(names)[0] or in_english(COMBINED_NAME)
        while name in self.session.survey.names:
            name += "_"
        self.session.change(self.session.study.with_steps(Combine(name=name, columns=tuple(names))))

    def _count_skipped(self) -> None:
        self.session.change(self.session.study.with_readings(*not_asked_steps(self.columns)))
