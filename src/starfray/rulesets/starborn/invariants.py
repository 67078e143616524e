"""What must be true of a battle between any two steps."""

from starfray.rulesets.starborn.models.state import StarbornState
from starfray.rulesets.starborn.rules.ship_stats import top_speed


def faults(state: StarbornState) -> list[str]:
    # Homebrew can lower a top speed at any moment, and the ship slows when its turn comes.
    lapsing = state.homebrew or state.refereed
    return [
        f"{ship.name}: {fault}"
        for ship in state.ships
        for fault, holds in {
            "a wreck in the fight": ship.hit_points > state.settings.wrecked_at or not ship.active,
            "more hit points than its design": ship.hit_points <= ship.design.hp,
            "sailing backward": ship.speed >= 0,
            "faster than it can sail": ship.speed <= top_speed(state, ship) or not ship.active or lapsing,
            "charge out of bounds": 0 <= ship.charge <= ship.design.batteries,
            "a smashed weapon that works": all(each.hit_points or each.damaged for each in ship.weapons),
            "moving while grappled": not (ship.speed and state.boarding_of(ship)),
            "in two boarding fights": sum(ship.id in each.ships for each in state.boardings) <= 1,
        }.items()
        if not holds
    ]
