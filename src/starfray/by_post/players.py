"""Who plays by post, and which stations each holds."""

from collections.abc import Sequence

from msgspec.structs import replace

from starfray.battle.battle import Battle
from starfray.battle.seats import Seat
from starfray.engine.questions import one_line
from starfray.engine.state import AnyShip, Status, ship_of
from starfray.errors import InputError
from starfray.hosting import commands as c
from starfray.hosting.seating import vacancies
from starfray.orders.words import words_of
from starfray.text import find, quoted, unknown

Casting = Sequence[tuple[str, Sequence[str]]]
"""Each player's name, with their posts."""

_LONGEST_NAME = 80


def players_of(battle: Battle) -> list[Seat]:
    return [seat for seat in battle.record.seating.seats if not seat.referee and (seat.posts or seat.sides)]


def player_named(battle: Battle, name: str) -> Seat:
    players = {seat.name: seat for seat in players_of(battle)}
    if (found := find(name, players)) is None:
        raise InputError(unknown("player", name, players))
    return players[found]


def usual_casting(battle: Battle) -> Casting:
    """Those already seated; or else a player for each named character, and each ship that has none."""
    state = battle.state
    if seated := players_of(battle):
        return [
            (seat.name, [*seat.posts, *(s.post for s in state.in_fight() if s.side in seat.sides)])
            for seat in seated
        ]
    ships = [state.ships[int(vacancy.post)] for vacancy in vacancies(battle)]
    casting: list[tuple[str, Sequence[str]]] = []
    for ship in (each for each in ships if each.player or each.side == ships[0].side):
        named = [(person.name, [person.post]) for person in ship.crew if person.named and not person.dead]
        casting += named or ([] if ship.status is Status.DOCKED else [(ship.name, [ship.post])])
    return casting


def posts_named(battle: Battle, name: str) -> list[str]:
    """A character, a ship, a side, or a station as `gunner` or `Vigil:gunner`."""
    ships: list[AnyShip] = battle.state.ships
    crewed = [ships[int(vacancy.post)] for vacancy in vacancies(battle)]
    places: dict[str, list[str]] = {}
    for ship in ships:
        places.setdefault(ship.name, [ship.post])
    for ship in ships:
        for person in ship.crew:
            places.setdefault(person.name, [person.post])
            places.setdefault(
                f"{ship.name}:{person.station}", [p.post for p in ship.crew if p.station == person.station]
            )
    for side in battle.state.sides:
        places.setdefault(side, [ship.post for ship in ships if ship.side == side])
    for person in crewed[0].crew if len(crewed) == 1 else ():
        places.setdefault(person.station, places[f"{crewed[0].name}:{person.station}"])
    if (found := find(name, places)) is None:
        raise InputError(unknown("character, ship or station", name, places))
    return places[found]


def seating(battle: Battle, casting: Casting) -> list[c.Command]:
    """The commands that seat just these players. One who is seated already keeps their link and orders."""
    _check(casting)
    state, seats = battle.state, battle.record.seating.seats
    before = {words_of(seat.name): seat for seat in players_of(battle)}
    free = (id for number in range(1, 1000) if (id := f"post-{number}") not in {seat.id for seat in seats})
    players = []
    for name, posts in casting:
        seat = before.pop(words_of(name), None) or Seat(id=next(free))
        players.append(replace(seat, name=name, posts=tuple(dict.fromkeys(posts)), sides=(), captain=None))
    theirs = {
        state.ships[ship_of(post)].side
        for seat in players
        for post in seat.posts
        if ship_of(post) < len(state.ships)
    }
    referees = [
        replace(seat, posts=(), sides=tuple(side for side in seat.sides if side not in theirs), captain=None)
        for seat in seats
        if seat.referee
    ]
    return [*(c.RemoveSeat(seat.id) for seat in before.values()), *map(c.SetSeat, (*players, *referees))]


def _check(casting: Casting) -> None:
    if not casting:
        raise InputError("Name at least one player.")
    names, holders = set(), dict[str, str]()
    for name, posts in casting:
        if len(name) > _LONGEST_NAME or not words_of(name) or name != one_line(name):
            raise InputError(
                f"{quoted(name)} won't do as a name. Use 1 to {_LONGEST_NAME} letters or digits."
            )
        if words_of(name) in names:
            raise InputError(
                f"Two players are called {quoted(name)}, so their replies couldn't be told apart."
            )
        if not posts:
            raise InputError(f"{name} has no ship or station.")
        names.add(words_of(name))
        for post in posts:
            if holders.setdefault(post, name) != name:
                raise InputError(f"{holders[post]} and {name} have the same ship or station.")
