"""Reinforcements."""

from starfray.engine.reference import Common
from starfray.engine.state import ACTIVE, AnyShip, AnyState, Status, Step
from starfray.engine.steps import step
from starfray.engine.table import AnyTable

_EXPECTED = Status.EXPECTED


def plan_arrivals(state: AnyState) -> list[Step]:
    steps = []
    for ship in state.ships:
        if ship.status is _EXPECTED and ship.arrives <= state.round and not ship.waiting:
            steps.append(Arrive(ship))
    return steps


@step("arrive")
def Arrive(table: AnyTable, newcomer: AnyShip) -> None:
    if newcomer.status is Status.EXPECTED:
        newcomer.status, newcomer.waiting = ACTIVE, False
        table.tell(Common.ARRIVAL, "{ship} joins the fight for {side}.", ship=newcomer, side=newcomer.side)
        table.rules.arrive(table, newcomer)
