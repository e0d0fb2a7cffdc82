"""The list of analyses, the options of the chosen one, and its result."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton, QStackedWidget

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.shared.profiles import ColumnProfiles, scanning
from treestrap.analyses.size.base import OfOneSite
from treestrap.core.text import worded
from treestrap.study.display import Display, Entry
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.estimates.analysis_list import AnalysisList, NameDialog, moved, regrouped
from treestrap_gui.pages.estimates.fields import Subject
from treestrap_gui.pages.estimates.options import Options
from treestrap_gui.pages.estimates.questions import Offer, QuestionCards, offers
from treestrap_gui.pages.estimates.result_card import ResultCard
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, button, column, panel, row, scrolling
from treestrap_gui.widgets.progress import ProgressLine

_LIST_SHARE = 0.3  # of the page's height, at most
_NARROWEST_SIDE, _WIDEST_SIDE = 250, 340


class EstimatesPage(Page):
    name = "estimates"

    def __init__(self, session: Session, results: Results) -> None:
        super().__init__(session, tr("Estimates"))
        self.results, self.runner = results, Runner(self)
        self.columns: ColumnProfiles | None = None  # None while the survey is being looked through
        self.new = button(tr("Ask a question"), self._offer_questions, "primary")
        self.new.setShortcut(QKeySequence("Ctrl+N"))
        self.analyses = AnalysisList()
        tools = row(self.new, self._organiser(), grow=self.new)
        self.options = Options(after=self.analyses)
        self.form = scrolling(self.options)
        self.form.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._side = panel(column(tools, self.analyses, self.form, grow=self.form))
        self.card = ResultCard(results)
        self.view = self.card.view
        self.questions = QuestionCards()
        self.stack = QStackedWidget()
        self.stack.addWidget(self.questions)
        self.stack.addWidget(panel(row(self._side, self.card, margin=MARGIN, grow=self.card)))
        scan = ProgressLine(self.runner)
        scan.cancel.hide()
        self.setLayout(column(self.stack, scan, grow=self.stack))

        self.analyses.currentRowChanged.connect(self._switch)
        self.analyses.itemDoubleClicked.connect(self._name)
        self.options.edited.connect(self._replace)
        self.view.edited.connect(self._replace)
        self.view.figures.display_edited.connect(self._redisplay)
        self.card.widen.toggled.connect(self._side.setHidden)
        self.questions.asked.connect(self._ask)
        self.questions.left.connect(self._list_analyses)
        session.study_changed.connect(self._list_analyses)
        session.opened.connect(self._start_afresh)
        results.changed.connect(self._show_options)

    @property
    def entry(self) -> Entry | None:
        at, entries = self.analyses.currentRow(), self.session.study.entries
        return entries[at] if 0 <= at < len(entries) else None

    @property
    def analysis(self) -> Analysis | None:
        return self.entry.analysis if self.entry else None

    def show_survey(self) -> None:
        self.runner.start(scanning(self.session.survey), self._take_columns)
        self._show_options()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(min(max(self.width() // 4, _NARROWEST_SIDE), _WIDEST_SIDE))
        self.analyses.fit_height(int(_LIST_SHARE * self.height()))

    def _organiser(self) -> QPushButton:
        """Its actions are also the list's own menu."""
        organise, menu = QPushButton(tr("Organise")), QMenu(self)
        organise.setMenu(menu)
        for name, keys, do in (
            (tr("Name and group…"), ["F2"], self._name),
            (tr("Rename the group…"), [], self._rename_group),
            (tr("Move up"), ["Alt+Up"], partial(self._move, -1)),
            (tr("Move down"), ["Alt+Down"], partial(self._move, 1)),
            (tr("Duplicate"), ["Ctrl+D"], self._duplicate),
            (tr("Remove"), ["Ctrl+Del", "Del"], self._remove),
        ):
            action = menu.addAction(name, do)
            action.setShortcuts([QKeySequence(each) for each in keys])
            if do != self._duplicate:  # the other keys have their own uses in the form's fields
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self.analyses.addAction(action)
        return organise

    def _take_columns(self, columns: ColumnProfiles) -> None:
        self.columns = columns
        self.questions.show_offers(list(offers(columns.survey)))
        self._show_options()

    def _offer_questions(self) -> None:
        self.stack.setCurrentWidget(self.questions)
        self.questions.search.setFocus()

    def _ask(self, offer: Offer) -> None:
        if issubclass(offer.kind, OfOneSite):
            self.session.page_wanted.emit("population")
            return
        assert self.columns
        entries = self.session.study.entries
        self._keep([*entries, Entry(offer.start(self.columns))], len(entries))

    def _duplicate(self) -> None:
        if self.entry:  # the copy is about to become another question, so it has no name yet
            entries, at = self.session.study.entries, self.analyses.currentRow() + 1
            entries.insert(at, self.entry._replace(display=self.entry.display.changed(title="")))
            self._keep(entries, at)

    def _remove(self) -> None:
        entries, at = self.session.study.entries, self.analyses.currentRow()
        self._keep([*entries[:at], *entries[at + 1 :]])

    def _replace(self, analysis: Analysis) -> None:
        if self.entry:
            entries = self.session.study.entries
            entries[self.analyses.currentRow()] = Entry(analysis, self.entry.display)
            self._keep(entries)

    def _redisplay(self, display: Display) -> None:
        if self.entry:
            self._keep(*regrouped(self.session.study.entries, self.analyses.currentRow(), display))

    def _move(self, step: int) -> None:
        if self.entry:
            self._keep(*moved(self.session.study.entries, self.analyses.currentRow(), step))

    def _name(self) -> None:
        if entry := self.entry:
            groups = dict.fromkeys(each.group for each in self.session.study.displays if each.group)
            automatic = worded(entry.analysis.title(), self.session.style)
            dialog = NameDialog(self, entry.display, automatic, list(groups))
            dialog.accepted.connect(lambda: self._redisplay(dialog.display))
            dialog.open()

    def _rename_group(self) -> None:
        old = self.entry.display.group if self.entry else ""
        if not old:
            self._name()
            return
        new, is_agreed = QInputDialog.getText(self, tr("Rename the group"), tr("Name"), text=old)
        if is_agreed:
            self._keep(
                [
                    Entry(each, shown.changed(group=new.strip()) if shown.group == old else shown)
                    for each, shown in self.session.study.entries
                ]
            )

    def _keep(self, entries: list[Entry], chosen: int | None = None) -> None:
        if entries != self.session.study.entries:
            self.session.change(self.session.study.with_entries(entries))
        if chosen is not None:
            self.analyses.setCurrentRow(chosen)

    def _list_analyses(self) -> None:
        entries = self.session.study.entries
        is_other = self.analyses.count() != len(entries)
        self.analyses.show_entries(entries, self.session.style)
        self.analyses.fit_height(int(_LIST_SHARE * self.height()))
        self.questions.back.setVisible(bool(entries))
        self.stack.setCurrentIndex(int(bool(entries)))
        self.card.show_entry(self.entry, is_other)
        self._show_options()

    def _start_afresh(self) -> None:
        self.analyses.setCurrentRow(0)
        self._switch()

    def _switch(self) -> None:
        self.card.show_entry(self.entry, is_other=True)
        self._show_options()

    def _show_options(self) -> None:
        columns, analysis = self.columns, self.analysis
        is_ready = columns is not None and columns.survey is self.session.survey
        for widget in (self.new, self.questions, self.options):
            widget.setEnabled(is_ready)
        if columns and is_ready and analysis:
            outcome = self.results.outcome(analysis)
            result = outcome if isinstance(outcome, Result) else None
            self.options.show_subject(Subject(columns, analysis, result))
