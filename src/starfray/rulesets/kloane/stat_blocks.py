"""The labels and words that this game's ships are written with."""

from starfray.engine.stat_blocks import StatBlocks
from starfray.rulesets.kloane.models.designs import CLASS_NAMES


class KloaneBlocks(StatBlocks):
    labels = {
        "class": ("ship class", "size"),
        "hull": ("hull points", "hit points", "hp"),
        "ac": ("armor class", "armour class"),
        "damage": ("dmg",),
        "guns": ("gunners", "weapons"),
        "speed": ("move",),
        "jump_drive": ("jump", "hyperdrive"),
        "squadrons": ("fighter squadrons",),
    }
    titles = {"ac": "AC"}
    words = {
        "class": {
            word: number for number, name in enumerate(CLASS_NAMES, 1) for word in (name, f"class {number}")
        }
    }


STAT_BLOCKS = KloaneBlocks()
