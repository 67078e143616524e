"""The damage table: sparks, fires and systems offline."""

from starfray.engine import Roll, look_up
from starfray.rulesets.dogfight.models.designs import System
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.settings import Level, Result
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightTable
from starfray.rulesets.dogfight.rules.arithmetic import extreme_dice, level_name
from starfray.rulesets.dogfight.rules.systems import KNOCKED_OUT_BY, set_offline
from starfray.text import counted

_SYSTEM_OF = {result: system for system, result in KNOCKED_OUT_BY.items()}
_LOSS = {
    System.WEAPONS: "{ship}'s weapons go offline[: {checks} to fix].",
    System.GUIDANCE: "{ship}'s guidance system is hit[: {checks} to fix].",
    System.SHIELDS: "{ship}'s shields go offline[: {checks} to fix].",
    System.HYPERDRIVE: "{ship}'s hyperdrive goes offline[: {checks} to fix].",
    System.REACTOR: "{ship}'s reactor dies, and with it life support and gravity[: {checks} to fix].",
}


def look_up_damage(table: DogfightTable, ship: DogfightShip, number: int) -> None:
    suffer(table, ship, look_up(table.state.settings.damage_table, number))


def extreme_hit(
    table: DogfightTable, ship: DogfightShip, defence: Level, *, by: Crew | None, burning: bool
) -> None:
    settings = table.state.settings
    dice = extreme_dice(settings, defence)
    if dice is None:
        line = "The shot is an Extreme Success, but so was {ship}'s flying: it does no more."
        table.tell(Rule.SUCCESS_LEVEL, line, ship=ship)
        return
    roll = roll_for_damage_table(table, ship, dice, by=by, burning=burning)
    line = "An Extreme Success against {level}: the shot bites deeper into {target}."
    table.tell(Rule.EXTREME_HIT, line, roll, level=level_name(defence))
    look_up_damage(table, ship, roll.total)


def roll_for_damage_table(
    table: DogfightTable, ship: DogfightShip, dice: str, *, by: Crew | None, burning: bool
) -> Roll:
    fire = [("large fire", table.state.settings.extreme_fire_bonus, Rule.LARGE_FIRE)] if burning else []
    return table.roll(dice, Rule.EXTREME_HIT, by, fire, target=ship)


def suffer(table: DogfightTable, ship: DogfightShip, result: Result) -> None:
    match result:
        case Result.SPARKS:
            table.tell(Rule.SPARKS, "Sparks fly aboard {ship}, from nothing vital.", ship=ship)
        case Result.SMALL_FIRE:
            roll = table.roll(table.state.settings.fire_spreads_in, Rule.SMALL_FIRE, ship)
            ship.small_fires.append(rounds := max(1, roll.total))
            line = "A small fire breaks out aboard {ship}[, and will spread in {time}]."
            table.tell(Rule.SMALL_FIRE, line, roll, time=counted(rounds, "standard round"))
        case Result.LARGE_FIRE:
            ship.large_fires += 1
            first = ship.large_fires == 1
            line = "A large fire fills {ship} with smoke." if first else "Another large fire grips {ship}."
            table.tell(Rule.LARGE_FIRE, line, ship=ship)
        case _:
            _knock_out(table, ship, _SYSTEM_OF[result])


def _knock_out(table: DogfightTable, ship: DogfightShip, system: System) -> None:
    rule = KNOCKED_OUT_BY[system].value
    if not ship.design.has(system):
        table.tell(rule, "{ship} has no {system} to lose.", ship=ship, system=system)
        return
    roll = table.roll(getattr(table.state.settings.repair_dice, system), rule, ship)
    before = ship.offline.of(system)
    set_offline(ship, system, before + max(1, roll.total))
    line = "{ship} takes another hit to the {system}[: now {checks} to fix]." if before else _LOSS[system]
    table.tell(rule, line, roll, system=system, checks=counted(ship.offline.of(system), "good check"))
