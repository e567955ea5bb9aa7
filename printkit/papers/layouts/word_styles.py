"""The family look as Word styles, in typefaces that every reader's computer has."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from printkit import lazy
from printkit.pdf.colour import MUTED
from printkit.pdf.look import Look, Role, RoleStyle

if TYPE_CHECKING:
    from docx.document import Document as WordFile
    from docx.oxml.xmlchemy import BaseOxmlElement
    from docx.shared import RGBColor

ROLE_STYLES: Mapping[Role, str] = {
    "body": "Normal",
    "title": "Heading 1",
    "section": "Heading 2",
    "subsection": "Heading 3",
    "eyebrow": "Eyebrow",
    "lead": "Subtitle",
    "fine": "Caption",
}
CELL, CELL_HEADING, FIGURE, ASIDE = "Table Text", "Table Heading", "Key Figure", "Aside"
_SERIF, _SANS = "Georgia", "Arial"


def define_styles(file: "WordFile", look: Look, language: str) -> None:
    for role, name in ROLE_STYLES.items():
        _define(file, name, look.setting(role), role != "body")
    cell, heading = look.table_style("left"), look.table_style("left", heading=True)
    figure = look.setting("title").style._replace(size=1.6 * look.size)
    for name, setting in {
        CELL: RoleStyle(cell, 3, 3),
        CELL_HEADING: RoleStyle(heading, 3, 3),
        FIGURE: RoleStyle(figure, 6, 0),
        "Header": RoleStyle(cell._replace(colour=look.accent), 0, 10),
        "Footer": RoleStyle(heading._replace(bold=False, colour=MUTED), 0, 0),
    }.items():
        _define(file, name, setting, False)
    styles, points = file.styles, lazy.docx_shared.Pt
    styles["Footer"].paragraph_format.alignment = lazy.docx_enum_text.WD_PARAGRAPH_ALIGNMENT.RIGHT
    styles["Caption"].paragraph_format.keep_with_next = False
    aside = styles.add_style(ASIDE, lazy.docx_enum_style.WD_STYLE_TYPE.CHARACTER).font
    aside.name, aside.size, aside.color.rgb = _SANS, points(8), colour(MUTED)
    for name in ("List", "List Bullet"):
        for tightening in styles[name].element.xpath(".//w:contextualSpacing"):
            tightening.getparent().remove(tightening)
    add_element(styles["Normal"].element.get_or_add_rPr(), "lang", val=language)


def _define(file: "WordFile", name: str, setting: RoleStyle, keeps_with_next: bool) -> None:
    look, points = setting.style, lazy.docx_shared.Pt
    if name not in file.styles:
        added = file.styles.add_style(name, lazy.docx_enum_style.WD_STYLE_TYPE.PARAGRAPH)
        added.base_style = file.styles["Normal"]
    style = file.styles[name]
    style.element._remove_rPr()  # The built-in styles name the theme's fonts, which would win.
    font, spacing = style.font, style.paragraph_format
    font.name, font.size = (
        _SANS if look.family == "sans" else _SERIF,
        points(round(2 * look.size) / 2),
    )
    font.bold, font.italic, font.color.rgb = look.bold, look.italic, colour(look.colour)
    spacing.space_before, spacing.space_after = points(setting.above), points(setting.below)
    spacing.line_spacing, spacing.keep_with_next = max(1.0, look.leading / 1.2), keeps_with_next


def colour(code: str) -> "RGBColor":
    return lazy.docx_shared.RGBColor.from_string(code[1:])


def add_element(parent: "BaseOxmlElement", tag: str, **attributes: str) -> "BaseOxmlElement":
    """Append a WordprocessingML element for which python-docx has no property."""
    named = {lazy.docx_oxml_ns.qn(f"w:{name}"): value for name, value in attributes.items()}
    element: BaseOxmlElement = lazy.docx_oxml.OxmlElement(f"w:{tag}", named)
    parent.append(element)
    return element
