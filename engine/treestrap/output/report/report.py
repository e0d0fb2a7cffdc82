"""Put a report together, and write it to a file."""

from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from pkgutil import resolve_name

from treestrap.analyses.base import Outcomes
from treestrap.core.figure import Figure
from treestrap.core.messages import Message, note
from treestrap.core.sheet import Sheet
from treestrap.core.text import date_words, joined, tr
from treestrap.core.version import __version__
from treestrap.core.work import Progress, Work
from treestrap.data.survey import Survey
from treestrap.output.privacy.discretion import SMALL_GROUPS
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.contents import METHODS, REFERENCES, lead_of, list_items
from treestrap.output.report.footnotes import Footnotes
from treestrap.output.report.items import Item
from treestrap.output.report.notes import for_reader, gathered
from treestrap.output.report.scope import main_round
from treestrap.output.report.settings import settings_sheet
from treestrap.output.writers.document import Block, Picture, Report, Section
from treestrap.output.writers.files import pick_format, write_whole
from treestrap.output.writers.pictures import as_picture
from treestrap.study.study import Study

# By name, since each writer's library is slow to import.
WRITERS = {"docx": "word:as_docx", "xlsx": "excel:as_xlsx", "html": "web:as_web_page"}
_DPI = 250
Drawing = Callable[[Figure, str, int], Picture]  # from the decimal mark and the dots per inch


def writer_for(path: Path) -> Callable[[Report], bytes]:
    name = WRITERS[pick_format(path, WRITERS)]
    return lambda report: resolve_name(f"treestrap.output.writers.{name}")(report)


def writing_report(study: Study, survey: Survey, outcomes: Outcomes, path: Path) -> Work[None]:
    """The file's suffix picks the format."""
    write = writer_for(path)
    report = yield from assembling(study, survey, outcomes)
    content = write(report)
    yield Progress(1, 1)  # the last chance to cancel
    write_whole(path, content)


def assembling(
    study: Study, survey: Survey, outcomes: Outcomes, dpi: int = _DPI, draw: Drawing = as_picture
) -> Work[Report]:
    plan, export_filter = study.report, ExportFilter(survey, study.report, study.analyses, outcomes)
    items = [item for item in list_items(study, export_filter, outcomes) if item.included]
    maker = _Maker(export_filter, items, lambda figure: draw(figure, export_filter.decimal, dpi))
    has_methods = any(item.key == METHODS for item in items)
    told = maker.for_reader(main_round(survey, study.analyses)[0].messages)
    footnotes = Footnotes(export_filter, told if has_methods else None)
    parts: list[Block | Section] = []
    for item in items:
        yield Progress(len(parts), len(items) + 1)
        part = maker.part(item)
        parts.append(footnotes.placed(part) if isinstance(part, Block) else part)
    # These paragraphs depend on all the other parts.
    cited = [each for part in parts if isinstance(part, Section) for each in part.references]
    last = {METHODS: footnotes.about_withholding(), REFERENCES: cited}
    for at, part in enumerate(parts):
        if isinstance(part, Section) and part.key in last:
            parts[at] = replace(part, paragraphs=[*part.paragraphs, *last[part.key]])
    parts = _without_empty_sections(parts, items)
    byline = [plan.authors, plan.dated or date_words(date.today())]
    return Report(
        export_filter.text(plan.title or default_title(study, survey)),
        export_filter.text(joined("\n", byline)),
        parts,
        settings_sheet(study, export_filter, outcomes),
        plan.has_contents,
        export_filter.style,
        b64decode(plan.house_style),
    )


def default_title(study: Study, survey: Survey) -> str:
    if study.report.drafted is not None:
        return tr("Survey report")
    return tr("Results for {name}", name=survey.table.name)


def made_by() -> str:
    today = date_words(date.today())
    return tr("Made with Treestrap {version} on {date}", version=__version__, date=today)


def label_of(kind: str, number: int) -> str:
    if kind == "table":
        return tr("Table {number}", number=str(number))
    return tr("Figure {number}", number=str(number))


class _Maker:
    """Makes each item's part in its turn, with all its words final."""

    def __init__(
        self, export_filter: ExportFilter, items: Sequence[Item], draw: Callable[[Figure], Picture]
    ) -> None:
        self.filter, self.draw = export_filter, draw
        self.tabled = [item.result for item in items if item.kind == "table"]
        self.numbers: Counter[str] = Counter()

    def part(self, item: Item) -> Block | Section:
        content, words = item.make(), self.filter.text
        own = [line.strip() for line in item.text.splitlines() if line.strip()]
        if isinstance(content, Section):
            heading = words(item.caption or item.name) if item.kind == "heading" else ""
            paragraphs = [*own, *map(words, content.paragraphs)]
            return Section(heading, paragraphs, content.references, item.level, item.key, len(own))
        self.numbers[item.kind] += 1
        label = words(label_of(item.kind, self.numbers[item.kind]))
        block = (
            self._table(item, content)
            if isinstance(content, Sheet)
            else self._figure(item, content)
        )
        block = replace(
            block, label=label, caption=item.caption or words(block.caption), key=item.key
        )
        return replace(block, lead=block.lead if item.has_sentence else "", paragraphs=own)

    def for_reader(self, messages: Iterable[Message]) -> list[Message]:
        said = (for_reader(each, self.filter.plan.show_ids) for each in messages)
        return [each for each in said if each]

    def _table(self, item: Item, content: Sheet) -> Block:
        notes = self.for_reader(content.notes)
        # A result has lost its withheld rows already, so their names cannot join the others.
        sheet = self.filter.sheet(replace(content, notes=gathered(notes) if item.result else notes))
        lead = lead_of(item.result, self.filter) if item.result else ""
        return Block("", item.name, sheet, lead, sheet.notes)

    def _figure(self, item: Item, figure: Figure) -> Block:
        """The caption stands in for the title."""
        result, lead = item.result, ""
        notes = [note("reader", "{text}", text=item.reading)] if item.reading else []
        if result and result in self.tabled:
            notes += [each for each in result.messages if each == SMALL_GROUPS]
        elif result:  # without its table, it carries the sentence and the notes itself
            notes += gathered(self.for_reader(result.messages))
            lead = lead_of(result, self.filter)
        picture = self.draw(replace(self.filter.figure(figure), title=""))
        caption = item.retitled(figure.title) if item.retitled else item.name
        return Block("", caption, picture, lead, list(map(self.filter.message, notes)))


def _without_empty_sections(
    parts: Sequence[Block | Section], items: Sequence[Item]
) -> list[Block | Section]:
    """Unless the user named them. From the end, so that a section of empty sections goes too."""
    kept: list[Block | Section] = []
    for part, item in reversed(list(zip(parts, items, strict=True))):
        if isinstance(part, Section) and not part.paragraphs:
            after = kept[-1] if kept else part
            ends = isinstance(after, Section) and after.heading and after.level <= part.level
            if not part.heading or (ends and not (item.caption or item.stays_empty)):
                continue
        kept.append(part)
    return kept[::-1]
