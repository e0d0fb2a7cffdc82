"""The questions that can be asked of a survey, and the page that offers them at first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QWidget

from treestrap.analyses.base import Analysis, Preset, Topic
from treestrap.analyses.shared.profiles import ColumnProfiles
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.choices import facts
from treestrap_gui.pages.estimates.edits import first_analysis, offered_analyses
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, button, column, empty, label, panel, row, scrolling
from treestrap_gui.widgets.search_list import folded

_ACROSS = 3
_SHORTEST_PART = 3  # letters; a shorter word, such as the "or" of odds ratios, must match whole


@dataclass(frozen=True)
class Offer:
    kind: type[Analysis]
    question: str
    explanation: str
    preset: Preset | None = None

    def start(self, columns: ColumnProfiles) -> Analysis:
        return first_analysis(columns, self.kind.statistic, self.preset)

    def fit(self, wanted: str) -> float:
        """How well it answers a search. Its names count for more than its sentences."""
        names = [str(self.kind.label), *str(self.kind.search_words).split(",")]
        words = _words(wanted)
        is_named = [_words(name) == words for name in names]
        in_names = _found(words, " ".join(names))
        anywhere = _found(words, " ".join([*names, self.question, self.explanation]))
        score = 4 * is_named[0] + 4 * any(is_named) + in_names + anywhere
        return score - 0.1 * bool(self.preset) if in_names or anywhere == 1 else 0


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", folded(text))


def _found(wanted: list[str], text: str) -> float:
    """The share of the wanted words that start a word of the text."""
    words = _words(text)
    hits = [
        word in words or (len(word) >= _SHORTEST_PART and any(w.startswith(word) for w in words))
        for word in wanted
    ]
    return sum(hits) / max(len(hits), 1)


def offers(survey: Survey) -> Iterator[Offer]:
    known, kinds = facts(survey), offered_analyses(survey)
    for kind in kinds:
        for preset in (each for each in kind.presets if known.issuperset(each.needs)):
            yield Offer(kind, str(preset.question), str(preset.explanation), preset)
    for kind in kinds:
        yield Offer(kind, str(kind.question), str(kind.explanation))


def _headings() -> dict[Topic, str]:
    return {
        "describe": tr("Shares and averages"),
        "tables": tr("Tables for a report"),
        "compare": tr("Differences and change"),
        "relate": tr("What goes with what"),
        "model": tr("Models"),
        "spread": tr("Spread and skewed data"),
        "measure": tr("Tests, raters and scales"),
        "size": tr("Totals and population size"),
        "check": tr("How much the method matters"),
    }


class _Card(QPushButton):
    def __init__(self, offer: Offer) -> None:
        super().__init__()
        self.setAccessibleName(offer.question)
        self.setAccessibleDescription(offer.explanation)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        words = (
            label(offer.question, "heading"),
            label(f"{offer.kind.label}. {offer.explanation}", "muted"),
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
    """It has an action for each question, which that question's card triggers."""

    asked = Signal(object)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._offers: list[Offer] = []
        self.shown: list[Offer] = []
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.setPlaceholderText(tr("Search, as in prevalence, odds ratio or reliability"))
        self.search.setAccessibleName(tr("Find a question"))
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._ask_best)
        self.back = button(tr("Back to the results"), self.left.emit, "link")
        self._topics = column()
        cards = scrolling(panel(column(self._topics, None)))
        heading = label(tr("What do you want to know?"), "title")
        top = row(heading, self.back, grow=heading)
        self.setLayout(column(top, self.search, cards, margin=MARGIN, grow=cards))

    def show_offers(self, everything: list[Offer]) -> None:
        if everything != self._offers:
            self._offers = everything
            for action in self.actions():
                self.removeAction(action)
            for offer in everything:
                self.addAction(offer.question).triggered.connect(partial(self._ask, offer))
            self._list()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _ask(self, offer: Offer) -> None:
        self.asked.emit(offer)
        self.search.clear()

    def _ask_best(self) -> None:
        if self.search.text().strip() and self.shown:
            self._ask(self.shown[0])

    def _list(self) -> None:
        if wanted := self.search.text().strip():
            fits = {offer: offer.fit(wanted) for offer in self._offers}
            best = max(fits.values(), default=0)
            near = [offer for offer, fit in fits.items() if fit > 0 and (fit >= 1 or best < 1.5)]
            self.shown = sorted(near, key=lambda offer: -fits[offer])
            nothing = tr("No question has these words. Try another, or clear the search.")
            groups = {tr("Best first") if self.shown else nothing: self.shown}
        else:
            self.shown = self._offers
            groups = {
                heading: own
                for topic, heading in _headings().items()
                if (own := [offer for offer in self._offers if offer.kind.topic == topic])
            }
        empty(self._topics)
        actions = dict(zip(self._offers, self.actions(), strict=True))
        for heading, own in groups.items():
            grid = QGridLayout()
            for at, offer in enumerate(own):
                card = _Card(offer)
                card.clicked.connect(actions[offer].trigger)
                grid.addWidget(card, *divmod(at, _ACROSS))
            for across in range(_ACROSS):
                grid.setColumnStretch(across, 1)
            self._topics.addWidget(panel(column(label(heading, "lead"), grid)))
