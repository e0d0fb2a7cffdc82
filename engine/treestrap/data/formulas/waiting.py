"""What a formula's result waits for, beyond the doubts that its columns have by themselves."""

from collections.abc import Iterator

from treestrap.data.columns.doubts import Doubt
from treestrap.data.doubts_in_use import doubts_in_use
from treestrap.data.empty_cells import tick_doubts
from treestrap.data.formulas.negative_times import negative_time_doubts
from treestrap.data.formulas.spelling import columns_in
from treestrap.data.formulas.values import Reading, Value
from treestrap.data.survey import Survey

ABOUT_GAPS = ("missing", "coalesce", "count")  # they say themselves what an empty cell is


def wait_for_answers(survey: Survey, reading: Reading, values: list[Value]) -> None:
    """For ticks, and for rounds that differ, unless the formula tells the rounds apart."""
    names_round = survey.design.round in columns_in(reading.formula)
    find = tick_doubts if names_round else doubts_in_use
    for column in (value.column for value in values):
        if column is not None:
            reading.wait_for([d for d in find(survey, column.name) if d.use == "any"])


def left_open(survey: Survey, reading: Reading, result: Value) -> tuple[Doubt, ...]:
    of_times = negative_time_doubts(survey, reading, result)
    return tuple(dict.fromkeys([*reading.doubts, *of_times, *_of_skips(survey, reading, result)]))


def _of_skips(survey: Survey, reading: Reading, result: Value) -> Iterator[Doubt]:
    """Whoever was not asked may have no result either, which matters to a share of everyone."""
    for column in reading.columns.values():
        if column.is_derived and (~column.known & ~result.known).any():
            yield from (doubt for doubt in column.doubts if doubt.use == "everyone")
        elif (column.not_asked & ~result.known).any():
            yield from (d for d in doubts_in_use(survey, column.name) if d.use == "everyone")
