"""In a fleet action each crew picks its fights among a few enemies, which spreads a fleet's fire.

This narrows only what a captain considers. A person can still choose any target.
"""

from starfray.engine import ACTIVE, is_prize
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState

MOST_CONTACTS = 10


def contacts(state: KloaneState, ship: KloaneShip) -> list[KloaneShip]:
    if ship.contacts:
        others = map(state.ships.__getitem__, ship.contacts)
        side = ship.side
        if found := [
            other
            for other in others
            if other.status is ACTIVE and other.side != side and (not other.hidden or side in other.seen_by)
        ]:
            return found
    return state.enemies(ship)


def pick_contacts(state: KloaneState) -> None:
    """Ships of one side in one place see the same sky, so it is sorted once for them all."""
    groups: dict[str, dict[int, list[KloaneShip]]] = {}
    for ship in state.in_fight():
        ship.contacts = []
        groups.setdefault(ship.side, {}).setdefault(ship.x, []).append(ship)
    for side, places in () if state.mapless else groups.items():
        enemies = state.enemies(next(iter(places.values()))[0])
        if len(enemies) <= MOST_CONTACTS:
            continue
        prizes = [enemy.id for enemy in enemies if state.objectives and is_prize(state, side, enemy)]
        for x, ships in places.items():
            gaps = sorted((abs(enemy.x - x), enemy.id) for enemy in enemies)
            edge = gaps[MOST_CONTACTS - 1][0]
            nearer, tied = [id for gap, id in gaps if gap < edge], [id for gap, id in gaps if gap == edge]
            for ship in ships:
                share = (tied[(ship.id + turn) % len(tied)] for turn in range(MOST_CONTACTS - len(nearer)))
                ship.contacts = sorted({*nearer, *share, *prizes[:MOST_CONTACTS]})
