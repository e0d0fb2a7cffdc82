"""What must be alike in the rounds of a study, for a change between them to be real."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import warning
from treestrap.core.text import answer_words, numeral, quoted
from treestrap.data.columns.answer_words import is_no, is_yes
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Doubt
from treestrap.data.columns.numerals import is_number
from treestrap.data.sites import inherited
from treestrap.data.survey import Survey

_FEWEST = 20  # answers in a round; among fewer, any answer may be absent by chance
_COMMON, _FEWEST_EXPECTED = 0.1, 8  # an answer's share, and how many another round should have
_OTHER_SCALE = 8  # times as large


def unlike_rounds(survey: Survey, column: Column) -> Iterator[Doubt]:
    """Answers worded or coded otherwise, or numbers in another unit, would pass for a change."""
    design = survey.design
    if design.round not in survey.table.columns or column.name in (design.round, design.site):
        return
    if column.notation.is_as_it_stands or column.is_derived:
        return
    rounds = survey.table[design.round]
    answered = {
        answer_words(rounds.name, name): own
        for code, name in enumerate(rounds.levels)
        if (own := (rounds.codes == code) & column.known & survey.included).sum() >= _FEWEST
    }
    pairs = permutations(reversed(answered.items()), 2)  # the latest round's words are kept
    if column.has_categories:
        found = (_other_answers(column, *pair) for pair in pairs)
    elif column.kind == "number":
        found = (_other_scale(column, *pair) for pair in pairs)
    else:
        return
    if doubt := next(filter(None, found), None):
        yield doubt


def read_as_in_whole(one: Survey, whole: Survey, name: str | None) -> Survey:
    """One round, with a column read as it is among all the rounds, if that is any different.

    By itself a round may have "Yes" for "yes", 85 for 85%, or no sign of multiple choice.
    """
    if not name or (name := whole.column(name).name) not in one.table.columns:
        return one
    rounds = str(whole.design.round)
    code = whole.column(rounds).code_of(one.column(rounds).levels[0])
    rows = np.flatnonzero(inherited(whole, rounds) == code)
    if not np.array_equal(whole.table.lines[rows], one.table.lines):
        return one
    own, shared = one.table[name], whole.table[name]
    if own.kind == shared.kind == "number":
        is_alike = np.array_equal(own.numbers, shared.numbers[rows], equal_nan=True)
    else:
        is_alike = own.kind == shared.kind and set(own.levels) <= set(shared.levels)
    return one if is_alike or not own.known.any() else one.with_columns(shared.take(rows))


def _are_yes_and_no(answers: list[str]) -> bool:
    return len(answers) == 2 and any(map(is_yes, answers)) and any(map(is_no, answers))


def _only_in(column: Column, own: Bools, other: Bools) -> list[str]:
    here, there = (_counts(column, each) for each in (own, other))
    shares = here / here.sum()
    is_missed = (there == 0) & (shares >= _COMMON) & (shares * there.sum() >= _FEWEST_EXPECTED)
    return [column.levels[code] for code in np.flatnonzero(is_missed)]


def _counts(column: Column, people: Bools) -> Ints:
    return np.bincount(column.codes[people], minlength=len(column.levels))


def _other_answers(
    column: Column, later: tuple[str, Bools], earlier: tuple[str, Bools]
) -> Doubt | None:
    new, old = _only_in(column, later[1], earlier[1]), _only_in(column, earlier[1], later[1])
    if not new or not old or _are_yes_and_no([*new, *old]):
        return None
    said = warning(
        "rounds-unlike",
        "“{column}” has {values} in the round “{first}”, but {usual} in “{second}”. If the "
        "rounds word or code it differently, make them alike before comparing them.",
        column=column.name,
        values=quoted(old),
        usual=quoted(new),
        first=earlier[0],
        second=later[0],
    )
    # It may also be a real change, so nothing is recommended. Among codes, even one that both
    # rounds have may have changed its meaning.
    is_plain = len(old) == len(new) == 1 and not is_number(old[0])
    suggested = tuple(new) if is_plain else ()
    return Doubt(said, ("replace", "as-is"), column.name, tuple(old), suggested, is_advised=False)


def _other_scale(
    column: Column, larger: tuple[str, Bools], smaller: tuple[str, Bools]
) -> Doubt | None:
    high, low = (np.quantile(column.numbers[own], [0.1, 0.5, 0.9]) for _, own in (larger, smaller))
    if not (high[1] >= _OTHER_SCALE * low[1] > 0 and high[0] > low[2]):
        return None
    said = warning(
        "rounds-scale",
        "“{column}” is about {low} in the round “{first}”, but {high} in “{second}”. If the rounds "
        "use different units, make them alike with a formula before comparing them.",
        column=column.name,
        low=numeral(low[1], ",.3g" if low[1] < 100 else ",.0f"),
        high=numeral(high[1], ",.3g" if high[1] < 100 else ",.0f"),
        first=smaller[0],
        second=larger[0],
    )
    return Doubt(said, ("as-is",), column.name, is_advised=False)
