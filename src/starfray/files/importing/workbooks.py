"""The cells of an xlsx, ods or xls file. It is measured, as a tiny file can describe an enormous sheet."""

import io
import re
import struct
import zipfile
import zlib
from typing import Any
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from starfray.errors import InputError
from starfray.files.importing.sheets import MAX_CELLS, NO_STORED_VALUE, Merged, Sheet

MAX_UNPACKED_BYTES = 50_000_000
_MAX_PARTS = 1_000
_REFERENCE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")
_XLSX_ERROR = re.compile(rb'(<(?:\w{1,9}:)?c [^<>]{0,100}?\bt=)"e"')
_ODS_ERROR = re.compile(rb' office:string-value="" calcext:value-type="error"')
_XLSX_FORMULA = re.compile(
    rb"<c\b([^<>]{0,200})>\s*(?:<f\b[^<>]{0,200}/>|<f\b[^<>]{0,200}>[^<]*</f>)"
    rb"\s*(?:<v ?/>|<v>(0?)</v>)?\s*</c>"
)
_ODS_FORMULA = re.compile(
    rb"<table:table-cell\b((?=[^<>]*table:formula=)(?![^<>]*office:(?:\w+-)?value=)[^<>]*?)"
    rb"(?:/>|></table:table-cell>)"
)


class _TooLarge(Exception):
    pass


def read_workbook(content: bytes, source: str) -> tuple[list[Sheet], list[str]]:
    """Its visible sheets, and the names of its hidden ones."""
    try:
        sheets, hidden = _read_zipped(content) if content.startswith(b"PK") else _read_xls(content)
        _check_merged(sheets)
    except _TooLarge:
        limits = (
            f"{MAX_UNPACKED_BYTES // 1_000_000} MB unpacked, and {MAX_CELLS:,} cells up to the last in use"
        )
        raise InputError(f"{source}: the limit for a spreadsheet is {limits}.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, *_UNREADABLE):
        fix = "Save it again as xlsx, ods or CSV, without a password."
        raise InputError(f"{source}: this isn't a spreadsheet that can be read. {fix}") from None
    if len(sheets) + len(hidden) == 1 and sheets:
        sheets[0].name = ""
    return sheets, hidden


def _read_zipped(content: bytes) -> tuple[list[Sheet], list[str]]:
    measure = _Measure()
    book = CalamineWorkbook.from_filelike(_measured(content, measure))
    shown = {each.name: each.visible == SheetVisibleEnum.Visible for each in book.sheets_metadata}
    sheets = []
    for name in filter(shown.get, shown):
        sheet = book.get_sheet_by_name(name)
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        merged = [(*first, *last) for first, last in sheet.merged_cell_ranges or ()]
        sheets.append(Sheet(name, rows, merged or measure.merged.get(name, [])))
    return sheets, [name for name in shown if not shown[name]]


def _read_xls(content: bytes) -> tuple[list[Sheet], list[str]]:
    """With a reader that loads a sheet at a time and no empty cells, as an xls can't be measured first."""
    import xlrd

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        return _text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    sheets, hidden, cells, characters = [], [], 0, 0
    try:
        options = {"on_demand": True, "ragged_rows": True, "formatting_info": True}
        book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), **options)
        for sheet in book:
            if (cells := cells + sum(map(sheet.row_len, range(sheet.nrows)))) > MAX_CELLS:
                raise _TooLarge
            rows = [list(map(text, row)) for row in sheet.get_rows()]
            if (
                characters := characters + sum(len(cell) for row in rows for cell in row)
            ) > MAX_UNPACKED_BYTES:
                raise _TooLarge
            merged = [(top, left, bottom - 1, right - 1) for top, bottom, left, right in sheet.merged_cells]
            if sheet.visibility:
                hidden.append(sheet.name)
            else:
                sheets.append(Sheet(sheet.name, rows, merged))
    except (
        xlrd.XLRDError,
        xlrd.compdoc.CompDocError,
        struct.error,
        AssertionError,
        ArithmeticError,
        TypeError,
    ):
        raise ValueError("the file is damaged") from None
    return sheets, hidden


def _check_merged(sheets: list[Sheet]) -> None:
    """A merged cell's text is read again for each of its rows or columns."""
    cells = characters = 0
    for sheet in sheets:
        width = max(map(len, sheet.rows), default=0)
        for top, left, bottom, right in sheet.merged:
            if top < len(sheet.rows) and left < len(sheet.rows[top]):
                copies = max(0, min(bottom, len(sheet.rows)) - top) + max(0, min(right, width) - left)
                cells, characters = cells + copies, characters + copies * len(sheet.rows[top][left])
    if cells > MAX_CELLS or characters > MAX_UNPACKED_BYTES:
        raise _TooLarge


_UNREADABLE = (EOFError, LookupError, StopIteration, OSError, RuntimeError, ValueError)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Four places, so that 1.125 can't be taken for a number with a thousands mark.
        return str(int(cell)) if cell.is_integer() else re.sub(r"(\.[0-9]{3})$", r"\g<1>0", f"{cell:.10g}")
    return str(cell).replace("\r\n", "\n")


def _measured(content: bytes, measure: "_Measure") -> io.BytesIO:
    """A copy with only the parts that were measured, so that the reader sees nothing else."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as kept:
        parts = {part.filename: part for part in packed.infolist()}
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED_BYTES:
            raise _TooLarge
        with packed.open(parts.get("xl/workbook.xml") or next(iter(parts))) as part:
            # A program that can't calculate stores 0 for each formula, and asks the next to put that right.
            stale = bool(re.search(rb'fullCalcOnLoad="(1|true)"', part.read(1_000_000)))
        for name in sorted(parts, key=lambda name: "sharedstrings" not in name.lower()):
            if name == "mimetype" or name.lower().endswith((".xml", ".rels")):
                with packed.open(parts[name]) as part:
                    data = part.read(parts[name].file_size)
                if name != "mimetype" and data:
                    measure.add(data := _with_errors_as_text(data, stale))
                kept.writestr(name, data)
    copy.seek(0)
    return copy


def _with_errors_as_text(xml: bytes, stale: bool) -> bytes:
    """The reader gives #DIV/0!, and a formula with no stored value, as empty: like a value left out."""
    mark = NO_STORED_VALUE.encode()

    def xlsx_cell(found: re.Match[bytes]) -> bytes:
        stored = not stale and (found[2] or b't="str"' in found[1])
        kept = re.sub(rb' t="\w+"', b"", found[1])
        return found[0] if stored else b'<c%b t="str"><v>%b</v></c>' % (kept, mark)

    def ods_cell(found: re.Match[bytes]) -> bytes:
        kept = re.sub(rb' office:value-type="\w+"', b"", found[1])
        return b'<table:table-cell%b office:value-type="string"><text:p>%b</text:p></table:table-cell>' % (
            kept,
            mark,
        )

    xml = _ODS_FORMULA.sub(ods_cell, _XLSX_FORMULA.sub(xlsx_cell, xml))
    return _ODS_ERROR.sub(b"", _XLSX_ERROR.sub(rb'\1"str"', xml))


class _Measure:
    """Adds up the area and the text that the sheets would have in memory, with repeats and shared strings."""

    def __init__(self) -> None:
        self.strings: list[int] = []
        self.area = self.text = 0
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1
        self.tag = self.table = ""
        self.merged: dict[str, list[Merged]] = {}
        """By sheet, for an ods, whose merged cells the reader doesn't report."""
        self.shared = self.in_strings = False

    def add(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = self._entity
        self.shared = self.in_strings = False
        self.rows = self.columns = 1
        parser.Parse(xml, True)

    def _entity(self, *_: object) -> None:
        raise ValueError("no spreadsheet declares entities")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.tag = tag = name.rpartition(":")[2]
        if tag == "c":
            self.column += 1
            if at := _REFERENCE.fullmatch(attributes.get("r", "")):
                self.row, self.column = int(at[2]), 0
                for letter in at[1].upper():
                    self.column = self.column * 26 + ord(letter) - 64
            elif "r" in attributes:
                raise ValueError("a cell is nowhere")
            self.shared = attributes.get("t") == "s"
        elif tag in ("v", "is", "p"):
            self._use(0)
        elif tag in ("table-cell", "covered-table-cell"):
            self.columns = _repeats(attributes, "number-columns-repeated")
            if any(key.endswith("-spanned") for key in attributes):
                down, across = (_repeats(attributes, f"number-{way}-spanned") for way in ("rows", "columns"))
                span = (self.row - 1, self.column, self.row + down - 2, self.column + across - 1)
                self.merged.setdefault(self.table, []).append(span)
            self.column += self.columns
            if any("value" in key for key in attributes):
                self._use(sum(len(value) for key, value in attributes.items() if key.endswith("value")))
        elif tag in ("row", "table-row"):
            self.rows = _repeats(attributes, "number-rows-repeated")
            self.row, self.column = int(attributes.get("r", self.row + self.rows)), 0
        elif tag in ("sheetData", "table"):
            self.table = attributes.get("table:name", "")
            self.area += self.height * self.width
            self.row = self.column = self.height = self.width = 0
        elif tag == "s":
            self._use(_repeats(attributes, "c"))
        elif tag == "si":
            self.in_strings = True
            self.strings.append(0)
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
            raise _TooLarge

    def _characters(self, text: str) -> None:
        if self.in_strings:
            self.strings[-1] += len(text)
        elif self.shared and self.tag == "v" and text.strip():
            self._use(self.strings[int(text)])
        elif text.strip():
            self._use(len(text))

    def _use(self, characters: int) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        self.text += characters * self.rows * self.columns
        if self.area + self.height * self.width > MAX_CELLS or self.text > MAX_UNPACKED_BYTES:
            raise _TooLarge


def _repeats(attributes: dict[str, str], name: str) -> int:
    return max([1, *(int(value) for key, value in attributes.items() if key.rpartition(":")[2] == name)])
