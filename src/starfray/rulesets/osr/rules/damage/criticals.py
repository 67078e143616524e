"""Critical hits, and what each result of those tables and of a called shot's does."""

from starfray.engine import ResultTable, Roll, able_crew, destroy, die_for, hurt, look_up
from starfray.rulesets.osr.models.designs import Station
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.settings import OsrSettings
from starfray.rulesets.osr.models.state import Breakdown, OsrTable, Trouble
from starfray.rulesets.osr.models.tables import Hit
from starfray.rulesets.osr.rules.damage import breakdowns
from starfray.rulesets.osr.rules.damage.breakdowns import Blow

MINOR, MAJOR = Rule.CRITICAL_MINOR, Rule.CRITICAL_MAJOR
_IN_THE_COCKPIT = (Station.PILOT, Station.CO_PILOT, Station.NAVIGATOR, Station.GUNNERY_OFFICER)
_WORSE = {
    Trouble.STABILIZER_DAMAGED: Trouble.STABILIZER_DESTROYED,
    Trouble.SENSORS_DAMAGED: Trouble.SENSORS_DESTROYED,
    Trouble.COMMS_DAMAGED: Trouble.COMMS_DESTROYED,
    Trouble.ENGINES_OUT: Trouble.ENGINES_DESTROYED,
}
"""What a second such hit makes of the first."""
_LESSER = {worse: lesser for lesser, worse in _WORSE.items()}


def is_critical(settings: OsrSettings, attack: Roll, crippled: bool) -> bool:
    return crippled or attack.natural >= settings.critical_from


def is_major(settings: OsrSettings, attack: Roll, crippled: bool) -> bool:
    return crippled or (attack.natural >= settings.critical_from and attack.margin >= settings.major_margin)


def check_for_critical(table: OsrTable, blow: Blow, attack: Roll) -> bool:
    """Call this only for a hit that damaged the hull. Returns whether it was critical."""
    settings, crippled = table.state.settings, blow.cripples(table.state)
    if not blow.ship.active or not is_critical(settings, attack, crippled):
        return False
    (major_critical if is_major(settings, attack, crippled) else minor_critical)(table, blow)
    return True


def minor_critical(table: OsrTable, blow: Blow) -> None:
    _critical(table, blow, MINOR, table.state.settings.minor_criticals, "A critical hit on {ship}!")


def major_critical(table: OsrTable, blow: Blow) -> None:
    _critical(table, blow, MAJOR, table.state.settings.major_criticals, "A devastating hit on {ship}!")


def _critical(table: OsrTable, blow: Blow, rule: str, chart: ResultTable[Hit], line: str) -> None:
    roll = blow.roll(table, die_for(chart), rule)
    table.tell(rule, line, roll, ship=blow.ship)
    suffer(table, blow, rule, look_up(chart, roll.total))


def suffer(table: OsrTable, blow: Blow, rule: str, hit: Hit) -> None:
    ship, settings = blow.ship, table.state.settings
    match hit:
        case Hit.SHIELD_ARC_DOWN if ship.design.shields:
            breakdowns.drop_shield_arc(table, blow, rule)
        case Hit.SHIELDS_DESTROYED if ship.design.shields:
            ship.shields, ship.angled = 0, None
            breakdowns.wreck(table, ship, rule, Trouble.SHIELDS_DESTROYED)
        case Hit.SHIELD_ARC_DOWN | Hit.SHIELDS_DESTROYED | Hit.NOTHING:
            breakdowns.nothing_there(table, ship, rule)
        case Hit.COMPUTER_DAMAGED:
            breakdowns.break_down(table, ship, rule, Breakdown(Trouble.COMPUTER_DAMAGED))
        case Hit.ENGINES_DAMAGED:
            breakdowns.break_by(table, blow, rule, Trouble.ENGINES_DAMAGED, settings.engines_damaged)
        case Hit.ARMOR_STRIPPED:
            breakdowns.break_by(table, blow, rule, Trouble.ARMOR_STRIPPED, settings.armor_stripped)
        case Hit.GUN_DAMAGED:
            breakdowns.damage_gun(table, blow, rule)
        case Hit.WEAPON_DESTROYED:
            breakdowns.destroy_weapon(table, blow, rule)
        case Hit.HYPERDRIVE_DAMAGED:
            breakdowns.damage_hyperdrive(table, blow, rule)
        case Hit.HYPERDRIVE_OUT:
            breakdowns.knock_out_hyperdrive(table, ship, rule)
        case Hit.CORE_OVERLOADED:
            _overload_core(table, blow, rule)
        case Hit.COCKPIT_CREW_HURT:
            hurt_cockpit_crew(table, blow, rule, settings.cockpit_crew_hurt)
        case Hit.COCKPIT_CREW_MAULED:
            hurt_cockpit_crew(table, blow, rule, settings.cockpit_crew_mauled)
        case Hit.OBLITERATED:
            destroy(table, ship, rule, "{ship} vanishes in a ball of fire.")
        case _ if (trouble := Trouble(hit)) in _WORSE:
            breakdowns.worsen(table, ship, rule, trouble, _WORSE[trouble])
        case _:
            breakdowns.wreck(table, ship, rule, Trouble(hit), _LESSER.get(Trouble(hit)))


def hurt_cockpit_crew(table: OsrTable, blow: Blow, rule: str, dice: str) -> None:
    roll = blow.roll(table, dice, rule)
    table.tell(rule, "Shrapnel sprays the controls of {ship}.", roll, ship=blow.ship)
    for person in able_crew(blow.ship):
        if person.station in _IN_THE_COCKPIT:
            hurt(table, person, roll.total, rule)


def _overload_core(table: OsrTable, blow: Blow, rule: str) -> None:
    ship = blow.ship
    roll = blow.roll(table, table.state.settings.core_rounds, rule)
    # The count starts next round, and a second overload can only shorten it.
    ends = max(0, roll.total) + 1
    ship.core_blows_in = min(ends, ship.core_blows_in or ends)
    line = "The power core of {ship} is overloading[, and will blow in {rounds} rounds]."
    table.tell(rule, line, roll, ship=ship, rounds=ship.core_blows_in - 1)
