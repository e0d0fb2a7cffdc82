"""The blank Word file that a report is written into: our own, or an organisation's."""

import io
from typing import Any, NamedTuple
from zipfile import BadZipFile

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm
from docx.styles import BabelFish

from treestrap.core.messages import InputError
from treestrap.output.writers.journal import PADDING, SIZE, SMALL_SIZE

_INK, _BLUE, _GREY = "1F2328", "14425F", "5B6570"
_PAGE = {"page_width": 210, "page_height": 297, "footer_distance": 10}  # millimetres
_PAGE |= {f"{side}_margin": 20 for side in ("left", "right", "top", "bottom")}


class Look(NamedTuple):
    """A paragraph style. Lengths are in points."""

    size: float
    before: float
    after: float
    bold: bool = False
    colour: str = _INK
    keeps: bool = False  # with the next paragraph
    more: str = ""  # Word's own terms

    @property
    def line(self) -> float:
        """More than the usual fonts need, so that pages break alike whichever is at hand."""
        return round(self.size * 1.37, 1)


TABLE = "Report Table"
LOOKS = {
    "Normal": Look(10, 0, 6),
    "Title": Look(24, 0, 8, True, _BLUE),
    "Subtitle": Look(11, 0, 4, colour=_GREY),
    "Heading 1": Look(15, 18, 6, True, _BLUE, keeps=True, more='<w:outlineLvl w:val="0"/>'),
    "Heading 2": Look(12, 14, 4, True, _BLUE, keeps=True, more='<w:outlineLvl w:val="1"/>'),
    "Heading 3": Look(10, 10, 3, True, _BLUE, keeps=True, more='<w:outlineLvl w:val="2"/>'),
    "List Item": Look(10, 0, 3, more='<w:ind w:left="480" w:hanging="240"/>'),
    "TOC Heading": Look(15, 24, 6, True, _BLUE, keeps=True),
    "toc 1": Look(10, 6, 2, True),
    "toc 2": Look(10, 0, 2, more='<w:ind w:left="240"/>'),
    "Caption": Look(9, 8, 4),
    "Lead": Look(10, 12, 0, keeps=True),
    "Figure": Look(10, 12, 0, keeps=True),
    "Table Text": Look(SIZE, 1.5, 1.5),
    "Table Heading": Look(SIZE, 1.5, 1.5, True),
    "Small Table Text": Look(SMALL_SIZE, 1.5, 1.5),
    "Small Table Heading": Look(SMALL_SIZE, 1.5, 1.5, True),
    "Table Note": Look(8, 3, 0),
}


def blank_document(house_style: bytes) -> Document:
    """An organisation's own styles stand. Those that it lacks are added, in its font."""
    try:
        document = docx.Document(io.BytesIO(house_style) if house_style else None)
    except (BadZipFile, KeyError, ValueError, SyntaxError):
        raise InputError(
            "bad-word-file", "The project's Word template is damaged. Choose it again."
        ) from None
    styles: Any = document.styles
    for name, look in LOOKS.items():
        if name in styles and not house_style:
            styles[name].delete()
        if name not in styles:
            normal = styles.default(WD_STYLE_TYPE.PARAGRAPH)
            styles.element.append(parse_xml(_style(name, look, normal and normal.style_id)))
    if TABLE not in styles:
        styles.element.append(parse_xml(_table_style()))
    page = document.sections[0]
    for name, millimetres in _PAGE.items():
        if not house_style or getattr(page, name) is None:
            setattr(page, name, Mm(millimetres))
    if not any(b"PAGE" in margin.part.blob for margin in (page.header, page.footer)):
        footer = page.footer.part.element
        footer[:] = [*(footer if house_style else ()), parse_xml(_page_number())]
    return document


def set_options(document: Any, updates_fields: bool) -> None:
    """Today's Word, rather than its mode for old files, and page numbers made afresh."""
    settings = document.settings.element
    settings.clear()
    mode = 'w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"'
    options = '<w:updateFields w:val="true"/>' * updates_fields
    options += f"<w:compat><w:compatSetting {mode}/></w:compat>"
    settings.extend(parse_xml(f"<w:settings {nsdecls('w')}>{options}</w:settings>"))


def _style(name: str, look: Look, normal: str | None) -> str:
    is_normal, size = name == "Normal", round(look.size * 2)
    font = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>' * is_normal
    based = f'<w:basedOn w:val="{normal}"/><w:next w:val="{normal}"/>' if normal else ""
    default = 'w:default="1"' * is_normal
    return (
        f'<w:style {nsdecls("w")} w:type="paragraph" {default} '
        f'w:styleId="{name.title().replace(" ", "")}">'
        f'<w:name w:val="{BabelFish.ui2internal(name)}"/>{based}<w:qFormat/>'
        f"<w:pPr>{'<w:keepNext/>' * look.keeps}<w:widowControl/>"
        f'<w:spacing w:before="{round(look.before * 20)}" w:after="{round(look.after * 20)}" '
        f'w:line="{round(look.line * 20)}" w:lineRule="atLeast"/>{look.more}</w:pPr>'
        f'<w:rPr>{font}{"<w:b/><w:bCs/>" * look.bold}<w:color w:val="{look.colour}"/>'
        f'<w:sz w:val="{size}"/><w:szCs w:val="{size}"/></w:rPr></w:style>'
    )


def rule(side: str, eighths: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:color="000000"/>'


def _table_style() -> str:
    """Rules above and below, and no grid, as in a journal."""
    sides = "".join(f'<w:{side} w:w="{PADDING * 20}" w:type="dxa"/>' for side in ("left", "right"))
    return (
        f'<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="ReportTable">'
        f'<w:name w:val="{TABLE}"/><w:tblPr>'
        f"<w:tblBorders>{rule('top', 8)}{rule('bottom', 8)}</w:tblBorders>"
        f"<w:tblCellMar>{sides}</w:tblCellMar></w:tblPr></w:style>"
    )


def _page_number() -> str:
    return (
        f'<w:p {nsdecls("w")}><w:pPr><w:pStyle w:val="Footer"/><w:jc w:val="center"/></w:pPr>'
        '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>'
    )
