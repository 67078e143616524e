"""Casting a spell from the helm."""

from starfray.engine import D20, Cue, Effect, Moment, step
from starfray.engine.homebrew.results import MID_ROUND, Cause, carry_out
from starfray.rulesets.starborn.models.choices import Aim
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornTable
from starfray.rulesets.starborn.models.tables import Spell
from starfray.rulesets.starborn.rules.attacks.damage import land_hit
from starfray.rulesets.starborn.rules.attacks.firing import mark_of, roll_attack
from starfray.rulesets.starborn.rules.attacks.gunnery import save_against, saving_throw
from starfray.rulesets.starborn.rules.spotting import open_attack
from starfray.rulesets.starborn.rules.stations import helmsman, voice


@step("cast")
def Cast(
    table: StarbornTable, ship: StarbornShip, caster: Crew, index: int, target: StarbornShip, aim: Aim
) -> None:
    """`index` is the spell's place among the caster's."""
    state = table.state
    name = caster.spells[index]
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
            landed = roll_attack(table, ship, caster, target, aim, rule, "{who} casts {what} at ", name)
        else:
            facts = {"who": voice(ship, caster), "what": name, "part": aim.name(target)}
            table.tell(rule, "{who} casts {what} at " + mark_of(aim) + ".", ship=ship, target=target, **facts)
            landed = not _saves(table, ship, target, spell.save, aim)
            table.happened(Moment.HIT if landed else Moment.MISS, ship, target, caster)
        if not landed:
            return
    if spell.damage:
        land_hit(table, caster, target, aim, spell.damage, f"{ship.design.name}: {name}")
    _enchant(table, ship if spell.modifier > 0 else target, name, spell)
    if spell.results:
        carry_out(
            table, spell.results, Cause(name, ship, caster, target if spell.hostile else None, MID_ROUND)
        )


def _saves(table: StarbornTable, ship: StarbornShip, target: StarbornShip, save: int, aim: Aim) -> bool:
    state, rule = table.state, Rule.NAVIGATOR_SPELL
    against = save_against(state, save, aim.part)
    dodger = helmsman(target) or target
    roll = table.roll(D20, rule, dodger, saving_throw(state, target), against, target=ship)
    line = "{target} slips clear." if roll.succeeded else "{target} is caught full in it."
    table.tell(rule, line, roll, ship=ship, target=target, cue=Cue.MISS if roll.succeeded else Cue.HIT)
    return roll.succeeded


def _enchant(table: StarbornTable, ship: StarbornShip, name: str, spell: Spell) -> None:
    """Casting a spell again renews it; it doesn't add up."""
    if spell.modifies and ship.active:
        rule, last = Rule.NAVIGATOR_SPELL, table.state.round + spell.rounds
        others = [effect for effect in ship.effects if (effect.name, effect.rule) != (name, rule)]
        ship.effects = [*others, Effect(name, spell.modifies.value, spell.modifier, rule, last)]
        line = "{ship} is under {what} to the end of round {last}."
        table.tell(rule, line, ship=ship, what=name, last=last)
