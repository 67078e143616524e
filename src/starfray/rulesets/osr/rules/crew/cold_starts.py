"""Starting the engines, raising the shields and powering the weapons of a cold ship."""

from msgspec import structs

from starfray.engine import step
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import OFF, SYSTEMS, Crew, OsrShip, OsrState, OsrTable, System
from starfray.rulesets.osr.models.tables import BySize
from starfray.rulesets.osr.rules.checks import check, piloting
from starfray.text import counted

VERBS = {System.ENGINES: "Start", System.SHIELDS: "Raise", System.WEAPONS: "Power"}
START_RULES = {
    System.ENGINES: Rule.START_ENGINES,
    System.SHIELDS: Rule.RAISE_SHIELDS,
    System.WEAPONS: Rule.POWER_WEAPONS,
}


def start_times(state: OsrState, system: System) -> BySize[int]:
    """The setting is named for the rule."""
    times: BySize[int] = getattr(state.settings, START_RULES[system].replace("-", "_"))
    return times


@step("power-up")
def StartSystem(table: OsrTable, ship: OsrShip, person: Crew, system: System) -> None:
    state = table.state
    rule, times = START_RULES[system], start_times(state, system)
    if not person.able or system.wait(ship) != OFF:
        return
    rounds = times.of(ship.design.size)
    if system is System.ENGINES and rounds:
        roll = check(table, rule, person, piloting(state, ship, person))
        line = "{ship} skips half the checklist." if roll.succeeded else "{ship} has to go by the book."
        table.tell(rule, line, roll, ship=person)
        if roll.succeeded:
            rounds = max((each for each in structs.astuple(times) if each < rounds), default=0)
    if rounds:
        line = "The {system} of {ship} begin to warm up[: {rounds}]."
        table.tell(rule, line, ship=ship, system=system.label, rounds=counted(rounds, "round"))
    set_wait(table, ship, system, rounds)


def warm_up(table: OsrTable, ship: OsrShip) -> None:
    for system in SYSTEMS:
        if system.wait(ship) > 0:
            set_wait(table, ship, system, system.wait(ship) - 1)


def set_wait(table: OsrTable, ship: OsrShip, system: System, rounds: int) -> None:
    setattr(ship, system.field, rounds)
    if not rounds:
        table.tell(START_RULES[system], "The {system} of {ship} come alive.", ship=ship, system=system.label)
