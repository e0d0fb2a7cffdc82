"""Words and tables in Word's XML. Adding them through python-docx, cell by cell, is slow."""

from collections.abc import Mapping
from xml.sax.saxutils import escape

from treestrap.core.sheet import Cell, Sheet
from treestrap.output.writers.direction import (
    LEFTWARD_SCRIPTS,
    by_script,
    held_in_place,
    runs_leftward,
)
from treestrap.output.writers.document import for_xml
from treestrap.output.writers.journal import INDENT, Panel, is_indented
from treestrap.output.writers.word_styles import TABLE, rule

BOLD, RAISED = "<w:b/><w:bCs/>", '<w:vertAlign w:val="superscript"/>'
KEEP = "<w:keepNext/>"
_MOST_ROWS_KEPT = 14  # a table of no more stays on one page, with its notes
# Word picks a script's font and direction only where a run says what it holds. For each script:
# the attribute that names its font, a font that Windows has for it, and its language.
_SCRIPTS = {
    "arabic": ("cs", "Arial", "ar-SA"),
    "hebrew": ("cs", "Arial", "he-IL"),
    "thai": ("cs", "Leelawadee UI", "th-TH"),
    "indic": ("cs", "Nirmala UI", "hi-IN"),
    "chinese": ("eastAsia", "Microsoft YaHei", "zh-CN"),
    "japanese": ("eastAsia", "Yu Gothic", "ja-JP"),
    "korean": ("eastAsia", "Malgun Gothic", "ko-KR"),
}
_SHADE = '<w:shd w:val="clear" w:color="auto" w:fill="EEF2F5"/>'


def runs(text: str, looks: str = "", leftward: bool = False) -> str:
    """`leftward` is the direction of the paragraph."""
    text = for_xml(text) if leftward else held_in_place(for_xml(text))
    made = []
    for piece, script in by_script(text, leftward):
        lines = (f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in piece.split("\n"))
        made.append(f"<w:r><w:rPr>{_for(script, looks)}</w:rPr>{'<w:br/>'.join(lines)}</w:r>")
    return "".join(made)


def _for(script: str, looks: str) -> str:
    if not script:
        return looks
    slot, font, language = _SCRIPTS[script]
    fonts = f'<w:rFonts w:hint="{slot}" w:{slot}="{font}"/>'
    if slot == "eastAsia":
        return f'{fonts}{looks}<w:lang w:eastAsia="{language}"/>'
    kind = "<w:rtl/>" if script in LEFTWARD_SCRIPTS else "<w:cs/>"
    return f'{fonts}{looks}{kind}<w:lang w:bidi="{language}"/>'


def paragraph(style: str, content: str, looks: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{looks}</w:pPr>{content}</w:p>'


def field_start(code: str) -> str:
    instruction = f'<w:r><w:instrText xml:space="preserve"> {code} </w:instrText></w:r>'
    return f"{_field_mark('begin')}{instruction}{_field_mark('separate')}"


def _field_mark(kind: str) -> str:
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


FIELD_END = _field_mark("end")


def styles_of(panel: Panel) -> tuple[str, str]:
    """Of its cells, and of its headings."""
    if panel.small:
        return "Small Table Text", "Small Table Heading"
    return "Table Text", "Table Heading"


def table(panel: Panel, styles: Mapping[str, str], has_notes: bool) -> str:
    sheet, widths = panel.sheet, [round(width * 20) for width in panel.widths]
    plain, bold = styles_of(panel)
    every = [range(at, at + 1) for at in range(len(widths))]

    def cell(
        content: Cell, columns: range, style: str, box: str, keep: bool, row: int | None
    ) -> str:
        text = panel.text(content)
        indent = INDENT if is_indented(sheet, row, columns[0]) else 0
        leftward, on_left = runs_leftward(text), sheet.worded[columns[0]]
        # In a leftward paragraph, Word's left is the page's right.
        side = "left" if on_left != leftward else "right"
        looks = KEEP if keep else ""
        if leftward:
            looks += "<w:bidi/>"
        if indent:
            looks += f'<w:ind w:{"right" if leftward else "left"}="{indent * 20}"/>'
        looks += f'<w:jc w:val="{"center" if len(columns) > 1 and not on_left else side}"/>'
        span = f'<w:gridSpan w:val="{len(columns)}"/>' if len(columns) > 1 else ""
        size = f'<w:tcW w:w="{sum(widths[at] for at in columns)}" w:type="dxa"/>'
        words = paragraph(styles[style], runs(text, leftward=leftward), looks)
        return f"<w:tc><w:tcPr>{size}{span}{box}</w:tcPr>{words}</w:tc>"

    def heading(name: str, columns: range, is_ruled: bool) -> str:
        box = f"<w:tcBorders>{rule('bottom', 4)}</w:tcBorders>" if is_ruled else ""
        return cell(name, columns, bold, f'{box}<w:vAlign w:val="bottom"/>', True, None)

    def body(at: int) -> list[str]:
        is_section, is_alone = at in sheet.sections, sheet.is_heading(at)
        keep = is_kept(sheet, at, has_notes)
        style, box = (bold, _SHADE) if is_section else (plain, "")
        spans = [range(len(widths))] if is_alone else every
        return [cell(sheet.rows[at][each[0]], each, style, box, keep, at) for each in spans]

    head = [[heading(sheet.header[each[0]], each, True) for each in every]]
    if sheet.spans:
        head.insert(0, [heading(name, columns, bool(name)) for name, columns in sheet.spanned])
    lines = [_line(cells, "<w:tblHeader/>") for cells in head]
    lines += [_line(body(at), "") for at in range(len(sheet.rows))]
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{styles[TABLE]}"/>'
        f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>{''.join(lines)}</w:tbl>"
    )


def is_kept(sheet: Sheet, row: int, has_notes: bool) -> bool:
    """Whether the row stays on the page of what follows it."""
    last = len(sheet.rows) - 1
    if row == last:
        return has_notes
    return last < _MOST_ROWS_KEPT or sheet.is_heading(row) or row in (0, last - 1)


def _line(cells: list[str], looks: str) -> str:
    return f"<w:tr><w:trPr><w:cantSplit/>{looks}</w:trPr>{''.join(cells)}</w:tr>"
