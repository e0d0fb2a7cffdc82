"""The questions that can be asked of a survey, and the page that offers them at first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from treestrap.analyses.base import Analysis
from treestrap.analyses.shared.profiles import ColumnProfiles
from treestrap.methods.bootstrap.choices import facts
from treestrap_gui.pages.estimates.edits import first_analysis, offered_analyses
from treestrap_gui.text import tr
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
        "tables": tr("Tables for a report"),
        "describe": tr("Shares and averages"),
        "spread": tr("Spread and skewed data"),
        "compare": tr("Differences and change"),
        "relate": tr("What goes with what"),
        "model": tr("Models"),
        "measure": tr("Tests, raters and scales"),
        "size": tr("Totals and population size"),
        "check": tr("How much the method matters"),
    }
    everything = list(_offers(columns))
    return {
        heading: own
        for topic, heading in headings.items()
        if (own := [offer for offer in everything if offer.topic == topic])
    }


def _offers(columns: ColumnProfiles) -> Iterator[Offer]:
    known, kinds = facts(columns.survey), offered_analyses(columns.survey)
    for kind in kinds:
        for preset in (each for each in kind.presets if known.issuperset(each.needs)):
            start = partial(first_analysis, columns, kind.statistic, preset)
            yield Offer(
                kind.topic, str(preset.question), str(kind.label), str(preset.explanation), start
            )
    for kind in kinds:
        start = partial(first_analysis, columns, kind.statistic)
        yield Offer(kind.topic, str(kind.question), str(kind.label), str(kind.explanation), start)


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
        advice = tr(
            "Pick a question. Treestrap suggests the columns and chooses sound methods, and you "
            "can then change either."
        )
        heading = label(tr("What do you want to know?"), "title")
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
