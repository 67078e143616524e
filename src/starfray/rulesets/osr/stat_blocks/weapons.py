"""The lines of a stat block that are about one weapon, or several that are alike."""

import re

from starfray.engine.stat_blocks import AMOUNT, COUNT, DETAILS, Given, Reading, amount
from starfray.rulesets.osr.models.designs import WeaponKind
from starfray.rulesets.osr.models.settings import OsrSettings
from starfray.rulesets.osr.stat_blocks.bonuses import take_out_crew
from starfray.rulesets.osr.stat_blocks.mounts import mounted, read_mounts
from starfray.text import quoted

_RANGES = OsrSettings().ranges
_BAND_ENDS = (_RANGES.point_blank, _RANGES.short, _RANGES.medium, _RANGES.long)
_BANDS = "PSML"
_GUIDANCE = {"marginal": 5, "ordinary": 10, "good": 15, "amazing": 20}
_FLAGS = re.IGNORECASE | re.ASCII
_KINDS = {
    WeaponKind.TRACTOR: r"\btractor",
    WeaponKind.MISSILE: r"\btorp|\bmissile|\brocket",
    WeaponKind.ION: r"\bion\b",
    WeaponKind.POINT_DEFENSE: r"\bpoint.defen[sc]e",
}
_LINK = r"(?:fire[- ]?)?linked\b"
_UNLINKED = re.compile(rf"\b(?:not |un){_LINK}", _FLAGS)
_SETS = re.compile(
    rf"\b({AMOUNT}) (?:{_LINK} )?(?:(?:sets?|groups?|batter(?:y|ies)) of ({AMOUNT})|pairs?(?: of)?\b)"
    rf"(?:,? {_LINK})?",
    _FLAGS,
)
_LINKED = re.compile(rf"(?:\b({AMOUNT}),? |\b){_LINK}", _FLAGS)
_ROUNDS = re.compile(
    rf"\b({AMOUNT}) (?:missiles?|torpedo(?:es|s)?|torps|shots?|rounds)( each| total)?(?=[,;)]|$)", _FLAGS
)
_NUMBER = re.compile(
    rf"^({AMOUNT})(?: ?x)? (?![cm]m\b)|(?<=\()x?({AMOUNT})"
    r"(?: (?:tubes?|launchers?|guns?|cannons?|turrets?|mounts?|batter(?:y|ies)))?(?= ?[,;)])"
    r"| x ?([0-9]{1,6})$",
    _FLAGS,
)
_BAND = r"(?:point.blank|pb|short|medium|long|s|m|l)\b"
_RANGE = re.compile(rf"\b({_BAND}(?:/{_BAND})*):? ?([+-]? ?[0-9]{{1,3}}|n/?a)", _FLAGS)


def read_weapon(item: Reading, ship: Reading) -> list[Reading]:
    _read_details(item)
    number = _read_name(item)
    who = quoted(item.name)
    if quality := item.given.pop("quality", None):
        _read_guidance(item, quality)
    if item.text("attack").lower() in _GUIDANCE:
        _read_guidance(item, item.given["attack"])
    mounts = read_mounts(item, number)
    battery = item.text("battery") not in ("", "1") or any(each.battery > 1 for each in mounts)
    parts = take_out_crew(item, "attack", f"The attack of {who} at", battery=battery)
    if parts and "firecontrol" in parts:
        item.put("fire_control", parts["firecontrol"], item.given["attack"])
    elif parts == {} and "+" in ship.text("crew") and item.text("kind") != WeaponKind.MISSILE:
        item.notes.append(f"The attack of {who} lists no parts, so any crew bonus is still in it.")
    if item.text("kind") == WeaponKind.TRACTOR and re.match(r"(?i)special|none|n/a|-+$", item.text("damage")):
        del item.given["damage"]
    item.unlimited("ammunition")
    for key in ("max_range", "ranges"):
        if source := item.given.pop(key, None):
            _read_ranges(item, source)
    return mounted(item, mounts)


def _read_details(item: Reading) -> None:
    """What follows the dice in `6d10x2, +8 hit (+ 2 size, +6 fire control), front arc, 3 torpedoes each`."""
    source = item.given.pop(DETAILS, None)
    if source is None:
        return
    others = []
    for piece in map(str.strip, re.split(r"[,;](?![^()]*\))", source.text)):
        if re.match(r"[+-] ?[0-9]", piece):
            item.put("attack", piece, source)
        elif re.search(r"(?i) arcs?$", piece) or piece.lower() in (
            "front",
            "left",
            "right",
            "rear",
            "turret",
        ):
            item.put("arc", piece, source)
        elif rounds := _ROUNDS.fullmatch(piece):
            item.put("ammunition", amount(rounds[1]), source)
        else:
            others.append(piece)
    item.put(DETAILS, ", ".join(others), source)


def _read_name(item: Reading) -> int | None:
    """Takes the numbers out of a name such as `Lasers (2 fire-linked)`. Returns how many mounts it counts."""
    name = item.text("name")
    if not name:
        return None
    source = item.given["name"]
    if "kind" not in item.given:
        text = f"{name} {item.text('damage')}"
        kind = next((kind for kind, word in _KINDS.items() if re.search(word, text, _FLAGS)), WeaponKind.GUN)
        item.put("kind", kind, source)
    if COUNT in item.given and not re.search(_LINK, name, _FLAGS):
        return None
    name, number = _UNLINKED.sub("", name), None
    if (rounds := _ROUNDS.search(name)) and rounds.start():
        item.put("ammunition", amount(rounds[1]), source)
        name = name.replace(rounds[0], "")
    if sets := _SETS.search(name):
        number, name = amount(sets[1]), name.replace(sets[0], "")
        together = not sets[2] or re.search(_LINK, name + sets[0], _FLAGS)
        item.put("guns" if together else "battery", amount(sets[2] or "2"), source)
        name = re.sub(rf"\({number * amount(sets[2] or '2')}\b", "(", name)
    if linked := _LINKED.search(name):
        name = name.replace(linked[0], "").strip()
        if linked[1]:
            item.put("guns", amount(linked[1]), source)
    if number is None and (counted := _NUMBER.search(name)):
        number = amount(counted[1] or counted[2] or counted[3])
        name = name[: counted.start()] + name[counted.end() :]
    if linked and not linked[1] and number:
        item.put("guns", number, source)
        number = None
    if rounds and rounds[2] != " each" and (number or 1) > 1:
        item.notes.append(f"{quoted(rounds[0])} was taken to be for each launcher.")
    name = re.sub(r"\([ ,;]*\)", "", re.sub(r"(?<=\()[ ,;]+|[ ,;]+(?=\))", "", name))
    item.put("name", " ".join(name.split()).strip(" ,") or source.text, source)
    return number


def _read_guidance(item: Reading, source: Given) -> None:
    bonus = re.search(r"\+ ?([0-9]{1,3})", source.text)
    guidance = int(bonus[1]) if bonus else _GUIDANCE.get(source.text.lower())
    if guidance is None:
        item.skip(source, source.text)
        return
    if item.given.get("attack", source) is not source:
        attack = item.given.pop("attack")
        item.unused.append(f"{attack.label} {attack.text}, as a missile attacks by its quality")
    item.put("attack", guidance, source)


def _read_ranges(item: Reading, source: Given) -> None:
    """`Short`, `8 squares` or `PB -6, S -4, M/L n/a`, which reaches to its last band that has a number."""
    if last := re.fullmatch(
        rf"({_BAND})(?: range)?\.?|([0-9]{{1,4}}) (?:squares?|sq\.?)", source.text, _FLAGS
    ):
        reach = int(last[2]) if last[2] else _BAND_ENDS[_BANDS.index(last[1][0].upper())]
        if reach != _BAND_ENDS[-1]:
            item.put("reach", reach, source)
        return
    bands = {
        _BANDS.index(band[0].upper()): None if value[0] in "nN" else int(value.replace(" ", ""))
        for names, value in _RANGE.findall(source.text)
        for band in names.split("/")
    }
    usable = [band for band, value in bands.items() if value is not None]
    if len(bands) < len(_BANDS) or not usable:
        item.skip(source, source.text)
        return
    item.skip(source, _RANGE.sub("", source.text))
    worst = min(value for value in bands.values() if value is not None)
    if any(bands[band] is None for band in range(max(usable))):
        item.notes.append(
            f"{quoted(item.name)} can't have a shortest range here, so it fires there at {worst:+}."
        )
    penalties = (worst if bands[band] is None else bands[band] for band in range(len(_BANDS)))
    item.put("range_penalties", ", ".join(map(str, penalties)), source)
    if max(usable) < len(_BANDS) - 1:
        item.put("reach", _BAND_ENDS[max(usable)], source)
