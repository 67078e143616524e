"""The rule set as the engine sees it."""

from typing import Any

from starfray.engine.crew import able_crew
from starfray.engine.deployment import bring_in, deploy
from starfray.engine.knowledge import roughly
from starfray.engine.perils import Peril
from starfray.engine.pictures import Scene, Sheet
from starfray.engine.questions import AnyQuestion, Odds, Option, Value
from starfray.engine.ruleset import Adjustable, Call, Phase, RuleSet, WeaponOdds
from starfray.engine.scenario import Berth
from starfray.engine.state import Sighting, Status, Step
from starfray.geometry.grids import Grid
from starfray.rulesets.starborn import building, display, refereeing, veterans
from starfray.rulesets.starborn.models.designs import ARCS, Rating, StarbornDesign, StarbornEntry
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.settings import Map, StarbornSettings, Stat
from starfray.rulesets.starborn.models.state import StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules import chores, fires, initiative, repairs, spotting, turns, upkeep
from starfray.rulesets.starborn.rules.attacks import damage, firing, ramming
from starfray.rulesets.starborn.rules.attacks.gunnery import longest_reach
from starfray.rulesets.starborn.rules.boarding import grappling, melee, results
from starfray.rulesets.starborn.rules.movement import chases, helm_tasks, narrative, sailing
from starfray.rulesets.starborn.rules.ranges import (
    USUAL_SIGHTING,
    arcs_holding,
    distance_between,
    forget_bearings,
    grid_of,
)
from starfray.rulesets.starborn.rules.ship_stats import top_speed
from starfray.rulesets.starborn.tactics import ace
from starfray.rulesets.starborn.tactics.prospects import strength


def _placing(state: StarbornState) -> tuple[Grid, str, str, str]:
    unit = "squares" if state.settings.map is Map.SQUARE else "hexes"
    return grid_of(state), state.settings.start_distance, Rule.MOVE, unit


def _deploy(table: StarbornTable, step: Step) -> None:
    deploy(table, table.state.in_fight(), *_placing(table.state))


class Starborn(RuleSet[StarbornState, StarbornShip]):
    id = "starborn"
    title = "StarBorn ship combat"
    credit = "StarBorn, for SagaBorn (Michael Bielaczyc and Dane Clark Collins)"

    state_type = StarbornState
    ship_type = StarbornShip
    settings_type = StarbornSettings
    design_type = StarbornDesign
    entry_type = StarbornEntry

    opening = (Step("deploy"),)
    phases = (
        Phase("Initiative", initiative.plan_initiative),
        Phase("Ships' turns", turns.plan_turns),
        Phase("Boarding", results.plan_boardings),
        Phase("Reloading", upkeep.plan_upkeep),
    )
    steps = {
        "deploy": _deploy,
        "burn": damage.burn,
        "fight-fires": fires.fight_fires,
        "initiative": initiative.initiative,
        "turn": turns.turn,
        "chase": chases.chase,
        "jockey": narrative.jockey,
        "advantage": narrative.advantage,
        "move": sailing.move,
        "draw-off": turns.draw_off,
        "helm": turns.helm_acts,
        "alongside": turns.alongside,
        "crew": turns.crew_acts,
        "shoot": turns.shoot,
        "fire": firing.fire,
        "quick-load": firing.quick_load,
        "cast": firing.cast,
        "ram": ramming.ram,
        "grapple": grappling.grapple,
        "repair": repairs.repair,
        "take-over": chores.take_over,
        "boarding": results.boarding,
        "boarding-result": results.enter_result,
        "stand": melee.stand,
        "melee": melee.melee,
        "blow": melee.blow,
        "decks": melee.clear_decks,
        "upkeep": upkeep.upkeep,
        "escape": chases.escape,
        "spot": spotting.called_spot,
        "ram-special": ramming.called_special,
        "helm-task": helm_tasks.called_task,
        "check": refereeing.called_check,
        "cut-free": refereeing.called_release,
        "patch-hull": repairs.patch_hull,
        "rest": repairs.rest,
    }

    stats = {
        Stat.ATTACK: "attacks",
        Stat.ARMOR_CLASS: "AC",
        Stat.ARMOR_VALUE: "AV",
        Stat.MANEUVERABILITY: "MB",
        Stat.CHECKS: "checks",
        Stat.SPOT: "Spot",
    }
    obstacle_kinds = ("asteroid",)
    arcs = ARCS
    usual_sighting = USUAL_SIGHTING
    crew_qualities = {each.value: {"rating": each.value, "drill": each.value} for each in Rating}

    def build(self, state: StarbornState, berth: Berth, **common: Any) -> StarbornShip:
        return building.build(state, berth, **common)

    def arrive(self, table: StarbornTable, ship: StarbornShip) -> None:
        bring_in(table, ship, table.state.in_fight(), *_placing(table.state))
        forget_bearings(table.state)

    def helpless(self, state: StarbornState, ship: StarbornShip) -> bool:
        if state.boarding_of(ship):
            return False
        if not able_crew(ship):
            return True
        return not (top_speed(state, ship) or repairs.jobs(ship) or longest_reach(state, ship))

    def perils(self, state: StarbornState) -> list[Peril]:
        return fires.perils(state)

    def sheet(self, state: StarbornState, ship: StarbornShip) -> Sheet:
        return display.sheet(state, ship)

    def scene(self, state: StarbornState) -> Scene:
        return display.scene(state)

    def sighting(self, state: StarbornState, ship: StarbornShip, other: StarbornShip) -> Sighting:
        return Sighting(distance_between(state, ship, other), arcs_holding(state, ship, other)[0].value)

    def adjustables(self, state: StarbornState, ship: StarbornShip) -> list[Adjustable]:
        return refereeing.adjustables(state, ship)

    def settle(self, table: StarbornTable, ship: StarbornShip) -> None:
        refereeing.settle(table, ship)

    def calls(self, state: StarbornState, ship: StarbornShip) -> list[Call]:
        return refereeing.calls(state, ship)

    def repairs(self, state: StarbornState, ship: StarbornShip) -> list[Call]:
        return repairs.after_battle(ship)

    def veil(self, ship: StarbornShip) -> None:
        ship.hit_points = roughly(ship.hit_points, ship.design.hp)
        ship.charge = roughly(ship.charge, ship.design.batteries)
        for weapon in ship.weapons:
            weapon.hit_points = roughly(weapon.hit_points, weapon.type.hit_points)

    def conceal(self, state: StarbornState, side: str | None) -> None:
        forget_bearings(state)
        unknown = {ship.id for ship in state.ships if ship.status is Status.UNKNOWN}
        for ship in state.ships:
            ship.bearings = {post: arc for post, arc in ship.bearings.items() if int(post) not in unknown}
            ship.contested = {id: round for id, round in ship.contested.items() if id not in unknown}
        for each in state.boardings:
            each.verdict = None

    def odds(self, state: StarbornState, question: AnyQuestion, option: Option) -> Odds | None:
        from starfray.rulesets.starborn.odds import odds

        return odds(state, question, option)

    def weapon_odds(self, state: StarbornState, ship: StarbornShip, target: StarbornShip) -> list[WeaponOdds]:
        from starfray.rulesets.starborn.odds import weapon_odds

        return weapon_odds(state, ship, target)

    def ace_answer(self, state: StarbornState, question: AnyQuestion) -> Value | None:
        return ace.ace_answer(state, question)

    def strength(self, state: StarbornState, ship: StarbornShip) -> float:
        return strength(state, ship)

    def carry_over(self, state: StarbornState, ship: StarbornShip, veteran: StarbornShip) -> None:
        veterans.carry_over(state, ship, veteran)

    def faults(self, state: StarbornState) -> list[str]:
        return [
            f"{ship.name}: {fault}"
            for ship in state.ships
            for fault, holds in {
                "a wreck in the fight": ship.hit_points > state.settings.wrecked_at or not ship.active,
                "more hit points than its design": ship.hit_points <= ship.design.hp,
                "faster than it can sail": 0 <= ship.speed <= top_speed(state, ship) or not ship.active,
                "charge out of bounds": 0 <= ship.charge <= ship.design.batteries,
                "a smashed weapon that works": all(each.hit_points or each.damaged for each in ship.weapons),
                "moving while grappled": not (ship.speed and state.boarding_of(ship)),
                "in two boarding fights": sum(ship.id in each.ships for each in state.boardings) <= 1,
            }.items()
            if not holds
        ]


RULES = Starborn()
