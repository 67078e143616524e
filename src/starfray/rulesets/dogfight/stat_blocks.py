"""The labels and words that this game's ships are written with."""

import re
from collections.abc import Sequence

from starfray.engine.stat_blocks import Reading, StatBlocks


class DogfightBlocks(StatBlocks):
    labels = {
        "hull": ("hull points", "hit points", "hp"),
        "shields": ("shield", "shield rating"),
        "speed": ("move",),
        "handling": ("maneuver", "maneuverability"),
        "stations": ("crew",),
        "weapons": ("armament",),
        "weapons.crew": ("crew",),
        "weapons.damage": ("dmg",),
        "weapons.fields": ("field", "field of fire", "fields of fire", "arc", "arcs", "fire arc"),
        "weapons.reach": ("range",),
        "weapons.ammunition": ("ammo", "shots"),
    }
    words = {
        "weapons.fields": {
            **dict.fromkeys(("front", "fore", "forward"), "ahead"),
            **dict.fromkeys(("rear", "aft", "back"), "behind"),
            "port": "left",
            "starboard": "right",
            "all": "turret",
        },
        "stations": {"mechanic": "passenger", "medic": "passenger"},
    }

    def interpret(self, ship: Reading) -> None:
        crew = re.sub(r"[.,]0{1,2}$", "", ship.text("stations"))
        if re.fullmatch(r"[0-9][0-9,. ]*(?:(?:-|to|or) ?[0-9,. ]+)?", crew) and not (
            crew.isdecimal() and int(crew) <= 200
        ):
            ship.given[
                "stations"
            ].flaw = f"a crew of {crew} can't be seated; that takes one number, up to 200."
        elif crew.isdecimal() and int(crew) > 0:
            gunners = min(int(crew) - 1, len(ship.items.get("weapons", ())))
            stations = ["pilot", *["gunner"] * gunners, *["passenger"] * (int(crew) - 1 - gunners)]
            ship.put("stations", ", ".join(stations), ship.given["stations"])
            if stations[1:]:
                ship.notes.append(f"A crew of {crew} was given the stations {', '.join(stations)}.")

    def needs(self, key: str, reading: Reading) -> Sequence[str]:
        on_foot = reading.text("on_foot").lower() not in ("", "no", "n", "false", "0")
        return () if key or on_foot else ("length", "hull")

    def interpret_item(self, key: str, item: Reading) -> None:
        item.unlimited("ammunition")


STAT_BLOCKS = DogfightBlocks()
