"""A total with its parts, such as `+8 (+2 size, +2 crew, +4 fire control)`."""

import re

from starfray.engine.stat_blocks import Reading

_TOTAL = re.compile(r"([+-]? ?[0-9]{1,4})(?: (?:to )?hit| size)?(?: ?\(([^()]*)\)?(.*))?", re.IGNORECASE)
_PART = re.compile(r"([+-] ?[0-9]{1,4}) ?([^,;+0-9]*?)(?=[,;+]|-\s?[0-9]|$)")
_CREW = re.compile(r"crew|pilot|gunner", re.IGNORECASE)
_SHIP = re.compile(r"size|armou?r|engine|fire|control|marginal|ordinary|good|amazing", re.IGNORECASE)


def take_out_crew(reading: Reading, key: str, what: str, *, battery: bool = False) -> dict[str, int] | None:
    """Leaves the ship's own bonus, as crews here add theirs. Returns the parts by name, if it has a total."""
    reading.first_figure(key)
    found = _TOTAL.fullmatch(reading.text(key))
    if found is None:
        return None
    source, total, inside = reading.given[key], _number(found[1]), found[2] or ""
    parts = {re.sub(r"[^a-z]", "", name.lower()): _number(value) for value, name in _PART.findall(inside)}
    crew = sum(value for name, value in parts.items() if _CREW.search(name))
    massed = sum(value for name, value in parts.items() if battery and "batter" in name)
    if held := [f"{value:+} for the {who}" for who, value in (("crew", crew), ("battery", massed)) if value]:
        own = total - crew - massed
        reading.notes.append(
            f"{what} {total:+} held {' and '.join(held)}, which the rules add, so it is {own:+}."
        )
    for piece in _PART.sub("", inside).split(","):
        if not _SHIP.search(piece):
            reading.skip(source, piece)
    reading.skip(source, found[3] or "")
    reading.put(key, total - crew - massed, source)
    return parts


def _number(text: str) -> int:
    return int(text.replace(" ", ""))
