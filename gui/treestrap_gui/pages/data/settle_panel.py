"""The To settle list: what only the user can know, asked once for the whole study."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from treestrap.analyses.base import Result
from treestrap.core.messages import Message
from treestrap.data.columns.doubts import Answer
from treestrap.study.points import Point, answer_label, points_of, waited_for
from treestrap.study.settling import Reply, accepted, settled
from treestrap.study.study import Study
from treestrap_gui.pages.data.changes import change_to, remedies
from treestrap_gui.pages.data.settle_dialog import SettleDialog
from treestrap_gui.results import Results
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import button, column, empty, explain, label, panel, row

_MOST_SHOWN = 30


class SettlePanel(QWidget):
    def __init__(self, results: Results, choose_encoding: Callable[[], object]) -> None:
        super().__init__()
        self.results, self.session, self.choose_encoding = results, results.session, choose_encoding
        self.all_clear = label(tr("There is nothing to settle."), "decision")
        why = tr("Only you can know these. An analysis that depends on one waits for it.")
        self.accept_all = button(tr("Accept all"), self._accept_all, "primary")
        explain(tr("Takes the recommended answer to every point."), self.accept_all)
        why_label = label(why, "muted")
        self.top = panel(row(why_label, self.accept_all, grow=why_label))
        self.cards = column()
        self._shown: object = None
        self.setLayout(column(self.all_clear, self.top, self.cards, None))

    @property
    def points(self) -> list[Point]:
        """Those of the data, and those that an analysis has come upon."""
        reasons: list[Message] = []
        for outcome in self.results.outcomes.values():
            reasons += outcome.messages[:1] if isinstance(outcome, Result) else [outcome]
        survey = self.session.survey
        return points_of([*survey.open_doubts, *waited_for(survey, reasons)])

    def refresh(self) -> None:
        points = self.points
        self.all_clear.setVisible(not points)
        self.top.setVisible(bool(points))
        self.accept_all.setEnabled(any(point.is_advised for point in points))
        if (points, self.session.style) != self._shown:
            self._shown = points, self.session.style
            empty(self.cards)
            for point in points[:_MOST_SHOWN]:
                self.cards.addWidget(self._card(point))

    def _card(self, point: Point) -> QWidget:
        parts = column(label(message_text(point.question.in_style(self.session.style))), margin=8)
        parts.setSpacing(2)
        for answer in point.answers:
            words = message_text(answer_label(point, answer)).replace("&", "&&")
            choice = button(words, partial(self._answer, point, answer), "link")
            is_advised = point.is_advised and answer == point.answers[0]
            advice = [label(tr("recommended"), "hint", wrap=False)]
            parts.addLayout(row(choice, *(advice if is_advised else []), None))
        others = row()
        for words, action in self._other_ways(point):
            others.addWidget(button(words, action, "link"))
        others.addStretch()
        parts.addLayout(others)
        if not point.columns:
            for words, action in remedies(self.session, point.question, may_wait=False):
                parts.addLayout(row(button(words.replace("&", "&&"), action, "link"), None))
        return panel(parts, "card")

    def _other_ways(self, point: Point) -> list[tuple[str, Callable[[], object]]]:
        ways: list[tuple[str, Callable[[], object]]] = []
        if point.code == "guessed-encoding":
            ways.append((tr("Choose another encoding…"), self.choose_encoding))
        if point.answers != ("go-on",) and max(len(point.columns), len(point.values)) > 1:
            ways.append((tr("Exceptions…"), partial(self._ask, point, point.answers[0])))
        elif point.suggested:
            ways.append((tr("Put another value…"), partial(self._ask, point, "replace")))
        rows = sorted({line for doubt in point.doubts[:1] for line in doubt.message.rows})
        if rows and len(point.columns) <= 1:
            ways.append((tr("Rows"), partial(self.session.rows_wanted.emit, rows)))
        return ways

    def _answer(self, point: Point, answer: Answer) -> None:
        if answer == "replace" and not point.suggested:
            self._ask(point, answer)
        else:
            self._record(point, Reply(answer))

    def _ask(self, point: Point, answer: Answer) -> None:
        dialog = SettleDialog(self.window(), point, answer, self.session.style)
        dialog.accepted.connect(lambda: self._record(point, dialog.reply))
        dialog.open()

    def _record(self, point: Point, reply: Reply) -> None:
        session = self.session
        change_to(session, partial(settled, session.study, session.survey, point, reply))

    def _accept_all(self) -> None:
        state = self.session.state
        assert state
        needed = [doubt for point in self.points for doubt in point.doubts]

        def make() -> Study:
            return accepted(state.study, state.table, needed)[0]

        change_to(self.session, make)
