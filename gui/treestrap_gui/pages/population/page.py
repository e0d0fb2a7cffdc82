"""Each site's estimates of its size, the form of the chosen one, and its result."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QPushButton, QStackedWidget

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.shared.profiles import ColumnProfiles, scanning
from treestrap.analyses.size.base import OfOneSite
from treestrap.analyses.size.consensus import Consensus
from treestrap.analyses.size.showing import words
from treestrap.core.text import joined, worded
from treestrap.study.display import Entry
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.estimates.fields import Subject
from treestrap_gui.pages.estimates.result_view import ResultView
from treestrap_gui.pages.population.consensus_form import ConsensusForm
from treestrap_gui.pages.population.forms import GuessForm, MultiplierForm
from treestrap_gui.pages.population.lists_form import ListsForm
from treestrap_gui.pages.population.place import Place
from treestrap_gui.pages.population.starting import KINDS, Welcome, kind_name, lack, started
from treestrap_gui.pages.population.weights_bar import WeightsBar
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import (
    MARGIN,
    button,
    column,
    explain,
    label,
    panel,
    row,
    scrolling,
)
from treestrap_gui.widgets.progress import ProgressLine

_SIDE_WIDTH, _MOST_IN_VIEW = 300, 6


class PopulationPage(Page):
    name = "population"
    needs_data = False

    def __init__(self, session: Session, results: Results) -> None:
        super().__init__(session, tr("Population size"))
        self.results, self.runner = results, Runner(self)
        self.columns: ColumnProfiles | None = None
        self._entry: Entry | None = None  # the one on show
        self._places: list[int] = []  # where the listed analyses stand in the study
        self.place, self.weights = Place(), WeightsBar(session)
        self.methods = QMenu(self, toolTipsVisible=True)
        for kind in KINDS:
            self.methods.addAction(kind_name(kind), partial(self._add, kind))
        new = QPushButton(tr("Add an estimate"))
        new.setProperty("role", "primary")
        new.setMenu(self.methods)
        self.remove = button("", self._remove, symbol="remove")
        self.remove.setAccessibleName(tr("Remove this estimate"))
        explain(self.remove.accessibleName(), self.remove)
        self.listed = QListWidget()
        self.listed.setProperty("role", "list")
        self.listed.setAccessibleName(tr("Estimates of the size"))
        self.listed.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.listed.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        consensus = ConsensusForm()
        forms = (GuessForm(), MultiplierForm(), ListsForm(), consensus)
        self.forms = dict(zip(KINDS, forms, strict=True))
        tools = row(new, self.remove, grow=new)
        self.assumes = label(role="hint")
        side = scrolling(panel(column(self.place, tools, self.listed, *forms, self.assumes, None)))
        side.setFixedWidth(_SIDE_WIDTH)

        self.view, self.welcome = ResultView(results), Welcome(self._add)
        area = scrolling(self.view)
        for widget in (area, self.view):
            widget.setProperty("role", "clear")
        self.view.setAutoFillBackground(False)
        progress = ProgressLine(results.runner, results.cancel)
        self.stack = QStackedWidget()
        self.stack.addWidget(scrolling(self.welcome))
        card = column(area, progress, self.weights, margin=MARGIN, grow=area)
        self.stack.addWidget(panel(card, "card"))
        self.setLayout(row(side, self.stack, margin=MARGIN, grow=self.stack))

        for kind, form in self.forms.items():
            form.edited.connect(partial(self._edit, kind))
        consensus.trusted.connect(self._trust)
        self.view.edited.connect(lambda analysis: self._change(analysis=analysis))
        self.view.figures.display_edited.connect(lambda display: self._change(display=display))
        self.place.changed.connect(partial(self._show, is_other=True))
        self.listed.currentRowChanged.connect(lambda: self._show(is_other=True))
        session.opened.connect(self._start_afresh)
        results.changed.connect(self._show)

    @property
    def analysis(self) -> OfOneSite | None:
        if not 0 <= (at := self.listed.currentRow()) < len(self._places):
            return None
        analysis = self.session.study.analyses[self._places[at]]
        assert isinstance(analysis, OfOneSite)
        return analysis

    def show_survey(self) -> None:
        self.runner.start(scanning(self.session.survey), self._take_columns)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show(is_other=True)

    def _take_columns(self, columns: ColumnProfiles) -> None:
        self.columns = columns
        self._show()

    def _start_afresh(self) -> None:
        self.place.start_afresh()
        self._show(is_other=True)

    def _add(self, kind: type[OfOneSite]) -> None:
        study = self.session.study
        at = next((at for at in self._places if isinstance(study.analyses[at], Consensus)), None)
        if kind is not Consensus or at is None:
            # The consensus stays last, in the list and in a report.
            at = at if at is not None else max(self._places, default=len(study.analyses) - 1) + 1
            entry = Entry(started(kind, self.session.survey, self.place.fields))
            self._store([*study.entries[:at], entry, *study.entries[at:]])
        with QSignalBlocker(self.listed):
            self.listed.setCurrentRow(self._places.index(at))
        self._show(is_other=True)

    def _remove(self) -> None:
        entries = self.session.study.entries
        del entries[self._places[self.listed.currentRow()]]
        self._store(entries)

    def _edit(self, kind: type[OfOneSite], changes: dict[str, Any]) -> None:
        if isinstance(self.analysis, kind):  # a box may take effect as its form is put away
            self._change(analysis=self.analysis.changed(**changes))

    def _change(self, **parts: Any) -> None:
        entries, at = self.session.study.entries, self._places[self.listed.currentRow()]
        entries[at] = entries[at]._replace(**parts)
        self._store(entries)

    def _trust(self, method: Analysis, trust: float) -> None:
        trusted, entries = method.changed(trust=trust), self.session.study.entries
        self._store([e._replace(analysis=trusted) if e.analysis == method else e for e in entries])

    def _store(self, entries: list[Entry]) -> None:
        if entries != self.session.study.entries:
            self.session.change(self.session.study.with_entries(entries))

    def _show(self, is_other: bool = False) -> None:
        if not self.isVisible() or not self.session.state:
            return
        survey, study = self.session.survey, self.session.study
        self.place.offer(survey, study.analyses)
        places = [at for at, each in enumerate(study.analyses) if self.place.holds(each)]
        is_other |= len(places) != len(self._places)
        self._places = places
        self._list([study.analyses[at] for at in places])
        for kind, action in zip(KINDS, self.methods.actions(), strict=True):
            action.setEnabled(not lack(kind, survey))
            action.setToolTip(tooltip(lack(kind, survey) or str(kind.explanation)))
        self.welcome.show_survey(survey)
        analysis, columns = self.analysis, self.columns
        self.stack.setCurrentIndex(int(analysis is not None))
        self.remove.setEnabled(analysis is not None)
        entry = study.entries[places[self.listed.currentRow()]] if analysis else None
        if is_other or entry != self._entry:
            self._entry = entry
            self.view.show_entry(entry, is_other)
        for kind, form in self.forms.items():
            form.setVisible(isinstance(analysis, kind) and columns is not None)
        self.assumes.setText(worded(analysis.assumes.text, self.session.style) if analysis else "")
        if analysis:
            self.weights.show_result(analysis, self._result(analysis))
            form = self.forms[type(analysis)]
            form.setEnabled(columns is not None and columns.survey is survey)
            if columns and form.isEnabled():
                form.show_subject(Subject(columns, analysis, self._result(analysis)))

    def _result(self, analysis: Analysis) -> Result | None:
        outcome = self.results.outcome(analysis)
        return outcome if isinstance(outcome, Result) else None

    def _list(self, analyses: list[Analysis]) -> None:
        listed, chosen = self.listed, self.listed.currentRow()
        with QSignalBlocker(listed):
            while listed.count() > len(analyses):
                listed.takeItem(len(analyses))
            for at, analysis in enumerate(analyses):
                assert isinstance(analysis, OfOneSite)
                result = self._result(analysis)
                found = analysis.main_row(result) if result else None
                size = words(found, found.estimate) if found else ""
                item = listed.item(at) or QListWidgetItem(listed)
                item.setText(
                    worded(joined(" · ", [analysis.short_name(), size]), self.session.style)
                )
                item.setToolTip(tooltip(item.text()))
            listed.setCurrentRow(min(max(chosen, 0), len(analyses) - 1))
        listed.setVisible(bool(analyses))
        listed.setFixedHeight(min(len(analyses), _MOST_IN_VIEW) * listed.sizeHintForRow(0) + 4)
