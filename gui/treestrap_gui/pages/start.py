"""The first screen: open a file or an example."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from treestrap_gui.examples import ALL_EXAMPLES, Example
from treestrap_gui.pages.base import Page
from treestrap_gui.session import Session, State
from treestrap_gui.text import from_engine
from treestrap_gui.widgets.basics import MARGIN, button, column, label, panel, row


class StartPage(Page):
    name = "home"
    example_wanted = Signal(object)

    def __init__(self, session: Session, choose_file: Callable[[], object]) -> None:
        super().__init__(session, self.tr("Start"))
        self.open_button = button(self.tr("Open a file…"), choose_file, "primary", "open")
        hint = label(self.tr("or drop one anywhere in this window"), "muted")
        hint.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        body = column(
            None,
            label("Treestrap", "title"),
            label(
                self.tr("Honest confidence intervals for recruitment surveys and everyday data."),
                "lead",
            ),
            panel(column(row(None, self.open_button, None), hint, margin=44), "card"),
            label(self.tr("Or try an example. All three are simulated: nobody in them is real.")),
            row(*map(self._card, ALL_EXAMPLES)),
            None,
        )
        body.setSpacing(MARGIN)
        middle = panel(body)
        middle.setFixedWidth(820)
        self.setLayout(row(None, middle, None, margin=MARGIN))

    def is_offered(self, state: State | None) -> bool:
        return True

    def is_ready(self, state: State) -> bool:
        return True

    def _card(self, example: Example) -> QWidget:
        action = button(from_engine(example.name), partial(self.example_wanted.emit, example))
        words = label(from_engine(example.description), "muted")
        return panel(column(action, words, None, margin=MARGIN), "card")
