"""Boarding a disabled ship, which captures it."""

from starfray.engine import Call, Status, leave, must_capture, step
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState, KloaneTable
from starfray.rulesets.kloane.rules.systems import is_mobile, pilot_of
from starfray.rulesets.kloane.rules.track import distance_between


def hulks_for(state: KloaneState, ship: KloaneShip) -> list[KloaneShip]:
    """The enemies that this ship could board, nearest first. A wing neither boards nor is boarded."""
    if ship.design.wing:
        return []
    hulks = [
        other
        for other in state.ships
        if other.status is Status.DISABLED
        and other.side != ship.side
        and other.visible_to(ship.side)
        and not other.design.wing
    ]
    return sorted(hulks, key=lambda hulk: distance_between(state, ship, hulk))


@step("board")
def Board(table: KloaneTable, ship: KloaneShip, hulk: KloaneShip) -> None:
    if hulk.status is Status.DISABLED:
        leave(table.state, hulk, Status.CAPTURED)
        table.tell(
            Rule.BOARDING, "{ship} comes alongside, and its boarders take {target}.", ship=ship, target=hulk
        )


@step("take-prizes")
def TakePrizes(table: KloaneTable) -> None:
    """With no enemy left to stop it, a side boards what it came to capture before the battle is judged."""
    state = table.state
    if len({ship.side for ship in state.ships if ship.active or ship.status is Status.EXPECTED}) > 1:
        return
    boarders = (
        ship for ship in state.in_fight() if not ship.design.wing and is_mobile(ship) and pilot_of(ship)
    )
    if ship := next(boarders, None):
        prizes = (hulk for hulk in hulks_for(state, ship) if must_capture(state, ship.side, hulk))
        table.then(*(Board(ship, hulk) for hulk in prizes))


def boardings(state: KloaneState, ship: KloaneShip) -> list[Call]:
    return [
        Call(f"board:{hulk.id}", f"board {hulk.name}", Board(ship, hulk)) for hulk in hulks_for(state, ship)
    ]
