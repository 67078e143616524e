"""The conditions that homebrew can inflict on a ship, clear, and depend on."""

from collections.abc import Callable

from starfray.engine import NOBODY, Ailment
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.models.designs import TRACTOR
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import (
    OFF,
    STEADY,
    SYSTEMS,
    OsrShip,
    OsrState,
    OsrTable,
    System,
    Trouble,
)
from starfray.rulesets.osr.models.tables import Hit
from starfray.rulesets.osr.refereeing import Boarded, SlipBeam
from starfray.rulesets.osr.rules.attacks.gunnery import aim, weapon_fault
from starfray.rulesets.osr.rules.attacks.tractors import lock_on
from starfray.rulesets.osr.rules.crew.cold_starts import START_RULES, set_wait
from starfray.rulesets.osr.rules.damage.breakdowns import Blow, nothing_there, unrepaired, wreck
from starfray.rulesets.osr.rules.damage.criticals import MAJOR, MINOR, suffer
from starfray.rulesets.osr.rules.damage.ion import ionize
from starfray.rulesets.osr.rules.damage.shields import angle_shields
from starfray.rulesets.osr.rules.movement.control import lose_control
from starfray.rulesets.osr.rules.range_and_arcs import arcs_holding, distance_between, reach_of
from starfray.rulesets.osr.rules.systems import FIXES, intruders_in, label
from starfray.rulesets.osr.rules.targets import nearest_first

_Ailment = Ailment[OsrState, OsrShip]
_Befall = Callable[[OsrTable, OsrShip], None]
_COSTS = {
    Trouble.STABILIZER_DAMAGED: 0.15,
    Trouble.STABILIZER_DESTROYED: 0.2,
    Trouble.SHIELD_ARC_DOWN: 0.05,
    Trouble.SHIELDS_DESTROYED: 0.15,
    Trouble.COMPUTER_DAMAGED: 0.12,
    Trouble.COMPUTER_DESTROYED: 0.35,
    Trouble.ENGINES_DAMAGED: 0.1,
    Trouble.ENGINES_OUT: 0.5,
    Trouble.ENGINES_DESTROYED: 0.5,
    Trouble.GUN_DAMAGED: 0.15,
    Trouble.WEAPON_DESTROYED: 0.35,
    Trouble.ARMOR_STRIPPED: 0.12,
}
_SLIGHT = 0.03


def stray_blow(state: OsrState, ship: OsrShip) -> Blow:
    """A result that no shot brings comes in from the nearest enemy."""
    enemies = nearest_first(state, ship)
    return Blow(None, ship, arcs_holding(state, ship, enemies[0])[0] if enemies else Arc.FRONT, 0)


def _suffering(hit: Hit, rule: str) -> _Befall:
    return lambda table, ship: suffer(table, stray_blow(table.state, ship), rule, hit)


def _setting(rule: str, line: str, **fields: object) -> _Befall:
    def befall(table: OsrTable, ship: OsrShip) -> None:
        for name, value in fields.items():
            setattr(ship, name, value)
        table.tell(rule, line, ship=ship)

    return befall


def _breakdown(trouble: Trouble) -> _Ailment:
    """Clearing it mends one such breakdown for good, starting with any that isn't jury-rigged."""
    rule = MINOR if FIXES[trouble].rig else MAJOR

    def clear(table: OsrTable, ship: OsrShip) -> None:
        breakdown = min(unrepaired(ship, trouble), key=lambda each: each.rigged_for)
        breakdown.repaired, breakdown.rigged_for = True, 0
        table.tell(Rule.REPAIR_SYSTEM, "{ship} is mended: {what}.", ship=ship, what=label(ship, breakdown))

    def count(state: OsrState, ship: OsrShip) -> int:
        return len(unrepaired(ship, trouble))

    inflict = _knock_out_backup if trouble is Trouble.BACKUP_OUT else _suffering(Hit(trouble), rule)
    name, cost = trouble.replace("-", " "), _COSTS.get(trouble, _SLIGHT)
    return Ailment(name, lambda state, ship: bool(count(state, ship)), inflict, clear, cost, count)


def _knock_out_backup(table: OsrTable, ship: OsrShip) -> None:
    if ship.design.backup:
        wreck(table, ship, MAJOR, Trouble.BACKUP_OUT)
    else:
        nothing_there(table, ship, MAJOR)


def _cold(system: System) -> _Ailment:
    return Ailment(
        f"cold {system.label}",
        lambda state, ship: bool(system.wait(ship)),
        _setting(START_RULES[system], f"The {system.label} of {{ship}} go cold.", **{system.field: OFF}),
        lambda table, ship: set_wait(table, ship, system, 0),
        0.1,
    )


def _ionize(table: OsrTable, ship: OsrShip) -> None:
    ionize(table, ship, table.roll(table.state.settings.ion_inflicted, Rule.DAMAGE, target=ship))


def _seize(table: OsrTable, ship: OsrShip) -> None:
    """By the nearest enemy that has a beam free and in reach."""
    state = table.state
    for enemy in nearest_first(state, ship) if ship.held_by == NOBODY else ():
        for index, weapon in enumerate(enemy.weapons):
            free = weapon.design.kind is TRACTOR and not weapon_fault(state, enemy, index, out_of_turn=True)
            if free and distance_between(state, ship, enemy) <= reach_of(state, weapon.design):
                lock_on(table, aim(state, enemy, enemy.crew[0], index, ship))
                return
    table.tell(Rule.TRACTOR, "No other beam can take hold of {ship}.", ship=ship)


def _repel(table: OsrTable, ship: OsrShip) -> None:
    for foe in ship.intruders:
        foe.hit_points = 0
    table.tell(Rule.MELEE_PHASE, "{ship} is rid of its intruders.", ship=ship)


CONDITIONS: dict[str, _Ailment] = {
    **{trouble.value: _breakdown(trouble) for trouble in Trouble},
    "core-overloaded": Ailment(
        "overloading core",
        lambda state, ship: bool(ship.core_blows_in),
        _suffering(Hit.CORE_OVERLOADED, MAJOR),
        _setting(Rule.REPAIR_SYSTEM, "The core of {ship} is vented, and safe.", core_blows_in=0),
        0.7,
    ),
    "ion": Ailment(
        "ion damage",
        lambda state, ship: bool(ship.ion),
        _ionize,
        _setting(Rule.ION, "The ion charge drains from {ship}.", ion=0),
    ),
    "out-of-control": Ailment(
        "loss of control",
        lambda state, ship: ship.control is not STEADY,
        lose_control,
        _setting(Rule.REGAIN_CONTROL, "{ship} is back under control.", control=STEADY, vector=NOBODY),
    ),
    "defensive": Ailment(
        "defensive flying",
        lambda state, ship: ship.defensive,
        _setting(Rule.DEFENSIVE, "{ship} jinks and weaves, holding its fire.", defensive=True),
        _setting(Rule.DEFENSIVE, "{ship} straightens out.", defensive=False),
        _SLIGHT,
    ),
    "shields-angled": Ailment(
        "angled shields",
        lambda state, ship: bool(ship.angled),
        lambda table, ship: angle_shields(table, ship, stray_blow(table.state, ship).arc),
        lambda table, ship: angle_shields(table, ship, None),
        0.0,
    ),
    "tractor-beam": Ailment(
        "tractor beam", lambda state, ship: ship.held_by != NOBODY, _seize, SlipBeam.run, 0.3
    ),
    "intruders": Ailment("intruders", lambda state, ship: bool(intruders_in(ship)), Boarded.run, _repel, 0.2),
    **{f"{system.label}-cold": _cold(system) for system in SYSTEMS},
}
