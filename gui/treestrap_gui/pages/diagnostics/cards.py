"""Diagnostic tables and figures, two abreast."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from treestrap.core.figure import Figure
from treestrap.core.sheet import Sheet
from treestrap.output.figures.checks import Check
from treestrap_gui.session import Session
from treestrap_gui.text import message_text
from treestrap_gui.widgets.basics import GAP, column, label, row
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.plot import FigureView
from treestrap_gui.widgets.sheet_view import SheetView

Made = list[tuple[Check, Sheet | Figure]]
_PLOT_HEIGHT = 250
_MOST_ROWS = 9


def made(checks: list[Check]) -> Made:
    """On the screen nothing is withheld."""
    return [(check, check.make(None)) for check in checks]


class Card(QFrame):
    """Built once and refilled, as plots are slow to make."""

    def __init__(self, session: Session, check: Check, is_figure: bool) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.check, title = check, str(check.title)
        self.view = FigureView(title) if is_figure else SheetView(title)
        self.notes = label(role="muted")
        self.export = ExportButtons(lambda: self.check.make(session.export_filter.ledger))
        head = row(label(title, "heading", wrap=False), None, self.export)
        reading = label(str(check.reading), "muted")
        self.setLayout(column(head, reading, self.view, self.notes, None, margin=10))

    def fill(self, check: Check, content: Sheet | Figure) -> None:
        self.check = check
        self.notes.setVisible(isinstance(content, Sheet))
        if isinstance(self.view, FigureView) and isinstance(content, Figure):
            self.view.setFixedHeight(_PLOT_HEIGHT)
            self.view.show_figure(content)
        elif isinstance(self.view, SheetView) and isinstance(content, Sheet):
            self.view.show_sheet(content)
            self.view.fit_height(_MOST_ROWS)
            self.notes.setText(" ".join(map(message_text, content.notes)))


class Cards(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.cards: dict[str, Card] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for side in range(2):
            self._grid.setColumnStretch(side, 1)

    def fill(self, contents: Made) -> None:
        for card in self.cards.values():
            self._grid.removeWidget(card)
            card.hide()
        for place, (check, content) in enumerate(contents):
            if check.key not in self.cards:
                self.cards[check.key] = Card(self.session, check, isinstance(content, Figure))
            card = self.cards[check.key]
            self._grid.addWidget(card, *divmod(place, 2))
            card.show()
            card.fill(check, content)
