"""Write a report as a Word document, with real styles, tables, captions and contents."""

import io
import re
from copy import deepcopy
from datetime import UTC, datetime
from typing import Any

from docx.enum.section import WD_ORIENT, WD_SECTION
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt

from treestrap.core.sheet import Sheet
from treestrap.output.writers.direction import runs_leftward
from treestrap.output.writers.document import (
    Block,
    ListItem,
    Picture,
    Report,
    Section,
    Subheading,
    for_xml,
)
from treestrap.output.writers.journal import panels_of
from treestrap.output.writers.word_markup import (
    BOLD,
    FIELD_END,
    KEEP,
    RAISED,
    field_start,
    paragraph,
    runs,
    table,
)
from treestrap.output.writers.word_pages import Pages
from treestrap.output.writers.word_styles import LOOKS, TABLE, blank_document, set_options

_NEW_PAGE = "<w:pageBreakBefore/>"
_BULLET = "<w:r><w:t>•</w:t><w:tab/></w:r>"
_FOR_CAPTION = 70  # points


def as_docx(report: Report) -> bytes:
    writer = _Writer(report)
    writer.front()
    for at, part in enumerate(report.parts):
        if isinstance(part, Section):
            writer.section(part, at)
        elif isinstance(part.content, Picture):
            writer.figure(part, part.content)
        else:
            writer.table(part, part.content)
    return writer.finish()


class _Writer:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.document: Any = blank_document(report.house_style)
        self.styles = {name: self.document.styles[name].style_id for name in (*LOOKS, TABLE)}
        page: Any = self.document.sections[0]
        self.page = page
        self.end = page._sectPr
        self.room = (  # between the margins of an upright page, in points
            page.page_width.pt - page.left_margin.pt - page.right_margin.pt,
            page.page_height.pt - page.top_margin.pt - page.bottom_margin.pt,
        )
        self.pages, self.is_turned = Pages(self.room), False
        self.waiting: dict[int, Section] = {}  # headings, which go on the page of what follows
        self.above_contents: Any = None

    def front(self) -> None:
        self._write("Title", self.report.title, is_users=True)
        for line in self.report.subtitle.split("\n"):
            self._write("Subtitle", line, is_users=True)
        if self.report.has_contents and self.report.headings:
            self._write("TOC Heading", self.report.contents_heading)
            self.above_contents = self.end.getprevious()
            for part in self.report.headings.values():
                self.pages.paragraph(f"toc {part.level}", part.heading)

    def section(self, part: Section, at: int) -> None:
        if part.heading:
            self.waiting[at] = part
        if part.paragraphs:
            self._turn(False)
        for place, text in enumerate(part.paragraphs):
            if isinstance(text, ListItem):
                self._write("List Item", text, _BULLET + runs(text))
            else:
                style = "Heading 3" if isinstance(text, Subheading) else "Normal"
                self._write(style, text, is_users=place < part.users)

    def figure(self, block: Block, picture: Picture) -> None:
        self._turn(False)
        self._lead(block)
        width, height = picture.width * 72, picture.height * 72
        shrink = min(1, self.room[0] / width, (self.room[1] - _FOR_CAPTION) / height)
        holder = self.document.add_paragraph(style="Figure")
        shape = holder.add_run().add_picture(io.BytesIO(picture.png), Pt(width * shrink))
        shape._inline.docPr.set("descr", for_xml(block.caption))
        self.pages.picture(height * shrink)
        self._caption(block, "Figure", keep=bool(block.footnotes))
        self._notes(block)

    def table(self, block: Block, sheet: Sheet) -> None:
        panels = panels_of(sheet, self.room[0], max(self.room))
        self._turn(panels[0].turned)
        self._lead(block)
        self._caption(block, "Table", keep=True)
        for panel in panels:
            if panel is not panels[0]:
                continued = self.report.continued(block)
                self._write("Caption", continued, runs(continued, BOLD), KEEP)
            has_notes = panel is panels[-1] and bool(block.footnotes)
            self._add(table(panel, self.styles, has_notes))
            self.pages.table(panel, has_notes)
        self._notes(block)

    def finish(self) -> bytes:
        if self.waiting:
            self._turn(False)
        self._orient(self.end)
        self.pages.settle()
        if self.above_contents is not None:
            for entry in reversed(_parsed("".join(self._contents()))):
                self.above_contents.addnext(entry)
        about, language = self.document.core_properties, self.report.style.language.code
        about.title, about.language = for_xml(self.report.title)[:255], language
        about.author = about.last_modified_by = about.comments = ""
        about.created = about.modified = datetime.now(UTC)
        for spoken in self.document.styles.element.xpath("w:docDefaults//w:lang"):
            spoken.set(qn("w:val"), language)
        set_options(self.document, updates_fields=self.above_contents is not None)
        content = io.BytesIO()
        self.document.save(content)
        return content.getvalue()

    def _contents(self) -> list[str]:
        stop = round(self.room[0] * 20)
        tabs = f'<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{stop}"/></w:tabs>'
        headings, entries = self.report.headings, []
        for at, part in headings.items():
            number = runs(str(self.pages.of_headings[at]))
            page = field_start(rf"PAGEREF {_bookmark(at)} \h") + number + FIELD_END
            words = f"{runs(part.heading)}<w:r><w:tab/></w:r>{page}"
            entry = f'<w:hyperlink w:anchor="{_bookmark(at)}">{words}</w:hyperlink>'
            if at == min(headings):
                entry = field_start(r'TOC \o "1-2" \h \z \u') + entry
            if at == max(headings):
                entry += FIELD_END
            entries.append(paragraph(self.styles[f"toc {part.level}"], entry, tabs))
        return entries

    def _lead(self, block: Block) -> None:
        for text in block.paragraphs:
            self._write("Lead", text, is_users=True)
        if block.lead:
            self._write("Lead", block.lead)

    def _caption(self, block: Block, series: str, keep: bool) -> None:
        """The number is a field, so that Word can renumber it and refer to it."""
        before, number, after = re.split(r"(\d+)", f"{block.label}. ", maxsplit=1)
        counted = field_start(rf"SEQ {series} \* ARABIC") + runs(number, BOLD) + FIELD_END
        words = runs(before, BOLD) + counted + runs(after, BOLD) + runs(block.caption)
        marks = runs(f" {block.marks}".rstrip(), RAISED)
        self._write(
            "Caption", f"{block.label}. {block.caption}", words + marks, KEEP if keep else ""
        )

    def _notes(self, block: Block) -> None:
        for letter, text in block.footnotes:
            self._write("Table Note", text, runs(letter and f"{letter} ", RAISED) + runs(text))

    def _turn(self, turned: bool) -> None:
        """Go on with the page this way up. In Word, a section's last paragraph describes it."""
        is_fresh = turned != self.is_turned
        if is_fresh:
            ended = deepcopy(self.end)
            self._orient(ended)
            self._write("Table Note", "")
            self.end.getprevious().set_sectPr(ended)
            self.page.start_type = WD_SECTION.NEW_PAGE
            self.page.different_first_page_header_footer = False
            for numbering in self.end.xpath("w:pgNumType"):  # or each section would count anew
                self.end.remove(numbering)
            self.is_turned = turned
            self.pages.new_page(self.room[::-1] if turned else self.room)
        for at, part in self.waiting.items():
            breaks = self.report.starts_page(at) and not is_fresh
            if breaks:
                self.pages.new_page()
            start = f'<w:bookmarkStart w:id="{at}" w:name="{_bookmark(at)}"/>'
            words = runs(part.heading, leftward=runs_leftward(part.heading))
            marked = f'{start}{words}<w:bookmarkEnd w:id="{at}"/>'
            self._write(f"Heading {part.level}", part.heading, marked, _NEW_PAGE * breaks, True, at)
        self.waiting = {}

    def _orient(self, section: Any) -> None:
        if self.is_turned:
            section.page_width, section.page_height = section.page_height, section.page_width
            section.orientation = WD_ORIENT.LANDSCAPE
            section.left_margin, section.top_margin = section.top_margin, section.left_margin
            section.right_margin, section.bottom_margin = (
                section.bottom_margin,
                section.right_margin,
            )

    def _write(
        self,
        style: str,
        text: str,
        markup: str = "",
        looks: str = "",
        is_users: bool = False,
        heading: int | None = None,
    ) -> None:
        """A paragraph. The user's own runs in the direction of its words."""
        leftward = is_users and runs_leftward(text)
        markup = markup or runs(text, leftward=leftward)
        self._add(paragraph(self.styles[style], markup, looks + "<w:bidi/>" * leftward))
        self.pages.paragraph(style, text, KEEP in looks, heading)

    def _add(self, markup: str) -> None:
        for element in _parsed(markup):
            self.end.addprevious(element)


def _parsed(markup: str) -> list[Any]:
    return list(parse_xml(f"<w:body {nsdecls('w')}>{markup}</w:body>"))


def _bookmark(at: int) -> str:
    return f"_Toc{at:09}"
