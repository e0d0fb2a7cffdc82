"""The tab that saves the weights and the trees for other programs."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtWidgets import QFormLayout

from treestrap.core.messages import Message, note
from treestrap.methods.bootstrap.choices import offered
from treestrap.methods.catalogue import WEIGHTINGS
from treestrap.methods.diagnostics.indicator import indicator_names
from treestrap.methods.request import Request
from treestrap.output.writers.graph import save_graph
from treestrap.output.writers.weighted_data import FORMATS, save_weighted_data
from treestrap_gui.pages.data.words import column_choices
from treestrap_gui.pages.diagnostics.tabs import Tab
from treestrap_gui.runner import in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import (
    MARGIN,
    Choice,
    button,
    column,
    explain,
    label,
    panel,
    row,
    scrolling,
)
from treestrap_gui.widgets.exporting import ask_where

_WIDTH = 620


class SavingTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.weights = Choice(tr("Weights"))
        self.outcome = Choice(tr("For the indicator"))
        self.missing = Choice(tr("Missing degrees"))
        rules = (
            tr("Use the median"),
            tr("Use the largest, as R does"),
            tr("Leave out"),
        )
        self.missing.offer(zip(("median", "largest", "drop"), rules, strict=True))
        explain(tr("How much each person counts, given how easy they were to reach."), self.weights)
        explain(tr("These weights are worked out for one indicator at a time."), self.outcome)
        explain(tr("What to do when someone did not say how many people they know."), self.missing)
        self.form = QFormLayout()
        for choice in (self.weights, self.outcome, self.missing):
            self.form.addRow(choice.accessibleName(), choice)
        self.save_weights = button(tr("Export weights…"), self._save_weights, symbol="export")
        self.save_trees = button(tr("Export trees…"), self._save_trees, symbol="export")

        weights = column(
            label(tr("Weights, for Stata, SPSS or R"), "heading"),
            label(
                tr("Every column of the data, with each person's weight, tree and wave."),
                "muted",
            ),
            self.form,
            row(self.save_weights, None),
            margin=MARGIN,
        )
        trees = column(
            label(tr("Trees, for Gephi"), "heading"),
            label(tr("A GraphML file of who recruited whom, with IDs and answers."), "muted"),
            row(self.save_trees, None),
            margin=MARGIN,
        )
        care = label(tr("Both files hold respondents' own answers. Guard them as you do the data."))
        content = panel(
            column(panel(weights, "card"), panel(trees, "card"), care, self.messages, None)
        )
        content.setMaximumWidth(_WIDTH)
        self.setLayout(column(scrolling(content)))
        self.weights.activated.connect(lambda: self.refresh())

    def refresh(self) -> None:
        survey = self.session.survey
        entries = [(entry.name, str(entry.label)) for entry in offered(WEIGHTINGS, survey)]
        self.weights.offer([("auto", tr("Automatic")), *entries], self.weights.value)
        names = indicator_names(survey)
        self.outcome.offer(column_choices(names, survey.labels), self.outcome.value)
        self.form.setRowVisible(self.outcome, self.weights.value in ("rds1", "hcg"))
        self.form.setRowVisible(self.missing, bool(survey.design.degree))
        self.messages.show_messages([])

    def _save_weights(self) -> None:
        survey = self.session.survey
        request = Request(
            of=self.outcome.value,
            weights=self.weights.value,
            missing_degree=self.missing.value,
        )
        self._save(tr("weights"), FORMATS, lambda path: save_weighted_data(survey, request, path))

    def _save_trees(self) -> None:
        survey = self.session.survey
        self._save(tr("trees"), {"graphml": "GraphML"}, lambda path: save_graph(survey, path))

    def _save(
        self, kind: str, formats: dict[str, str], write: Callable[[Path], Iterable[Message]]
    ) -> None:
        if path := ask_where(self, f"{Path(self.session.survey.table.name).stem} {kind}", formats):
            saved = note("saved", "Saved as {file}.", file=path.name)
            work = in_one_step(lambda: [saved, *write(path)])
            self.runner.start(work, self.messages.show_messages)
