"""Everything that is said of a result, for the window, the command line and the reports."""

from treestrap.presentation.decisions import CAVEAT, decision, method_line, noise_line
from treestrap.presentation.numbers import level
from treestrap.presentation.sentences import sentence
from treestrap.presentation.tables import replicates_sheet, result_sheet, rows_sheet, title

__all__ = [
    "CAVEAT",
    "decision",
    "level",
    "method_line",
    "noise_line",
    "replicates_sheet",
    "result_sheet",
    "rows_sheet",
    "sentence",
    "title",
]
