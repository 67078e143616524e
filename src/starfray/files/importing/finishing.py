"""A reading made into a design, with a note for whatever had to be assumed."""

import re
from typing import Any

from starfray.engine.scenario import Design
from starfray.engine.stat_blocks import DETAILS, Given, Reading
from starfray.errors import InputError
from starfray.files.importing.fields import Fields
from starfray.files.importing.filling import Fill, Filling
from starfray.files.importing.items import copies, read_details, split_phrase, split_phrases
from starfray.files.importing.results import MAX_ITEMS, Failed, Found, Imported, Unread, Wanted
from starfray.files.importing.values import plain_signs
from starfray.files.importing.vocabulary import Shape, Vocabulary
from starfray.text import quoted

_LONGEST_VALUE = 500
_DICE_CODE = re.compile(r"\b[0-9]{1,2}D(?:\+[12])?(?![\w%]| [0-9])")


def finish(
    readings: list[Reading], words: Vocabulary, source: str, fills: list[Fill] | None = None
) -> Imported:
    result, filling = Imported(), Filling(fills or [], words)
    items = number = 0
    for ship in readings:
        if ship.given or ship.items:
            foreign, number, wanted = _foreign(ship, words), number + 1, list[Wanted]()
            filling.turn_to(number, ship.name)
            try:
                design, count = _design(ship, words, filling, wanted)
            except InputError as error:
                if foreign:
                    result.failed.append(Failed(ship.name[:80], f"{source}, {ship.where}: {foreign}", number))
                    continue
                result.failed.append(Failed(ship.name[:80], f"{source}, {error}", number, _once(wanted)))
            else:
                result.found.append(Found(design, ship.where, _once(ship.notes), number, _once(wanted)))
                items += count
            if items > MAX_ITEMS:
                raise InputError(f"{source}: the limit is {MAX_ITEMS:,} weapons at a time. Split the file.")
        result.unread.extend(_once([_unread(each, ship) for each in ship.unread]))
    for name, label, text in filling.unused:
        fill = quoted(f"{name}: {label}={text}" if name else f"{label}={text}")[1:-1]
        result.unread.append(Unread("filled in", f"{fill}, which no ship lacks"))
    return result


def _once(things: list[Any]) -> list[Any]:
    return list(dict.fromkeys(things))


def _unread(value: Given, ship: Reading) -> Unread:
    text = f"{value.label}: {value.text}".strip() if value.label else value.text
    return Unread(value.where, quoted(text)[1:-1], ship.name[:80] if value.label else "")


def _foreign(ship: Reading, words: Vocabulary) -> str:
    """Why a block is for another game, if it looks so. Only a block that fails is told."""
    values = [*ship.given.values(), *ship.unread][:100]
    for pattern, game in words.game.other_games.items():
        if any(re.search(pattern, f"{each.label} {each.text[:_LONGEST_VALUE]}") for each in values):
            return f"this block is for another game, {game}, whose numbers are on another scale."
    codes = [found[0] for each in values if (found := _DICE_CODE.match(each.text))]
    if len(codes) < 2:
        return ""
    lacks = words.game.essentials or "plain numbers"
    return f"this block has dice codes, such as {codes[0]}, and no {lacks}, so it is for another game."


def _design(ship: Reading, words: Vocabulary, filling: Filling, wanted: list[Wanted]) -> tuple[Design, int]:
    """Also how many items it has. What could be filled in is added to `wanted`, even if it fails."""
    if ship.errors:
        raise InputError(ship.errors[0])
    _prepare(ship, words)
    # What a game reads into a block, such as the crew's stations, may depend on these.
    for key, slot in words.ship.slots.items():
        if slot.required and key not in ship.given and (filled := filling.value(slot.title)):
            ship.given[key] = filled
            ship.notes.append(f"{slot.title} was filled in as {quoted(filled.text)}.")
    words.game.interpret(ship)
    if "name" not in ship.given:
        ship.given["name"] = Given("Name", "Unnamed ship", ship.where)
        ship.notes.append("It has no name. Put one on a line above its numbers.")
    fields = Fields(ship, words.ship, of_item=False)
    faults = fields.read({*words.game.needs("", ship)}, filling)
    wanted += fields.wanted
    lists = {key: _entries(ship, key, words, filling, wanted) for key in ship.items}
    if faults:
        raise InputError(faults)
    design = fields.checked(lists)[1]
    fields.note_the_usual()
    armament = [key for key, shape in words.lists.items() if shape.dice_key() or len(words.lists) == 1]
    ship.notes += [f"No {key.replace('_', ' ')} are given." for key in armament if key not in ship.items]
    if unused := _once(ship.unused):
        more = f"; and {len(unused) - 30:,} more" if unused[30:] else ""
        ship.notes.append(f"This game has no use for: {'; '.join(each[:80] for each in unused[:30])}{more}.")
    return design, sum(map(len, lists.values()))


def _entries(ship: Reading, key: str, words: Vocabulary, filling: Filling, wanted: list[Wanted]) -> list[Any]:
    """An item that lacks what it can't do without is left out."""
    shape, entries = words.lists[key], list[Any]()
    for item in ship.items[key]:
        read_details(item, shape, words)
        times = copies(item, shape)
        words.game.interpret_item(key, item)
        fields = Fields(item, shape, of_item=True)
        try:
            if faults := fields.read({*words.game.needs(key, item)}, filling):
                raise InputError(faults)
            entries += [fields.checked({})[0]] * times
        except InputError as error:
            ship.notes.append(f"{error} So {fields.who} is left out.")
            wanted += fields.wanted
        else:
            fields.note_the_usual()
            ship.notes += item.notes
        if len(entries) > shape.most:
            raise InputError(f"{item.where}, {shape.title}: a ship can have at most {shape.most:,}.")
        ship.unread += item.unread
        ship.unused += item.unused
    return entries


def _prepare(ship: Reading, words: Vocabulary) -> None:
    _tidy(ship, words.ship)
    for key, items in ship.items.items():
        for item in items:
            _tidy(item, words.lists[key])
        ship.items[key] = split_phrases(items, words.lists[key])
    for key in [key for key in ship.given if key.endswith(".name")]:
        if dice := words.ship.dice_key(key.removesuffix("name")):
            split_phrase(ship, key, dice)
            if details := ship.given.pop(DETAILS, None):
                ship.skip(details, details.text)


def _tidy(reading: Reading, shape: Shape) -> None:
    for key, each in list(reading.given.items()):
        slot = shape.slots.get(key)
        if len(each.text) > _LONGEST_VALUE and not (each.literal or (slot and slot.prose)):
            each.flaw = f"this is {len(each.text):,} characters long; the limit is {_LONGEST_VALUE}."
            each.text = each.text[:_LONGEST_VALUE]
        if not (slot and slot.is_text):
            each.text = plain_signs(each.text)
        if each.flaw and not slot:
            reading.notes.append(f"{reading.given.pop(key).fault(each.flaw)} So the usual applies.")
