"""What a ship brings with it from earlier battles. Fires go out, weapons are loaded, and batteries charge."""

from starfray.rulesets.starborn.models.state import StarbornShip, StarbornState
from starfray.rulesets.starborn.rules.ship_stats import keep_to_top_speed

_LASTING = (
    "sails_damaged",
    "rigging_damaged",
    "runework_damaged",
    "holes",
    "speed_lost",
    "maneuverability_lost",
)

FORMAT_1_DEFAULTS = {"ram_recoil": True, "short_handed": 1}
"""What a campaign file of format 1 holds for these settings where its referee chose nothing."""


def carry_over(state: StarbornState, ship: StarbornShip, veteran: StarbornShip) -> None:
    """A refit neither wrecks a ship nor mends a wreck, and a weapon that it replaces is as new."""
    wrecked_at = state.settings.wrecked_at
    left = ship.design.hp - (veteran.design.hp - veteran.hit_points)
    ship.hit_points = max(wrecked_at + 1, left) if veteran.hit_points > wrecked_at else wrecked_at
    for name in _LASTING:
        setattr(ship, name, getattr(veteran, name))
    keep_to_top_speed(state, ship)
    weapons = {(weapon.name, weapon.type): weapon for weapon in veteran.weapons}
    for weapon in ship.weapons:
        if old := weapons.get((weapon.name, weapon.type)):
            weapon.hit_points, weapon.damaged = old.hit_points, old.damaged
    fatigue = {person.name if person.named else person.id: person.fatigue for person in veteran.crew}
    for person in ship.crew:
        person.fatigue = fatigue.get(person.name if person.named else person.id, 0)
