"""What the user sees when the program itself is at fault."""

import platform
import traceback
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from treestrap import __version__
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, row


def report_text(error: BaseException) -> str:
    """Where it happened. The error's own words are left out: they can quote a respondent's data."""
    lines = [f"Treestrap {__version__} on {platform.platform()}", type(error).__qualname__]
    for frame in traceback.extract_tb(error.__traceback__):
        place = "/".join(Path(frame.filename).parts[-2:])
        lines.append(f"  {place}, line {frame.lineno}, in {frame.name}")
    return "\n".join(lines)


class ErrorReport(QDialog):
    def __init__(self, parent: QWidget, error: BaseException) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Something went wrong"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.report = QPlainTextEdit(readOnly=True, plainText=report_text(error))
        explanation = tr(
            "Treestrap met a fault of its own. Your work is still open. Please copy this report "
            "and send it to the developers; it holds none of your data."
        )
        buttons = row(
            None,
            button(tr("Copy report"), self._copy, symbol="copy"),
            button(tr("Close"), self.close, "primary"),
        )
        self.setLayout(column(label(explanation), self.report, buttons, margin=MARGIN))
        self.resize(620, 380)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.report.toPlainText())


def show_error_report(window: QWidget, error: BaseException) -> None:
    # A fault in painting repeats, and one report is enough.
    if not any(report.isVisible() for report in window.findChildren(ErrorReport)):
        ErrorReport(window, error).show()
