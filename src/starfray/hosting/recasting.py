"""Finding players, in the next battle, the seats that are most like those they had."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import replace

from starfray.battle.seats import Seat
from starfray.hosting.access import INVITATION, invitation_to
from starfray.hosting.host import Host
from starfray.hosting.seating import Station, Vacancy, invitations, offered_by, posts_for
from starfray.storage.journeys import Role, Traveller
from starfray.text import fold

_Likeness = Callable[[Role, Vacancy, Station], bool]


def traveller(host: Host, seat: Seat) -> Traveller:
    state = host.battle.state
    roles = (
        Role(person.name, str(person.station), ship.name, whole)
        for ship in state.ships
        for whole in [ship.post in seat.posts or ship.side in seat.sides]
        for person in ship.crew
        if whole or person.post in seat.posts
    )
    return Traveller(replace(seat, posts=(), sides=(), captain=None), seat.side(state), tuple(roles))


def invitation_for(host: Host, side: str | None, party: Collection[str | None]) -> str:
    """Where someone of a side may sit, when the players come from the `party`'s sides. Empty for nowhere.

    A side follows to the side of its name. Only players who were all together can go to one of another.
    """
    sides = invitations(host)
    namesake = next((key for key, each in sides.items() if side and fold(each) == fold(side)), "")
    return namesake or (INVITATION if side and set(party) == {side} else "")


def recast(host: Host, travellers: Sequence[Traveller]) -> dict[str, list[str]]:
    """The posts for each one's seat, of those that their `invitation` offers. They may be none."""
    found: dict[str, list[str]] = {}
    for invitation in dict.fromkeys(each.invitation for each in travellers if each.invitation):
        group = [each for each in travellers if each.invitation == invitation]
        ships = offered_by(host, invitation)
        if len({ship.side for ship in ships}) > 1:
            # Their characters may show which side is theirs. Otherwise they choose.
            names = {fold(role.name) for each in group for role in each.roles}
            sides = {ship.side for ship in ships if any(fold(each.name) in names for each in ship.stations)}
            ships = offered_by(host, invitation_to(sides.pop())) if len(sides) == 1 else []
        found |= _Casting(ships, group).posts()
    return found


class _Casting:
    """Everyone gets their own character before anyone gets a station that is only like theirs."""

    def __init__(self, ships: list[Vacancy], travellers: list[Traveller]) -> None:
        self._ships = ships
        self._roles = {each.seat.id: list(each.roles) for each in travellers}
        self._given: dict[str, str] = {}

    def posts(self) -> dict[str, list[str]]:
        everyone = list(self._roles)
        for whole in (False, True):
            self._cast(everyone, whole, _same_person_and_ship)
            self._cast(everyone, whole, _same_person)
        self._cast(self._seatless(), False, _same_station_and_ship)
        self._give_whole_ships()
        if len(self._ships) == 1:
            for whole in (False, True):
                self._cast(self._seatless(), whole, _same_station)
        return {
            seat: posts_for(self._ships, {post for post, holder in self._given.items() if holder == seat})
            for seat in everyone
        }

    def _cast(self, seats: list[str], whole: bool, alike: _Likeness) -> None:
        for seat in seats:
            for role in [each for each in self._roles[seat] if each.whole_ship == whole]:
                if post := next((each.post for ship, each in self._free() if alike(role, ship, each)), None):
                    self._given[post] = seat
                    self._roles[seat].remove(role)
                    self._aboard_whole(seat, role, post)

    def _aboard_whole(self, seat: str, role: Role, post: str) -> None:
        """Someone who had a whole ship is remembered as having it, whatever it is now called."""
        if role.whole_ship:
            ship = next(ship for ship in self._ships if any(each.post == post for each in ship.stations))
            self._roles[seat].append(Role("", "", ship.name, whole_ship=True))

    def _give_whole_ships(self) -> None:
        """Whoever had a whole ship has the rest of it again, unless someone else is aboard."""
        for seat, roles in self._roles.items():
            names = {fold(role.ship) for role in roles if role.whole_ship}
            alone = bool(names) and len(self._ships) == len(self._roles) == 1
            for ship in self._ships:
                posts = [each.post for each in ship.stations]
                shared = any(
                    each.taken_by or self._given.get(each.post, seat) != seat for each in ship.stations
                )
                if (alone or fold(ship.name) in names) and not shared:
                    self._given |= dict.fromkeys(posts, seat)

    def _seatless(self) -> list[str]:
        return [seat for seat in self._roles if seat not in self._given.values()]

    def _free(self) -> Iterator[tuple[Vacancy, Station]]:
        for ship in self._ships:
            for each in ship.stations:
                if not each.taken_by and each.post not in self._given:
                    yield ship, each


def _same_person(role: Role, _: Vacancy, station: Station) -> bool:
    return fold(role.name) == fold(station.name)


def _same_station(role: Role, _: Vacancy, station: Station) -> bool:
    return role.station == station.station


def _same_person_and_ship(role: Role, ship: Vacancy, station: Station) -> bool:
    return _same_person(role, ship, station) and fold(role.ship) == fold(ship.name)


def _same_station_and_ship(role: Role, ship: Vacancy, station: Station) -> bool:
    return _same_station(role, ship, station) and fold(role.ship) == fold(ship.name)
