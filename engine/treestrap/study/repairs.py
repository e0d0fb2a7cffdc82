"""The one-click repairs that the window offers beside a message."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from treestrap.core.messages import Message, note
from treestrap.data.columns.meaning import fold
from treestrap.data.links.findings import Edit
from treestrap.data.links.guess_links import guess_id
from treestrap.data.steps import (
    Correct,
    MarkSeed,
    Recode,
    RemoveRow,
    RowKey,
    SetType,
    Step,
)
from treestrap.data.survey import Survey
from treestrap.study.study import Study


@dataclass(frozen=True, eq=False)
class Repair:
    label: Message
    study: Callable[[], Study]  # makes the repaired study


def repairs(message: Message, study: Study, survey: Survey) -> Iterator[Repair]:
    """For any message of the survey, of one of its columns, or of a result."""
    for finding in survey.findings:
        if finding.message == message:
            for fix in finding.fixes:
                yield Repair(fix.label, partial(edited, study, survey, *fix.edits))
    name = message.values.get("column", "")
    match message.code:
        case "multiple-choice":
            yield Repair(
                note("repair", "Read each cell as one answer"),
                partial(study.with_steps, SetType(columns=(name,), kind="category")),
            )
        case "stale-step":
            for position, each in enumerate(study.steps):
                if each.summary.anonymous_text == message.values.get("summary"):
                    yield Repair(
                        note("repair", "Remove the step"), partial(study.without_step, position)
                    )


def edited(study: Study, survey: Survey, *edits: Edit) -> Study:
    """Record edits to cells and rows of the survey, so that they follow the respondents."""
    table, design = survey.correctable, survey.design
    assert table is not None
    id = design.id or guess_id(table)
    by = [name for name in (id, design.round) if name in table.columns and name]
    steps: list[Step] = []
    for person, name, value, is_seed in edits:
        row = RowKey.at(table, person, by)
        if is_seed:
            steps.append(MarkSeed(row=row))
        elif name is None:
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
