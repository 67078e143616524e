"""Angling, repairing and regenerating shields."""

from starfray.engine import step
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrTable, Why
from starfray.rulesets.osr.rules.checks import check, shield_repair
from starfray.rulesets.osr.rules.systems import is_locked, shield_capacity


def angle_shields(table: OsrTable, ship: OsrShip, arc: Arc | None) -> None:
    """Angle the shields to an arc, or level them."""
    level = ship.shields // ship.angling if ship.angled else ship.shields
    ship.shields, ship.angled = level * (ship.angling if arc else 1), arc
    angled = "{ship} angles its shields {arc}[: {points} points]."
    line = angled if arc else "{ship} levels its shields[ at {points}]."
    table.tell(Rule.ANGLE_SHIELDS, line, ship=ship, arc=arc, points=ship.shields)


@step("repair-shields")
def RepairShields(table: OsrTable, ship: OsrShip, person: Crew, why: Why = Why.NEEDED) -> None:
    if not person.able or ship.shields >= shield_capacity(ship):
        return
    roll = check(table, Rule.SHIELD_REPAIR, person, shield_repair(table.state, ship, person))
    if roll.succeeded:
        _restore(ship, table.state.settings.shield_repair_points)
    good = "{ship} coaxes the shields up[ to {points}]."
    line = good if roll.succeeded else "{ship} gets nothing from the shields."
    table.tell(Rule.SHIELD_REPAIR, line, roll, ship=person, points=ship.shields)


def regenerate(table: OsrTable, ship: OsrShip) -> None:
    if ship.shields < shield_capacity(ship) and not is_locked(ship):
        _restore(ship, table.state.settings.shield_regeneration.of(ship.design.size))
        line = "The shields of {ship} creep back[ to {points}]."
        table.tell(Rule.SHIELD_REGENERATION, line, ship=ship, points=ship.shields)


def _restore(ship: OsrShip, points: int) -> None:
    ship.shields = min(shield_capacity(ship), ship.shields + points * (ship.angling if ship.angled else 1))
