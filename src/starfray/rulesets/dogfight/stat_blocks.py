"""The labels and words that this game's ships are written with."""

from starfray.engine.stat_blocks import Draft, StatBlocks


class DogfightBlocks(StatBlocks):
    labels = {
        "hull": ("hull points", "hit points", "hp"),
        "shields": ("shield", "shield rating"),
        "speed": ("move",),
        "handling": ("maneuver", "maneuverability"),
        "stations": ("crew",),
        "weapons": ("armament",),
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
        "stations": {"1": "pilot", "mechanic": "passenger", "medic": "passenger"},
    }

    def interpret(self, ship: Draft) -> None:
        if (crew := ship.text("stations")).isdecimal() and 1 < int(crew) <= 200:
            gunners = min(int(crew) - 1, len(ship.items.get("weapons", ())))
            stations = ["pilot", *["gunner"] * gunners, *["passenger"] * (int(crew) - 1 - gunners)]
            ship.put("stations", ", ".join(stations), ship.given["stations"])
            ship.notes.append(f"A crew of {crew} was given the stations {', '.join(stations)}.")

    def interpret_item(self, key: str, item: Draft) -> None:
        item.unlimited("ammunition")


STAT_BLOCKS = DogfightBlocks()
