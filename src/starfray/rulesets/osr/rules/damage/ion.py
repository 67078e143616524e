"""Ion damage, which hampers a ship and at last locks it."""

from starfray.engine import Cue, Roll, step
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrTable, Why
from starfray.rulesets.osr.rules.checks import check, ion_penalty, repair
from starfray.rulesets.osr.rules.systems import is_locked


def ionize(table: OsrTable, ship: OsrShip, damage: Roll) -> None:
    ship.ion += max(0, damage.total)
    if is_locked(ship):
        line = "Every system aboard {target} locks solid[, at {ion} ion damage]."
    else:
        line = "Blue fire crawls over {target}[: {ion} ion damage, and {penalty} to everything]."
    penalty = ion_penalty(table.state, ship)[1]
    table.tell(Rule.ION, line, damage, target=ship, ion=ship.ion, penalty=penalty, cue=Cue.HIT)


@step("clear-ion")
def ClearIon(table: OsrTable, ship: OsrShip, person: Crew, why: Why = Why.NEEDED) -> None:
    state = table.state
    if not person.able or not ship.ion:
        return
    roll = check(table, Rule.ION, person, repair(state, ship, person))
    if roll.succeeded:
        ship.ion = max(0, ship.ion - state.settings.ion_repair)
    good = "{ship} bleeds off some of the charge[: {ion} left]."
    line = good if roll.succeeded else "{ship} can't clear the ion charge."
    table.tell(Rule.ION, line, roll, ship=person, ion=ship.ion)
