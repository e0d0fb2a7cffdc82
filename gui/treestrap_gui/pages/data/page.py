"""The table, with its links and findings beside it."""

import numpy as np
from PySide6.QtWidgets import QTableView

from treestrap_gui.pages.base import Page
from treestrap_gui.pages.data.links_panel import LinksPanel
from treestrap_gui.pages.data.table_model import SurveyModel
from treestrap_gui.session import Session, State
from treestrap_gui.widgets.basics import MARGIN, button, column, label, panel, row, scrolling
from treestrap_gui.widgets.messages import MessageList


class DataPage(Page):
    name = "data"

    def __init__(self, session: Session) -> None:
        super().__init__(session, self.tr("Data"))
        self.heading = label(role="heading")
        self.show_all = button(self.tr("Show all rows"), self.show_survey, "link")
        self.model = SurveyModel()
        self.table = QTableView(wordWrap=False)
        self.table.setAlternatingRowColors(True)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName(self.tr("The data"))
        self.table.setModel(self.model)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.links = LinksPanel(session)
        self.findings = MessageList()
        self.findings.rows_wanted.connect(session.rows_wanted)
        side = scrolling(panel(column(self.links, self.findings, None)))
        side.setFixedWidth(340)
        main = column(row(self.heading, self.show_all, grow=self.heading), self.table)
        self.setLayout(row(main, side, margin=MARGIN, grow=main))

    def is_ready(self, state: State) -> bool:
        return True

    def show_survey(self) -> None:
        survey = self.session.survey
        self.model.show(survey)
        text = self.tr("{0}: {1:,} rows, {2:,} columns")
        self.heading.setText(text.format(survey.table.name, len(survey), len(survey.table.columns)))
        self.show_all.hide()
        self.findings.show_messages(survey.messages)

    def show_rows(self, lines: list[int]) -> None:
        """One row is picked out among the others; several are shown alone."""
        survey = self.session.survey
        people = np.flatnonzero(np.isin(survey.table.lines, lines))
        self.show_survey()
        if len(people) == 1:
            self.table.selectRow(int(people[0]))
            self.table.scrollTo(self.table.currentIndex(), QTableView.ScrollHint.PositionAtCenter)
        else:
            self.model.show(survey, people)
            self.heading.setText(self.tr("{0:,} of {1:,} rows").format(len(people), len(survey)))
            self.show_all.show()
        self.table.setFocus()
