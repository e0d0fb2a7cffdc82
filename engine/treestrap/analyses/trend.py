"""The trend over a survey's rounds, of one indicator or of a table of them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np
from pydantic import model_validator

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.entries import TableEntry
from treestrap.analyses.shared.indicator_parts import Maker, OfIndicators
from treestrap.analyses.shared.options import By
from treestrap.analyses.shared.roles import tests_in
from treestrap.analyses.shared.scope import survey_for
from treestrap.analyses.shared.trend_table import courses, trend_charts, trend_sheet, trend_words
from treestrap.core.messages import InputError, note
from treestrap.core.sheet import Sheet
from treestrap.core.spec import Level
from treestrap.core.text import column_words, in_quotes, joined, tr
from treestrap.data.across_rounds import read_as_in_whole
from treestrap.data.columns.column import NOT_CHOSEN
from treestrap.data.columns.doubts import require_settled
from treestrap.data.common_sites import at_common_sites
from treestrap.data.doubts_in_use import doubts_in_use
from treestrap.data.formulas.domain import among
from treestrap.data.formulas.evaluating import computed
from treestrap.data.rounds import rounds_in
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.replicates import Replicates
from treestrap.methods.bootstrap.row import Estimates, Row
from treestrap.methods.bootstrap.trend_test import DRAWS, Rounds
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.subject import Factor, Subject

_MOST_ROUNDS = 60
_TESTS = note(
    "trend-tests",
    "The test of trend asks whether the rounds rise or fall in this order. The other asks whether "
    "they differ at all. Both take the rounds as independent samples of one population.",
)
_BARTHOLOMEW = Reference(
    "Bartholomew 1959",
    "Bartholomew DJ (1959). A test of homogeneity for ordered alternatives. Biometrika 46, 36–48.",
)


class Trend(OfIndicators):
    statistic = "trend"
    label = tr("Trend over rounds")
    question = tr("Is it rising or falling over the rounds?")
    explanation = tr("Each indicator in every round, with a test of trend.")
    topic = "tables"
    search_words = tr("time, years, waves, surveillance, increase, decrease")
    needs = ("round",)

    by: By = None
    # Another way to name one indicator and its answer. They are moved to those options.
    of: str | None = None
    level: Level | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_one_indicator(cls, given: dict[str, Any]) -> dict[str, Any]:
        if not given.get("of") or given.get("indicators"):
            return given
        options = given | {"indicators": given["of"], "of": None, "level": None}
        if given.get("level") is not None:
            options["answers"] = [(given["of"], given["level"])]
        return options

    def columns(self, survey: Survey) -> list[str]:
        return [*super().columns(survey), *filter(None, [survey.design.round])]

    def checked(self, survey: Survey) -> Survey:
        """The whole survey, since each round is taken from it as its own tables take it."""
        super().checked(survey)
        return survey

    def planned(self, survey: Survey) -> Plan:
        rounds = rounds_in(survey_for(survey, self))
        if self.of or self.level:
            raise InputError("options-conflict", "Give either of and level, or indicators.")
        if not 2 <= len(rounds) <= _MOST_ROUNDS:
            raise InputError(
                "few-rounds",
                "A trend needs from 2 to {most} rounds, and here there are {count}.",
                most=_MOST_ROUNDS,
                count=len(rounds),
            )
        if self.by and survey.column(self.by).name == survey.design.round:
            raise InputError("same-column", "A trend is already by round. Choose other groups.")
        require_settled(survey.column(str(survey.design.round)).doubts, "order")
        plan = super().planned(survey)
        said = (*plan.messages, _TESTS)
        return Plan(plan.parts, said, lambda found: self._tested(plan.conclude(found), rounds))

    def parts_of(self, survey: Survey, entry: TableEntry, own: Bootstrapped) -> Iterator[Maker]:
        whole, name = survey_for(survey, self), column_words(entry.column)
        # Each round may be clear by itself, and yet word an answer differently from the next.
        column = whole.column(entry.column)
        require_settled([*column.doubts, *doubts_in_use(whole, column.name)])
        if entry.among:
            require_settled(computed(whole, entry.among, entry.among, is_condition=True).doubts)
        answers = _answers_in(whole, entry, own)
        groups = [None, self.by] if self.by and self.by != entry.column else [None]
        for by, in_round in product(groups, rounds_in(whole)):
            when = Factor(str(survey.design.round), in_round)
            part = in_quotes(name)
            if by:
                part = tr("“{indicator}” by “{groups}”", indicator=name, groups=column_words(by))
            part, asked = joined(", ", [part, when.answer]), own.changed(by=by, in_round=in_round)
            within = survey_for(survey, self.changed(in_round=in_round))
            within = read_as_in_whole(read_as_in_whole(within, whole, column.name), whole, by)
            if by is None or whole.column(by).name != survey.design.site:
                within = at_common_sites(within, whole, column, whole.included)
            given = _given(within, entry) if answers else []
            lacking = [answer for answer in answers if answer not in given]
            if not (lacking and own.get("level")):
                yield part, partial(_InRound, within, entry, asked, when)
            for answer in lacking:
                yield part, partial(_InRound, within, entry, asked, when, answer)

    def _tested(self, found: Estimates, order: tuple[str, ...]) -> Estimates:
        """After all the estimates, a row for the test of each line."""
        lines: dict[Any, list[Row]] = {}
        for row in found.rows:
            about = replace(row.about, groups=row.about.groups[1:], role="test", footing=None)
            lines.setdefault(replace(about, part=tr("Test of trend")), []).append(row)
        tests, is_done = [], found.drawn.count == self.replicates
        for about, rows in lines.items():
            methods = {name: getattr(rows[0], name) for name in ("weights", "resample", "interval")}
            test = Row(about=about, n=sum(row.n for row in rows), scale=rows[0].scale, **methods)
            if is_done and (rounds := Rounds.of(rows, self.confidence)):
                p_value, p_any = rounds.p_trend(self.seed), rounds.p_any_difference
                test = replace(test, p_value=p_value, p_any_difference=p_any)
            tests.append(test)
        values, extras = found.drawn.arrays()
        blank = np.full((len(values), len(tests)), np.nan)
        wider = {name: np.hstack([extra, blank]) for name, extra in extras.items()}
        drawn = Replicates(np.hstack([values, blank]), wider)
        basis = replace(found.basis, rounds=order)
        return replace(found, rows=(*found.rows, *tests), drawn=drawn, basis=basis)

    def sentence(self, result: Result, index: int) -> str:
        if result.rows[index].about.role == "test":
            return trend_words(result, index, self.lines(result), self.noun)
        return super().sentence(result, index)

    def overview(self, result: Result) -> str:
        own = next(at for at, rounds in tests_in(result).items() if result.headline in rounds)
        others = [line for line in self.lines(result) if result.headline not in line.rows.values()]
        return joined(" ", [self.sentence(result, own), courses(result, others)])

    def sheet(self, result: Result) -> Sheet:
        return trend_sheet(result, self.lines(result))

    def charts(self, result: Result, survey: Survey | None, index: int) -> dict[str, Chart]:
        if result.rows[index].about.role == "test":
            index = tests_in(result)[index][0]
        return trend_charts(result, self.lines(result), index) | super().charts(
            result, survey, index
        )

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "Trends over the rounds were tested in both directions by isotonic regression "
            "({source}), with {count} simulated sets of estimates, and any difference between "
            "rounds by a chi-square test. Both tests take each round’s standard error from the "
            "width of its interval, and a proportion from the interval’s midpoint.",
            source=_BARTHOLOMEW.cited,
            count=DRAWS,
        )


class _InRound(Estimator):
    """The very part that the round's own table has, so that one estimate has one interval."""

    def __init__(
        self, survey: Survey, entry: TableEntry, own: Bootstrapped, when: Factor, lacking: str = ""
    ) -> None:
        """`lacking` is an answer that only other rounds have, whose share here is 0."""
        self.when, survey = when, among(survey, entry.among)
        if lacking:
            column, own = survey.column(entry.column), own.changed(level=lacking)
            others = column.as_categories(np.where(column.known, 0, -1), [NOT_CHOSEN])
            survey = survey.with_columns(others)
        super().__init__(survey, own.request(), own.make)
        kept = (said for said in self.messages if said.code != "absent-level")
        self.messages = tuple(said.at(when.answer) if said.about else said for said in kept)

    @cached_property
    def subjects(self) -> list[Subject]:
        return [replace(own, groups=(self.when, *own.groups)) for own in super().subjects]


def _answers_in(survey: Survey, entry: TableEntry, own: Bootstrapped) -> list[str]:
    """The answers whose shares are asked for, as far as the column has them."""
    column, level = survey.column(entry.column), own.get("level")
    if own.statistic != "proportion" or column.options:
        return []
    if level is None:
        return _given(survey, entry)
    return [level] if level in column.levels else []


def _given(survey: Survey, entry: TableEntry) -> list[str]:
    try:
        survey = among(survey, entry.among)
    except InputError:  # making the part says why
        return []
    column = survey.column(entry.column)
    return [column.levels[code] for code in np.unique(column.codes[survey.included & column.known])]
