"""Whose answers each row sums up, from what the row says of itself."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, product

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.core.messages import InputError
from treestrap.core.sheet import Group
from treestrap.data.formulas.spelling import columns_in, reads_any
from treestrap.data.formulas.syntax import Node, parse
from treestrap.data.rounds import chosen_round
from treestrap.data.survey import Survey
from treestrap.data.table import find_name
from treestrap.methods.request import Method
from treestrap.methods.subject import Factor, Footing, Subject
from treestrap.methods.weights.pooling import counted_people
from treestrap.output.privacy.grouping import Claim, Grouping
from treestrap.output.privacy.ledger import answers_of
from treestrap.output.privacy.model_claims import Model

References = frozenset[tuple[str, str]]  # each predictor, and the answer that it is set against


class Claims:
    def __init__(self, survey: Survey, everything: Iterable[Subject], fewest: int) -> None:
        self.survey, self.fewest = survey, fewest
        self._grouping = Grouping(survey, fewest)
        self._crossed: set[tuple[str, str]] = set()  # outcomes, and what they are split by
        self._outcomes: set[str] = set()
        for about in everything:
            if about.outcome:
                self._outcomes.add(about.outcome.column)
                factors = (*about.groups, *about.predictors)
                self._crossed |= {(about.outcome.column, self._name(each)) for each in factors}
        self._people = cache(self._people_in)
        self._meeting = cache(self._grouping.meeting)
        self._models = cache(self._model)

    def of(self, subjects: Sequence[Subject], in_round: str | None) -> list[Claim | None]:
        """None for a row that does not say whom it rests on, or that fits these data no longer."""
        factors = (factor for about in subjects for factor in about.predictors)
        references = frozenset((each.column, each.reference) for each in factors if each.reference)
        claims = [self._claim(about, in_round, references) for about in subjects]
        # A table that leaves people out, or has a small group, gives way to the others.
        partial = {
            _table(about)
            for about, claim in zip(subjects, claims, strict=True)
            if about.compared or (claim and 0 < claim.smallest < self.fewest)
        }
        return [
            replace(claim, gives_way=claim.gives_way + 1)
            if claim and _table(about) in partial
            else claim
            for about, claim in zip(subjects, claims, strict=True)
        ]

    def _name(self, factor: Factor) -> str:
        return find_name(factor.column, self.survey.table.columns) or factor.column

    def _claim(self, about: Subject, in_round: str | None, references: References) -> Claim | None:
        footing, outcome = about.footing, about.outcome
        if footing and footing.is_outside:
            return Claim()
        if not footing or not outcome:
            return None
        if about.compared:
            return Claim()  # it goes with its two groups
        try:
            if footing.predictors:
                model = self._models(outcome, footing, about.groups, in_round, references)
                claim = model.claim(about)
            else:
                people = self._people(footing, about.groups, in_round)
                groups = [answers_of(self.survey, name, people) for name in footing.summed]
                claim = Claim([*groups, *self._turned(about, footing, in_round)] if groups else [])
            counted = self._counted(about, footing, in_round)
            return claim and replace(claim, groups=[*claim.groups, *counted])
        except InputError:
            return None

    def _counted(self, about: Subject, footing: Footing, in_round: str | None) -> Iterator[Group]:
        """A row's n tells how many of its group meet the condition, which is a sum of its own.

        Of "a and b" it tells a, and b among those with a. Only an outcome has other sums to be
        subtracted from, so the parts that read one come last.
        """
        parts = sorted(chain(*map(_parts, footing.among)), key=self._reads_outcome)
        for at, condition in enumerate(parts):
            people = self._people(replace(footing, among=tuple(parts[:at])), about.groups, in_round)
            for name in columns_in(condition):
                yield answers_of(self.survey, name, people)

    def _reads_outcome(self, condition: str) -> bool:
        return reads_any(condition, self._outcomes)

    def _people_in(
        self, footing: Footing, groups: tuple[Factor, ...], in_round: str | None
    ) -> Ints:
        """Those who were asked, whether or not they answered."""
        survey = self.survey
        asked = survey.included & counted_people(
            survey, Method(without_seeds=footing.without_seeds)
        )
        for name in footing.needs:
            asked &= self._grouping.asked(survey.column(name))
        for condition in footing.among:
            asked &= self._meeting(condition)
        if (code := chosen_round(survey, in_round)) is not None:
            asked &= survey.column(str(survey.design.round)).codes == code
        for group in groups:
            column = survey.column(group.column)
            asked &= self._grouping.codes(column) == column.code_of(str(group.level))
        return np.flatnonzero(asked)

    def _model(
        self,
        outcome: Factor,
        footing: Footing,
        groups: tuple[Factor, ...],
        in_round: str | None,
        references: References,
    ) -> Model:
        complete = np.zeros(len(self.survey), bool)
        complete[self._people(footing, (), in_round)] = True
        for name in footing.needs:
            complete &= self.survey.column(name).known
        people = self._people(footing, groups, in_round)
        return Model(
            self._grouping, outcome, footing.predictors, people, complete, dict(references)
        )

    def _turned(self, about: Subject, footing: Footing, in_round: str | None) -> Iterator[Group]:
        """Where the study also has the table the other way round, a share fills in its rows."""
        assert about.outcome
        outcome, level = self.survey.column(about.outcome.column), about.outcome.level
        crossed = [g.column for g in about.groups if (g.column, outcome.name) in self._crossed]
        if crossed and level in outcome.levels and not outcome.options:
            everyone = self._people(footing, (), in_round)
            some = self._people(footing, (about.outcome,), in_round)
            for name, people in product(crossed, (some, everyone)):
                yield answers_of(self.survey, name, people)


def _parts(condition: str) -> list[str]:
    """The conditions that "and" joins."""

    def within(node: Node) -> list[str]:
        if (node.kind, node.word) == ("operator", "and"):
            return [text for part in node.parts for text in within(part)]
        return [condition[node.start : node.end]]

    return within(parse(condition))


def _table(about: Subject) -> tuple[str, str | None]:
    return about.part, about.outcome.column if about.outcome else None
