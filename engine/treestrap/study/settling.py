"""Record the user's reply to a point, as steps or as a change to the study."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from treestrap.analyses.shared.scope import lacks_round
from treestrap.core.messages import InputError, Message
from treestrap.core.text import quoted
from treestrap.data.columns.dates import DateOrder
from treestrap.data.columns.doubts import Answer, Doubt
from treestrap.data.links.proposals import declined, proposed
from treestrap.data.rounds import ALL_ROUNDS, rounds_in
from treestrap.data.steps import (
    Confirm,
    CountEmpty,
    CountNegativeTime,
    DeclareMissing,
    DeclareReal,
    LeaveOutCopies,
    LeaveOutTotals,
    ReadingStep,
    Recheck,
    Replace,
    SetMarks,
    SetType,
    TakeAsItStands,
)
from treestrap.data.steps.rejected import leaving_out
from treestrap.data.survey import Survey
from treestrap.data.table import Table
from treestrap.study.points import (
    OF_VALUES,
    Point,
    accepted_note,
    points_of,
)
from treestrap.study.study import Study

DATE_ORDERS: dict[Answer, DateOrder] = {"day": "dmy", "month": "mdy", "year": "ymd"}
_OF_TIMES = ("drop-negative", "keep-negative")  # their doubts' one value is the start's column
_MOST_PASSES = 6  # one answer can bring up the next, as a decimal mark does a stray cell


@dataclass(frozen=True)
class Reply:
    answer: Answer
    put: Mapping[str, str] = field(default_factory=dict)  # for "replace", beyond what is suggested
    except_columns: Collection[str] = ()
    except_values: Collection[str] = ()


def settled(study: Study, survey: Survey, point: Point, reply: Reply) -> Study:
    """The study with the reply recorded."""
    if not point.columns or reply.answer == "go-on":
        return _settled_study(study, survey, point.doubts[0].message, reply.answer)
    # Columns that get the same answer for the same values share one step.
    shared: dict[tuple[Answer, tuple[str, ...]], list[str]] = {}
    for doubt in point.doubts:
        chosen: dict[Answer | None, list[str]] = {}
        for value in doubt.values or [""]:  # a doubt may be of the column as a whole
            is_exception = doubt.column in reply.except_columns or value in reply.except_values
            answer = point.other_than(reply.answer) if is_exception else reply.answer
            chosen.setdefault(answer, []).append(value)
        for answer, values in chosen.items():
            if answer:
                key = (answer, tuple(values) if answer in (*OF_VALUES, *_OF_TIMES) else ())
                shared.setdefault(key, []).append(doubt.column)
    put = point.suggested | dict(reply.put)
    steps = [_step(answer, tuple(names), values, put) for (answer, values), names in shared.items()]
    if point.has_free_text:
        steps = [s if isinstance(s, SetType) else s.changed(is_private=True) for s in steps]
    if point.doubts[0].use == "slope":
        # This step goes last, so that it cannot change a band that was cut from the same numbers.
        return study.with_steps(*steps)
    return study.with_readings(*steps)


def accepted(
    study: Study, table: Table, needed: Iterable[Doubt] = ()
) -> tuple[Study, list[Message]]:
    """The study with every recommended answer, and a note for each.

    `needed` are doubts that an analysis has raised.
    """
    notes, waiting = [], list(needed)
    for _ in range(_MOST_PASSES):
        survey = study.prepare(table)
        points = [each for each in points_of([*survey.open_doubts, *waiting]) if each.is_advised]
        waiting = []
        if not points:
            break
        for point in points:
            study = settled(study, survey, point, Reply(point.answers[0]))
            notes.append(accepted_note(point))
    return study, notes


def _step(
    answer: Answer, columns: tuple[str, ...], values: tuple[str, ...], put: Mapping[str, str]
) -> ReadingStep:
    match answer:
        case "missing":
            return DeclareMissing(columns=columns, codes=values)
        case "real":
            return DeclareReal(columns=columns, values=values)
        case "replace":
            if blank := [value for value in values if not put.get(value, "").strip()]:
                raise InputError("no-value", "Give a value for {values}.", values=quoted(blank))
            return Replace(columns=columns, pairs=tuple((v, put[v].strip()) for v in values))
        case "point" | "comma":
            return SetMarks(columns=columns, decimal="." if answer == "point" else ",")
        case "day" | "month" | "year":
            return SetMarks(columns=columns, dates=DATE_ORDERS[answer])
        case "unticked" | "unanswered":
            return CountEmpty(columns=columns, empty="no" if answer == "unticked" else "missing")
        case "as-is":
            return TakeAsItStands(columns=columns)
        case "drop-negative":
            return CountNegativeTime(columns=columns, start=values[0], negative_time="missing")
        case "keep-negative":
            return CountNegativeTime(columns=columns, start=values[0], negative_time="real")
        case "labels" | "codes":
            return SetMarks(columns=columns, numbers_from=answer)
        case "number" | "category" | "multiple":
            return SetType(columns=columns, kind=answer)
    raise ValueError(answer)


def _settled_study(study: Study, survey: Survey, message: Message, answer: Answer) -> Study:
    match answer:
        case "leave-out" if message.code == "rejected-submissions":
            return study.with_steps(*leaving_out(survey.table, message))
        case "leave-out" if message.code == "repeated-rows":
            return study.with_steps(LeaveOutCopies())
        case "leave-out":
            return study.with_steps(LeaveOutTotals())
        case "use":
            return study.changed(design=proposed(survey.table, study.design, message.code))
        case "decline":
            return study.changed(design=declined(study.design, message.code))
        case "latest" | "pooled":
            chosen = rounds_in(survey)[-1] if answer == "latest" else ALL_ROUNDS
            return study.with_analyses(
                [
                    a.changed(in_round=chosen) if lacks_round(survey, a) else a
                    for a in study.analyses
                ]
            )
        case "go-on" if message.code in ("newer-codes", "newer-categories"):
            kind = message.code.removeprefix("newer-")
            kept = [s for s in study.steps if not (isinstance(s, Recheck) and s.changed_in == kind)]
            return study.changed(steps=kept)
    return study.with_steps(Confirm(code=message.code, rows=message.rows))
