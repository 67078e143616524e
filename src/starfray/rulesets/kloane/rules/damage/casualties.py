"""What the charts do to the people aboard."""

from collections.abc import Iterable

from starfray.engine import hurt
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneTable
from starfray.rulesets.kloane.rules.skills import Attribute, save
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
