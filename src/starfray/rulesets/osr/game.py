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
from starfray.engine.values import look_up
from starfray.geometry.grids import SQUARES, Arc
from starfray.rulesets.osr import building, display, refereeing, veterans
from starfray.rulesets.osr.models.designs import OsrDesign, OsrEntry, Quality
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.settings import OsrSettings
from starfray.rulesets.osr.models.state import Order, OsrShip, OsrState, OsrTable, Stat
from starfray.rulesets.osr.rules import perils, upkeep
from starfray.rulesets.osr.rules.attacks import gun_orders, missiles, shots, volleys
from starfray.rulesets.osr.rules.attacks.gunnery import USUAL_SIGHTING, arcs_holding, bears, distance_between
from starfray.rulesets.osr.rules.crew import cold_starts, declarations, force, melee, tasks
from starfray.rulesets.osr.rules.damage import ion, repairs, shields
from starfray.rulesets.osr.rules.movement import control, engine_wash, hangars, maneuver, moves, strafing
from starfray.rulesets.osr.rules.movement.collisions import OBSTACLE_KINDS
from starfray.rulesets.osr.rules.systems import engines_are_out, pilot_of, shield_capacity, usable_weapons
from starfray.rulesets.osr.tactics import ace
from starfray.rulesets.osr.tactics.orders import can_fight, can_get_away


def _deploy(table: OsrTable, step: Step) -> None:
    state = table.state
    deploy(table, state.in_fight(), SQUARES, state.settings.start_distance, Rule.DISTANCE, "squares")
    state.forget_places()


class Osr(RuleSet[OsrState, OsrShip]):
    id = "osr"
    title = "OSR starship combat"
    credit = "OSR Star Wars starship combat (The OSR Library, 2019)"

    state_type = OsrState
    ship_type = OsrShip
    settings_type = OsrSettings
    design_type = OsrDesign
    entry_type = OsrEntry

    opening = (Step("deploy"),)
    phases = (
        Phase("Declarations", declarations.plan_declarations),
        Phase("Maneuver", maneuver.plan_maneuvers),
        Phase("Movement", moves.plan_movement),
        Phase("Attacks", shots.plan_attacks),
        Phase("Force", force.plan_force),
        Phase("Melee", melee.plan_melee),
        Phase("Crew tasks", upkeep.plan_upkeep),
    )
    steps = {
        "deploy": _deploy,
        "declare": declarations.declare,
        Order.ASSIST: tasks.assist,
        Order.SENSOR_LOCK: tasks.sensor_lock,
        Order.SWEEP: tasks.sweep,
        Order.IMPROVISE: tasks.improvise,
        Order.POWER_UP: cold_starts.power_up,
        Order.LAUNCH: hangars.launch,
        Order.CLAW: strafing.landing_claw,
        "maneuver": maneuver.maneuver,
        "initiative": maneuver.initiative,
        "move": moves.move,
        Order.STRAFE: strafing.strafe,
        Order.DOCK: hangars.dock,
        "ride": strafing.ride,
        "engine-wash": engine_wash.engine_wash,
        "missile": missiles.fly,
        "attack": shots.attack,
        "gun": volleys.fire_as_directed,
        "group-gun": gun_orders.fire_with_group,
        "other-guns": volleys.direct_other_guns,
        "force": force.use_force,
        "melee": melee.strike,
        "intruder": melee.intruder_strikes,
        Order.CLEAR_ION: ion.clear_ion,
        Order.REGAIN_CONTROL: control.regain_control,
        Order.JURY_RIG: tasks.jury_rig,
        Order.REPAIR_SHIELDS: shields.repair_shields,
        Order.JUMP: tasks.plot_jump,
        "upkeep": upkeep.upkeep,
        "core": perils.count_down,
        "core-explosion": perils.core_explodes,
        "fend-off": perils.fend_off,
        "intercept": perils.intercept,
        "escape": upkeep.escape,
        "check": refereeing.called_check,
        "critical": refereeing.called_critical,
        "called-shot": refereeing.called_shot_result,
        "lose-control": refereeing.called_loss_of_control,
        "obstacle": refereeing.called_obstacle,
        "boarded": refereeing.boarded,
        "slip-beam": refereeing.slip_beam,
        "repair-hull": repairs.repair_hull,
        "repair-system": repairs.repair_system,
        "rig-engines": repairs.rig_engines,
        "vent-core": repairs.vent_core,
        "recharge": repairs.recharge,
    }

    stats = {
        Stat.ATTACK: "attacks",
        Stat.ARMOR_CLASS: "AC",
        Stat.PILOTING: "Piloting",
        Stat.NAV: "Nav",
        Stat.REPAIR: "Repair",
    }
    obstacle_kinds = OBSTACLE_KINDS
    arcs = tuple(Arc)
    usual_sighting = USUAL_SIGHTING
    crew_qualities = {quality.value: {"quality": quality.value} for quality in Quality}
    lasting_keys = ("crew", "hangar")

    def build(self, state: OsrState, berth: Berth, **common: Any) -> OsrShip:
        return building.build(state, berth, **common)

    def carried(self, state: OsrState, ship: OsrShip, berth: Berth) -> list[OsrEntry]:
        return building.carried(ship, berth)

    def arrive(self, table: OsrTable, ship: OsrShip) -> None:
        state = table.state
        bring_in(
            table, ship, state.in_fight(), SQUARES, state.settings.start_distance, Rule.DISTANCE, "squares"
        )
        state.forget_places()

    def helpless(self, state: OsrState, ship: OsrShip) -> bool:
        if not pilot_of(ship) and not able_crew(ship):
            return True
        if can_fight(ship) and (not engines_are_out(ship) or _has_a_target(state, ship)):
            return False
        if ship.carries and hangars.ready_aboard(state, ship):
            return False
        return not can_get_away(state, ship) and not any(m.ship == ship.id for m in state.missiles)

    def perils(self, state: OsrState) -> list[Peril]:
        return perils.perils(state)

    def sheet(self, state: OsrState, ship: OsrShip) -> Sheet:
        return display.sheet(state, ship)

    def scene(self, state: OsrState) -> Scene:
        return display.scene(state)

    def sighting(self, state: OsrState, ship: OsrShip, other: OsrShip) -> Sighting:
        return Sighting(distance_between(state, ship, other), arcs_holding(state, ship, other)[0].value)

    def adjustables(self, state: OsrState, ship: OsrShip) -> list[Adjustable]:
        return refereeing.adjustables(state, ship)

    def settle(self, table: OsrTable, ship: OsrShip) -> None:
        refereeing.settle(table, ship)

    def calls(self, state: OsrState, ship: OsrShip) -> list[Call]:
        return refereeing.calls(state, ship)

    def repairs(self, state: OsrState, ship: OsrShip) -> list[Call]:
        return repairs.jobs(state, ship)

    def carry_over(self, state: OsrState, ship: OsrShip, veteran: OsrShip) -> None:
        veterans.carry_over(state, ship, veteran)

    def rearm(self, ship: OsrShip) -> None:
        veterans.rearm(ship)

    def odds(self, state: OsrState, question: AnyQuestion, option: Option) -> Odds | None:
        from starfray.rulesets.osr.odds import of_option

        return of_option(state, question, option)

    def weapon_odds(self, state: OsrState, ship: OsrShip, target: OsrShip) -> list[WeaponOdds]:
        from starfray.rulesets.osr.odds import of_weapons

        return of_weapons(state, ship, target)

    def ace_answer(self, state: OsrState, question: AnyQuestion) -> Value | None:
        # Playouts are too noisy here, where one lucky hit decides a fight, to improve on any other answer.
        is_a_move = isinstance(question, moves.PlotMove)
        path = ace.best_path(state, state.ships[question.ship]) if is_a_move else None
        return question.suggest(state) if path is None else path

    def strength(self, state: OsrState, ship: OsrShip) -> float:
        return ship.design.hp / 2 + ship.hit_points + ship.shields

    def veil(self, ship: OsrShip) -> None:
        ship.hit_points = roughly(ship.hit_points, ship.design.hp)
        ship.shields = roughly(ship.shields, shield_capacity(ship))

    def conceal(self, state: OsrState, side: str | None) -> None:
        unknown = {ship.id for ship in state.ships if ship.status is Status.UNKNOWN}
        state.missiles = [each for each in state.missiles if unknown.isdisjoint((each.ship, each.target))]
        state.tasks = [task for task in state.tasks if task.ship not in unknown]
        state.initiative = [each for each in state.initiative if each in state.sides]

    def faults(self, state: OsrState) -> list[str]:
        return [
            f"{ship.name}: {fault}"
            for ship in state.ships
            for fault, holds in {
                "in the fight with no hit points": ship.hit_points > 0 or not ship.active,
                "more hit points than its design": ship.hit_points <= ship.design.hp,
                "shields out of bounds": 0 <= ship.shields <= shield_capacity(ship),
                "faster than its Move": 0 <= ship.speed <= max(ship.move, state.settings.drift_speed),
                "in the wrong speed band": ship.pace is look_up(state.settings.speeds, ship.speed),
                "negative ammunition": all((weapon.ammunition or 0) >= 0 for weapon in ship.weapons),
            }.items()
            if not holds
        ]


def _has_a_target(state: OsrState, ship: OsrShip) -> bool:
    return any(
        bears(
            state,
            ship.weapons[index].design,
            distance_between(state, ship, enemy),
            arcs_holding(state, ship, enemy),
        )
        for enemy in state.enemies(ship)
        for index in usable_weapons(ship)
    )


RULES = Osr()
