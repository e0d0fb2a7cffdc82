"""Everything that is said of a result, for the window, the command line and the reports."""

from treestrap.analyses.shared.decisions import CAVEAT, decision, method_line, noise_line
from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.sentences import sentence
from treestrap.analyses.shared.tables import replicates_sheet, result_sheet, rows_sheet, title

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
