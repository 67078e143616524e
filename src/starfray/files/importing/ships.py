"""The one way in for a pasted or uploaded file of ships, whatever its format."""

import re
from pathlib import PurePath

from msgspec import DecodeError, json
from msgspec.structs import replace

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.engine.stat_blocks import Given, Reading
from starfray.errors import InputError
from starfray.files.documents import MAX_FILE_BYTES, Document, parse_bytes, text_of
from starfray.files.headers import rules_of
from starfray.files.importing.blocks import read_blocks
from starfray.files.importing.filling import Fill
from starfray.files.importing.finishing import finish
from starfray.files.importing.results import Failed, Found, Imported, Unread, check_ship_count
from starfray.files.importing.sheets import NoNamesError, delimited, read_sheet
from starfray.files.importing.vocabulary import Vocabulary, vocabulary
from starfray.files.reading import entry_of, read
from starfray.files.ship_files import ShipFile
from starfray.text import find, fold, listed, quoted

HELP_SHEET = "How to fill it in"
_MOST_UNREAD = 200
_TOML = re.compile(r"""^[ \t]*+(?:\[\[ *+designs *+\]\]|designs *+= *+\[)""", re.MULTILINE | re.IGNORECASE)
_JSON = re.compile(r'\s*+(?:\[\s*+)*+\{\s*+["}]')
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def import_ships(
    content: bytes | str, file_name: str, rules: AnyRuleSet, fills: list[Fill] | None = None
) -> Imported:
    """Reads stat blocks, a spreadsheet or a ship file, and saves nothing.

    `file_name` is for messages, and its ending is a hint. A ship that lacks a required value goes to
    `failed`, unless `fills` has it. Raises InputError if the file is past a limit, or holds no ship.
    """
    source = quoted(file_name)[1:-1] if not file_name.isprintable() else file_name or "pasted text"
    data = content[: MAX_FILE_BYTES + 1]
    data = data if isinstance(data, bytes) else data.encode("utf-8-sig", "replace")
    ending = PurePath(file_name).suffix.lower()
    words = vocabulary(rules)
    if data.startswith(_WORKBOOKS) and len(data) <= MAX_FILE_BYTES:
        result = finish(_workbook(data, words, source), words, source, fills)
    else:
        text = text_of(data, source)
        if ending == ".json" or _JSON.match(text):
            result = _ship_file(_from_json(text, rules, source), rules)
        elif ending == ".toml" or _TOML.search(text):
            result = _ship_file(parse_bytes(data, source), rules)
        else:
            sheet = delimited(text, words, source, expected=ending in (".csv", ".tsv"))
            readings = (sheet and read_sheet(sheet, words, source)) or read_blocks(text, words, source)
            result = finish(readings, words, source, fills)
    if not (result.found or result.failed):
        titles = listed(slot.title for slot in words.ship.slots.values() if slot.required)
        raise InputError(
            f"{source}: no ship for {rules.id} was found. A stat block has lines such as"
            f' "Name: Kestrel", and a spreadsheet has headings with ships below. A ship needs {titles}.'
        )
    if (more := len(result.unread) - _MOST_UNREAD) > 0:
        result.unread[_MOST_UNREAD:] = [Unread(result.unread[_MOST_UNREAD].where, f"and {more:,} more")]
    return replace(result, found=_named_apart(result.found))


def with_implied(rules: AnyRuleSet, design: Design) -> Design:
    """For a preview: the design, with what its game's rules imply in place of what it leaves out."""
    return vocabulary(rules).game.implied(design)


def _workbook(content: bytes, words: Vocabulary, source: str) -> list[Reading]:
    from starfray.files.importing.workbooks import read_workbook

    sheets, hidden = read_workbook(content, source)
    others = Reading("", unread=[Given("", "a hidden sheet", f"sheet {quoted(name)}") for name in hidden])
    readings, refusals = [], []
    for sheet in (each for each in sheets if each.name != HELP_SHEET and each.rows):
        try:
            found = read_sheet(sheet, words, source)
        except NoNamesError as error:
            found = None
            refusals.append(error)
        if found is None:
            others.unread.append(
                Given("", "a sheet without headings for ships", f"sheet {quoted(sheet.name)}")
            )
        readings += found or []
        check_ship_count(sum(bool(each.given) for each in readings), source)
    if refusals and not readings:
        raise refusals[0]
    return [*readings, others]


def _from_json(text: str, rules: AnyRuleSet, source: str) -> Document:
    """What `import --format json` prints, or one design out of it."""
    try:
        data = json.decode(text)
    except (DecodeError, RecursionError) as error:
        raise InputError(f"{source}: this JSON can't be read: {error}.") from None
    designs = data if isinstance(data, list) else [data]
    keys = {key for each in designs if isinstance(each, dict) for key in each}
    fields = {*rules.design_type.__struct_encode_fields__}
    if "name" not in keys or len(keys & fields) <= max(1, 3 * len(keys - fields)):
        raise InputError(
            f"{source}: this is JSON, but not Starfray's own list of {rules.id} designs, which is the only"
            " JSON that can be imported. Use the ship's stat block, or a spreadsheet."
        )
    return Document(source, {"designs": designs})


def _ship_file(document: Document, rules: AnyRuleSet) -> Imported:
    """A scenario's designs are taken too."""
    source = document.source
    if find("rules", document.data) is None:
        document.data["rules"] = rules.id
    if (other := rules_of(document)) is not rules:
        raise InputError(f"{source}: these ships are for {other.id}, not {rules.id}.")
    key, entries = entry_of(document.data, "designs")
    entries = entries if isinstance(entries, list) else [] if entries is None else [entries]
    check_ship_count(len(entries), source)
    strays = [each for each in document.data if not find(each, ShipFile.__struct_fields__)]
    result = Imported(unread=[Unread("outside the designs", quoted(each)[1:-1]) for each in strays])
    for index, data in enumerate(entries):
        # Finding a fault's line means reading the whole file again, so only the first few get one.
        placed = document if len(result.failed) < 10 else replace(document, text="")
        try:
            with placed.blamed():
                result.found.append(
                    Found(read(data, rules.design_type, (key, index)), f"design #{index + 1}", [], index + 1)
                )
        except InputError as error:
            name = entry_of(data, "name")[1] if isinstance(data, dict) else None
            result.failed.append(Failed(name[:80] if isinstance(name, str) else "", str(error)))
    return result


def _named_apart(found: list[Found]) -> list[Found]:
    """There is one design of each name. A repeat is dropped and a namesake numbered, with a note."""
    taken = {fold(each.design.name) for each in found}
    kept: dict[str, Found] = {}
    number = 1
    for each in found:
        name = each.design.name
        first = kept.setdefault(fold(name), each)
        if first is not each and first.design == each.design:
            first.notes.append(f"It is given again at {each.where}, and is imported once.")
        elif first is not each:
            while fold(new := f"{name[:70]} ({(number := number + 1)})") in taken:
                pass
            note = f"It was renamed, as the ship at {first.where} is also called {quoted(name)}."
            kept[fold(new)] = replace(each, design=replace(each.design, name=new), notes=[*each.notes, note])
    return list(kept.values())
