"""The Copy and Export buttons of a table or a figure."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from treestrap.export.pictures import render, save_figure
from treestrap.export.tables import as_csv, as_html, save_sheet
from treestrap.figures.figure import Figure
from treestrap.messages import Message
from treestrap.presentation.sheet import Sheet
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.text import message_text
from treestrap_gui.widgets.basics import button, label, row


def ask_where(parent: QWidget, name: str, formats: dict[str, str]) -> Path | None:
    """`formats` maps each suffix to its name. The dialog itself asks before overwriting."""
    filters = {f"{text} (*.{suffix})": suffix for suffix, text in formats.items()}
    dialog = QFileDialog(parent, parent.tr("Save as"))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(re.sub(r"[^\w-]+", " ", name).strip())
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


class ExportButtons(QWidget):
    def __init__(self, content: Callable[[], Sheet | Figure]) -> None:
        super().__init__()
        self.content, self.runner = content, Runner(self)
        self.status = label(role="muted")
        self.copy = button(self.tr("Copy"), self._copy, "link", "copy")
        self.export = button(self.tr("Export…"), self._export, "link", "export")
        self.setLayout(row(self.status, self.copy, self.export))
        self.runner.failed.connect(self._fail)

    def _copy(self) -> None:
        content = self.content()
        if isinstance(content, Figure):
            self.runner.start(in_one_step(lambda: render(content, "png")), self._copy_picture)
            return
        data = QMimeData()
        data.setHtml(as_html(content))
        data.setText(as_csv(content, "\t"))
        QApplication.clipboard().setMimeData(data)
        self.status.setText(self.tr("Copied"))

    def _copy_picture(self, picture: bytes) -> None:
        QApplication.clipboard().setImage(QImage.fromData(picture))
        self.status.setText(self.tr("Copied"))

    def _export(self) -> None:
        content = self.content()
        if isinstance(content, Figure):
            formats = {"png": self.tr("PNG picture"), "svg": "SVG", "pdf": "PDF"}
        else:
            formats = {"xlsx": "Excel", "csv": "CSV"}
        if path := ask_where(self, content.title, formats):
            self.status.setText(self.tr("Saving…"))
            work = in_one_step(lambda: _save(content, path))
            self.runner.start(work, lambda _: self.status.setText(self.tr("Saved")))

    def _fail(self, message: Message) -> None:
        self.status.setText(message_text(message))


def _save(content: Sheet | Figure, path: Path) -> None:
    if isinstance(content, Figure):
        save_figure(content, path)
    else:
        save_sheet(content, path)
