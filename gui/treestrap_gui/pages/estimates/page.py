"""The list of analyses, the options of the chosen one, and its result."""

from functools import partial

from PySide6.QtWidgets import QListWidget, QMenu, QPushButton, QWidget

from treestrap.analysis import Analysis
from treestrap.bootstrap.choices import offered
from treestrap.catalog import QUESTIONS, Question
from treestrap.presentation.results import title
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.estimates.options import Options
from treestrap_gui.pages.estimates.result_view import ResultView
from treestrap_gui.pages.estimates.suggest import first_analysis
from treestrap_gui.results import Results
from treestrap_gui.session import Session
from treestrap_gui.text import from_engine
from treestrap_gui.widgets.basics import MARGIN, button, column, panel, row, scrolling


class EstimatesPage(Page):
    name = "estimates"

    def __init__(self, session: Session, results: Results) -> None:
        super().__init__(session, self.tr("Estimates"))
        self.questions = QMenu(self)
        self.new = QPushButton(self.tr("Ask a question"))
        self.new.setProperty("role", "primary")
        self.new.setMenu(self.questions)
        self.remove = button(self.tr("Remove"), self._remove, symbol="remove")
        self.analyses = QListWidget()
        self.analyses.setMaximumHeight(110)
        self.analyses.setAccessibleName(self.tr("Analyses"))
        self.analyses.currentRowChanged.connect(self._show_chosen)
        self.options = scrolling(QWidget())
        self.view = ResultView(results)
        side = panel(column(row(self.new, self.remove), self.analyses, self.options))
        side.setFixedWidth(290)
        self.setLayout(row(side, self.view, margin=MARGIN, grow=self.view))
        session.study_changed.connect(self._list_analyses)

    def show_survey(self) -> None:
        self.questions.clear()
        if self.session.survey.forest:
            ask = partial(self._ask, QUESTIONS["logistic"], True)
            self.questions.addAction(self.tr("Does the recruiter's status matter?"), ask)
        for question in offered(QUESTIONS, self.session.survey):
            self.questions.addAction(from_engine(question.question), partial(self._ask, question))

    def _ask(self, question: Question, recruiter: bool = False) -> None:
        analyses = self.session.study.analyses
        self.session.set_analyses(
            [*analyses, first_analysis(self.session.survey, question, recruiter)]
        )
        self.analyses.setCurrentRow(len(analyses))

    def _replace(self, *analysis: Analysis) -> None:
        analyses, at = list(self.session.study.analyses), self.analyses.currentRow()
        analyses[at : at + 1] = analysis
        self.session.set_analyses(analyses)

    def _remove(self) -> None:
        self._replace()

    def _list_analyses(self) -> None:
        analyses, at = self.session.study.analyses, self.analyses.currentRow()
        self.analyses.blockSignals(True)
        self.analyses.clear()
        self.analyses.addItems([title(analysis) for analysis in analyses])
        self.analyses.setCurrentRow(min(max(at, 0), len(analyses) - 1))
        self.analyses.blockSignals(False)
        self._show_chosen()

    def _show_chosen(self) -> None:
        at = self.analyses.currentRow()
        analysis = self.session.study.analyses[at] if at >= 0 else None
        self.remove.setEnabled(analysis is not None)
        self.options.takeWidget().deleteLater()
        if analysis:
            options = Options(self.session.survey, analysis)
            options.edited.connect(self._replace)
        self.options.setWidget(options if analysis else QWidget())
        self.view.show_analysis(analysis)
