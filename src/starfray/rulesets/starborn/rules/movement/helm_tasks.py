"""Maneuvers with no helmsman to oppose them."""

from typing import Annotated

from starfray.engine import D20, Modifier, Numbered, step
from starfray.rulesets.starborn.models.designs import Difficulty
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.checks import difficulty, skill

NO_PRESSURE = 10
TASKS = {
    "activate-helm": ("activate the helm", Difficulty.EASY),
    "dock": ("dock the ship", Difficulty.AVERAGE),
    "dock-larger": ("dock with a larger ship", Difficulty.AVERAGE),
    "dock-equal": ("dock with a ship of equal size", Difficulty.AVERAGE),
    "dock-smaller": ("dock with a smaller ship", Difficulty.DIFFICULT),
    "dock-hostile": ("dock with a hostile ship", Difficulty.DIFFICULT),
    "limited-space": ("maneuver in limited space", Difficulty.DIFFICULT),
    "confined-space": ("maneuver in confined space", Difficulty.VERY_DIFFICULT),
}
"""By id: its wording, and how hard it is."""
ACTIVATE = "activate-helm"
Task = Annotated[str, Numbered(
    "activate-helm", "dock", "dock-larger", "dock-equal", "dock-smaller", "dock-hostile", "limited-space",
    "confined-space",
)]  # fmt: skip


def task_odds(
    state: StarbornState, ship: StarbornShip, person: Crew, task: Task, *, calm: bool = False
) -> tuple[list[Modifier], list[Modifier]]:
    """What is added to the roll, and what it must meet."""
    bonus = ("no pressure", NO_PRESSURE * calm, Rule.HELM_TASK)
    return [*skill(state, ship, person, "acrobatics"), bonus], difficulty(state, TASKS[task][1])


def attempt(
    table: StarbornTable, ship: StarbornShip, person: Crew, task: Task, *, calm: bool = False
) -> bool:
    roll = table.roll(D20, Rule.HELM_TASK, person, *task_odds(table.state, ship, person, task, calm=calm))
    line = "{ship} manages to {task}." if roll.succeeded else "{ship} fails to {task}."
    table.tell(Rule.HELM_TASK, line, roll, ship=person, task=TASKS[task][0])
    return roll.succeeded


@step("helm-task")
def HelmTask(table: StarbornTable, ship: StarbornShip, helm: Crew, task: Task, calm: bool) -> None:
    attempt(table, ship, helm, task, calm=calm)
