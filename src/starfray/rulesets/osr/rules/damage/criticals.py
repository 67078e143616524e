"""The two tables of critical hits."""

from starfray.engine import Roll, destroy
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Breakdown, OsrTable, Trouble
from starfray.rulesets.osr.rules.damage import breakdowns
from starfray.rulesets.osr.rules.damage.breakdowns import Blow

MINOR, MAJOR = Rule.CRITICAL_MINOR, Rule.CRITICAL_MAJOR
OBLITERATION_CHANCE = 1 / 8
"""Of the major results, only the last puts a ship out at once."""


def check_for_critical(table: OsrTable, blow: Blow, attack: Roll) -> None:
    """Call this only for a hit that damaged the hull."""
    if not blow.ship.active:
        return
    if is_major(attack, blow.crippling):
        major_critical(table, blow)
    elif attack.natural == 20:
        minor_critical(table, blow)


def is_major(attack: Roll, crippled: bool) -> bool:
    return crippled or (attack.natural == 20 and attack.margin >= 5)


def minor_critical(table: OsrTable, blow: Blow) -> None:
    ship = blow.ship
    roll = blow.roll(table, "1d8", MINOR)
    table.tell(MINOR, "A critical hit on {ship}!", roll, ship=ship)
    match roll.total:
        case 1:
            breakdowns.worsen(table, ship, MINOR, Trouble.STABILIZER_DAMAGED, Trouble.STABILIZER_DESTROYED)
        case 2 if ship.design.shields:
            breakdowns.drop_shield_arc(table, blow, MINOR)
        case 3:
            breakdowns.worsen(table, ship, MINOR, Trouble.SENSORS_DAMAGED, Trouble.SENSORS_DESTROYED)
        case 4:
            breakdowns.break_down(table, ship, MINOR, Breakdown(Trouble.COMPUTER_DAMAGED))
        case 5:
            breakdowns.break_by(table, blow, MINOR, Trouble.ENGINES_DAMAGED, "1d6")
        case 6:
            breakdowns.worsen(table, ship, MINOR, Trouble.COMMS_DAMAGED, Trouble.COMMS_DESTROYED)
        case 7:
            breakdowns.damage_gun(table, blow, MINOR)
        case 8:
            breakdowns.damage_hyperdrive(table, blow, MINOR)
        case _:
            breakdowns.nothing_there(table, ship, MINOR)


def major_critical(table: OsrTable, blow: Blow) -> None:
    ship = blow.ship
    roll = blow.roll(table, "1d8", MAJOR)
    table.tell(MAJOR, "A devastating hit on {ship}!", roll, ship=ship)
    match roll.total:
        case 1:
            breakdowns.break_by(table, blow, MAJOR, Trouble.ARMOR_STRIPPED, "1d10")
        case 2 if ship.design.shields:
            ship.shields, ship.angled = 0, None
            breakdowns.wreck(table, ship, MAJOR, Trouble.SHIELDS_DESTROYED)
        case 3:
            breakdowns.wreck(table, ship, MAJOR, Trouble.COMPUTER_DESTROYED)
        case 4:
            breakdowns.destroy_weapon(table, blow, MAJOR)
        case 5:
            breakdowns.worsen(table, ship, MAJOR, Trouble.ENGINES_OUT, Trouble.ENGINES_DESTROYED)
        case 6:
            breakdowns.knock_out_hyperdrive(table, ship, MAJOR)
        case 7:
            _overload_core(table, blow)
        case 8:
            destroy(table, ship, MAJOR, "{ship} vanishes in a ball of fire.")
        case _:
            breakdowns.nothing_there(table, ship, MAJOR)


def _overload_core(table: OsrTable, blow: Blow) -> None:
    ship = blow.ship
    roll = blow.roll(table, "2d6", MAJOR)
    # The count starts next round, and a second overload can only shorten it.
    ship.core_blows_in = min(roll.total + 1, ship.core_blows_in or roll.total + 1)
    line = "The power core of {ship} is overloading[, and will blow in {rounds} rounds]."
    table.tell(MAJOR, line, roll, ship=ship, rounds=ship.core_blows_in - 1)
