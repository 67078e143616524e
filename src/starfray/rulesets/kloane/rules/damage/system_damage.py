"""What each result of the system chart does to a ship."""

from starfray.engine import Status, all_at_station, put_out
from starfray.rulesets.kloane.models.charts import System
from starfray.rulesets.kloane.models.designs import GRADES, Quality, Station
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Drive, KloaneShip, KloaneState, KloaneTable
from starfray.rulesets.kloane.rules.damage.casualties import blast, injure
from starfray.rulesets.kloane.rules.systems import everyone_aboard, pilot_fires

_WORKED_BY = {
    System.COMPUTER: Station.NAVIGATOR,
    System.ENGINE: Station.ENGINEER,
    System.HELM: Station.PILOT,
    System.WEAPONS: Station.GUNNER,
}


def break_system(table: KloaneTable, ship: KloaneShip, system: System) -> None:
    """A system that is already out can be struck again, and hurts its people again."""
    damage = ship.damage
    match system:
        case System.COMPUTER:
            damage.computer = True
            table.tell(system, "{ship}'s computer bursts in a shower of sparks.", ship=ship)
        case System.ENGINE:
            table.tell(system, "Blasts rip through {ship}'s engine.", ship=ship)
            stop_dead(table, ship)
        case System.HELM:
            damage.helm = True
            table.tell(system, "{ship} no longer answers its helm.", ship=ship)
        case System.JUMP_DRIVE if ship.drive is Drive.NONE:
            table.tell(system, "{ship} has no jump drive to lose.", ship=ship)
        case System.JUMP_DRIVE:
            ship.drive = Drive.DOWN if ship.drive is Drive.DOWN else Drive.DAMAGED
            table.tell(system, "{ship}'s jump drive can't be trusted now.", ship=ship)
        case System.LAUNCH_TUBES if not ship.hangar:
            table.tell(system, "{ship} has no launch tubes to lose.", ship=ship)
        case System.LAUNCH_TUBES:
            damage.launch_tubes = True
            table.tell(system, "{ship} can neither launch nor land fighters.", ship=ship)
        case System.CREW:
            _injure_crew(table, ship)
        case System.WEAPONS:
            damage.weapons = True
            table.tell(system, "{ship}'s guns fall silent.", ship=ship)
    if station := _WORKED_BY.get(system):
        lone_gunner = station is Station.GUNNER and pilot_fires(ship)
        caught = all_at_station(ship, Station.PILOT if lone_gunner else station)
        blast(table, ship, [person for person in caught if not person.fighter_lost], system)


def stop_dead(table: KloaneTable, ship: KloaneShip) -> None:
    ship.damage.engine = True
    put_out(table, ship, Status.DISABLED, Rule.DEAD_IN_THE_WATER, "{ship} is dead in the water.")


def after_injury(state: KloaneState, quality: Quality) -> Quality | None:
    """None for a crew that can't fight on."""
    grade = GRADES[quality] - state.settings.injury_grades
    return list(GRADES)[grade] if grade >= 0 else None


def _injure_crew(table: KloaneTable, ship: KloaneShip) -> None:
    for person in everyone_aboard(table.state, ship):
        if person.named and person.able:
            injure(table, person)
    if worse := after_injury(table.state, ship.quality):
        ship.quality = worse
        line = "{ship}'s crew is mauled[, and is now only {now}]."
        table.tell(Rule.CREW_INJURY, line, ship=ship, now=ship.quality)
    else:
        ship.damage.crew_spent = True
        line = "{ship}'s crew is too badly hurt to fight on."
        put_out(table, ship, Status.DISABLED, Rule.CREW_INJURY, line)
