"""The rule set as the engine sees it."""

from typing import Any

from starfray.engine.crew import able_crew
from starfray.engine.knowledge import roughly
from starfray.engine.perils import Peril
from starfray.engine.pictures import Scene, Sheet
from starfray.engine.questions import AnyQuestion, Odds, Option, Value
from starfray.engine.ruleset import Adjustable, Call, Phase, RuleSet, WeaponOdds
from starfray.engine.scenario import Berth
from starfray.engine.state import Sighting, Status, Step
from starfray.rulesets.dogfight import building, display, refereeing
from starfray.rulesets.dogfight.models.designs import DogfightDesign, DogfightEntry, Field, Quality, System
from starfray.rulesets.dogfight.models.settings import DogfightSettings
from starfray.rulesets.dogfight.models.state import DogfightShip, DogfightState, DogfightTable, Stat
from starfray.rulesets.dogfight.rules import (
    attacks,
    crew_orders,
    distance_track,
    escape,
    hull_repairs,
    perils,
    round_start,
    work,
)
from starfray.rulesets.dogfight.rules.bearings import USUAL_SIGHTING, bearing, distance
from starfray.rulesets.dogfight.rules.systems import can_flee, is_armed


class Dogfight(RuleSet[DogfightState, DogfightShip]):
    id = "dogfight"
    title = "Dogfight"
    credit = "The opposed-skill starship combat of a play-by-post forum (2024)"

    state_type = DogfightState
    ship_type = DogfightShip
    settings_type = DogfightSettings
    design_type = DogfightDesign
    entry_type = DogfightEntry

    opening = (Step("deploy"),)
    phases = (
        Phase("Bearings", round_start.plan_bearings),
        Phase("Initiative", round_start.plan_initiative),
        Phase("Movement", distance_track.plan_movement),
        Phase("Attacks", attacks.plan_attacks),
        Phase("Crew work", crew_orders.plan_work),
        Phase("Escape", escape.plan_escapes),
    )
    steps = {
        "deploy": distance_track.deploy,
        "bearings": round_start.bearings,
        "initiative": round_start.initiative,
        "move": distance_track.move,
        "attack": attacks.attack,
        "orders": crew_orders.take_orders,
        "set-to-work": crew_orders.set_to_work,
        "work": work.work,
        "personal-shot": work.personal_shot,
        "later-shot": work.personal_shot,
        "escape": escape.escape,
        "damage-control": perils.damage_control,
        "job": work.one_job,
        "patch-hull": hull_repairs.patch_hull,
        "overhaul": hull_repairs.overhaul,
        "check": refereeing.called_check,
        "result": refereeing.called_result,
        "extreme-hit": refereeing.called_extreme_hit,
        "new-bearings": refereeing.called_bearings,
        "new-initiative": refereeing.called_initiative,
    }

    stats = {
        Stat.CHECKS: "all checks",
        Stat.ATTACK: "attacks",
        Stat.DODGE: "dodging",
        Stat.SHIELDS: "shield rolls",
        Stat.FLYING: "initiative, lining up and jumps",
        Stat.WORK: "repairs, fires and medpacs",
    }
    arcs = tuple(map(str, Field))
    usual_sighting = USUAL_SIGHTING
    crew_qualities = {quality.value: {"quality": quality.value} for quality in Quality}

    def build(self, state: DogfightState, berth: Berth, **common: Any) -> DogfightShip:
        return building.build(state, berth, **common)

    def arrive(self, table: DogfightTable, ship: DogfightShip) -> None:
        distance_track.bring_in(table, ship)

    def helpless(self, state: DogfightState, ship: DogfightShip) -> bool:
        crew = able_crew(ship)
        return not crew or not (is_armed(ship) or can_flee(state, ship) or any(each.weapon for each in crew))

    def perils(self, state: DogfightState) -> list[Peril]:
        return perils.perils(state)

    def sheet(self, state: DogfightState, ship: DogfightShip) -> Sheet:
        return display.sheet(state, ship)

    def scene(self, state: DogfightState) -> Scene:
        return display.scene(state)

    def sighting(self, state: DogfightState, ship: DogfightShip, other: DogfightShip) -> Sighting:
        apart = distance(state, ship, other) if state.on_track else USUAL_SIGHTING.distance
        return Sighting(apart, bearing(state, ship, other).value)

    def adjustables(self, state: DogfightState, ship: DogfightShip) -> list[Adjustable]:
        return refereeing.adjustables(state, ship)

    def settle(self, table: DogfightTable, ship: DogfightShip) -> None:
        refereeing.settle(table, ship)

    def calls(self, state: DogfightState, ship: DogfightShip) -> list[Call]:
        return refereeing.calls(state, ship)

    def repairs(self, state: DogfightState, ship: DogfightShip) -> list[Call]:
        return refereeing.repairs(state, ship) + hull_repairs.hull_repairs(ship)

    def carry_over(self, state: DogfightState, ship: DogfightShip, veteran: DogfightShip) -> None:
        hull_repairs.carry_over(ship, veteran)

    def rearm(self, ship: DogfightShip) -> None:
        hull_repairs.rearm(ship)

    def odds(self, state: DogfightState, question: AnyQuestion, option: Option) -> Odds | None:
        from starfray.rulesets.dogfight.odds import option_odds

        return option_odds(state, question, option)

    def weapon_odds(self, state: DogfightState, ship: DogfightShip, target: DogfightShip) -> list[WeaponOdds]:
        from starfray.rulesets.dogfight.odds import weapon_odds

        return weapon_odds(state, ship, target)

    def ace_answer(self, state: DogfightState, question: AnyQuestion) -> Value:
        from starfray.rulesets.dogfight.tactics.ace import ace_answer

        return ace_answer(state, question)

    def strength(self, state: DogfightState, ship: DogfightShip) -> float:
        if ship.design.on_foot:
            return sum(person.hit_points for person in ship.crew)
        troubles = ship.large_fires + sum(bool(ship.offline.of(system)) for system in System)
        return ship.hull + ship.design.hull / (2 + troubles)

    def veil(self, ship: DogfightShip) -> None:
        ship.hull = roughly(ship.hull, ship.design.hull)

    def conceal(self, state: DogfightState, side: str | None) -> None:
        unknown = {ship.post for ship in state.ships if ship.status is Status.UNKNOWN}
        for ship in state.ships:
            if unknown:
                ship.bearings = {post: each for post, each in ship.bearings.items() if post not in unknown}
            if ship.side != side:
                ship.uses_shields = True
                for person in ship.crew:
                    person.jobs = []

    def faults(self, state: DogfightState) -> list[str]:
        return [
            f"{ship.name}: {fault}"
            for ship in state.ships
            for fault, holds in {
                "in the fight with no hull": ship.hull > 0 or ship.design.on_foot or not ship.active,
                "hull out of bounds": 0 <= ship.hull <= ship.design.hull,
                "a small fire that should have spread": all(rounds > 0 for rounds in ship.small_fires),
                "a negative count": min(ship.large_fires, ship.medpacs, *map(ship.offline.of, System)) >= 0,
                "negative ammunition": all((weapon.ammunition or 0) >= 0 for weapon in ship.weapons),
            }.items()
            if not holds
        ]


RULES = Dogfight()
