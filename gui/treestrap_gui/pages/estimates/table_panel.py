"""A result's table, and the ways to take it and its replicates away."""

from dataclasses import replace

from PySide6.QtWidgets import QPushButton, QWidget

from treestrap.analyses.base import Result
from treestrap.analyses.results import method_line, result_sheet
from treestrap.analyses.shared.numbers import RATIOS
from treestrap.analyses.shared.tables import replicates_sheet
from treestrap.core.messages import note
from treestrap.core.sheet import Sheet
from treestrap.core.text import worded
from treestrap.output.writers.tables import save_sheet
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import message_text, tr
from treestrap_gui.theme import icon
from treestrap_gui.widgets.arranging import Apart
from treestrap_gui.widgets.basics import button, column, label
from treestrap_gui.widgets.exporting import ExportButtons, ask_where
from treestrap_gui.widgets.sheet_view import SheetView

MARK = "mark"  # the code of a note that explains a sign in the cells
_MOST_OF_CURVE = 4  # lines in view
_PIXELS_FOR_A_LINE = 64  # of the window's height, so that a table and its scroll bar are seen whole


class TablePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner = session, Runner(self)
        self._result: Result | None = None
        self._most_lines = 0
        self.title = ""  # the user's name for the analysis
        self.about_data = QPushButton(icon("warning", "warning"), "")
        self.about_data.setProperty("role", "link")
        self.table = SheetView(tr("Result"))
        self.footnotes = label(role="hint")
        self.export = ExportButtons(self._with_method)
        self.replicates = button(tr("All replicates…"), self._save_replicates, "link", "export")
        layout = column(Apart(self.about_data, self.export), self.table, self.footnotes)
        layout.setSpacing(2)
        self.setLayout(layout)
        self.go_stale()
        self.runner.failed.connect(
            lambda message: self.export.status.setText(message_text(message))
        )

    def show_result(self, result: Result) -> None:
        sheet, style = result_sheet(result), self.session.style
        self.table.show_sheet(_for_reading(sheet, result.rows[0].scale in RATIOS))
        most = self.window().height() // _PIXELS_FOR_A_LINE + 1
        most = most if result.rows[0].at is None else _MOST_OF_CURVE
        if most != self._most_lines:  # a large table is slow to fit
            self._most_lines = most
            self.table.fit_height(most)
        said = [worded(each.text, style) for each in sheet.notes if each.code == MARK]
        if len(result.rows) > 1:
            said.append(tr("Choose a number to read it in words."))
        self.footnotes.setText("\n".join(said))
        self.footnotes.setVisible(bool(said))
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


def _for_reading(sheet: Sheet, has_ratios: bool) -> Sheet:
    """The workings are under Details, and the sentence says what every row has in common."""
    if not sheet.workings:
        return sheet
    same = [at for at in range(sheet.naming) if len({line[at] for line in sheet.rows}) == 1]
    left_out = [*sheet.workings, *(same if len(same) < sheet.naming else ())]
    if has_ratios and len(sheet.intervals) > 1:  # the coefficient, its limits and its error
        left_out += range(sheet.intervals[0][0] - 1, sheet.intervals[0][0] + 3)
    kept = [at for at in range(len(sheet.header)) if at not in left_out]
    return replace(
        sheet,
        header=[sheet.header[at] for at in kept],
        rows=[[line[at] for at in kept] for line in sheet.rows],
        intervals=[(kept.index(at), name) for at, name in sheet.intervals if at in kept],
        numeric=[kept.index(at) for at in sheet.numeric],
        naming=sum(at < sheet.naming for at in kept),
        workings=(),
    )
