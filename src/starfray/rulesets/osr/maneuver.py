"""The maneuver and initiative rolls, and the order that they give."""

from starfray.engine.modifiers import Modifier
from starfray.engine.state import NOBODY, Step
from starfray.engine.values import bands, look_up
from starfray.rulesets.osr.checks import check, piloting, rank_of
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.state import SUCCESS, Crew, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.systems import is_locked, pilot_of

_INITIATIVE = Step("initiative")
_FLOWN = bands(
    (4, "{ship} holds its own."),
    (8, "{ship} finds an opening."),
    (12, "{ship} works for the angle."),
    (20, "{ship} flies superbly."),
)
_FUMBLED = bands((17, "{ship} is a beat too slow."), (20, "{ship} is caught out of position."))


def plan_maneuvers(state: OsrState) -> list[Step]:
    return [*(Step("maneuver", ship.id) for ship in state.in_fight()), _INITIATIVE]


def maneuver(table: OsrTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    pilot = pilot_of(ship)
    if pilot is None or ship.engines_cold or is_locked(ship) or ship.clamped_to != NOBODY:
        ship.rank = 0
        return
    roll = check(table, Rule.MANEUVER, pilot, piloting(table.state, ship, pilot))
    ship.rank = rank_of(roll)
    if table.listening:
        table.tell(Rule.MANEUVER, look_up(_FLOWN if roll.succeeded else _FUMBLED, roll.natural), roll)


def initiative(table: OsrTable, step: Step) -> None:
    state = table.state
    leaders: dict[str, tuple[int, OsrShip, Crew | None]] = {}
    top_rank, top_side = SUCCESS, ""
    for ship in state.in_fight():
        pilot = pilot_of(ship)
        bonus = ship.initiative + (pilot.pilot if pilot else 0)
        if ship.side not in leaders or bonus > leaders[ship.side][0]:
            leaders[ship.side] = bonus, ship, pilot
        if ship.rank > top_rank:
            top_rank, top_side = ship.rank, ship.side
        elif ship.rank == top_rank and ship.side != top_side:
            top_side = ""
    favoured = top_side if state.settings.maneuver_initiative == "same_round" else state.maneuver_winner

    def rolled_order(sides: list[str]) -> list[str]:
        totals: dict[int, list[str]] = {}
        for side in sides:
            _, ship, pilot = leaders[side]
            modifiers: list[Modifier] = [
                ("pilot", pilot.pilot if pilot else 0, Rule.INITIATIVE),
                ("ship", ship.initiative, Rule.INITIATIVE),
                ("won the maneuver", 2 if side == favoured else 0, Rule.MANEUVER),
            ]
            roll = table.roll("1d6", Rule.INITIATIVE, pilot or ship, modifiers)
            table.tell(Rule.INITIATIVE, "Initiative for {side}.", roll, side=side)
            totals.setdefault(roll.total, []).append(side)
        tiers = [totals[total] for total in sorted(totals, reverse=True)]
        return [side for tied in tiers for side in (rolled_order(tied) if len(tied) > 1 else tied)]

    state.initiative, state.maneuver_winner = rolled_order(list(leaders)), top_side
    if state.initiative and table.listening:
        winner, last = state.initiative[0], move_order(state)[-1]
        table.tell(Rule.ATTACK_ORDER, "First to fire: {side}.", side=winner, ship=leaders[winner][1])
        table.tell(Rule.MOVE_ORDER, "{ship} has the best position, and moves last.", ship=last)


def sides_in_order(state: OsrState) -> list[str]:
    """By initiative, winner first. A side that has turned up since the roll comes last."""
    if len(state.initiative) == len(state.sides):
        return state.initiative
    return state.initiative + [side for side in state.sides if side not in state.initiative]


def move_order(state: OsrState) -> list[OsrShip]:
    sides = sides_in_order(state)
    if state.settings.move_order == "initiative":
        return sorted(state.in_fight(), key=lambda ship: (-sides.index(ship.side), ship.rank))
    return sorted(state.in_fight(), key=lambda ship: (ship.rank, -sides.index(ship.side)))
