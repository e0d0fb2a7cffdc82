"""The parts that sentences about a result are made of."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from treestrap.analyses.base import Result
from treestrap.analyses.shared.numbers import Digits, Reading, level, span_text, with_unit
from treestrap.core.text import (
    Number,
    Text,
    answer_words,
    bare,
    capitalised,
    column_words,
    either,
    few,
    in_quotes,
    later,
    tr,
    tr_count,
)
from treestrap.data.formulas.spelling import in_words
from treestrap.data.labels import round_words
from treestrap.data.rounds import ALL_ROUNDS
from treestrap.data.survey import RECRUITER
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.subject import Factor

_MOST_NEEDS = 4  # further columns that a denominator names


@dataclass(frozen=True)
class Facts:
    """One row, with its numbers in words."""

    result: Result
    row: Row

    @property
    def is_headline(self) -> bool:
        return self.row is self.result.rows[self.result.headline]

    @cached_property
    def _reading(self) -> Reading:
        return Digits(self.result.rows).reading(self.row)

    @property
    def value(self) -> str:
        return self._worded(self._reading[0])

    @property
    def with_unit(self) -> str:
        """The estimate, where no other words tell percentage points from percent."""
        return with_unit("share-gap", self.value) if self.row.scale == "share-gap" else self.value

    @property
    def size(self) -> str:
        """The estimate without its sign."""
        estimate = self._reading[0]
        size = self._worded(estimate and replace(estimate, value=abs(estimate.value)))
        return with_unit("share-gap", size) if self.row.scale == "share-gap" else size

    @property
    def is_negative(self) -> bool:
        return (self.row.estimate or 0) < 0

    @property
    def limits(self) -> str:
        return span_text(*map(self._worded, self._reading[1:]))

    @property
    def interval(self) -> str:
        return self.bracket(later("({level} interval {limits})"))

    def bracket(self, template: str) -> str:
        if not self.limits:
            return tr("(no interval)")
        values = {"level": level(self.result.analysis.confidence), "limits": self.limits}
        return Text("phrase", template, values)

    @property
    def everything(self) -> list[Self]:
        """The facts of every row that has an estimate."""
        return [replace(self, row=row) for row in self.result.rows if row.estimate is not None]

    def _worded(self, value: Number | None) -> str:
        if value is None:
            return ""
        if self.row.scale == "share-gap":
            return Number(100 * value.value, value.decimals).words
        return value.words


def plain(name: str) -> str:
    """A column's name as it stands in a sentence."""
    if name.startswith(RECRUITER):
        return tr("the recruiter's {column}", column=plain(name.removeprefix(RECRUITER)))
    return name if isinstance(name, Text) else bare(column_words(name))


def column_and_level(factor: Factor | None) -> dict[str, str]:
    assert factor
    return {"column": plain(factor.column), "level": factor.answer}


def is_level(factor: Factor | None) -> str:
    return tr("{column} is “{level}”", **column_and_level(factor))


def answer(row: Row) -> str:
    outcome = row.about.outcome
    assert outcome
    return tr("“{level}” for {column}", level=outcome.answer, column=plain(outcome.column))


def share_or_mean(row: Row) -> str:
    if row.about.outcome and row.about.outcome.level is not None:
        return tr("the share with {answer}", answer=answer(row))
    return tr("the mean of {column}", column=plain(row.term))


def describes(facts: Facts, noun: str) -> str:
    numbers = {"estimate": facts.value, "interval": facts.interval}
    if facts.row.scale == "share":
        return tr(
            "an estimated {estimate} of {units} have {answer} {interval}",
            units=facts.result.basis.noun or tr("people"),
            answer=answer(facts.row),
            **numbers,
        )
    return tr("{noun} is {estimate} {interval}", noun=noun, **numbers)


def compares(facts: Facts, noun: str) -> str:
    about = facts.row.about
    assert about.compared
    sides = {"first": is_level(about.compared), "second": about.compared.reference_answer}
    if about.compare == "difference":
        interval = facts.bracket(later("({level} interval for the difference {limits})"))
        values = sides | {"noun": noun, "size": facts.size, "interval": interval}
        if facts.is_negative:
            return tr(
                "{noun} is {size} lower where {first} than where it is “{second}” {interval}",
                **values,
            )
        return tr(
            "{noun} is {size} higher where {first} than where it is “{second}” {interval}", **values
        )
    values = sides | {"ratio": facts.value, "interval": facts.interval}
    if about.compare == "odds-ratio":
        return tr(
            "the odds that {column} is “{level}” are {ratio} times as high where {first} as where "
            "it is “{second}” {interval}",
            **column_and_level(about.outcome),
            **values,
        )
    return tr(
        "{noun} is {ratio} times as high where {first} as where it is “{second}” {interval}",
        noun=noun,
        **values,
    )


def in_its_setting(row: Row, said: str, with_groups: bool = True) -> str:
    """The whole sentence, which starts with the subgroup that the row describes."""
    groups = list(map(is_level, row.about.groups)) if with_groups else []
    if row.about.among:
        places = _all_of([*_conditions(row), *groups])
        return tr("Among those where {places}, {said}.", places=places, said=said)
    if groups:
        return tr("Where {groups}, {said}.", groups=_all_of(groups), said=said)
    return capitalised(tr("{said}.", said=said))


def denominator(facts: Facts) -> str:
    """Whom the row counts: the round, the filters, the subgroup and the answers."""
    row, about, in_round = facts.row, facts.row.about, facts.result.analysis.in_round
    if not row.n or not row.of:
        return ""
    if about.among and row.estimate is None:  # of a withheld group, n tells who meets the condition
        return ""
    places = [*facts.result.basis.filters, *_conditions(row), *map(is_level, about.groups)]
    if pair := about.compared:
        other = pair.reference_answer
        places.append(tr("{first} or “{second}”", first=is_level(pair), second=other))
    if in_round not in (None, ALL_ROUNDS):
        places.insert(0, tr("the round is “{round}”", round=round_words(str(in_round))))
    answers = _answers_counted(facts, row.of)
    if units := facts.result.basis.noun:
        return _counts_units(row.n, units, answers, places)
    if not places:
        return tr_count(
            "This counts the {count} person with {answers}.",
            "This counts the {count} people with {answers}.",
            row.n,
            answers=answers,
        )
    return tr_count(
        "This counts the {count} person with {answers}, where {places}.",
        "This counts the {count} people with {answers}, where {places}.",
        row.n,
        answers=answers,
        places=_all_of(places),
    )


def _counts_units(count: int, units: str, answers: str, places: list[str]) -> str:
    """Only the plural of `units` is known."""
    values = {"count": count, "units": units, "answers": answers, "places": _all_of(places)}
    if count == 1:
        return tr("This counts just one of the {units}.", units=units)
    if places:
        return tr("This counts the {count} {units} with {answers}, where {places}.", **values)
    return tr("This counts the {count} {units} with {answers}.", **values)


def _conditions(row: Row) -> list[str]:
    """One that has an "or" is bracketed, as it may stand beside an "and"."""
    return [in_words(each, is_among_others=True) for each in row.about.among]


def _answers_counted(facts: Facts, outcome: str) -> str:
    about, answers = facts.row.about, facts.result.basis.answers.get(outcome)
    quoted = [in_quotes(answer_words(outcome, each)) for each in answers or ()]
    listed = either(quoted) if quoted else tr("a value")
    named = {outcome, *(each.column for each in (*about.groups, about.compared) if each)}
    others = [name for name in about.footing.needs if name not in named] if about.footing else []
    values = {"answers": listed, "column": plain(outcome)}
    if len(others) > _MOST_NEEDS:
        return tr("{answers} for {column} and a value for every other column used", **values)
    if others:
        names = few(map(plain, others))
        return tr("{answers} for {column} and a value for {other}", other=names, **values)
    return tr("{answers} for {column}", **values)


def _all_of(conditions: Iterable[str]) -> str:
    everything = list(conditions)
    return few(everything, len(everything))
