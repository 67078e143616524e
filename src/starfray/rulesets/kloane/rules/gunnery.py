"""The arithmetic of a shot, which the preview, the roll and the captains share."""

from starfray.engine import Modifier, Modifiers, d20_chance, effects_on, look_up, total
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.settings import KloaneSettings
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, Stat
from starfray.rulesets.kloane.rules.skills import level_of
from starfray.rulesets.kloane.rules.systems import fighters_in
from starfray.rulesets.kloane.rules.track import distance_between


def range_modifier(settings: KloaneSettings, distance: int) -> int:
    return settings.range_penalty * max(0, distance - settings.close_range)


def attack_bonus(state: KloaneState, ship: KloaneShip, gunner: Crew) -> int:
    if gunner.attack is not None:
        return gunner.attack
    return level_of(state, ship, gunner) // state.settings.levels_per_attack_bonus


def to_hit(state: KloaneState, ship: KloaneShip, gunner: Crew, target: KloaneShip) -> list[Modifier]:
    return [
        ("gunner", attack_bonus(state, ship, gunner), Rule.GUNNERY),
        ("range", range_modifier(state.settings, distance_between(state, ship, target)), Rule.GUNNERY),
        *effects_on(ship, Stat.ATTACK, target=target.id, crew=gunner.id),
    ]


def armor_class(ship: KloaneShip) -> list[Modifier]:
    return [("AC", ship.ac, Rule.GUNNERY), *effects_on(ship, Stat.ARMOR_CLASS)]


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
