"""The Report page."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from treestrap.core.messages import Message, note, warning
from treestrap.output.figures.trees import RECOGNISABLE
from treestrap.output.privacy.discretion import SMALL_GROUPS
from treestrap.output.report.contents import list_items
from treestrap.output.report.items import Item
from treestrap.output.report.notes import is_left_out
from treestrap.output.report.report import assembling, writing_report
from treestrap.output.report.survey_items import TREES
from treestrap.output.writers.document import Report
from treestrap.output.writers.files import write_whole
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.report.draft_dialog import DraftDialog
from treestrap_gui.pages.report.options import Options
from treestrap_gui.pages.report.outline import Outline
from treestrap_gui.pages.report.paper import making_pdf
from treestrap_gui.pages.report.preview import Preview
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, Tabs, button, column, label, panel, row, scrolling
from treestrap_gui.widgets.exporting import ask_where
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.progress import ProgressLine

_FORMATS = {"docx": "Word", "xlsx": "Excel", "html": "HTML", "pdf": "PDF"}
_WITHHELD = note(
    "some-withheld",
    "Some rows are withheld: groups of fewer than five, and any that would give them away by "
    "subtraction. To show more, merge small groups on the Data page.",
)


class ReportPage(Page):
    name = "report"
    needs_data = False

    def __init__(self, session: Session, results: Results) -> None:
        super().__init__(session, tr("Report"))
        self.results, self.runner = results, Runner(self)
        self.outline, self.options = Outline(session), Options(session)
        self.tabs, self.sides = Tabs(tr("Parts of the page")), QStackedWidget()
        self.tabs.offer({"outline": tr("Sections"), "options": tr("Title and options")})
        for each in (self.outline, self.options):
            area = scrolling(each)
            each.setAutoFillBackground(False)
            area.setProperty("role", "clear")
            area.setFrameShape(area.Shape.NoFrame)
            self.sides.addWidget(area)
        draft = button(tr("Draft the whole report…"), self._draft, symbol="report")
        side = panel(column(draft, self.tabs, self.sides, margin=MARGIN, grow=self.sides), "card")
        side.setMaximumWidth(420)

        self.status = label(role="muted")
        self.buttons = [
            button(name, lambda s=suffix: self._export(s), role, "export")  # type: ignore[misc]
            for (suffix, name), role in zip(_FORMATS.items(), ("primary", "", "", ""), strict=True)
        ]
        self.problem, self.reminder, self.preview = MessageList(), MessageList(), Preview(results)
        main = column(
            row(self.status, *self.buttons, grow=self.status),
            ProgressLine(self.runner),
            self.problem,
            self.reminder,
            self.preview,
            grow=self.preview,
        )
        layout = row(side, main, margin=MARGIN, grow=side)
        layout.setStretch(1, 1)
        layout.setSpacing(MARGIN)
        self.setLayout(layout)

        self.tabs.currentChanged.connect(self.sides.setCurrentIndex)
        self.outline.chosen.connect(self.preview.go_to)
        self.runner.failed.connect(lambda message: self.problem.show_messages([message]))
        self.runner.busy_changed.connect(self._offer_export)
        self.preview.runner.failed.connect(self.runner.failed)
        results.changed.connect(self._refresh)  # which follows every change of the study too

    def export_to(self, path: Path) -> None:
        self.outline.editor.keep()
        contents = self.session.study, self.session.survey, self.results.outcomes
        saved = note("saved", "The report is saved as {file}.", file=path)

        def done(_: None) -> None:
            self.problem.show_messages([saved])

        def lay_out(report: Report) -> None:
            self.runner.start_here(making_pdf(report), write_pdf)

        def write_pdf(pdf: bytes) -> None:
            self.runner.start(in_one_step(lambda: write_whole(path, pdf)), done)

        self.problem.show_messages([])
        if path.suffix.lower() == ".pdf":
            self.runner.start(assembling(*contents), lay_out)
        else:
            self.runner.start(writing_report(*contents, path), done)

    def show_survey(self) -> None:
        self.problem.show_messages([])
        self.preview.forget()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session = self.session
        self.options.refresh()
        self._offer_export()
        if self._waiting() and self.outline.items.items:
            # What may be shown depends on every result, so it is worked out once, at the end.
            self.outline.setEnabled(False)
            self.preview.forget()
            return
        items = list_items(session.study, session.export_filter, self.results.outcomes)
        self.outline.setEnabled(True)
        self.outline.show_items(items)
        included = [item for item in items if item.included]
        self.reminder.show_messages(list(dict.fromkeys(self._reminders(included))))
        self.preview.refresh()

    def _reminders(self, items: list[Item]) -> Iterator[Message]:
        if self.session.study.report.colour_trees_by and any(item.key == TREES for item in items):
            yield RECOGNISABLE
        for item in items:
            if item.kind == "text" and item.hint:
                yield warning("no-result", "No result: {reason}", reason=item.hint).at(item.name)
        said = [message for item in items if item.result for message in item.result.messages]
        if SMALL_GROUPS in said:
            yield _WITHHELD
        for message in filter(is_left_out, said):
            yield message.at(tr("Not in the report"))

    def _waiting(self) -> int:
        return sum(self.results.outcome(each) is None for each in self.session.study.analyses)

    def _offer_export(self) -> None:
        waiting = self._waiting()
        for each in self.buttons:
            each.setEnabled(not waiting and not self.runner.is_busy)
        if waiting:
            self.status.setText(tr("Analyses still running: {0}", waiting))
        elif self.session.study.analyses:
            self.status.clear()
        else:
            self.status.setText(tr("Draft the report, or add results on the Estimates page."))

    def _draft(self) -> None:
        dialog = DraftDialog(self, self.session)
        dialog.exec()
        dialog.deleteLater()

    def _export(self, suffix: str) -> None:
        name = self.session.study.report.title or tr("Report")
        if path := ask_where(self, name, {suffix: _FORMATS[suffix]}):
            self.export_to(path)
