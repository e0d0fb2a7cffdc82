"""The pages of the window, and the open study that they share."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QStackedWidget,
)

from treestrap.core.messages import Message, note
from treestrap.data.readers.read import MENDED_BY_CHOICES
from treestrap_gui import settings
from treestrap_gui.examples import Example
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.data.page import DataPage
from treestrap_gui.pages.diagnostics.page import DiagnosticsPage
from treestrap_gui.pages.estimates.page import EstimatesPage
from treestrap_gui.pages.fieldwork.page import FieldworkPage
from treestrap_gui.pages.planner.page import PlanPage
from treestrap_gui.pages.population.page import PopulationPage
from treestrap_gui.pages.report.page import ReportPage
from treestrap_gui.pages.start import StartPage
from treestrap_gui.pages.trees import TreesPage
from treestrap_gui.projects.keeper import Keeper
from treestrap_gui.projects.opener import Opener
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session, opening, without_data
from treestrap_gui.text import tr
from treestrap_gui.theme import THEMES, apply_theme
from treestrap_gui.widgets.basics import MARGIN, button, column, panel, row
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.page_list import PageList
from treestrap_gui.widgets.progress import ProgressLine


class Workspace(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Treestrap")
        self.setAcceptDrops(True)
        self.resize(QSize(1280, 700).boundedTo(self.screen().availableSize() * 0.95))
        self.restoreGeometry(QByteArray.fromHex(settings.recall("geometry").encode()))
        if theme := THEMES.get(settings.recall("theme")):
            apply_theme(theme)
        self.session = session = Session(self)
        self.results = Results(session)
        self.keeper = Keeper(self, self.results)
        self.opener = Opener(self.keeper)
        self.start = StartPage(session, self.opener.choose_file)
        self.data = DataPage(session, self.results)
        self.trees = TreesPage(session)
        self.estimates = EstimatesPage(session, self.results)
        self.fieldwork = FieldworkPage(session)
        self.diagnostics = DiagnosticsPage(session)
        self.population = PopulationPage(session, self.results)
        self.report = ReportPage(session, self.results)
        self.plan = PlanPage(session)
        self.pages: list[Page] = [
            self.start,
            self.data,
            self.trees,
            self.estimates,
            self.diagnostics,
            self.population,
            self.report,
            self.fieldwork,
            self.plan,
        ]

        self.page_list = PageList({page.name: page.title for page in self.pages})
        self.stack = QStackedWidget()
        for page in self.pages:
            self.stack.addWidget(page)
        self.problem = MessageList(self._remedies)
        dismiss = button(tr("Dismiss"), lambda: self._say([]), "link")
        self.banner = panel(row(self.problem, column(dismiss, None), grow=self.problem))
        self.banner.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)
        main = column(self.banner, self.stack, ProgressLine(session.runner), grow=self.stack)
        layout = row(self.page_list, main, grow=main)
        layout.setSpacing(0)
        self.setCentralWidget(panel(layout))

        self.page_list.currentRowChanged.connect(self.stack.setCurrentIndex)
        self.start.example_wanted.connect(self.open_example)
        self.start.project_wanted.connect(self.open)
        self.start.recovery_wanted.connect(self.opener.recover)
        self.start.paste_wanted.connect(self.data.paste)
        self.start.counts_wanted.connect(lambda: self.opener.open_table(without_data()))
        self.data.open_wanted.connect(self.opener.open_table)
        self.fieldwork.file_wanted.connect(self.opener.choose_file)
        self.fieldwork.newer_wanted.connect(self.opener.replace_data)
        self.problem.rows_wanted.connect(session.rows_wanted)
        self.opener.said.connect(self._say)
        self.keeper.changed.connect(self._show_title)
        self.keeper.saved.connect(self._show_saved)
        self.keeper.runner.busy_changed.connect(self._show_title)
        self.keeper.runner.failed.connect(self._show_problem)
        self.keeper.recovery.runner.failed.connect(self._show_problem)
        session.opened.connect(self._show_opened)
        session.study_changed.connect(self._follow_study)
        session.loading_changed.connect(self.stack.setDisabled)
        session.page_wanted.connect(self.show_page)
        session.rows_wanted.connect(self._show_rows)
        session.settling_wanted.connect(self._show_points)
        session.refused.connect(self._show_problem)
        session.runner.failed.connect(self._show_problem)
        self._follow_study()
        self.show_page("home")

    def open(self, path: Path, password: str | None = None) -> None:
        """A table or a project. Without a password, a protected project asks for it."""
        self.opener.open(path, password)

    def open_example(self, example: Example) -> None:
        self.opener.open_table(opening(example.study.source, example.study))

    def show_page(self, name: str) -> None:
        self.page_list.setCurrentRow([page.name for page in self.pages].index(name))

    def can_show(self, page: Page) -> bool:
        state = self.session.state
        return page.is_offered(state) and (state is None or page.is_ready(state))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.page_list.fit(self.width())
        super().resizeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open(Path(next(u for u in event.mimeData().urls() if u.isLocalFile()).toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.page_list.setFocus()  # which applies whatever is still being typed
        if self.session.is_modified or self.keeper.runner.is_busy:
            event.ignore()
            self.keeper.before_leaving(self.close_regardless)
            return
        settings.remember("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.keeper.recovery.clear()
        self.keeper.claim.release()
        self.results.stop()
        for runner in self.findChildren(Runner):
            runner.shut_down()
        for timer in self.findChildren(QTimer):  # or one could start more work
            timer.stop()
        super().closeEvent(event)

    def close_regardless(self) -> None:
        self.session.mark_saved()
        self.close()

    def _follow_study(self) -> None:
        state = self.session.state
        self._say([])
        for at, page in enumerate(self.pages):
            item, ready = self.page_list.item(at), self.can_show(page)
            if not ready and page is self.stack.currentWidget():
                self.show_page("data")
            item.setHidden(not page.is_offered(state))
            item.setToolTip("" if ready else tr("First confirm the design on the Data page."))
            item.setFlags(
                Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
                if ready
                else Qt.ItemFlag.NoItemFlags
            )

    def _show_opened(self) -> None:
        if not len(self.session.survey):
            self.show_page("population")
        elif self.stack.currentWidget() is not self.fieldwork:
            self.show_page("estimates" if self.session.study.analyses else "data")
        self.page_list.setFocus()

    def _show_rows(self, lines: list[int]) -> None:
        self.show_page("data")
        self.data.show_rows(lines)

    def _show_points(self) -> None:
        self.show_page("data")
        self.data.show_panel("settle")

    def _show_problem(self, message: Message) -> None:
        self._say([message])

    def _remedies(self, message: Message) -> Iterator[tuple[str, Callable[[], object]]]:
        if message.code in MENDED_BY_CHOICES and (path := self.opener.last_table):
            yield tr("Choose how to read it…"), partial(self.data.open_with_options, path)

    def _say(self, messages: list[Message]) -> None:
        """For what concerns the whole study, and so belongs to no page."""
        self.problem.show_messages(messages)
        self.banner.setVisible(bool(messages))

    def _show_title(self) -> None:
        if self.session.state:
            saving = tr(" (saving…)") if self.keeper.runner.is_busy else ""
            self.setWindowTitle(f"{self.keeper.name}[*]{saving} – Treestrap")
            self.setWindowModified(self.session.is_modified)

    def _show_saved(self, path: Path) -> None:
        self.start.refresh()
        is_template = path != self.keeper.path
        self._say(
            [
                note(
                    "saved",
                    "The template is saved as {file}. It holds no data and no repairs to rows.",
                    file=path.name,
                )
            ]
            if is_template
            else []
        )
