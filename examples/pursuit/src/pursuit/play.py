"""The rules: questions, with the regular captain's answers, and steps."""

from typing import Literal

from pursuit.state import Boat, Pursuit
from starfray.engine import (
    D20,
    NOBODY,
    Choice,
    Cue,
    Effect,
    Modifiers,
    Moment,
    Option,
    Pick,
    Roll,
    Step,
    Table,
    ask_action,
    d20_chance,
    destroy,
    modifiers_to,
    record_harm,
    step,
    total,
)
from starfray.geometry.lines import toward


def to_hit(state: Pursuit, ship: Boat, target: Boat) -> Modifiers:
    distance = ("distance", -state.distance(ship, target), "shot")
    return [distance, *modifiers_to(state, ship, "attack", target=target)]


def defense(state: Pursuit, ship: Boat, attacker: Boat) -> Modifiers:
    return [
        ("defense", state.settings.defense, "shot"),
        *modifiers_to(state, ship, "defense", target=attacker),
    ]


def extra_damage(state: Pursuit, ship: Boat, target: Boat) -> Modifiers:
    return modifiers_to(state, ship, "damage", target=target)


class Helm(Pick[Pursuit], frozen=True):
    rule = "helm"

    def prompt(self, state: Pursuit) -> str:
        return "Close in or brace?"

    def options(self, state: Pursuit) -> list[Option]:
        no_map = "there is no map" if state.mapless else ""
        return [Option("close", "Close in", unavailable=no_map), Option("brace", "Brace", "+2 defense")]

    def suggest(self, state: Pursuit) -> str:
        ship = state.ships[self.ship]
        enemy = state.nearest_enemy(ship)
        return "close" if enemy and not state.mapless and state.distance(ship, enemy) > 2 else "brace"


class Fire(Choice, frozen=True):
    spelling = "{target}"
    target: int


class Target(Pick[Pursuit, Fire | Literal["hold"]], frozen=True):
    rule = "shot"

    def prompt(self, state: Pursuit) -> str:
        return "Choose your target"

    def options(self, state: Pursuit) -> list[Option]:
        ship, options = state.ships[self.ship], []
        for enemy in state.enemies(ship):
            bonus, against = to_hit(state, ship, enemy), defense(state, enemy, ship)
            chance = d20_chance(total(bonus), total(against))
            options.append(Option(Fire(enemy.id).id, enemy.name, "", "", chance, bonus, against, enemy.id))
        return [*options, Option("hold", "Hold fire")]

    def suggest(self, state: Pursuit) -> Fire | Literal["hold"]:
        enemy = state.nearest_enemy(state.ships[self.ship])
        return Fire(enemy.id) if enemy else "hold"


@step("helm")
def Steer(table: Table[Pursuit]) -> None:
    state = table.state
    ships = state.in_fight()
    orders = table.ask_all([Helm(ship.id, NOBODY) for ship in ships])
    goals = [(state.nearest_enemy(ship) or ship).x for ship in ships]
    for ship, order, goal in zip(ships, orders, goals, strict=True):
        if order == "close":
            speed = ship.design.speed + total(modifiers_to(state, ship, "speed"))
            ship.x = toward(ship.x, goal, max(0, speed))
            table.tell("helm", "{ship} closes in.", ship=ship, cue=Cue.MOVE)
        else:
            ship.effects.append(Effect("braced", "defense", 2, "helm", until=state.round))
            table.tell("helm", "{ship} braces.", ship=ship)


def plan_shots(state: Pursuit) -> list[Step]:
    ships = sorted(state.in_fight(), key=lambda ship: -total(modifiers_to(state, ship, "initiative")))
    return [Shoot(ship) for ship in ships]


@step("shot")
def Shoot(table: Table[Pursuit], ship: Boat) -> None:
    state = table.state
    choice = ask_action(table, Target(ship.id, NOBODY))
    if not isinstance(choice, Fire):
        return
    target, ship.hidden = state.ships[choice.target], False
    roll = table.roll(
        D20, "shot", ship, to_hit(state, ship, target), defense(state, target, ship), target=target
    )
    table.happened(Moment.HIT if roll.succeeded else Moment.MISS, ship, target)
    if not roll.succeeded:
        table.tell("shot", "{ship} misses {target}.", roll, cue=Cue.MISS)
        return
    table.tell("shot", "{ship} hits {target}.", roll, cue=Cue.HIT)
    damage = table.roll(ship.design.damage, "damage", ship, extra_damage(state, ship, target), target=target)
    take_damage(table, target, damage, "guns")


def take_damage(table: Table[Pursuit], ship: Boat, damage: Roll, cause: str) -> None:
    ship.hull -= max(0, damage.total)
    record_harm(ship, cause, max(0, damage.total))
    table.tell("damage", "{target} reels[, with {hull} hull left].", damage, hull=max(0, ship.hull))
    if ship.hull <= 0:
        destroy(table, ship, "damage", "{ship} is blown apart.")
