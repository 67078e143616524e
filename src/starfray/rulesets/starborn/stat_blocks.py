"""The labels and words that this game's ships are written with, and Spelljammer's, which it follows."""

import re

from msgspec.structs import replace

from starfray.engine.stat_blocks import AMOUNT, COUNT, DETAILS, Reading, StatBlocks, amount, respelled
from starfray.rulesets.starborn.models.designs import Mount
from starfray.rulesets.starborn.models.settings import StarbornSettings
from starfray.text import find, quoted

_USUAL = StarbornSettings().weapons
_ENGINES = {name.split()[-1] for name in _USUAL}
_NO_WEAPONS = {"ram", "jettison", "projector"}
"""Spelljammer lists them as armament. Here any ship can ram, and there are no rules for the others."""
_WORDS = {word for name in _USUAL for word in name.split()} | _NO_WEAPONS
_SORTS = {name.split()[0] for name in _USUAL} | {"blunt", "piercing", "grappling", "greek"}
_SHORT = {"lt": "light", "lgt": "light", "med": "medium", "hvy": "heavy", "rams": "ram"}
_ARC_WORDS = {
    **dict.fromkeys(("front", "forward", "bow", "f"), "fore"),
    **dict.fromkeys(("rear", "stern", "a"), "aft"),
    **dict.fromkeys(("left", "p"), "port"),
    **dict.fromkeys(("right", "s"), "starboard"),
    "turreted": "turret",
}
_FLAGS = re.IGNORECASE | re.ASCII
_ARC = "|".join((*Mount, *_ARC_WORDS))
_SHARE = re.compile(rf"({AMOUNT}) ({_ARC})", _FLAGS)
_PLACED = re.compile(rf"(.+?)(?: -| in a| on a)? ({_ARC})", _FLAGS)
_CREW = re.compile(r"\bcrew(?: of|:)? ?[0-9]+(?: each)?|\b[0-9]+ crew(?: each)?", _FLAGS)


def _spelled(text: str) -> list[str]:
    """`Med. Balistae` is `medium ballista`."""
    words = re.findall(r"[^\s.,()]+", text.lower())
    return [_SHORT.get(word) or respelled(word.removesuffix("s"), _WORDS) or word for word in words]


class StarbornBlocks(StatBlocks):
    labels = {
        "class": ("maneuverability class", "maneuverability", "maneuver class", "maneuvering class",
                  "manoeuvre class", "manoeuvrability class", "mc"),
        "material": ("hull material", "saves as", "save as"),
        "rating": ("crew rating",),
        "tons": ("tonnage",),
        "hp": ("hit points", "hull points"),
        "ac": ("armor class", "armour class"),
        "armor_rating": ("armor rating", "armour rating", "ar"),
        "speed": ("tactical speed", "move", "ship's rating", "ship rating", "sr"),
        "cargo": ("cargo capacity",),
        "length": ("keel length", "keel"),
        "weapons": ("armament", "armaments", "standard armament", "standard weapons"),
        "weapons.arc": ("facing", "fire arc"),
    }  # fmt: skip
    subtitle = r"(tiny|small|medium|large|huge|gargantuan|colossal)\b.*(vessel|vehicle|ship|craft)( \(.*\))?"
    titles = {"hp": "HP", "ac": "AC"}
    words = {
        "weapons.arc": _ARC_WORDS,
        "material": dict.fromkeys(("wooden", "thick wood", "thin wood"), "wood"),
    }
    unused = ("cost", "crew", "crew (min/max)", "built by", "used by", "used primarily by", "power type",
              "landing", "landing land", "landing water", "beam", "beam length", "beam width")  # fmt: skip

    def is_item(self, line: str) -> bool:
        """A count or a size tells `Light Catapult` from the next ship's name, `Catapult Queen`."""
        words = _spelled(line)
        sure = re.match(AMOUNT, line, _FLAGS) or not _SORTS.isdisjoint(words) or len(words) == 1
        return bool(sure) and not (_ENGINES | _NO_WEAPONS).isdisjoint(words[:4]) and len(words) < 15

    def interpret(self, ship: Reading) -> None:
        if rating := ship.given.pop("armor_rating", None):
            found = re.fullmatch(r"(-?[0-9]|10)(?: ?\(.*\))?", rating.text)
            if "ac" in ship.given:
                ship.unused.append(f"{rating.label} {rating.text}, beside the AC")
            elif found:
                ship.put("ac", ac := 20 - int(found[1]), rating)
                ship.notes.append(f"{rating.label} {found[1]} counts down from 10 and AC up, so AC is {ac}.")
            else:
                ship.given["ac"] = rating
        if rolled := re.fullmatch(r"[0-9]+d[0-9 +-]+\(([0-9,]+)(?: hp)?\)", ship.text("hp")):
            ship.put("hp", rolled[1], ship.given["hp"])
        if feet := re.fullmatch(r"([0-9,]+) ?(?:['’′]|ft\.?)", ship.text("length")):
            ship.put("length", feet[1], ship.given["length"])
        if "weapons" in ship.items:
            items = _rejoined(ship.items["weapons"])
            ship.items["weapons"] = [each for item in items for each in _read_weapon(item, ship)]

    def interpret_item(self, key: str, item: Reading) -> None:
        if key != "weapons" or not (typed := item.text("type")):
            return
        words = _spelled(typed)
        if found := find(" ".join(words), _USUAL) or find(" ".join(reversed(words)), _USUAL):
            item.put("type", found, item.given["type"])
            if not find(typed.removesuffix("s"), [found]):
                item.notes.append(f"{quoted(typed)} was read as {found}.")
        elif " ".join(words) in _ENGINES:
            item.given["type"].flaw = f"say whether it is a light, medium or heavy {words[0]}."
        else:
            item.notes.append(f"{quoted(typed)} is no usual weapon, so the weapons setting must describe it.")


def _rejoined(items: list[Reading]) -> list[Reading]:
    """In `light ballista, aft, crew 2`, the commas part no weapons."""
    joined: list[Reading] = []
    for item in items:
        text = item.text("type")
        if joined and (
            _CREW.fullmatch(text) or re.fullmatch(rf"({AMOUNT} )?({_ARC})|light|medium|heavy", text, _FLAGS)
        ):
            details = ", ".join([joined[-1].text(DETAILS), text, item.text(DETAILS)])
            joined[-1].given[DETAILS] = replace(item.given["type"], text=details)
        else:
            joined.append(item)
    return joined


def _read_weapon(item: Reading, ship: Reading) -> list[Reading]:
    """`2 Light Catapults (1 fore, 1 aft; crew 2 each)`, or `Ballista (heavy) aft`."""
    if not item.text("type"):
        return [item]
    source = item.given["type"]
    if set(_spelled(source.text)) & _NO_WEAPONS:
        ship.unused.append(source.text)
        return []
    ship.unused += _CREW.findall(f"{source.text}, {item.text(DETAILS)}")
    name = _CREW.sub("", source.text).strip(" -:")
    pieces = [each.strip() for each in re.split(r"[,;()]", _CREW.sub("", item.text(DETAILS)))]
    if (placed := _PLACED.fullmatch(name)) and set(_spelled(placed[1])) & _ENGINES:
        name, pieces = placed[1], [placed[2], *pieces]
    for size in [each for each in pieces if each.lower() in ("light", "medium", "heavy")]:
        name = f"{name} {size}"
        pieces.remove(size)
    shares = [found for each in pieces if (found := _SHARE.fullmatch(each))]
    counted = re.fullmatch(rf"({AMOUNT}) (?:[x×] )?(.+)", name, _FLAGS)
    if not (counted and amount(counted[1]) == sum(amount(each[1]) for each in shares)):
        shares = []
    details = ", ".join(each for each in pieces if not (shares and _SHARE.fullmatch(each)))
    item.given |= {"type": replace(source, text=name), DETAILS: replace(source, text=details)}
    mounts = [{"type": counted[2], COUNT: each[1], "arc": each[2]} for each in shares if counted]
    return [
        Reading(item.where, item.given | {key: replace(source, text=text) for key, text in mount.items()})
        for mount in mounts
    ] or [item]


STAT_BLOCKS = StarbornBlocks()
