"""Hauling a small ship round until an enemy lies ahead."""

from starfray.engine.modifiers import total
from starfray.engine.questions import Option
from starfray.engine.state import Effect
from starfray.rulesets.dogfight import checks
from starfray.rulesets.dogfight.arithmetic import check_dice
from starfray.rulesets.dogfight.bearings import WORDS, bearing, break_cover, bring_ahead
from starfray.rulesets.dogfight.rule_ids import Rule
from starfray.rulesets.dogfight.state import Action, Crew, DogfightShip, DogfightState, DogfightTable, Stat
from starfray.rulesets.dogfight.systems import voice


def line_up_option(state: DogfightState, ship: DogfightShip, pilot: Crew, target: DogfightShip) -> Option:
    settings = state.settings
    bonus, opposition = checks.flying(state, ship, pilot), checks.shaking_off(state, target)
    what = "attacks" if settings.line_up_penalty == "attacks" else "all checks"
    return Option(
        f"{Action.LINE_UP}:{target.id}",
        f"Line up on {target.name}",
        f"now {WORDS[bearing(state, ship, target)]}; {settings.line_up_modifier:+} to {what} this round",
        chance=opposition.chance(state, total(bonus)),
        modifiers=bonus,
        against=opposition.preview(state, Rule.LINE_UP),
        target=target.id,
    )


def line_up(table: DogfightTable, ship: DogfightShip, pilot: Crew, target: DogfightShip) -> None:
    state = table.state
    break_cover(state, ship)
    rival, theirs = checks.shaking_off(state, target)
    bonus = checks.flying(state, ship, pilot)
    roll = table.roll(
        check_dice(table.state.settings), Rule.LINE_UP, pilot, bonus, () if rival else theirs, target=target
    )
    who, lined_up = voice(ship, pilot), roll.succeeded
    if rival:
        table.tell(Rule.LINE_UP, "{who} hauls round after {target}.", roll, who=who)
        against = [("lining up", roll.total, Rule.LINE_UP)]
        answer = table.roll(
            check_dice(table.state.settings), Rule.LINE_UP, rival, theirs, against, target=ship
        )
        lined_up = not answer.succeeded
        line = "{who} can't shake {target} off." if lined_up else "{who} slips away."
        table.tell(Rule.LINE_UP, line, answer, who=voice(target, rival))
    else:
        line = (
            "{who} lines up on {target}." if lined_up else "{who} hauls round after {target}, and overshoots."
        )
        table.tell(Rule.LINE_UP, line, roll, who=who)
    if not any(effect.rule == Rule.LINE_UP for effect in ship.effects):
        stat = Stat.ATTACK if state.settings.line_up_penalty == "attacks" else Stat.CHECKS
        ship.effects.append(
            Effect("lining up", stat, state.settings.line_up_modifier, Rule.LINE_UP, state.round)
        )
    if lined_up:
        bring_ahead(state, ship, target)
