"""Weapons and other list items that are written in a phrase, such as `2 x tail gun 2d8, behind, reach 2`."""

import re

from msgspec.structs import replace

from starfray.engine.stat_blocks import AMOUNT, COUNT, DETAILS, NOTHING, Given, Reading, amount
from starfray.files.importing.lines import bare_pair
from starfray.files.importing.values import DICE, choice_in, plain_signs
from starfray.files.importing.vocabulary import Shape, Vocabulary, choices, label_key
from starfray.text import quoted

_PIECES = re.compile(r"[,;](?![^()]{0,100}\))")
_COUNTED = re.compile(
    rf"(?:([0-9]{{1,6}}) ?[x×] |({AMOUNT}) (?![cm]m\b|inch|pound))(?P<after>.+)"
    r"|(?P<before>.+?) (?:[x×] ?([0-9]{1,6})|\([x×]?([0-9]{1,6})\))",
    re.IGNORECASE | re.ASCII,
)


def split_phrases(items: list[Reading], shape: Shape) -> list[Reading]:
    """One item for each phrase, with its name, dice and details apart. An empty heading is no item."""
    dice, head = shape.dice_key(), shape.head
    result = []
    for item in items:
        text = item.text(head)
        if not item.given or (NOTHING.fullmatch(plain_signs(text)) and len(item.given) == 1):
            continue
        if dice is None and text and len(item.given) == 1:
            source = item.given[head]
            for phrase in filter(None, map(str.strip, _PIECES.split(text))):
                name, _, details = phrase.partition("(")
                result.append(
                    Reading(item.where, {head: replace(source, text=name.strip())}, notes=[*item.notes])
                )
                result[-1].put(DETAILS, re.sub(r"^([0-9]+)\)", r"count \1", details), source)
        elif dice and dice not in item.given and DICE.search(text.replace("(", " ")):
            for phrase in _phrases(text):
                given = item.given | {head: replace(item.given[head], text=phrase)}
                result.append(Reading(item.where, given, notes=[*item.notes]))
                split_phrase(result[-1], head, dice)
        else:
            result.append(item)
    return result


def _phrases(text: str) -> list[str]:
    phrases: list[list[str]] = [[]]
    for piece in map(str.strip, _PIECES.split(text)):
        has_dice = DICE.search(piece.replace("(", " "))
        if has_dice and any(DICE.search(each.replace("(", " ")) for each in phrases[-1]):
            named_before = has_dice.start() == 0 and len(phrases[-1]) > 1
            phrases.append([phrases[-1].pop()] if named_before else [])
        phrases[-1].append(piece)
    return [", ".join(phrase) for phrase in phrases]


def split_phrase(reading: Reading, name_key: str, dice_key: str) -> None:
    text = reading.text(name_key)
    found = DICE.search(text) or DICE.search(text.replace("(", " "))
    if found and dice_key not in reading.given:
        source, rest = reading.given[name_key], text[found.end() :]
        name = re.sub(r"(?i)\b(damage|dmg)$", "", text[: found.start()].rstrip(" :")).rstrip(" ,:-–—(")
        reading.put(name_key, name, source)
        reading.put(dice_key, found[0], source)
        if rest.count(")") > rest.count("("):
            rest = rest.replace(")", ",", 1)
        reading.put(DETAILS, re.sub(r"^ (damage|dmg)\b", "", rest).strip(" ,"), source)


def read_details(item: Reading, shape: Shape, words: Vocabulary) -> None:
    """Takes `reach 2` by its label, and `turret` as the one field that has such a value."""
    source = item.given.pop(DETAILS, None)
    if source is None:
        return
    found: dict[str, list[str]] = {}
    for piece in filter(None, (each.strip(" ().") for each in re.split(r"[,;]", source.text))):
        pair = bare_pair(piece, words) or bare_pair(" ".join(piece.split(" ", 1)[::-1]), words)
        slots = [slot for slot in shape.slots.values() if choice_in(choices(slot.kind), piece, slot)]
        if counted := re.fullmatch(r"([0-9]+) (?:shots?|rounds?)", piece):
            pair = ("shots", counted[1])
        if pair and label_key(pair[0]) in shape.labels:
            found.setdefault(shape.labels[label_key(pair[0])], []).append(pair[1])
        elif len(slots) == 1:
            found.setdefault(slots[0].key, []).append(piece)
        else:
            item.skip(source, piece)
    for key, values in found.items():
        item.put(key, ", ".join(values), source)


def copies(item: Reading, shape: Shape) -> int:
    """How many there are, from the item's count or else its name, which then loses the number."""
    source = item.given.get(COUNT) if COUNT in shape.slots else item.given.pop(COUNT, None)
    if source is None and (found := _COUNTED.fullmatch(item.text(shape.head))):
        name = item.given[shape.head]
        source = Given(name.label, found[1] or found[2] or found[5] or found[6], name.where)
        item.put(shape.head, found["after"] or found["before"], name)
        if not name.text.startswith("1 "):
            item.notes.append(
                f"{quoted(name.text)} was read as {source.text} of {quoted(item.text(shape.head))}."
            )
        if COUNT in shape.slots:
            item.given[COUNT] = source
    if source is None or COUNT in shape.slots:
        return 1
    number = re.fullmatch(rf"[x×]? ?({AMOUNT})(?:[.,]0{{1,2}})?", source.text, re.IGNORECASE | re.ASCII)
    if number is None:
        item.notes.append(f"{source.fault(f'expected a count, not {quoted(source.text)}.')} So there is one.")
        return 1
    if not amount(number[1]):
        item.notes.append(f"{source.fault('there are 0, so it is left out.')}")
    return min(amount(number[1]), shape.most + 1)
