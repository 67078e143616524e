"""Who plays by post, and which stations each holds."""

from collections.abc import Sequence

from msgspec.structs import replace

from starfray.battle.battle import Battle
from starfray.battle.seats import REFEREE, Seat
from starfray.engine.questions import one_line
from starfray.engine.state import AnyShip, Status, ship_of
from starfray.errors import InputError
from starfray.files.sources import Sources
from starfray.hosting import commands as c
from starfray.hosting.host import Host
from starfray.hosting.seating import vacancies
from starfray.orders.words import words_of
from starfray.storage.battles import BattleStore
from starfray.text import quoted, require

Casting = Sequence[tuple[str, Sequence[str]]]
"""Each player's name, with their stations."""

_LONGEST_NAME = 80
_MOST_STATIONS = 12
_MOST_SHIPS = 24


def players_of(battle: Battle) -> list[Seat]:
    return [seat for seat in battle.record.seating.seats if not seat.referee and (seat.posts or seat.sides)]


def players_by_name(host: Host) -> dict[str, Seat]:
    return {seat.name: seat for seat in players_of(host.battle)}


def player_named(host: Host, name: str) -> Seat:
    players = players_by_name(host)
    return players[require("player", name, players)]


def usual_casting(host: Host) -> Casting:
    """Those already seated; or else a player for each named character, and each ship that has none."""
    battle = host.battle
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


def stations_to_cast(host: Host) -> dict[str, dict[str, str]]:
    """Under a heading for each ship: the stations that a player could be given, each with its title."""
    usual = dict.fromkeys(station for _, stations in usual_casting(host) for station in stations)
    vacant = [int(vacancy.post) for vacancy in vacancies(host.battle)][:_MOST_SHIPS]
    offered: dict[str, dict[str, str]] = {}
    for ship in (host.battle.state.ships[id] for id in dict.fromkeys([*vacant, *map(ship_of, usual)])):
        titles = offered.setdefault(f"{ship.name} · {ship.side}", {})
        for person in ship.crew:
            if person.post in usual or (len(ship.crew) > 1 and person.id < _MOST_STATIONS):
                job = person.station.replace("-", " ")
                titles[person.post] = f"{person.name}, {job}" if person.named else job.capitalize()
        if len(ship.crew) != 1 or ship.crew[0].post not in usual:
            titles[ship.post] = "The whole ship" if len(ship.crew) < 2 else "Every other station"
    return offered


def stations_named(host: Host, name: str) -> list[str]:
    """A character, a ship, a side, or a station as `gunner` or `Vigil:gunner`."""
    battle = host.battle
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
    return places[require("character, ship or station", name, places)]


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


def saved_with_players(draft: Host, casting: Casting, store: BattleStore, sources: Sources) -> Host:
    """Seat the players at a battle that is only in memory, and then save it."""
    draft.submit(REFEREE, *seating(draft.battle, casting))
    return Host(draft.battle, store, sources=sources, paced=True)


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
