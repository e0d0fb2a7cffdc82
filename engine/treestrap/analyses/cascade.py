"""A cascade such as 95-95-95: each step among those who passed the one before, and among all."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Annotated

import numpy as np

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.entries import OfEntries, TableEntry, Texts
from treestrap.analyses.shared.forest import scoped
from treestrap.analyses.shared.grid import Line, chart_marks, groups_as_columns, line_numbers
from treestrap.analyses.shared.indicator_lines import answer_label
from treestrap.analyses.shared.indicator_parts import usual_answer
from treestrap.analyses.shared.numbers import Digits
from treestrap.analyses.shared.options import By
from treestrap.analyses.shared.pooling_note import how_pooled
from treestrap.analyses.shared.scales import reference
from treestrap.analyses.shared.upright import cascade_figure
from treestrap.analyses.shared.wording import Facts, answer, share_or_mean
from treestrap.core.arrays import Bools
from treestrap.core.messages import InputError, Message, note
from treestrap.core.options import Option
from treestrap.core.sheet import Sheet
from treestrap.core.spec import Names
from treestrap.core.text import capitalised, column_words, joined, tr
from treestrap.data.columns.column import NOT_CHOSEN, Column
from treestrap.data.columns.doubts import require_settled
from treestrap.data.empty_cells import tick_doubts
from treestrap.data.formulas.domain import among, among_words
from treestrap.data.formulas.spelling import written_name, written_text
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Estimates, Row
from treestrap.methods.statistics.moments import Shares
from treestrap.methods.statistics.reached import Reached, stops_of
from treestrap.methods.subject import Subject

_STEPS = Option(
    tr("Steps, in order"),
    "columns",
    help=tr("A yes/no column for each step, such as aware, on treatment and suppressed."),
    first=2,
)
_IN_TURN, _OF_ALL = tr("Among those who passed the step before"), tr("Among all")
_SO_FAR = tr("Share who reach each step of the cascade")
_EACH = tr("Share who go on from each step of the cascade to the next")
_CUMULATIVE = note("cascade", "A step among all counts those who passed it and every step before.")
_GAPS = note(
    "cascade-gaps",
    "Some who passed a step have no answer for the next. Among all, they are taken to fare as the "
    "others did, so the estimate is the product of the steps and lies above n/N.",
)
_SKIPPED = note("cascade-skipped", "Where the form skipped a step's question, it is not passed.")
_FEW_GAPS = 0.1  # of those who reach a step


class Cascade(OfEntries):
    statistic = "cascade"
    label = tr("Cascade")
    question = tr("How many pass each step of a cascade?")
    explanation = tr("Steps such as 95-95-95, each among those who passed the last, and among all.")
    topic = "tables"
    search_words = tr("95-95-95, 90-90-90, continuum of care, funnel")
    listing = "steps"
    traits = ("smooth", "describes", "share")

    steps: Annotated[Names, _STEPS] = ()
    answers: Texts = ()
    by: By = None

    def planned(self, survey: Survey) -> Plan:
        steps = [_passing(survey, entry) for entry in self.entries()]
        if self.by and survey.column(self.by).name in (step.name for step in steps):
            raise InputError("same-column", "A step of a cascade cannot also make its groups.")
        in_turn, of_all, within = [], [], survey
        for at, step in enumerate(steps):
            if at:
                before = steps[at - 1]
                within = among(within, _condition(survey.column(before.name), before.levels[-1]))
            for by in dict.fromkeys([None, self.by]):
                request = self.request().changed(of=step.name, level=step.levels[-1], by=by)
                in_turn.append(Estimator(within.with_columns(step), request, Shares, _IN_TURN))
                of_all.append(_OfAll(survey, steps[: at + 1], in_turn[-1]))
        said = (_CUMULATIVE, *_notes(survey, steps), *how_pooled(in_turn))
        return Plan([*in_turn, *of_all], said, _judged_in_turn)

    def way_to(self, survey: Survey, name: str) -> tuple[list[str], str | None]:
        """The conditions on which people reach this step, and the answer that passes it."""
        conditions = self.conditions()
        for entry in (each for each in self.entries() if survey.has(each.column)):
            column = survey.column(entry.column)
            level = _passing_answer(column, entry)
            if column.name == name:
                return conditions, level
            if level is not None:
                conditions.append(_condition(column, level))
        return conditions, None

    def lines(self, result: Result) -> list[Line]:
        """Each step among the one before, and then each among all."""
        half, lines = len(result.rows) // 2, []
        entries = self.entries()
        width = half // len(entries)
        for section, start in ((_IN_TURN, 0), (_OF_ALL, half)):
            for step, entry in enumerate(entries):
                places = range(start + step * width, start + (step + 1) * width)
                outcome = result.rows[places[0]].about.outcome
                assert outcome
                rows = {result.rows[at].about.groups: at for at in places}
                lines.append(Line(entry.label or answer_label(outcome), rows, section=section))
        return lines

    def topic_words(self) -> str:
        return joined(" → ", (each.label or column_words(each.column) for each in self.entries()))

    def noun(self, row: Row) -> str:
        return share_or_mean(row)

    def clause(self, facts: Facts) -> str:
        if facts.row.about.footing and facts.row.about.footing.among != facts.row.about.among:
            return tr(
                "an estimated {estimate} have {answer} and passed every step before {interval}",
                estimate=facts.value,
                answer=answer(facts.row),
                interval=facts.interval,
            )
        return super().clause(facts)

    def overview(self, result: Result) -> str:
        lines = self.lines(result)
        in_turn, digits = lines[: len(lines) // 2], Digits(result.rows)
        told = [*in_turn, lines[-1]]
        if len(in_turn) < 2 or any(result.rows[each.rows[()]].estimate is None for each in told):
            return ""
        first, *later, last = (
            line_numbers(result, digits, each, each.rows[()]) | {"step": each.label}
            for each in told
        )
        start = tr("an estimated {estimate} {interval} reach the first step, “{step}”", **first)
        whom = self.among and among_words(self.among)
        said = [capitalised(tr("{said}.", said=joined(", ", [whom, start])))]
        said += [tr("Of these, {estimate} {interval} go on to “{step}”.", **each) for each in later]
        said.append(
            tr("In all, {estimate} {interval} of the whole group reach the last step.", **last)
        )
        return joined(" ", said)

    def sheet(self, result: Result) -> Sheet:
        return groups_as_columns(result, tr("Step"), self.lines(result))

    def own_charts(self, result: Result, survey: Survey | None) -> dict[str, Chart]:
        lines, target = self.lines(result), reference(result, 0, always=True)
        in_turn, of_all = lines[: len(lines) // 2], lines[len(lines) // 2 :]
        return {
            "Cascade": Chart(
                tr("Cascade"),
                tr("The share of all who pass each step, with its interval."),
                lambda: cascade_figure(scoped(result, _SO_FAR), chart_marks(result, of_all)),
            ),
            "Steps": Chart(
                tr("Step by step"),
                tr("Each step among those who passed the one before, with its interval."),
                lambda: cascade_figure(scoped(result, _EACH), chart_marks(result, in_turn), target),
            ),
        }


class _OfAll(Estimator):
    """It tells no more than the steps in turn do, and so is withheld with them."""

    def __init__(self, survey: Survey, steps: list[Column], in_turn: Estimator) -> None:
        self.in_turn, last, stops = in_turn, steps[-1], stops_of(steps)
        passed = np.where(steps[0].known, stops == 2 * len(steps), -1)
        stop = Column(f"stop:{last.name}", stops.astype(float), is_derived=True)
        survey = survey.with_columns(
            last.as_categories(passed, (NOT_CHOSEN, last.levels[-1])), stop
        )
        request = in_turn.sample.request.changed(on=stop.name)
        super().__init__(survey, request, partial(Reached, count=len(steps)), _OF_ALL)

    @cached_property
    def subjects(self) -> list[Subject]:
        pairs = zip(super().subjects, self.in_turn.subjects, strict=True)
        return [replace(own, footing=other.footing) for own, other in pairs]


def _passing(survey: Survey, entry: TableEntry) -> Column:
    """Whether each person passed the step. Those who did have its last level."""
    column = survey.column(entry.column)
    require_settled([*column.doubts, *tick_doubts(survey, column.name)])
    level = _passing_answer(column, entry)
    if level is None or len(entry.answers) > 1:
        raise InputError(
            "needs-level",
            "Choose the one answer of “{column}” that passes the step (the option answers), or "
            "make a yes/no column of it.",
            column=column.name,
        )
    return column.passing(level)


def _passing_answer(column: Column, entry: TableEntry) -> str | None:
    return entry.answers[0] if entry.answers else usual_answer(column)


def _condition(column: Column, level: str) -> str:
    name, answer = written_name(column.name), written_text(level)
    return f"chose({name}, {answer})" if column.options else f"{name} = {answer}"


def _notes(survey: Survey, steps: list[Column]) -> Iterator[Message]:
    going, are_skipped, have_gaps = survey.included & steps[0].known, False, False
    for step in steps:
        reached = survey.included if step is steps[0] else going
        _require_known_skips(survey.column(step.name), reached)
        are_skipped |= bool((going & survey.column(step.name).not_asked).any())
        have_gaps |= bool((going & ~step.known).any())
        going = going & (step.codes == len(step.levels) - 1)
    if are_skipped:
        yield _SKIPPED
    if have_gaps:
        yield _GAPS


def _require_known_skips(column: Column, reached: Bools) -> None:
    if column.notation.are_skips_unknown and (~column.known)[reached].mean() > _FEW_GAPS:
        raise InputError(
            "skips-unknown",
            "Many have no answer to “{column}”, and the form does not show who was not asked. "
            "Make this step with a formula, in which coalesce() can count them as no.",
            column=column.name,
        )


def _judged_in_turn(found: Estimates) -> Estimates:
    """A target such as 95% is for each step among the one before."""
    half = len(found.rows) // 2
    free = (replace(r, verdict=None, share_below=None, share_above=None) for r in found.rows[half:])
    # Elsewhere those who were not asked count as missing, and here they do not pass.
    said = tuple(each for each in found.messages if each.code != "not-asked")
    return replace(found, rows=(*found.rows[:half], *free), messages=said)
