"""The questions that can be asked of a survey, and the page that offers them at first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QCoreApplication, QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from treestrap.analyses.shared.profiles import ColumnProfiles
from treestrap.methods.bootstrap.choices import offered
from treestrap.methods.catalogue import QUESTIONS
from treestrap.methods.request import Analysis
from treestrap_gui.pages.estimates.edits import first_analysis, recruiter_analysis
from treestrap_gui.text import from_engine
from treestrap_gui.widgets.basics import MARGIN, column, empty, label, panel

_ACROSS = 3


@dataclass(frozen=True)
class Offer:
    topic: str
    question: str
    method: str
    explanation: str
    start: Callable[[], Analysis]


def offers(columns: ColumnProfiles) -> dict[str, list[Offer]]:
    """Under their headings."""
    headings = {
        "describe": QCoreApplication.translate("Offer", "Shares, averages and sizes"),
        "relate": QCoreApplication.translate("Offer", "What goes with what"),
        "check": QCoreApplication.translate("Offer", "How much the method matters"),
    }
    everything = list(_offers(columns))
    return {
        heading: own
        for topic, heading in headings.items()
        if (own := [offer for offer in everything if offer.topic == topic])
    }


def _offers(columns: ColumnProfiles) -> Iterator[Offer]:
    if columns.survey.forest:
        yield Offer(
            "relate",
            QCoreApplication.translate("Offer", "Does the recruiter's status matter?"),
            from_engine(QUESTIONS["logistic"].label),
            QCoreApplication.translate("Offer", "Whether people recruit others like themselves."),
            partial(recruiter_analysis, columns),
        )
    for entry in offered(QUESTIONS, columns.survey):
        question, method, more = map(from_engine, (entry.question, entry.label, entry.explanation))
        start = partial(first_analysis, columns, entry.name)
        yield Offer(entry.topic, question, method, more, start)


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
        self._words = column(*words, None, margin=8)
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
        self._topics = column()
        advice = self.tr(
            "Pick a question. Treestrap suggests the columns and chooses sound methods, and you "
            "can then change either."
        )
        heading = label(self.tr("What do you want to know?"), "title")
        self.setLayout(column(heading, label(advice, "muted"), self._topics, None, margin=MARGIN))

    def show_offers(self, topics: dict[str, list[Offer]]) -> None:
        empty(self._topics)
        for heading, own in topics.items():
            grid = QGridLayout()
            for at, offer in enumerate(own):
                card = _Card(offer)
                card.clicked.connect(lambda _=False, offer=offer: self.asked.emit(offer))
                grid.addWidget(card, *divmod(at, _ACROSS))
            for across in range(_ACROSS):
                grid.setColumnStretch(across, 1)
            self._topics.addWidget(panel(column(label(heading, "lead"), grid)))
