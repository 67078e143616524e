"""A draft made into a design, with a note for whatever had to be assumed."""

import re
from typing import Any

from starfray.engine.scenario import Design
from starfray.engine.stat_blocks import DETAILS, Draft, Given
from starfray.errors import InputError
from starfray.files.importing.items import copies, read_details, split_phrase, split_phrases
from starfray.files.importing.results import MAX_ITEMS, Failed, Found, Imported, Unread
from starfray.files.importing.values import plain_signs, value_of
from starfray.files.importing.vocabulary import Shape, Slot, Vocabulary
from starfray.files.reading import Fault, Place, read
from starfray.files.writing import plain
from starfray.text import listed, quoted

_LONGEST_VALUE = 500
_DICE_CODE = re.compile(r"\b[0-9]{1,2}D(?:\+[12])?(?![\w%]| [0-9])")


def finish(drafts: list[Draft], words: Vocabulary, source: str) -> Imported:
    result = Imported()
    items = 0
    for ship in drafts:
        if ship.given or ship.items:
            foreign = _foreign(ship, words)
            try:
                design, count = _design(ship, words)
            except InputError as error:
                where = f"{source}, {ship.where}"
                message = f"{where}: {foreign}" if foreign else f"{source}, {error}"
                result.failed.append(Failed(ship.name[:80], message))
            else:
                result.found.append(Found(design, ship.where, list(dict.fromkeys(ship.notes))))
                if (items := items + count) > MAX_ITEMS:
                    raise InputError(
                        f"{source}: the limit is {MAX_ITEMS:,} weapons at a time. Split the file."
                    )
        for each in ship.unread:
            text = f"{each.label}: {each.text}".strip() if each.label else each.text
            result.unread.append(Unread(each.where, quoted(text)[1:-1], ship.name[:80] if each.label else ""))
    return result


def _foreign(ship: Draft, words: Vocabulary) -> str:
    """Why a block is for another game, if it looks so. Only a block that fails is told."""
    values = [*ship.given.values(), *ship.unread]
    codes = [found[0] for each in values[:100] if (found := _DICE_CODE.match(each.text))]
    if len(codes) < 2:
        return ""
    lacks = words.game.essentials or "plain numbers"
    return f"this block has dice codes, such as {codes[0]}, and no {lacks}, so it is for another game."


def _design(ship: Draft, words: Vocabulary) -> tuple[Design, int]:
    if ship.errors:
        raise InputError(ship.errors[0])
    _prepare(ship, words)
    words.game.interpret(ship)
    if "name" not in ship.given:
        ship.given["name"] = Given("Name", "Unnamed ship", ship.where)
        ship.notes.append("It has no name. Put one on a line above its numbers.")
    places: dict[Place, Given] = {}
    data = _data(ship, words.ship, (), places)
    count = 0
    for key, items in ship.items.items():
        shape, entries = words.lists[key], list[dict[str, Any]]()
        for item in items:
            read_details(item, shape, words)
            times = copies(item, shape)
            words.game.interpret_item(key, item)
            place: Place = (*key.split("."), len(entries))
            places[place] = Given(shape.title, item.name, item.where)
            entries += [_data(item, shape, place, places)] * times
            if len(entries) > shape.most:
                raise places[place].fault(f"a ship can have at most {shape.most:,}.")
            ship.notes += item.notes
            ship.unread += item.unread
            ship.unused += item.unused
        _nest(data, key, entries)
        count += len(entries)
    armament = [key for key, shape in words.lists.items() if shape.dice_key() or len(words.lists) == 1]
    ship.notes += [f"No {key.replace('_', ' ')} are given." for key in armament if key not in ship.items]
    if ship.unused:
        ship.notes.append(f"This game has no use for: {'; '.join(each[:80] for each in ship.unused[:30])}.")
    try:
        return read(data, words.rules.design_type), count
    except Fault as fault:
        ends = range(len(fault.place), 0, -1)
        blamed = next((places[fault.place[:end]] for end in ends if fault.place[:end] in places), None)
        raise (blamed or Given(quoted(ship.name), "", ship.where)).fault(fault.cause) from None


def _prepare(ship: Draft, words: Vocabulary) -> None:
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


def _tidy(draft: Draft, shape: Shape) -> None:
    for key, each in draft.given.items():
        slot = shape.slots.get(key)
        if len(each.text) > _LONGEST_VALUE and not (each.literal or (slot and slot.prose)):
            raise each.fault(f"this is {len(each.text):,} characters long; the limit is {_LONGEST_VALUE}.")
        if not (slot and slot.is_text):
            each.text = plain_signs(each.text)


def _data(draft: Draft, shape: Shape, place: Place, places: dict[Place, Given]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    missing, usual = [], []
    for key, slot in shape.slots.items():
        source = draft.given.get(key)
        value = None if source is None else value_of(slot, source, draft)
        if source is not None and value is not None:
            _nest(data, key, value)
            places[(*place, *key.split("."))] = source
        elif slot.required:
            missing.append(slot.title)
        elif slot.default not in (None, "") or not (place or slot.is_text or "." in key):
            # That there is one of a weapon goes without saying.
            usual += [] if place and slot.default == 1 else [slot]
    draft.unread += [each for key, each in draft.given.items() if key not in shape.slots]
    who = quoted(draft.given[shape.head].text) if shape.head in draft.given else f"this {shape.title.lower()}"
    if missing:
        raise InputError(f"{draft.where}, {who}: {listed(missing)} {'are' if missing[1:] else 'is'} missing.")
    if usual:
        whose = f" for {who}" if place else ""
        draft.notes.append(f"Not given{whose}, so the usual applies: {', '.join(map(_usual, usual))}.")
    return data


def _usual(slot: Slot) -> str:
    value = plain(slot.default)
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, list | dict):
        value = ", ".join(map(str, value)) or "none"
    return slot.title if value is None else f"{slot.title} ({value})"


def _nest(data: dict[str, Any], key: str, value: Any) -> None:
    *outer, last = key.split(".")
    for part in outer:
        data = data.setdefault(part, {})
    data[last] = value
