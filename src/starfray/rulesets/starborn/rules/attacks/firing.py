"""Firing a weapon, and loading it again at once."""

from collections.abc import Sequence

from starfray.engine import D20, Cue, Moment, step, total
from starfray.rulesets.starborn.models.choices import HOLD, Aim, Part, Shot
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornTable
from starfray.rulesets.starborn.rules.actions import CrewAction
from starfray.rulesets.starborn.rules.attacks.damage import land_hit
from starfray.rulesets.starborn.rules.attacks.gunnery import (
    aim_fault,
    bearing_fault,
    hands_to_pass,
    to_hit,
    weapon_fault,
)
from starfray.rulesets.starborn.rules.checks import difficulty, skill
from starfray.rulesets.starborn.rules.ranges import arcs_holding, distance_between
from starfray.rulesets.starborn.rules.ship_stats import armor_class
from starfray.rulesets.starborn.rules.spotting import open_attack
from starfray.rulesets.starborn.rules.stations import voice, weapon_crew


@step("fire")
def Fire(
    table: StarbornTable, ship: StarbornShip, gunner: Crew, quick_loads: int, target: StarbornShip, aim: Aim
) -> None:
    """`quick_loads` is how many the weapon's crew have tried in this round."""
    state = table.state
    if not gunner.able or gunner.weapon < 0:
        return
    weapon = ship.weapons[gunner.weapon]
    if not table.step.called and weapon_fault(state, ship, weapon):
        return
    bearing = distance_between(state, ship, target), arcs_holding(state, ship, target)
    if not ship.can_target(target) or aim_fault(target, aim) or bearing_fault(state, weapon, *bearing):
        # An earlier shot has taken the mark away, so the gunner chooses again.
        table.then(Shoot(ship, gunner, quick_loads))
        return
    open_attack(table, ship, target)
    if not table.step.called:
        missing = max(0, weapon.type.crew - len(weapon_crew(ship, gunner.weapon)))
        weapon.reloading = weapon.type.rate + missing * state.settings.short_handed
        ship.fired_in = state.round
    line = "{who} fires the {what} at "
    if roll_attack(table, ship, gunner, target, aim, Rule.ATTACK, line, weapon.name, weapon.traits):
        cause = f"{ship.design.name}: {weapon.name}"
        land_hit(table, gunner, target, aim, weapon.type.damage, cause, weapon.traits)
    may_hurry = ship.is_players and not table.step.called and quick_loads < state.settings.quick_load_tries
    if may_hurry and state.enemies(ship):
        table.then(QuickLoad(ship, gunner, quick_loads + 1))


def mark_of(aim: Aim) -> str:
    return "{target}" if aim.part is Part.HULL else "{target}'s {part}"


def roll_attack(
    table: StarbornTable,
    ship: StarbornShip,
    person: Crew,
    target: StarbornShip,
    aim: Aim,
    rule: str,
    line: str,
    what: str,
    traits: Sequence[str] = (),
) -> bool:
    state = table.state
    modifiers = to_hit(state, ship, person, target, aim.part, traits)
    against = armor_class(state, target, ship)
    roll = table.roll(
        D20, Rule.ATTACK, person, modifiers, against, target=target, naturals=state.settings.naturals
    )
    if table.listening:
        line += mark_of(aim) + (", and hits." if roll.succeeded else ", and misses.")
        cue = Cue.HIT if roll.succeeded else Cue.MISS
        table.tell(rule, line, roll, who=voice(ship, person), what=what, part=aim.name(target), cue=cue)
    if state.homebrew:
        table.happened(Moment.HIT if roll.succeeded else Moment.MISS, ship, target, person, traits)
        if roll.succeeded and roll.natural == 20:
            table.happened(Moment.CRITICAL, ship, target, person, traits)
    return roll.succeeded


@step("quick-load")
def QuickLoad(table: StarbornTable, ship: StarbornShip, gunner: Crew, quick_loads: int) -> None:
    """Failing costs nothing, so a player's crew always tries. They roll only until it is decided."""
    state = table.state
    if gunner.weapon < 0 or not gunner.able:
        return
    weapon, crew = ship.weapons[gunner.weapon], weapon_crew(ship, gunner.weapon)
    needed = hands_to_pass(len(crew), state.settings.quick_load_share)
    against = difficulty(state, weapon.type.quick_load)
    hands, fumbled = [], False
    for index, person in enumerate(crew):
        if not 0 < needed <= len(crew) - index:
            break
        modifiers = skill(state, ship, person, "dex")
        # A nameless gunner is a player's too, who rolls for themself.
        aloud = person.named or person is gunner
        roll = table.roll(D20, Rule.QUICK_LOAD, person, modifiers, against, quiet=not aloud)
        needed -= roll.succeeded
        if aloud:
            fumbled = fumbled or not roll.succeeded
            line = "{ship} is quick with the reload." if roll.succeeded else "{ship} is slow with the reload."
            table.tell(Rule.QUICK_LOAD, line, roll, ship=person)
        else:
            hands.append(str(roll.total))
    if needed:
        line = "The {weapon} can't be loaded in time"
    elif fumbled:
        line = "The others make up for it, and the {weapon} is loaded again"
    else:
        line = "The {weapon} is loaded again at once"
    line += "[ (its hands roll {rolls} against {against})]." if hands else "."
    facts = {"weapon": weapon.name, "rolls": ", ".join(hands), "against": total(against)}
    table.tell(Rule.QUICK_LOAD, line, ship=ship, **facts)
    if not needed:
        weapon.reloading = 0
        if not table.step.called:
            table.then(Shoot(ship, gunner, quick_loads))


@step("shoot")
def Shoot(table: StarbornTable, ship: StarbornShip, gunner: Crew, quick_loads: int) -> None:
    """One gunner chooses a further shot."""
    shot = table.ask(CrewAction(ship.id, gunner.id, None, bool(table.step.called))) if gunner.able else HOLD
    if isinstance(shot, Shot):
        table.then(
            Fire(ship, gunner, quick_loads, table.state.ships[shot.target], Aim(shot.part, shot.weapon))
        )
