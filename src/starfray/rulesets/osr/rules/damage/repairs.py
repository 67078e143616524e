"""Repairs after the battle, which take hours and days."""

from starfray.engine.crew import able_crew
from starfray.engine.modifiers import Modifier
from starfray.engine.ruleset import Call
from starfray.engine.state import Status, Step
from starfray.engine.table import Roll
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Order, OsrShip, OsrState, OsrTable, Trouble
from starfray.rulesets.osr.rules.checks import check, repair
from starfray.rulesets.osr.rules.systems import FIXES, label, shield_capacity
from starfray.text import counted

HOUR, DAY = 60, 24 * 60
_BEYOND_REPAIR = -10
_MOST_HELPERS = 4
_ENGINE_RIG_PENALTY = -12


def jobs(state: OsrState, ship: OsrShip) -> list[Call]:
    crew = able_crew(ship)
    if not crew or ship.hit_points <= _BEYOND_REPAIR:
        return []
    chief = max(crew, key=lambda person: person.intelligence + person.repair).id
    found = []
    if ship.core_blows_in:
        found.append(Call("core", "vent the overloaded core (house rule)", Step("vent-core", ship.id, chief)))
    if ship.ion:
        found.append(Call("ion", "clear ion damage", Step(Order.CLEAR_ION, ship.id, chief)))
    if ship.hit_points < ship.design.hp:
        found.append(Call("hull", "patch the hull (an hour)", Step("repair-hull", ship.id, chief)))
    if ship.shields < shield_capacity(ship):
        found.append(Call("shields", "let the shields regenerate", Step("recharge", ship.id)))
    for index, each in enumerate(ship.breakdowns):
        if each.repaired:
            continue
        job = "an hour" if FIXES[each.trouble].penalty is not None else "a day, with new parts"
        step = Step("repair-system", ship.id, chief, (index,))
        found.append(Call(f"system:{index}", f"repair {label(ship, each)} ({job})", step))
        if each.trouble is Trouble.ENGINES_OUT and not each.rigged_for:
            step = Step("rig-engines", ship.id, chief, (index,))
            found.append(Call(f"rig-engines:{index}", "jury-rig the engines (a day, at -12)", step))
    return found


def repair_hull(table: OsrTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    roll = _work(table, step, Rule.REPAIR_HULL, HOUR, ("wrecked", min(0, ship.hit_points), Rule.REPAIR_HULL))
    if roll.succeeded:
        ship.hit_points = min(ship.design.hp, ship.hit_points + max(0, roll.margin))
    line = (
        "An hour's work patches {ship}[ to {left} of {most}]."
        if roll.succeeded
        else "An hour's work on {ship} comes to nothing."
    )
    table.tell(Rule.REPAIR_HULL, line, roll, left=ship.hit_points, most=ship.design.hp)
    outcome = table.state.outcome
    # A loser's hulk stays a prize, however well it is patched.
    if ship.status is Status.DISABLED and ship.hit_points > 0 and outcome and outcome.winner == ship.side:
        ship.status = Status.ACTIVE
        table.tell(Rule.REPAIR_HULL, "{ship} is under way again.", ship=ship)


def repair_system(table: OsrTable, step: Step) -> None:
    ship, rule = table.state.ships[step.ship], Rule.REPAIR_SYSTEM
    breakdown = ship.breakdowns[step.details[0]]
    penalty = FIXES[breakdown.trouble].penalty
    minutes = DAY if penalty is None else HOUR
    if breakdown.worked_on:
        retry = table.roll("2d12", rule, ship.crew[step.crew])
        minutes = retry.total * (HOUR if penalty is None else 1)
        table.tell(rule, "The crew of {ship} try again.", retry)
    roll = _work(table, step, rule, minutes, ("hard to reach", penalty or 0, rule))
    breakdown.repaired, breakdown.worked_on = roll.succeeded, True
    line = "After {time}, {ship} is " + ("mended: {what}." if roll.succeeded else "no better: {what}.")
    table.tell(rule, line, roll, time=duration(minutes), what=label(ship, breakdown))


def rig_engines(table: OsrTable, step: Step) -> None:
    state = table.state
    breakdown = state.ships[step.ship].breakdowns[step.details[0]]
    roll = _work(table, step, Rule.JURY_RIG, DAY, ("engines", _ENGINE_RIG_PENALTY, Rule.JURY_RIG))
    minutes = max(1, roll.margin)
    if roll.succeeded:
        breakdown.rigged_for = minutes * state.settings.rounds_per_minute
    line = "After a day, the engines of {ship} " + (
        "catch[, good for {time}]." if roll.succeeded else "stay dead."
    )
    table.tell(Rule.JURY_RIG, line, roll, time=duration(minutes))


def vent_core(table: OsrTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    roll = _work(table, step, Rule.REPAIR_SYSTEM, 1, ("", 0, Rule.REPAIR_SYSTEM))
    if roll.succeeded:
        ship.core_blows_in = 0
    line = "The core of {ship} " + ("is vented, and safe." if roll.succeeded else "is still overloading.")
    table.tell(Rule.REPAIR_SYSTEM, line, roll)


def recharge(table: OsrTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    ship.shields = shield_capacity(ship)
    table.tell(Rule.SHIELD_REGENERATION, "Given time, the shields of {ship} come back in full.", ship=ship)


def duration(minutes: int) -> str:
    parts = (minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")
    return " ".join(counted(count, unit) for count, unit in parts if count)


def _work(table: OsrTable, step: Step, rule: str, minutes: int, penalty: Modifier) -> Roll:
    ship = table.state.ships[step.ship]
    chief = ship.crew[step.crew]
    helpers = ("helpers", 2 * max(0, min(_MOST_HELPERS, len(able_crew(ship)) - 1)), rule)
    roll = check(table, rule, chief, [*repair(table.state, ship, chief), helpers, penalty])
    ship.minutes_worked += minutes
    return roll
