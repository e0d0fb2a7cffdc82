"""Join a file, or use a form. Each dialog shows what would happen before anything does."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from treestrap.core.messages import Message, note
from treestrap.core.text import Style, few, quoted
from treestrap.core.work import Work
from treestrap.data.forms.form import Form
from treestrap.data.joins.joining import likely_keys
from treestrap.data.labels import labels_of, language_code
from treestrap.data.readers.read import reading, reading_form
from treestrap.data.readers.source import FormFile, Join, Source
from treestrap.data.round_order import year_in
from treestrap.data.survey import Survey
from treestrap.data.table import Table
from treestrap.project.model import file_name
from treestrap_gui.pages.data.changes import with_form_file, with_joined_file
from treestrap_gui.pages.data.words import column_choices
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

_MOST_SHOWN = 8  # of a form's questions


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
        found = (each.message for each in after.survey.findings if each.message not in known)
        self._say([*found, *self.described(after.survey)])
        self.use.setEnabled(True)

    def described(self, after: Survey) -> Iterator[Message]:
        """What the user would get, beyond what the audit finds."""
        raise NotImplementedError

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
        self.round = self._field(tr("Round that it belongs to"), self._join)
        own = self.before.study.source
        # Rounds may reuse their coupons, so a match does not show which round is meant.
        files = [file_name(each.path) for each in (own, *own.rounds)]
        likely = _same_year(name, files) if own.rounds else 0
        self.round.offer([(None, tr("Choose…")), *enumerate(files)], likely)
        self.fields.setRowVisible(self.round, bool(own.rounds))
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
        for choice in (self.sheet, self.repeats):
            self.fields.setRowVisible(choice, False)
        self.runner.failed.connect(self._ask_about_repeats)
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
        self.own_key.offer(
            column_choices(self.before.table.columns, self.before.survey.labels), keys[0]
        )
        self.their_key.offer(
            column_choices(other.columns, labels_of(other.columns.values())), keys[1]
        )
        self._join()

    def described(self, after: Survey) -> Iterator[Message]:
        new = [name for name in after.table.columns if name not in self.before.survey.table.columns]
        if new:
            yield note("join-columns", "New columns: {columns}.", columns=quoted(new, 12))

    def _ask_about_repeats(self, problem: Message) -> None:
        if problem.code == "join-conflict":
            self.fields.setRowVisible(self.repeats, True)

    def _join(self) -> None:
        if self.round.value is None:
            self.runner.cancel()
            self._wait()
            self._say([note("which-round", "Choose the round that this file belongs to.")])
        elif self.other is not None:
            join = Join(
                source=self.source,
                own_key=self.own_key.value,
                their_key=self.their_key.value,
                repeats=self.repeats.value,
            )
            self._try(with_joined_file(self.before, join, self.other, self.round.value))


def _same_year(name: str, files: list[str]) -> int | None:
    """The place of the one file whose name has the year that this name has."""
    year = year_in(name)
    alike = [at for at, file in enumerate(files) if year and year_in(file) == year]
    return alike[0] if len(alike) == 1 else None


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
        spoken = Style().language
        # English is also what the window falls back on, and so says little of the user.
        own = (each for each in form.languages if language_code(each) == spoken.code != "en")
        offers = [(each, each or tr("Default")) for each in form.languages]
        self.language.offer(offers, next(own, form.languages[0]))
        self.fields.setRowVisible(self.language, len(form.languages) > 1)
        self._apply()

    def described(self, after: Survey) -> Iterator[Message]:
        """A few questions, so that the user can see that it is the right form and language."""
        columns = (
            c for c in after.table.columns.values() if c.notation.label and c.notation.labels
        )
        for each in islice(columns, _MOST_SHOWN):
            yield note(
                "form-question",
                "{name} becomes “{label}”: {choices}.",
                name=each.name,
                label=each.notation.label,
                choices=few(each.notation.order),
            )

    def _apply(self) -> None:
        file = FormFile(path=str(self.path), language=self.language.value)
        self._try(with_form_file(self.before, file))
