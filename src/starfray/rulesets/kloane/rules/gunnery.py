"""The arithmetic of a shot, which the preview, the roll and the captains share."""

from starfray.engine import Modifier, Modifiers, d20_chance, look_up, modifiers_to, scaled_dice, total
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.settings import KloaneSettings
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.skills import level_of
from starfray.rulesets.kloane.rules.systems import fighters_in, pilot_of
from starfray.rulesets.kloane.rules.track import distance_between


def range_modifier(settings: KloaneSettings, distance: int) -> int:
    return settings.range_penalty * max(0, distance - settings.close_range)


def attack_bonus(state: KloaneState, ship: KloaneShip, gunner: Crew | None) -> int:
    if gunner and gunner.attack is not None:
        return gunner.attack
    return level_of(state, ship, gunner) // state.settings.levels_per_attack_bonus


def to_hit(state: KloaneState, ship: KloaneShip, gunner: Crew, target: KloaneShip) -> list[Modifier]:
    return [
        ("gunner", attack_bonus(state, ship, gunner), Rule.GUNNERY),
        ("range", range_modifier(state.settings, distance_between(state, ship, target)), Rule.GUNNERY),
        *modifiers_to(state, ship, Stat.ATTACK, gunner, target),
    ]


def armor_class(state: KloaneState, ship: KloaneShip, attacker: KloaneShip | None = None) -> list[Modifier]:
    """The traits of whoever is flying count."""
    pilot = pilot_of(ship) if state.homebrew else None
    return [("AC", ship.ac, Rule.GUNNERY), *modifiers_to(state, ship, Stat.ARMOR_CLASS, pilot, attacker)]


def extra_damage(state: KloaneState, ship: KloaneShip, gunner: Crew, target: KloaneShip) -> list[Modifier]:
    return modifiers_to(state, ship, Stat.DAMAGE, gunner, target)


def dice_against(
    state: KloaneState, ship: KloaneShip, gunner: Crew, target: KloaneShip, table: KloaneTable | None = None
) -> str:
    return scaled_dice(state, damage_dice(state, ship), ship, gunner, target, (), table)


def is_lucky(settings: KloaneSettings, natural: int) -> bool:
    return settings.lucky_shot and natural >= settings.lucky_shot_from


def hit_chance(state: KloaneState, modifiers: Modifiers, against: Modifiers) -> float:
    return d20_chance(total(modifiers), total(against), naturals=state.settings.naturals)


def damage_dice(state: KloaneState, ship: KloaneShip) -> str:
    return look_up(state.settings.wing_damage, fighters_in(ship)) if ship.design.wing else ship.gun_damage


def hull_after(hull: int, damage: int) -> int:
    """Nothing soaks damage, and a hull never falls below 0."""
    return max(0, hull - max(0, damage))


def in_reach(state: KloaneState, ship: KloaneShip, target: KloaneShip) -> bool:
    return distance_between(state, ship, target) <= state.settings.reach


def reach_fault(state: KloaneState, ship: KloaneShip, target: KloaneShip) -> str:
    if in_reach(state, ship, target):
        return ""
    return f"it is {distance_between(state, ship, target)} SU away, and guns reach {state.settings.reach}"


def forces_a_roll(hull: int, damage: int, *, again_at_zero: bool) -> bool:
    """A hit on this much hull calls for the critical or the disabling chart."""
    return damage > 0 and not hull_after(hull, damage) and (hull > 0 or again_at_zero)
