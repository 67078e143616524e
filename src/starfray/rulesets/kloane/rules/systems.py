"""What a ship can still do, given its damage and who is left aboard."""

from starfray.engine import (
    NOBODY,
    Status,
    all_at_station,
    at_station,
    look_up,
    modified_speed,
)
from starfray.rulesets.kloane.models.designs import Station
from starfray.rulesets.kloane.models.state import Crew, Drive, KloaneShip, KloaneState


def pilot_of(ship: KloaneShip) -> Crew | None:
    """Whoever flies the ship. In a wing, that is its commander."""
    for person in ship.crew:
        if person.station == Station.PILOT and person.able and not person.fighter_lost:
            return person
    return None


def pilot_fires(ship: KloaneShip) -> bool:
    return ship.design.ship_class == 1 and not at_station(ship, Station.GUNNER)


def gunners_of(ship: KloaneShip) -> list[Crew]:
    """Those who would fire its guns."""
    if not pilot_fires(ship):
        return all_at_station(ship, Station.GUNNER)
    return [pilot] if (pilot := pilot_of(ship)) else []


def home_of(state: KloaneState, wing: KloaneShip) -> KloaneShip | None:
    """Its carrier, while that is in the fight and on its side."""
    if wing.carrier == NOBODY:
        return None
    carrier = state.ships[wing.carrier]
    return carrier if carrier.active and carrier.side == wing.side else None


def is_crewed(ship: KloaneShip) -> bool:
    return any(person.able and not person.fighter_lost for person in ship.crew)


def is_armed(ship: KloaneShip) -> bool:
    return ship.guns > 0 and not ship.damage.weapons


def is_mobile(ship: KloaneShip) -> bool:
    return ship.speed > 0 and not ship.damage.helm


def speed_of(state: KloaneState, ship: KloaneShip) -> int:
    if not (ship.effects or state.homebrew):
        return ship.speed
    pilot = pilot_of(ship) if state.homebrew else None
    return modified_speed(state, ship, ship.speed, pilot)


def drive_may_work(ship: KloaneShip) -> bool:
    return ship.drive is Drive.SOUND or ship.drive is Drive.DAMAGED


def can_jump(ship: KloaneShip) -> bool:
    """Someone aboard could plot it, if only by taking over the navigator's seat."""
    if ship.damage.computer:
        return any(person.able and plots_jumps(ship, person) for person in ship.crew)
    return drive_may_work(ship) and (Station.NAVIGATOR in ship.stations or not ship.damage.helm)


def plots_jumps(ship: KloaneShip, person: Crew) -> bool:
    """The navigator does, or the pilot of a craft too small for one; with no computer, a reflex pilot.

    Plotting is their station's action for the round, so it is lost with that station's phase.
    """
    usual = Station.NAVIGATOR if Station.NAVIGATOR in ship.stations else Station.PILOT
    if not (person.reflex_pilot if ship.damage.computer else person.station == usual):
        return False
    frozen = ship.damage.helm and person.station == Station.PILOT
    silenced = ship.damage.weapons and person.station == Station.GUNNER
    return drive_may_work(ship) and not frozen and not silenced


def fighters_in(wing: KloaneShip) -> int:
    return sum(not pilot.fighter_lost for pilot in wing.crew)


def fighters_at(state: KloaneState, hull: int) -> int:
    return look_up(state.settings.wing_fighters, hull) if hull > 0 else 0


def match_fighters_to_hull(state: KloaneState, wing: KloaneShip) -> None:
    """Add or drop fighters, with no rolls and no harm to characters, after a wing's hull is set by hand."""
    by_standing = sorted(wing.crew, key=lambda pilot: (pilot.fighter_lost, not pilot.named))
    for place, pilot in enumerate(by_standing):
        lost = place >= fighters_at(state, wing.hull)
        if not pilot.named and (lost or pilot.fighter_lost):
            pilot.hit_points, pilot.dead = (0 if lost else pilot.max_hit_points), lost
        pilot.fighter_lost = lost


def wings_aboard(state: KloaneState, carrier: KloaneShip) -> list[KloaneShip]:
    return [wing for id in carrier.hangar if (wing := state.ships[id]).status is Status.DOCKED]


def everyone_aboard(state: KloaneState, ship: KloaneShip) -> list[Crew]:
    """The crew, and any characters who are waiting in its docked wings."""
    waiting = [pilot for wing in wings_aboard(state, ship) for pilot in wing.crew if pilot.named]
    return [person for person in (*ship.crew, *waiting) if not person.fighter_lost]


def is_all_out(state: KloaneState, side: str) -> bool:
    return any(ship.all_out and ship.side == side for ship in state.ships)


def only_reserve_is_left(state: KloaneState, carrier: KloaneShip) -> bool:
    """Another launch would leave less than the reserve aboard, and the side isn't all-out."""
    left = len(wings_aboard(state, carrier)) - 1
    complement = sum(state.ships[id].status is not Status.REMOVED for id in carrier.hangar)
    return 100 * left < state.settings.reserve * complement and not is_all_out(state, carrier.side)


def launch_fault(state: KloaneState, carrier: KloaneShip) -> str:
    if carrier.damage.launch_tubes:
        return "the launch tubes are wrecked"
    if carrier.scrambling != NOBODY:
        return (
            "only one wing can launch in a round"
            if state.settings.wings_per_scramble == 1
            else "the tubes are full"
        )
    return "" if wings_aboard(state, carrier) else "no wing is left aboard"
