"""Whether a shot can be taken, and what it adds to its roll."""

from msgspec import Struct

from starfray.engine import Modifier, modifiers_to, scaled_dice
from starfray.rulesets.dogfight.models.designs import PersonalWeapon, Skill, WeaponDesign
from starfray.rulesets.dogfight.models.state import (
    Crew,
    DogfightShip,
    DogfightState,
    DogfightTable,
    Stat,
    Weapon,
)
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.bearings import WORDS, bearing, distance
from starfray.rulesets.dogfight.rules.systems import at_the_controls, is_large, is_modified


class Shot(Struct, frozen=True):
    ship: DogfightShip
    shooter: Crew
    weapon: WeaponDesign | PersonalWeapon
    target: DogfightShip
    routine: bool = False
    """Its dice are never typed in."""
    victim: Crew | None = None
    """Of people on foot, the one who is singled out."""

    @property
    def personal(self) -> bool:
        return isinstance(self.weapon, PersonalWeapon)


def to_hit(state: DogfightState, shot: Shot) -> list[Modifier]:
    ship, weapon = shot.ship, shot.weapon
    skill = Skill.SHOOTING if ship.design.on_foot or isinstance(weapon, PersonalWeapon) else Skill.PILOT
    return checks.modifiers(state, ship, shot.shooter, skill, Stat.ATTACK, shot.target, weapon.traits)


def added_to(state: DogfightState, shot: Shot, stat: str) -> list[Modifier]:
    """What effects and traits add to a shot's damage or margin."""
    if not (is_modified(state, shot.ship) or shot.target.effects):
        return []
    return modifiers_to(state, shot.ship, stat, shot.shooter, shot.target, shot.weapon.traits)


def dice_of(state: DogfightState, shot: Shot, table: DogfightTable | None = None) -> str:
    weapon = shot.weapon
    return scaled_dice(state, weapon.damage, shot.ship, shot.shooter, shot.target, weapon.traits, table)


def damage_text(state: DogfightState, shot: Shot) -> str:
    extras = (f" {value:+} {name}" for name, value, _ in added_to(state, shot, Stat.DAMAGE) if value)
    return dice_of(state, shot) + "".join(extras)


def weapon_fault(state: DogfightState, ship: DogfightShip, weapon: Weapon, *, out_of_turn: bool) -> str:
    if ship.offline.reactor:
        return "the reactor is offline"
    if ship.offline.weapons:
        return "the weapons are offline"
    if weapon.ammunition == 0:
        return "it is out of ammunition"
    return "it has fired this round" if weapon.fired_in == state.round and not out_of_turn else ""


def weapons_of(
    state: DogfightState, ship: DogfightShip, person: Crew, *, out_of_turn: bool
) -> dict[int, str]:
    """The weapons at a person's station, each with why it can't fire. Of several alike, one is listed."""
    best: dict[object, tuple[int, str]] = {}
    for index, weapon in enumerate(ship.weapons):
        if weapon.station != person.station:
            continue
        design = weapon.design
        kind = design.damage, weapon.fields, design.reach, design.ammunition, design.traits
        if kind not in best or best[kind][1]:
            best[kind] = index, weapon_fault(state, ship, weapon, out_of_turn=out_of_turn)
    return dict(best.values())


def reach_fault(state: DogfightState, ship: DogfightShip, target: DogfightShip, reach: int) -> str:
    apart = distance(state, ship, target)
    return f"the range is {apart}, and it reaches {reach}" if apart > reach else ""


def aiming_fault(state: DogfightState, ship: DogfightShip, weapon: Weapon, target: DogfightShip) -> str:
    field = bearing(state, ship, target)
    if field not in weapon.fields:
        return f"the target is {WORDS[field]}, out of its field of fire"
    return reach_fault(state, ship, target, weapon.design.reach)


def can_line_up(state: DogfightState, ship: DogfightShip, person: Crew) -> bool:
    return at_the_controls(ship) is person and not is_large(state, ship)
