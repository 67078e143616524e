"""Repairs after the battle, which take hours and days."""

from starfray.engine import Call, Roll, Status, able_crew, step
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrState, OsrTable, Trouble
from starfray.rulesets.osr.rules.checks import check, repair
from starfray.rulesets.osr.rules.damage.ion import ClearIon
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
    chief = max(crew, key=lambda person: person.intelligence + person.repair)
    found = []
    if ship.core_blows_in:
        found.append(Call("core", "vent the overloaded core (house rule)", VentCore(ship, chief)))
    if ship.ion:
        found.append(Call("ion", "clear ion damage", ClearIon(ship, chief)))
    if ship.hit_points < ship.design.hp:
        found.append(Call("hull", "patch the hull (an hour)", RepairHull(ship, chief)))
    if ship.shields < shield_capacity(ship):
        found.append(Call("shields", "let the shields regenerate", Recharge(ship)))
    for index, each in enumerate(ship.breakdowns):
        if each.repaired:
            continue
        job = "an hour" if FIXES[each.trouble].penalty is not None else "a day, with new parts"
        work = RepairSystem(ship, chief, index)
        found.append(Call(f"system:{index}", f"repair {label(ship, each)} ({job})", work))
        if each.trouble is Trouble.ENGINES_OUT and not each.rigged_for:
            work = RigEngines(ship, chief, index)
            found.append(Call(f"rig-engines:{index}", "jury-rig the engines (a day, at -12)", work))
    return found


@step("repair-hull")
def RepairHull(table: OsrTable, ship: OsrShip, chief: Crew) -> None:
    roll = _work(table, ship, chief, Rule.REPAIR_HULL, HOUR, "wrecked", min(0, ship.hit_points))
    if roll.succeeded:
        ship.hit_points = min(ship.design.hp, ship.hit_points + max(0, roll.margin))
    good = "An hour's work patches {ship}[ to {left} of {most}]."
    line = good if roll.succeeded else "An hour's work on {ship} comes to nothing."
    table.tell(Rule.REPAIR_HULL, line, roll, left=ship.hit_points, most=ship.design.hp)
    outcome = table.state.outcome
    # A loser's hulk stays a prize, however well it is patched.
    if ship.status is Status.DISABLED and ship.hit_points > 0 and outcome and outcome.winner == ship.side:
        ship.status = Status.ACTIVE
        table.tell(Rule.REPAIR_HULL, "{ship} is under way again.", ship=ship)


@step("repair-system")
def RepairSystem(table: OsrTable, ship: OsrShip, chief: Crew, index: int) -> None:
    breakdown, rule = ship.breakdowns[index], Rule.REPAIR_SYSTEM
    penalty = FIXES[breakdown.trouble].penalty
    minutes = DAY if penalty is None else HOUR
    if breakdown.worked_on:
        retry = table.roll("2d12", rule, chief)
        minutes = retry.total * (HOUR if penalty is None else 1)
        table.tell(rule, "The crew of {ship} try again.", retry)
    roll = _work(table, ship, chief, rule, minutes, "hard to reach", penalty or 0)
    breakdown.repaired, breakdown.worked_on = roll.succeeded, True
    line = "After {time}, {ship} is " + ("mended: {what}." if roll.succeeded else "no better: {what}.")
    table.tell(rule, line, roll, time=duration(minutes), what=label(ship, breakdown))


@step("rig-engines")
def RigEngines(table: OsrTable, ship: OsrShip, chief: Crew, index: int) -> None:
    state = table.state
    roll = _work(table, ship, chief, Rule.JURY_RIG, DAY, "engines", _ENGINE_RIG_PENALTY)
    minutes = max(1, roll.margin)
    if roll.succeeded:
        ship.breakdowns[index].rigged_for = minutes * state.settings.rounds_per_minute
    result = "catch[, good for {time}]." if roll.succeeded else "stay dead."
    table.tell(Rule.JURY_RIG, "After a day, the engines of {ship} " + result, roll, time=duration(minutes))


@step("vent-core")
def VentCore(table: OsrTable, ship: OsrShip, chief: Crew) -> None:
    roll = _work(table, ship, chief, Rule.REPAIR_SYSTEM, 1, "", 0)
    if roll.succeeded:
        ship.core_blows_in = 0
    line = "The core of {ship} " + ("is vented, and safe." if roll.succeeded else "is still overloading.")
    table.tell(Rule.REPAIR_SYSTEM, line, roll)


@step("recharge")
def Recharge(table: OsrTable, ship: OsrShip) -> None:
    ship.shields = shield_capacity(ship)
    table.tell(Rule.SHIELD_REGENERATION, "Given time, the shields of {ship} come back in full.", ship=ship)


def duration(minutes: int) -> str:
    parts = (minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")
    return " ".join(counted(count, unit) for count, unit in parts if count)


def _work(table: OsrTable, ship: OsrShip, chief: Crew, rule: str, minutes: int, snag: str, by: int) -> Roll:
    helpers = ("helpers", 2 * max(0, min(_MOST_HELPERS, len(able_crew(ship)) - 1)), rule)
    roll = check(table, rule, chief, [*repair(table.state, ship, chief), helpers, (snag, by, rule)])
    ship.minutes_worked += minutes
    return roll
