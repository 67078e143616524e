"""Seats for a battle that is played at one screen, with no referee beside it."""

from collections.abc import Sequence

from starfray.battle.seats import REFEREE, REGULAR, Seat
from starfray.engine.reference import RollKind
from starfray.engine.registry import opening_of
from starfray.engine.scenario import Scenario
from starfray.files.scenarios import side_named


def seats_at_one_screen(
    scenario: Scenario, sides: Sequence[str] = (), *, real_dice: bool = False, rulings: bool = False
) -> list[Seat]:
    """A seat for each of `sides`, or else for the scenario's `player` ships, or else for its first side.

    The referee's seat is there for undo and edits, and the computer answers its questions, but for
    any `rulings`.
    """
    state = opening_of(scenario)
    typed = tuple(RollKind) if real_dice else ()
    players = [ship for ship in state.ships if ship.player]
    seats = [Seat(id=REFEREE, name="Referee", referee=True, captain=REGULAR, rules_anyway=rulings)]
    if sides or not players:
        for side in dict.fromkeys(side_named(state, side) for side in sides or state.sides[:1]):
            seats.append(Seat(id=f"player-{len(seats)}", name=side, sides=(side,), typed=typed))
        return seats
    for side in dict.fromkeys(ship.side for ship in players):
        posts = tuple(ship.post for ship in players if ship.side == side)
        seats.append(Seat(id=f"player-{len(seats)}", name=side, posts=posts, typed=typed))
    return seats
