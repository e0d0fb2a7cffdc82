"""The questions that can be asked of a survey, and the page that offers them at first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QCoreApplication, QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from treestrap.analysis import Analysis
from treestrap.bootstrap.choices import offered
from treestrap.catalog import QUESTIONS
from treestrap.presentation.columns import Columns
from treestrap_gui.pages.estimates.edits import first_analysis, recruiter_analysis
from treestrap_gui.text import from_engine
from treestrap_gui.widgets.basics import GAP, MARGIN, column, empty, label

_ACROSS = 3


@dataclass(frozen=True)
class Offer:
    question: str
    method: str
    explanation: str
    start: Callable[[], Analysis]


def offers(columns: Columns) -> Iterator[Offer]:
    if columns.survey.forest:
        yield Offer(
            QCoreApplication.translate("Offer", "Does the recruiter's status matter?"),
            from_engine(QUESTIONS["logistic"].label),
            QCoreApplication.translate("Offer", "Whether people recruit others like themselves."),
            partial(recruiter_analysis, columns),
        )
    for entry in offered(QUESTIONS, columns.survey):
        question, method, more = map(from_engine, (entry.question, entry.label, entry.explanation))
        yield Offer(question, method, more, partial(first_analysis, columns, entry.name))


class _Card(QPushButton):
    def __init__(self, offer: Offer) -> None:
        super().__init__()
        self.setAccessibleName(offer.question)
        self.setAccessibleDescription(offer.explanation)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        words = (
            label(offer.question, "heading"),
            label(f"{offer.method}. {offer.explanation}", "muted"),
        )
        self._words = column(*words, None, margin=10)
        self._words.setSpacing(3)
        self.setLayout(self._words)
        policy = words[1].sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def sizeHint(self) -> QSize:
        return self._words.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._words.minimumSize()


class QuestionCards(QWidget):
    asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        advice = self.tr(
            "Pick a question. Treestrap suggests the columns and chooses sound methods, and you "
            "can then change either."
        )
        heading = label(self.tr("What do you want to know?"), "title")
        self.setLayout(column(heading, label(advice, "muted"), self._grid, None, margin=MARGIN))

    def show_offers(self, everything: list[Offer]) -> None:
        empty(self._grid)
        for at, offer in enumerate(everything):
            card = _Card(offer)
            card.clicked.connect(lambda _=False, offer=offer: self.asked.emit(offer))
            self._grid.addWidget(card, *divmod(at, _ACROSS))
            self._grid.setColumnStretch(at % _ACROSS, 1)
