"""Write a report as a Word document, with real styles, tables, captions and contents."""

import io
import re
from copy import deepcopy
from datetime import UTC, datetime
from typing import Any

from docx.enum.section import WD_ORIENT, WD_SECTION
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Inches

from treestrap.core.sheet import Sheet
from treestrap.output.writers.direction import runs_leftward
from treestrap.output.writers.document import Block, Picture, Report, Section, for_xml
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
from treestrap.output.writers.word_styles import LOOKS, TABLE, blank_document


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
        self.page = self.document.sections[0]
        self.end = self.page._sectPr
        self.is_turned = False
        self.waiting: list[str] = []  # headings, which go on the page of what follows them

    def front(self) -> None:
        self._add(self._users("Title", self.report.title))
        self._add(*(self._users("Subtitle", line) for line in self.report.subtitle.split("\n")))
        if self.report.has_contents and self.report.headings:
            self._add(self._own("TOC Heading", self.report.contents_heading), *self._contents())

    def section(self, part: Section, at: int) -> None:
        if part.heading:
            start = f'<w:bookmarkStart w:id="{at}" w:name="{_bookmark(at)}"/>'
            marks = start, f'<w:bookmarkEnd w:id="{at}"/>'
            self.waiting.append(self._users(f"Heading {part.level}", part.heading, marks))
        if part.paragraphs:
            self._turn(False)
            write = self._users if part.is_users else self._own
            self._add(*(write("Normal", text) for text in part.paragraphs))

    def figure(self, block: Block, picture: Picture) -> None:
        self._turn(False)
        self._lead(block)
        width, height = self._room
        shrink = min(1, width / 72 / picture.width, (height / 72 - 0.8) / picture.height)
        holder = self.document.add_paragraph(style="Figure")
        shape = holder.add_run().add_picture(
            io.BytesIO(picture.png), Inches(picture.width * shrink)
        )
        shape._inline.docPr.set("descr", for_xml(block.caption))
        self._caption(block, "Figure", keep=bool(block.notes))
        self._notes(block)

    def table(self, block: Block, sheet: Sheet) -> None:
        width, height = self._room
        panels = panels_of(sheet, width, max(width, height))
        self._turn(panels[0].turned)
        self._lead(block)
        self._caption(block, "Table", keep=True)
        for panel in panels:
            if panel is not panels[0]:
                continued = runs(self.report.continued(block), BOLD)
                self._add(paragraph(self.styles["Caption"], continued, KEEP))
            self._add(table(panel, self.styles, panel is panels[-1] and bool(block.notes)))
        self._notes(block)

    def finish(self) -> bytes:
        if self.waiting:
            self._turn(False)
        self._orient(self.end)
        about = self.document.core_properties
        about.title, about.language = for_xml(self.report.title)[:255], self.report.language
        about.author = about.last_modified_by = about.comments = ""
        about.created = about.modified = datetime.now(UTC)
        for language in self.document.styles.element.xpath("w:docDefaults//w:lang"):
            language.set(qn("w:val"), self.report.language)
        content = io.BytesIO()
        self.document.save(content)
        return content.getvalue()

    @property
    def _room(self) -> tuple[float, float]:
        """Between the margins of an upright page, in points."""
        page = self.page
        return (
            page.page_width.pt - page.left_margin.pt - page.right_margin.pt,
            page.page_height.pt - page.top_margin.pt - page.bottom_margin.pt,
        )

    def _contents(self) -> list[str]:
        tab = f'<w:tab w:val="right" w:leader="dot" w:pos="{round(self._room[0] * 20)}"/>'
        headings, entries = self.report.headings, []
        for at, part in headings.items():
            page = field_start(rf"PAGEREF {_bookmark(at)} \h") + runs("0") + FIELD_END
            words = f"{runs(part.heading)}<w:r><w:tab/></w:r>{page}"
            entry = f'<w:hyperlink w:anchor="{_bookmark(at)}">{words}</w:hyperlink>'
            if at == min(headings):
                entry = field_start(r'TOC \o "1-2" \h \z \u') + entry
            if at == max(headings):
                entry += FIELD_END
            entries.append(
                paragraph(self.styles[f"toc {part.level}"], entry, f"<w:tabs>{tab}</w:tabs>")
            )
        if self.report.has_title_page:
            entries.append(paragraph(self.styles["Normal"], '<w:r><w:br w:type="page"/></w:r>'))
        return entries

    def _lead(self, block: Block) -> None:
        if block.lead:
            self._add(self._own("Lead", block.lead))

    def _caption(self, block: Block, series: str, keep: bool) -> None:
        """The number is a field, so that Word can renumber it and refer to it."""
        before, number, after = re.split(r"(\d+)", f"{block.label}. ", maxsplit=1)
        counted = field_start(rf"SEQ {series} \* ARABIC") + runs(number, BOLD) + FIELD_END
        words = runs(before, BOLD) + counted + runs(after, BOLD) + runs(block.caption)
        marks = runs(f" {block.marks}".rstrip(), RAISED)
        self._add(paragraph(self.styles["Caption"], words + marks, KEEP * keep))

    def _notes(self, block: Block) -> None:
        for letter, text in block.footnotes:
            words = runs(letter and f"{letter} ", RAISED) + runs(text)
            self._add(paragraph(self.styles["Table Note"], words))

    def _turn(self, turned: bool) -> None:
        """Go on with the page this way up. In Word, a section's last paragraph describes it."""
        if turned != self.is_turned:
            ended = deepcopy(self.end)
            self._orient(ended)
            self.document.add_paragraph(style="Table Note")._p.set_sectPr(ended)
            self.page.start_type = WD_SECTION.NEW_PAGE
            self.page.different_first_page_header_footer = False
            for numbering in self.end.xpath("w:pgNumType"):  # or each section would count anew
                self.end.remove(numbering)
            self.is_turned = turned
        self._add(*self.waiting)
        self.waiting = []

    def _orient(self, section: Any) -> None:
        if self.is_turned:
            section.page_width, section.page_height = section.page_height, section.page_width
            section.orientation = WD_ORIENT.LANDSCAPE
            section.left_margin, section.top_margin = section.top_margin, section.left_margin
            section.right_margin, section.bottom_margin = (
                section.bottom_margin,
                section.right_margin,
            )

    def _own(self, style: str, text: str) -> str:
        return paragraph(self.styles[style], runs(text))

    def _users(self, style: str, text: str, marks: tuple[str, str] = ("", "")) -> str:
        """A paragraph that runs in the direction of its own words."""
        leftward = runs_leftward(text)
        words = marks[0] + runs(text, leftward=leftward) + marks[1]
        return paragraph(self.styles[style], words, "<w:bidi/>" * leftward)

    def _add(self, *markup: str) -> None:
        for element in parse_xml(f"<w:body {nsdecls('w')}>{''.join(markup)}</w:body>"):
            self.end.addprevious(element)


def _bookmark(at: int) -> str:
    return f"_Toc{at:09}"
