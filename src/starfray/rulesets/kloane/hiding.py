"""What a side may not know of this game's ships."""

from starfray.engine import NOBODY, Status, roughly
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState


def veil(ship: KloaneShip) -> None:
    ship.hull = roughly(ship.hull, ship.max_hull)


def conceal(state: KloaneState, side: str | None) -> None:
    state.initiative = [each for each in state.initiative if each in state.sides]
    unknown = {ship.id for ship in state.ships if ship.status is Status.UNKNOWN}
    for ship in state.ships:
        ship.contacts = [id for id in ship.contacts if id not in unknown] if ship.side == side else []
        if ship.side != side or ship.sent_against in unknown:
            ship.sent_against = NOBODY
        ship.effects = [each for each in ship.effects if each.target not in unknown]
