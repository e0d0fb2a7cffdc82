"""Plan a survey, with or without an open study."""

from contextlib import suppress

from pydantic import ValidationError
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication

from treestrap.core.text import Style, worded
from treestrap.output.planning.views import save_protocol
from treestrap.output.planning.words import paragraph
from treestrap.study.planning.plan import SurveyPlan
from treestrap_gui import settings
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.planner.earlier_dialog import EarlierDialog
from treestrap_gui.pages.planner.form import PlanForm
from treestrap_gui.pages.planner.outcome import Outcome
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session, State
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, label, panel, row, scrolling
from treestrap_gui.widgets.exporting import ask_where

_FORM_WIDTH = 42  # in digits


class PlanPage(Page):
    """The plan belongs to the open study. Without one, this computer remembers it."""

    name = "plan"

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Plan"))
        self._shown: SurveyPlan | None = None
        self.runner = Runner(self)
        self.take = button(tr("Take from the open study…"), self._ask_earlier, "link", "data")
        self.kept, self.status = label(role="hint"), label(role="muted", wrap=False)
        self.form = PlanForm(panel(column(row(self.take, None), self.kept)))
        copy = button(tr("Copy"), self._copy, "link", "copy")
        export = button(tr("Export…"), self._export, "link", "export")
        self.outcome = Outcome(self._edit, panel(row(self.status, copy, export)))
        left, right = scrolling(self.form), scrolling(self.outcome)
        left.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * _FORM_WIDTH))
        layout = row(left, right, grow=right)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.form.edited.connect(self._edit)
        self.runner.failed.connect(session.refused)
        self.runner.failed.connect(self.status.clear)
        session.study_changed.connect(self._follow)

    def is_offered(self, state: State | None) -> bool:
        return True

    def is_ready(self, state: State) -> bool:
        return True

    @property
    def plan(self) -> SurveyPlan:
        if self.session.state and self.session.study.plan:
            return self.session.study.plan
        with suppress(ValidationError):  # nothing is remembered yet
            return SurveyPlan.model_validate_json(settings.recall("plan"))
        return SurveyPlan()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        """A simulation would slow the other pages. It starts again when the user comes back."""
        super().hideEvent(event)
        if self.outcome.runner.is_busy and not event.spontaneous():
            self.outcome.runner.cancel()
            self._shown = None

    def _edit(self, plan: SurveyPlan) -> None:
        if self.session.state:
            self.session.change(self.session.study.model_copy(update={"plan": plan}))
        else:
            settings.remember("plan", plan.model_dump_json())
            self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        state, plan = self.session.state, self.plan
        has_links = bool(state and state.confirmed and state.survey.forest)
        self.take.setVisible(has_links)
        if not state:
            kept = tr("The plan is kept on this computer. To use an earlier round, open its file.")
        elif state.study.plan:
            kept = tr("The plan is saved with the project.")
        else:
            kept = tr("Once you change the plan, it is saved with the project.")
        self.kept.setText(kept)
        if plan != self._shown:
            self.form.show_plan(plan, whole=self._shown is None)
            self._shown = plan
            self.status.clear()
            self.outcome.show_plan(plan)

    def _ask_earlier(self) -> None:
        dialog = EarlierDialog(self, self.session)
        dialog.accepted.connect(lambda: self._edit(dialog.chosen.applied(self.plan)))
        dialog.open()

    @property
    def _style(self) -> Style:
        """With the report's decimal mark."""
        return self.session.export_filter.style if self.session.state else Style()

    def _copy(self) -> None:
        QApplication.clipboard().setText(
            worded(paragraph(self.plan, self.outcome.trials), self._style)
        )
        self.status.setText(tr("Copied"))

    def _export(self) -> None:
        if path := ask_where(self, tr("Survey plan"), {"docx": "Word"}):
            plan, trials, style = self.plan, self.outcome.trials, self._style
            self.status.setText(tr("Saving…"))
            work = in_one_step(lambda: save_protocol(plan, trials, path, style))
            self.runner.start(work, lambda _: self.status.setText(tr("Saved")))
