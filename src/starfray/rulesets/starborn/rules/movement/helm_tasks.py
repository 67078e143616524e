"""Maneuvers with no helmsman to oppose them."""

from typing import Annotated

from starfray.engine import D20, Modifier, Numbered, step
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.checks import difficulty, skill

TASKS = {
    "activate-helm": "activate the helm",
    "dock": "dock the ship",
    "dock-larger": "dock with a larger ship",
    "dock-equal": "dock with a ship of equal size",
    "dock-smaller": "dock with a smaller ship",
    "dock-hostile": "dock with a hostile ship",
    "limited-space": "maneuver in limited space",
    "confined-space": "maneuver in confined space",
}
"""The wording of each, by id."""
ACTIVATE = "activate-helm"
Task = Annotated[str, Numbered(
    "activate-helm", "dock", "dock-larger", "dock-equal", "dock-smaller", "dock-hostile", "limited-space",
    "confined-space",
)]  # fmt: skip


def task_odds(
    state: StarbornState, ship: StarbornShip, person: Crew, task: Task, *, calm: bool = False
) -> tuple[list[Modifier], list[Modifier]]:
    """What is added to the roll, and what it must meet."""
    bonus = ("no pressure", state.settings.no_pressure * calm, Rule.HELM_TASK)
    level = getattr(state.settings.helm_tasks, task.replace("-", "_"))
    return [*skill(state, ship, person, "acrobatics"), bonus], difficulty(state, level)


def attempt(
    table: StarbornTable, ship: StarbornShip, person: Crew, task: Task, *, calm: bool = False
) -> bool:
    roll = table.roll(D20, Rule.HELM_TASK, person, *task_odds(table.state, ship, person, task, calm=calm))
    line = "{ship} manages to {task}." if roll.succeeded else "{ship} fails to {task}."
    table.tell(Rule.HELM_TASK, line, roll, ship=person, task=TASKS[task])
    return roll.succeeded


@step("helm-task")
def HelmTask(table: StarbornTable, ship: StarbornShip, helm: Crew, task: Task, calm: bool) -> None:
    attempt(table, ship, helm, task, calm=calm)
