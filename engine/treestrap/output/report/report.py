"""Put a report together, and write it to a file."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from pkgutil import resolve_name

from treestrap.analyses.base import Outcomes
from treestrap.core.figure import Figure
from treestrap.core.messages import Message
from treestrap.core.sheet import Sheet
from treestrap.core.text import Text, later, tr
from treestrap.core.version import __version__
from treestrap.core.work import Progress, Work
from treestrap.data.survey import Survey
from treestrap.output.privacy.discretion import SMALL_GROUPS
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.contents import Item, lead_of, list_items
from treestrap.output.report.settings import settings_sheet
from treestrap.output.writers.document import Block, Picture, Report, Section
from treestrap.output.writers.files import pick_format, write_whole
from treestrap.output.writers.pictures import as_picture
from treestrap.study.study import Study

# By name, since each writer's library is slow to import.
WRITERS = {"docx": "word:as_docx", "xlsx": "excel:as_xlsx", "html": "web:as_web_page"}
_DPI = 300
Pictures = dict[bytes, Picture]
_LABELS = {"table": later("Table {number}"), "figure": later("Figure {number}"), "text": ""}


def writer_for(path: Path) -> Callable[[Report], bytes]:
    name = WRITERS[pick_format(path, WRITERS)]
    return lambda report: resolve_name(f"treestrap.output.writers.{name}")(report)


def writing_report(
    study: Study,
    survey: Survey,
    outcomes: Outcomes,
    path: Path,
) -> Work[None]:
    """The file's suffix picks the format."""
    write = writer_for(path)
    report = yield from assembling(study, survey, outcomes)
    content = write(report)
    yield Progress(1, 1)  # the last chance to cancel
    write_whole(path, content)


def assembling(
    study: Study, survey: Survey, outcomes: Outcomes, dpi: int = _DPI, drawn: Pictures | None = None
) -> Work[Report]:
    export_filter = ExportFilter(survey, study.report, study.analyses, outcomes)
    items = [item for item in list_items(study, export_filter, outcomes) if item.included]
    tabled = [item.result for item in items if item.kind == "table"]
    numbers: Counter[str] = Counter()
    parts: list[Block | Section] = []
    for item in items:
        numbers[item.kind] += 1
        yield Progress(len(parts), len(items) + 1)
        label = Text("phrase", _LABELS[item.kind], {"number": str(numbers[item.kind])})
        part = _part(item, label, export_filter, item.result in tabled, dpi)
        parts.append(replace(part, key=item.key))

    references = [each for part in parts if isinstance(part, Section) for each in part.references]
    if references:
        parts.append(Section(tr("References"), references))
    heading = study.report.title or tr("Results for {name}", name=survey.table.name)
    return Report(heading, made_by(), parts, settings_sheet(study, export_filter, outcomes))


def made_by() -> str:
    return tr(
        "Made with Treestrap {version} on {isoformat}",
        version=__version__,
        isoformat=date.today().isoformat(),
    )


def _part(
    item: Item, label: str, export_filter: ExportFilter, tabled: bool, dpi: int
) -> Block | Section:
    content, caption = item.make(), item.caption or export_filter.text(item.name)
    if isinstance(content, Section):
        return replace(content, heading=caption)
    lead = lead_of(item.result, export_filter) if item.result else ""
    if isinstance(content, Sheet):
        sheet = export_filter.sheet(
            replace(content, notes=_worth_noting(content.notes, export_filter))
        )
        return Block(label, caption, sheet, lead, sheet.notes)
    picture = as_picture(_untitled(export_filter.figure(content), item), export_filter.decimal, dpi)
    if not item.result:
        return Block(label, caption, picture)
    if tabled:
        withheld = [each for each in item.result.messages if each == SMALL_GROUPS]
        return Block(label, caption, picture, notes=withheld)
    # Without its table, a figure carries the result's sentence and warnings itself.
    notes = map(export_filter.message, _worth_noting(item.result.messages, export_filter))
    return Block(label, caption, picture, lead, list(notes))


def _untitled(figure: Figure, item: Item) -> Figure:
    """The caption stands in for the title, unless that says which of several rows is drawn."""
    return figure if item.result and len(item.result.rows) > 1 else replace(figure, title="")


def _worth_noting(messages: Sequence[Message], export_filter: ExportFilter) -> list[Message]:
    """Mere notes on the whole survey are in the methods; its warnings go under every table."""
    general = export_filter.survey.messages
    return [each for each in messages if each.severity != "note" or each not in general]
