"""Survey rounds: their order, and which of them an analysis is about."""

import re

import pandas as pd

from treestrap.core.messages import InputError, quoted, warning
from treestrap.data.columns.doubts import Doubt, Unsettled
from treestrap.data.columns.meaning import natural_order
from treestrap.data.design import Design
from treestrap.data.links.guess import interview_dates
from treestrap.data.survey import Survey
from treestrap.data.table import Table
from treestrap.methods.request import ALL_ROUNDS, Analysis

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def in_order_of_date(table: Table, design: Design) -> Table:
    """Rounds go by their interviews' dates, or else by the years in their names."""
    if design.round not in table.columns or table[design.round].kind != "category":
        return table
    rounds = table[design.round]
    order = list(rounds.levels)
    years = {name: _YEAR.findall(name) for name in order}
    if all(years.values()):
        order.sort(key=lambda name: (years[name][0], natural_order(name)))
    declared = [table[design.date]] if design.date in table.columns else []
    for column in (declared or interview_dates(table.columns.values()))[:1]:
        dates = pd.Series(column.numbers).groupby(rounds.codes).median()
        middles = {name: dates[code] for code, name in enumerate(rounds.levels)}
        if not pd.isna(list(middles.values())).any():
            order.sort(key=middles.__getitem__)
    return table.with_columns(rounds.noted(order=tuple(order)))


def rounds_in(survey: Survey) -> tuple[str, ...]:
    """The rounds that pass the filters, the earliest first."""
    if survey.design.round not in survey.table.columns:
        return ()
    rounds = survey.column(survey.design.round)
    present = set(rounds.codes[survey.included].tolist())
    return tuple(name for code, name in enumerate(rounds.levels) if code in present)


def keeps_rounds_apart(survey: Survey, analysis: Analysis) -> bool:
    """Whether the analysis groups by round, or has the round among its columns."""
    named = [analysis.of, analysis.by, *(analysis.between or ())[:1], *analysis.breakdowns]
    named += (part.strip() for predictor in analysis.on for part in predictor.split("*"))
    rounds = survey.table.columns.get(survey.design.round or "")
    return any(survey.has(name) and survey.column(name) is rounds for name in filter(None, named))


def lacks_round(survey: Survey, analysis: Analysis) -> bool:
    has_several = len(rounds_in(survey)) > 1
    return has_several and not analysis.in_round and not keeps_rounds_apart(survey, analysis)


def chosen_round(survey: Survey, analysis: Analysis) -> int | None:
    """The code of the one round that the analysis is about, if it names one."""
    name = survey.design.round
    if not analysis.in_round:
        return None
    if not name or name not in survey.table.columns:
        if analysis.in_round == ALL_ROUNDS:
            return None
        raise InputError(
            "no-rounds",
            "The analysis is about the round “{round}”, but no column of rounds is declared.",
            round=analysis.in_round,
        )
    rounds = survey.column(name)
    if analysis.in_round == ALL_ROUNDS and ALL_ROUNDS not in rounds.levels:
        return None
    return rounds.code_of(analysis.in_round)


def of_round(survey: Survey, analysis: Analysis) -> Survey:
    """The survey that the analysis is about: one round of it, or the whole."""
    if lacks_round(survey, analysis):
        raise Unsettled([which_round(survey)])
    code = chosen_round(survey, analysis)
    return survey if code is None else survey.one_round(code)


def which_round(survey: Survey) -> Doubt:
    message = warning(
        "which-round",
        "The survey has the rounds {rounds}, and an analysis does not say which it is about.",
        rounds=quoted(rounds_in(survey), 8),
    )
    return Doubt(message, ("latest", "pooled"))
