"""Withhold a table's small groups, and whatever would tell what they hold."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from itertools import chain
from typing import Any

import numpy as np

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.mean import Mean
from treestrap.analyses.shared.numbers import RATIOS
from treestrap.analyses.shared.roles import tests_in
from treestrap.core.messages import Message, note
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.replicates import Masked, Replicates
from treestrap.methods.bootstrap.row import Row, about_rows
from treestrap.methods.subject import Subject
from treestrap.output.privacy.claims import Claims
from treestrap.output.privacy.ledger import Ledger

WITHHELD = tr("withheld")
SMALL_GROUPS = note(
    "withheld",
    "To protect people, rows that describe fewer than five are withheld, as is any row that would "
    "give them away by subtraction, and any test or warning that rests on them.",
)
NAMES_PEOPLE = note(
    "names-people",
    "The rows would show IDs, coupon codes, personal values or free text, so are withheld.",
)
_SAY_NOTHING = ("by", "at", "fewest", "resample", "interval", "adjusted")
# Every other optional field of a row goes, so that one added later is withheld too.
_BLANK: dict[str, Any] = {
    spec.name: None
    for spec in fields(Row)
    if spec.default is None and spec.name not in _SAY_NOTHING
}
# These are worked out from all the rows together, the withheld ones among them.
_OF_ALL_ROWS = ("association", "recruitment-homophily", "separation", "firth-replicates")
_MAYBE_FIRTH = note(
    "maybe-firth",
    "Where the predictors tell some outcomes perfectly, estimates use Firth's correction. Whether "
    "they do so here is withheld.",
)


class Verdicts:
    """Which rows of a study's analyses may go out, with all of them in the reader's hands."""

    def __init__(
        self, survey: Survey, subjects: Mapping[Analysis, Sequence[Subject]], fewest: int
    ) -> None:
        self.ledger = Ledger(len(survey), fewest)
        of = Claims(survey, chain(*subjects.values()), fewest).of
        claims = [
            (analysis, about, claim)
            for analysis, own in subjects.items()
            for about, claim in zip(own, of(own, analysis.in_round), strict=True)
            if claim
        ]
        # What comes last is withheld first: the smallest group of the table that caused it.
        claims.sort(key=lambda each: (each[2].gives_way, -each[2].smallest))
        self._shown: dict[Analysis, set[Subject]] = {analysis: set() for analysis in subjects}
        for analysis, about, claim in claims:
            if not 0 < claim.smallest < fewest and self.ledger.admits(*claim.groups):
                self._shown[analysis].add(about)

    def withheld(self, result: Result) -> list[bool]:
        """Every row that has not been cleared, unless it is about nobody and has no number."""
        shown = self._shown[result.analysis]
        hidden: list[bool] = []
        for row in result.rows:
            # Within a denominator, 0/0 tells that nobody in the group meets the condition.
            is_empty = not row.n and row.estimate is None and not row.about.among
            hide = not is_empty and row.about not in shown
            hide |= any(hidden[-back] for back in row.about.sides or ())
            hidden.append(hide or 0 < (row.fewest or row.n) < self.ledger.fewest)
        for at, rounds in tests_in(result).items():
            hidden[at] = any(hidden[each] for each in rounds)
        return hidden


def without_rows(result: Result, hidden: Sequence[bool]) -> Result:
    # A stand-in interval would show that everyone in the group gave the same answer.
    shown = (row.interval for row, hide in zip(result.rows, hidden, strict=True) if not hide)
    usual = next(shown, WITHHELD)
    return replace(
        result,
        rows=tuple(
            replace(row, interval=usual, valid_replicates=0, **_BLANK)
            if hide
            else _without_joint_test(row)
            for row, hide in zip(result.rows, hidden, strict=True)
        ),
        messages=discreet(result.messages, hidden, result.rows),
        basis=replace(result.basis, answers={}),
        drawn=Masked(result.drawn, hidden),
    )


def _without_joint_test(row: Row) -> Row:
    """An estimate's p-value is that of its whole table. An effect's or a trend's is its own."""
    return row if row.about.role in ("effect", "test") else replace(row, p_value=None)


def without_cells(sheet: Sheet, hidden: Sequence[bool]) -> list[list[Cell]]:
    """The first cell of each hidden row says so, and its others are empty."""
    width = len(sheet.header) - sheet.naming
    whole_lines = ([None] * sheet.naming + [at] * width for at in range(len(hidden)))
    lines = []
    for cells, own in zip(sheet.rows, sheet.sources or whole_lines, strict=True):
        line = list(cells)
        for column, at in enumerate(own):
            if at is not None and hidden[at]:
                line[column] = WITHHELD if own.index(at) == column else None
        lines.append(line)
    return lines


def without_anyone(result: Result) -> Result:
    """In place of a result whose rows, or whose very question, name respondents."""
    row = Row(about=Subject(name=WITHHELD), n=0, weights=WITHHELD)
    return Result(
        analysis=Mean(of=WITHHELD),
        rows=(row,),
        messages=(NAMES_PEOPLE,),
        drawn=Replicates(np.full((result.drawn.count, 1), np.nan)),
    )


def discreet(
    messages: Iterable[Message], hidden: Sequence[bool], rows: Sequence[Row] = ()
) -> tuple[Message, ...]:
    """“Nobody or everybody gave the answer”, said of three people, gives all three away."""
    kept = []
    for message in (each for each in messages if each.code not in _OF_ALL_ROWS):
        shown = [at for at in message.about if not hidden[at]]
        if len(shown) == len(message.about):
            kept.append(message)
        elif shown:
            kept.append(about_rows(message, rows, shown))
    fitted = [_MAYBE_FIRTH] if any(row.scale in RATIOS for row in rows) else []
    return tuple(dict.fromkeys([*kept, *fitted, SMALL_GROUPS]))
