"""What must hold of every ship between steps."""

from starfray.rulesets.dogfight.models.designs import System
from starfray.rulesets.dogfight.models.state import DogfightState


def faults(state: DogfightState) -> list[str]:
    return [
        f"{ship.name}: {fault}"
        for ship in state.ships
        for fault, holds in {
            "in the fight with no hull": ship.hull > 0 or ship.design.on_foot or not ship.active,
            "hull out of bounds": 0 <= ship.hull <= ship.design.hull,
            "a small fire that should have spread": all(rounds > 0 for rounds in ship.small_fires),
            "a negative count": min(ship.large_fires, ship.medpacs, *map(ship.offline.of, System)) >= 0,
            "negative ammunition": all((weapon.ammunition or 0) >= 0 for weapon in ship.weapons),
        }.items()
        if not holds
    ]
