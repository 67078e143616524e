"""A wing losing its fighters, and what becomes of the characters who flew them."""

from starfray.engine import Cue, destroy, kill
from starfray.rulesets.kloane.models.charts import Critical, System
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneTable
from starfray.rulesets.kloane.rules.damage.casualties import blast, injure, reaches_a_pod
from starfray.rulesets.kloane.rules.damage.charts import roll_critical, roll_systems
from starfray.rulesets.kloane.rules.systems import fighters_at, fighters_in


def lose_fighters(table: KloaneTable, wing: KloaneShip) -> None:
    """Bring a damaged wing down to the fighters that its hull stands for."""
    while wing.active and fighters_in(wing) > fighters_at(table.state, wing.hull):
        flying = [pilot for pilot in wing.crew if not pilot.fighter_lost]
        pilot = flying[-1]
        if wing.hull and any(each.named for each in flying):
            roll = table.roll(f"1d{len(flying)}", Rule.WING, wing)
            pilot = flying[(roll.total - 1) % len(flying)]
            table.tell(Rule.WING, "The fire falls on {ship}.", roll, ship=pilot)
            if fighters_in(wing) <= fighters_at(table.state, wing.hull):
                return  # The referee mended the wing while the die was awaited.
        pilot.fighter_lost = True
        if pilot.named:
            _leave_the_wing(table, wing, pilot)
            continue
        pilot.hit_points, pilot.dead = 0, True
        if wing.hull:
            table.tell(Rule.WING, "{ship} loses a fighter.", ship=wing, cue=Cue.DAMAGE)
    if not wing.hull:
        destroy(table, wing, Rule.WING, "{ship} is no more.", [pilot for pilot in wing.crew if pilot.named])


def _leave_the_wing(table: KloaneTable, wing: KloaneShip, pilot: Crew) -> None:
    result = roll_critical(table, wing, pilot)
    if result is Critical.EXPLOSION:
        pilot.in_pod = reaches_a_pod(table, pilot, wing)
        if not pilot.in_pod:
            kill(table, pilot, Rule.EXPLOSION)
        return
    if result is Critical.SHAKEN:
        blast(table, wing, [pilot], Rule.SHAKEN)
    for system in roll_systems(table, wing, pilot) if result is Critical.SYSTEM else ():
        if system is System.CREW:
            injure(table, pilot)
        elif system in (System.HELM, System.WEAPONS):
            blast(table, wing, [pilot], system)
    table.tell(Rule.WING, "{ship} drops out of {wing}, and out of the fight.", ship=pilot, wing=wing)
