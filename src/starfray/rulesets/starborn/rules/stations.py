"""Who is where aboard a ship."""

from typing import TypeVar

from starfray.engine import Person, at_station
from starfray.rulesets.starborn.models.designs import Station
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornTable

T = TypeVar("T")
HELMSMAN, LOOKOUT, CARPENTER = Station.HELMSMAN, Station.LOOKOUT, Station.CARPENTER


def helmsman(ship: StarbornShip) -> Crew | None:
    return at_station(ship, HELMSMAN)


def weapon_crew(ship: StarbornShip, weapon: int) -> list[Crew]:
    """Those who are up. The first is its gunner."""
    return [person for person in ship.crew if person.weapon == weapon and person.able]


def gunner_of(ship: StarbornShip, weapon: int) -> Crew | None:
    for person in ship.crew:
        if person.weapon == weapon and person.able:
            return person
    return None


def gunners(ship: StarbornShip) -> dict[int, Crew]:
    """The gunner of each weapon that has one."""
    found: dict[int, Crew] = {}
    for person in ship.crew:
        if person.weapon >= 0 and person.weapon not in found and person.able:
            found[person.weapon] = person
    return found


def is_spare_hand(ship: StarbornShip, person: Crew) -> bool:
    """Loaders, lookouts and the like have a choice only when something goes wrong."""
    return helmsman(ship) not in (person, None) and person not in gunners(ship).values()


def hands_of(ship: StarbornShip) -> list[Crew]:
    """The nameless crew who are up."""
    return [person for person in ship.crew if person.able and not person.named]


def is_on_deck(ship: StarbornShip, person: Crew) -> bool:
    return ship.design.open_helm if person.station == HELMSMAN else person.station != CARPENTER


def crew_on(ship: StarbornShip, *, deck: bool) -> list[Crew]:
    return [person for person in ship.crew if person.able and is_on_deck(ship, person) == deck]


def voice(ship: StarbornShip, person: Crew) -> Person | StarbornShip:
    """Whom the log credits: a named person, or else the ship."""
    return person if person.named else ship


def at_random(table: StarbornTable, ship: StarbornShip, things: list[T], rule: str) -> T | None:
    """Which of a ship's people or weapons is hit."""
    if len(things) < 2:
        return next(iter(things), None)
    return things[table.roll(f"1d{len(things)}", rule, ship, quiet=True).natural - 1]
