"""Ask for the files that the Data page adds, and for how to read them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from treestrap.core.work import Work
from treestrap.data.readers.read import SUFFIXES
from treestrap.data.readers.source import Source
from treestrap_gui.pages.data.adding_files import FormDialog, JoinDialog
from treestrap_gui.pages.data.changes import chosen_kinds, importing, with_links_file, with_round
from treestrap_gui.pages.data.importing import ImportDialog
from treestrap_gui.session import Session, State
from treestrap_gui.text import tr
from treestrap_gui.widgets.exporting import ask_which


class FileActions:
    def __init__(
        self, page: QWidget, session: Session, open: Callable[[Work[State]], object]
    ) -> None:
        """`open` takes the work that makes the State of another file."""
        self.page, self.session, self.open = page, session, open

    def preview(
        self, source: Source, pasted: str | None = None, before: State | None = None
    ) -> None:
        dialog = ImportDialog(self.page.window(), source, pasted, chosen_kinds(before))

        def accepted() -> None:
            work = importing(dialog.source, dialog.type_steps(), pasted, before)
            if before:
                self.session.runner.start(work, self.session.commit)
            else:
                self.open(work)

        dialog.accepted.connect(accepted)
        dialog.open()

    def read_again(self) -> None:
        self.preview(self.session.study.source, before=self.session.state)

    def add_links(self) -> None:
        if (source := self._ask_for(tr("Open the file of links"))) and self.session.state:
            work = with_links_file(self.session.state, source)
            self.session.runner.start(work, self.session.commit)

    def add_round(self) -> None:
        if (source := self._ask_for(tr("Open another round's file"))) and self.session.state:
            self.session.runner.start(with_round(self.session.state, source), self.session.commit)

    def join(self) -> None:
        if source := self._ask_for(tr("Open the file to join")):
            JoinDialog(self.page.window(), self.session, source).open()

    def use_form(self) -> None:
        if source := self._ask_for(tr("Open an XLSForm or a REDCap dictionary")):
            FormDialog(self.page.window(), self.session, Path(source.path)).open()

    def _ask_for(self, title: str) -> Source | None:
        kinds = tr("Tables ({0});;All files (*)", " ".join(f"*{s}" for s in SUFFIXES))
        path = ask_which(self.page, title, kinds)
        return Source(path=str(path.absolute())) if path else None
