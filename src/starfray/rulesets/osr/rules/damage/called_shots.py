"""The six tables for a called shot that has damaged the hull. They take the place of a critical hit."""

from starfray.engine import Roll, able_crew, hurt
from starfray.rulesets.osr.models.designs import Station
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Breakdown, OsrTable, Part, Trouble
from starfray.rulesets.osr.rules.attacks.gunnery import part_name
from starfray.rulesets.osr.rules.damage import breakdowns
from starfray.rulesets.osr.rules.damage.breakdowns import Blow

_RULE = Rule.CALLED_SHOT
_IN_THE_COCKPIT = (Station.PILOT, Station.CO_PILOT, Station.NAVIGATOR, Station.GUNNERY_OFFICER)


def strike_part(table: OsrTable, blow: Blow, part: Part, attack: Roll) -> None:
    if blow.ship.active:
        roll_for_part(table, blow, part, severe=blow.crippling or attack.margin >= 5)


def roll_for_part(table: OsrTable, blow: Blow, part: Part, *, severe: bool) -> None:
    ship = blow.ship
    roll = None if part is Part.WEAPON else blow.roll(table, "1d6", _RULE)
    line = "The shot tears into the {part} of {ship}!" if severe else "The shot finds the {part} of {ship}."
    table.tell(_RULE, line, roll, ship=ship, part=part_name(part, ship))
    if roll is None and severe:
        breakdowns.destroy_weapon(table, blow, _RULE)
    elif roll is None:
        breakdowns.damage_gun(table, blow, _RULE)
    elif part is Part.ENGINES:
        _engines(table, blow, roll.total, severe)
    elif severe:
        _wreck_cockpit(table, blow, roll.total)
    else:
        _damage_cockpit(table, blow, roll.total)


def _engines(table: OsrTable, blow: Blow, result: int, severe: bool) -> None:
    match result <= 4, severe:
        case True, False:
            breakdowns.break_by(table, blow, _RULE, Trouble.ENGINES_DAMAGED, "1d6")
        case False, False:
            breakdowns.damage_hyperdrive(table, blow, _RULE)
        case True, True:
            breakdowns.worsen(table, blow.ship, _RULE, Trouble.ENGINES_OUT, Trouble.ENGINES_DESTROYED)
        case _:
            breakdowns.knock_out_hyperdrive(table, blow.ship, _RULE)


def _damage_cockpit(table: OsrTable, blow: Blow, result: int) -> None:
    match result:
        case 1:
            breakdowns.worsen(table, blow.ship, _RULE, Trouble.COMMS_DAMAGED, Trouble.COMMS_DESTROYED)
        case 2 | 3:
            breakdowns.break_down(table, blow.ship, _RULE, Breakdown(Trouble.COMPUTER_DAMAGED))
        case 4 | 5:
            breakdowns.worsen(table, blow.ship, _RULE, Trouble.SENSORS_DAMAGED, Trouble.SENSORS_DESTROYED)
        case _:
            _hurt_cockpit_crew(table, blow, "2d6")


def _wreck_cockpit(table: OsrTable, blow: Blow, result: int) -> None:
    match result:
        case 1:
            breakdowns.wreck(table, blow.ship, _RULE, Trouble.COMMS_DESTROYED, Trouble.COMMS_DAMAGED)
        case 2 | 3:
            breakdowns.wreck(table, blow.ship, _RULE, Trouble.COMPUTER_DESTROYED)
        case 4 | 5:
            breakdowns.wreck(table, blow.ship, _RULE, Trouble.SENSORS_DESTROYED, Trouble.SENSORS_DAMAGED)
    _hurt_cockpit_crew(table, blow, "1d6" if 1 <= result <= 5 else "4d6")


def _hurt_cockpit_crew(table: OsrTable, blow: Blow, dice: str) -> None:
    roll = blow.roll(table, dice, _RULE)
    table.tell(_RULE, "Shrapnel sprays the controls of {ship}.", roll, ship=blow.ship)
    for person in able_crew(blow.ship):
        if person.station in _IN_THE_COCKPIT:
            hurt(table, person, roll.total, _RULE)
