"""The arithmetic of a shot. The preview, the roll and the captains all use these."""

from msgspec import Struct

from starfray.engine.modifiers import Modifier, Modifiers, d20_chance, effects_on, total
from starfray.engine.state import ACTIVE, Sighting
from starfray.engine.values import look_up
from starfray.geometry.grids import SQUARES, Arc
from starfray.names import listed
from starfray.rulesets.osr.designs import Mount, WeaponDesign, WeaponKind
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.settings import Ranges
from starfray.rulesets.osr.state import SUCCESS, Crew, OsrShip, OsrState, Stat, Trouble
from starfray.rulesets.osr.systems import PILOT, in_force, label, pilot_of, working_guns

RANGE_BANDS = ("point blank", "short range", "medium range", "long range")
RANGE_PENALTIES = (0, -2, -4, -6)
USUAL_SIGHTING = Sighting(5, Arc.FRONT)
TURRET, MISSILE = Mount.TURRET, WeaponKind.MISSILE


class Shot(Struct):
    ship: OsrShip
    gunner: Crew
    weapon: int
    target: OsrShip
    distance: int
    struck: Arc
    """The target's arc that it comes in by."""


def distance_between(state: OsrState, ship: OsrShip, other: OsrShip) -> int:
    if state.mapless:
        return state.sighting(ship, other, USUAL_SIGHTING).distance
    return max(abs(other.x - ship.x), abs(other.y - ship.y))


def arcs_holding(state: OsrState, ship: OsrShip, other: OsrShip) -> tuple[Arc, ...]:
    """The arcs of `ship` that `other` lies in. The first is the one that counts for being hit."""
    if state.mapless:
        return (Arc(state.sighting(ship, other, USUAL_SIGHTING).arc),)
    return SQUARES.arcs(other.x - ship.x, other.y - ship.y, ship.facing)


def aim(state: OsrState, ship: OsrShip, gunner: Crew, weapon: int, target: OsrShip) -> Shot:
    distance = distance_between(state, ship, target)
    return Shot(ship, gunner, weapon, target, distance, arcs_holding(state, target, ship)[0])


def reach_of(state: OsrState, weapon: WeaponDesign) -> int:
    longest = state.settings.ranges.long
    return longest if weapon.reach is None else min(weapon.reach, longest)


def range_band(ranges: Ranges, distance: int) -> int:
    return (distance > ranges.point_blank) + (distance > ranges.short) + (distance > ranges.medium)


def weapon_fault(state: OsrState, ship: OsrShip, weapon: int, *, out_of_turn: bool = False) -> str:
    """Why a weapon can't fire at anything now, or the empty string."""
    if not working_guns(ship, weapon):
        return "out of action"
    if ship.weapons[weapon].ammunition == 0:
        return "out of ammunition"
    fired = ship.weapons[weapon].fired_in == state.round > 0
    return "already fired this round" if fired and not out_of_turn else ""


def bears(state: OsrState, weapon: WeaponDesign, distance: int, arcs: tuple[str, ...]) -> bool:
    return (weapon.arc is TURRET or weapon.arc in arcs) and distance <= reach_of(state, weapon)


def aiming_fault(state: OsrState, weapon: WeaponDesign, distance: int, arcs: tuple[Arc, ...]) -> str:
    """Why a weapon doesn't bear on a target, or the empty string."""
    if bears(state, weapon, distance, arcs):
        return ""
    if distance > reach_of(state, weapon):
        return f"{distance} squares off, and it reaches {reach_of(state, weapon)}"
    return f"in your {listed(arcs)} arc, and it fires {weapon.arc}"


def to_hit(state: OsrState, shot: Shot) -> list[Modifier]:
    ship, gunner, target, settings = shot.ship, shot.gunner, shot.target, state.settings
    weapon = ship.weapons[shot.weapon].design
    if weapon.kind is MISSILE:
        return [("guidance", weapon.attack, Rule.MISSILE)]
    band = range_band(settings.ranges, shot.distance)
    modifiers: list[Modifier] = [
        ("ranged", gunner.ranged, Rule.ATTACK),
        ("Dex", look_up(settings.dex_bonus, gunner.dex), Rule.ATTACK),
        ("Pilot class", 2 if gunner.pilot and gunner.station == PILOT else 0, Rule.ATTACK),
        ("weapon", weapon.attack, Rule.ATTACK),
        ("speed", settings.speed_attack.at(ship.pace), Rule.SPEED),
        (RANGE_BANDS[band], (weapon.range_penalties or RANGE_PENALTIES)[band], Rule.RANGE),
        ("maneuver edge", 2 if has_edge(ship, target) else 0, Rule.MANEUVER),
        ("ally in the way", -4 if _ally_in_the_way(state, ship, target) else 0, Rule.DOGFIGHT_FIRE),
    ]
    if ship.breakdowns:
        modifiers += _damaged_aim(state, ship, weapon)
    if ship.effects:
        modifiers += effects_on(ship, Stat.ATTACK, target=target.id, crew=gunner.id)
    return modifiers


def armor_class(state: OsrState, ship: OsrShip, struck: Arc) -> list[Modifier]:
    pilot = pilot_of(ship)
    parts: list[Modifier] = [
        ("ship AC", ship.design.ac, Rule.ARMOR_CLASS),
        ("pilot", pilot.pilot if pilot else 0, Rule.ARMOR_CLASS),
        ("speed", state.settings.speed_ac.at(ship.pace), Rule.SPEED),
        ("defensive", 4 if ship.defensive else 0, Rule.DEFENSIVE),
    ]
    if ship.breakdowns:
        stripped = [each for each in in_force(ship, Trouble.ARMOR_STRIPPED) if each.arc is struck]
        parts += [(f"{struck} armor stripped", -each.amount, Rule.CRITICAL_MAJOR) for each in stripped]
    if ship.effects:
        parts += effects_on(ship, Stat.ARMOR_CLASS)
    return parts


def hit_chance(state: OsrState, modifiers: Modifiers, against: Modifiers) -> float:
    return d20_chance(total(modifiers), total(against), naturals=state.settings.naturals)


def has_edge(ship: OsrShip, enemy: OsrShip) -> bool:
    return ship.rank > SUCCESS and ship.rank > enemy.rank


def _ally_in_the_way(state: OsrState, ship: OsrShip, target: OsrShip) -> bool:
    near, side = state.settings.dogfight_distance, ship.side
    for ally in state.ships:
        if ally.side != side or ally is ship or ally.status is not ACTIVE:
            continue
        if distance_between(state, ally, target) <= near:
            return True
    return False


def _damaged_aim(state: OsrState, ship: OsrShip, weapon: WeaponDesign) -> list[Modifier]:
    troubles = (Trouble.STABILIZER_DAMAGED, Trouble.STABILIZER_DESTROYED, Trouble.COMPUTER_DAMAGED)
    modifiers: list[Modifier] = [
        (label(ship, each), -2, Rule.CRITICAL_MINOR)
        for trouble in troubles
        for each in in_force(ship, trouble)
    ]
    if in_force(ship, Trouble.COMPUTER_DESTROYED):
        fire_control = weapon.fire_control
        if fire_control is None:
            fire_control = max(0, weapon.attack - state.settings.size_modifier.of(ship.design.size))
        modifiers.append(("no fire control", -fire_control, Rule.CRITICAL_MAJOR))
        modifiers.append(("computer destroyed", -2, Rule.CRITICAL_MAJOR))
    return modifiers
