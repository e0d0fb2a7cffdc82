"""What a plan comes to: its size by formula, its simulated surveys, and its paragraph."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from treestrap.core.messages import InputError, Message
from treestrap.output.planning import words
from treestrap.output.planning.cautions import cautions
from treestrap.output.planning.views import trials_figure, trials_sheet
from treestrap.study.planning.advice import people_needed
from treestrap.study.planning.plan import FEWEST_SIMULATED, MOST_SIMULATED, SurveyPlan
from treestrap.study.planning.trials import Trials, trying
from treestrap_gui.runner import Runner
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, panel, row
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.plot import FigureView
from treestrap_gui.widgets.progress import ProgressLine
from treestrap_gui.widgets.sheet_view import SheetView

_FIGURE_HEIGHT = 170
Remedy = tuple[str, Callable[[], object]]


class Outcome(QWidget):
    def __init__(self, edit: Callable[[SurveyPlan], object], exports: QWidget) -> None:
        super().__init__()
        self.edit, self.runner = edit, Runner(self)
        self.plan: SurveyPlan | None = None  # None while there is no sample size
        self.trials: Trials = ()
        self.headline, self.formula = label(role="title"), label(role="muted")
        self.problem, self.cautions = MessageList(), MessageList(self._remedies)
        self.result, self.choice = label(role="lead"), label()
        self.count = label(role="muted", wrap=False)
        self.again = button(tr("Simulate again"), self._simulate, "link")
        self.table, self.figure = SheetView(tr("Simulated surveys")), FigureView(tr("Margins"))
        self.table.fit_height(3)
        self.figure.setFixedHeight(_FIGURE_HEIGHT)
        self.paragraph = label()
        self.paragraph.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

        footnote = label(message_text(words.ADDED_SEEDS), "hint")
        self.found = panel(column(self.table, self.choice, self.figure, footnote))
        progress = ProgressLine(self.runner)
        heading = label(tr("What the survey will really give"), "heading")
        top = row(heading, progress, self.count, self.again, grow=heading)
        protocol = label(tr("For the protocol"), "heading")
        self.cards = [
            panel(column(*parts, margin=MARGIN), "card")
            for parts in (
                (self.headline, self.formula),
                (top, self.result, self.cautions, self.found),
                (row(protocol, exports, grow=protocol), self.paragraph),
            )
        ]
        self.setLayout(column(self.problem, *self.cards, None, margin=MARGIN))
        self.runner.previewed.connect(self._show_trials)
        self.runner.failed.connect(lambda message: self.cautions.show_messages([message]))
        self.runner.busy_changed.connect(self._follow_runner)

    def show_plan(self, plan: SurveyPlan) -> None:
        self.runner.cancel()
        try:
            self.headline.setText(str(words.headline(plan)))
        except InputError as problem:
            self.plan = None
            self.problem.show_messages([problem.message])
        else:
            self.plan = plan
            self.problem.show_messages([])
            self.formula.setText(str(words.formula_words(plan)))
            self._simulate()
        for card in self.cards:
            card.setVisible(self.plan is not None)

    def _simulate(self) -> None:
        assert self.plan
        self._show_trials(())
        self.runner.start(trying(self.plan), self._finish)

    def _finish(self, trials: Trials) -> None:
        self._show_trials(trials)
        self.again.hide()

    def _follow_runner(self, is_busy: bool) -> None:
        self.again.setVisible(not is_busy and bool(self.trials))

    def _show_trials(self, trials: Trials) -> None:
        assert self.plan
        plan, self.trials = self.plan, trials
        self.paragraph.setText(str(words.paragraph(plan, trials)))
        self.cautions.show_messages(cautions(plan, trials))
        for part in (self.result, self.count, self.found):
            part.setVisible(bool(trials))
        if trials:
            self.count.setText(tr("Simulated surveys: {count}", count=len(trials[0].runs)))
            self.result.setText(str(words.outcome_words(plan, trials[0])))
            self.choice.setText(str(words.choice_words(trials)))
            self.table.show_sheet(trials_sheet(plan, trials))
            self.figure.show_figure(trials_figure(plan, trials))

    def _remedies(self, message: Message) -> list[Remedy]:
        if message.code not in ("falls-short", "ample") or not self.plan:
            return []
        needed = people_needed(self.plan, self.trials)
        if not needed or not FEWEST_SIMULATED <= needed <= MOST_SIMULATED:
            return []
        return [(tr("Simulate that many"), partial(self.edit, self.plan.changed(people=needed)))]
