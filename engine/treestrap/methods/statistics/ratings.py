"""Two columns' answers, put on one list of categories."""

from dataclasses import dataclass

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.core.messages import InputError, Message, warning
from treestrap.core.text import quoted
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold
from treestrap.methods.statistics.base import refuse_overlapping
from treestrap.methods.statistics.sample import Sample

_MOST_CATEGORIES = 30


@dataclass(frozen=True)
class Ratings:
    first: Ints  # each person's place among the categories
    second: Ints
    count: int
    messages: tuple[Message, ...]


def ratings_of(sample: Sample, columns: tuple[Column, Column], in_order: bool) -> Ratings:
    """The categories are those that anyone was given, in whichever group."""
    first, second = (_used(sample, column) for column in columns)
    categories, (a, b) = list(first | second), (column.name for column in columns)
    if len(categories) > _MOST_CATEGORIES:
        raise InputError(
            "too-many-levels",
            "Kappa takes at most {most} categories. For measurements, use limits of agreement.",
            most=_MOST_CATEGORIES,
        )
    messages = []
    if first.keys() - second.keys() and second.keys() - first.keys():
        unshared = quoted(each for each in categories if (each in first) != (each in second))
        if len(first.keys() & second.keys()) < 2:
            raise InputError(
                "unlike-categories",
                "“{a}” and “{b}” need the same categories, but only one of them has each of "
                "{levels}. Give like answers one name.",
                levels=unshared,
                a=a,
                b=b,
            )
        said = warning(
            "unlike-categories",
            "Only one of “{a}” and “{b}” has each of {levels}. If two of those mean the same, "
            "give them one name.",
            levels=unshared,
            a=a,
            b=b,
        )
        messages.append(said)
    if in_order and len(categories) > 2:
        categories = _in_order(first | second, columns)
    place = {category: at for at, category in enumerate(categories)}
    ours, theirs = (
        np.array([place.get(fold(level), -1) for level in c.levels])[c.codes[sample.people]]
        for c in columns
    )
    return Ratings(ours, theirs, len(categories), tuple(messages))


def _used(sample: Sample, column: Column) -> dict[str, float]:
    """Each category, with its number if it has one."""
    refuse_overlapping(column)
    codes, examples = np.unique(column.codes[sample.everyone], return_index=True)
    numbers = column.numbers[sample.everyone[examples]]
    return {fold(column.levels[code]): at for code, at in zip(codes, numbers, strict=True)}


def _in_order(numbers: dict[str, float], columns: tuple[Column, Column]) -> list[str]:
    """The alphabet is no order: it would put "high" before "low" and "medium"."""
    for column in sorted(columns, key=lambda column: not column.notation.is_order_given):
        order = list(map(fold, column.notation.order))
        if numbers.keys() <= set(order):
            return sorted(numbers, key=order.index)
    if np.isfinite(list(numbers.values())).all():
        return sorted(numbers, key=numbers.__getitem__)
    raise InputError(
        "needs-order",
        "Weighted kappa needs the categories in order. Order those of “{column}” on the Data page, "
        "or give them numbers.",
        column=max(columns, key=lambda column: len(column.levels)).name,
    )
