"""In a fleet action each crew picks its fights among a few enemies, which spreads a fleet's fire.

This narrows only what a captain considers. A person can still choose any target.
"""

from starfray.engine import enemies_by_distance, is_prize
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState

MOST_CONTACTS = 10


def contacts(state: KloaneState, ship: KloaneShip) -> list[KloaneShip]:
    if ship.contacts:
        others = map(state.ships.__getitem__, ship.contacts)
        if found := list(filter(ship.can_target, others)):
            return found
    return state.enemies(ship)


def pick_contacts(state: KloaneState) -> None:
    """At the start of a round: the prizes and the nearest. Crews share out those that are equally near."""
    prizes = {
        side: [e.id for e in state.in_fight() if is_prize(state, side, e) and e.visible_to(side)]
        for side in state.sides
    }
    skies: dict[tuple[str, int], tuple[list[int], list[int]]] = {}
    for ship in state.in_fight():
        if (ship.side, ship.x) not in skies:
            skies[ship.side, ship.x] = _nearer_and_tied(state, ship)
        nearer, tied = skies[ship.side, ship.x]
        share = (tied[(ship.id + turn) % len(tied)] for turn in range(MOST_CONTACTS - len(nearer)))
        ship.contacts = sorted({*nearer, *share, *prizes[ship.side][:MOST_CONTACTS]}) if tied else []


def _nearer_and_tied(state: KloaneState, ship: KloaneShip) -> tuple[list[int], list[int]]:
    """The enemies that are surely among the nearest, and those tied for the last places. None if all are."""
    enemies = [] if state.mapless else list(enemies_by_distance(state, ship, _gap))
    if len(enemies) <= MOST_CONTACTS:
        return [], []
    edge = _gap(state, ship, enemies[MOST_CONTACTS - 1])
    nearer = [each.id for each in enemies if _gap(state, ship, each) < edge]
    return nearer, [each.id for each in enemies if _gap(state, ship, each) == edge]


def _gap(state: KloaneState, ship: KloaneShip, other: KloaneShip) -> int:
    return abs(other.x - ship.x)
