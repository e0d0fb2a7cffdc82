"""Diagnostic tables and figures, two abreast where there is room."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from treestrap.core.figure import Figure
from treestrap.core.sheet import Sheet
from treestrap.core.text import worded
from treestrap.core.work import Progress, Work
from treestrap.output.figures.checks import Check
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session
from treestrap_gui.widgets.basics import GAP, column, label, row
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.plot import FigureView
from treestrap_gui.widgets.sheet_view import SheetView

Made = list[tuple[Check, Sheet | Figure]]
_PLOT_HEIGHT = 250
_MOST_ROWS = 9
_NARROWEST_PAIR = 1100  # pixels of the window, below which the cards stand in one column


def made(checks: list[Check]) -> Made:
    """On the screen nothing is withheld."""
    return [(check, check.make(None)) for check in checks]


class Card(QFrame):
    """Built once and refilled, as plots are slow to make."""

    def __init__(self, session: Session, check: Check, is_figure: bool) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.session, self.check, title = session, check, str(check.title)
        self.view = FigureView(title) if is_figure else SheetView(title)
        self.notes = label(role="muted")
        self.export = ExportButtons(lambda: self.check.make(session.export_filter.ledger))
        head = row(label(title, "heading", wrap=False), None, self.export)
        self.reading = label(role="muted")
        self.setLayout(column(head, self.reading, self.view, self.notes, None, margin=10))

    def fill(self, check: Check, content: Sheet | Figure) -> None:
        self.check = check
        self.reading.setText(str(check.reading))
        self.reading.setVisible(bool(check.reading))
        self.notes.setVisible(isinstance(content, Sheet))
        if isinstance(self.view, FigureView) and isinstance(content, Figure):
            self.view.setFixedHeight(_PLOT_HEIGHT)
            self.view.show_figure(content, style=self.session.style)
        elif isinstance(self.view, SheetView) and isinstance(content, Sheet):
            self.view.show_sheet(content)
            self.view.fit_height(_MOST_ROWS)
            said = (worded(each.text, self.session.style) for each in content.notes)
            self.notes.setText(" ".join(said))


class Cards(QWidget):
    def __init__(self, session: Session, first_is_wide: bool = False) -> None:
        super().__init__()
        self._first_is_wide = first_is_wide
        self.session, self._runner = session, Runner(self)
        self.cards: dict[str, Card] = {}
        self._shown: list[Card] = []
        self._abreast = 2
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)

    def fill(self, contents: Made) -> None:
        """A card at each turn of the event loop, so that the window does not stall."""
        self._runner.cancel()
        self._runner.start_here(self._filling(contents), lambda _: None)

    def _filling(self, contents: Made) -> Work[None]:
        for check, content in contents:
            if check.key not in self.cards:
                self.cards[check.key] = Card(self.session, check, isinstance(content, Figure))
                self.cards[check.key].setParent(self)
                yield Progress(0, len(contents))
        self._shown = [self.cards[check.key] for check, _ in contents]
        self._arrange()
        for at, (check, content) in enumerate(contents):
            self.cards[check.key].fill(check, content)
            yield Progress(at, len(contents))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (abreast := 1 if self.window().width() < _NARROWEST_PAIR else 2) != self._abreast:
            self._abreast = abreast
            self._arrange()

    def _arrange(self) -> None:
        for card in self.cards.values():
            self._grid.removeWidget(card)
            if card not in self._shown:
                card.hide()
        for side in range(2):
            self._grid.setColumnStretch(side, int(side < self._abreast))
        place = 0
        for card in self._shown:
            width = self._abreast if self._first_is_wide and not place else 1
            line, side = divmod(place, self._abreast)
            self._grid.addWidget(card, line, side, 1, width)
            card.show()
            place += width
