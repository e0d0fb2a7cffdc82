"""The blank Word file that a report is written into: our own, or an organisation's."""

import io
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm
from docx.styles import BabelFish

from treestrap.core.messages import InputError
from treestrap.output.writers.journal import PADDING, SIZE

_INK, _BLUE, _GREY = "1F2328", "14425F", "5B6570"
_LARGEST, _LARGEST_UNPACKED = 5, 100  # megabytes
_TEMPLATE_TYPE = CONTENT_TYPE.WML_DOCUMENT_MAIN.replace("document.main", "template.main")
# What a document's look needs. Its pictures, comments and embedded files are left behind.
_LOOKS = {
    RELATIONSHIP_TYPE.STYLES, RELATIONSHIP_TYPE.THEME, RELATIONSHIP_TYPE.NUMBERING,
    RELATIONSHIP_TYPE.FONT_TABLE, RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER,
}  # fmt: skip


class Look(NamedTuple):
    """A paragraph style. Lengths are in points."""

    size: float
    before: float
    after: float
    bold: bool = False
    colour: str = _INK
    spacing: float = 1.0  # in lines
    keeps: bool = False  # with the next paragraph
    more: str = ""  # Word's own terms


TABLE = "Report Table"
LOOKS = {
    "Normal": Look(10, 0, 6, spacing=1.1),
    "Title": Look(24, 0, 8, True, _BLUE),
    "Subtitle": Look(11, 0, 4, colour=_GREY),
    "Heading 1": Look(15, 18, 6, True, _BLUE, keeps=True, more='<w:outlineLvl w:val="0"/>'),
    "Heading 2": Look(12, 14, 4, True, _BLUE, keeps=True, more='<w:outlineLvl w:val="1"/>'),
    "TOC Heading": Look(15, 24, 6, True, _BLUE, keeps=True),
    "toc 1": Look(10, 6, 2, True),
    "toc 2": Look(10, 0, 2, more='<w:ind w:left="240"/>'),
    "Caption": Look(9, 8, 4),
    "Lead": Look(10, 12, 0, spacing=1.1, keeps=True),
    "Figure": Look(10, 12, 0, keeps=True),
    "Table Text": Look(SIZE, 2, 2),
    "Table Heading": Look(SIZE, 2, 2, True),
    "Table Note": Look(8, 3, 0),
}


def blank_document(house_style: bytes) -> Document:
    """An organisation's own styles stand. Those that it lacks are added, in its font."""
    document = docx.Document(io.BytesIO(house_style) if house_style else None)
    styles: Any = document.styles
    for name, look in LOOKS.items():
        if name in styles and not house_style:
            styles[name].delete()
        if name not in styles:
            normal = styles.default(WD_STYLE_TYPE.PARAGRAPH)
            styles.element.append(parse_xml(_style(name, look, normal and normal.style_id)))
    if TABLE not in styles:
        styles.element.append(parse_xml(_table_style()))
    if not house_style:
        page = document.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
        page.footer_distance = Mm(10)
        footer = page.footer.paragraphs[0]
        footer._p.getparent().replace(footer._p, parse_xml(_page_number()))
    return document


def house_style_of(path: Path) -> bytes:
    """A .docx or .dotx file, without any of its text but its header and footer."""
    try:
        document = docx.Document(_as_document(path))
        page = document.sections[-1]
        inherited = {kind: getattr(page, kind)._definition for kind in ("header", "footer")}
    except (OSError, ValueError, KeyError, IndexError, SyntaxError, zipfile.BadZipFile):
        raise InputError(
            "bad-word-file", "{file} cannot be read as a Word file (.docx).", file=path.name
        ) from None
    for kind, part in inherited.items():
        if getattr(page, kind).is_linked_to_previous:
            reference = document.part.relate_to(part, getattr(RELATIONSHIP_TYPE, kind.upper()))
            getattr(page._sectPr, f"add_{kind}Reference")(
                getattr(page, kind)._hdrftr_index, reference
            )
    document.element.body.clear_content()
    used = set(document.element.xpath("//@r:id"))
    for key, relation in list(document.part.rels.items()):
        is_margin = relation.reltype in (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER)
        if key not in used and (is_margin or relation.reltype not in _LOOKS):
            del document.part.rels[key]
    package = document.part.package
    for key, relation in list(package.rels.items()):
        if relation.reltype != RELATIONSHIP_TYPE.OFFICE_DOCUMENT:
            del package.rels[key]  # its authors, and a picture of its first page
    content = io.BytesIO()
    document.save(content)
    if content.tell() > _LARGEST * 10**6:
        raise _too_large(path, _LARGEST)
    return content.getvalue()


def _as_document(path: Path) -> io.BytesIO:
    """A template differs from a document only in the name of its type."""
    content = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(content, "w") as target:
        if sum(each.file_size for each in source.infolist()) > _LARGEST_UNPACKED * 10**6:
            raise _too_large(path, _LARGEST_UNPACKED)
        for name in source.namelist():
            data = source.read(name)
            if name == "[Content_Types].xml":
                data = data.replace(
                    _TEMPLATE_TYPE.encode(), CONTENT_TYPE.WML_DOCUMENT_MAIN.encode()
                )
            target.writestr(name, data)
    return content


def _too_large(path: Path, most: int) -> InputError:
    return InputError(
        "word-file-too-large",
        "{file} is larger than {most} MB. Use a copy with smaller pictures.",
        file=path.name,
        most=most,
    )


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
        f'w:line="{round(look.spacing * 240)}" w:lineRule="auto"/>{look.more}</w:pPr>'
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
