"""The rows of a table, in their order, each with the user's choices for it."""

from dataclasses import replace
from itertools import groupby

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from treestrap.analyses.shared.entries import OfEntries, TableEntry
from treestrap.analyses.shared.profiles import ColumnProfiles
from treestrap.core.options import Option
from treestrap.core.text import Style, column_words, joined, worded
from treestrap.data.formulas.domain import among_words
from treestrap_gui.pages.estimates.fields import Field
from treestrap_gui.pages.estimates.indicator_form import IndicatorForm
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, row, scrolling

_SIZE = 780, 470


class IndicatorEditor(QDialog):
    chosen = Signal(dict)  # the analysis's options

    def __init__(self, parent: QWidget, columns: ColumnProfiles, analysis: OfEntries) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Rows of the table"))
        self.analysis, self.entries = analysis, analysis.entries()
        self._style = Style(labels=columns.survey.labels)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setAccessibleName(tr("Rows"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show)
        self.form = IndicatorForm(columns, analysis)
        self.form.edited.connect(self._change)
        self.form.repeated.connect(self._repeat)
        self.form.headed.connect(self._head_the_rest)
        self.up = button(tr("Move up"), lambda: self._move(-1))
        self.down = button(tr("Move down"), lambda: self._move(1))
        self.remove = button(tr("Remove"), self._remove)
        apply = button(tr("Apply"), self.accept, "primary")
        apply.setDefault(True)
        self.accepted.connect(lambda: self.chosen.emit(analysis.pairs_for(self.entries)))
        left = column(self.list, row(self.up, self.down, self.remove, None), grow=self.list)
        body = row(left, scrolling(self.form), grow=left)
        body.setStretch(1, 1)
        buttons = row(None, button(tr("Cancel"), self.reject), apply)
        self.setLayout(column(body, buttons, margin=MARGIN, grow=body))
        self.resize(*_SIZE)
        self._list(0)

    def _list(self, chosen: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([""] * len(self.entries))
        self._name_lines()
        self.list.setCurrentRow(chosen)

    def _name_lines(self) -> None:
        for at, entry in enumerate(self.entries):
            whom = entry.among and among_words(entry.among)
            usual = joined(", ", [column_words(entry.column), whom])
            self.list.item(at).setText(entry.label or worded(usual, self._style))
            self.list.item(at).setToolTip(tooltip(entry.column))

    def _show(self, at: int) -> None:
        self.form.show_entry(self.entries[at], self.entries)
        self.up.setEnabled(at > 0)
        self.down.setEnabled(at < len(self.entries) - 1)
        self.remove.setEnabled(len(self.entries) > 1)

    def _change(self, changed: TableEntry) -> None:
        """A column's rows share all but their denominators and labels."""
        self.entries[self.list.currentRow()] = changed
        for at, entry in enumerate(self.entries):
            if entry.column == changed.column:
                self.entries[at] = replace(changed, among=entry.among, label=entry.label)
        self._name_lines()

    def _repeat(self, condition: str) -> None:
        at = self.list.currentRow()
        self.entries.insert(at + 1, replace(self.entries[at], among=condition, label=""))
        self._list(at + 1)

    def _head_the_rest(self, heading: str) -> None:
        at = self.list.currentRow()
        self.entries[at:] = [replace(entry, heading=heading) for entry in self.entries[at:]]

    def _remove(self) -> None:
        at = self.list.currentRow()
        del self.entries[at]
        self._list(min(at, len(self.entries) - 1))

    def _move(self, step: int) -> None:
        """A column's rows stay together, so past another column they all move."""
        at, entries = self.list.currentRow(), self.entries
        moved = entries[at]
        if entries[at + step].column == moved.column:
            entries[at], entries[at + step] = entries[at + step], moved
        else:
            blocks = [list(own) for _, own in groupby(entries, key=lambda entry: entry.column)]
            own = next(place for place, block in enumerate(blocks) if moved in block)
            blocks.insert(own + step, blocks.pop(own))
            self.entries = [entry for block in blocks for entry in block]
        self._list(self.entries.index(moved))


class EntriesField(Field):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.words = label(explanation, "hint")
        self.open = button(tr("Edit the rows…"), self._open)
        self.arrange(row(self.open, None), self.words, titled=False)

    def refresh(self) -> None:
        self.open.setEnabled(bool(self._analysis.entries()))

    @property
    def _analysis(self) -> OfEntries:
        assert isinstance(self.subject.analysis, OfEntries)
        return self.subject.analysis

    def _open(self) -> None:
        editor = IndicatorEditor(self, self.subject.columns, self._analysis)
        editor.chosen.connect(self.edited)
        editor.open()
