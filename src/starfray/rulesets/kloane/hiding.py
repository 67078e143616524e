"""What a side may not know of this game's ships."""

from starfray.engine import Status, roughly
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState


def veil(ship: KloaneShip) -> None:
    ship.hull = roughly(ship.hull, ship.max_hull)


def conceal(state: KloaneState, side: str | None) -> None:
    state.initiative = [each for each in state.initiative if each in state.sides]
    for ship in state.ships:
        if ship.side == side:
            ship.contacts = [id for id in ship.contacts if state.ships[id].status is not Status.UNKNOWN]
        else:
            ship.contacts = []
        ship.effects = [
            each
            for each in ship.effects
            if each.target < 0 or state.ships[each.target].status is not Status.UNKNOWN
        ]
