"""The rules: questions, with the regular captain's answers, and steps."""

from pursuit.state import Boat, Pursuit
from starfray.engine.events import Cue
from starfray.engine.losses import destroy
from starfray.engine.modifiers import Modifiers, d20_chance, effects_on, total
from starfray.engine.questions import Option, Pick
from starfray.engine.state import NOBODY, Effect, Step
from starfray.engine.table import D20, Table
from starfray.geometry.lines import toward


def to_hit(state: Pursuit, ship: Boat, target: Boat) -> Modifiers:
    return [("distance", -state.distance(ship, target), "shot")]


def defense(state: Pursuit, ship: Boat) -> Modifiers:
    return [("defense", state.settings.defense, "shot"), *effects_on(ship, "defense")]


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


class Target(Pick[Pursuit], frozen=True):
    rule = "shot"

    def prompt(self, state: Pursuit) -> str:
        return "Choose your target"

    def options(self, state: Pursuit) -> list[Option]:
        ship, options = state.ships[self.ship], []
        for enemy in state.enemies(ship):
            bonus, against = to_hit(state, ship, enemy), defense(state, enemy)
            chance = d20_chance(total(bonus), total(against))
            options.append(Option(enemy.post, enemy.name, "", "", chance, bonus, against, enemy.id))
        return [*options, Option("hold", "Hold fire")]

    def suggest(self, state: Pursuit) -> str:
        enemy = state.nearest_enemy(state.ships[self.ship])
        return enemy.post if enemy else "hold"


def helm(table: Table[Pursuit], step: Step) -> None:
    state = table.state
    ships = state.in_fight()
    orders = table.ask_all([Helm(ship.id, NOBODY) for ship in ships])
    goals = [(state.nearest_enemy(ship) or ship).x for ship in ships]
    for ship, order, goal in zip(ships, orders, goals, strict=True):
        if order == "close":
            ship.x = toward(ship.x, goal, ship.design.speed)
            table.tell("helm", "{ship} closes in.", ship=ship, cue=Cue.MOVE)
        else:
            ship.effects.append(Effect("braced", "defense", 2, "helm", until=state.round))
            table.tell("helm", "{ship} braces.", ship=ship)


def shot(table: Table[Pursuit], step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    choice = table.ask(Target(ship.id, NOBODY))
    if choice == "hold":
        return
    target, ship.hidden = state.ships[int(choice)], False
    roll = table.roll(D20, "shot", ship, to_hit(state, ship, target), defense(state, target), target=target)
    if not roll.succeeded:
        table.tell("shot", "{ship} misses {target}.", roll, cue=Cue.MISS)
        return
    table.tell("shot", "{ship} hits {target}.", roll, cue=Cue.HIT)
    damage = table.roll(ship.design.damage, "damage", ship, target=target)
    target.hull -= max(0, damage.total)
    table.tell("damage", "{target} reels[, with {hull} hull left].", damage, hull=max(0, target.hull))
    if target.hull <= 0:
        destroy(table, target, "damage", "{ship} is blown apart.")
