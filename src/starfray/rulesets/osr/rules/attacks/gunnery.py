"""The arithmetic of a shot. The preview, the roll and the captains all use these."""

from msgspec import Struct

from starfray.engine import NOBODY, Modifier, Modifiers, d20_chance, effects_on, total
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.models.designs import (
    GUN,
    ION,
    MISSILE,
    OFFICER,
    PILOT,
    POINT_DEFENSE,
    SIZE_RANK,
    TRACTOR,
    Size,
    WeaponDesign,
)
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import (
    RAM,
    STEADY,
    SUCCESS,
    Crew,
    OsrShip,
    OsrState,
    Part,
    Stat,
    Trouble,
)
from starfray.rulesets.osr.rules.checks import control_penalty, ion_penalty
from starfray.rulesets.osr.rules.range_and_arcs import (
    RANGE_BANDS,
    RANGE_PENALTIES,
    arcs_holding,
    distance_between,
    range_band,
)
from starfray.rulesets.osr.rules.systems import ION_LOCK, in_force, label, pilot_of, sizes_above, working_guns
from starfray.rulesets.osr.rules.vicinity import perhaps_within

_SPOILS_AIM = {
    Trouble.STABILIZER_DAMAGED: Rule.CRITICAL_MINOR,
    Trouble.STABILIZER_DESTROYED: Rule.CRITICAL_MINOR,
    Trouble.COMPUTER_DAMAGED: Rule.CRITICAL_MINOR,
    Trouble.COMPUTER_DESTROYED: Rule.CRITICAL_MAJOR,
}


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


def aim(
    state: OsrState, ship: OsrShip, gunner: Crew, weapon: int, target: OsrShip, part: Part | None = None
) -> Shot:
    distance = distance_between(state, ship, target)
    return Shot(ship, gunner, weapon, target, distance, arcs_holding(state, target, ship)[0], part)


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
        if each.trouble in _SPOILS_AIM and each.in_force:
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
