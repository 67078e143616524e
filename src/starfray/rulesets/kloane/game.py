"""The rule set as the engine sees it."""

from typing import Any

from starfray.engine.knowledge import roughly
from starfray.engine.perils import Peril
from starfray.engine.pictures import Scene, Sheet
from starfray.engine.questions import AnyQuestion, Odds, Option, Value
from starfray.engine.ruleset import Adjustable, Call, Phase, RuleSet, WeaponOdds
from starfray.engine.scenario import Berth
from starfray.engine.state import Sighting, Status, Step
from starfray.rulesets.kloane import building, display, refereeing, veterans
from starfray.rulesets.kloane.models.designs import KloaneDesign, KloaneEntry, Quality
from starfray.rulesets.kloane.models.settings import KloaneSettings
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules import (
    attacks,
    carriers,
    duties,
    engineering,
    escape,
    hazards,
    initiative,
    navigation,
    perils,
    piloting,
    repairs,
    track,
)
from starfray.rulesets.kloane.rules.systems import (
    can_jump,
    fighters_at,
    fighters_in,
    is_armed,
    is_crewed,
    is_mobile,
)
from starfray.rulesets.kloane.tactics import ace
from starfray.rulesets.kloane.tactics.orders import can_bring_guns_to_bear, has_wings_to_launch


class Kloane(RuleSet[KloaneState, KloaneShip]):
    id = "kloane"
    title = "Kloane War Knights"
    credit = "Kloane War Knights (Jonathan Becker, 2013), for X-Plorers (Dave Bezio, 2009)"

    state_type = KloaneState
    ship_type = KloaneShip
    settings_type = KloaneSettings
    design_type = KloaneDesign
    entry_type = KloaneEntry

    opening = (Step("deploy"),)
    phases = (
        Phase("Initiative", initiative.plan_initiative),
        Phase("Navigation", navigation.plan_navigation),
        Phase("Engineering", engineering.plan_engineering),
        Phase("Pilot", piloting.plan_piloting),
        Phase("Gunnery", attacks.plan_attacks),
        Phase("Deployment", escape.plan_deployment),
    )
    steps = {
        "deploy": track.deploy,
        "initiative": initiative.initiative,
        "lend-a-hand": duties.lend_a_hand,
        "navigate": navigation.navigate,
        "engineer": engineering.engineer,
        "direct-flights": carriers.direct_flights,
        "pilot": piloting.pilot,
        "drift": hazards.drift,
        "run-on": perils.run_on,
        "avoid": hazards.avoid,
        "gravity": hazards.gravity,
        "land": carriers.land,
        "board": piloting.board,
        "take-prizes": piloting.take_prizes,
        "attack": attacks.attack,
        "fighter-attack": attacks.fighter_attack,
        "battery": attacks.battery,
        "follow-fire": attacks.follow_fire,
        "launch": carriers.launch,
        "escape": escape.escape,
        "offer-short-jump": escape.offer_short_jump,
        "short-jump": escape.short_jump,
        "skill": refereeing.called_skill,
        "save": refereeing.called_save,
        "critical": refereeing.called_critical,
        "disabling-roll": refereeing.called_disabling,
        "system-roll": refereeing.called_system_roll,
        "system": refereeing.called_system,
        "repair": repairs.repair,
        "new-fighters": repairs.new_fighters,
        "new-crew": repairs.new_crew,
    }

    stats = {
        Stat.ATTACK: "attacks",
        Stat.ARMOR_CLASS: "AC",
        Stat.SPEED: "speed",
        Stat.PILOT: "Pilot",
        Stat.COMPUTER: "Computer",
        Stat.MECHANICS: "Mechanics",
        Stat.SAVE: "saves",
        Stat.CRITICAL: "critical rolls",
    }
    obstacle_kinds = tuple(hazards.Hazard)
    usual_sighting = track.USUAL_SIGHTING
    crew_qualities = {quality.value: {"quality": quality.value} for quality in Quality}
    lasting_keys = ("crew", "wings")

    def build(self, state: KloaneState, berth: Berth, **common: Any) -> KloaneShip:
        return building.build(state, berth, **common)

    def carried(self, state: KloaneState, ship: KloaneShip, berth: Berth) -> list[KloaneEntry]:
        return building.carried(ship, berth.entry)

    def arrive(self, table: KloaneTable, ship: KloaneShip) -> None:
        track.arrive(table, ship)

    def helpless(self, state: KloaneState, ship: KloaneShip) -> bool:
        """A patch mends no system, so it doesn't count as a way back into the fight."""
        return not is_crewed(ship) or not (
            is_mobile(ship)
            or can_jump(ship)
            or has_wings_to_launch(state, ship)
            or can_bring_guns_to_bear(state, ship)
        )

    def perils(self, state: KloaneState) -> list[Peril]:
        return perils.perils(state)

    def sheet(self, state: KloaneState, ship: KloaneShip) -> Sheet:
        return display.sheet(state, ship)

    def scene(self, state: KloaneState) -> Scene:
        return display.scene(state)

    def sighting(self, state: KloaneState, ship: KloaneShip, other: KloaneShip) -> Sighting:
        return Sighting(track.distance_between(state, ship, other), "")

    def adjustables(self, state: KloaneState, ship: KloaneShip) -> list[Adjustable]:
        return refereeing.adjustables(state, ship)

    def settle(self, table: KloaneTable, ship: KloaneShip) -> None:
        refereeing.settle(table, ship)

    def calls(self, state: KloaneState, ship: KloaneShip) -> list[Call]:
        return refereeing.calls(state, ship)

    def repairs(self, state: KloaneState, ship: KloaneShip) -> list[Call]:
        return repairs.repairs(state, ship)

    def carry_over(self, state: KloaneState, ship: KloaneShip, veteran: KloaneShip) -> None:
        veterans.carry_over(state, ship, veteran)

    def odds(self, state: KloaneState, question: AnyQuestion, option: Option) -> Odds | None:
        from starfray.rulesets.kloane.odds import option_odds

        return option_odds(state, question, option)

    def weapon_odds(self, state: KloaneState, ship: KloaneShip, target: KloaneShip) -> list[WeaponOdds]:
        from starfray.rulesets.kloane.odds import weapon_odds

        return weapon_odds(state, ship, target)

    def ace_answer(self, state: KloaneState, question: AnyQuestion) -> Value:
        return ace.ace_answer(state, question)

    def strength(self, state: KloaneState, ship: KloaneShip) -> float:
        return ship.hull + ship.max_hull * (1 if is_armed(ship) else 0.25)

    def veil(self, ship: KloaneShip) -> None:
        ship.hull = roughly(ship.hull, ship.max_hull)

    def conceal(self, state: KloaneState, side: str | None) -> None:
        state.initiative = [each for each in state.initiative if each in state.sides]
        for ship in state.ships:
            if ship.side == side:
                ship.contacts = [id for id in ship.contacts if state.ships[id].status is not Status.UNKNOWN]
            else:
                ship.contacts = []
            ship.effects = [
                each
                for each in ship.effects
                if each.target < 0 or state.ships[each.target].status is not Status.UNKNOWN
            ]

    def faults(self, state: KloaneState) -> list[str]:
        return [
            f"{ship.name}: {fault}"
            for ship in state.ships
            for fault, holds in {
                "hull out of bounds": 0 <= ship.hull <= ship.max_hull,
                "in the fight with no engine or crew": not (
                    ship.active and (ship.damage.engine or ship.damage.crew_spent)
                ),
                "a wing whose fighters don't match its hull": not (ship.active and ship.design.wing)
                or 0 < fighters_in(ship) <= fighters_at(state, ship.hull),
            }.items()
            if not holds
        ]


RULES = Kloane()
