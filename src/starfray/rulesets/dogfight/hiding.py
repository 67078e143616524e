"""What one side doesn't know of another's ships."""

from starfray.engine import Status, roughly
from starfray.rulesets.dogfight.models.state import DogfightShip, DogfightState


def veil(ship: DogfightShip) -> None:
    ship.hull = roughly(ship.hull, ship.design.hull)


def conceal(state: DogfightState, side: str | None) -> None:
    unknown = {ship.post for ship in state.ships if ship.status is Status.UNKNOWN}
    for ship in state.ships:
        if unknown:
            ship.bearings = {post: each for post, each in ship.bearings.items() if post not in unknown}
        if ship.side != side:
            ship.uses_shields = True
            for person in ship.crew:
                person.jobs = []
