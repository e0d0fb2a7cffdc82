"""Survey rounds: their order, and which of them an analysis is about."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from treestrap.core.messages import InputError, warning
from treestrap.core.text import quoted
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Doubt
from treestrap.data.columns.meaning import fold
from treestrap.data.design import Design
from treestrap.data.links.guess import interview_dates
from treestrap.data.round_order import in_order_of_names, year_in
from treestrap.data.steps import BaseStep, Confirm, SetOrder
from treestrap.data.survey import Survey
from treestrap.data.table import Table

ALL_ROUNDS = "all"


def in_order_of_time(table: Table, design: Design, steps: Sequence[BaseStep]) -> Table:
    """Rounds go by their interviews' dates, or else by their names. Otherwise the user is asked."""
    if design.round not in table.columns or table[design.round].kind != "category":
        return table
    rounds = table[design.round]
    by_dates = _in_order_of_dates(table, design, rounds)
    order, is_known = (by_dates, True) if by_dates else in_order_of_names(rounds.levels)
    if rounds.notation.labels and not by_dates and not all(map(year_in, order)):
        order, is_known = list(rounds.levels), True  # labelled codes have an order of their own
    labels = _years_as_labels(order) | dict(rounds.notation.answers)
    ordered = rounds.noted(order=tuple(order), answers=tuple(labels.items()))
    if is_known:
        return table.with_columns(ordered)
    return table.with_columns(ordered.doubting(*_order_doubts(ordered, steps)))


def _in_order_of_dates(table: Table, design: Design, rounds: Column) -> list[str] | None:
    declared = [table[design.date]] if design.date in table.columns else []
    for column in (declared or interview_dates(table.columns.values()))[:1]:
        dates = pd.Series(column.numbers).groupby(rounds.codes).median()
        middles = {name: dates[code] for code, name in enumerate(rounds.levels)}
        if pd.Series(middles).nunique() == len(middles):
            return sorted(middles, key=middles.__getitem__)
    return None


def _order_doubts(rounds: Column, steps: Sequence[BaseStep]) -> Iterator[Doubt]:
    said = warning(
        "round-order",
        "Nothing shows in what order the rounds of “{column}” took place. They stand as {rounds}. "
        "If that is not the order of time, change the order of its answers.",
        # The first row of each, so that a new round is asked about anew.
        rows=rounds.lines_of(np.unique(rounds.codes, return_index=True)[1]),
        column=rounds.name,
        rounds=quoted(rounds.levels, 8),
    )
    orders = (s.order for s in steps if isinstance(s, SetOrder) and rounds.name in s.columns)
    is_given = any(set(map(fold, each)).issuperset(map(fold, rounds.levels)) for each in orders)
    if not is_given and not any(isinstance(s, Confirm) and s.covers(said) for s in steps):
        yield Doubt(said, ("go-on",), rounds.name, rounds.levels, use="order")


def _years_as_labels(names: list[str]) -> dict[str, str]:
    """A reader wants 2025, and not the name of a file such as IBBS_2025_final."""
    years = {name: year for name in names if (year := year_in(name)) and not name.isdecimal()}
    is_filed = not any(" " in name for name in names)  # "Baseline 2025" is meant to be read
    return years if is_filed and len(set(years.values())) == len(names) else {}


def rounds_in(survey: Survey) -> tuple[str, ...]:
    """The rounds that pass the filters, the earliest first."""
    if survey.design.round not in survey.table.columns:
        return ()
    rounds = survey.column(survey.design.round)
    present = set(rounds.codes[survey.included].tolist())
    return tuple(name for code, name in enumerate(rounds.levels) if code in present)


def chosen_round(survey: Survey, in_round: str | None) -> int | None:
    """The code of the one round that is named, if one is."""
    name = survey.design.round
    if not in_round:
        return None
    if not name or name not in survey.table.columns:
        if in_round == ALL_ROUNDS:
            return None
        raise InputError(
            "no-rounds",
            "The analysis is about the round “{round}”, but no column of rounds is declared.",
            round=in_round,
        )
    rounds = survey.column(name)
    if in_round == ALL_ROUNDS and ALL_ROUNDS not in rounds.levels:
        return None
    return rounds.code_of(in_round)


def which_round(survey: Survey) -> Doubt:
    message = warning(
        "which-round",
        "The survey has the rounds {rounds}, and an analysis does not say which it is about.",
        rounds=quoted(rounds_in(survey), 8),
    )
    return Doubt(message, ("latest", "pooled"))
