"""Whose answers a regression's rows tell of: the groups that each sets against one another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from treestrap.core.arrays import Bools, Ints, patterns
from treestrap.core.sheet import Group
from treestrap.data.columns.meaning import MOST_LEVELS
from treestrap.data.survey import RECRUITER
from treestrap.methods.subject import Factor, Subject
from treestrap.output.privacy.grouping import Claim, Grouping
from treestrap.output.privacy.ledger import Ledger, answers_of

# A term's column and level. The intercept has no column, and None stands for any interaction's.
Key = tuple[str, str | None] | None
INTERCEPT: Key = ("", None)


class _Effect(NamedTuple):
    """A predictor that sorts people into cells."""

    cells: list[Group]
    sizes: list[int]  # less the people with any blank
    terms: dict[Key, Sequence[int]]  # the cells on which each rests
    # Nobody can count the cells of a recruiter's answer, so a ratio alone gives away no sum.
    is_recruiters: bool = False


class Model:
    def __init__(
        self,
        grouping: Grouping,
        outcome: Factor,
        on: Sequence[str],
        people: Ints,
        complete: Bools,
        references: Mapping[str, str],
    ) -> None:
        """`complete` marks those who have every value that the analysis needs."""
        self.grouping, self.survey, self.fewest = grouping, grouping.survey, grouping.fewest
        self.on, self.yes, self.people, self.complete = on, outcome.level, people, complete
        self.references = references
        self.outcome = self.survey.column(outcome.column)
        self.predictors = [self.survey.predictor_parts(name) for name in on]
        self.joined = {name for parts in self.predictors if len(parts) > 1 for name in parts}

    def claim(self, about: Subject) -> Claim | None:
        """None for a term that the model does not account for."""
        if not about.predictors:
            return self._claims[INTERCEPT]
        first = about.predictors[0]
        return self._claims.get(
            None if first.column in self.joined else (first.column, first.level)
        )

    @cached_property
    def _claims(self) -> dict[Key, Claim]:
        effects = list(self._effects()) if self.complete[self.people].any() else []
        large = [e for e in effects if min(filter(None, e.sizes), default=0) >= self.fewest]
        for first, second in combinations(large, 2):
            if not Ledger(len(self.survey), self.fewest).admits(*first.cells, *second.cells):
                for effect in (first, second):  # they differ in a few, on whom both then rest
                    effect.sizes[:] = [1] * len(effect.sizes)

        slopes = ((name, None) for name in self.on if name not in self.joined)
        claims: dict[Key, Claim] = dict.fromkeys([None, INTERCEPT, *slopes], Claim())
        if not effects:
            claims[INTERCEPT] = Claim([answers_of(self.survey, self.outcome.name, self.people)])
        for effect in effects:
            # To subtract adjusted coefficients from a table, a reader must know how the
            # predictors overlap. Only a predictor with a small group is guarded against that.
            is_free = len(self.predictors) > 1 and any(effect is each for each in large)
            for term, cells in effect.terms.items():
                before = claims.get(term, Claim())
                groups = [] if is_free else [effect.cells[at] for at in cells]
                if groups and effect.is_recruiters and term != INTERCEPT:
                    groups = [groups[1]._replace(against=groups[0].people)]
                sizes = [effect.sizes[at] for at in cells]
                claims[term] = Claim([*before.groups, *groups], [*before.sizes, *sizes])
        if any(effect.is_recruiters for effect in effects):  # the effect is the finding
            claims[INTERCEPT] = replace(claims[INTERCEPT], gives_way=2)
        return claims

    def _effects(self) -> Iterator[_Effect]:
        for parts in self.predictors:
            classes = list(filter(None, map(self._classes, parts)))
            if classes and len(parts) > 1:  # an interaction is shown whole or not at all
                cell = patterns(codes for codes, _ in classes)[0]
                every = range(cell.max() + 1)
                yield self._effect(cell, {None: every, INTERCEPT: every})
            elif classes and parts[0] not in self.joined:
                ((cell, terms),) = classes
                own = self._effect(cell, {INTERCEPT: [0], **{t: [0, c] for t, c in terms.items()}})
                yield own._replace(is_recruiters=self._is_recruiters(parts[0]))

    def _is_recruiters(self, name: str) -> bool:
        theirs = (RECRUITER + self.outcome.name, self.grouping.twins.get(self.outcome.name))
        return self.survey.column(name).name in theirs

    def _effect(self, cell: Ints, terms: dict[Key, Sequence[int]]) -> _Effect:
        cells = [self.people[cell == at] for at in range(max(map(max, terms.values())) + 1)]
        groups = [answers_of(self.survey, self.outcome.name, people) for people in cells]
        return _Effect(groups, [int(self.complete[people].sum()) for people in cells], terms)

    def _classes(self, name: str) -> tuple[Ints, dict[Key, int]] | None:
        """Each person's class, 0 for the reference, and each term's. None for a measurement."""
        column, people = self.survey.column(name), self.people
        terms: dict[Key, int]
        if self._is_recruiters(name) and self.yes is not None:
            has = (np.array(column.levels) == self.yes)[self.grouping.codes(column)[people]]
            return has.astype(np.intp), {(name, self.yes): 1}
        if column.kind == "number" and name not in self.references:
            numbers = column.numbers[people]
            values, counts = np.unique(numbers[self.complete[people]], return_counts=True)
            if len(values) > 2 and counts.sum() - counts.max() >= self.fewest:
                return None
            # Such a slope, too, only sets two groups against each other.
            differs = column.known[people] & (numbers != values[counts.argmax()])
            codes, terms = differs.astype(np.intp), {(name, None): 1}
        else:
            present = np.unique(column.codes[self.complete])[:MOST_LEVELS]
            codes = self.grouping.codes(column)[people] + 1
            first = column.code_of(self.references[name]) if name in self.references else present[0]
            codes[codes == first + 1] = 0
            terms = {(name, column.levels[c]): c + 1 for c in present if c != first}
        if len(terms) == 1 and column.has_categories:  # as a recruiter's yes is named
            terms |= {(name, level): max(terms.values()) for level in column.levels}
        return codes, terms
