"""The table, with its links, findings, columns and steps beside it."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QToolBar

from treestrap.core.text import as_value, tr_count
from treestrap.data.readers.source import Source
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.data.files import FileActions
from treestrap_gui.pages.data.formula_dialog import ComputeDialog
from treestrap_gui.pages.data.links_panel import LinksPanel
from treestrap_gui.pages.data.lists import FindingsPanel, StepsPanel, findings_of, listed_steps
from treestrap_gui.pages.data.new_columns import ConditionDialog
from treestrap_gui.pages.data.settle_panel import SettlePanel
from treestrap_gui.pages.data.table_view import SurveyView
from treestrap_gui.pages.data.variables.panel import ColumnPanel
from treestrap_gui.pages.data.variables.view import VariablesView
from treestrap_gui.pages.data.words import how_read
from treestrap_gui.results import Results
from treestrap_gui.session import Session, State, is_plain
from treestrap_gui.text import tr
from treestrap_gui.widgets.arranging import Apart
from treestrap_gui.widgets.basics import MARGIN, Tabs, button, column, label, panel, row, scrolling

_USUAL_SIDE, _MOST_FOR_SIDE = 440, 0.58  # pixels, and a share of the page


Panel = LinksPanel | SettlePanel | FindingsPanel | ColumnPanel | StepsPanel


class DataPage(Page):
    name = "data"
    open_wanted = Signal(object)  # work that makes the State of another file

    def __init__(self, session: Session, results: Results) -> None:
        super().__init__(session, tr("Data"))
        self.heading, self.how = label(role="heading"), label(role="muted")
        self.show_all = button(tr("Show all rows"), self._show_all, "link")
        self.files = FileActions(self, session, self.open_wanted.emit)
        self.options = button(tr("Import options…"), self.files.read_again, "link")
        self.table, self.variables = SurveyView(session), VariablesView(session)
        self.links = LinksPanel(session, self.files.add_links)
        self.findings, self.steps = FindingsPanel(session), StepsPanel(session)
        self.column = ColumnPanel(session)
        self.settling = SettlePanel(results, self.files.read_again)
        self.panels: dict[str, Panel] = {
            "links": self.links,
            "settle": self.settling,
            "findings": self.findings,
            "column": self.column,
            "steps": self.steps,
        }
        self.tabs, self.stack = Tabs(tr("About the data")), QStackedWidget()
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        for each in self.panels.values():
            self.stack.addWidget(scrolling(each))
        side = self._side = panel(column(self.tabs, self.stack))
        self.views, self.view = Tabs(tr("View")), QStackedWidget()
        self.view.addWidget(panel(column(self.table, row(self.how, self.options, grow=self.how))))
        self.view.addWidget(self.variables)
        self._names: list[str] = []
        self._was_confirmed = False
        main = column(row(self.views, None, self.show_all), self.view)
        body = row(main, side, grow=main)
        body.setStretch(1, 100)  # the side takes all that it may have
        body.setSpacing(MARGIN)
        top = Apart(self.heading, self._tools())
        self.setLayout(column(top, body, margin=MARGIN, grow=body))

        self.tabs.chosen.connect(self.show_panel)
        self.links.findings_wanted.connect(partial(self.show_panel, "findings"))
        self.views.chosen.connect(self._change_view)
        self.table.column_chosen.connect(lambda position: self._choose_columns([position]))
        self.variables.chosen.connect(self._choose_variables)
        self.column.fields.language.activated.connect(self._follow_language)
        self.table.horizontalHeader().sectionClicked.connect(lambda: self.show_panel("column"))
        self.links.confirmed.connect(self._go_on)
        results.changed.connect(self._follow_results)
        session.opened.connect(self._show_opened)
        session.study_changed.connect(self._follow_study)

    def is_ready(self, state: State) -> bool:
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_side()

    def show_survey(self) -> None:
        state = self.session.state
        assert state
        self.how.setText(how_read(state.table.understood))
        self.options.setVisible(Path(state.study.source.path).is_file())
        self._show_all()
        names = list(state.survey.table.columns)
        made = (at for at, name in enumerate(names) if name not in self._names)
        # A column that was just made is the one to look at. One that was renamed keeps its place.
        if self._names and len(names) == len(self._names) + 1:
            self.column.choose([next(made)])
            self.table.go_to_column(self.column.positions[0])
        self._names = names
        self.show_view(self.views.value)
        is_asked_anew = self._was_confirmed and not state.confirmed
        self._was_confirmed = state.confirmed
        self.show_panel("links" if is_asked_anew else self.tabs.value)

    def show_view(self, name: str) -> None:
        """The rows, or the list of columns."""
        self.views.offer({"rows": tr("Rows"), "columns": tr("Columns")}, name)
        self.view.setCurrentIndex(self.views.currentIndex())
        if self.views.value == "columns":
            self.variables.language = self.column.fields.language.value or ""
            self.variables.refresh(self.column.positions)

    def show_panel(self, name: str) -> None:
        self._name_tabs(name)
        self.stack.setCurrentIndex(self.tabs.currentIndex())
        self.panels[self.tabs.value].refresh()

    def _name_tabs(self, chosen: str) -> None:
        def counted(title: str, count: int) -> str:
            return f"{title} ({as_value(count)})" if count else title

        serious = sum(message.severity != "note" for message in findings_of(self.session.survey))
        titles = {
            "links": tr("Design"),
            "settle": counted(tr("To settle"), len(self.settling.points)),
            "findings": counted(tr("Findings"), serious),
            "column": tr("Column"),
            "steps": counted(tr("Steps"), len(listed_steps(self.session.study))),
        }
        self.tabs.offer(titles, chosen)
        for at, title in enumerate(titles.values()):
            self.tabs.setTabText(at, title)
        self._fit_side()

    def _fit_side(self) -> None:
        """Wider than usual where its tabs need that, but it leaves the table its share."""
        usual = min(2 * self.width() // 5, _USUAL_SIDE)
        width = min(max(usual, self.tabs.sizeHint().width()), int(_MOST_FOR_SIDE * self.width()))
        self._side.setMaximumWidth(width)

    def show_rows(self, lines: list[int]) -> None:
        """One row is picked out among the others; several are shown alone."""
        survey = self.session.survey
        people = np.flatnonzero(np.isin(survey.table.lines, lines))
        self._show_all()
        self.show_view("rows")
        if len(people) == 1:
            self.table.go_to(int(people[0]))
        elif len(people):
            self.table.show_survey(survey, people)
            self.heading.setText(tr("{0} of {1} rows", len(people), len(survey)))
            self.show_all.show()
        self.table.setFocus()

    def paste(self) -> None:
        self.files.preview(Source(path=""), QApplication.clipboard().text())

    def open_with_options(self, path: Path) -> None:
        self.files.preview(Source(path=str(path.absolute())))

    def _tools(self) -> QToolBar:
        """What does not fit on a small screen goes into the bar's own menu."""
        bar = QToolBar()
        bar.setProperty("role", "links")
        bar.addAction(tr("Use a form…"), self.files.use_form)
        bar.addAction(tr("Join a file…"), self.files.join)
        bar.addAction(tr("Compute a column…"), self._compute)
        bar.addAction(tr("Filter rows…"), self._filter)
        bar.addAction(tr("Add another round…"), self.files.add_round)
        for action in bar.actions():
            action.setIconText(action.text())  # or the bar would drop the dots
            if widget := bar.widgetForAction(action):
                widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return bar

    @property
    def _chosen(self) -> str:
        """The column that the user is at, if they have gone to one."""
        is_at_one = self.table.currentIndex().isValid() or self.views.value == "columns"
        return next((each.name for each in self.column.columns if is_at_one), "")

    def _compute(self) -> None:
        ComputeDialog(self, self.session, self.session.survey, self._chosen).open()

    def _filter(self) -> None:
        ConditionDialog(self, self.session, self._chosen, True).open()

    def _show_all(self) -> None:
        survey = self.session.survey
        self.table.show_survey(survey)
        name, kept = survey.table.name, int(survey.included.sum())
        if others := len(self.session.study.source.rounds):
            name = tr_count(
                "{file} and {count} more round", "{file} and {count} more rounds", others, file=name
            )
        rows = tr_count("{count} row", "{count} rows", len(survey))
        columns = tr_count("{count} column", "{count} columns", len(survey.table.columns))
        text = tr("{file}: {rows}, {columns}", file=name, rows=rows, columns=columns)
        if kept < len(survey):
            text = tr("{0}: {1} of {2} rows pass the filters", name, kept, len(survey))
        self.heading.setText(text)
        self.show_all.hide()

    def _show_opened(self) -> None:
        survey = self.session.survey
        self.variables.search.clear()
        self.column.positions, self._names = [0], list(survey.table.columns)
        self.table.start_afresh()
        self.show_view("rows")
        if not is_plain(survey.design):
            self.show_panel("links")
        elif not survey.audit:
            self.show_panel("column")
        else:
            self.show_panel("settle" if survey.open_doubts else "findings")

    def _go_on(self) -> None:
        """From the design to whatever comes next."""
        self._was_confirmed = True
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

    def _choose_columns(self, positions: list[int]) -> None:
        if self.views.value == "rows":
            self.column.choose(positions)
            if self.tabs.value == "column":
                self.column.refresh()

    def _choose_variables(self, positions: list[int]) -> None:
        if self.views.value == "columns":
            self.column.choose(positions)
            self.show_panel("column")

    def _change_view(self, name: str) -> None:
        """Both views are at the same column."""
        self.show_view(name)
        if name == "rows" and self.column.columns:
            self.column.choose(self.column.positions[:1])
            self.table.go_to_column(self.column.positions[0])
        self.show_panel("column" if name == "columns" else self.tabs.value)

    def _follow_language(self) -> None:
        self.show_view(self.views.value)
        self.column.refresh()
