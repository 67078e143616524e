"""What the charts do to the people aboard, up to the loss of all but a Star Knight who reaches a pod."""

from collections.abc import Iterable

from starfray.engine import destroy, hurt, kill
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneTable
from starfray.rulesets.kloane.rules.skills import Attribute, save
from starfray.rulesets.kloane.rules.systems import wings_aboard
from starfray.text import counted


def blast(table: KloaneTable, ship: KloaneShip, people: Iterable[Crew], rule: str) -> None:
    """A shaking, or a system that bursts. Characters roll their own damage, and the nameless share a roll."""
    settings = table.state.settings
    dice = settings.shaken_dice if rule == Rule.SHAKEN else settings.blast_dice
    caught = [person for person in people if person.able]
    hands = [person for person in caught if not person.named]
    for person in caught:
        if person.named or len(hands) == 1:
            roll = table.roll(dice, rule, person)
            hurt(table, person, roll.total, rule, roll)
    if len(hands) > 1:
        roll = table.roll(dice, rule, ship)
        line = "Aboard {ship}, {hands} are hurt[ for {damage} each]."
        table.tell(rule, line, roll, ship=ship, hands=counted(len(hands), "hand"), damage=max(0, roll.total))
        for person in hands:
            if person.hit_points <= roll.total:
                hurt(table, person, roll.total, rule)
            else:
                person.hit_points -= max(0, roll.total)


def injure(table: KloaneTable, person: Crew) -> None:
    """A severe injury, which a PHY save lessens. Fractions round down."""
    settings = table.state.settings
    saved = save(table, person, Attribute.PHY)
    line = "{ship} braces in time." if saved.succeeded else "{ship} is caught off guard."
    table.tell(Rule.SAVE, line, saved, ship=person)
    roll = table.roll(settings.injury_dice, Rule.CREW_INJURY, person)
    damage = roll.total * settings.injury_when_saved // 100 if saved.succeeded else roll.total
    hurt(table, person, damage, Rule.CREW_INJURY, roll)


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
