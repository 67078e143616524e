"""What the charts do to the people aboard."""

from collections.abc import Iterable

from starfray.engine import hurt
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneTable
from starfray.rulesets.kloane.rules.damage.charts import BLAST_DICE, INJURY_DICE
from starfray.rulesets.kloane.rules.skills import Attribute, save
from starfray.text import counted


def blast(table: KloaneTable, ship: KloaneShip, people: Iterable[Crew], rule: str) -> None:
    """Each takes 1d6. Characters roll their own, and the nameless share one roll."""
    caught = [person for person in people if person.able]
    hands = [person for person in caught if not person.named]
    for person in caught:
        if person.named or len(hands) == 1:
            roll = table.roll(BLAST_DICE, rule, person)
            hurt(table, person, roll.total, rule, roll)
    if len(hands) > 1:
        roll = table.roll(BLAST_DICE, rule, ship)
        line = "Aboard {ship}, {hands} are hurt[ for {damage} each]."
        table.tell(rule, line, roll, ship=ship, hands=counted(len(hands), "hand"), damage=max(0, roll.total))
        for person in hands:
            if person.hit_points <= roll.total:
                hurt(table, person, roll.total, rule)
            else:
                person.hit_points -= max(0, roll.total)


def injure(table: KloaneTable, person: Crew) -> None:
    """A severe injury: 2d6, halved and rounded down by a PHY save."""
    saved = save(table, person, Attribute.PHY)
    line = "{ship} braces in time." if saved.succeeded else "{ship} is caught off guard."
    table.tell(Rule.SAVE, line, saved, ship=person)
    roll = table.roll(INJURY_DICE, Rule.CREW_INJURY, person)
    hurt(table, person, roll.total // 2 if saved.succeeded else roll.total, Rule.CREW_INJURY, roll)
