"""What must be true of every ship between steps."""

from starfray.rulesets.kloane.models.state import KloaneState
from starfray.rulesets.kloane.rules.systems import fighters_at, fighters_in


def faults(state: KloaneState) -> list[str]:
    found = []
    for ship in state.ships:
        if not 0 <= ship.hull <= ship.max_hull:
            found.append(f"{ship.name}: hull out of bounds")
        if ship.active and (ship.damage.engine or ship.damage.crew_spent):
            found.append(f"{ship.name}: in the fight with no engine or crew")
        if ship.active and ship.design.wing and not 0 < fighters_in(ship) <= fighters_at(state, ship.hull):
            found.append(f"{ship.name}: a wing whose fighters don't match its hull")
    return found
