"""A risk-factor table's factors: categories with a reference, or measurements with a step."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from treestrap.analyses.shared.entries import TableEntry
from treestrap.analyses.shared.numbers import in_digits
from treestrap.core.arrays import Bools
from treestrap.core.messages import InputError, warning
from treestrap.core.text import column_words, tr
from treestrap.data.columns.answer_words import is_no, is_yes
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import require_settled
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Estimates, Row, about_rows
from treestrap.methods.statistics.base import refuse_overlapping
from treestrap.methods.subject import Subject

_WITHOUT_ESTIMATE = ("about", "n", "fewest", "weights", "resample", "interval", "scale", "adjusted")
_UNBOUNDED = warning(
    "no-estimate",
    "There is no ratio for {term}: in one of the two groups, nobody or everybody has the outcome.",
)


def is_measurement(column: Column, entry: TableEntry) -> bool:
    """A reference makes categories of numbers, as do two values without a step."""
    if column.kind != "number" or entry.reference is not None:
        return False
    return entry.per is not None or not column.has_categories or len(column.levels) > 2


def per_step(name: str, entry: TableEntry) -> str:
    return tr("{column}, per {step}", column=name, step=in_digits(entry.per or 1))


class Predictors:
    def __init__(self, survey: Survey, outcome: Column, entries: Sequence[TableEntry]) -> None:
        self.names: list[str] = []
        self.steps: dict[str, tuple[float, str]] = {}
        self.references: dict[str, str] = {}
        reordered = []
        for entry in entries:
            if survey.predictor_parts(entry.column)[1:]:
                raise InputError(
                    "no-interactions",
                    "A risk-factor table has no interactions. Use a logistic regression.",
                )
            column = survey.column(entry.column)
            refuse_overlapping(column)
            require_settled(column.doubts)
            self.names.append(column.name)
            if is_measurement(column, entry) and not survey.is_tree(column):
                if entry.per:
                    self.steps[column.name] = entry.per, per_step(column_words(column.name), entry)
                continue
            if entry.per:
                raise InputError(
                    "options-conflict",
                    "“{column}” is taken as categories, so it has no step (the option per).",
                    column=column.name,
                )
            first = _reference(column, entry, survey.included & outcome.known)
            self.references[column.name] = column.levels[first]
            reordered.append(_led_by(column, first))
        self.survey = survey.with_columns(*reordered)

    def check_references(self, subjects: Iterable[Subject]) -> None:
        """A model that lacks the reference would take another, unseen."""
        for subject in subjects:
            (factor,) = subject.predictors
            if factor.reference not in (None, self.references.get(factor.column)):
                raise InputError(
                    "no-reference",
                    "Nobody with “{level}” for “{column}” has every answer needed. Choose another "
                    "reference.",
                    level=self.references[factor.column],
                    column=factor.column,
                )


def without_unbounded(found: Estimates) -> Estimates:
    """Where nobody in a group has the outcome its ratio is 0, and a corrected one would mislead."""
    is_odds = found.rows[0].scale == "log-odds"
    extreme = {
        (group.column, group.level)
        for row in found.rows
        for group in row.about.groups
        if row.count == 0 or (is_odds and row.count == row.n)
    }
    rows, blanked = list(found.rows), []
    for at, row in enumerate(found.rows):
        sides = (
            (f.column, level) for f in row.about.predictors for level in (f.level, f.reference)
        )
        if extreme.intersection(sides):
            kept = {name: getattr(row, name) for name in _WITHOUT_ESTIMATE}
            rows[at] = Row(**kept)
            blanked.append(at)
    said = [about_rows(_UNBOUNDED, rows, blanked)] if blanked else []
    return replace(found, rows=tuple(rows), messages=(*said, *found.messages))


def _reference(column: Column, entry: TableEntry, counted: Bools) -> int:
    """The user's choice; else the no of a yes and a no; else the first answer."""
    if entry.reference is not None:
        return column.code_of(entry.reference)
    present = np.unique(column.codes[counted & column.known]).tolist()
    if not present:
        raise InputError("no-rows", "No row is left to analyse.")
    noes = [code for code in present if is_no(column.levels[code])]
    return int(noes[0] if noes and any(map(is_yes, column.levels)) else present[0])


def _led_by(column: Column, first: int) -> Column:
    """As categories, with the reference first."""
    order = [first, *(code for code in range(len(column.levels)) if code != first)]
    codes = np.where(column.known, np.argsort(order)[column.codes], -1)
    return column.as_categories(codes, (column.levels[code] for code in order))
