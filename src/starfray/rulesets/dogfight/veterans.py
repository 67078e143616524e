"""What a ship takes with it to its next battle."""

from starfray.rulesets.dogfight.models.designs import System
from starfray.rulesets.dogfight.models.state import DogfightShip, DogfightState
from starfray.rulesets.dogfight.rules.systems import set_offline

FORMAT_1_DEFAULTS = {"personal_shots": 2}
"""What a campaign file of format 1 holds for these settings where its referee chose nothing."""


def carry_over(state: DogfightState, ship: DogfightShip, veteran: DogfightShip) -> None:
    """Fires don't last. A refit to a smaller hull never wrecks a ship that was flying."""
    if not (ship.design.on_foot or veteran.design.on_foot):
        ship.hull = max(1, ship.hull - (veteran.design.hull - veteran.hull)) if veteran.hull else 0
    for system in filter(ship.design.has, System):
        set_offline(ship, system, max(ship.offline.of(system), veteran.offline.of(system)))
    ship.medpacs = max(0, ship.medpacs - (veteran.design.medpacs - veteran.medpacs))
    unmatched = list(veteran.weapons)
    for weapon in ship.weapons:
        if old := next((each for each in unmatched if each.design.name == weapon.design.name), None):
            unmatched.remove(old)
            if weapon.ammunition is not None and old.ammunition is not None:
                weapon.ammunition = min(weapon.ammunition, old.ammunition)


def rearm(ship: DogfightShip) -> None:
    ship.medpacs = max(ship.medpacs, ship.design.medpacs)
    for weapon in ship.weapons:
        weapon.ammunition = weapon.design.ammunition
