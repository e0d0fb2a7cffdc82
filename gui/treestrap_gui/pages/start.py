"""The first screen: open a file, a recent project or an example."""

import shutil
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from treestrap.study.study import Study
from treestrap_gui import settings
from treestrap_gui.examples import ALL_EXAMPLES, Example
from treestrap_gui.pages.base import Page
from treestrap_gui.projects.recovery import abandoned_notes
from treestrap_gui.session import Session, State
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import MARGIN, button, column, empty, label, panel, row, scrolling
from treestrap_gui.widgets.exporting import ask_for_folder

_CARDS_ABREAST = 2


class StartPage(Page):
    name = "home"
    example_wanted = Signal(object)
    paste_wanted = Signal()
    counts_wanted = Signal()
    project_wanted = Signal(object)  # a Path
    recovery_wanted = Signal(object, object)  # a note's Path, and its Study

    def __init__(self, session: Session, choose_file: Callable[[], object]) -> None:
        super().__init__(session, tr("Start"))
        self.open_button = button(tr("Open a file…"), choose_file, "primary", "open")
        paste = button(tr("Paste a table…"), self.paste_wanted.emit, symbol="copy")
        plan = button(tr("Plan a survey"), partial(session.page_wanted.emit, "plan"), symbol="plan")
        hint = label(tr("or drop a file anywhere in this window"), "muted")
        hint.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        counts = button(
            tr("Estimate a population size without a file"), self.counts_wanted.emit, "link"
        )
        self.unsaved, self.recent = column(), QGridLayout()
        self.recent.setSpacing(2)
        examples = QGridLayout()
        for at, example in enumerate(ALL_EXAMPLES):
            examples.addWidget(self._card(example), *divmod(at, _CARDS_ABREAST))
            examples.setColumnStretch(at % _CARDS_ABREAST, 1)
        body = column(
            None,
            label("Treestrap", "title"),
            label(
                tr("Honest confidence intervals for recruitment surveys and everyday data."),
                "lead",
            ),
            self.unsaved,
            panel(
                column(
                    row(None, self.open_button, paste, plan, None),
                    hint,
                    row(None, counts, None),
                    margin=28,
                ),
                "card",
            ),
            self.recent,
            label(tr("Or try an example. All are simulated: nobody in them is real.")),
            examples,
            None,
        )
        body.setSpacing(MARGIN)
        middle = panel(body)
        middle.setMaximumWidth(820)
        self.setLayout(column(scrolling(panel(row(middle, margin=MARGIN)))))

    def is_offered(self, state: State | None) -> bool:
        return True

    def is_ready(self, state: State) -> bool:
        return True

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def refresh(self) -> None:
        empty(self.unsaved)
        for note, study in list(abandoned_notes().items())[:2]:
            self.unsaved.addWidget(self._offer(note, study))
        empty(self.recent)
        if paths := settings.recent_projects():
            self.recent.addWidget(label(tr("Recent projects")), 0, 0)
        for at, path in enumerate(paths):
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideMiddle, 340)
            opens = partial(self.project_wanted.emit, path)
            link = button(name.replace("&", "&&"), opens, "link", "open")
            link.setToolTip(tooltip(str(path)))
            self.recent.addWidget(link, 1 + at // 2, at % 2, Qt.AlignmentFlag.AlignLeft)

    def forget_recent(self) -> None:
        settings.remember("recent", "")
        self.refresh()

    def _offer(self, note: Path, study: Study) -> QWidget:
        def discard() -> None:
            note.unlink(missing_ok=True)
            self.refresh()

        file = Path(study.source.path).name
        words = label(tr("Treestrap closed before your work on {0} was saved.", file))
        recover = button(tr("Recover"), partial(self.recovery_wanted.emit, note, study))
        line = row(words, recover, button(tr("Discard"), discard), margin=8, grow=words)
        return panel(line, "warning")

    def _card(self, example: Example) -> QWidget:
        action = button(str(example.name), partial(self.example_wanted.emit, example))
        words = label(str(example.description), "muted")
        parts = column(action, words, margin=MARGIN)
        if example.raw_files:
            copy = partial(self._copy_files, example.raw_files, words)
            parts.addLayout(row(button(tr("Copy its raw files…"), copy, "link"), None))
        parts.addStretch()
        return panel(parts, "card")

    def _copy_files(self, files: Path, said: QLabel) -> None:
        """Into a new folder, so that nothing is overwritten. The next file dialog starts there."""
        if not (parent := ask_for_folder(self, tr("Choose a folder for the copies"))):
            return
        names = (f"Treestrap example {number}" for number in count(1))
        folder = next(parent / name for name in names if not (parent / name).exists())
        try:
            folder.mkdir()
            for file in files.iterdir():
                shutil.copyfile(file, folder / file.name)
        except OSError as error:
            said.setText(tr("The files could not be copied ({0}).", error.strerror))
        else:
            settings.remember("folder", str(folder))
            said.setText(tr("The files are in {0}.", str(folder)))
