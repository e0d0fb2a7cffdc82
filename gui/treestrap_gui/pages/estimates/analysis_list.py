"""The study's analyses, under the headings of their groups."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from treestrap.core.text import Style, worded
from treestrap.study.display import Display, Entry
from treestrap_gui import theme
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import MARGIN, column, label

Index = QModelIndex | QPersistentModelIndex
_HEADING = Qt.ItemDataRole.UserRole


class _Headed(QStyledItemDelegate):
    """Draws a group's heading above its first line, so that each line is still one analysis."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, _above(option, index))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, above = QStyleOptionViewItem(option), _above(option, index)
        line.rect = option.rect.adjusted(0, above, 0, 0)
        if above:
            box = option.rect.adjusted(0, 0, 0, -line.rect.height())
            painter.save()
            painter.fillRect(box, theme.current().window)
            font = QFont(option.font)
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(theme.current().muted)
            words = painter.fontMetrics().elidedText(
                index.data(_HEADING), Qt.TextElideMode.ElideRight, box.width() - 12
            )
            painter.drawText(box.adjusted(6, 0, -6, 0), Qt.AlignmentFlag.AlignVCenter, words)
            painter.restore()
        super().paint(painter, line, index)


def _above(option: QStyleOptionViewItem, index: Index) -> int:
    return option.fontMetrics.height() + 4 if index.data(_HEADING) else 0


class AnalysisList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "list")
        self.setAccessibleName(tr("Analyses"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setWordWrap(True)
        self._most = 0
        self.setItemDelegate(_Headed(self))

    def show_entries(self, entries: Sequence[Entry], style: Style) -> None:
        """Keeps the place that is chosen, and announces nothing."""
        chosen, last_group = self.currentRow(), ""
        with QSignalBlocker(self):
            while self.count() > len(entries):
                self.takeItem(len(entries))
            for at, entry in enumerate(entries):
                item, group = self.item(at) or QListWidgetItem(self), entry.display.group
                item.setText(worded(entry.title, style))
                item.setToolTip(tooltip(item.text()))
                item.setData(_HEADING, (group or tr("No group")) if group != last_group else "")
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, group)
                last_group = group
            self.setCurrentRow(min(max(chosen, 0), len(entries) - 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():  # the names break in other places
            self.fit_height(self._most)

    def fit_height(self, most: int) -> None:
        self._most = most
        self.doItemsLayout()
        heights = (self.visualItemRect(self.item(at)).height() for at in range(self.count()))
        self.setFixedHeight(min(sum(heights) + 6, most))


def regrouped(entries: Sequence[Entry], at: int, display: Display) -> tuple[list[Entry], int]:
    """An analysis that joins a group goes to its end. Returns the list, and its place there."""
    others, group = [*entries[:at], *entries[at + 1 :]], display.group
    entry = Entry(entries[at].analysis, display)
    if group != entries[at].display.group:
        # With a new group it leaves the middle of its old one, which would otherwise be split.
        groups = [each.display.group for each in others]
        beside = group if group and group in groups else entries[at].display.group
        if beside and beside in groups:
            at = len(groups) - groups[::-1].index(beside)
    others.insert(at, entry)
    return others, at


def moved(entries: Sequence[Entry], at: int, step: int) -> tuple[list[Entry], int]:
    """One place up or down. At the edge of its group, it joins the next one instead."""
    entries, to = list(entries), at + step
    if not 0 <= to < len(entries):
        return entries, at
    (analysis, display), group = entries[at], entries[to].display.group
    if display.group != group:
        entries[at] = Entry(analysis, display.changed(group=group))
        return entries, at
    entries[at], entries[to] = entries[to], entries[at]
    return entries, to


class NameDialog(QDialog):
    def __init__(
        self, parent: QWidget, display: Display, automatic: str, groups: list[str]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Name and group"))
        self._display = display
        self.title = QLineEdit(display.title, placeholderText=automatic)
        self.title.setAccessibleName(tr("Name"))
        self.group = QComboBox(editable=True)
        self.group.setAccessibleName(tr("Group"))
        self.group.setCompleter(None)  # type: ignore[arg-type]
        self.group.addItems(groups)
        self.group.setEditText(display.group)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        advice = tr("The report uses the name as a caption, and the group as a heading.")
        fields = (label(tr("Name")), self.title, label(tr("Group")), self.group)
        self.setLayout(column(*fields, label(advice, "muted"), buttons, margin=MARGIN))
        self.resize(460, self.heightForWidth(460))

    @property
    def display(self) -> Display:
        title, group = self.title.text().strip(), self.group.currentText().strip()
        return self._display.changed(title=title, group=group)
