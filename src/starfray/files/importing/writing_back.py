"""Designs as ship files, labelled blocks and spreadsheets that import again unchanged, and templates."""

import io
import re
from collections.abc import Callable, Sequence
from enum import Enum, StrEnum
from itertools import groupby, zip_longest
from typing import Any

from msgspec import inspect, json, structs

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.errors import InputError
from starfray.files.bundled import bundled_designs
from starfray.files.importing.blocks import read_blocks
from starfray.files.importing.finishing import finish
from starfray.files.importing.sheets import Sheet, read_sheet
from starfray.files.importing.ships import HELP_SHEET
from starfray.files.importing.vocabulary import Shape, Slot, Vocabulary, choices, label_key, vocabulary
from starfray.files.safe_csv import csv_text
from starfray.files.toml_text import as_typed
from starfray.files.writing import plain, ship_file_text

_Cell = str | int
_RISKY = re.compile(r"^[-=+@'\"\s]|[;,\t][ \"]*[=@]|[^\S ]")


class FileKind(StrEnum):
    """Each value is the file's ending."""

    TOML = "toml"
    BLOCK = "txt"
    CSV = "csv"
    XLSX = "xlsx"


def export_designs(rules: AnyRuleSet, designs: Sequence[Design], kind: FileKind) -> bytes:
    words = vocabulary(rules)
    if kind is FileKind.TOML:
        return ship_file_text(rules, designs).encode()
    if kind is FileKind.BLOCK:
        return "\n".join(_block(words, design) for design in designs).encode()
    headings = [title for title, _ in _headings(words)]
    rows = [row for design in designs for row in _rows(words, headings, design)]
    if kind is FileKind.XLSX:
        return _workbook(words, rows)
    # Without the mark, Excel takes the file for the system's own encoding.
    return csv_text([headings, *rows]).encode("utf-8-sig")


def template(rules: AnyRuleSet, kind: FileKind = FileKind.XLSX) -> bytes:
    """A file to fill in, with two examples to overwrite."""
    designs = list(bundled_designs(rules).values())[:2]
    return export_designs(
        rules, [structs.replace(each, name=f"Example {each.name}") for each in designs], kind
    )


def _at(model: Any, key: str) -> Any:
    for part in key.split("."):
        if model is not None:
            model = getattr(model, model.__struct_fields__[model.__struct_encode_fields__.index(part)])
    return model


def _cell(slot: Slot, value: Any, *, careful: bool) -> _Cell:
    """In quotes, text is neither a formula to a spreadsheet nor a phrase to the importer."""
    if value is None or (value == "" == slot.default):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    if isinstance(value, str | Enum):
        text = str(plain(value))
    elif isinstance(value, tuple | list) and choices(slot.kind):
        runs = [(word, len(list(run))) for word, run in groupby(plain(value))]
        text = ", ".join(word if times == 1 else f"{word} x{times}" for word, times in runs) or "none"
    else:
        text = as_typed(plain(value))
    return (
        json.encode(text).decode()
        if _RISKY.search(text) or (careful and (slot.is_text or slot.dice))
        else text
    )


def _cells(shape: Shape, model: Any, *, careful: bool) -> list[_Cell]:
    if model is None:
        return [""] * len(shape.slots)
    return [_cell(slot, _at(model, key), careful=careful) for key, slot in shape.slots.items()]


def _reads_back(design: Design, words: Vocabulary, read: Callable[[], Any]) -> bool:
    try:
        result = finish(read() or [], words, "")
    except InputError:
        return False
    return result.designs == [design] and not result.unread


def _block(words: Vocabulary, design: Design) -> str:
    def written(careful: bool) -> str:
        cells = zip(words.ship.slots.values(), _cells(words.ship, design, careful=careful), strict=True)
        lines = [f"{slot.title}: {cell}" for slot, cell in cells if cell != ""]
        for key, shape in words.lists.items():
            for item in _at(design, key) or ():
                values = dict(zip(shape.slots, _cells(shape, item, careful=careful), strict=True))
                lines.append(f"{shape.title}: {values.pop(shape.head, '')}")
                for slot in (shape.slots[each] for each, cell in values.items() if cell != ""):
                    shared = (
                        label_key(slot.title) in words.ship.labels or label_key(slot.title) in words.heads
                    )
                    lines.append(
                        f"  {words.item_title(key, slot) if shared else slot.title}: {values[slot.key]}"
                    )
        return "\n".join(lines) + "\n"

    text = written(False)
    return text if _reads_back(design, words, lambda: read_blocks(text, words, "")) else written(True)


def _headings(words: Vocabulary) -> list[tuple[str, Slot]]:
    own = [(slot.title, slot) for slot in words.ship.slots.values()]
    return own + [
        (words.item_title(key, slot), slot)
        for key, shape in words.lists.items()
        for slot in shape.slots.values()
    ]


def _rows(words: Vocabulary, headings: list[str], design: Design) -> list[list[_Cell]]:
    """The ship and its first weapon, then a row for each further one."""

    def written(careful: bool) -> list[list[_Cell]]:
        shapes = [words.ship, *words.lists.values()]
        models = zip_longest([design], *(_at(design, key) or () for key in words.lists))
        return [
            [cell for pair in zip(shapes, row, strict=True) for cell in _cells(*pair, careful=careful)]
            for row in models
        ]

    rows = written(False)
    sheet = Sheet("", [headings, *([str(cell) for cell in row] for row in rows)])
    return rows if _reads_back(design, words, lambda: read_sheet(sheet, words, "")) else written(True)


def _workbook(words: Vocabulary, rows: list[list[_Cell]]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(file, options) as book:
        bold, as_text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        ships, guide = book.add_worksheet("Ships"), book.add_worksheet(HELP_SHEET)
        ships.freeze_panes(1, 1)
        guide.write(
            0, 0, "One ship a row. Each further weapon has a row below it, with the ship's own cells empty."
        )
        guide.write_row(2, 0, ["Column", "Needed", "Holds", "Meaning"], bold)
        guide.set_column(0, 2, 26)
        for column, (title, slot) in enumerate(_headings(words)):
            number = isinstance(slot.kind, inspect.IntType)
            ships.set_column(
                column, column, 26 if slot.is_text else max(len(title) + 2, 10), None if number else as_text
            )
            ships.write(0, column, title, bold)
            guide.write_row(column + 3, 0, [title, "yes" if slot.required else "", _holds(slot), slot.help])
            if choices(slot.kind) and not isinstance(slot.kind, inspect.CollectionType):
                menu = {"validate": "list", "source": choices(slot.kind), "error_type": "warning"}
                if len(",".join(menu["source"])) < 255:
                    ships.data_validation(1, column, 10_000, column, menu)
        for index, row in enumerate(rows, start=1):
            for column, cell in enumerate(row):
                if isinstance(cell, int):
                    ships.write_number(index, column, cell)
                elif cell:
                    ships.write_string(index, column, cell)
    return file.getvalue()


def _holds(slot: Slot) -> str:
    if options := choices(slot.kind):
        return f"{'Any' if isinstance(slot.kind, inspect.CollectionType) else 'One'} of: {', '.join(options)}"
    kinds = {inspect.IntType: "A whole number", inspect.BoolType: "yes or no", inspect.StrType: "Text"}
    return "Dice, such as 4d6" if slot.dice else kinds.get(type(slot.kind), "A list, in square brackets")
