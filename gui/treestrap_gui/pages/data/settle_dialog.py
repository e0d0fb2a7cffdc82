"""Answer one point with exceptions, or with values of one's own."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from treestrap.core.text import Style
from treestrap.data.columns.doubts import Answer
from treestrap.study.points import Point, answer_label
from treestrap.study.settling import Reply
from treestrap_gui.pages.data.pick_list import PickList
from treestrap_gui.text import message_text, tr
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
from treestrap_gui.widgets.labelled import column_text

_MOST_TYPED = 200  # values that get a box; any others are asked about next


class SettleDialog(QDialog):
    def __init__(self, parent: QWidget, point: Point, answer: Answer, style: Style) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Settle a point"))
        self.resize(680, 460)
        self.point = point
        self.answer = Choice(tr("Answer"))
        names = {each: message_text(answer_label(point, each)) for each in point.answers}
        if "replace" in names:
            names["replace"] = tr("Give them values")
        self.answer.offer(names.items(), answer)

        self.columns, self.values = PickList(tr("Columns")), PickList(tr("Values"))
        self.columns.offer(point.columns, point.columns, partial(column_text, style=style))
        self.values.offer(point.values, point.values)
        self.search = QLineEdit(placeholderText=tr("Find a column"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Find a column"))
        self.search.textChanged.connect(self.columns.show_matching)
        self.boxes: dict[str, QLineEdit] = {}
        form = QFormLayout()
        for value in point.values[:_MOST_TYPED]:
            self.boxes[value] = box = QLineEdit(point.suggested.get(value, ""))
            box.setAccessibleName(tr("Value for {0}", value))
            box.textEdited.connect(self._follow)
            form.addRow(label(value[:40], wrap=False), box)
        self.typing = scrolling(panel(form))

        every = button(tr("Tick all shown"), lambda: self.columns.tick_shown(True), "link")
        none = button(tr("Untick all shown"), lambda: self.columns.tick_shown(False), "link")
        by_column = panel(column(self.search, self.columns, row(every, none, None)))
        by_column.setVisible(len(point.columns) > 1)
        self.rest = label(role="muted")
        self.use = button(tr("Apply"), self.accept, "primary")
        self.use.setDefault(True)
        lists = row(by_column, self.values, self.typing, grow=by_column)
        buttons = row(None, button(tr("Cancel"), self.reject), self.use)
        question = label(message_text(point.question.in_style(style)))
        self.setLayout(
            column(question, self.answer, lists, self.rest, buttons, margin=MARGIN, grow=lists)
        )
        self.answer.activated.connect(self._follow)
        self._follow()

    @property
    def reply(self) -> Reply:
        point, put = self.point, {value: box.text().strip() for value, box in self.boxes.items()}
        chosen = set(self.values.picked)
        if self.answer.value == "replace":
            chosen = {value for value, text in put.items() if text}
        return Reply(
            self.answer.value,
            put,
            set(point.columns) - set(self.columns.picked),
            set(point.values) - chosen,
        )

    def _follow(self) -> None:
        is_typing = self.answer.value == "replace"
        self.typing.setVisible(is_typing)
        self.values.setVisible(not is_typing and len(self.point.values) > 1)
        self.use.setEnabled(not is_typing or any(box.text().strip() for box in self.boxes.values()))
        if other := self.point.other_than(self.answer.value):
            name = answer_label(self.point, other).text
            self.rest.setText(
                tr("What you leave unticked or empty gets the other answer: {0}.", name)
            )
        else:
            self.rest.setText(tr("What you leave unticked or empty stays on the list."))
