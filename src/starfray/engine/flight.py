"""Getting away, by distance or by a jump."""

from starfray.engine.events import Cue
from starfray.engine.losses import leave
from starfray.engine.reference import Common
from starfray.engine.state import AnyShip, AnyState, Status
from starfray.engine.table import AnyTable


def jump_is_ready(state: AnyState, ship: AnyShip) -> bool:
    settings = state.settings
    return bool(ship.jump_progress >= settings.jump_checks and state.round >= settings.jump_from_round)


def judge_flight(
    table: AnyTable, ship: AnyShip, rule: str, *, far_enough: bool, out_of_reach: bool, can_jump: bool
) -> None:
    """At the end of a round, see whether a ship has escaped. Call it for each that is `fleeing`.

    `far_enough` is the game's own escape distance, cited as `rule`.
    """
    state = table.state
    ship.rounds_out_of_reach = ship.rounds_out_of_reach + 1 if out_of_reach else 0
    if can_jump and jump_is_ready(state, ship):
        line = "{ship} makes the jump and is gone."
    elif far_enough:
        line = "{ship} pulls clear and escapes."
    elif ship.rounds_out_of_reach >= state.settings.rounds_out_of_reach:
        rule, line = Common.FLIGHT, "{ship} has outrun every gun, and escapes."
    else:
        return
    table.tell(rule, line, ship=ship, cue=Cue.JUMP)
    leave(state, ship, Status.ESCAPED)


def set_fleeing(table: AnyTable, ship: AnyShip, fleeing: bool) -> None:
    """Declare or give up flight. A jump that was being plotted is kept."""
    if fleeing == ship.fleeing:
        return
    ship.fleeing, ship.rounds_out_of_reach = fleeing, 0
    table.tell(
        Common.FLIGHT, "{ship} makes a run for it." if fleeing else "{ship} turns to fight.", ship=ship
    )
