"""How many people have each history of lists: from typed counts, or from columns."""

from collections.abc import Sequence

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError, Message, warning
from treestrap.core.text import column_words, few, quoted, tr
from treestrap.data.columns.answer_words import is_no, is_yes
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import require_settled
from treestrap.data.survey import Survey
from treestrap.methods.population.lists import (
    FEWEST_LISTS,
    MOST_LISTS,
    counts_from,
    lists_in,
    totals_of,
)

_MOST_PEOPLE = 10_000_000


def lists_of(history: int) -> list[int]:
    """Numbered from 1, as the user sees them."""
    return [at + 1 for at in range(MOST_LISTS) if history >> at & 1]


def in_reading_order(lists: int) -> list[int]:
    """The histories that can be seen: single lists, then pairs, and so on."""
    return sorted(range(1, 2**lists), key=lambda history: (history.bit_count(), lists_of(history)))


def history_words(history: int, is_total: bool) -> str:
    numbers = few(lists_of(history))
    if history.bit_count() == 1:
        return tr("On list {0}", numbers) if is_total else tr("Only on list {0}", numbers)
    return tr("On lists {0}", numbers) if is_total else tr("Only on lists {0}", numbers)


def typed_counts(typed: Sequence[int | None], are_totals: bool) -> Ints:
    """`typed` has a count for each history from 1 on."""
    if len(typed) + 1 not in (2**lists for lists in range(FEWEST_LISTS, MOST_LISTS + 1)):
        raise _wrong_number()
    if None in typed:
        raise InputError("incomplete", "Type every count. Where there is nobody, type 0.")
    counts = np.array([0, *typed])
    if not are_totals:
        return counts
    totals, counts = counts, counts_from(counts)
    for history in np.flatnonzero(counts < 0)[::-1].tolist():
        raise InputError(
            "overlap-too-large",
            "There are more recaptures than captures. “{name}” counts {total} people, but the "
            "counts that they share with other lists need at least {needed}.",
            name=history_words(history, is_total=True),
            total=int(totals[history]),
            needed=int(totals[history] - counts[history]),
        )
    return counts


def counts_in(survey: Survey, names: Sequence[str]) -> tuple[Ints, list[Message]]:
    """Of the people included. Each column says who is on one list."""
    if survey.design.has_links:  # the result would be the size of the sample
        raise InputError(
            "lists-of-respondents",
            "A recruitment survey has no rows for the people who are only on other lists. Type the "
            "counts instead, with the survey as one of the lists.",
        )
    columns = [survey.column(name) for name in names]
    if not FEWEST_LISTS <= len(columns) <= MOST_LISTS:
        raise _wrong_number()
    if len({column.name for column in columns}) < len(columns):
        raise InputError("lists-repeated", "Each list needs a column of its own.")
    require_settled(doubt for column in columns for doubt in column.doubts)
    history = sum(_is_on(column, survey) * 2**at for at, column in enumerate(columns))
    counts = np.bincount(np.asarray(history)[survey.included], minlength=2 ** len(columns))
    said = [message for column in columns for message in column.messages]
    if counts[0]:
        said.append(
            warning(
                "on-no-list",
                "Some people are on none of the lists, and are left out. Unless the file has a row "
                "for everyone on each list, this is only the size of the file.",
            )
        )
    counts[0] = 0
    return counts, said


def check_overlap(counts: Ints) -> None:
    totals = totals_of(counts)
    if empty := [at + 1 for at in range(lists_in(counts)) if not totals[2**at]]:
        raise InputError("list-empty", "Nobody is on list {number}.", number=empty[0])
    if not recaptured(counts):
        raise InputError(
            "no-overlap",
            "Nobody is on more than one list, so the lists cannot tell how many they missed.",
        )
    if counts.sum() > _MOST_PEOPLE:
        raise InputError(
            "too-many-people", "The lists can hold at most {most} people.", most=_MOST_PEOPLE
        )


def recaptured(counts: Ints) -> int:
    return sum(int(count) for history, count in enumerate(counts) if history.bit_count() > 1)


def _is_on(column: Column, survey: Survey) -> Bools:
    if odd := [level for level in column.levels if not is_yes(level) and not is_no(level)]:
        raise InputError(
            "not-a-list",
            "“{column}” must say who is on a list with 1 and 0, or yes and no, but it holds "
            "{values}.",
            column=column_words(column.name),
            values=quoted(odd, 3),
        )
    is_on = np.isin(column.codes, [at for at, level in enumerate(column.levels) if is_yes(level)])
    # Where only those on the list are marked, a blank is a no. Beside a no, it is unknown.
    unknown = survey.included & ~column.known
    if unknown.any() and any(map(is_no, column.levels)):
        raise InputError(
            "list-unknown",
            "“{column}” does not say whether some people ({count}) are on the list. Fill it in, "
            "or leave them out with a filter.",
            survey.lines(unknown),
            column=column_words(column.name),
            count=int(unknown.sum()),
        )
    return is_on


def _wrong_number() -> InputError:
    return InputError("incomplete", "Capture–recapture needs from two to five lists.")
