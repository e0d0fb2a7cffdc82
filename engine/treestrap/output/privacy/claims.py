"""Whose answers each row of an analysis sums up. It is found without running the analysis."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from treestrap.analyses.shared.composite import plain
from treestrap.core.arrays import Ints
from treestrap.core.messages import InputError
from treestrap.data.columns.column import MOST_LEVELS, Column
from treestrap.data.rounds import chosen_round
from treestrap.data.survey import Survey
from treestrap.methods.request import Analysis
from treestrap.methods.statistics.sample import columns_used, predictor_parts
from treestrap.methods.weights.pooling import counted_people
from treestrap.output.privacy.grouping import Claim, Grouping
from treestrap.output.privacy.ledger import answers_of
from treestrap.output.privacy.model_claims import Model

# A row's group and term. None stands for any that has no claim of its own.
Key = tuple[str | None, str | None]

_REGRESSIONS = ("linear", "logistic", "poisson")
_NOT_SUMS = ("median", "quantile", "correlation", "spearman")
_SHARES = ("proportion", "two-way")


class Claims:
    def __init__(self, survey: Survey, analyses: Sequence[Analysis], fewest: int) -> None:
        self.survey, self.fewest = survey, fewest
        self._grouping = Grouping(survey, fewest)
        self._crossed: set[tuple[Column, Column]] = set()  # outcomes, and what they are split by
        for analysis in analyses:
            parts = [part for name in analysis.on for part in predictor_parts(survey, name)]
            outcomes = filter(None, [analysis.of, *analysis.indicators])
            for a, b in product(outcomes, [*_groupings(analysis), *analysis.breakdowns, *parts]):
                with suppress(InputError):
                    self._crossed.add((survey.column(a), survey.column(b)))

    def of(self, analysis: Analysis) -> dict[Key, Claim]:
        """What cannot be run claims nothing."""
        if analysis.statistic in _NOT_SUMS:
            return {(None, None): Claim()}
        claims: dict[Key, Claim] = {}
        if analysis.of:
            with suppress(InputError):
                claims |= self._table(analysis)
        for name, by in product(analysis.indicators, [None, *analysis.breakdowns]):
            with suppress(InputError):
                own = plain(self.survey, analysis, name).changed(by=by)
                claims |= self._table(own, by or "All") if by != name else {}
        return claims

    def _table(self, analysis: Analysis, label: str | None = None) -> dict[Key, Claim]:
        """Of one outcome. `label` is what an indicator table puts before each group."""
        claims = dict(self._rows(analysis, label))
        is_partial = analysis.between or any(0 < c.smallest < self.fewest for c in claims.values())
        # A table that leaves people out, or has a small group, gives way to the others.
        more = bool(is_partial)
        return {key: replace(c, gives_way=c.gives_way + more) for key, c in claims.items()}

    def _rows(self, analysis: Analysis, label: str | None) -> Iterator[tuple[Key, Claim]]:
        survey, used = self.survey, columns_used(self.survey, analysis)
        each = map(self._grouping.asked, used)
        asked = np.logical_and.reduce([counted_people(survey, analysis), *each])
        if (code := chosen_round(survey, analysis)) is not None:
            asked &= survey.column(str(survey.design.round)).codes == code
        complete = np.logical_and.reduce([asked, *(column.known for column in used)])
        everyone = np.flatnonzero(asked)
        for names, people in self._split(analysis, everyone, _groupings(analysis)):
            group = ": ".join(filter(None, [label, *names])) or None
            if analysis.statistic in _REGRESSIONS:
                terms = Model(self._grouping, analysis, people, complete).claims()
            else:
                terms = dict(self._estimates(analysis, people, everyone, is_named=bool(label)))
            yield from (((group, term), claim) for term, claim in terms.items())

    def _split(
        self, analysis: Analysis, people: Ints, names: list[str]
    ) -> Iterator[tuple[list[str], Ints]]:
        """The groups that get rows, each with its level in every one of these columns."""
        if not names:
            yield [], people
            return
        column = self.survey.column(names[0])
        codes = self._grouping.codes(column)[people]
        wanted = np.flatnonzero(np.bincount(codes)).tolist() if column.levels else []
        if analysis.between and len(names) == 1:
            wanted = list(map(column.code_of, analysis.between[1:]))
        for code in wanted:
            for levels, own in self._split(analysis, people[codes == code], names[1:]):
                yield [column.levels[code], *levels], own

    def _estimates(
        self, analysis: Analysis, people: Ints, everyone: Ints, is_named: bool
    ) -> Iterator[tuple[str | None, Claim]]:
        survey, outcome = self.survey, self.survey.column(str(analysis.of))
        summed = [analysis.of, analysis.minus, analysis.over]
        summed += analysis.on if analysis.statistic == "means" else ()
        groups = [answers_of(survey, name, people) for name in filter(None, summed)]
        if analysis.statistic not in _SHARES:
            yield (outcome.name if is_named else None), Claim(groups)
            return
        if outcome.options:
            yield from ((f"{outcome.name} = {option}", Claim(groups)) for option in outcome.options)
            return
        # Where the study also has the table the other way round, these counts fill in its rows.
        crossed = [n for n in _groupings(analysis) if (survey.column(n), outcome) in self._crossed]
        levels = dict(enumerate(outcome.levels))
        if analysis.level and len(levels) > 1:
            levels = {(code := outcome.code_of(analysis.level)): levels[code]}
        if len(outcome.levels) == 1 and not is_named:
            yield None, Claim(groups)  # the level may be one that nobody has
        for code, level in list(levels.items())[:MOST_LEVELS]:
            turned = [
                answers_of(survey, name, some)
                for name in crossed
                for some in (everyone[self._grouping.codes(outcome)[everyone] == code], everyone)
            ]
            yield f"{outcome.name} = {level}", Claim([*groups, *turned])


def _groupings(analysis: Analysis) -> list[str]:
    return list(filter(None, [analysis.by, *(analysis.between or ())[:1]]))
