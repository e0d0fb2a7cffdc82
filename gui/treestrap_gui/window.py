"""The main window: pages down the left, and the menus."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QFileDialog,
    QListWidget,
    QListWidgetItem,
    QMainWindow,
    QStackedWidget,
)

from treestrap.data.read import Source
from treestrap.messages import Message
from treestrap_gui.examples import Example
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.data.page import DataPage
from treestrap_gui.pages.estimates.page import EstimatesPage
from treestrap_gui.pages.start import StartPage
from treestrap_gui.pages.trees import TreesPage
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session, opening
from treestrap_gui.theme import icon
from treestrap_gui.widgets.basics import column, panel, row
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.progress import ProgressLine


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Treestrap")
        self.setAcceptDrops(True)
        self.resize(1280, 700)
        self.session = session = Session(self)
        self.results = Results(session)
        self.start = StartPage(session, self.choose_file)
        self.data = DataPage(session)
        self.trees = TreesPage(session)
        self.estimates = EstimatesPage(session, self.results)
        self.pages: list[Page] = [self.start, self.data, self.trees, self.estimates]

        self.page_list = QListWidget()
        self.page_list.setIconSize(QSize(20, 20))
        self.page_list.setProperty("role", "pages")
        self.page_list.setAccessibleName(self.tr("Pages"))
        self.page_list.setFixedWidth(142)
        self.stack = QStackedWidget()
        for page in self.pages:
            QListWidgetItem(icon(page.name), page.title, self.page_list)
            self.stack.addWidget(page)
        self.problem = MessageList()
        main = column(self.problem, self.stack, ProgressLine(session.runner), grow=self.stack)
        layout = row(self.page_list, main, grow=main)
        layout.setSpacing(0)
        self.setCentralWidget(panel(layout))
        self._add_menus()

        self.page_list.currentRowChanged.connect(self.stack.setCurrentIndex)
        self.start.example_wanted.connect(self.open_example)
        session.opened.connect(self._show_opened)
        session.study_changed.connect(self._follow_study)
        session.page_wanted.connect(self.show_page)
        session.rows_wanted.connect(self._show_rows)
        session.runner.failed.connect(self._show_problem)
        self._follow_study()
        self.show_page("home")

    def choose_file(self) -> None:
        kinds = self.tr("Tables (*.csv *.txt);;All files (*)")
        name, _ = QFileDialog.getOpenFileName(self, self.tr("Open"), filter=kinds)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        self.session.open(opening(Source(path=str(path))))

    def open_example(self, example: Example) -> None:
        self.session.open(opening(example.study.source, example.study))

    def show_page(self, name: str) -> None:
        self.page_list.setCurrentRow([page.name for page in self.pages].index(name))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open(Path(next(u for u in event.mimeData().urls() if u.isLocalFile()).toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.results.stop()
        for runner in self.findChildren(Runner):
            runner.shut_down()
        super().closeEvent(event)

    def _add_menus(self) -> None:
        keys = QKeySequence.StandardKey
        file = self.menuBar().addMenu(self.tr("&File"))
        file.addAction(icon("open"), self.tr("&Open…"), keys.Open, self.choose_file)
        file.addAction(self.tr("&Quit"), keys.Quit, self.close)
        edit = self.menuBar().addMenu(self.tr("&Edit"))
        self.undo = edit.addAction(icon("undo"), self.tr("&Undo"), keys.Undo, self.session.undo)
        self.redo = edit.addAction(icon("redo"), self.tr("&Redo"), keys.Redo, self.session.redo)

    def _follow_study(self) -> None:
        state = self.session.state
        self.problem.show_messages([])
        self.undo.setEnabled(self.session.can_undo)
        self.redo.setEnabled(self.session.can_redo)
        for at, page in enumerate(self.pages):
            item, offered = self.page_list.item(at), page.is_offered(state)
            ready = offered and (state is None or page.is_ready(state))
            if not ready and page is self.stack.currentWidget():
                self.show_page("data")
            item.setHidden(not offered)
            item.setFlags(
                Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
                if ready
                else Qt.ItemFlag.NoItemFlags
            )

    def _show_opened(self) -> None:
        self.setWindowTitle(f"{self.session.survey.table.name} – Treestrap")
        self.show_page("estimates" if self.session.study.analyses else "data")

    def _show_rows(self, lines: list[int]) -> None:
        self.show_page("data")
        self.data.show_rows(lines)

    def _show_problem(self, message: Message) -> None:
        self.problem.show_messages([message])
