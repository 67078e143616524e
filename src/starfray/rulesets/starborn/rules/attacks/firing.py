"""Firing a weapon, loading it again, and casting a spell."""

from starfray.engine.events import Cue
from starfray.engine.modifiers import total
from starfray.engine.state import Effect, Step
from starfray.engine.table import D20
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.settings import Spell
from starfray.rulesets.starborn.models.state import Crew, Part, StarbornShip, StarbornTable
from starfray.rulesets.starborn.rules.attacks.damage import land_hit
from starfray.rulesets.starborn.rules.attacks.gunnery import (
    Aim,
    aim_fault,
    aim_in,
    bearing_fault,
    hands_to_pass,
    save_against,
    saving_throw,
    to_hit,
    weapon_fault,
)
from starfray.rulesets.starborn.rules.checks import difficulty, skill
from starfray.rulesets.starborn.rules.ranges import arcs_holding, distance_between
from starfray.rulesets.starborn.rules.ship_stats import armor_class
from starfray.rulesets.starborn.rules.spotting import open_attack
from starfray.rulesets.starborn.rules.stations import helmsman, voice, weapon_crew


def fire(table: StarbornTable, step: Step) -> None:
    """`details` are the quick loads tried so far, the target and the aim."""
    state = table.state
    ship, tries, target = state.ships[step.ship], step.details[0], state.ships[step.details[1]]
    gunner, aim = ship.crew[step.crew], aim_in(step.details)
    if not gunner.able or gunner.weapon < 0:
        return
    weapon = ship.weapons[gunner.weapon]
    if not step.called and weapon_fault(state, ship, weapon):
        return
    bearing = distance_between(state, ship, target), arcs_holding(state, ship, target)
    if (
        not target.active
        or not target.visible_to(ship.side)
        or aim_fault(target, aim)
        or bearing_fault(weapon, *bearing)
    ):
        # An earlier shot has taken the mark away, so the gunner chooses again.
        table.then(Step("shoot", ship.id, gunner.id, (tries,)))
        return
    open_attack(table, ship, target)
    if not step.called:
        missing = max(0, weapon.type.crew - len(weapon_crew(ship, gunner.weapon)))
        weapon.reloading = weapon.type.rate + missing * state.settings.short_handed
        ship.fired_in = state.round
    if _attack(table, ship, gunner, target, aim, Rule.ATTACK, "{who} fires the {what} at ", weapon.name):
        land_hit(table, gunner, target, aim, weapon.type.damage, f"{ship.design.name}: {weapon.name}")
    may_hurry = ship.is_players and not step.called and tries < state.settings.quick_load_tries
    if may_hurry and state.enemies(ship):
        table.then(Step("quick-load", ship.id, gunner.id, (tries + 1,)))


def _mark(aim: Aim) -> str:
    return "{target}" if aim.part is Part.HULL else "{target}'s {part}"


def _attack(
    table: StarbornTable,
    ship: StarbornShip,
    person: Crew,
    target: StarbornShip,
    aim: Aim,
    rule: str,
    line: str,
    what: str,
) -> bool:
    state = table.state
    modifiers, against = to_hit(state, ship, person, aim.part), armor_class(target)
    roll = table.roll(
        D20, Rule.ATTACK, person, modifiers, against, target=target, naturals=state.settings.naturals
    )
    if table.listening:
        line += _mark(aim) + (", and hits." if roll.succeeded else ", and misses.")
        cue = Cue.HIT if roll.succeeded else Cue.MISS
        table.tell(rule, line, roll, who=voice(ship, person), what=what, part=aim.name(target), cue=cue)
    return roll.succeeded


def quick_load(table: StarbornTable, step: Step) -> None:
    """Failing costs nothing, so a player's crew always tries. They roll only until it is decided."""
    state = table.state
    ship = state.ships[step.ship]
    gunner = ship.crew[step.crew]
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
        if not step.called:
            table.then(Step("shoot", ship.id, gunner.id, step.details))


def cast(table: StarbornTable, step: Step) -> None:
    """`details` are the spell's place among the caster's, the target and the aim."""
    state = table.state
    ship, target = state.ships[step.ship], state.ships[step.details[1]]
    caster, aim = ship.crew[step.crew], aim_in(step.details)
    name = caster.spells[step.details[0]]
    spell = state.settings.spells[name]
    if not caster.able or not target.active or spell.cost > ship.charge:
        return
    ship.charge -= spell.cost
    rule = Rule.NAVIGATOR_SPELL
    if not spell.hostile:
        table.tell(rule, "{who} casts {what}.", who=voice(ship, caster), ship=ship, what=name)
    else:
        open_attack(table, ship, target)
        if spell.save is None:
            landed = _attack(table, ship, caster, target, aim, rule, "{who} casts {what} at ", name)
        else:
            facts = {"who": voice(ship, caster), "what": name, "part": aim.name(target)}
            table.tell(rule, "{who} casts {what} at " + _mark(aim) + ".", ship=ship, target=target, **facts)
            landed = not _saves(table, ship, target, spell.save, aim)
        if not landed:
            return
    if spell.damage:
        land_hit(table, caster, target, aim, spell.damage, f"{ship.design.name}: {name}")
    _enchant(table, ship if spell.modifier > 0 else target, name, spell)


def _saves(table: StarbornTable, ship: StarbornShip, target: StarbornShip, save: int, aim: Aim) -> bool:
    state, rule = table.state, Rule.NAVIGATOR_SPELL
    against = save_against(state, save, aim.part)
    roll = table.roll(
        D20, rule, helmsman(target) or target, saving_throw(state, target), against, target=ship
    )
    line = "{target} slips clear." if roll.succeeded else "{target} is caught full in it."
    table.tell(rule, line, roll, ship=ship, target=target, cue=Cue.MISS if roll.succeeded else Cue.HIT)
    return roll.succeeded


def _enchant(table: StarbornTable, ship: StarbornShip, name: str, spell: Spell) -> None:
    """Casting a spell again renews it; it doesn't add up."""
    if spell.modifies and ship.active:
        rule, last = Rule.NAVIGATOR_SPELL, table.state.round + spell.rounds
        others = [effect for effect in ship.effects if (effect.name, effect.rule) != (name, rule)]
        ship.effects = [*others, Effect(name, spell.modifies.value, spell.modifier, rule, last)]
        table.tell(
            rule, "{ship} is under {what} to the end of round {last}.", ship=ship, what=name, last=last
        )
