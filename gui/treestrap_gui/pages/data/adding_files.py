"""Join a file, or use a form. Each dialog shows what would happen before anything does."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from treestrap.core.messages import Message
from treestrap.core.work import Work
from treestrap.data.forms.form import Form
from treestrap.data.joins.joining import likely_keys
from treestrap.data.readers.read import reading, reading_form
from treestrap.data.readers.source import FormFile, Join, Source
from treestrap.data.table import Table
from treestrap_gui.pages.data.changes import with_form_file, with_joined_file
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session, State
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import (
    MARGIN,
    Choice,
    button,
    column,
    label,
    panel,
    row,
    scrolling,
)
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.progress import ProgressLine


class _AddingDialog(QDialog):
    def __init__(
        self, parent: QWidget, session: Session, title: str, action: str, hint: str
    ) -> None:
        super().__init__(parent)
        assert session.state
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(QSize(680, 480).boundedTo(parent.size()))
        self.session, self.before = session, session.state
        self.after: State | None = None
        self.runner, self.fields, self.messages = Runner(self), QFormLayout(), MessageList()
        self.use = button(action, self.accept, "primary")
        self.use.setDefault(True)
        said = scrolling(panel(column(self.messages, None)))
        buttons = row(None, button(tr("Cancel"), self.reject), self.use)
        parts = (label(hint, "muted"), self.fields, said, ProgressLine(self.runner), buttons)
        self.setLayout(column(*parts, margin=MARGIN, grow=said))
        self.runner.failed.connect(lambda message: self._say([message]))
        self.finished.connect(self.runner.shut_down)

    def accept(self) -> None:
        if self.after:
            self.session.commit(self.after)
            super().accept()

    def _field(self, name: str, chosen: Callable[[], None]) -> Choice:
        choice = Choice(name)
        choice.activated.connect(lambda: chosen())
        self.fields.addRow(name, choice)
        return choice

    def _wait(self) -> None:
        self.after = None
        self.use.setEnabled(False)

    def _try(self, work: Work[State]) -> None:
        self._wait()
        self.runner.start(work, self._show)

    def _show(self, after: State) -> None:
        self.after = after
        known = {finding.message for finding in self.before.survey.findings}
        self._say([each.message for each in after.survey.findings if each.message not in known])
        self.use.setEnabled(True)

    def _say(self, messages: list[Message]) -> None:
        self.messages.show_messages(replace(message, rows=()) for message in messages)


class JoinDialog(_AddingDialog):
    def __init__(self, parent: QWidget, session: Session, source: Source) -> None:
        name = Path(source.path).name
        hint = tr(
            "The columns of {0} are added to the rows of {1} that have the same key. No row is "
            "added or removed.",
            name,
            session.survey.table.name,
        )
        super().__init__(parent, session, tr("Join {0}", name), tr("Join"), hint)
        self.source = source
        self.other: Table | None = None
        self.sheet = self._field(tr("Sheet"), self._read)
        self.own_key = self._field(tr("Key in the data"), self._join)
        self.their_key = self._field(tr("Key in the joined file"), self._join)
        self.repeats = self._field(tr("If rows differ for one key"), self._join)
        self.repeats.offer(
            [
                (None, tr("Do not join")),
                ("first", tr("Take the first")),
                ("last", tr("Take the last")),
                ("none", tr("Take none of them")),
            ]
        )
        self.fields.setRowVisible(self.sheet, False)
        self._read()

    def _read(self) -> None:
        def work() -> Work[tuple[Table, tuple[str, str]]]:
            other = yield from reading(self.source)
            return other, likely_keys(self.before.table, other)

        self.source, self.other = self.source.changed(sheet=self.sheet.value), None
        self._wait()
        self.runner.start(work(), lambda found: self._offer(*found))

    def _offer(self, other: Table, keys: tuple[str, str]) -> None:
        self.other = other
        self.sheet.offer([(name, name) for name in other.sheets], other.understood.sheet)
        self.fields.setRowVisible(self.sheet, len(other.sheets) > 1)
        self.own_key.offer([(name, name) for name in self.before.table.columns], keys[0])
        self.their_key.offer([(name, name) for name in other.columns], keys[1])
        self._join()

    def _join(self) -> None:
        if self.other is not None:
            join = Join(
                source=self.source,
                own_key=self.own_key.value,
                their_key=self.their_key.value,
                repeats=self.repeats.value,
            )
            self._try(with_joined_file(self.before, join, self.other))


class FormDialog(_AddingDialog):
    def __init__(self, parent: QWidget, session: Session, path: Path) -> None:
        hint = tr(
            "The form gives the columns their types and labels, puts the answers in order, and "
            "tells “not asked” from “not answered”."
        )
        super().__init__(parent, session, tr("Use {0}", path.name), tr("Use the form"), hint)
        self.path = path.absolute()
        self.language = self._field(tr("Language of the labels"), self._apply)
        self.fields.setRowVisible(self.language, False)
        self._wait()
        self.runner.start(reading_form(self.path), self._offer)

    def _offer(self, form: Form) -> None:
        self.language.offer([(each, each or tr("Default")) for each in form.languages])
        self.fields.setRowVisible(self.language, len(form.languages) > 1)
        self._apply()

    def _apply(self) -> None:
        file = FormFile(path=str(self.path), language=self.language.value)
        self._try(with_form_file(self.before, file))
