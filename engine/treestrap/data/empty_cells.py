"""Empty cells that mean no. Rounds may be written differently, so each is judged by itself."""

from collections.abc import Iterator

import numpy as np

from treestrap.core.arrays import Bools
from treestrap.core.messages import warning
from treestrap.core.text import quoted
from treestrap.data.columns.answer_words import is_no, is_no_answer, is_yes
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Answer, Doubt
from treestrap.data.columns.meaning import NOT_ASKED, fold
from treestrap.data.columns.ticks import question_of
from treestrap.data.design import Design
from treestrap.data.survey import RECRUITER, Survey
from treestrap.data.table import Table

_TICKS = ("x", "х", "×", "+", "✓", "✔", "☑", "√", "checked", "selected")
_FEWEST_UNASKED = 5  # people who should have answered, where none did
_FEW_EMPTY = 0.1  # of the cells; beside a yes, so few are likelier to be gaps


def tick_doubts(survey: Survey, name: str) -> Iterator[Doubt]:
    """Where everyone who answered said yes, the empty cells may be those who did not tick."""
    column = survey.table.columns.get(name.replace(RECRUITER, ""))
    if column is None or column.is_derived or column.notation.empty == "missing":
        return
    if column.notation.empty == "no":
        if not column.notation.has_unticked and _are_empty(column).any():
            said = warning(
                "empty-beside-no",
                "“{column}” no longer holds only ticks, so its empty cells cannot count as no.",
                column=column.name,
            )
            yield Doubt(said, ("unanswered",), column.name)
        return
    among_ticks = _among_ticks(column, survey.table, survey.design)
    if among_ticks.any() and (is_empty := among_ticks & _are_empty(column)).any():
        ticks = [column.levels[code] for code in np.unique(column.codes[among_ticks]) if code >= 0]
        said = warning(
            "empty-ticks",
            "“{column}” has {values} and {count} empty cells, with no other answer beside them. An "
            "empty cell may be a no, or no answer.",
            rows=column.lines_of(is_empty),
            column=column.name,
            values=quoted(ticks),
            count=int(is_empty.sum()),
        )
        answers: tuple[Answer, ...] = ("unticked", "unanswered")
        if is_empty.sum() < _FEW_EMPTY * among_ticks.sum() and all(map(is_yes, ticks)):
            answers = answers[::-1]
        yield Doubt(said, answers, column.name)


def with_empty_cells_counted(table: Table, design: Design) -> Table:
    made = []
    for column in table.columns.values():
        if column.notation.empty == "no":
            made.append(_with_unticked(column, table, design))
        elif NOT_ASKED in dict(column.notation.replaced):
            made.append(_without_unasked_rounds(column, table, design))
    return table.with_columns(*made)


def _with_unticked(column: Column, table: Table, design: Design) -> Column:
    rows = np.flatnonzero(_among_ticks(column, table, design) & _are_empty(column))
    if not len(rows):
        return column
    no = next(filter(is_no, column.levels), "0" if column.kind == "number" else "no")
    return column.corrected(rows, np.full(len(rows), no, object)).noted(has_unticked=True)


def _without_unasked_rounds(column: Column, table: Table, design: Design) -> Column:
    """A round or a site that lacked the question has no share, whatever "not asked" counts as."""
    is_skipped, is_empty = column.holds(NOT_ASKED), column.holds("")
    rounds, sites = _groups(table, design.round), _groups(table, design.site)
    places = [(when & where, _FEWEST_UNASKED) for when in rounds for where in sites]
    for own, fewest in (*((when, 1) for when in rounds), *places):
        if (is_skipped | is_empty)[own].all() and is_empty[own].sum() >= fewest:
            rows = np.flatnonzero(own)
            column = column.corrected(rows, np.full(len(rows), "", object))
    return column


def _are_empty(column: Column) -> Bools:
    """Someone with no row left nothing unticked. But a joined file may list only the ticked."""
    is_empty = column.holds("")
    if column.lines is None:
        return is_empty
    is_empty &= column.lines > 0
    in_its_file = is_empty & ~np.isin(column.lines, np.concatenate([[], *column.unmatched]))
    return in_its_file if in_its_file.any() else is_empty


def _groups(table: Table, name: str | None) -> list[Bools]:
    if name not in table.columns:
        return [np.ones(len(table), bool)]
    codes = table[name].codes
    return [codes == code for code in np.unique(codes)]


def _among_ticks(column: Column, table: Table, design: Design) -> Bools:
    """The rows of the rounds in which every answer is a tick."""
    found = np.zeros(len(column), bool)
    if column.known.all() or len(column.notation.labels) > 1 or not column.has_categories:
        return found
    own_name = map(fold, (column.name, *question_of([column.name])[1]))
    words = {*_TICKS, *own_name}
    ticks = [at for at, level in enumerate(column.levels) if is_yes(level) or fold(level) in words]
    gaps = [at for at, level in enumerate(column.levels) if is_no_answer(level) and level != "-"]
    is_tick, is_gap = np.isin(column.codes, ticks), np.isin(column.codes, [-1, *gaps])
    for own in _groups(table, design.round) if ticks else ():
        if is_tick[own].any() and (is_tick | is_gap)[own].all():
            found |= own
    return found
