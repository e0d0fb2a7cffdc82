"""Change a chart's title, axes, order and size."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from treestrap.analyses.shared.scales import with_range
from treestrap.core.figure import Axis, Figure
from treestrap.core.text import Style, worded
from treestrap.study.display import LEAST_CM, MOST_CM, AxisLook, Look, key_of
from treestrap_gui.text import tr
from treestrap_gui.typed_numbers import as_typed, typed_number
from treestrap_gui.widgets.basics import MARGIN, Choice, button, column, label, row
from treestrap_gui.widgets.wrapping import Tick

_PLACE = Qt.ItemDataRole.UserRole


class _RefusedError(Exception):
    """Says what to type instead."""


class _Words(QLineEdit):
    """It starts with the automatic words, which go on following the labels while untouched."""

    def __init__(self, name: str, automatic: str, own: str | None) -> None:
        super().__init__(automatic if own is None else own)
        self.automatic = automatic
        self.setAccessibleName(name)
        self.setCursorPosition(0)

    @property
    def value(self) -> str | None:
        return None if self.text() == self.automatic else self.text().strip()


class _Number(QLineEdit):
    def __init__(self, name: str, value: float | None) -> None:
        super().__init__("" if value is None else as_typed(value), placeholderText=tr("Automatic"))
        self.setAccessibleName(name)

    @property
    def value(self) -> float | None:
        text = self.text().strip().removesuffix("%")
        try:
            value = typed_number(text) if text else None
        except ValueError:
            value = math.nan
        if value is not None and not abs(value) < 1e100:
            raise _RefusedError(tr("Type a plain number, such as 2000 or 0.5."))
        return value


class _AxisFields:
    def __init__(self, name: str, axis: Axis, look: AxisLook, style: Style) -> None:
        self.axis, self.name = axis, name
        self.label = _Words(name, worded(axis.label, style), look.label)
        self.low = _Number(tr("{0}, from", name), look.low)
        self.high = _Number(tr("{0}, to", name), look.high)

    def add_to(self, form: QFormLayout) -> None:
        form.addRow(self.name, self.label)
        if self.axis.limits and (self.axis.ticks is None or self.axis.is_log):
            form.addRow(tr("Range"), row(self.low, label(tr("to"), wrap=False), self.high))

    @property
    def look(self) -> AxisLook:
        low, high = self.low.value, self.high.value
        ends = [end for end in (low, high) if end is not None]
        if self.axis.from_zero and ((low or 0) > 0 or (high or 0) < 0):
            raise _RefusedError(tr("Bars start at zero. For a closer look, use the chart of dots."))
        if self.axis.is_log and any(end <= 0 for end in ends):
            raise _RefusedError(tr("Type a ratio above 0, such as 1.5."))
        if ends and with_range(self.axis, low, high) is self.axis:
            raise _RefusedError(tr("The range must run from a smaller number to a larger one."))
        return AxisLook(label=self.label.value, low=low, high=high)


class ChartDialog(QDialog):
    """`figure` is the chart before any change. Once it is accepted, `look` holds the changes."""

    def __init__(self, parent: QWidget, figure: Figure, look: Look, style: Style) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Edit chart"))
        self.figure, self.look, self._style = figure, look, style
        self.title = _Words(tr("Title"), worded(figure.title, style), look.title)
        self.across = _AxisFields(tr("Bottom axis"), figure.x, look.x, style)
        self.up = _AxisFields(tr("Left axis"), figure.y, look.y, style)
        self.sizes = _Number(tr("Width"), look.width), _Number(tr("Height"), look.height)
        self.order, self.names = Choice(tr("Order")), QListWidget()
        self.comes_first = Tick(tr("Show this chart first, and in the report"))
        self.problem = label(role="error")
        self.problem.hide()
        form = QFormLayout()
        form.addRow(tr("Title"), self.title)
        self.across.add_to(form)
        self.up.add_to(form)
        if len(figure.y.sizes) > 1:
            self._add_order(form)
        form.addRow(tr("Size in cm"), row(self.sizes[0], label("×", wrap=False), self.sizes[1]))
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        reset = button(tr("Back to automatic"), self._reset, "link")
        reset.setAutoDefault(False)
        foot = row(reset, None, buttons)
        self.setLayout(column(form, self.comes_first, self.problem, foot, margin=MARGIN))
        self.resize(540, 0)

    def start_at(self, part: str) -> None:
        """With the keyboard in the field for what was clicked."""
        field = {"x": self.across.label, "y": self.up.label}.get(part, self.title)
        field.setFocus()
        field.selectAll()

    def _add_order(self, form: QFormLayout) -> None:
        orders = {
            "data": tr("As in the table"),
            "largest": tr("Largest first"),
            "smallest": tr("Smallest first"),
            "alphabet": tr("By name"),
            "own": tr("My own"),
        }
        self.order.offer(orders.items(), self.look.order)
        self.order.activated.connect(lambda: self._list(self.look.changed(order=self.order.value)))
        self.names.setAccessibleName(tr("Lines of the chart"))
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.names.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.names.setFixedHeight(5 * self.fontMetrics().height() + 10)
        self.names.model().rowsMoved.connect(self._is_own)
        moves = [
            button(name, lambda step=step: self._move(step))  # type: ignore[misc]
            for name, step in ((tr("Move up"), -1), (tr("Move down"), 1))
        ]
        for each in moves:
            each.setAutoDefault(False)
        form.addRow(tr("Order"), column(self.order, row(self.names, column(*moves, None))))
        self._list(self.look)

    def _list(self, look: Look) -> None:
        self.names.clear()
        ticks = self.figure.y.ticks or ()
        for at in look.places(self.figure.y, self._style):
            QListWidgetItem(worded(ticks[at][1], self._style), self.names).setData(_PLACE, at)
        self.names.setCurrentRow(0)

    def _move(self, step: int) -> None:
        at = self.names.currentRow()
        if 0 <= at + step < self.names.count():
            self.names.insertItem(at + step, self.names.takeItem(at))
            self.names.setCurrentRow(at + step)
            self._is_own()

    def _is_own(self) -> None:
        self.order.setCurrentIndex(self.order.values.index("own"))

    def _reset(self) -> None:
        self.look = Look(chart=self.look.chart, subject=self.look.subject)
        self.accept()

    def _finish(self) -> None:
        try:
            self.look = self._typed()
        except _RefusedError as reason:
            self.problem.setText(str(reason))
            self.problem.show()
        else:
            self.accept()

    def _typed(self) -> Look:
        width, height = (each.value for each in self.sizes)
        if not all(size is None or LEAST_CM <= size <= MOST_CM for size in (width, height)):
            raise _RefusedError(tr("A size can be from {0} to {1} cm.", LEAST_CM, MOST_CM))
        order, ticks = self.order.value or "data", self.figure.y.ticks or ()
        places = [self.names.item(at).data(_PLACE) for at in range(self.names.count())]
        return self.look.changed(
            title=self.title.value,
            x=self.across.look,
            y=self.up.look,
            order=order,
            own_order=[key_of(ticks[at][1]) for at in places] if order == "own" else (),
            width=width,
            height=height,
        )
