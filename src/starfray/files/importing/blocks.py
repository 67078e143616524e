"""Labelled values and loose lines, sorted into ships and their weapons."""

import re
from itertools import pairwise

from starfray.engine.stat_blocks import NOTHING, Given, Reading
from starfray.files.importing.lines import Token, tokens
from starfray.files.importing.results import check_ship_count
from starfray.files.importing.values import DICE, choice_in, given
from starfray.files.importing.vocabulary import Shape, Vocabulary, choices, label_key
from starfray.text import quoted

_Role = tuple[str, str]
"""The list that a value belongs to, or nothing for the ship, and its key there."""
_LOOSE: _Role = ("", "")
_UNUSED: _Role = ("", "unused label")
_NAME: _Role = ("", "name")
_HEAD = "first label"
_BRACKETED = re.compile(r"(.{0,90}?) ?\(([^()]{1,30})\)")


def read_blocks(text: str, words: Vocabulary, source: str) -> list[Reading]:
    found = _labelled(tokens(text, words, source), words)
    _name_items(found, words)
    roles = _roles(found, words)
    starts = _starts(found, roles, source)
    ends = [*starts[1:], len(found)]
    return [_reading(found[a:b], roles[a:b], words) for a, b in zip(starts, ends, strict=True) if a < b]


def _labelled(found: list[Token], words: Vocabulary) -> list[Token]:
    """Gives labels to the loose lines that explain themselves: `(Tiny)`, and weapons with their dice."""
    result: list[Token] = []
    head = ""
    for token in found:
        last = result[-1] if result else Token("", "", 0)
        if token.label:
            label = label_key(token.label)
            head = token.label if label in words.heads else "" if label in words.ship.labels else head
        elif label_key(heading := words.meant(token.text[:40]) or token.text[:40]) in words.heads:
            token.label = head = heading
            token.text = ""
        elif head and len(token.text) < 500 and words.game.is_item(token.text):
            token.label = head
        elif head and len(token.text) < 500 and (dice := DICE.search(token.text)):
            named = last.label == head and not DICE.search(last.text[:500])
            if dice.start() == 0 and (named or not last.label):
                last.label, last.text = head, f"{last.text} {token.text}".strip()
                continue
            token.label = head
        elif (bracketed := _BRACKETED.fullmatch(token.text)) and (
            title := _choice_title(bracketed[2], words)
        ):
            if bracketed[1]:
                result.append(Token("Name", bracketed[1], token.line, token.apart))
            elif _is_title(last):
                last.label = "Name"
            token, head = Token(title, bracketed[2], token.line), ""
        result.append(token)
    return result


def _name_items(found: list[Token], words: Vocabulary) -> None:
    """A loose line directly above `Fire Arc` or the like names a weapon, unless one is waiting for that."""
    waiting: set[str] = set()
    for before, token in pairwise(found):
        if (head := label_key(before.label)) in words.heads:
            waiting = {*words.lists[words.heads[head]].labels.values()} if before.text else set()
        label = label_key(token.label)
        shape = next((each for each in words.lists.values() if label in each.labels), None)
        if shape and label not in words.ship.labels and label not in words.heads:
            if (
                shape.labels[label] not in (*waiting, shape.head)
                and _is_title(before)
                and before is not found[0]
            ):
                before.label, waiting = shape.title, {*shape.labels.values()}
            waiting.discard(shape.labels[label])


def _choice_title(word: str, words: Vocabulary) -> str | None:
    slots = (slot for slot in words.ship.slots.values() if slot.required)
    return next((slot.title for slot in slots if choice_in(choices(slot.kind), word, slot)), None)


def _is_title(token: Token) -> bool:
    text = token.text
    return not token.label and 0 < len(text) <= 80 and text.count(" ") < 9 and text[-1] not in ".!?:,"


def _roles(found: list[Token], words: Vocabulary) -> list[_Role]:
    """A label that both the ship and its weapons have is the weapon's, if one is open and still lacks it.

    One that a weapon has no field for, such as its crew, is the ship's until the ship has its own.
    """
    roles: list[_Role] = []
    open_list, filled, of_ship = "", set[str](), set[str]()
    for token in found:
        label = label_key(token.label)
        inner = words.lists[open_list].labels.get(label) if open_list else None
        if (own := words.ship.labels.get(label)) and inner and inner not in words.lists[open_list].slots:
            inner = inner if own in of_ship else None
        if label in words.heads:
            role = (words.heads[label], _HEAD)
            open_list, filled = role[0], {words.lists[role[0]].head, "name"} if token.text else set()
        elif inner and not (label in words.ship.labels and (inner in filled or token.apart)):
            role = (open_list, inner)
        elif label in words.ship.labels:
            key, before = words.ship.labels[label], roles[-1][1] if roles else ""
            role, open_list = ("", words.game.following.get((before, key), key)), ""
            of_ship = {key} if key in of_ship else of_ship | {key}
        elif label in words.prefixed:
            role = words.prefixed[label]
        elif owner := next((key for key, shape in words.lists.items() if label in shape.labels), None):
            role = (owner, words.lists[owner].labels[label])
        else:
            role = _UNUSED if label in words.unused else _LOOSE
        filled.add(role[1])
        roles.append(role)
    return roles


def _starts(found: list[Token], roles: list[_Role], source: str) -> list[int]:
    """A ship ends where a label comes round again: at the last name, title or gap before that."""
    starts = [0]
    seen: dict[_Role, int] = {}
    gap = 0
    for index, (token, role) in enumerate(zip(found, roles, strict=True)):
        if _is_title(token) or (token.apart and not role[0] and role != _LOOSE):
            gap = index
        if role[0] or role in (_LOOSE, _UNUSED):
            continue
        titled = role == _NAME and len(seen) > 2 and _is_title(found[starts[-1]])
        if (role == _NAME and role in seen) or titled or gap > seen.get(role, index):
            start = index if role == _NAME else gap
            seen = {each: at for each, at in seen.items() if at >= start}
            while start > starts[-1] + 1 and not found[start - 1].label:
                start -= 1
            starts.append(start)
            check_ship_count(len(starts), source)
        seen[role] = index
    return starts


def _reading(found: list[Token], roles: list[_Role], words: Vocabulary) -> Reading:
    title = None if _NAME in roles else _title(found, roles, words.game.subtitle)
    first = title or next(
        (token for token, role in zip(found, roles, strict=True) if role != _LOOSE), found[0]
    )
    ship = Reading(f"line {first.line}")
    for token, (owner, key) in zip(found, roles, strict=True):
        shape = words.lists[owner] if owner else words.ship
        prose = key in shape.slots and shape.slots[key].prose
        text = token.text if prose else token.text.strip(" ;|,\t").removesuffix("/")
        value = given(token.label, text, f"line {token.line}", prose=prose)
        if token.doubtful:
            typed = quoted(f"{token.label}-{value.text}")
            ship.notes.append(
                f"The dash in {typed} wasn't taken for a minus. For one, put a colon before it."
            )
        if token.misspelt:
            ship.notes.append(f"{quoted(token.misspelt)} was read as {token.label}.")
        if token is title:
            ship.given["name"] = Given("Name", value.text, value.where, value.literal)
        elif (owner, key) == _LOOSE:
            ship.unread.append(value)
        elif (owner, key) == _UNUSED:
            ship.unused.append(f"{value.label} {value.text}")
        elif owner:
            _add_to_item(ship.items.setdefault(owner, []), shape, key, value, ship)
        else:
            _add(ship, key, value, ship)
    return ship


def _title(found: list[Token], roles: list[_Role], subtitle: str) -> Token | None:
    """The first likely line in the last paragraph that has one, above the ship's first value."""
    title, fresh = None, True
    for token, role in zip(found, roles, strict=True):
        if role != _LOOSE:
            return title
        fresh = fresh or token.apart or bool(token.label)
        if fresh and _is_title(token) and not (title and re.fullmatch(subtitle, token.text, re.IGNORECASE)):
            title, fresh = token, False
    return None


def _add_to_item(items: list[Reading], shape: Shape, key: str, value: Given, ship: Reading) -> None:
    if key == _HEAD:
        if NOTHING.fullmatch(value.text) and not value.literal:
            return
        items.append(Reading(value.where))
        if shape.head not in shape.slots:
            ship.skip(value, value.text)
            return
        key = shape.head
    elif not items or (key == shape.head and key in items[-1].given):
        items.append(Reading(value.where))
    _add(items[-1], key, value, ship)


def _add(reading: Reading, key: str, value: Given, ship: Reading) -> None:
    if not (value.text or value.literal):
        return
    known = reading.given.setdefault(key, value)
    if key == "description" and label_key(known.label) != label_key(value.label):
        ship.unread.append(value)
    else:
        known.give_again(value)
