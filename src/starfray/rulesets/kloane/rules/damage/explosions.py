"""A ship lost with all aboard, but for any Star Knight who reaches a pod."""

from starfray.engine import destroy, kill
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneTable
from starfray.rulesets.kloane.rules.skills import Attribute, save
from starfray.rulesets.kloane.rules.systems import wings_aboard


def reaches_a_pod(table: KloaneTable, person: Crew, ship: KloaneShip) -> bool:
    if not person.star_knight or person.dead:
        return False
    roll = save(table, person, Attribute.PRE)
    pod = "an escape pod" if ship.design.ship_class > 2 else "a life support pod"
    line = "{ship} senses the end too late."
    if roll.succeeded:
        line = "{ship} senses the end, and gets clear in {pod}."
    table.tell(Rule.STAR_KNIGHT_ESCAPE, line, roll, ship=person, pod=pod)
    return roll.succeeded


def explode(table: KloaneTable, ship: KloaneShip, rule: str, line: str) -> bool:
    """Returns whether the ship was destroyed, since the referee may spare it."""
    pilots = [pilot for wing in wings_aboard(table.state, ship) for pilot in wing.crew]
    aboard = [person for person in (*ship.crew, *pilots) if not (person.fighter_lost or ship.abandoned)]
    saved = [person for person in aboard if reaches_a_pod(table, person, ship)]
    survivors = [person for person in ship.crew if person in saved or person.fighter_lost]
    if not destroy(table, ship, rule, line, survivors):
        return False
    for person in saved:
        person.in_pod = True
    for pilot in pilots:
        if pilot.in_pod or pilot.fighter_lost:
            continue
        if pilot.named:
            kill(table, pilot, rule)
        else:
            pilot.hit_points, pilot.dead = 0, True
    return True
