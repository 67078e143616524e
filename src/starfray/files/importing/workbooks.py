"""The cells of an xlsx or ods file. It is measured first, as a tiny file can describe an enormous sheet."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from starfray.errors import InputError
from starfray.files.importing.sheets import MAX_CELLS, Sheet

MAX_UNPACKED_BYTES = 50_000_000
_MAX_PARTS = 1_000
_REFERENCE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")
_XLSX_ERROR = re.compile(rb'(<(?:\w{1,9}:)?c [^<>]{0,100}?\bt=)"e"')
_ODS_ERROR = re.compile(rb' office:string-value=""(?= calcext:value-type="error")')


class _TooLarge(Exception):
    pass


def read_workbook(content: bytes, source: str) -> tuple[list[Sheet], list[str]]:
    """Its visible sheets, and the names of its hidden ones."""
    try:
        book = CalamineWorkbook.from_filelike(_measured(content))
        shown = {each.name: each.visible == SheetVisibleEnum.Visible for each in book.sheets_metadata}
        sheets = []
        for name in filter(shown.get, shown):
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            sheets.append(Sheet(name if len(shown) > 1 else "", [list(map(_text, row)) for row in rows]))
    except _TooLarge:
        limits = (
            f"{MAX_UNPACKED_BYTES // 1_000_000} MB unpacked, and {MAX_CELLS:,} cells up to the last in use"
        )
        raise InputError(f"{source}: the limit for a spreadsheet is {limits}.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, *_UNREADABLE):
        fix = "Save it again as xlsx, ods or CSV, without a password."
        raise InputError(f"{source}: this isn't a spreadsheet that can be read. {fix}") from None
    return sheets, [name for name in shown if not shown[name]]


_UNREADABLE = (EOFError, LookupError, OSError, RuntimeError, ValueError)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Four places, so that 1.125 can't be taken for a number with a thousands mark.
        return str(int(cell)) if cell.is_integer() else re.sub(r"(\.[0-9]{3})$", r"\g<1>0", f"{cell:.10g}")
    return str(cell).replace("\r\n", "\n")


def _measured(content: bytes) -> io.BytesIO:
    """A copy with only the parts that were measured, so that the reader sees nothing else."""
    copy, measure = io.BytesIO(), _Measure()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as kept:
        parts = {part.filename: part for part in packed.infolist()}
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED_BYTES:
            raise _TooLarge
        for name in sorted(parts, key=lambda name: "sharedstrings" not in name.lower()):
            if name == "mimetype" or name.lower().endswith((".xml", ".rels")):
                with packed.open(parts[name]) as part:
                    data = part.read(parts[name].file_size)
                if name != "mimetype" and data:
                    measure.add(data)
                kept.writestr(name, _with_errors_as_text(data))
    copy.seek(0)
    return copy


def _with_errors_as_text(xml: bytes) -> bytes:
    """The reader gives a cell such as #DIV/0! as empty, which would pass for a value that was left out."""
    return _ODS_ERROR.sub(b"", _XLSX_ERROR.sub(rb'\1"str"', xml))


class _Measure:
    """Adds up the area and the text that the sheets would have in memory, with repeats and shared strings."""

    def __init__(self) -> None:
        self.strings: list[int] = []
        self.area = self.text = 0
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1
        self.tag = ""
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
            self.column += self.columns
            if any("value" in key for key in attributes):
                self._use(sum(len(value) for key, value in attributes.items() if key.endswith("value")))
        elif tag in ("row", "table-row"):
            self.rows = _repeats(attributes, "number-rows-repeated")
            self.row, self.column = int(attributes.get("r", self.row + self.rows)), 0
        elif tag in ("sheetData", "table"):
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
