"""The tab that lists the indicators' signs of trouble, the worst first."""

from PySide6.QtCore import QModelIndex, Signal

from treestrap.core.messages import Message
from treestrap.core.work import Progress, Work
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import question_names
from treestrap.output.tables.overview import Overview, Verdict, overview
from treestrap.study.diagnosed import key_names, request_in
from treestrap.study.study import Study
from treestrap_gui.pages.diagnostics.key_dialog import KeyDialog
from treestrap_gui.pages.diagnostics.tabs import Tab
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, button, column, label, panel, row, scrolling
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.sheet_view import SheetView

_MOST_ROWS, _MOST_NOTES = 12, 12


def _overview(study: Study, survey: Survey, names: list[str]) -> Work[Overview]:
    yield Progress(0, 1)
    names = names or [n for n in question_names(survey) if n != study.fieldwork.interviewer]
    return (yield from overview(survey, [request_in(study, survey, name) for name in names]))


class OverviewTab(Tab):
    chosen = Signal(object, object)  # a request and a site

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.verdicts: list[Verdict] = []
        self._asked: object = None
        self.scope = Choice(tr("Show"))
        self.scope.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.scope.offer([(True, tr("Key indicators")), (False, tr("Every question"))])
        choose = button(tr("Choose key indicators…"), lambda: KeyDialog(self, session).open())
        self.table = SheetView(tr("Diagnostics of the indicators"))
        self.hint = label(role="muted")
        self.export = ExportButtons(lambda: self.table.sheet)
        self.body = panel(column(row(self.hint, self.export, grow=self.hint), self.table))
        content = scrolling(panel(column(self.body, self.messages, None)))
        self.setLayout(column(row(self.scope, choose, None), content, grow=content))
        self.scope.activated.connect(lambda: self.refresh())
        self.table.clicked.connect(self._choose)
        self.table.activated.connect(self._choose)

    def refresh(self) -> None:
        study, survey = self.session.study, self.session.survey
        keys = key_names(study, survey)
        self.scope.setVisible(bool(keys))
        names = keys if self.scope.value else []
        if (asked := (survey, study.analyses, names)) != self._asked:
            self._asked = asked
            self.body.setEnabled(False)
            self.hint.setText(tr("Checking the indicators…"))
            self.runner.start(_overview(study, survey, names), self._show)

    def fail(self, message: Message) -> None:
        super().fail(message)
        self.verdicts = []
        self.body.hide()

    def _choose(self, at: QModelIndex) -> None:
        verdict = self.verdicts[at.row()]
        self.chosen.emit(verdict.request, verdict.site)

    def _show(self, found: Overview) -> None:
        self.verdicts = found.verdicts
        self.body.show()
        self.table.show_sheet(found.sheet)
        self.table.fit_height(_MOST_ROWS)
        self.messages.show_messages(found.sheet.notes[:_MOST_NOTES])
        self.body.setEnabled(bool(found.verdicts))
        self.hint.setText(
            tr(
                "The worst come first; click one for details. Chance alone gives about one row in "
                "15 a sign, but hardly ever a serious one."
            )
            if found.verdicts
            else tr("No column holds a small set of answers. Pick one under One indicator.")
        )
