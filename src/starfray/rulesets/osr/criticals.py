"""The two tables of critical hits."""

from msgspec import Struct

from starfray.engine.crew import all_at_station, hurt
from starfray.engine.losses import destroy, on_map
from starfray.engine.state import Step
from starfray.engine.table import Roll
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.damage import take_damage
from starfray.rulesets.osr.designs import Station
from starfray.rulesets.osr.gunnery import arcs_holding, distance_between
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.settings import BySize
from starfray.rulesets.osr.state import Breakdown, Crew, OsrShip, OsrTable, Trouble
from starfray.rulesets.osr.systems import label, working_guns

ENGINE_WASH_DICE = BySize(1, 1, 1, 2, 3, 4, 6, 8, 10)
MINOR, MAJOR = Rule.CRITICAL_MINOR, Rule.CRITICAL_MAJOR


class Blow(Struct):
    """The hit that a critical result comes from."""

    by: Crew | None
    ship: OsrShip
    arc: Arc
    damage: int


def check_for_critical(table: OsrTable, blow: Blow, attack: Roll) -> None:
    """Call this only for a hit that damaged the hull."""
    ship = blow.ship
    crippled = 2 * ship.hit_points <= ship.design.hp
    if not ship.active or not (crippled or attack.natural == 20):
        return
    if crippled or attack.margin >= 5:
        major_critical(table, blow)
    else:
        minor_critical(table, blow)


def minor_critical(table: OsrTable, blow: Blow) -> None:
    ship = blow.ship
    roll = table.roll("1d8", MINOR, blow.by)
    table.tell(MINOR, "A critical hit on {ship}!", roll, ship=ship)
    match roll.total:
        case 1:
            _worsen(table, ship, MINOR, Trouble.STABILIZER_DAMAGED, Trouble.STABILIZER_DESTROYED)
        case 2 if ship.design.shields:
            if not any(each.arc is blow.arc for each in _unrepaired(ship, Trouble.SHIELD_ARC_DOWN)):
                _break(table, ship, MINOR, Breakdown(Trouble.SHIELD_ARC_DOWN, arc=blow.arc))
            else:
                _knock_out_again(table, ship, Trouble.SHIELD_ARC_DOWN, blow.arc)
        case 3:
            _worsen(table, ship, MINOR, Trouble.SENSORS_DAMAGED, Trouble.SENSORS_DESTROYED)
        case 4:
            _break(table, ship, MINOR, Breakdown(Trouble.COMPUTER_DAMAGED))
        case 5:
            _break_by(table, blow, MINOR, Trouble.ENGINES_DAMAGED, "1d6")
        case 6:
            _worsen(table, ship, MINOR, Trouble.COMMS_DAMAGED, Trouble.COMMS_DESTROYED)
        case 7 if any(working_guns(ship, index) for index in range(len(ship.weapons))):
            guns = [index for index in range(len(ship.weapons)) for _ in range(working_guns(ship, index))]
            _break(table, ship, MINOR, Breakdown(Trouble.GUN_DAMAGED, weapon=_one_of(table, MINOR, guns)))
        case 8 if ship.design.hyperdrive:
            _break_by(table, blow, MINOR, Trouble.HYPERDRIVE_DAMAGED, "1d3")
        case _:
            _nothing_there(table, ship, MINOR)


def major_critical(table: OsrTable, blow: Blow) -> None:
    ship = blow.ship
    roll = table.roll("1d8", MAJOR, blow.by)
    table.tell(MAJOR, "A devastating hit on {ship}!", roll, ship=ship)
    destroyed = {each.weapon for each in _unrepaired(ship, Trouble.WEAPON_DESTROYED)}
    emplacements = [index for index in range(len(ship.weapons)) if index not in destroyed]
    match roll.total:
        case 1:
            _break_by(table, blow, MAJOR, Trouble.ARMOR_STRIPPED, "1d10")
        case 2 if ship.design.shields and not _unrepaired(ship, Trouble.SHIELDS_DESTROYED):
            ship.shields, ship.angled = 0, None
            _break(table, ship, MAJOR, Breakdown(Trouble.SHIELDS_DESTROYED))
        case 3 if not _unrepaired(ship, Trouble.COMPUTER_DESTROYED):
            _break(table, ship, MAJOR, Breakdown(Trouble.COMPUTER_DESTROYED))
        case 4 if emplacements:
            _destroy_weapon(table, blow, _one_of(table, MAJOR, emplacements))
        case 5:
            _worsen(table, ship, MAJOR, Trouble.ENGINES_OUT, Trouble.ENGINES_DESTROYED)
        case 6 if ship.design.hyperdrive and not _unrepaired(ship, Trouble.HYPERDRIVE_OUT):
            _break(table, ship, MAJOR, Breakdown(Trouble.HYPERDRIVE_OUT))
        case 6 if ship.design.backup and not _unrepaired(ship, Trouble.BACKUP_OUT):
            _break(table, ship, MAJOR, Breakdown(Trouble.BACKUP_OUT))
        case 7:
            _overload_core(table, blow)
        case 8:
            destroy(table, ship, MAJOR, "{ship} vanishes in a ball of fire.")
        case _:
            _nothing_there(table, ship, MAJOR)


def core_explodes(table: OsrTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.details[0]]
    if not destroy(table, ship, MAJOR, "The power core of {ship} blows, and takes the ship with it."):
        return
    dice = f"{ENGINE_WASH_DICE.of(ship.design.size) * state.settings.core_explosion}d6"
    for other in [each for each in on_map(state) if not distance_between(state, ship, state.ships[each.id])]:
        victim = state.ships[other.id]
        blast = table.roll(dice, Rule.DAMAGE)
        table.tell(MAJOR, "The blast engulfs {ship}.", blast, ship=victim)
        take_damage(table, victim, blast.total, arcs_holding(state, victim, ship)[0], "core explosion")


def _unrepaired(ship: OsrShip, trouble: Trouble) -> list[Breakdown]:
    """Jury-rigged ones too: a second hit finds a patched system just as damaged."""
    return [each for each in ship.breakdowns if each.trouble is trouble and not each.repaired]


def _break(table: OsrTable, ship: OsrShip, rule: str, breakdown: Breakdown, roll: Roll | None = None) -> None:
    ship.breakdowns.append(breakdown)
    table.tell(rule, "{ship}: {what}.", roll, ship=ship, what=label(ship, breakdown))


def _break_by(table: OsrTable, blow: Blow, rule: str, trouble: Trouble, dice: str) -> None:
    roll = table.roll(dice, rule, blow.by)
    arc = blow.arc if trouble is Trouble.ARMOR_STRIPPED else None
    _break(table, blow.ship, rule, Breakdown(trouble, roll.total, arc), roll)


def _worsen(table: OsrTable, ship: OsrShip, rule: str, first: Trouble, second: Trouble) -> None:
    """A system that one hit damages and a second destroys."""
    if _unrepaired(ship, second):
        _nothing_there(table, ship, rule)
    elif damaged := _unrepaired(ship, first):
        damaged[0].trouble, damaged[0].rigged_for = second, 0
        table.tell(rule, "{ship}: {what}.", ship=ship, what=label(ship, damaged[0]))
    else:
        _break(table, ship, rule, Breakdown(first))


def _knock_out_again(table: OsrTable, ship: OsrShip, trouble: Trouble, arc: Arc) -> None:
    for each in _unrepaired(ship, trouble):
        if each.arc is arc:
            each.rigged_for = 0
            table.tell(MINOR, "{ship}: {what}.", ship=ship, what=label(ship, each))


def _one_of(table: OsrTable, rule: str, weapons: list[int]) -> int:
    if len(set(weapons)) == 1:
        return weapons[0]
    roll = table.roll(f"1d{len(weapons)}", rule, routine=True)
    table.tell(rule, "It strikes a weapon.", roll)
    return weapons[roll.total - 1]


def _destroy_weapon(table: OsrTable, blow: Blow, index: int) -> None:
    ship = blow.ship
    _break(table, ship, MAJOR, Breakdown(Trouble.WEAPON_DESTROYED, weapon=index))
    # House: a pilot fires from the cockpit and not from the emplacement, so only a gunner is caught.
    if ship.weapons[index].station is Station.GUNNER and (gunners := all_at_station(ship, Station.GUNNER)):
        manned = [i for i, weapon in enumerate(ship.weapons) if weapon.station is Station.GUNNER]
        hurt(table, gunners[manned.index(index) % len(gunners)], blow.damage // 2, MAJOR)


def _overload_core(table: OsrTable, blow: Blow) -> None:
    ship = blow.ship
    roll = table.roll("2d6", MAJOR, blow.by)
    # The count starts next round, and a second overload can only shorten it.
    ship.core_blows_in = min(roll.total + 1, ship.core_blows_in or roll.total + 1)
    line = "The power core of {ship} is overloading[, and will blow in {rounds} rounds]."
    table.tell(MAJOR, line, roll, ship=ship, rounds=ship.core_blows_in - 1)


def _nothing_there(table: OsrTable, ship: OsrShip, rule: str) -> None:
    table.tell(rule, "It finds nothing more to break aboard {ship}.", ship=ship)
