"""What the program proposes to do with some columns. Nothing is done until the user agrees."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from treestrap.core.text import quoted
from treestrap.data.columns.personal import looks_personal
from treestrap.data.columns.ticks import tick_sets
from treestrap.data.steps import Combine
from treestrap.data.survey import Survey
from treestrap.study.study import Study
from treestrap_gui.pages.data.variables.edits import with_personal
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, empty, label, panel, row


@dataclass(frozen=True)
class Offer:
    words: str
    action: str
    columns: list[str]
    change: Callable[[Study], Study]


def offers_for(survey: Survey, study: Study) -> list[Offer]:
    columns, offers = survey.table.columns, []
    unmarked = (each for name, each in columns.items() if name not in survey.design.identifiers)
    if personal := [each.name for each in unmarked if looks_personal(each)]:
        words = tr("{0} may tell who someone is.", quoted(personal, 4))
        change = partial(with_personal, names=personal, is_personal=True)
        offers.append(Offer(words, tr("Mark as personal"), personal, change))
    used = {name for step in study.steps if isinstance(step, Combine) for name in step.columns}
    steps = [
        Combine(name=question, columns=tuple(tick.name for tick in ticks))
        for question, ticks in tick_sets(columns).items()
        # Questions that each have a yes and a no, or a form to describe them, stand by themselves.
        if not any(tick.name in used or tick.notation.section for tick in ticks)
        and all(
            tick.kind == "number" or "checked" in "".join(tick.levels).lower() for tick in ticks
        )
    ]
    if steps:
        names = quoted((step.name for step in steps), 3)
        words = tr("The 0/1 columns of {0} look like multiple choice.", names)
        ticks = [name for step in steps for name in step.columns]
        offers.append(Offer(words, tr("Combine them"), ticks, lambda old: old.with_steps(*steps)))
    return offers


class Offers(QWidget):
    wanted = Signal(list)  # the names of columns to select

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner, self.lines = session, Runner(self), column()
        self.declined: set[str] = set()
        self._shown: list[str] = []
        self.setLayout(self.lines)
        self.hide()
        session.opened.connect(self.declined.clear)

    def refresh(self) -> None:
        work = partial(offers_for, self.session.survey, self.session.study)
        self.runner.start(in_one_step(work), self._show)

    def _show(self, offers: list[Offer]) -> None:
        offers = [offer for offer in offers if offer.words not in self.declined]
        if (shown := [name for offer in offers for name in offer.columns]) != self._shown:
            self._shown = shown
            empty(self.lines)
            for offer in offers:
                self.lines.addWidget(self._line(offer))
        self.setVisible(bool(offers))

    def _line(self, offer: Offer) -> QWidget:
        def take() -> None:
            self.session.change(offer.change(self.session.study))

        def decline() -> None:
            self.declined.add(offer.words)
            self.refresh()

        close = button("", decline, "link", "remove")
        close.setAccessibleName(tr("No, thanks"))
        words, show = label(offer.words), partial(self.wanted.emit, offer.columns)
        actions = row(button(offer.action, take, "link"), button(tr("Select"), show, "link"), None)
        parts = column(row(words, close, grow=words), actions, margin=6)
        parts.setSpacing(0)
        return panel(parts, "card")
