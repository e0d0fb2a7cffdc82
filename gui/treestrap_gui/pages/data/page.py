"""The table, with its links, findings, columns and steps beside it."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QStackedWidget

from treestrap.data.readers.read import SUFFIXES
from treestrap.data.readers.source import Source
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.data.adding_files import FormDialog, JoinDialog
from treestrap_gui.pages.data.changes import chosen_kinds, importing, with_links_file, with_round
from treestrap_gui.pages.data.column_panel import ColumnPanel
from treestrap_gui.pages.data.formula_dialog import ComputeDialog
from treestrap_gui.pages.data.importing import ImportDialog
from treestrap_gui.pages.data.links_panel import LinksPanel
from treestrap_gui.pages.data.lists import FindingsPanel, StepsPanel, findings_of
from treestrap_gui.pages.data.settle_panel import SettlePanel
from treestrap_gui.pages.data.table_view import SurveyView
from treestrap_gui.pages.data.words import how_read
from treestrap_gui.results import Results
from treestrap_gui.session import Session, State, is_plain
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, Tabs, button, column, label, panel, row, scrolling
from treestrap_gui.widgets.exporting import ask_which

_SIDE_WIDTH = 440


Panel = LinksPanel | SettlePanel | FindingsPanel | ColumnPanel | StepsPanel


class DataPage(Page):
    name = "data"
    open_wanted = Signal(object)  # work that makes the State of another file

    def __init__(self, session: Session, results: Results) -> None:
        super().__init__(session, tr("Data"))
        self.heading, self.how = label(role="heading"), label(role="muted")
        self.show_all = button(tr("Show all rows"), self._show_all, "link")
        self.options = button(tr("Import options…"), self._read_again, "link")
        self.table = SurveyView(session)
        self.links = LinksPanel(session, self._add_links)
        self.findings, self.steps = FindingsPanel(session), StepsPanel(session)
        self.column = ColumnPanel(session)
        self.settling = SettlePanel(results, self._read_again)
        self.panels: dict[str, Panel] = {
            "links": self.links,
            "settle": self.settling,
            "findings": self.findings,
            "column": self.column,
            "steps": self.steps,
        }
        self.tabs, self.stack = Tabs(tr("About the data")), QStackedWidget()
        for each in self.panels.values():
            self.stack.addWidget(scrolling(each))
        side = panel(column(self.tabs, self.stack))
        side.setFixedWidth(_SIDE_WIDTH)
        filter = button(tr("Filter rows…"), partial(self.column.ask_condition, True), "link")
        compute = button(tr("Compute a column…"), self._compute, "link")
        add_round = button(tr("Add another round…"), self._add_round, "link")
        join = button(tr("Join a file…"), self._join, "link")
        use_form = button(tr("Use a form…"), self._use_form, "link")
        main = column(
            row(self.heading, self.show_all, compute, filter, grow=self.heading),
            self.table,
            row(self.how, self.options, add_round, grow=self.how),
            row(None, use_form, join),
        )
        layout = row(main, side, margin=MARGIN, grow=main)
        layout.setSpacing(MARGIN)
        self.setLayout(layout)

        self.tabs.chosen.connect(self.show_panel)
        self.links.findings_wanted.connect(partial(self.show_panel, "findings"))
        self.table.column_chosen.connect(self._choose_column)
        self.table.horizontalHeader().sectionClicked.connect(lambda: self.show_panel("column"))
        self.links.confirmed.connect(self._go_on)
        results.changed.connect(self._follow_results)
        session.opened.connect(self._show_opened)
        session.study_changed.connect(self._follow_study)

    def is_ready(self, state: State) -> bool:
        return True

    def show_survey(self) -> None:
        state = self.session.state
        assert state
        self.how.setText(how_read(state.table.understood))
        self.options.setVisible(Path(state.study.source.path).is_file())
        self._show_all()
        self.show_panel(self.tabs.value)

    def show_panel(self, name: str) -> None:
        self._name_tabs(name)
        self.stack.setCurrentIndex(self.tabs.currentIndex())
        self.panels[self.tabs.value].refresh()

    def _name_tabs(self, chosen: str) -> None:
        def counted(title: str, count: int) -> str:
            return f"{title} ({count:,})" if count else title

        serious = sum(message.severity != "note" for message in findings_of(self.session.survey))
        titles = {
            "links": tr("Design"),
            "settle": counted(tr("To settle"), len(self.settling.points)),
            "findings": counted(tr("Findings"), serious),
            "column": tr("Column"),
            "steps": counted(tr("Steps"), len(self.session.study.steps)),
        }
        self.tabs.offer(titles, chosen)
        for at, title in enumerate(titles.values()):
            self.tabs.setTabText(at, title)

    def show_rows(self, lines: list[int]) -> None:
        """One row is picked out among the others; several are shown alone."""
        survey = self.session.survey
        people = np.flatnonzero(np.isin(survey.table.lines, lines))
        self._show_all()
        if len(people) == 1:
            self.table.go_to(int(people[0]))
        elif len(people):
            self.table.show_survey(survey, people)
            self.heading.setText(tr("{0} of {1} rows", len(people), len(survey)))
            self.show_all.show()
        self.table.setFocus()

    def paste(self) -> None:
        self._preview(Source(path=""), QApplication.clipboard().text())

    def open_with_options(self, path: Path) -> None:
        self._preview(Source(path=str(path.absolute())))

    def _preview(
        self, source: Source, pasted: str | None = None, before: State | None = None
    ) -> None:
        dialog = ImportDialog(self.window(), source, pasted, chosen_kinds(before))

        def accepted() -> None:
            work = importing(dialog.source, dialog.type_steps(), pasted, before)
            if before:
                self.session.runner.start(work, self.session.commit)
            else:
                self.open_wanted.emit(work)

        dialog.accepted.connect(accepted)
        dialog.open()

    def _read_again(self) -> None:
        self._preview(self.session.study.source, before=self.session.state)

    def _add_links(self) -> None:
        if (source := self._ask_for(tr("Open the file of links"))) and self.session.state:
            work = with_links_file(self.session.state, source)
            self.session.runner.start(work, self.session.commit)

    def _compute(self) -> None:
        ComputeDialog(self, self.session, self.column.column.name).open()

    def _add_round(self) -> None:
        if (source := self._ask_for(tr("Open another round's file"))) and self.session.state:
            self.session.runner.start(with_round(self.session.state, source), self.session.commit)

    def _join(self) -> None:
        if source := self._ask_for(tr("Open the file to join")):
            JoinDialog(self.window(), self.session, source).open()

    def _use_form(self) -> None:
        if source := self._ask_for(tr("Open an XLSForm or a REDCap dictionary")):
            FormDialog(self.window(), self.session, Path(source.path)).open()

    def _ask_for(self, title: str) -> Source | None:
        kinds = tr("Tables ({0});;All files (*)", " ".join(f"*{s}" for s in SUFFIXES))
        path = ask_which(self, title, kinds)
        return Source(path=str(path.absolute())) if path else None

    def _show_all(self) -> None:
        survey = self.session.survey
        self.table.show_survey(survey)
        name, kept = survey.table.name, int(survey.included.sum())
        text = tr("{0}: {1} rows, {2} columns", name, len(survey), len(survey.table.columns))
        if kept < len(survey):
            text = tr("{0}: {1} of {2} rows pass the filters", name, kept, len(survey))
        self.heading.setText(text)
        self.show_all.hide()

    def _show_opened(self) -> None:
        survey = self.session.survey
        self.column.position = 0
        self.table.start_afresh()
        if not is_plain(survey.design) or not survey.audit:
            self.show_panel("links")
        else:
            self.show_panel("settle" if survey.open_doubts else "findings")

    def _go_on(self) -> None:
        """From the design to whatever comes next."""
        if self.session.survey.open_doubts:
            self.show_panel("settle")
        else:
            self.session.page_wanted.emit("trees" if self.session.survey.forest else "estimates")

    def _follow_results(self) -> None:
        """An analysis may have come upon a point of its own."""
        if self.session.state:
            self._name_tabs(self.tabs.value)
            if self.tabs.value == "settle":
                self.settling.refresh()

    def _follow_study(self) -> None:
        # What changes the survey is caught up with in show_survey.
        if self.tabs.value in ("links", "steps"):
            self.panels[self.tabs.value].refresh()

    def _choose_column(self, position: int) -> None:
        self.column.position = position
        if self.tabs.value == "column":
            self.column.refresh()
