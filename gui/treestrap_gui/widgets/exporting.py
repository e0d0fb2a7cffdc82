"""The Copy and Export buttons of a table or a figure, and the file dialogs."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from treestrap.core.figure import Figure
from treestrap.core.messages import InputError, Message
from treestrap.core.sheet import Sheet
from treestrap.output.figures.trees import RECOGNISABLE, TreeFigure
from treestrap.output.privacy.discretion import SMALL_GROUPS
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.writers.files import spare_inputs
from treestrap.output.writers.pictures import render, save_figure
from treestrap.output.writers.tables import as_csv, as_html, save_sheet
from treestrap_gui import settings
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import button, label, row


def ask_where(parent: QWidget, name: str, formats: dict[str, str]) -> Path | None:
    """`formats` maps each suffix to its name. The dialog itself asks before overwriting."""
    filters = {f"{text} (*.{suffix})": suffix for suffix, text in formats.items()}
    dialog = QFileDialog(parent, tr("Save as"), settings.last_folder())
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(re.sub(r"[^\w-]+", " ", name).strip()[:80])
    path = _chosen(dialog)
    if path and path.suffix.lower().removeprefix(".") not in formats:
        # To Qt, "study v1.2" has a suffix already.
        suffix = filters.get(dialog.selectedNameFilter(), next(iter(formats)))
        path = path.with_name(f"{path.name}.{suffix}")
        if path.exists() and not _is_input(parent, path) and not _may_replace(parent, path):
            return None
    return None if path and _is_input(parent, path) else path


def session_of(widget: QWidget) -> Session:
    owner: Any = widget
    while not (session := owner.findChild(Session)):
        owner = owner.parent()
    assert isinstance(session, Session)
    return session


def _is_input(parent: QWidget, path: Path) -> bool:
    """Says so at the top of the window, if it is."""
    session = session_of(parent)
    try:
        spare_inputs(path, session.input_files)
    except InputError as problem:
        session.refused.emit(problem.message)
        return True
    return False


def _may_replace(parent: QWidget, path: Path) -> bool:
    question = tr("{0} exists already. Replace it?", path.name)
    answers = QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Treestrap", question, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(QMessageBox.StandardButton.No)
    is_agreed = box.exec() == QMessageBox.StandardButton.Yes
    box.deleteLater()
    return is_agreed


def ask_which(parent: QWidget, title: str, kinds: str) -> Path | None:
    """`kinds` is a name filter, as Qt writes it."""
    dialog = QFileDialog(parent, title, settings.last_folder(), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent, title, settings.last_folder())
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _chosen(dialog)


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        settings.remember("folder", str(path.parent))
    return path


class ExportButtons(QWidget):
    """What they send out follows the report's choices on privacy and the decimal mark."""

    def __init__(self, content: Callable[[], Sheet | Figure]) -> None:
        super().__init__()
        self.content, self.runner = content, Runner(self)
        self.status = label(role="muted")
        self.copy = button(tr("Copy"), self._copy, "link", "copy")
        self.export = button(tr("Export…"), self._export, "link", "export")
        self.setLayout(row(self.status, self.copy, self.export))
        self.runner.failed.connect(self._fail)

    def changeEvent(self, event: QEvent) -> None:
        if not self.isEnabled():  # "Copied" must not stand beside what comes next
            self.status.clear()
        super().changeEvent(event)

    def _copy(self) -> None:
        content, export_filter = self.content(), self._outgoing()
        if isinstance(content, Figure):
            work = in_one_step(
                lambda: render(export_filter.figure(content), "png", export_filter.decimal)
            )
            self.runner.start(work, lambda png: self._copy_picture(content, png))
        else:
            self.runner.start(in_one_step(lambda: export_filter.sheet(content)), self._copy_sheet)

    def _copy_sheet(self, sheet: Sheet) -> None:
        data = QMimeData()
        data.setHtml(as_html(sheet))
        data.setText(as_csv(sheet, "\t"))
        QApplication.clipboard().setMimeData(data)
        self._say(tr("Copied"), sheet)

    def _copy_picture(self, figure: Figure, png: bytes) -> None:
        QApplication.clipboard().setImage(QImage.fromData(png))
        self._say(tr("Copied"), figure)

    def _export(self) -> None:
        content, export_filter = self.content(), self._outgoing()
        if isinstance(content, Figure):
            formats = {"png": tr("PNG picture"), "svg": "SVG", "pdf": "PDF"}
        else:
            formats = {"xlsx": "Excel", "csv": "CSV"}
        if path := ask_where(self, content.title, formats):
            self.status.setText(tr("Saving…"))
            work = in_one_step(lambda: _save(content, export_filter, path))
            self.runner.start(work, lambda saved: self._say(tr("Saved"), saved))

    def _say(self, done: str, content: Sheet | Figure) -> None:
        self.status.setText(". ".join([done, *self._reminders(content)]))

    def _reminders(self, content: Sheet | Figure) -> list[str]:
        if isinstance(content, TreeFigure) and content.shows_answers:
            return [message_text(RECOGNISABLE)]
        if isinstance(content, Sheet) and any(n.code == SMALL_GROUPS.code for n in content.notes):
            return [tr("Some rows are withheld to protect small groups; see the Report page.")]
        return []

    def _outgoing(self) -> ExportFilter:
        return session_of(self).export_filter

    def _fail(self, message: Message) -> None:
        self.status.setText(message_text(message))


def _save(content: Sheet | Figure, export_filter: ExportFilter, path: Path) -> Sheet | Figure:
    """Returns what was written."""
    if isinstance(content, Figure):
        save_figure(export_filter.figure(content), path, export_filter.decimal)
        return content
    sheet = export_filter.sheet(content)
    save_sheet(sheet, path)
    return sheet
