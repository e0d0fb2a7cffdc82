"""The Report page."""

from pathlib import Path
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit

from treestrap.core.messages import note
from treestrap.output.figures.trees import RECOGNISABLE
from treestrap.output.privacy.discretion import SMALL_GROUPS
from treestrap.output.report.contents import TREES, Item, list_items
from treestrap.output.report.report import assembling, writing_report
from treestrap.output.writers.document import Report
from treestrap.output.writers.files import write_whole
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.report.item_list import ItemList
from treestrap_gui.pages.report.paper import making_pdf
from treestrap_gui.pages.report.preview import Preview
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, Choice, button, column, label, panel, row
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
        self.heading = QLineEdit()
        self.heading.setAccessibleName(tr("Title"))
        self.contents = ItemList()
        self.colour = Choice(tr("Colour the trees by"))
        self.decimal = Choice(tr("Decimal mark"))
        self.withhold = QCheckBox(tr("Withhold rows of fewer than five people"))
        self.anonymous = QCheckBox(tr("Withhold respondent IDs and coupon codes"))
        self.options = QFormLayout()
        self.options.addRow(self.colour.accessibleName(), self.colour)
        self.options.addRow(self.decimal.accessibleName(), self.decimal)
        self.reminder = MessageList()
        side = panel(
            column(
                row(label(tr("Title"), wrap=False), self.heading),
                self.contents,
                self.options,
                self.withhold,
                self.anonymous,
                label(tr("The last three also apply to every Copy and Export."), "muted"),
                margin=MARGIN,
                grow=self.contents,
            ),
            "card",
        )
        side.setMaximumWidth(400)

        self.status = label(role="muted")
        self.buttons = [
            button(name, lambda s=suffix: self._export(s), role, "export")  # type: ignore[misc]
            for (suffix, name), role in zip(_FORMATS.items(), ("primary", "", "", ""), strict=True)
        ]
        self.problem, self.preview = MessageList(), Preview(results)
        main = column(
            row(
                self.status,
                label(tr("Export to"), wrap=False),
                *self.buttons,
                grow=self.status,
            ),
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

        self.heading.editingFinished.connect(lambda: self._plan(title=self.heading.text().strip()))
        self.colour.activated.connect(lambda: self._plan(colour_trees_by=self.colour.value))
        self.decimal.activated.connect(lambda: self._plan(decimal=self.decimal.value))
        self.withhold.clicked.connect(lambda on: self._plan(show_small_groups=not on))
        self.anonymous.clicked.connect(lambda on: self._plan(show_ids=not on))
        self.contents.edited.connect(self._keep_picks)
        self.contents.chosen.connect(self._preview)
        self.runner.failed.connect(lambda message: self.problem.show_messages([message]))
        self.runner.busy_changed.connect(self._offer_export)
        self.preview.runner.failed.connect(self.runner.failed)
        results.changed.connect(self._refresh)  # which follows every change of the study too

    def export_to(self, path: Path) -> None:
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

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session = self.session
        survey, plan = session.survey, session.study.report
        items = list_items(session.study, session.export_filter, self.results.outcomes)
        self.contents.show_items(items)
        if not self.heading.isModified():
            self.heading.setText(plan.title)
        self.heading.setPlaceholderText(tr("Results for {0}", survey.table.name))
        columns = [
            name
            for name, each in survey.table.columns.items()
            if each.has_categories and name not in survey.design.identifiers
        ]
        choices = [(None, tr("Nothing")), *zip(columns, columns, strict=True)]
        self.colour.offer(choices, plan.colour_trees_by)
        self.options.setRowVisible(self.colour, survey.forest is not None)
        marks = [(".", tr("Point: 12.5")), (",", tr("Comma: 12,5"))]
        self.decimal.offer(marks, plan.decimal)
        self.withhold.setChecked(survey.design.has_links and not plan.show_small_groups)
        self.withhold.setEnabled(survey.design.has_links)
        self.anonymous.setChecked(not plan.show_ids)
        withheld = any(i.included and i.result and SMALL_GROUPS in i.result.messages for i in items)
        coloured = self.colour.value and any(i.included and i.key == TREES for i in items)
        reminders = ((RECOGNISABLE, bool(coloured)), (_WITHHELD, withheld))
        self.reminder.show_messages([message for message, applies in reminders if applies])
        self._offer_export()

    def _offer_export(self) -> None:
        analyses = self.session.study.analyses
        waiting = sum(self.results.outcome(each) is None for each in analyses)
        for each in self.buttons:
            each.setEnabled(not waiting and not self.runner.is_busy)
        if waiting:
            self.status.setText(tr("Analyses still running: {0}", waiting))
        else:
            self.status.setText("" if analyses else tr("Add results on the Estimates page."))

    def _preview(self) -> None:
        self.preview.refresh()

    def _plan(self, **changes: Any) -> None:
        self.heading.setModified(False)
        self.session.set_report(self.session.study.report.changed(**changes))

    def _keep_picks(self, items: list[Item]) -> None:
        listed = {item.key for item in items}
        # An analysis that is being run again has no items for now, but keeps its captions.
        absent = [pick for pick in self.session.study.report.picks if pick.key not in listed]
        self._plan(picks=[*(item.pick for item in items), *absent])

    def _export(self, suffix: str) -> None:
        name = self.session.study.report.title or tr("Report")
        if path := ask_where(self, name, {suffix: _FORMATS[suffix]}):
            self.export_to(path)
