"""Take the look of an organisation's Word file, and leave its text behind."""

import io
import zipfile
from pathlib import Path
from typing import Any

import docx
from docx.enum.section import WD_ORIENT
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE

from treestrap.core.messages import InputError

_LARGEST, _LARGEST_UNPACKED = 5, 100  # megabytes
_TEMPLATE_TYPE = CONTENT_TYPE.WML_DOCUMENT_MAIN.replace("document.main", "template.main")
# What a document's look needs. Its pictures, comments and embedded files are left behind.
_LOOKS = {
    RELATIONSHIP_TYPE.STYLES, RELATIONSHIP_TYPE.THEME, RELATIONSHIP_TYPE.NUMBERING,
    RELATIONSHIP_TYPE.FONT_TABLE, RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER,
}  # fmt: skip


def house_style_of(path: Path) -> bytes:
    """A .docx or .dotx file, without any of its text but its header and footer."""
    try:
        document = docx.Document(_as_document(path))
        _keep_one_section(document)
    except (OSError, ValueError, KeyError, IndexError, SyntaxError, zipfile.BadZipFile):
        raise InputError(
            "bad-word-file", "{file} cannot be read as a Word file (.docx).", file=path.name
        ) from None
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


def _keep_one_section(document: Any) -> None:
    """The last upright one, since a cover comes first. It may inherit its header and footer."""
    sections = document.element.sectPr_lst
    upright = [each for each in sections if each.orientation != WD_ORIENT.LANDSCAPE]
    chosen = (upright or sections)[-1]
    margins = {
        (reference.tag, reference.type_): reference
        for section in sections[: sections.index(chosen) + 1]
        for reference in section.xpath("w:headerReference | w:footerReference")
    }
    for reference in margins.values():
        chosen.insert(0, reference)
    document.element.body[:] = [chosen]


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
