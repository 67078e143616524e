"""What must be true of every ship between steps."""

from starfray.rulesets.kloane.models.state import KloaneState
from starfray.rulesets.kloane.rules.systems import fighters_at, fighters_in


def faults(state: KloaneState) -> list[str]:
    return [
        f"{ship.name}: {fault}"
        for ship in state.ships
        for fault, holds in {
            "hull out of bounds": 0 <= ship.hull <= ship.max_hull,
            "in the fight with no engine or crew": not (
                ship.active and (ship.damage.engine or ship.damage.crew_spent)
            ),
            "a wing whose fighters don't match its hull": not (ship.active and ship.design.wing)
            or 0 < fighters_in(ship) <= fighters_at(state, ship.hull),
        }.items()
        if not holds
    ]
