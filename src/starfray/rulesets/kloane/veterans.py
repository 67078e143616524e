"""What a ship takes from one battle to the next."""

from typing import Any

from msgspec.structs import replace

from starfray.engine import NOBODY, Status
from starfray.rulesets.kloane.models.state import Crew, Drive, KloaneShip, KloaneState
from starfray.rulesets.kloane.rules.skills import hit_points_at, level_of
from starfray.rulesets.kloane.rules.systems import match_fighters_to_hull


def carry_over(state: KloaneState, ship: KloaneShip, veteran: KloaneShip) -> None:
    """A refit to a smaller hull never empties one that had some left."""
    ship.hull = max(1, ship.hull - (veteran.max_hull - veteran.hull)) if veteran.hull else 0
    if ship.carrier == NOBODY:
        ship.quality = veteran.quality
    ship.damage = replace(veteran.damage, launch_tubes=veteran.damage.launch_tubes and bool(ship.hangar))
    if ship.drive is Drive.SOUND and veteran.drive is not Drive.NONE:
        ship.drive = veteran.drive
    if ship.design.wing:
        for pilot in ship.crew:
            pilot.fighter_lost = pilot.dead
        match_fighters_to_hull(state, ship)
    wings = [state.ships[id] for id in ship.hangar]
    dead = (pilot.name for wing in wings for pilot in wing.crew if pilot.named and pilot.dead)
    ship.fallen = list(dict.fromkeys([*veteran.fallen, *dead]))
    for wing in wings:
        _replace_the_fallen(state, wing, ship.fallen)
        match_fighters_to_hull(state, wing)
        if not wing.hull:
            wing.status = Status.REMOVED


def apply_counted_losses(wings: list[KloaneShip], carrier: dict[str, Any]) -> None:
    """From a carrier as a campaign file of format 1 holds it."""
    for wing, lost in zip(wings, carrier.get("wing_losses", ()), strict=False):
        wing.hull = max(0, wing.max_hull - lost)
        if not wing.hull:
            wing.status = Status.REMOVED


def _replace_the_fallen(state: KloaneState, wing: KloaneShip, fallen: list[str]) -> None:
    hit_points = hit_points_at(state.settings, level_of(state, wing, None))
    for pilot in wing.crew:
        if pilot.named and pilot.name in fallen:
            wing.crew[pilot.id] = Crew(
                id=pilot.id,
                post=pilot.post,
                name=f"{wing.name}'s new pilot",
                station=pilot.station,
                hit_points=hit_points,
                max_hit_points=hit_points,
            )
