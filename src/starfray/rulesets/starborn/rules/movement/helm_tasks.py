"""Maneuvers with no helmsman to oppose them."""

from starfray.engine.modifiers import Modifier
from starfray.engine.state import Step
from starfray.engine.table import D20
from starfray.rulesets.starborn.models.designs import Difficulty
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.checks import difficulty, skill

NO_PRESSURE = 10
TASKS = (
    ("activate-helm", "activate the helm", Difficulty.EASY),
    ("dock", "dock the ship", Difficulty.AVERAGE),
    ("dock-larger", "dock with a larger ship", Difficulty.AVERAGE),
    ("dock-equal", "dock with a ship of equal size", Difficulty.AVERAGE),
    ("dock-smaller", "dock with a smaller ship", Difficulty.DIFFICULT),
    ("dock-hostile", "dock with a hostile ship", Difficulty.DIFFICULT),
    ("limited-space", "maneuver in limited space", Difficulty.DIFFICULT),
    ("confined-space", "maneuver in confined space", Difficulty.VERY_DIFFICULT),
)
ACTIVATE = 0


def task_odds(
    state: StarbornState, ship: StarbornShip, person: Crew, task: int, *, calm: bool = False
) -> tuple[list[Modifier], list[Modifier]]:
    """What is added to the roll, and what it must meet."""
    bonus = ("no pressure", NO_PRESSURE * calm, Rule.HELM_TASK)
    return [*skill(state, ship, person, "acrobatics"), bonus], difficulty(state, TASKS[task][2])


def attempt(table: StarbornTable, ship: StarbornShip, person: Crew, task: int, *, calm: bool = False) -> bool:
    roll = table.roll(D20, Rule.HELM_TASK, person, *task_odds(table.state, ship, person, task, calm=calm))
    line = "{ship} manages to {task}." if roll.succeeded else "{ship} fails to {task}."
    table.tell(Rule.HELM_TASK, line, roll, ship=person, task=TASKS[task][1])
    return roll.succeeded


def called_task(table: StarbornTable, step: Step) -> None:
    ship, (task, calm) = table.state.ships[step.ship], step.details
    attempt(table, ship, ship.crew[step.crew], task, calm=bool(calm))
