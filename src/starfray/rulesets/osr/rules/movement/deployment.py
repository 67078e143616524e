"""Where ships start, and where reinforcements come in."""

from starfray.engine import bring_in, deploy, step
from starfray.geometry.grids import SQUARES
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import OsrShip, OsrTable


@step("deploy")
def Deploy(table: OsrTable) -> None:
    state = table.state
    deploy(table, state.in_fight(), SQUARES, state.settings.start_distance, Rule.DISTANCE, "squares")


def arrive(table: OsrTable, ship: OsrShip) -> None:
    state = table.state
    bring_in(table, ship, state.in_fight(), SQUARES, state.settings.start_distance, Rule.DISTANCE, "squares")
