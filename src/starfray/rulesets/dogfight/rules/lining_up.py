"""Hauling a small ship round until an enemy lies in the field of fire that its pilot wants."""

from starfray.engine import Effect, Option, total
from starfray.rulesets.dogfight.models.choices import LineUp
from starfray.rulesets.dogfight.models.designs import CLOCKWISE, Field
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState, DogfightTable, Stat
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.arithmetic import check_dice
from starfray.rulesets.dogfight.rules.bearings import WORDS, bearing, break_cover, bring_into
from starfray.rulesets.dogfight.rules.systems import voice

_INTO = {
    Field.RIGHT: "under the right guns",
    Field.BEHIND: "under the rear guns",
    Field.LEFT: "under the left guns",
}


def line_up_on(target: DogfightShip, field: Field) -> LineUp:
    return LineUp(target.id, None if field is Field.AHEAD else field)


def fields_to_line_up(state: DogfightState, ship: DogfightShip, target: DogfightShip) -> list[Field]:
    """Ahead, and wherever else a weapon would bear that doesn't now."""
    now = bearing(state, ship, target)
    gained = {field for weapon in ship.weapons if now not in weapon.fields for field in weapon.fields}
    return [field for field in CLOCKWISE if field is not now and (field is Field.AHEAD or field in gained)]


def chance_to_line_up(state: DogfightState, ship: DogfightShip, pilot: Crew, target: DogfightShip) -> float:
    bonus = total(checks.flying(state, ship, pilot, other=target))
    return checks.shaking_off(state, target, ship).chance(state, bonus)


def line_up_options(
    state: DogfightState, ship: DogfightShip, pilot: Crew, target: DogfightShip
) -> list[Option]:
    settings = state.settings
    bonus = checks.flying(state, ship, pilot, other=target)
    opposition = checks.shaking_off(state, target, ship)
    what = "attacks" if settings.line_up_penalty == "attacks" else "all checks"
    return [
        Option(
            line_up_on(target, field).id,
            f"Line up on {target.name}" if field is Field.AHEAD else f"Bring {target.name} {_INTO[field]}",
            f"now {WORDS[bearing(state, ship, target)]}; {settings.line_up_modifier:+} to {what} this round",
            chance=opposition.chance(state, total(bonus)),
            modifiers=bonus,
            against=opposition.preview(state, Rule.LINE_UP),
            target=target.id,
        )
        for field in fields_to_line_up(state, ship, target)
    ]


def line_up(
    table: DogfightTable, ship: DogfightShip, pilot: Crew, target: DogfightShip, field: Field
) -> None:
    state = table.state
    break_cover(state, ship)
    opposition = checks.shaking_off(state, target, ship)
    rival, theirs = opposition.roller, opposition.modifiers
    die, bonus = check_dice(state.settings), checks.flying(state, ship, pilot, other=target)
    roll = table.roll(die, Rule.LINE_UP, pilot, bonus, () if rival else theirs, target=target)
    who, lined_up = voice(ship, pilot), roll.succeeded
    if rival:
        table.tell(Rule.LINE_UP, "{who} hauls round after {target}.", roll, who=who)
        against = [("lining up", roll.total, Rule.LINE_UP)]
        answer = table.roll(die, Rule.LINE_UP, rival, theirs, against, target=ship)
        lined_up = not answer.succeeded
        line = "{who} can't shake {target} off." if lined_up else "{who} slips away."
        table.tell(Rule.LINE_UP, line, answer, who=voice(target, rival))
    elif lined_up:
        table.tell(Rule.LINE_UP, "{who} lines up on {target}.", roll, who=who)
    else:
        table.tell(Rule.LINE_UP, "{who} hauls round after {target}, and overshoots.", roll, who=who)
    if not any(effect.rule == Rule.LINE_UP for effect in ship.effects):
        stat = Stat.ATTACK if state.settings.line_up_penalty == "attacks" else Stat.CHECKS
        penalty = Effect("lining up", stat, state.settings.line_up_modifier, Rule.LINE_UP, until=state.round)
        ship.effects.append(penalty)
    if lined_up:
        bring_into(state, ship, target, field)
        if where := _INTO.get(field):
            table.tell(Rule.LINE_UP, "{ship} has {target} {where}.", ship=ship, target=target, where=where)
