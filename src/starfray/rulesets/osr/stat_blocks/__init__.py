"""This game's stat blocks, and those of Star Wars d20, from which it takes its numbers."""

from collections.abc import Sequence

from msgspec.structs import replace

from starfray.engine.stat_blocks import Reading, StatBlocks
from starfray.rulesets.osr.models.designs import OsrDesign, Size, WeaponKind
from starfray.rulesets.osr.models.settings import OsrSettings
from starfray.rulesets.osr.stat_blocks.mounts import ARC_WORDS
from starfray.rulesets.osr.stat_blocks.ship import read_ship, seat_crew
from starfray.rulesets.osr.stat_blocks.weapons import read_weapon

_USUAL_DR = OsrSettings().damage_reduction


class OsrBlocks(StatBlocks):
    labels = {
        "ac": ("armor class", "armour class", "defense", "defence"),
        "hp": ("hit points", "hull points", "hull"),
        "dr": ("damage reduction", "hull dr"),
        "shields": ("shield points", "shield"),
        "shield_dr": ("shields dr",),
        "move": ("speed", "space", "space speed", "speed in space", "max speed", "maximum speed",
                 "max speed in space", "maximum speed in space"),
        "atmosphere_move": ("atmosphere", "atmo", "atmospheric speed", "speed in atmosphere",
                            "maximum speed in atmosphere"),
        "maneuver": ("manoeuvre", "manoeuver"),
        "initiative": ("init",),
        "hyperdrive": ("hyperdrive multiplier",),
        "backup": ("backup hyperdrive", "hyperdrive backup"),
        "cargo": ("cargo capacity",),
        "cost": ("price",),
        "crew": ("crew",),
        "weapons": ("armament",),
        "weapons.attack": ("attack bonus", "to hit", "hit"),
        "weapons.crew": ("crew",),
        "weapons.damage": ("dmg",),
        "weapons.arc": ("fire arc", "firing arc", "fire arcs", "arcs"),
        "weapons.guns": ("linked", "fire-linked"),
        "weapons.ammunition": ("ammo", "shots"),
        "weapons.ranges": ("range modifiers", "range modifier", "range mods", "range"),
        "weapons.max_range": ("maximum range", "max range"),
        "weapons.quality": ("missile quality", "quality"),
    }  # fmt: skip
    titles = {"ac": "AC", "hp": "HP", "dr": "DR", "shield_dr": "Shield DR"}
    words = {
        "size": {"medium-size": "medium", "medium-sized": "medium"},
        "weapons.arc": ARC_WORDS,
        "weapons.other_arcs": ARC_WORDS,
    }
    unused = ("class", "consumables", "length", "era", "availability", "manufacturer", "affiliation")
    following = {("shields", "dr"): "shield_dr"}
    essentials = "Defense or hit points"
    subtitle = rf"({'|'.join(Size)})\b.*(vehicle|ship|craft|fighter|transport)"
    other_games = {r"(?i)\bRef(lex)?( Defense)?:? [0-9]+.*\b(flat-footed|Fort)": "Star Wars Saga Edition"}

    def needs(self, key: str, reading: Reading) -> Sequence[str]:
        return ("damage",) if key == "weapons" and reading.text("kind").lower() != WeaponKind.TRACTOR else ()

    def interpret(self, ship: Reading) -> None:
        read_ship(ship)
        if "weapons" in ship.items:
            ship.items["weapons"] = [
                each for item in ship.items["weapons"] for each in read_weapon(item, ship)
            ]
        seat_crew(ship)

    def implied(self, design: OsrDesign) -> OsrDesign:
        return replace(design, dr=_USUAL_DR.of(design.size)) if design.dr is None else design


STAT_BLOCKS = OsrBlocks()
