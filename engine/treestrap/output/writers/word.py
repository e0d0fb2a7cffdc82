"""Write a report as a Word document with real tables."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Mm, Pt, RGBColor

from treestrap.core.sheet import Cell, Sheet
from treestrap.output.writers.document import Block, Picture, Report, Section, for_xml
from treestrap.output.writers.journal import column_shares, in_journal_style

_MARGIN, _PAGE_WIDTH = Mm(20), Mm(210)
_TEXT_WIDTH = Mm(170).twips
# Each style's size, boldness, and space before and after, in points.
_STYLES = {
    "Normal": (10, False, 0, 6),
    "Title": (20, True, 0, 4),
    "Subtitle": (10, False, 0, 12),
    "Heading 1": (13, True, 16, 4),
    "Caption": (9.5, False, 10, 4),
    "Lead": (10, False, 16, 0),
    "Figure": (10, False, 12, 0),
    "Table Text": (8.5, False, 1.5, 1.5),
    "Table Note": (8, False, 2, 0),
}


def as_docx(report: Report) -> bytes:
    document = _blank_document(report.title)
    document.add_paragraph(for_xml(report.title), "Title")
    document.add_paragraph(for_xml(report.subtitle), "Subtitle")
    for part in report.parts:
        if isinstance(part, Section):
            document.add_paragraph(for_xml(part.heading), "Heading 1")
            for text in part.paragraphs:
                document.add_paragraph(for_xml(text))
        else:
            _add_block(document, part)
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _blank_document(title: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = for_xml(title)[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    page = document.sections[0]
    page.page_width, page.page_height = _PAGE_WIDTH, Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    for name, (size, bold, before, after) in _STYLES.items():
        styles: Any = document.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.font.size, style.font.bold, style.font.italic = Pt(size), bold, False
        style.font.name, style.font.color.rgb = "Arial", RGBColor(0x1F, 0x23, 0x28)
        fonts = style.element.rPr.rFonts.attrib  # a theme's font would overrule ours
        for theme in [key for key in fonts if key.endswith(("Theme", "theme"))]:
            del fonts[theme]
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.0
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"/>'))
    return document


def _add_block(document: Document, block: Block) -> None:
    if block.lead:
        document.add_paragraph(for_xml(block.lead), "Lead").paragraph_format.keep_with_next = True
    if isinstance(block.content, Picture):
        holder = document.add_paragraph(style="Figure")
        holder.paragraph_format.keep_with_next = True
        png, width = io.BytesIO(block.content.png), Inches(block.content.width)
        holder.add_run().add_picture(png, width)._inline.docPr.set("descr", for_xml(block.caption))
    caption = document.add_paragraph(style="Caption")
    caption.add_run(f"{block.label}. ").bold = True
    caption.add_run(for_xml(block.caption))
    caption.add_run(f" {block.marks}".rstrip()).font.superscript = True
    if isinstance(block.content, Sheet):
        caption.paragraph_format.keep_with_next = True
        caption._p.addnext(parse_xml(_table(in_journal_style(block.content))))
    for letter, text in block.footnotes:
        footnote = document.add_paragraph(style="Table Note")
        footnote.add_run(f"{letter} ").font.superscript = True
        footnote.add_run(for_xml(text))


def _table(sheet: Sheet) -> str:
    """Three rules and no grid, as in a journal. As XML, since adding cell by cell is slow."""
    widths = [round(share * _TEXT_WIDTH) for share in column_shares(sheet)]

    def rule(side: str, eighths: int) -> str:
        return f'<w:{side} w:val="single" w:sz="{eighths}" w:color="000000"/>'

    def line(cells: Sequence[Cell], head: bool, keep: bool) -> str:
        under = f'<w:tcBorders>{rule("bottom", 4)}</w:tcBorders><w:vAlign w:val="bottom"/>' * head
        body = "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{under}</w:tcPr>'
            f'<w:p><w:pPr><w:pStyle w:val="TableText"/>{"<w:keepNext/>" * keep}'
            f'<w:jc w:val="{"left" if worded else "right"}"/></w:pPr>'
            f"<w:r>{'<w:rPr><w:b/></w:rPr>' * head}"
            f'<w:t xml:space="preserve">{escape(for_xml(sheet.text(cell)))}</w:t>'
            "</w:r></w:p></w:tc>"
            for cell, width, worded in zip(cells, widths, sheet.worded, strict=True)
        )
        return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * head}</w:trPr>{body}</w:tr>"

    short = len(sheet.rows) <= 20  # a short table stays on one page, with its footnotes
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl {nsdecls("w")}><w:tblPr><w:tblW w:w="{_TEXT_WIDTH}" w:type="dxa"/>'
        f"<w:tblBorders>{rule('top', 8)}{rule('bottom', 8)}</w:tblBorders>"
        '<w:tblCellMar><w:left w:w="60" w:type="dxa"/><w:right w:w="60" w:type="dxa"/>'
        f"</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{line(sheet.header, True, True)}"
        f"{''.join(line(row, False, short) for row in sheet.rows)}</w:tbl>"
    )
