"""OpenDocument spreadsheets, read as a stream so that a far stray cell costs nothing."""

import re
from datetime import datetime
from zipfile import ZipFile

from printkit.problems import Place, Refusal
from printkit.sheets import cells
from printkit.sheets.formats.archive import Attributes, chunks, parse, password_refusal
from printkit.sheets.grid import Sheet
from printkit.sheets.limits import MOST_COLUMNS, MOST_ROWS, RowCollector, too_many

_CELLS = ("table:table-cell", "table:covered-table-cell")
_DURATION = re.compile(r"-?P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_SPACING = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_MOST_SPACES = 1000


def read_ods(archive: ZipFile, label: str) -> list[Sheet]:
    manifest = "META-INF/manifest.xml"
    if manifest in archive.namelist() and b"encryption-data" in next(
        chunks(archive, manifest), b""
    ):
        raise password_refusal(Place(label))
    if b"spreadsheet" not in next(chunks(archive, "mimetype"), b""):
        raise Refusal(Place(label), "this is a document, not a spreadsheet. Move it elsewhere.")
    content = _Content(label)
    parse(archive, "content.xml", content.start, content.end, content.text)
    return content.sheets


class _Content:
    def __init__(self, label: str) -> None:
        self.sheets: list[Sheet] = []
        self._label = label
        self._style = ""
        self._hidden_styles: set[str] = set()
        self._in_paragraph = False
        self._aside = 0
        """This is the depth inside a comment or drawing, whose text is not the cell's."""
        self._cell: Attributes = {}
        self._pieces: list[str] = []
        self._start_table({})
        self._start_row({})

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._aside or tag == "office:annotation" or tag.startswith("draw:"):
            self._aside += 1
        elif tag in _CELLS:
            self._cell, self._pieces = attributes, []
        elif tag == "text:p":
            self._in_paragraph = True
            self._pieces.append("\n")
        elif tag == "table:table-row":
            self._start_row(attributes)
        elif tag in _SPACING:
            self._pieces.append(_SPACING[tag] * min(int(attributes.get("text:c", 1)), _MOST_SPACES))
        elif tag == "table:table":
            self._start_table(attributes)
        elif tag == "style:style":
            self._style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def text(self, piece: str) -> None:
        if self._in_paragraph and not self._aside:
            self._pieces.append(piece)

    def end(self, tag: str) -> None:
        if self._aside:
            self._aside -= 1
        elif tag in _CELLS:
            self._end_cell()
        elif tag == "text:p":
            self._in_paragraph = False
        elif tag == "table:table-row":
            self._end_row()
        elif tag == "table:table":
            lines = self._collector.lines(self._merges)
            self.sheets.append(Sheet(self._label, self._collector.place.sheet, lines, self._hidden))

    def _start_table(self, attributes: Attributes) -> None:
        place = Place(self._label, attributes.get("table:name", "Sheet"))
        self._collector = RowCollector(place, self.sheets)
        self._hidden = attributes.get("table:style-name") in self._hidden_styles
        self._merges: list[tuple[int, int, int]] = []
        self._row = 1

    def _start_row(self, attributes: Attributes) -> None:
        self._repeats = int(attributes.get("table:number-rows-repeated", 1))
        self._filled: dict[int, str] = {}
        self._column = 1

    def _end_row(self) -> None:
        if self._filled:
            if self._repeats > MOST_ROWS:
                raise too_many(self._collector.place, MOST_ROWS, "rows")
            for row in range(self._row, self._row + self._repeats):
                self._collector.add(row, self._filled)
        self._row += self._repeats

    def _end_cell(self) -> None:
        repeats = int(self._cell.get("table:number-columns-repeated", 1))
        if value := _value(self._cell, cells.tidy("".join(self._pieces)), bool(self._pieces)):
            if len(self._filled) + repeats > MOST_COLUMNS:
                raise too_many(self._collector.place, MOST_COLUMNS, "columns")
            for column in range(self._column, self._column + repeats):
                self._filled[column] = value
            if (rows := int(self._cell.get("table:number-rows-spanned", 1))) > 1:
                self._merges.append((self._row, self._row + rows - 1, self._column))
        self._column += repeats


def _value(cell: Attributes, shown: str, has_paragraph: bool) -> str:
    kind = cell.get("office:value-type")
    is_formula = "table:formula" in cell
    if cell.get("calcext:value-type") == "error" or (is_formula and cells.is_error_text(shown)):
        return cells.error_value(shown or "an error")
    if shown in ("TRUE", "FALSE"):
        return shown
    if kind in ("float", "currency", "percentage"):
        value = cells.formatted(float(cell["office:value"]), "0%" if kind == "percentage" else "")
        return cells.shown_as(value, shown)
    if kind == "boolean":
        return cells.shown_as("TRUE" if cell["office:boolean-value"] == "true" else "FALSE", shown)
    if kind == "date":
        when = datetime.fromisoformat(cell["office:date-value"]).replace(tzinfo=None)
        return cells.shown_as(cells.moment(when), shown)
    if kind == "time" and (span := _DURATION.fullmatch(cell["office:time-value"])):
        days, hours, minutes, seconds = (float(part or 0) for part in span.groups())
        days += (hours + (minutes + seconds / 60) / 60) / 24
        return cells.shown_as(cells.formatted(-days if "-" in span[0] else days, "[h]"), shown)
    if is_formula and kind is None and not has_paragraph:
        return cells.UNSAVED_FORMULA
    return shown or cells.tidy(cell.get("office:string-value", ""))
