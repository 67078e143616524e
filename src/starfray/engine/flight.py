"""Getting away, by distance or by a jump."""

from collections.abc import Sequence

from msgspec import Struct

from starfray.engine.events import Cue
from starfray.engine.losses import leave
from starfray.engine.reference import Common
from starfray.engine.state import AnyShip, AnyState, Status
from starfray.engine.table import AnyTable


class Pursuer(Struct, frozen=True):
    """An enemy in the fight, as it stands to a fleeing ship."""

    ship: AnyShip
    distance: int
    in_reach: bool
    """It is near enough to attack."""
    faster: bool


def harry(state: AnyState, ship: AnyShip) -> None:
    """Call it for the target of every attack: this round then doesn't count toward its escape."""
    ship.harried_in = state.round


def look_back(state: AnyState, ship: AnyShip, pursuers: Sequence[Pursuer]) -> None:
    """Call it before a fleeing ship moves, as that may undo what an enemy did by moving first."""
    if any(each.in_reach and ship.visible_to(each.ship.side) for each in pursuers):
        harry(state, ship)


def shakes_off(state: AnyState, ship: AnyShip, pursuers: Sequence[Pursuer]) -> bool:
    """Once, at the end of a round: whether no enemy attacked the ship, came within reach or gained on it.

    A faster enemy need only lose no ground, so that a few lucky rolls don't outrun it.
    """
    look_back(state, ship, pursuers)
    before, ship.leads = ship.leads, {each.ship.id: each.distance for each in pursuers}
    return ship.harried_in != state.round and not any(
        each.distance < before.get(each.ship.id, each.distance) + each.faster
        for each in pursuers
        if ship.visible_to(each.ship.side)
    )


def jump_is_ready(state: AnyState, ship: AnyShip) -> bool:
    settings = state.settings
    return bool(ship.jump_progress >= settings.jump_checks and state.round >= settings.jump_from_round)


def judge_flight(
    table: AnyTable, ship: AnyShip, rule: str, *, far_enough: bool, out_of_reach: bool, can_jump: bool
) -> None:
    """At the end of a round, see whether a ship has escaped. Call it for each that is `fleeing`.

    `far_enough` is the game's own escape distance, cited as `rule`. `shakes_off` gives `out_of_reach`.
    """
    state = table.state
    ship.rounds_out_of_reach = ship.rounds_out_of_reach + 1 if out_of_reach else 0
    if can_jump and jump_is_ready(state, ship):
        line = "{ship} makes the jump and is gone."
    elif far_enough:
        line = "{ship} pulls clear and escapes."
    elif ship.rounds_out_of_reach >= state.settings.rounds_out_of_reach:
        rule, line = Common.FLIGHT, "{ship} has shaken off all pursuit, and escapes."
    else:
        return
    table.tell(rule, line, ship=ship, cue=Cue.JUMP)
    leave(state, ship, Status.ESCAPED)


def set_fleeing(table: AnyTable, ship: AnyShip, fleeing: bool) -> None:
    """Declare or give up flight. A jump that was being plotted is kept."""
    if fleeing == ship.fleeing:
        return
    ship.fleeing, ship.rounds_out_of_reach, ship.leads = fleeing, 0, {}
    table.tell(
        Common.FLIGHT, "{ship} makes a run for it." if fleeing else "{ship} turns to fight.", ship=ship
    )
