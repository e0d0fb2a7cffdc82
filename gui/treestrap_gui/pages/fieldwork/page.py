"""The Fieldwork page: how recruitment is going this week, and what to do about it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from treestrap.core.messages import Message, note
from treestrap.core.text import few, worded
from treestrap.core.work import Progress, Work
from treestrap.data.links.proposals import described
from treestrap.data.survey import Survey
from treestrap.methods.fieldwork.progress import Fieldwork, monitoring
from treestrap.methods.fieldwork.settings import FieldSettings
from treestrap.output.fieldwork.contents import fieldwork_checks
from treestrap.output.fieldwork.weekly import heading_of, steps_of, weekly_report
from treestrap.output.report.report import writer_for
from treestrap.output.writers.document import Report
from treestrap.output.writers.files import write_whole
from treestrap.project.file import is_project
from treestrap.study.study import Study
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.diagnostics.cards import Cards, made
from treestrap_gui.pages.diagnostics.tabs import messages_of, picker
from treestrap_gui.pages.fieldwork.settings_panel import SettingsPanel
from treestrap_gui.pages.report.paper import making_pdf
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session, State
from treestrap_gui.text import tr
from treestrap_gui.widgets.arranging import Apart
from treestrap_gui.widgets.basics import (
    MARGIN,
    Choice,
    button,
    column,
    empty,
    label,
    panel,
    row,
    scrolling,
)
from treestrap_gui.widgets.exporting import ask_where
from treestrap_gui.widgets.progress import ProgressLine


def _guessed(study: Study, survey: Survey) -> FieldSettings:
    return study.fieldwork.with_guesses(survey, study.key_indicators)


def _working_out(study: Study, survey: Survey) -> Work[Fieldwork]:
    yield Progress(0, 1)
    return (yield from monitoring(survey, _guessed(study, survey)))


class FieldworkPage(Page):
    name = "fieldwork"
    file_wanted = Signal()  # a first export, through the Open dialog
    newer_wanted = Signal(object)  # a later export: its path, or None to ask for it

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Fieldwork"))
        self.setAcceptDrops(True)
        self.fieldwork: Fieldwork | None = None
        self._asked: object = None
        self.runner, self.writer = Runner(self), Runner(self)
        self.heading, self.site = label(role="title"), Choice(tr("Site"))
        self.site_picker = picker(self.site)
        newer = button(tr("Newer export…"), lambda: self.newer_wanted.emit(None), symbol="open")
        self.export = button(tr("Weekly report…"), self._export, "primary", "export")
        self.settings, self.cards = SettingsPanel(session), Cards(session, first_is_wide=True)
        self.problem, self.cautions, self.notes = (messages_of(session) for _ in range(3))
        self.steps = column()
        self.steps.setSpacing(4)
        to_do = panel(column(label(tr("To do"), "heading"), self.steps, margin=10), "card")
        self.results = panel(column(self.cautions, to_do, self.cards, self.notes))
        content = scrolling(panel(column(self.settings, self.results, None)))
        head = Apart(self.heading, panel(row(self.site_picker, newer, self.export)))
        self.body = panel(column(head, self.problem, content, grow=content))

        invitation = label(tr("Drop this week's export here."), "title")
        how = label(tr("Next week, drop the new one on this page. Your settings stay."), "muted")
        for words in (invitation, how):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = button(tr("Choose the export…"), self.file_wanted.emit, "primary", "open")
        self.welcome = panel(column(None, invitation, how, row(None, choose, None), None))
        self.guess = label()
        agree = button(tr("Use these links"), self._confirm, "primary")
        change = button(tr("Change them…"), lambda: session.page_wanted.emit("data"))
        asking = label(tr("Treestrap guessed who recruited whom. Is this right?"), "heading")
        card = column(asking, self.guess, row(agree, change, None), margin=MARGIN)
        self.question = panel(column(panel(card, "card"), None))
        lines = (ProgressLine(self.runner), ProgressLine(self.writer))
        self.setLayout(column(self.welcome, self.question, self.body, *lines, margin=MARGIN))
        self.question.hide()
        self.body.hide()

        self.site.activated.connect(lambda: self._show_site())
        self.runner.failed.connect(self._fail)
        self.writer.failed.connect(lambda message: self.problem.show_messages([message]))
        session.study_changed.connect(self._survey_changed)

    def is_offered(self, state: State | None) -> bool:
        return state is None or state.study.design.has_links

    def is_ready(self, state: State) -> bool:
        """It asks about guessed links itself."""
        return True

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Anything else goes on to the window, which opens it."""
        urls = event.mimeData().urls()
        if self.session.state and len(urls) == 1 and urls[0].isLocalFile():
            event.setAccepted(not is_project(Path(urls[0].toLocalFile())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.newer_wanted.emit(Path(event.mimeData().urls()[0].toLocalFile()))

    def show_survey(self) -> None:
        assert self.session.state
        study, survey = self.session.study, self.session.survey
        confirmed = self.session.state.confirmed
        self.welcome.hide()
        self.question.setVisible(not confirmed)
        self.body.setVisible(confirmed)
        if not confirmed:
            self.guess.setText(tr("The file suggests {0}.", few(described(study.design), 10)))
        elif (asked := (survey, study.fieldwork, study.key_indicators)) != self._asked:
            self._asked = asked
            self.problem.show_messages([])
            self.results.setEnabled(False)
            self.export.setEnabled(False)
            self.runner.start(_working_out(study, survey), self._show)

    def export_to(self, path: Path) -> None:
        """Of the site on show, or of them all."""
        assert self.fieldwork
        work = weekly_report(self.fieldwork.of_site(self.site.value), self.session.export_filter)
        saved = note("saved", "The report is saved as {file}.", file=path)

        def save(content: Callable[[], bytes]) -> None:
            writing = in_one_step(lambda: write_whole(path, content()))
            self.writer.start(writing, lambda _: self.problem.show_messages([saved]))

        def write(report: Report) -> None:
            if path.suffix.lower() == ".pdf":
                self.writer.start_here(making_pdf(report), lambda pdf: save(lambda: pdf))
            else:
                save(partial(writer_for(path), report))

        self.problem.show_messages([])
        self.writer.start(work, write)

    def _confirm(self) -> None:
        self.session.change(self.session.study, confirmed=True)

    def _export(self) -> None:
        formats = {"docx": "Word", "pdf": "PDF", "html": tr("Web page")}
        if path := ask_where(self, self.heading.text(), formats):
            self.export_to(path)

    def _fail(self, message: Message) -> None:
        self.fieldwork = None
        self.heading.setText(self.title)
        self.problem.show_messages([message])
        self.results.hide()
        self.settings.show_settings(self.session.study.fieldwork, None)

    def _show(self, fieldwork: Fieldwork) -> None:
        self.fieldwork = fieldwork
        self.settings.show_settings(fieldwork.settings, fieldwork)
        names = [site.name for site in fieldwork.sites if site.name]
        self.site.offer([(None, tr("All")), *zip(names, names, strict=True)], self.site.value)
        self.site_picker.setVisible(len(names) > 1)
        self.results.show()
        self.results.setEnabled(True)
        self.export.setEnabled(True)
        self._show_site()

    def _show_site(self) -> None:
        if self.fieldwork:
            shown = self.fieldwork.of_site(self.site.value)
            self.heading.setText(str(worded(heading_of(shown), self.session.style)))
            empty(self.steps)
            for step in steps_of(shown):
                self.steps.addWidget(label(worded(step, self.session.style)))
            cautions = [each for each in shown.messages if each.severity != "note"]
            self.cautions.show_messages(cautions)
            notes = (each for each in shown.messages if each not in cautions)
            self.notes.show_messages([*shown.warnings_of_data, *notes])
            self.cards.fill(made(fieldwork_checks(shown)))
