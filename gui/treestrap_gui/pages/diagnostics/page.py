"""The Diagnostics page: has recruitment mixed well enough to trust the estimates?"""

from PySide6.QtWidgets import QStackedWidget

from treestrap.methods.request import Request
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.diagnostics.overview import OverviewTab
from treestrap_gui.pages.diagnostics.saving import SavingTab
from treestrap_gui.pages.diagnostics.tabs import IndicatorTab, RecruitmentTab, Tab
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, Tabs, column


class DiagnosticsPage(Page):
    name = "diagnostics"
    needs_links = True

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Diagnostics"))
        self.overview, self.indicator = OverviewTab(session), IndicatorTab(session)
        self.recruitment, self.saving = RecruitmentTab(session), SavingTab(session)
        self.parts: dict[str, Tab] = {
            tr("Overview"): self.overview,
            tr("One indicator"): self.indicator,
            tr("Recruitment"): self.recruitment,
            tr("Export weights and trees"): self.saving,
        }
        self.tabs, self.stack = Tabs(tr("Diagnostics")), QStackedWidget()
        self.tabs.offer({name: name for name in self.parts})
        for part in self.parts.values():
            self.stack.addWidget(part)
        self.setLayout(column(self.tabs, self.stack, margin=MARGIN, grow=self.stack))
        self.tabs.chosen.connect(lambda: self.show_survey())
        self.overview.chosen.connect(self._detail)
        self._asked: object = None
        session.study_changed.connect(self._follow_study)

    def show_survey(self) -> None:
        part = self.parts[self.tabs.value]
        self.stack.setCurrentWidget(part)
        part.refresh()

    def _follow_study(self) -> None:
        """The key indicators and the analyses say what is checked, and how."""
        study = self.session.study
        if (asked := (study.key_indicators, study.analyses)) != self._asked:
            self._asked = asked
            self._survey_changed()

    def _detail(self, request: Request, site: str | None) -> None:
        self.indicator.choose(request.of, request.level, site)
        self.tabs.setCurrentIndex(self.stack.indexOf(self.indicator))
