"""Carriers launching their craft and taking them back aboard."""

from starfray.engine import NOBODY, Status, step
from starfray.geometry.grids import SQUARES
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, Intent, OsrShip, OsrState, OsrTable, Why
from starfray.rulesets.osr.rules.movement.strafing import has_reached
from starfray.rulesets.osr.rules.systems import helmsman, is_locked, mounts_of


def aboard(state: OsrState, carrier: OsrShip) -> list[OsrShip]:
    return [ship for ship in state.ships if ship.carrier == carrier.id and ship.status is Status.DOCKED]


def is_battered(ship: OsrShip) -> bool:
    return 4 * ship.hit_points <= ship.design.hp


def ready_aboard(state: OsrState, carrier: OsrShip) -> list[OsrShip]:
    """The craft that are fit to fight. The rest launch only when these have all gone."""
    return [ship for ship in aboard(state, carrier) if mounts_of(ship) and not is_battered(ship)]


@step("launch")
def Launch(table: OsrTable, ship: OsrShip, person: Crew | None = None, why: Why = Why.NEEDED) -> None:
    state = table.state
    if ship.defensive or is_locked(ship):
        table.tell(Rule.HANGAR, "{ship} can't launch just now.", ship=ship)
        return
    launched = sum(craft.carrier == ship.id and craft.intent is Intent.LAUNCH for craft in state.ships)
    waiting = ready_aboard(state, ship) or aboard(state, ship)
    for craft in waiting[: max(0, state.settings.launch_rate - launched)]:
        ship.hidden = False
        craft.status, craft.intent = Status.ACTIVE, Intent.LAUNCH
        put_outside(state, craft)
        line = "{ship} launches from {carrier}, heading {facing}."
        table.tell(Rule.HANGAR, line, ship=craft, carrier=ship, facing=SQUARES.points[craft.facing])


def put_outside(state: OsrState, craft: OsrShip) -> None:
    carrier = state.ships[craft.carrier]
    craft.x, craft.y, craft.facing, craft.last_path = carrier.x, carrier.y, carrier.facing, ""
    craft.placed = craft.aimed = True


@step("dock")
def GoAboard(table: OsrTable, ship: OsrShip, carrier: OsrShip) -> None:
    state = table.state
    if helmsman(ship) and ship.held_by == NOBODY and has_reached(state, ship, carrier):
        table.tell(Rule.HANGAR, "{ship} lands aboard {carrier}.", ship=ship, carrier=carrier)
        ship.status, ship.fleeing, ship.placed = Status.DOCKED, False, False
    else:
        table.tell(Rule.HANGAR, "{ship} doesn't reach the hangar.", ship=ship)
