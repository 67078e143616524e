"""Who has won, and what each side is trying to do."""

from starfray.engine.scenario import Goal
from starfray.engine.state import BEATEN, AnyShip, AnyState, Objective, Outcome, Status
from starfray.names import listed

_STANDING = (Status.ACTIVE, Status.EXPECTED)
_COUNTS_FOR = {
    Goal.DEFEAT: BEATEN,
    Goal.CAPTURE: (Status.SURRENDERED, Status.CAPTURED),
    Goal.ESCAPE: (Status.ESCAPED,),
    Goal.SURVIVE: (Status.ACTIVE, Status.DOCKED),
}


def must_escape(state: AnyState, ship: AnyShip) -> bool:
    """The ship's side wins by getting it away."""
    return any(each.goal is Goal.ESCAPE and ship.id in each.ships for each in state.objectives)


def must_hold(state: AnyState, ship: AnyShip) -> bool:
    """The ship's side wins by keeping it in the fight, so it shouldn't flee."""
    return any(each.goal is Goal.SURVIVE and ship.id in each.ships for each in state.objectives)


def must_capture(state: AnyState, side: str, target: AnyShip) -> bool:
    return any(
        each.goal is Goal.CAPTURE and each.side == side and target.id in each.ships
        for each in state.objectives
    )


def is_prize(state: AnyState, side: str, target: AnyShip) -> bool:
    """Beating this enemy wins the battle for `side`, or keeps the enemy from winning it."""
    return target.side != side and any(
        target.id in each.ships and each.side in (side, target.side) for each in state.objectives
    )


def judge(state: AnyState, *, round_over: bool) -> Outcome | None:
    if state.objectives and (outcome := _by_objectives(state, round_over)):
        return outcome
    standing = set()
    for ship in state.ships:
        if ship.status in _STANDING:
            standing.add(ship.side)
    if len(standing) == 1:
        (side,) = standing
        return Outcome(side, f"Victory for {side}: no other side is left in the fight.")
    if not standing:
        return Outcome(None, "A draw: nobody is left in the fight.")
    if round_over and state.round >= state.settings.round_limit:
        return Outcome(None, f"A draw: the fight is still undecided after round {state.round}.")
    return None


def _by_objectives(state: AnyState, round_over: bool) -> Outcome | None:
    met = {each.side: each for each in state.objectives if _is_met(state, each, round_over)}
    if len(met) == 1:
        ((side, objective),) = met.items()
        return Outcome(side, f"Victory for {side}. The objective is met: {objective.text}.")
    return Outcome(None, f"A draw: {listed(met)} met their objectives together.") if met else None


def _is_met(state: AnyState, objective: Objective, round_over: bool) -> bool:
    if objective.round is not None:
        if objective.goal is Goal.SURVIVE and not (round_over and state.round >= objective.round):
            return False
        if objective.goal is not Goal.SURVIVE and state.round > objective.round:
            return False
    counts = _COUNTS_FOR[objective.goal]
    return sum(state.ships[ship].status in counts for ship in objective.ships) >= objective.count
