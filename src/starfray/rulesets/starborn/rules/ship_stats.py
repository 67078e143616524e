"""A ship's numbers, from its class, material, plating, crew and damage."""

from starfray.engine import Modifier, effects_on, total
from starfray.rulesets.starborn.models.designs import Material, Plating, StarbornDesign, by_class
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.settings import Stat
from starfray.rulesets.starborn.models.state import StarbornShip, StarbornState

BASE_MANEUVERABILITY = by_class(A=4, B=2, C=0, D=-2, E=-4, F=-6)
TURNS_PER_HEX = by_class(A=3, B=3, C=2, D=2, E=1, F=1)
BASE_ARMOR = {Material.WOOD: 5, Material.IRONWOOD: 8, Material.ELFWOOD: 10, Material.TRITIUM: 14}
PLATING = {Plating.NONE: 0, Plating.LIGHT: 1, Plating.HEAVY: 2, Plating.REINFORCED: 3}
"""Each point adds 1 AV, and takes 1 MB and a twentieth of the cargo."""
RUNEWORK_PENALTY = -5


def maneuverability(state: StarbornState, ship: StarbornShip) -> list[Modifier]:
    design = ship.design
    bonus: list[Modifier] = [
        (f"class {design.ship_class}", BASE_MANEUVERABILITY[design.ship_class], Rule.MANEUVERABILITY),
        (f"{ship.rating} crew", state.settings.crew_ratings[ship.rating], Rule.MANEUVERABILITY),
        ("upgrades", design.upgrades, Rule.MANEUVERABILITY),
        ("plating", -PLATING[design.plating], Rule.PLATING),
        ("steering damage", -ship.maneuverability_lost, Rule.MANEUVERABILITY_LOSS),
    ]
    if ship.effects:
        bonus += effects_on(ship, Stat.MANEUVERABILITY)
    if ship.rigging_damaged and (whole := total(bonus)) > 0:
        bonus.append(("damaged rigging", whole // 2 - whole, Rule.RIGGING))
    return bonus


def armor_value(state: StarbornState, ship: StarbornShip) -> list[Modifier]:
    """It never adds up to less than 0."""
    design = ship.design
    armor: list[Modifier] = [
        (design.material, BASE_ARMOR[design.material], Rule.ARMOR_VALUE),
        ("plating", PLATING[design.plating], Rule.PLATING),
    ]
    if ship.holes or ship.effects:
        holed = ("holed", -ship.holes * state.settings.hole_armor, Rule.HULL_HOLED)
        for name, value, rule in (*sorted(effects_on(ship, Stat.ARMOR_VALUE), key=lambda m: -m[1]), holed):
            armor.append((name, max(value, -total(armor)), rule))
    return armor


def armor_class(ship: StarbornShip) -> list[Modifier]:
    return [("AC", ship.design.ac, Rule.ATTACK), *effects_on(ship, Stat.ARMOR_CLASS)]


def cargo(design: StarbornDesign) -> float:
    return design.cargo * (20 - PLATING[design.plating]) / 20


def top_speed(state: StarbornState, ship: StarbornShip) -> int:
    speed = max(0, ship.design.speed - ship.speed_lost)
    if ship.sails_damaged:
        speed //= 2
    if ship.runework_damaged:
        speed = max(speed + RUNEWORK_PENALTY, min(speed, state.settings.runework_least_speed))
    return speed + ship.surge


def set_speed(state: StarbornState, ship: StarbornShip, speed: int) -> None:
    if speed > ship.speed:
        ship.hastened_in = state.round
    ship.speed = speed


def keep_to_top_speed(state: StarbornState, ship: StarbornShip) -> None:
    ship.speed = min(ship.speed, top_speed(state, ship))


def speed_range(state: StarbornState, ship: StarbornShip) -> tuple[int, int]:
    """The least and the most speed that its next move may spend."""
    top, change = top_speed(state, ship), state.settings.speed_change[ship.design.ship_class]
    return max(0, min(ship.speed, top) - change), min(top, ship.speed + change)


def gravity(ship: StarbornShip) -> list[Modifier]:
    """What damaged runework does to every d20 roll aboard."""
    return [("damaged runework", RUNEWORK_PENALTY, Rule.RUNEWORK)] if ship.runework_damaged else []
