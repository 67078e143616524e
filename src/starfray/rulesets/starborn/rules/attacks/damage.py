"""What a hit does to a ship, or to the part of it that was aimed at."""

from collections.abc import Sequence

from starfray.engine import Cue, Modifiers, Roll, destroy, hurt, record_harm, scaled_dice, total
from starfray.engine.state import ship_of
from starfray.rulesets.starborn.models.choices import Aim, Part
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornTable
from starfray.rulesets.starborn.rules.attacks.gunnery import damage_through, extra_damage
from starfray.rulesets.starborn.rules.ship_stats import armor_value, keep_to_top_speed
from starfray.rulesets.starborn.rules.stations import at_random, crew_on, helmsman


def land_hit(
    table: StarbornTable,
    by: Crew,
    target: StarbornShip,
    aim: Aim,
    dice: str,
    cause: str,
    traits: Sequence[str] = (),
) -> None:
    """`traits` are the weapon's."""
    state, settings = table.state, table.state.settings
    ship = state.ships[ship_of(by.post)]
    extra = extra_damage(state, ship, by, target, traits)
    dice = scaled_dice(state, dice, ship, by, target, traits, table)
    if aim.part in (Part.CREW, Part.HELM):
        _hit_person(table, by, target, aim.part, dice, extra)
        return
    if aim.weapon is not None:
        _hit_weapon(table, by, target, aim.weapon, dice, extra)
        return
    through = strike_hull(table, by, target, dice, cause, extra)
    if not target.active:
        return
    match aim.part:
        case Part.SAILS if through > settings.sails_threshold:
            tear_sails(table, target)
        case Part.RIGGING if through > settings.rigging_threshold:
            cut_rigging(table, target)
        case Part.RUNEWORK if through:
            crack_runework(table, target)
        case Part.SAILS if not target.sails_damaged:
            table.tell(Rule.SAILS, "The sails hold.", ship=target)
        case Part.RIGGING if not target.rigging_damaged:
            table.tell(Rule.RIGGING, "The rigging holds.", ship=target)
    keep_to_top_speed(state, target)


def _cut_to(per_cent: int) -> str:
    return "halved" if per_cent == 50 else f"cut to {per_cent}%"


def tear_sails(table: StarbornTable, ship: StarbornShip) -> None:
    if not ship.sails_damaged:
        ship.sails_damaged, cut = True, _cut_to(table.state.settings.sails_share)
        table.tell(Rule.SAILS, "{ship}'s sails hang in rags, and its speed is " + cut + ".", ship=ship)


def cut_rigging(table: StarbornTable, ship: StarbornShip) -> None:
    if not ship.rigging_damaged:
        ship.rigging_damaged, cut = True, _cut_to(table.state.settings.rigging_share)
        line = "{ship}'s rigging comes down: its MB is " + cut + ", and so is its charging."
        table.tell(Rule.RIGGING, line, ship=ship)


def crack_runework(table: StarbornTable, ship: StarbornShip) -> None:
    if not ship.runework_damaged:
        ship.runework_damaged = True
        line = "{ship}'s runework cracks. Its gravity lurches, and it loses way."
        table.tell(Rule.RUNEWORK, line, ship=ship)


def strike_hull(
    table: StarbornTable, by: Crew, target: StarbornShip, dice: str, cause: str, extra: Modifiers = ()
) -> int:
    """Roll damage against the ship's AV, and return what gets through."""
    armor = armor_value(table.state, target, table.state.ships[ship_of(by.post)])
    roll = table.roll(dice, Rule.DAMAGE, by, extra, armor, target=target)
    return take_blow(table, target, roll, total(armor), cause)


def take_blow(table: StarbornTable, target: StarbornShip, roll: Roll, armor: int, cause: str) -> int:
    through = damage_through(roll.total, armor)
    line = "{target} takes {what}[: {through} past its armor, leaving {left}]."
    what = "a heavy blow" if through * 5 >= target.design.hp else "the blow"
    left, cue = max(0, target.hit_points - through), Cue.DAMAGE if through else None
    line = line if through else "It glances off {target}'s armor."
    table.tell(Rule.DAMAGE, line, roll, what=what, through=through, left=left, cue=cue)
    lose_hit_points(table, target, through, cause)
    return through


def lose_hit_points(table: StarbornTable, ship: StarbornShip, damage: int, cause: str) -> None:
    if damage:
        record_harm(ship, cause, damage)
        ship.hit_points = max(table.state.settings.wrecked_at, ship.hit_points - damage)
        if ship.hit_points <= table.state.settings.wrecked_at:
            destroy(table, ship, Rule.WRECKED, "{ship} breaks up, a wreck of splinters and sailcloth.")


def _hit_person(
    table: StarbornTable, by: Crew, target: StarbornShip, part: Part, dice: str, extra: Modifiers
) -> None:
    on_deck = crew_on(target, deck=True)
    victim = helmsman(target) if part is Part.HELM else at_random(table, target, on_deck, Rule.PERSONNEL)
    if victim:
        roll = table.roll(dice, Rule.DAMAGE, by, extra, target=target)
        hurt(table, victim, roll.total, Rule.PERSONNEL, roll)


def _hit_weapon(
    table: StarbornTable, by: Crew, target: StarbornShip, index: int, dice: str, extra: Modifiers
) -> None:
    roll = table.roll(dice, Rule.DAMAGE, by, extra, target=target)
    weapon, damage = target.weapons[index], max(0, roll.total)
    weapon.hit_points = max(0, weapon.hit_points - damage)
    weapon.damaged = weapon.damaged or not weapon.hit_points
    line = "{target}'s {weapon} is battered[ for {damage}, leaving {left}]."
    line = line if weapon.hit_points else "{target}'s {weapon} is smashed."
    table.tell(Rule.SHIP_WEAPONS, line, roll, weapon=weapon.name, damage=damage, left=weapon.hit_points)
