"""The one-click repairs that the window offers beside a message."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from treestrap.data.meaning import fold
from treestrap.data.missing_codes import suspected_codes
from treestrap.data.numerals import number_text
from treestrap.data.steps import (
    Correct,
    DeclareMissing,
    Recode,
    RemoveRow,
    Row,
    SetMarks,
    SetType,
    Step,
)
from treestrap.links.findings import Edit
from treestrap.links.guess import guess_design, guess_id
from treestrap.messages import Message, few, note
from treestrap.study import Study
from treestrap.survey import Survey

_MOST_WORDS = 20


@dataclass(frozen=True, eq=False)
class Repair:
    label: Message
    study: Callable[[], Study]  # makes the repaired study


def repairs(message: Message, study: Study, survey: Survey) -> Iterator[Repair]:
    """For any message of the survey, of one of its columns, or of a result."""

    def offer(label: str, *steps: Step, **values: object) -> Repair:
        return Repair(note("repair", label, **values), partial(study.with_steps, *steps))

    for finding in survey.findings:
        for fix in finding.fixes if finding.message == message else ():
            yield Repair(fix.label, partial(edited, study, survey, *fix.edits))
    name = message.values.get("column", "")
    column = survey.table.columns.get(name)
    if column is not None and column.is_derived and survey.correctable:
        column = survey.correctable.columns.get(name, column)  # as it was before it was recoded
    match message.code:
        case "missing-codes" if column is not None:
            codes = tuple(map(number_text, suspected_codes(column.numbers)))
            step = DeclareMissing(column=name, codes=codes)
            yield offer("Declare {codes} missing", step, codes=few(codes))
            yield offer("They are real values", SetMarks(column=name, has_no_codes=True))
        case "stray-text" | "words-among-numbers" if column is not None:
            meaning = column.meaning
            words = tuple(dict.fromkeys(filter(None, meaning.texts[np.isnan(meaning.numbers)])))
            if 0 < len(words) <= _MOST_WORDS:
                step = DeclareMissing(column=name, codes=words)
                yield offer("Declare {codes} missing", step, codes=few(words, most=3))
            yield offer("Read the column as categories", SetType(column=name, kind="category"))
        case "numbers-as-slope":
            yield offer("They are categories", SetType(column=name, kind="category"))
        case "seed-marker":
            step = DeclareMissing(column=name, codes=(message.values["ids"],))
            yield offer("Yes, it marks the seeds", step)
        case "ambiguous-number":
            yield offer("The decimal mark is a point", SetMarks(column=name, decimal="."))
            yield offer("The decimal mark is a comma", SetMarks(column=name, decimal=","))
        case "ambiguous-date":
            yield offer("The day comes first", SetMarks(column=name, dates="dmy"))
            yield offer("The month comes first", SetMarks(column=name, dates="mdy"))
        case "looks-linked":
            declined = study.design.changed(no_links=True)
            yield Repair(note("repair", "Use the links"), partial(_with_links, study, survey))
            yield Repair(
                note("repair", "They are no links"), partial(study.changed, design=declined)
            )
        case "stale-step":
            for position, each in enumerate(study.steps):
                if each.summary.anonymous_text == message.values.get("step"):
                    yield Repair(
                        note("repair", "Remove the step"), partial(study.without_step, position)
                    )


def _with_links(study: Study, survey: Survey) -> Study:
    guess = guess_design(survey.table).model_dump(exclude_defaults=True)
    chosen = study.design.model_dump(exclude_defaults=True)
    return study.changed(design=study.design.changed(**guess | chosen))


def edited(study: Study, survey: Survey, *edits: Edit) -> Study:
    """Record edits to cells and rows of the survey, so that they follow the respondents."""
    table, design = survey.correctable, survey.design
    assert table is not None
    id = design.id or guess_id(table)
    by = [name for name in (id, design.round) if name in table.columns and name]
    steps: list[Step] = []
    for person, name, value in edits:
        row = Row.at(table, person, by)
        if name is None:
            steps.append(RemoveRow(row=row))
        else:
            was, value = table[name].key(person), _before_recoding(study, name, value)
            steps.append(Correct(row=row, column=name, was=was, value=value))
    return study.with_steps(*steps)


def _before_recoding(study: Study, column: str, value: str) -> str:
    """The user types a category as it is shown, but corrections apply to the file's own."""
    for step in reversed(study.steps):
        if isinstance(step, Recode) and step.column == column:
            value = next((old for old, new in step.categories if fold(new) == fold(value)), value)
    return value
