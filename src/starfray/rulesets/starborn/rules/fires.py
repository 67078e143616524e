"""Fires aboard ships that are fighting no more."""

from starfray.dice import mean
from starfray.engine.crew import able_crew
from starfray.engine.losses import AFLOAT
from starfray.engine.perils import Peril
from starfray.engine.state import Status, Step
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.attacks.damage import feed_the_fires, lose_hit_points


def perils(state: StarbornState) -> list[Peril]:
    return [
        Peril(ship, "{ship} is still on fire.", [Step("fight-fires", details=(ship.id,))])
        for ship in state.ships
        if ship.fires and _can_burn(state, ship)
    ]


def _can_burn(state: StarbornState, ship: StarbornShip) -> bool:
    return ship.status in AFLOAT and ship.hit_points > state.settings.wrecked_at


def fight_fires(table: StarbornTable, step: Step) -> None:
    """The fires burn for a round, and then every hand beats one out. A prize crew sees to a prize."""
    state = table.state
    ship = state.ships[step.details[0]]
    if not ship.fires or not _can_burn(state, ship):
        return
    feed_the_fires(table, ship)
    if not _can_burn(state, ship):
        return
    crew = able_crew(ship)
    for person in crew[: ship.fires]:
        ship.fires -= 1
        table.tell(Rule.FIRE, "{ship} beats out the fire.", ship=person)
    if ship.fires and ship.status is Status.CAPTURED:
        ship.fires = 0
        table.tell(Rule.FIRE, "The boarders beat out the fire aboard {ship}.", ship=ship)
    elif not crew:
        ship.fires = 0
        table.tell(Rule.FIRE, "With nobody to fight it, the fire aboard {ship} burns itself out.", ship=ship)
        if mean(state.settings.fire_damage) > 0:
            lose_hit_points(table, ship, ship.hit_points - state.settings.wrecked_at, "fire")
