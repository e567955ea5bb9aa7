"""Makes spreadsheet files from rows written out in a test."""

import io
import textwrap
import zipfile

from openpyxl import Workbook

from printkit.problems import describe


def save(path, content):
    """Bytes as they are, text as UTF-8 without its indent, rows or sheets as a workbook."""
    if isinstance(content, str):
        content = textwrap.dedent(content).removeprefix("\n").encode()
    elif not isinstance(content, bytes):
        content = xlsx(content)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def xlsx(sheets, edit=None):
    """From rows, or rows by sheet name. `edit` is given the workbook before it is saved."""
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in (sheets if isinstance(sheets, dict) else {"Sheet1": sheets}).items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(workbook)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def xlsx_from_xml(sheet_data, strings=""):
    """A workbook with just this inside `sheetData`, as programs other than openpyxl write it."""
    parts = parts_of(xlsx([["x"]]))
    parts["xl/worksheets/sheet1.xml"] = (
        f'<worksheet><dimension ref="A1"/><sheetData>{sheet_data}</sheetData></worksheet>'
    )
    parts["xl/strings.xml"] = f"<sst>{strings}</sst>"
    link = b'<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/></Relationships>'
    links = "xl/_rels/workbook.xml.rels"
    parts[links] = parts[links].replace(b"</Relationships>", link)
    return zipped(parts)


def ods_from_xml(rows):
    content = (
        f'<office:document><table:table table:name="Sheet1">{rows}</table:table></office:document>'
    )
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    )


def assert_problems(problems, *expected):
    """Exactly these problems, each given as pieces of its line with ` ... ` between them."""
    # A question's answers are indented under it, and count as part of its line.
    lines = "\n".join(describe(problems)).replace("\n    ", " ").splitlines()
    assert len(lines) == len(expected), lines
    for line, pieces in zip(lines, expected, strict=True):
        rest = line
        for piece in pieces.split(" ... "):
            assert piece in rest, line
            rest = rest.partition(piece)[2]
