"""What a ship takes from one battle of a campaign to the next."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from starfray.engine import NOBODY, Status
from starfray.rulesets.osr.models.state import Breakdown, OsrShip, OsrState, Trouble
from starfray.rulesets.osr.rules.systems import set_speed, shield_capacity, top_speed


def carry_over(state: OsrState, ship: OsrShip, veteran: OsrShip) -> None:
    """Shields come back and ion damage fades. A refit keeps the damage taken, but never makes a hulk.

    A craft that was left drifting is back in its hangar, with one hit point.
    """
    left = ship.design.hp - (veteran.design.hp - veteran.hit_points)
    ship.hit_points = max(1, left) if veteran.hit_points > 0 or ship.carrier != NOBODY else veteran.hit_points
    ship.core_blows_in = veteran.core_blows_in
    places = _weapon_places(ship)
    moved = {index: places[key] for key, index in _weapon_places(veteran).items() if key in places}
    for before, now in moved.items():
        old, new = veteran.weapons[before], ship.weapons[now]
        if old.ammunition is not None and new.ammunition is not None:
            new.ammunition = max(0, new.ammunition - ((old.design.ammunition or 0) - old.ammunition))
    ship.breakdowns = [
        # Only engines are jury-rigged between battles. Any other rig has long since given out.
        replace(
            each,
            weapon=moved.get(each.weapon, NOBODY),
            rigged_for=each.rigged_for if each.trouble is Trouble.ENGINES_OUT else 0,
        )
        for each in veteran.breakdowns
        if not each.repaired and (each.weapon in moved or (each.weapon == NOBODY and _is_fitted(ship, each)))
    ]
    ship.shields = shield_capacity(ship)
    set_speed(state, ship, min(ship.speed, top_speed(state, ship)))
    if state.outcome:
        ship.minutes_worked = veteran.minutes_worked


def apply_counted_losses(aboard: list[OsrShip], carrier: dict[str, Any]) -> None:
    """From a carrier as a campaign file of format 1 holds it."""
    lost = Counter(carrier.get("craft_lost", ()))
    for craft in reversed(aboard):
        if lost[craft.design.name]:
            lost[craft.design.name] -= 1
            craft.status = Status.REMOVED


def rearm(ship: OsrShip) -> None:
    if ship.status is Status.REMOVED:
        ship.status = Status.DOCKED
    for weapon in ship.weapons:
        weapon.ammunition = weapon.design.ammunition


def _weapon_places(ship: OsrShip) -> dict[tuple[str, int], int]:
    """Each weapon's index, by its name and how many of that name come before it."""
    seen: Counter[str] = Counter()
    places = {}
    for index, weapon in enumerate(ship.weapons):
        places[weapon.design.name, seen[weapon.design.name]] = index
        seen[weapon.design.name] += 1
    return places


def _is_fitted(ship: OsrShip, breakdown: Breakdown) -> bool:
    """A refit may have taken the broken system out."""
    match breakdown.trouble:
        case Trouble.SHIELD_ARC_DOWN | Trouble.SHIELDS_DESTROYED:
            return bool(ship.design.shields)
        case Trouble.HYPERDRIVE_DAMAGED | Trouble.HYPERDRIVE_OUT:
            return bool(ship.design.hyperdrive)
        case Trouble.BACKUP_OUT:
            return bool(ship.design.backup)
    return True
