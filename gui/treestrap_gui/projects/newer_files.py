"""Ask for the latest version of each file that goes with the data."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QWidget

from treestrap.core.text import date_words
from treestrap.project.model import file_name
from treestrap.project.rerun import beside
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, panel, row, scrolling


class NewerFilesDialog(QDialog):
    """A file of the old name beside the data may be the old one, so the user always has a look."""

    def __init__(
        self, parent: QWidget, data: Path, files: list[str], ask: Callable[[str], Path | None]
    ) -> None:
        """`ask` lets the user choose a file, under a title."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("The other files"))
        self.resize(QSize(640, 300).boundedTo(parent.size()))
        self.ask = ask
        self.located: dict[str, Path] = {}  # by their old paths
        self.lines: dict[str, QLabel] = {}
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        for at, old in enumerate(dict.fromkeys(files)):
            if (near := beside(data, old)).is_file() and near not in self.located.values():
                self.located[old] = near
            self.lines[old] = label()
            choose = button(tr("Choose…"), partial(self._choose, old))
            choose.setAccessibleName(tr("Choose the latest version of {0}", file_name(old)))
            for place, widget in enumerate((label(file_name(old)), self.lines[old], choose)):
                grid.addWidget(widget, at, place)
        self.use = button(tr("Use these files"), self.accept, "primary")
        self.use.setDefault(True)
        hint = tr("These files go with {0}. Choose a newer version of any that has one.", data.name)
        area = scrolling(panel(column(grid, None)))
        buttons = row(None, button(tr("Cancel"), self.reject), self.use)
        self.setLayout(column(label(hint), area, buttons, margin=MARGIN, grow=area))
        self._show()

    def _choose(self, old: str) -> None:
        if path := self.ask(tr("Choose the latest version of {0}", file_name(old))):
            self.located[old] = path
            self._show()

    def _show(self) -> None:
        for old, line in self.lines.items():
            line.setText(tr("→ not found beside the data"))
            if (path := self.located.get(old)) and path.is_file():
                saved = datetime.fromtimestamp(path.stat().st_mtime).astimezone().date()
                line.setText(tr("→ {0}, saved on {1}", path.name, date_words(saved)))
                line.setToolTip(tooltip(str(path)))
        self.use.setEnabled(len(self.located) == len(self.lines))
