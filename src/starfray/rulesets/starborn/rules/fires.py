"""Fires aboard, which burn on when a ship is fighting no more."""

from starfray.dice import mean
from starfray.engine import AFLOAT, Cue, Peril, Status, able_crew, step
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.attacks.damage import lose_hit_points


@step("burn")
def Burn(table: StarbornTable, ship: StarbornShip) -> None:
    for _ in range(ship.fires):
        if ship.hit_points > table.state.settings.wrecked_at:
            roll = table.roll(table.state.settings.fire_damage, Rule.FIRE, ship, routine=True)
            damage = max(0, roll.total)
            table.tell(Rule.FIRE, "Fire eats at {ship}[ for {damage}].", roll, damage=damage, cue=Cue.DAMAGE)
            lose_hit_points(table, ship, damage, "fire")


def perils(state: StarbornState) -> list[Peril]:
    return [
        Peril(ship, "{ship} is still on fire.", [FightFires(ship)])
        for ship in state.ships
        if ship.fires and _can_burn(state, ship)
    ]


def _can_burn(state: StarbornState, ship: StarbornShip) -> bool:
    return ship.status in AFLOAT and ship.hit_points > state.settings.wrecked_at


@step("fight-fires")
def FightFires(table: StarbornTable, burning: StarbornShip) -> None:
    """The fires burn for a round, and then every hand beats one out. A prize crew sees to a prize."""
    state, ship = table.state, burning
    if not ship.fires or not _can_burn(state, ship):
        return
    Burn.run(table, ship)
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
