"""Survey rounds: their order, and which of them an analysis is about."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from treestrap.core.messages import InputError, warning
from treestrap.core.text import quoted
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Doubt
from treestrap.data.columns.meaning import natural_order
from treestrap.data.design import Design
from treestrap.data.links.guess import interview_dates
from treestrap.data.steps import Confirm
from treestrap.data.survey import Survey
from treestrap.data.table import Table

ALL_ROUNDS = "all"
_STAGES = (
    r"base|\bpre(test)?\b|before|initial|avant|antes|inicial|початков|базов",
    r"mid|interm|mi.parcours|проміжн",
    r"endline|\bend\b|\bpost(test)?\b|after|final|après|después|кінцев|підсумков",
    r"follow|suivi|seguimiento",
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def in_order_of_date(table: Table, design: Design) -> Table:
    """Rounds go by their interviews' dates, or else by the years or stages in their names."""
    if design.round not in table.columns or table[design.round].kind != "category":
        return table
    rounds = table[design.round]
    order = list(rounds.levels)
    years = {name: _YEAR.findall(name) for name in order}
    if all(map(_stage, order)):
        order.sort(key=lambda name: (_stage(name), natural_order(name)))
    if all(years.values()):
        order.sort(key=lambda name: (years[name][0], natural_order(name)))
    declared = [table[design.date]] if design.date in table.columns else []
    for column in (declared or interview_dates(table.columns.values()))[:1]:
        dates = pd.Series(column.numbers).groupby(rounds.codes).median()
        middles = {name: dates[code] for code, name in enumerate(rounds.levels)}
        if not pd.isna(list(middles.values())).any():
            order.sort(key=middles.__getitem__)
    labels = _years_as_labels(order) | dict(rounds.notation.answers)
    return table.with_columns(rounds.noted(order=tuple(order), answers=tuple(labels.items())))


def _stage(name: str) -> int:
    """From 1 for a baseline, or 0 if the name says nothing of the kind."""
    found = (at for at, words in enumerate(_STAGES, 1) if re.search(words, name, re.IGNORECASE))
    return next(found, 0)


def doubted_order(survey: Survey, confirmed: Sequence[Confirm]) -> Iterator[Column]:
    """The column of rounds, if only the alphabet orders them. Two test alike either way round."""
    if survey.design.date or len(rounds := rounds_in(survey)) < 3:
        return
    has_digits = any(sign.isdecimal() for sign in "".join(rounds))
    if has_digits or all(map(_stage, rounds)) or list(rounds) != sorted(rounds, key=natural_order):
        return
    column = survey.table[str(survey.design.round)]
    said = warning(
        "round-order",
        "The rounds of “{column}” are in the order of the alphabet: {rounds}. If that is not the "
        "order of time, change the order of its answers.",
        column=column.name,
        rounds=quoted(rounds, 8),
    )
    if not any(step.covers(said) for step in confirmed):
        yield column.doubting(Doubt(said, ("go-on",), column.name, rounds, use="order"))


def year_in(name: str) -> str | None:
    """If the name holds just one."""
    years = set(_YEAR.findall(name))
    return years.pop() if len(years) == 1 else None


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
