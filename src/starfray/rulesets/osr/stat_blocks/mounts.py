"""A weapon's fire arcs, such as `2 turret, 1 front/left` or `1 battery front, 1 battery rear`."""

import re

from msgspec import Struct

from starfray.engine.stat_blocks import AMOUNT, COUNT, Given, Reading, amount
from starfray.text import quoted

ARC_WORDS = {
    **dict.fromkeys(("fore", "forward"), "front"),
    **dict.fromkeys(("aft", "back"), "rear"),
    "port": "left",
    "starboard": "right",
    "all": "turret",
}
_MOST_LISTED_SINGLY = 4
_MOST_IN_A_BATTERY = 5
_FLAGS = re.IGNORECASE | re.ASCII
_ARC = rf"\b(?:front|left|right|rear|{'|'.join(ARC_WORDS)})\b"
_BETWEEN = re.compile(rf"(?:[,;/]| and )\s*(?={AMOUNT})(?![^()]*\))", _FLAGS)
_COUNTED = re.compile(rf"({AMOUNT}) (batter(?:y|ies) )?(.+)", _FLAGS)
_IN_EACH_ARC = re.compile(rf"({AMOUNT}(?: batter(?:y|ies))?) (?:in each|each|per)", _FLAGS)


class Mounts(Struct):
    """So many like weapons, or batteries of them, that bear in the same arcs."""

    arcs: list[str]
    times: int
    batteries: bool = False
    battery: int = 1
    guns: int | None = None


def read_mounts(item: Reading, number: int | None) -> list[Mounts]:
    """`number` is how many the weapon's name counts."""
    text = re.sub(r"(?i) arcs?\b", "", item.text("arc"))
    if each_arc := _IN_EACH_ARC.fullmatch(text):
        text = ", ".join(f"{each_arc[1]} {arc}" for arc in ("front", "left", "right", "rear"))
    counted = [_COUNTED.fullmatch(piece.strip(" ,")) for piece in _BETWEEN.split(text)]
    if not all(counted):
        arcs = _arcs(item, text)
        if len(arcs) > 1 and number == len(arcs) and "partial" not in text.lower():
            item.notes.append(f"Each of the {number} {quoted(item.name)} was given one of the arcs.")
            return [Mounts([arc], 1) for arc in arcs]
        return [Mounts(arcs, 1 if number is None else number)]
    mounts = [Mounts(_arcs(item, each[3]), amount(each[1]), bool(each[2])) for each in counted if each]
    total = sum(each.times for each in mounts)
    if any(each.batteries and each.times for each in mounts) and "battery" not in item.given:
        _size_batteries(item, mounts, number or total)
    elif number is None and item.text("guns") == str(total):
        item.notes.append(f"The {total} {quoted(item.name)} were taken to be linked within each arc.")
        return [Mounts(each.arcs, 1, guns=each.times) for each in mounts]
    elif number not in (None, total):
        item.notes.append(
            f"{quoted(item.name)} numbers {number}, but its arcs add up to {total}, which was used."
        )
    return mounts


def _arcs(item: Reading, text: str) -> list[str]:
    if "partial" in text.lower():
        if arcs := re.findall(_ARC, text, _FLAGS):
            return arcs
        item.notes.append(f"The partial turret of {quoted(item.name)} names no arcs, so it is a full one.")
        return ["turret"]
    text = re.sub(r"(?i)^(dorsal|ventral|top|bottom) (turret)s?$", r"\2 (\1)", text.strip())
    return [arc for piece in re.split(r"(?:[,;/&]| and | or )(?![^()]*\))", text) if (arc := piece.strip())]


def _size_batteries(item: Reading, mounts: list[Mounts], guns: int) -> None:
    """In `2 batteries front, 3 left`, the 3 are single guns or batteries, whichever makes the guns add up."""
    ways = [[each for each in mounts if each.batteries], mounts]
    shares = [
        (divmod(guns - sum(each.times for each in mounts) + batteries, batteries), way)
        for way in ways
        for batteries in [sum(each.times for each in way)]
    ]
    (size, over), way = min(shares, key=lambda share: bool(share[0][1]) or share[0][0] > _MOST_IN_A_BATTERY)
    used = max(1, min(size, _MOST_IN_A_BATTERY))
    for each in way:
        each.battery = used
    note = f"{quoted(item.name)} numbers {guns}, so each battery was given {used}"
    exact = not over and used == size
    item.notes.append(f"{note}." if exact else f"{note}, the nearest that fits.")


def mounted(item: Reading, mounts: list[Mounts]) -> list[Reading]:
    """A few are listed singly, and many by count."""
    source = item.given.get("arc") or item.given.get("name")
    if source is None:
        return [item]
    copies = []
    for each in [each for each in mounts if each.times] or mounts:
        singly = 0 < each.times <= _MOST_LISTED_SINGLY
        values = {
            "arc": "".join(each.arcs[:1]),
            "other_arcs": ", ".join(each.arcs[1:]),
            "battery": str(each.battery) if each.battery > 1 else "",
            "guns": str(each.guns or ""),
            COUNT: "" if singly else str(each.times),
        }
        given = item.given | {
            key: Given(source.label, text, source.where) for key, text in values.items() if text
        }
        copies += [Reading(item.where, dict(given)) for _ in range(each.times if singly else 1)]
    copies[0].notes, copies[0].unread, copies[0].unused = item.notes, item.unread, item.unused
    return copies
