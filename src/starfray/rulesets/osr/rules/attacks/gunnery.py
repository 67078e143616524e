"""The arithmetic of a shot. The preview, the roll and the captains all use these."""

from functools import lru_cache

from msgspec import Struct

from starfray.engine import NOBODY, Modifier, Modifiers, Sighting, d20_chance, effects_on, total
from starfray.geometry.grids import SQUARES, Arc
from starfray.rulesets.osr.models.designs import SIZE_RANK, Mount, Size, WeaponDesign, WeaponKind
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.settings import Ranges
from starfray.rulesets.osr.models.state import (
    STEADY,
    SUCCESS,
    Crew,
    Intent,
    OsrShip,
    OsrState,
    Part,
    Stat,
    Trouble,
)
from starfray.rulesets.osr.rules.checks import control_penalty, ion_penalty
from starfray.rulesets.osr.rules.systems import (
    ION_LOCK,
    OFFICER,
    PILOT,
    in_force,
    label,
    pilot_of,
    sizes_above,
    working_guns,
)
from starfray.rulesets.osr.rules.vicinity import perhaps_within
from starfray.text import listed

RANGE_BANDS = ("point blank", "short range", "medium range", "long range")
RANGE_PENALTIES = (0, -2, -4, -6)
MISSILE_MOVE, MISSILE_FUEL = 9, 6
USUAL_SIGHTING = Sighting(5, Arc.FRONT)
TURRET, RAM = Mount.TURRET, Intent.RAM
GUN, MISSILE, ION = WeaponKind.GUN, WeaponKind.MISSILE, WeaponKind.ION
TRACTOR, POINT_DEFENSE = WeaponKind.TRACTOR, WeaponKind.POINT_DEFENSE
_SPOILS_AIM = {
    Trouble.STABILIZER_DAMAGED: Rule.CRITICAL_MINOR,
    Trouble.STABILIZER_DESTROYED: Rule.CRITICAL_MINOR,
    Trouble.COMPUTER_DAMAGED: Rule.CRITICAL_MINOR,
    Trouble.COMPUTER_DESTROYED: Rule.CRITICAL_MAJOR,
}
_arcs = lru_cache(maxsize=32_768)(SQUARES.arcs)


class Shot(Struct):
    ship: OsrShip
    gunner: Crew
    weapon: int
    target: OsrShip
    distance: int
    struck: Arc
    """The target's arc that it comes in by."""
    part: Part | None = None
    leads: bool = False
    """It opens a gunnery officer's volley."""

    @property
    def routine(self) -> bool:
        """Nobody types in the dice of a whole broadside, but only those of its first shot."""
        return self.gunner.station == OFFICER and not self.leads


def distance_between(state: OsrState, ship: OsrShip, other: OsrShip) -> int:
    if state.mapless:
        return state.sighting(ship, other, USUAL_SIGHTING).distance
    east, north = abs(other.x - ship.x), abs(other.y - ship.y)
    return east if east > north else north


def arcs_holding(state: OsrState, ship: OsrShip, other: OsrShip) -> tuple[Arc, ...]:
    """The arcs of `ship` that `other` lies in. The first is the one that counts for being hit."""
    if state.mapless:
        return (Arc(state.sighting(ship, other, USUAL_SIGHTING).arc),)
    return _arcs(other.x - ship.x, other.y - ship.y, ship.facing)


def sighting(state: OsrState, ship: OsrShip, other: OsrShip) -> Sighting:
    return Sighting(distance_between(state, ship, other), arcs_holding(state, ship, other)[0].value)


def aim(
    state: OsrState, ship: OsrShip, gunner: Crew, weapon: int, target: OsrShip, part: Part | None = None
) -> Shot:
    distance = distance_between(state, ship, target)
    return Shot(ship, gunner, weapon, target, distance, arcs_holding(state, target, ship)[0], part)


def reach_of(state: OsrState, weapon: WeaponDesign) -> int:
    """In this battle's squares. A missile goes as far as its fuel lasts."""
    settings, kind = state.settings, weapon.kind
    if kind is MISSILE:
        longest = MISSILE_MOVE * MISSILE_FUEL
    else:
        longest = settings.map_ranges.point_blank if kind is POINT_DEFENSE else settings.map_ranges.long
    return longest if weapon.reach is None else min(weapon.reach * settings.squares_per_500_m, longest)


def range_band(ranges: Ranges, distance: int) -> int:
    return (distance > ranges.point_blank) + (distance > ranges.short) + (distance > ranges.medium)


def weapon_fault(state: OsrState, ship: OsrShip, weapon: int, *, out_of_turn: bool = False) -> str:
    """Why a weapon can't fire at anything now, or the empty string."""
    mounted = ship.weapons[weapon]
    if ship.breakdowns and not working_guns(ship, weapon):
        return "out of action"
    if ship.weapons_cold:
        return "not powered up"
    if ship.ion >= ION_LOCK:
        return "locked by ion damage"
    if mounted.holding != NOBODY:
        return "holding a ship"
    if mounted.ammunition == 0:
        return "out of ammunition"
    return "already fired this round" if mounted.fired_in == state.round > 0 and not out_of_turn else ""


def bears(state: OsrState, weapon: WeaponDesign, distance: int, arcs: tuple[str, ...]) -> bool:
    if weapon.other_arcs and not set(arcs).isdisjoint(weapon.other_arcs):
        return distance <= reach_of(state, weapon)
    return (weapon.arc in arcs or weapon.arc is TURRET) and distance <= reach_of(state, weapon)


def aiming_fault(state: OsrState, weapon: WeaponDesign, distance: int, arcs: tuple[Arc, ...]) -> str:
    """Why a weapon doesn't bear on a target, or the empty string."""
    if bears(state, weapon, distance, arcs):
        return ""
    if distance > reach_of(state, weapon):
        return f"{distance} squares off, and it reaches {reach_of(state, weapon)}"
    return f"in your {listed(arcs)} arc, and it fires {listed(weapon.arcs)}"


def target_fault(state: OsrState, ship: OsrShip, weapon: int, target: OsrShip) -> str:
    """Why a weapon may not fire at a target that it bears on, or the empty string."""
    design = ship.weapons[weapon].design
    kind = design.kind
    if target.strafing != NOBODY and kind is not POINT_DEFENSE:
        return "it is skimming a hull, where only point defense can reach it"
    if kind is ION and _ion_scale(state, target) > _ion_scale(state, ship):
        return "it is too large for this ship's ion weapons"
    if kind is TRACTOR and target.held_by != NOBODY:
        return "it is already in a tractor beam"
    if ship.trained:
        most = most_at_one_target(state, ship, design, target)
        if most < design.count and ship.trained.get(tally_key(state, ship, weapon, target), 0) >= most:
            return f"only {most} of these can track so small a ship"
    return ""


def most_at_one_target(state: OsrState, ship: OsrShip, weapon: WeaponDesign, target: OsrShip) -> int:
    if not ship.capital or weapon.kind is POINT_DEFENSE:
        return weapon.count
    return max(1, weapon.count >> max(0, sizes_above(ship, target) - state.settings.capital_fire_grace))


def tally_key(state: OsrState, ship: OsrShip, weapon: int, target: OsrShip) -> str:
    return f"{state.round}:{ship.weapons[weapon].group}>{target.id}"


def _ion_scale(state: OsrState, ship: OsrShip) -> int:
    size = ship.design.size
    return SIZE_RANK[size] if state.settings.ion_scale == "sizes" else (size is not Size.FINE) + ship.capital


def call_fault(ship: OsrShip, weapon: WeaponDesign, target: OsrShip) -> str:
    """Why a shot can't be called, or the empty string."""
    if weapon.kind not in (GUN, POINT_DEFENSE):
        return "only a gun can call its shot"
    return "a shot can't be called on a smaller ship" if sizes_above(ship, target) > 0 else ""


def part_name(part: Part, target: OsrShip) -> str:
    if part is Part.COCKPIT and target.capital:
        return "conning tower"
    return "weapons" if part is Part.WEAPON else part.value


def to_hit(state: OsrState, shot: Shot) -> list[Modifier]:
    ship, target = shot.ship, shot.target
    weapon = ship.weapons[shot.weapon].design
    if weapon.kind is MISSILE:
        return [("guidance", weapon.attack, Rule.MISSILE)]
    modifiers = marksmanship(state, ship, shot.gunner, target)
    modifiers += weapon_bonus(state, ship, shot.weapon, shot.distance)
    if _ally_in_the_way(state, ship, target):
        modifiers.append(("ally in the way", -4, Rule.DOGFIGHT_FIRE))
    if shot.part:
        large = shot.part is Part.ENGINES or (shot.part is Part.COCKPIT and target.capital)
        modifiers.append((part_name(shot.part, target), -4 if large else -6, Rule.CALLED_SHOT))
    return modifiers


def marksmanship(state: OsrState, ship: OsrShip, gunner: Crew, target: OsrShip | None) -> list[Modifier]:
    """What a person brings to any attack from this ship. A missile is no `target`."""
    settings = state.settings
    modifiers: list[Modifier] = [
        ("ranged", gunner.ranged, Rule.ATTACK),
        ("Dex", settings.dex_bonuses[gunner.dex], Rule.ATTACK),
        ("Pilot class", 2 if gunner.pilot and gunner.station == PILOT else 0, Rule.ATTACK),
        ("speed", getattr(settings.speed_attack, ship.pace), Rule.SPEED),
        ("maneuver edge", 2 if target and has_edge(ship, target) else 0, Rule.MANEUVER),
    ]
    for each in ship.breakdowns:
        if each.trouble in _SPOILS_AIM and not each.rigged_for and not each.repaired:
            modifiers.append((label(ship, each), -2, _SPOILS_AIM[each.trouble]))
    if ship.ion:
        modifiers.append(ion_penalty(state, ship))
    if ship.control is not STEADY:
        modifiers.append(control_penalty(state, ship))
    if ship.effects:
        modifiers += effects_on(ship, Stat.ATTACK, target=target.id if target else NOBODY, crew=gunner.id)
    return modifiers


def weapon_bonus(state: OsrState, ship: OsrShip, index: int, distance: int) -> list[Modifier]:
    weapon, settings = ship.weapons[index].design, state.settings
    band = range_band(settings.map_ranges, distance)
    modifiers: list[Modifier] = [
        ("weapon", weapon.attack, Rule.ATTACK),
        (RANGE_BANDS[band], (weapon.range_penalties or RANGE_PENALTIES)[band], Rule.RANGE),
    ]
    if weapon.battery > 1:
        modifiers.append(("battery", settings.battery_bonus * (working_guns(ship, index) - 1), Rule.BATTERY))
    if ship.breakdowns and in_force(ship, Trouble.COMPUTER_DESTROYED):
        size = 0 if weapon.kind is POINT_DEFENSE else settings.size_modifier.of(ship.design.size)
        fire_control = max(0, weapon.attack - size) if weapon.fire_control is None else weapon.fire_control
        modifiers.append(("no fire control", -fire_control, Rule.CRITICAL_MAJOR))
    return modifiers


def armor_class(state: OsrState, ship: OsrShip, struck: Arc) -> list[Modifier]:
    pilot = pilot_of(ship)
    parts: list[Modifier] = [
        ("ship AC", ship.design.ac, Rule.ARMOR_CLASS),
        ("pilot", pilot.pilot if pilot else 0, Rule.ARMOR_CLASS),
        ("speed", getattr(state.settings.speed_ac, ship.pace), Rule.SPEED),
        ("defensive", 4 if ship.defensive else 0, Rule.DEFENSIVE),
    ]
    for each in ship.breakdowns:
        if each.arc is struck and each.trouble is Trouble.ARMOR_STRIPPED and not each.repaired:
            parts.append((f"{struck} armor stripped", -each.amount, Rule.CRITICAL_MAJOR))
    if ship.control is not STEADY:
        parts.append((ship.control.value, state.settings.control_ac.of(ship.control), Rule.LOSE_CONTROL))
    if ship.intent is RAM:
        parts.append(("ramming", -2, Rule.RAM))
    if ship.effects:
        parts += effects_on(ship, Stat.ARMOR_CLASS)
    return parts


def hit_chance(state: OsrState, modifiers: Modifiers, against: Modifiers) -> float:
    return d20_chance(total(modifiers), total(against), naturals=state.settings.naturals)


def has_edge(ship: OsrShip, enemy: OsrShip) -> bool:
    return ship.rank > SUCCESS and ship.rank > enemy.rank


def _ally_in_the_way(state: OsrState, ship: OsrShip, target: OsrShip) -> bool:
    near, side = state.settings.dogfight_distance, ship.side
    for ally in perhaps_within(state, target, near):
        if ally.side != side or ally is ship or not ally.active:
            continue
        if distance_between(state, ally, target) <= near:
            return True
    return False
