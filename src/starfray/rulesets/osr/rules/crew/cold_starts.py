"""Starting the engines, raising the shields and powering the weapons of a cold ship."""

from msgspec import Struct, structs

from starfray.engine.state import Step
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.settings import BySize
from starfray.rulesets.osr.models.state import OFF, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.rules.checks import check, piloting
from starfray.text import counted


class System(Struct, frozen=True):
    name: str
    verb: str
    rule: str

    @property
    def field(self) -> str:
        return f"{self.name}_cold"

    def wait(self, ship: OsrShip) -> int:
        rounds: int = getattr(ship, self.field)
        return rounds

    def times(self, state: OsrState) -> BySize[int]:
        times: BySize[int] = getattr(state.settings, self.rule.replace("-", "_"))
        return times


ENGINES = System("engines", "Start", Rule.START_ENGINES)
SYSTEMS = (
    ENGINES,
    System("shields", "Raise", Rule.RAISE_SHIELDS),
    System("weapons", "Power", Rule.POWER_WEAPONS),
)


def power_up(table: OsrTable, step: Step) -> None:
    state = table.state
    ship, system = state.ships[step.ship], SYSTEMS[step.details[0]]
    person, times = ship.crew[step.crew], system.times(state)
    if not person.able or system.wait(ship) != OFF:
        return
    rounds = times.of(ship.design.size)
    if system is ENGINES and rounds:
        roll = check(table, system.rule, person, piloting(state, ship, person))
        line = "{ship} skips half the checklist." if roll.succeeded else "{ship} has to go by the book."
        table.tell(system.rule, line, roll, ship=person)
        if roll.succeeded:
            rounds = max((each for each in structs.astuple(times) if each < rounds), default=0)
    if rounds:
        line = "The {system} of {ship} begin to warm up[: {rounds}]."
        table.tell(system.rule, line, ship=ship, system=system.name, rounds=counted(rounds, "round"))
    _set_wait(table, ship, system, rounds)


def warm_up(table: OsrTable, ship: OsrShip) -> None:
    for system in SYSTEMS:
        if system.wait(ship) > 0:
            _set_wait(table, ship, system, system.wait(ship) - 1)


def _set_wait(table: OsrTable, ship: OsrShip, system: System, rounds: int) -> None:
    setattr(ship, system.field, rounds)
    if not rounds:
        table.tell(system.rule, "The {system} of {ship} come alive.", ship=ship, system=system.name)
