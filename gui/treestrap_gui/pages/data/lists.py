"""The audit's findings and the recorded steps."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from treestrap.core.messages import Message
from treestrap.core.text import Style, worded
from treestrap.data.readers.source import Source
from treestrap.data.steps import BaseStep, Compute, LabelStep, Rename
from treestrap.data.survey import Survey
from treestrap.output.tables.findings import findings_sheet
from treestrap.project.model import file_name
from treestrap.study.study import Study
from treestrap_gui.pages.data.changes import read_anew, remedies
from treestrap_gui.pages.data.formula_dialog import edit_formula
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, empty, label, panel, row
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.messages import MessageList

_MOST_STEPS_SHOWN = 100


def findings_of(survey: Survey) -> list[Message]:
    """The audit, without what the To settle list has."""
    asked = {doubt.message for doubt in survey.open_doubts}
    return [message for message in survey.audit if message not in asked]


def listed_steps(study: Study) -> list[tuple[int, BaseStep]]:
    """With their positions. Labels are seen under Columns, and would bury the others here."""
    return [(at, step) for at, step in enumerate(study.steps) if not isinstance(step, LabelStep)]


class FindingsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.all_clear = label(tr("The checks found nothing to report."), "decision")
        self.messages = MessageList(partial(remedies, session))
        self.messages.rows_wanted.connect(session.rows_wanted)
        self.export = ExportButtons(lambda: findings_sheet(session.survey))
        hint = label(tr("A sheet for the field team, with respondents' IDs:"), "hint")
        self.sending = panel(column(hint, row(self.export, None)))
        self.setLayout(column(self.all_clear, self.messages, self.sending, None))

    def refresh(self) -> None:
        found = findings_of(self.session.survey)
        self.messages.show_messages(found)
        self.all_clear.setVisible(not found)
        self.sending.setVisible(bool(self.session.survey.audit))


class StepsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.steps = column()
        self.undo = button(tr("Undo"), session.undo, "link", "undo")
        self.redo = button(tr("Redo"), session.redo, "link", "redo")
        hint = tr(
            "Each change is recorded here, and is applied again if you replace the data. The file "
            "itself is never changed. Double-click a cell to correct it; click a column's heading "
            "to change the column."
        )
        buttons = row(self.undo, self.redo, None)
        self.setLayout(column(buttons, self.steps, label(hint, "muted"), None))

    def refresh(self) -> None:
        self.undo.setEnabled(self.session.can_undo)
        self.redo.setEnabled(self.session.can_redo)
        empty(self.steps)
        self._list_files(self.session.study.source)
        steps = list(enumerate(listed_steps(self.session.study), 1))
        for number, (at, step) in steps[-_MOST_STEPS_SHOWN:]:
            style = Style() if isinstance(step, Rename) else self.session.style
            text = f"{number}. {worded(step.summary.text, style)}"
            line = self._add(text, tr("Remove step {0}", number), partial(self._remove, at))
            if isinstance(step, Compute):
                edit = button(tr("Edit…"), partial(edit_formula, self, self.session, step), "link")
                edit.setAccessibleName(tr("Edit step {0}", number))
                line.insertWidget(1, edit)

    def _list_files(self, source: Source) -> None:
        if source.form:
            text = tr("Use the form {0}", file_name(source.form.path))
            self._add(text, tr("Remove the form"), partial(self._read, source.changed(form=None)))
        for at, round in enumerate((source, *source.rounds)):
            own = file_name(round.path)
            if at:
                others = source.changed(rounds=source.rounds[: at - 1] + source.rounds[at:])
                text = tr("Add the round {0}", own)
                self._add(text, tr("Remove {0}", own), partial(self._read, others))
            for join in round.joins:
                name, without = file_name(join.source.path), source.without_join(join, at)
                text = tr("Join {0} to {1} by “{2}”", name, own or tr("the data"), join.own_key)
                self._add(text, tr("Remove {0}", name), partial(self._read, without))

    def _add(self, words: str, removal: str, action: Callable[[], None]) -> QHBoxLayout:
        text, remove = label(words), button("", action, "link", "remove")
        remove.setAccessibleName(removal)
        remove.setToolTip(tr("Remove this step"))
        line = row(text, remove, margin=6, grow=text)
        self.steps.addWidget(panel(line, "card"))
        return line

    def _read(self, source: Source) -> None:
        assert self.session.state
        self.session.runner.start(read_anew(self.session.state, source), self.session.commit)

    def _remove(self, position: int) -> None:
        self.session.change(self.session.study.without_step(position))
