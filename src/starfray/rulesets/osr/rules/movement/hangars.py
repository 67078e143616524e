"""Carriers launching their craft and taking them back aboard."""

from starfray.engine.state import NOBODY, Status, Step
from starfray.geometry.grids import SQUARES
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Order, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.rules.movement.strafing import has_reached
from starfray.rulesets.osr.rules.systems import helmsman, is_locked, mounts_of


def aboard(state: OsrState, carrier: OsrShip) -> list[OsrShip]:
    return [ship for ship in state.ships if ship.carrier == carrier.id and ship.status is Status.DOCKED]


def is_battered(ship: OsrShip) -> bool:
    return 4 * ship.hit_points <= ship.design.hp


def ready_aboard(state: OsrState, carrier: OsrShip) -> list[OsrShip]:
    """The craft that are fit to fight. The rest launch only when these have all gone."""
    return [ship for ship in aboard(state, carrier) if mounts_of(ship) and not is_battered(ship)]


def launch(table: OsrTable, step: Step) -> None:
    state = table.state
    carrier = state.ships[step.ship]
    if carrier.defensive or is_locked(carrier):
        table.tell(Rule.HANGAR, "{ship} can't launch just now.", ship=carrier)
        return
    launched = sum(ship.carrier == carrier.id and ship.intent is Order.LAUNCH for ship in state.ships)
    waiting = ready_aboard(state, carrier) or aboard(state, carrier)
    for ship in waiting[: max(0, state.settings.launch_rate - launched)]:
        carrier.hidden = False
        ship.status, ship.intent = Status.ACTIVE, Order.LAUNCH
        put_outside(state, ship)
        line = "{ship} launches from {carrier}, heading {facing}."
        table.tell(Rule.HANGAR, line, ship=ship, carrier=carrier, facing=SQUARES.points[ship.facing])


def put_outside(state: OsrState, craft: OsrShip) -> None:
    carrier = state.ships[craft.carrier]
    craft.x, craft.y, craft.facing, craft.last_path = carrier.x, carrier.y, carrier.facing, ""
    craft.placed = craft.aimed = True
    state.forget_places()


def dock(table: OsrTable, step: Step) -> None:
    state = table.state
    ship, carrier = state.ships[step.ship], state.ships[step.details[0]]
    if helmsman(ship) and ship.held_by == NOBODY and has_reached(state, ship, carrier):
        table.tell(Rule.HANGAR, "{ship} lands aboard {carrier}.", ship=ship, carrier=carrier)
        ship.status, ship.fleeing, ship.placed = Status.DOCKED, False, False
    else:
        table.tell(Rule.HANGAR, "{ship} doesn't reach the hangar.", ship=ship)
