"""Rows of cells, from a workbook or from CSV, sorted into ships and their weapons."""

import csv
import io
import re
from collections import Counter
from itertools import islice, zip_longest

from msgspec import Struct

from starfray.engine.stat_blocks import Given, Reading
from starfray.errors import InputError
from starfray.files.importing.results import MAX_LINES, check_ship_count
from starfray.files.importing.values import given, plain_signs
from starfray.files.importing.vocabulary import Vocabulary, label_key
from starfray.files.safe_csv import unguarded
from starfray.text import fold, quoted

MAX_CELLS = 2_000_000
_HEADING_WITHIN = 50
_NUMBERED = re.compile(r"(\D*?)([0-9]{1,3})(\D*)")
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum|average", re.IGNORECASE)

NO_STORED_VALUE = "#UNCALCULATED!"
_ERROR = re.compile(r"#[A-Z][A-Z/0]{1,15}[!?]|#N/A|Err:[0-9]{3}")

Rows = list[list[str]]
Merged = tuple[int, int, int, int]
"""The first row and column of a merged cell, and the last."""


class NoNamesError(InputError):
    """A sheet has some of the game's headings, but none for the ships' names."""


class Sheet(Struct):
    name: str
    rows: Rows
    merged: list[Merged] = []
    on_its_side: bool = False

    def cell(self, row: int, column: int) -> str:
        row, column = (column, row) if self.on_its_side else (row, column)
        return f"{self._prefix}cell {_letters(column)}{row + 1}"

    def row(self, row: int) -> str:
        return self._prefix + (f"column {_letters(row)}" if self.on_its_side else f"row {row + 1}")

    @property
    def _prefix(self) -> str:
        return f"sheet {quoted(self.name)}, " if self.name else ""


class _Column(Struct, frozen=True):
    owner: str
    """A list's key, or nothing for the ship."""
    key: str
    number: int = 0


_NAME = _Column("", "name")
_DESCRIPTION = _Column("", "description")


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def delimited(text: str, words: Vocabulary, source: str, *, expected: bool) -> Sheet | None:
    """Text as a table, split by whichever mark gives a row of the game's headings."""
    sample = text[:60_000]
    scores = {}
    for mark in "\t,;|":
        start = Sheet("", _rows("\n".join(sample.split("\n")[:_HEADING_WITHIN]), mark, source, strict=False))
        scores[mark] = max(_heading(each, words, strict=not expected)[0] for each in _ways(start, expected))
    mark = max(scores, key=scores.__getitem__)
    if not scores[mark]:
        return None
    if text.count("\n") > MAX_LINES or text.count(mark) > MAX_CELLS:
        raise InputError(
            f"{source}: the limit is {MAX_LINES:,} rows and {MAX_CELLS:,} cells. Split the file."
        )
    return Sheet("", _rows(text, mark, source, strict=True))


def _rows(text: str, mark: str, source: str, *, strict: bool) -> Rows:
    # The extra line is a row of its own unless a quote is left open, which would swallow the ships after it.
    reader = csv.reader(io.StringIO(f"{text}\n\n"), delimiter=mark, skipinitialspace=True)
    rows: Rows = []
    try:
        rows.extend(reader)
    except csv.Error:
        rows.append(["unfinished"])
    if strict and rows[-1]:
        raise InputError(
            f'{source}, row {len(rows)}: a quote (") is never closed, or a cell is far too long.'
        )
    return rows


def _ways(sheet: Sheet, either: bool = True) -> list[Sheet]:
    """As it stands and, since some people give each ship a column, on its side."""
    if not either or len(sheet.rows) * max(map(len, sheet.rows), default=0) > MAX_CELLS:
        return [_unmerged(sheet)]
    turned = [list(column) for column in zip_longest(*sheet.rows, fillvalue="")]
    merged = [(left, top, right, bottom) for top, left, bottom, right in sheet.merged]
    return [_unmerged(sheet), _unmerged(Sheet(sheet.name, turned, merged, on_its_side=True))]


def _unmerged(sheet: Sheet) -> Sheet:
    """A merged cell counts for each of its rows, but a row with nothing of its own is no further row."""
    if not sheet.merged:
        return sheet
    rows, in_use = [list(row) for row in sheet.rows], [any(row) for row in sheet.rows]
    for top, left, bottom, _ in sheet.merged:
        for row in range(top + 1, min(bottom + 1, len(rows))):
            if in_use[row] and left < len(rows[top]):
                rows[row] += [""] * (left + 1 - len(rows[row]))
                rows[row][left] = rows[top][left]
    return Sheet(sheet.name, rows, on_its_side=sheet.on_its_side)


def _heading(sheet: Sheet, words: Vocabulary, *, strict: bool = False) -> tuple[int, int]:
    """How many headings the likeliest row has, and which row it is."""
    best = (0, 0)
    for index, row in islice(((i, row) for i, row in enumerate(sheet.rows) if any(row)), _HEADING_WITHIN):
        cells = [cell for cell in row[:500] if cell.strip()]
        known = {cell for cell in cells if _spelled(cell, words)}
        if len(known) > max(best[0], 1) and (not strict or (len(known) > 2 and 2 * len(known) > len(cells))):
            best = (len(known), index)
    return best


def _spelled(heading: str, words: Vocabulary) -> tuple[str, int | None] | None:
    """The label in a heading such as `Length (m)` or `Weapon 2 damage`, and the number."""
    if len(heading) > 60:
        return None
    for text in (heading, re.sub(r"\([^()0-9]*\)|\[[^\[\]]*\]|[()?]", "", heading)):
        if (label := label_key(text)) in words.known:
            return label, None
    numbered = _NUMBERED.fullmatch(label)
    if numbered and (label := numbered[1] + numbered[3]) in words.known:
        of_item = label in words.heads or label in words.prefixed
        if of_item or any(label in shape.labels for shape in words.lists.values()):
            return label, int(numbered[2])
    return None


def _columns(headings: list[str], words: Vocabulary) -> dict[int, _Column]:
    columns: dict[int, _Column] = {}
    seen = Counter[tuple[str, str]]()
    last = _Column("", "")
    for index, heading in enumerate(headings):
        label, number = _spelled(heading, words) or ("", None)
        owner = next((key for key, shape in words.lists.items() if label in shape.labels), None)
        key = words.ship.labels.get(label, "")
        if label in words.heads:
            owner, key = words.heads[label], words.lists[words.heads[label]].head
        elif key and number is None and not (owner and seen["", key]):
            owner, key = "", words.game.following.get((last.key, key), key) if seen["", key] else key
        elif label in words.prefixed:
            owner, key = words.prefixed[label]
        elif owner:
            key = words.lists[owner].labels[label]
        else:
            continue
        seen[owner, key] += 1
        columns[index] = last = _Column(owner, key, (number or seen[owner, key]) if owner else 0)
    # A sheet may keep notes of its own beside the description. They are listed as not understood.
    described = [index for index, column in columns.items() if column == _DESCRIPTION]
    for index in sorted(described, key=lambda index: label_key(headings[index]) != _DESCRIPTION.key)[1:]:
        del columns[index]
    return columns


def read_sheet(sheet: Sheet, words: Vocabulary, source: str) -> list[Reading] | None:
    """None if it has no row of headings. The first reading is no ship, and holds what belongs to none."""
    (score, top), sheet = max(
        ((_heading(each, words), each) for each in _ways(sheet)), key=lambda way: way[0][0]
    )
    if not score:
        return None
    headings = [" ".join(cell.split()) for cell in sheet.rows[top]]
    labels = {label_key(heading) for heading in headings}
    slips = {
        heading: meant
        for heading in headings[:500]
        if not _spelled(heading, words) and (meant := words.meant(heading)) and label_key(meant) not in labels
    }
    columns = _columns([slips.get(heading, heading) for heading in headings], words)
    if _NAME not in columns.values():
        raise NoNamesError(f'{source}, {sheet.row(top)}: no column is headed "Name".')
    readings = [Reading(sheet.row(top))]
    strays: dict[int, Given] = {}
    for index, row in enumerate(sheet.rows):
        cells = {column: text for column, text in enumerate(row) if text.strip()}
        if not re.search(r"\w", "".join(cells.values())) or row == sheet.rows[top]:
            continue
        ship = Reading(sheet.row(index))
        if index > top:
            headed = {at: text for at, text in cells.items() if at in columns}
            _fill(ship, headed, columns, headings, sheet, index, words)
        lone = len(cells) == 1 and not ship.items
        if lone or not (ship.given or ship.items or ship.errors) or _TOTAL.fullmatch(ship.text("name")):
            if not re.fullmatch("sep=.?", row[0]):
                readings[0].unread.append(Given("", ", ".join(cells.values()), sheet.row(index)))
            continue
        for column in cells.keys() - columns.keys():
            if column >= len(headings):
                cause = (
                    "this row is longer than the headings. Put quotes round a value that holds the separator."
                )
                ship.errors.append(f"{sheet.cell(index, column)}: {cause}")
            elif column not in strays:
                heading = headings[column]
                text = f"the column {quoted(heading)}" if heading else "a column with no heading"
                strays[column] = Given("", text, sheet.cell(top, column))
        if not (len(readings) > 1 and _continues(readings[-1], ship)):
            if "name" not in ship.given:
                ship.given["name"] = Given("Name", "", ship.where, flaw="this ship has no name.")
            ship.notes += [f"{quoted(typed)} was read as {meant}." for typed, meant in slips.items()]
            readings.append(ship)
            check_ship_count(len(readings) - 1, source)
    readings[0].unread += [strays[column] for column in sorted(strays)]
    return readings


def _fill(
    ship: Reading,
    cells: dict[int, str],
    columns: dict[int, _Column],
    headings: list[str],
    sheet: Sheet,
    row: int,
    words: Vocabulary,
) -> None:
    items: dict[tuple[str, int], Reading] = {}
    for index, text in cells.items():
        column = columns[index]
        slot = (words.lists[column.owner] if column.owner else words.ship).slots.get(column.key)
        text = unguarded(text)
        if column.owner and column.key == words.lists[column.owner].head:
            text = text.strip().replace("\n", "; ")
        value = given(headings[index], text, sheet.cell(row, index), prose=bool(slot and slot.prose))
        if not value.literal and re.fullmatch("-+", plain_signs(value.text)):
            continue
        reading = (
            items.setdefault((column.owner, column.number), Reading(value.where)) if column.owner else ship
        )
        if text == NO_STORED_VALUE:
            value.flaw = "this formula has no stored value. Recalculate the sheet and save it again."
        elif _ERROR.fullmatch(text):
            value.flaw = f"the cell holds an error, {quoted(text)}."
        reading.given.setdefault(column.key, value).give_again(value)
    for (owner, _), item in sorted(items.items(), key=lambda each: each[0]):
        ship.items.setdefault(owner, []).append(item)


def _continues(ship: Reading, row: Reading) -> bool:
    """Adds a row's weapons to the ship above, if its other cells are empty or say the same again."""
    for key, each in row.given.items():
        if key not in ship.given or fold(ship.given[key].text) != fold(each.text):
            return False
    for key, items in row.items.items():
        earlier = [item.name for item in ship.items.setdefault(key, [])[-20:]]
        if len(row.given) > 1 and all(item.name in earlier for item in items):
            ship.notes.append(f"Its {row.where} repeats an earlier one, and was read as more {key}.")
        ship.items[key] += items
    ship.errors += row.errors
    return bool(row.items)
