"""The lines of a stat block that are about the ship itself."""

import re

from starfray.engine.stat_blocks import AMOUNT, NOTHING, Reading, amount
from starfray.rulesets.osr.models.designs import SIZE_RANK, Size, Station
from starfray.rulesets.osr.models.settings import OsrSettings
from starfray.rulesets.osr.stat_blocks.bonuses import take_out_crew
from starfray.text import find, quoted

_SETTINGS = OsrSettings()
_DR = re.compile(r"[ /,;(]*\b(?:DR|damage reduction)[ :=-]*([0-9]{1,6}|none)\b\)?", re.IGNORECASE)
_LENGTH = re.compile(
    r"[ ,(]+([0-9][0-9,. ]{0,12} ?(?:k?m|(?:kilo)?met(?:er|re)s?)\b[^()]*)\)?", re.IGNORECASE
)
_SQUARES = re.compile(
    r"(?<![0-9,.])([0-9]{1,6}) ?(?:squares?|sq\.?)(?: ?(?:/|per|an?) ?(?:action|round))?", re.I
)
_ATMOSPHERE = re.compile(r"([0-9]{1,6}) ?(?:in )?atmo[a-z]*\.?", re.IGNORECASE)
_AIRSPEED = re.compile(r"(?<![0-9,.])[0-9][0-9,.]{0,8} ?(?:kmph|kph|km/h|kmh)", re.IGNORECASE)
_PACES = "stationary|docking|cruising|attack|ramming"
_PACE = re.compile(rf"\b({_PACES})(?:/(?:{_PACES}))*\b(?: speed)?", re.IGNORECASE)
_BACKUP = re.compile(
    r"[ ,;/(]*(?:(no) backup|backup:? ?(x? ?[0-9]+|none)|(x[0-9]+) backup)\)?", re.IGNORECASE
)
_CREW = re.compile(
    rf"([0-9]{{1,3}}(?:,[0-9]{{3}})+|{AMOUNT})(?:[.,]0{{1,2}})?"
    rf"(?: ?(?:-|to|or) ?([0-9,]{{1,9}}|{AMOUNT}))?(?![0-9]|[,/.-][0-9])(.*)",
    re.IGNORECASE | re.ASCII,
)
_OTHER_HANDS = (Station.CO_PILOT, Station.ENGINEER, Station.NAVIGATOR)


def read_ship(ship: Reading) -> None:
    if length := _cut(ship, "size", _LENGTH):
        ship.unused.append(f"its length, {length[1]}")
    quality = re.search(r"\([a-z]+ \+ ?[1-9]", ship.text("crew"), re.IGNORECASE)
    for key in ("ac", "maneuver", "initiative"):
        if (
            take_out_crew(ship, key, key.capitalize() if key != "ac" else "AC") == {}
            and quality
            and key != "ac"
        ):
            ship.notes.append(f"{key.capitalize()} lists no parts, so any crew bonus is still in it.")
    _read_dr(ship)
    _read_move(ship, "move")
    _read_move(ship, "atmosphere_move")
    if backup := _cut(ship, "hyperdrive", _BACKUP):
        ship.put("backup", backup[1] or backup[2] or backup[3], ship.given["hyperdrive"])
    for key in ("hyperdrive", "backup"):
        _cut(ship, key, re.compile(r"(?i)^class "))


def size_of(ship: Reading) -> Size | None:
    found = find(re.split(r"[ (,-]", ship.text("size"))[0], Size)
    return Size(found) if found else None


def _cut(reading: Reading, key: str, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Takes the first match out of a value."""
    text = reading.text(key)
    if found := pattern.search(text):
        reading.put(key, f"{text[: found.start()]} {text[found.end() :]}".strip(), reading.given[key])
    return found


def _read_dr(ship: Reading) -> None:
    for key, dr_key in (("hp", "dr"), ("shields", "shield_dr")):
        ship.first_figure(key)
        if found := _cut(ship, key, _DR):
            ship.put(dr_key, found[1], ship.given[key])
    shield_dr = ship.given.get("shield_dr")
    if shield_dr and "dr" not in ship.given and "shield" not in shield_dr.label.lower():
        # A lone DR that merely stands after the shields is the hull's.
        ship.given["dr"] = ship.given.pop("shield_dr")
    shields = ship.given.get("shields")
    if shields and "points" in shields.label.lower() and ship.text("dr") and "shield_dr" not in ship.given:
        shielded = not NOTHING.fullmatch(shields.text) and shields.text != "0"
        if shielded:
            ship.put("shield_dr", ship.given["dr"].text, ship.given["dr"])
            ship.notes.append("The block has one DR, so the shields have it too.")
    if "dr" not in ship.given and (size := size_of(ship)):
        ship.notes.append(f"No DR is given, so it goes by size: {_SETTINGS.damage_reduction.of(size)}.")
        ship.explained.add("dr")


def _read_move(ship: Reading, key: str) -> None:
    """`10 space/ 18 atmo., 1050 kmph`, `Ramming (9 squares/action)`, or a speed band alone."""
    if not re.search("[A-Za-z]", ship.text(key)):
        return
    source = ship.given[key]
    if key == "move" and (atmosphere := _cut(ship, key, _ATMOSPHERE)):
        ship.put("atmosphere_move", atmosphere[1], source)
    ship.first_figure(key)
    if airspeed := _cut(ship, key, _AIRSPEED):
        ship.unused.append(airspeed[0])
    pace = _cut(ship, key, _PACE)
    squares = _cut(ship, key, _SQUARES)
    rest = re.sub(r"(?i)\b(in )?space\b|not applicable", "", ship.text(key)).strip(" /,;()")
    if squares:
        ship.skip(source, rest)
        rest = squares[1]
    elif pace and not rest and key == "move":
        rest = str(next(band.up_to for band in _SETTINGS.space_speeds if band.result == pace[1].lower()))
        ship.notes.append(f"The speed {quoted(pace[0])} has no number of squares, so Move is {rest}.")
    ship.put(key, rest, ship.given[key])


def seat_crew(ship: Reading) -> None:
    """Stat blocks only count the crew. They take the guns that aren't the pilot's, then other posts."""
    source = ship.given.pop("crew", None)
    if source is None:
        return
    if "stations" in ship.given:
        ship.unused.append(f"{source.label} {source.text}, beside the stations")
        return
    if re.match(r"(?i)(1 )?pilot\b", source.text):
        ship.put("stations", source.text, source)
        return
    found = _CREW.match(re.sub(r"(?i)^min[a-z.]* (.+?),? max[a-z.]* ", r"\1-", source.text))
    if found is None or not (most := (found[2] or found[1]).replace(",", "")):
        ship.skip(source, source.text)
        return
    if re.fullmatch(r" ?\([a-z]+,? ?[+-] ?[0-9]+\)", found[3], re.IGNORECASE):
        ship.unused.append(f"the crew's quality, {found[3].strip(' ()')}")
    else:
        ship.skip(source, found[3])
    rank = SIZE_RANK[size_of(ship) or Size.SMALL]
    weapons = ship.items.get("weapons", [])
    if rank <= SIZE_RANK[Size.SMALL]:
        weapons = [
            each
            for each in weapons
            if each.text("arc").lower() not in ("", "front") or "other_arcs" in each.given
        ]
    capital = rank >= SIZE_RANK[Size.LARGE] and weapons
    gunners = [Station.GUNNERY_OFFICER] if capital else [Station.GUNNER] * min(len(weapons), 50)
    stations = [Station.PILOT, *gunners, *_OTHER_HANDS][: max(1, amount(most))]
    ship.put("stations", ", ".join(stations), source)
    if len(stations) > 1:
        ship.notes.append(f"A crew of {amount(most):,} was given the stations {', '.join(stations)}.")
