"""The tabs that show diagnostics. Each computes on a runner of its own, when it is shown."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from treestrap.core.messages import InputError, Message
from treestrap.core.text import worded
from treestrap.data.sites import sites_of
from treestrap.methods.diagnostics.flags import flags
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.output.figures.checks import indicator_checks, recruitment_checks
from treestrap.study.diagnosed import key_names, outcome_names, request_in
from treestrap.study.points import waits
from treestrap_gui.pages.diagnostics.cards import Cards, Made, made
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, column, label, panel, row, scrolling
from treestrap_gui.widgets.labelled import answer_text, column_text
from treestrap_gui.widgets.messages import MessageList

_CHOICE_LETTERS, _NARROWEST_CHOICE = 20, 90
_MOST_OF_WEIGHTS = 2  # messages; more would push the charts off the screen


def messages_of(session: Session) -> MessageList:
    """A list whose messages lead to their rows, and to the points that they wait for."""

    def remedies(message: Message) -> Iterator[tuple[str, Callable[[], object]]]:
        if message.code == "disputed-left-out" or waits(session.survey, message):
            yield tr("Settle this…"), session.settling_wanted.emit

    messages = MessageList(remedies)
    messages.rows_wanted.connect(session.rows_wanted)
    return messages


class Tab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner = session, Runner(self)
        self.messages = messages_of(session)
        self.runner.failed.connect(self.fail)

    def refresh(self) -> None:
        """Catch up with the survey."""

    def fail(self, message: Message) -> None:
        self.messages.show_messages([message])


def picker(choice: Choice) -> QWidget:
    choice.setMinimumContentsLength(_CHOICE_LETTERS)
    choice.setMinimumWidth(_NARROWEST_CHOICE)
    return panel(row(label(choice.accessibleName(), wrap=False), choice))


class _CardsTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.site, self.cards = Choice(tr("Site")), Cards(session)
        self.site_picker = picker(self.site)
        self.pickers = row(self.site_picker, None)
        content = scrolling(panel(column(self.messages, self.cards, None)))
        self.setLayout(column(self.pickers, content, grow=content))
        self.site.activated.connect(lambda: self.refresh())
        self.runner.busy_changed.connect(self.cards.setDisabled)

    def offer_sites(self, chosen: str | None) -> None:
        names, style = {}, self.session.style
        with suppress(InputError):  # the work that follows meets it too, and says so
            sites = sites_of(self.session.survey)
            names = {site.name: worded(site.words, style) for site in sites if site.name}
        self.site.offer([(None, tr("All")), *names.items()], chosen)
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
        self.level_picker = picker(self.level)
        self.pickers.insertWidget(0, picker(self.column))
        self.pickers.insertWidget(1, self.level_picker)
        self.column.activated.connect(lambda: self.choose(self.column.value, None, self.site.value))
        self.level.activated.connect(lambda: self.refresh())

    def refresh(self) -> None:
        self.choose(self.column.value, self.level.value, self.site.value)

    def choose(self, name: str | None, level: str | None, site: str | None) -> None:
        survey = self.session.survey
        study, style = self.session.study, self.session.style
        names = dict.fromkeys([*key_names(study, survey), *outcome_names(survey), "wave"])
        self.column.offer(((each, column_text(each, style)) for each in names), name)
        answers = survey.column(self.column.value)
        levels = tuple(answers.options) or (answers.levels if answers.has_categories else ())
        request = request_in(study, survey, answers.name, level if level in levels else None)
        self.level.offer(((v, answer_text(answers.name, v, style)) for v in levels), request.level)
        self.level_picker.setVisible(bool(levels))
        self.offer_sites(site)
        site = self.site.value

        def work() -> tuple[list[Message], Made]:
            indicator = Indicator(survey, request, site)
            # Of one site, what is said of the others or of pooling them is beside the point.
            of_weights = [m for m in indicator.weighting.messages if site in (None, *m.places)]
            if len(of_weights) > _MOST_OF_WEIGHTS:  # Findings has these for the whole survey
                of_weights = [m for m in of_weights if m.code != "degrees-replaced"]
            said = [*flags(indicator), *of_weights]
            return said, made(indicator_checks(indicator))

        self.runner.start(in_one_step(work), self._show)
