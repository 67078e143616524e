"""What a side may not know."""

from starfray.engine import Status, roughly
from starfray.rulesets.osr.models.state import OsrShip, OsrState
from starfray.rulesets.osr.rules.systems import shield_capacity


def veil(ship: OsrShip) -> None:
    ship.hit_points = roughly(ship.hit_points, ship.design.hp)
    ship.shields = roughly(ship.shields, shield_capacity(ship))


def conceal(state: OsrState, side: str | None) -> None:
    unknown = {ship.id for ship in state.ships if ship.status is Status.UNKNOWN}
    state.missiles = [each for each in state.missiles if unknown.isdisjoint((each.ship, each.target))]
    state.tasks = [task for task in state.tasks if task.ship not in unknown]
    state.initiative = [each for each in state.initiative if each in state.sides]
