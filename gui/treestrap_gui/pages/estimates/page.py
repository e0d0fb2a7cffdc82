"""The list of analyses, the options of the chosen one, and its result."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QPushButton, QStackedWidget

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.shared.profiles import ColumnProfiles, scanning
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.estimates.fields import Subject
from treestrap_gui.pages.estimates.options import Options
from treestrap_gui.pages.estimates.questions import Offer, QuestionCards, offers
from treestrap_gui.pages.estimates.result_card import ResultCard
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import MARGIN, button, column, panel, row, scrolling
from treestrap_gui.widgets.progress import ProgressLine

_ANALYSES_IN_VIEW = 4


class EstimatesPage(Page):
    name = "estimates"

    def __init__(self, session: Session, results: Results) -> None:
        super().__init__(session, tr("Estimates"))
        self.results, self.runner = results, Runner(self)
        self.columns: ColumnProfiles | None = None  # None while the survey is being looked through
        self.questions = QMenu(self, toolTipsVisible=True)
        self.new = QPushButton(tr("Ask a question"))
        self.new.setProperty("role", "primary")
        self.new.setMenu(self.questions)
        self.new.setShortcut(QKeySequence("Ctrl+N"))
        self.analyses = QListWidget()
        self.analyses.setProperty("role", "list")
        self.analyses.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.analyses.setAccessibleName(tr("Analyses"))
        tools = row(
            self.new,
            self._tool(tr("Duplicate"), "copy", "Ctrl+D", self._duplicate),
            self._tool(tr("Remove"), "remove", "Ctrl+Del", self._replace),
            grow=self.new,
        )
        self.options = Options(after=self.analyses)
        self.form = scrolling(self.options)
        self.form.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        side = panel(column(tools, self.analyses, self.form, grow=self.form))
        side.setFixedWidth(286)
        self.card = ResultCard(results)
        self.view = self.card.view
        self.cards = QuestionCards()
        self.stack = QStackedWidget()
        self.stack.addWidget(scrolling(self.cards))
        self.stack.addWidget(panel(row(side, self.card, margin=MARGIN, grow=self.card)))
        scan = ProgressLine(self.runner)
        scan.cancel.hide()
        self.setLayout(column(self.stack, scan, grow=self.stack))

        self.analyses.currentRowChanged.connect(self._switch)
        self.options.edited.connect(self._replace)
        self.view.edited.connect(self._replace)
        self.cards.asked.connect(self._ask)
        remove = QShortcut(QKeySequence.StandardKey.Delete, self.analyses, self._replace)
        remove.setContext(Qt.ShortcutContext.WidgetShortcut)
        session.study_changed.connect(self._list_analyses)
        session.opened.connect(self._start_afresh)
        results.changed.connect(self._show_options)

    @property
    def analysis(self) -> Analysis | None:
        at, analyses = self.analyses.currentRow(), self.session.study.analyses
        return analyses[at] if 0 <= at < len(analyses) else None

    def show_survey(self) -> None:
        self.runner.start(scanning(self.session.survey), self._take_columns)
        self._show_options()

    def _tool(self, name: str, symbol: str, keys: str, action: Callable[[], object]) -> QPushButton:
        tool = button("", action, symbol=symbol)
        tool.setAccessibleName(name)
        tool.setShortcut(QKeySequence(keys))
        tool.setToolTip(tr("{0} this analysis ({1})", name, keys))
        return tool

    def _take_columns(self, columns: ColumnProfiles) -> None:
        self.columns, topics = columns, offers(columns)
        self.questions.clear()
        for own in topics.values():
            self.questions.addSeparator()
            for offer in own:
                # A menu sets what follows a tab in a column of its own.
                text = f"{offer.question}\t{offer.method}"
                action = self.questions.addAction(text, partial(self._ask, offer))
                action.setToolTip(tooltip(offer.explanation))
        self.cards.show_offers(topics)
        self._show_options()

    def _ask(self, offer: Offer) -> None:
        self._insert(len(self.session.study.analyses), offer.start())

    def _duplicate(self) -> None:
        if self.analysis:
            self._insert(self.analyses.currentRow() + 1, self.analysis)

    def _insert(self, at: int, analysis: Analysis) -> None:
        analyses = self.session.study.analyses
        self.session.set_analyses([*analyses[:at], analysis, *analyses[at:]])
        self.analyses.setCurrentRow(at)

    def _replace(self, *analysis: Analysis) -> None:
        """With no analysis, removes the chosen one."""
        if self.analysis:
            analyses, at = self.session.study.analyses, self.analyses.currentRow()
            self.session.set_analyses([*analyses[:at], *analysis, *analyses[at + 1 :]])

    def _list_analyses(self) -> None:
        analyses, listed = self.session.study.analyses, self.analyses
        at, is_other = listed.currentRow(), listed.count() != len(analyses)
        with QSignalBlocker(listed):
            while listed.count() > len(analyses):
                listed.takeItem(len(analyses))
            for place, analysis in enumerate(analyses):
                item = listed.item(place) or QListWidgetItem(listed)
                item.setText(analysis.title())
                item.setToolTip(tooltip(item.text()))
            listed.setCurrentRow(min(max(at, 0), len(analyses) - 1))
        rows = min(len(analyses), _ANALYSES_IN_VIEW)
        listed.setFixedHeight(rows * listed.sizeHintForRow(0) + 4)
        self.stack.setCurrentIndex(int(bool(analyses)))
        self.card.show_analysis(self.analysis, is_other)
        self._show_options()

    def _start_afresh(self) -> None:
        self.analyses.setCurrentRow(0)
        self._switch()

    def _switch(self) -> None:
        self.card.show_analysis(self.analysis, is_other=True)
        self._show_options()

    def _show_options(self) -> None:
        columns, analysis = self.columns, self.analysis
        is_ready = columns is not None and columns.survey is self.session.survey
        for widget in (self.new, self.cards, self.options):
            widget.setEnabled(is_ready)
        if columns and is_ready and analysis:
            outcome = self.results.outcome(analysis)
            result = outcome if isinstance(outcome, Result) else None
            self.options.show_subject(Subject(columns, analysis, result))
