"""The tabs that show diagnostics. Each computes on a runner of its own, when it is shown."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from treestrap.core.messages import InputError, Message
from treestrap.core.work import Work
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.flags import flags
from treestrap.methods.diagnostics.indicator import Indicator, indicator_names, request_for
from treestrap.methods.request import Request
from treestrap.output.figures.checks import indicator_checks, recruitment_checks
from treestrap.output.tables.diagnostics import Overview, overview
from treestrap_gui.pages.diagnostics.cards import Cards, Made, made
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, column, label, panel, row, scrolling
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.sheet_view import SheetView

_CHOICE_WIDTH = 170


class Tab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner, self.messages = session, Runner(self), MessageList()
        self.runner.failed.connect(self.fail)
        self.messages.rows_wanted.connect(session.rows_wanted)

    def refresh(self) -> None:
        """Catch up with the survey."""

    def fail(self, message: Message) -> None:
        self.messages.show_messages([message])


def _picker(choice: Choice) -> QWidget:
    choice.setMinimumWidth(_CHOICE_WIDTH)
    return panel(row(label(choice.accessibleName(), wrap=False), choice))


def _overview_of_all(survey: Survey) -> Work[Overview]:
    return (yield from overview(survey, [request_for(survey, n) for n in indicator_names(survey)]))


class OverviewTab(Tab):
    chosen = Signal(object, object)  # a request and a site

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.subjects: list[tuple[Request, str | None]] = []
        self.table = SheetView(tr("Diagnostics of every indicator"))
        self.hint = label(role="muted")
        self.export = ExportButtons(lambda: self.table.sheet)
        self.body = panel(column(row(self.hint, self.export, grow=self.hint), self.table))
        content = panel(column(self.body, self.messages, None))
        self.setLayout(column(scrolling(content)))
        self.table.clicked.connect(lambda at: self.chosen.emit(*self.subjects[at.row()]))
        self.table.activated.connect(lambda at: self.chosen.emit(*self.subjects[at.row()]))

    def refresh(self) -> None:
        self.body.setEnabled(False)
        self.hint.setText(tr("Checking every indicator…"))
        self.runner.start(_overview_of_all(self.session.survey), self._show)

    def fail(self, message: Message) -> None:
        super().fail(message)
        self.body.hide()

    def _show(self, found: Overview) -> None:
        self.subjects = found.subjects
        self.body.show()
        self.table.show_sheet(found.sheet)
        self.table.fit_height(12)
        self.messages.show_messages(found.sheet.notes)
        self.body.setEnabled(bool(found.subjects))
        self.hint.setText(
            tr("Click an indicator to see it in detail.")
            if found.subjects
            else tr("No column holds a small set of answers. Pick one under One indicator.")
        )


class _CardsTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.site, self.cards = Choice(tr("Site")), Cards(session)
        self.site_picker = _picker(self.site)
        self.pickers = row(self.site_picker, None)
        content = scrolling(panel(column(self.messages, self.cards, None)))
        self.setLayout(column(self.pickers, content, grow=content))
        self.site.activated.connect(lambda: self.refresh())
        self.runner.busy_changed.connect(self.cards.setDisabled)

    def offer_sites(self, chosen: str | None) -> None:
        names = []
        with suppress(InputError):  # the work that follows meets it too, and says so
            names = [site.name for site in sites_of(self.session.survey) if site.name]
        self.site.offer([(None, tr("All")), *zip(names, names, strict=True)], chosen)
        self.site_picker.setVisible(bool(names))

    def fail(self, message: Message) -> None:
        super().fail(message)
        self.cards.fill([])

    def _show(self, found: tuple[list[Message], Made]) -> None:
        self.messages.show_messages(found[0])
        self.cards.fill(found[1])


class RecruitmentTab(_CardsTab):
    def refresh(self) -> None:
        self.offer_sites(self.site.value)
        survey, site = self.session.survey, self.site.value
        self.runner.start(
            in_one_step(lambda: ([], made(recruitment_checks(survey, site)))), self._show
        )


class IndicatorTab(_CardsTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.column, self.level = Choice(tr("Indicator")), Choice(tr("Counting"))
        self.level_picker = _picker(self.level)
        self.pickers.insertWidget(0, _picker(self.column))
        self.pickers.insertWidget(1, self.level_picker)
        self.column.activated.connect(lambda: self.choose(self.column.value, None, self.site.value))
        self.level.activated.connect(lambda: self.refresh())

    def refresh(self) -> None:
        self.choose(self.column.value, self.level.value, self.site.value)

    def choose(self, name: str | None, level: str | None, site: str | None) -> None:
        survey = self.session.survey
        numbers = (n for n, c in survey.table.columns.items() if c.kind == "number")
        links = survey.design.identifiers
        names = list(
            dict.fromkeys(
                [*indicator_names(survey), *(n for n in numbers if n not in links), "wave"]
            )
        )
        self.column.offer(zip(names, names, strict=True), name)
        answers = survey.column(self.column.value)
        levels = answers.levels if answers.has_categories else ()
        request = request_for(survey, answers.name, level if level in levels else None)
        self.level.offer(zip(levels, levels, strict=True), request.level)
        self.level_picker.setVisible(bool(levels))
        self.offer_sites(site)
        site = self.site.value

        def work() -> tuple[list[Message], Made]:
            indicator = Indicator(survey, request, site)
            said = [*flags(indicator), *indicator.weighting.messages]
            return said, made(indicator_checks(indicator))

        self.runner.start(in_one_step(work), self._show)
