"""The two-page weekly report."""

from collections import Counter
from dataclasses import replace

from treestrap.core.messages import Message, note
from treestrap.core.sheet import Sheet
from treestrap.core.text import joined, tr
from treestrap.core.work import Progress, Work
from treestrap.methods.fieldwork.advice import advice
from treestrap.methods.fieldwork.progress import Fieldwork
from treestrap.methods.fieldwork.records import day_words
from treestrap.output.fieldwork.contents import fieldwork_checks
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.report import made_by
from treestrap.output.writers.document import Block, Report, Section
from treestrap.output.writers.pictures import as_picture

_HEIGHTS = {"enrolment": 6.0, "network": 4.6}  # in centimetres
_DPI = 200


def heading_of(fieldwork: Fieldwork) -> str:
    records = fieldwork.records
    heading: str = tr("Fieldwork")
    if records.has_dates:
        week = int(records.week_of(records.today))
        heading = tr("Fieldwork to {date}, week {week}", date=day_words(records.today), week=week)
    return joined(": ", [heading, fieldwork.sites[0].name if len(fieldwork.sites) == 1 else ""])


def steps_of(fieldwork: Fieldwork) -> list[str]:
    numbered = enumerate(advice(fieldwork), 1)
    steps: list[str] = [tr("{number}. {advice}", number=at, advice=m.text) for at, m in numbered]
    return steps or [tr("Nothing calls for action this week.")]


def weekly_report(fieldwork: Fieldwork, export_filter: ExportFilter) -> Work[Report]:
    words, checks = export_filter.text, fieldwork_checks(fieldwork, is_brief=True)
    parts: list[Block | Section] = [
        Section(words(tr("To do")), list(map(words, steps_of(fieldwork))))
    ]
    numbers: Counter[bool] = Counter()
    for check in checks:
        yield Progress(len(parts), len(checks) + 1)
        content = check.make(None)
        numbers[isinstance(content, Sheet)] += 1
        if isinstance(content, Sheet):
            general = fieldwork.messages if check.key == "progress" else ()
            sheet = export_filter.sheet(replace(content, notes=[*content.notes, *general]))
            label = words(tr("Table {number}", number=numbers[True]))
            parts.append(Block(label, sheet.title, sheet, notes=_as_one(sheet)))
        else:
            figure = replace(export_filter.figure(content), title="", height=_HEIGHTS[check.key])
            picture = as_picture(figure, export_filter.decimal, _DPI)
            label = words(tr("Figure {number}", number=numbers[False]))
            parts.append(Block(label, words(joined(". ", [check.title, check.reading])), picture))
    return Report(
        words(heading_of(fieldwork)),
        words(made_by()),
        parts,
        Sheet("", [], []),
        style=export_filter.style,
    )


def _as_one(sheet: Sheet) -> list[Message]:
    """A line for each note would not fit on two pages."""
    text = " ".join(each.text for each in sheet.notes)
    return [note("notes", "{text}", text=text)] if text else []
