"""Withhold a table's small groups, and whatever would tell what they hold."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from treestrap.analyses.shared.numbers import RATIOS
from treestrap.analyses.shared.roles import roles
from treestrap.core.messages import Message, note
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Result, Row, about_rows
from treestrap.methods.request import Analysis
from treestrap.output.privacy.claims import Claims, Key
from treestrap.output.privacy.ledger import Ledger

WITHHELD = "withheld"
SMALL_GROUPS = note(
    "withheld",
    "To protect people, rows that describe fewer than five are withheld, as is any row that would "
    "give them away by subtraction, and any test or warning that rests on them.",
)
NAMES_PEOPLE = note(
    "names-people", "The rows are labelled with respondent IDs or coupon codes, so are withheld."
)
# Every optional field of a row goes, so that one added later is withheld too.
_BLANK: dict[str, Any] = {
    spec.name: None
    for spec in fields(Row)
    if spec.default is None and spec.name not in ("group", "of", "by", "at", "fewest")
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

    def __init__(self, survey: Survey, analyses: Sequence[Analysis], fewest: int) -> None:
        self.ledger = Ledger(len(survey), fewest)
        of = Claims(survey, analyses, fewest).of
        claims = [(each, key, claim) for each in analyses for key, claim in of(each).items()]
        # What comes last is withheld first: the smallest group of the table that caused it.
        claims.sort(key=lambda each: (each[2].gives_way, -each[2].smallest))
        self._shown: dict[Analysis, dict[Key, bool]] = {analysis: {} for analysis in analyses}
        for analysis, key, claim in claims:
            is_small = 0 < claim.smallest < fewest
            self._shown[analysis][key] = not is_small and self.ledger.admits(*claim.groups)

    def withheld(self, result: Result) -> list[bool]:
        shown, rows = self._shown[result.analysis], result.rows
        width = len({row.term for row in rows})
        hidden: list[bool] = []
        for row, role in zip(rows, roles(result), strict=True):
            keys = ((row.group, row.term), (row.group, None), (None, None))
            if role == "comparison":
                hide = hidden[-width] or hidden[-2 * width]
            else:
                hide = row.n > 0 and not next((shown[key] for key in keys if key in shown), False)
            hidden.append(hide or 0 < (row.fewest or row.n) < self.ledger.fewest)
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
            else replace(row, p_value=None)
            for row, hide in zip(result.rows, hidden, strict=True)
        ),
        messages=discreet(result.messages, hidden, result.rows),
        basis=replace(result.basis, answers={}),
        replicates=np.where(hidden, np.nan, result.replicates),
        extras={name: np.where(hidden, np.nan, extra) for name, extra in result.extras.items()},
    )


def without_anyone(result: Result) -> Result:
    """In place of a result whose rows, or whose very question, name respondents."""
    row = Row(term=WITHHELD, n=0, weights=WITHHELD, resample=WITHHELD, interval=WITHHELD)
    analysis = Analysis(statistic="mean", of=WITHHELD, replicates=result.analysis.replicates)
    return Result(analysis, (row,), (NAMES_PEOPLE,), np.full((len(result.replicates), 1), np.nan))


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
    fitted = [_MAYBE_FIRTH] * any(row.scale in RATIOS for row in rows)
    return tuple(dict.fromkeys([*kept, *fitted, SMALL_GROUPS]))
