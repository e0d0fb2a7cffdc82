"""A result's table, and the ways to take it and its replicates away."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from treestrap.analyses.base import Result
from treestrap.analyses.results import method_line, result_sheet
from treestrap.analyses.shared.tables import replicates_sheet
from treestrap.core.messages import note
from treestrap.core.sheet import Sheet
from treestrap.core.text import worded
from treestrap.output.writers.tables import save_sheet
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import button, column, label, row
from treestrap_gui.widgets.exporting import ExportButtons, ask_where
from treestrap_gui.widgets.sheet_view import SheetView

_MOST_IN_VIEW, _MOST_OF_CURVE = 12, 4  # lines


class TablePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner = session, Runner(self)
        self._result: Result | None = None
        self.title = ""  # the user's name for the analysis
        self.advice = label(role="hint")
        self.table = SheetView(tr("Result"))
        self.footnotes = label(role="hint")
        self.export = ExportButtons(self._with_method)
        self.replicates = button(tr("All replicates…"), self._save_replicates, "link", "export")
        tools = row(self.advice, self.export, grow=self.advice)
        layout = column(tools, self.table, self.footnotes)
        layout.setSpacing(2)
        self.setLayout(layout)
        self.go_stale()
        self.runner.failed.connect(
            lambda message: self.export.status.setText(message_text(message))
        )

    def show_result(self, result: Result) -> None:
        sheet, style = result_sheet(result), self.session.style
        self.table.show_sheet(_without_workings(sheet))
        self.table.fit_height(_MOST_OF_CURVE if result.rows[0].at is not None else _MOST_IN_VIEW)
        own = (worded(each.text, style) for each in sheet.notes if each not in result.messages)
        self.footnotes.setText("\n".join(own))
        self.footnotes.setVisible(bool(self.footnotes.text()))
        advice = tr("Choose a row to read it in words.")
        self.advice.setText(advice if len(result.rows) > 1 else "")
        self._allow(result if result.is_complete else None)

    def go_stale(self) -> None:
        self._allow(None)

    def _with_method(self) -> Sheet:
        """A table that travels alone says how it was made."""
        assert self._result
        method = note("method", "{text}", text=method_line(self._result))
        sheet = result_sheet(self._result)
        return replace(sheet, title=self.title or sheet.title, notes=(method, *sheet.notes))

    def _allow(self, result: Result | None) -> None:
        self._result = result
        self.export.setEnabled(result is not None)
        self.replicates.setEnabled(result is not None and result.drawn.count > 0)

    def _save_replicates(self) -> None:
        result, export_filter, status = self._result, self.session.export_filter, self.export.status
        assert result
        if path := ask_where(self, replicates_sheet(result).title, {"csv": "CSV"}):
            status.setText(tr("Saving…"))
            self.runner.start(
                in_one_step(
                    lambda: save_sheet(
                        export_filter.sheet(replicates_sheet(export_filter.result(result))), path
                    )
                ),
                lambda _: status.setText(tr("Saved")),
            )


def _without_workings(sheet: Sheet) -> Sheet:
    """They are under Details."""
    if not sheet.workings:
        return sheet
    kept = [at for at in range(len(sheet.header)) if at not in sheet.workings]
    return replace(
        sheet,
        header=[sheet.header[at] for at in kept],
        rows=[[line[at] for at in kept] for line in sheet.rows],
        intervals=[(kept.index(at), name) for at, name in sheet.intervals],
        numeric=[kept.index(at) for at in sheet.numeric],
        workings=(),
    )
