"""A survey's people as a reader of its report can tell them apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.sheet import Group
from treestrap.data.columns.column import Column
from treestrap.data.formulas.evaluating import computed
from treestrap.data.formulas.spelling import columns_in
from treestrap.data.links.edge_list import paired_columns
from treestrap.data.survey import RECRUITER, Survey
from treestrap.output.privacy.ledger import without_gaps


@dataclass(frozen=True)
class Claim:
    """What one row of a result tells."""

    groups: Sequence[Group] = ()
    sizes: Sequence[int] = ()  # of other groups that it rests on
    gives_way: int = 0  # of rows that cannot all be shown, the one with the most is withheld

    @property
    def smallest(self) -> int:
        return min(filter(None, [*self.sizes, *(len(g.people) for g in self.groups)]), default=0)


class Grouping:
    def __init__(self, survey: Survey, fewest: int) -> None:
        self.survey, self.fewest = survey, fewest
        self.twins = paired_columns(survey.table, survey.design)
        self._codes: dict[Column, Ints] = {}

    def asked(self, column: Column) -> Bools:
        """Any other blank hides among the rest, but all know that a seed has no recruiter."""
        survey = self.survey
        depth = column.name.count(RECRUITER) or int(column.name in self.twins.values())
        return survey.included & (survey.forest.wave >= depth if survey.forest else True)

    def codes(self, column: Column) -> Ints:
        if column not in self._codes:
            self._codes[column] = without_gaps(column.codes, self.asked(column))
        return self._codes[column]

    def meeting(self, condition: str) -> Bools:
        """Where a blank leaves it open, people go with the largest group, as in `codes`."""
        survey = self.survey
        exact = computed(survey, condition, "", is_condition=True)
        read = map(survey.column, columns_in(condition))
        filled = survey.with_columns(*(self._filled(c) for c in read if c.has_categories))
        likely = computed(filled, condition, "", is_condition=True)
        return np.where(exact.known, exact.holding(["yes"]), likely.holding(["yes"]))

    def _filled(self, column: Column) -> Column:
        rows, codes = np.arange(len(column)), self.codes(column)
        gaps = codes != column.codes
        if gaps.any():
            rows[gaps] = np.argmax(column.codes == codes[gaps][0])
        return column.take(rows)
