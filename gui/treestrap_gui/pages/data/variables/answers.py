"""The dialog that labels and orders the answers of one column, or of many at once."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.ordered_answers import scale_order
from treestrap.data.steps import BaseStep, LabelAnswers, SetOrder
from treestrap_gui.pages.data.order_table import OrderTable
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, panel, row


def _answers(columns: list[Column]) -> list[str]:
    given = (answer for each in columns for answer in each.options or each.levels)
    answers = list({fold(answer): answer for answer in given}.values())
    declared = [answer for each in columns for answer in each.notation.order]
    order = dict.fromkeys(map(fold, declared or scale_order(answers)))
    place = {answer: at for at, answer in enumerate(order)}
    return sorted(answers, key=lambda answer: place.get(fold(answer), len(place)))


class AnswersDialog(QDialog):
    def __init__(
        self, parent: QWidget, session: Session, columns: list[Column], language: str
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Answers"))
        self.resize(QSize(600, 420).boundedTo(parent.window().size()))
        self.session, self.columns, self.language = session, columns, language
        shown = session.survey.labels_in(language).answers
        self.before: dict[str, str] = {}
        for answer in _answers(columns):
            labels = (shown.get((each.name, answer)) for each in columns)
            self.before[answer] = str(next(filter(None, labels), ""))
        headings = [tr("Answer"), tr("Label")]
        self.table = OrderTable(tr("Answers"), headings, list(self.before.items()))
        moves = column(
            button(tr("Move up"), partial(self.table.shift, -1)),
            button(tr("Move down"), partial(self.table.shift, 1)),
            button(tr("Reverse"), self.table.reverse),
            None,
        )
        ordering = panel(moves)
        ordering.setVisible(bool(self._ordered))  # numbers have their order
        hint = tr(
            "Type a label beside an answer, and readers see that instead. Tables and charts follow "
            "this order, and a regression compares the other answers with the first."
        )
        use = button(tr("Apply"), self.accept, "primary")
        use.setDefault(True)
        body = row(self.table, ordering, grow=self.table)
        buttons = row(None, button(tr("Cancel"), self.reject), use)
        self.setLayout(column(label(hint, "muted"), body, buttons, margin=MARGIN, grow=body))
        self.accepted.connect(self._apply)

    @property
    def _ordered(self) -> list[Column]:
        return [each for each in self.columns if each.kind != "number"]

    def _apply(self) -> None:
        steps: list[BaseStep] = []
        order = tuple(answer for answer, _ in self.table.pairs)
        names = tuple(each.name for each in self._ordered)
        typed = tuple(pair for pair in self.table.pairs if self.before[pair[0]] != pair[1])
        # Several columns may have had orders of their own, and get the one that was shown.
        if names and (order != tuple(self.before) or (len(names) > 1 and not typed)):
            steps.append(SetOrder(columns=names, order=order))
        if typed:
            names = tuple(each.name for each in self.columns)
            steps.append(LabelAnswers(columns=names, answers=typed, language=self.language))
        if steps:
            self.session.change(self.session.study.with_steps(*steps))
