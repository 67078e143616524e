"""The labels and words that this game's ships are written with."""

from starfray.engine.stat_blocks import Draft, StatBlocks
from starfray.rulesets.starborn.settings import StarbornSettings
from starfray.text import find, quoted


class StarbornBlocks(StatBlocks):
    labels = {
        "class": ("maneuverability class", "maneuverability", "mc"),
        "material": ("hull material",),
        "rating": ("crew rating",),
        "tons": ("tonnage",),
        "hp": ("hit points", "hull points"),
        "ac": ("armor class", "armour class"),
        "speed": ("tactical speed", "move"),
        "cargo": ("cargo capacity",),
        "weapons": ("armament",),
        "weapons.arc": ("facing", "fire arc"),
    }
    titles = {"hp": "HP", "ac": "AC"}
    words = {
        "weapons.arc": {
            **dict.fromkeys(("front", "forward", "bow"), "fore"),
            **dict.fromkeys(("rear", "stern"), "aft"),
            "left": "port",
            "right": "starboard",
        },
        "material": {"wooden": "wood"},
    }
    unused = ("cost",)

    def interpret_item(self, key: str, item: Draft) -> None:
        if key != "weapons" or not (typed := item.text("type")):
            return
        usual = StarbornSettings().weapons
        if found := find(typed, usual) or find(typed[:-1], usual):
            item.put("type", found, item.given["type"])
        else:
            item.notes.append(f"{quoted(typed)} is no usual weapon, so the weapons setting must describe it.")


STAT_BLOCKS = StarbornBlocks()
