"""A result's table, and the ways to take it and its replicates away."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from treestrap.analyses.base import Result
from treestrap.analyses.results import method_line, result_sheet
from treestrap.analyses.shared.tables import replicates_sheet
from treestrap.core.messages import note
from treestrap.core.sheet import Sheet
from treestrap.output.writers.tables import save_sheet
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import button, column, label, row
from treestrap_gui.widgets.exporting import ExportButtons, ask_where
from treestrap_gui.widgets.sheet_view import SheetView


class TablePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner = session, Runner(self)
        self._result: Result | None = None
        self.advice = label(role="hint")
        self.table = SheetView(tr("Result"))
        self.export = ExportButtons(self._with_method)
        self.replicates = button(tr("All replicates…"), self._save_replicates, "link", "export")
        tools = row(self.advice, self.export, self.replicates, grow=self.advice)
        layout = column(tools, self.table)
        layout.setSpacing(2)
        self.setLayout(layout)
        self.go_stale()
        self.runner.failed.connect(
            lambda message: self.export.status.setText(message_text(message))
        )

    def show_result(self, result: Result) -> None:
        self.table.show_sheet(result_sheet(result))
        advice = tr("Choose a row to read it in words.")
        self.advice.setText(advice if len(result.rows) > 1 else "")
        self._allow(result if result.is_complete else None)

    def go_stale(self) -> None:
        self._allow(None)

    def _with_method(self) -> Sheet:
        """A table that travels alone says how it was made."""
        assert self._result
        method = note("method", "{text}", text=method_line(self._result))
        return replace(self.table.sheet, notes=(method, *self.table.sheet.notes))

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
