"""The close of a round: tasks are finished, clocks run down, and fleeing ships may get away."""

from starfray.engine.flight import judge_flight
from starfray.engine.losses import STILL_THERE
from starfray.engine.state import ACTIVE, NOBODY, Step
from starfray.rulesets.osr.cold_starts import warm_up
from starfray.rulesets.osr.gunnery import distance_between, reach_of
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.shields import regenerate
from starfray.rulesets.osr.state import OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.systems import hyperdrive, is_locked, label, usable_weapons
from starfray.rulesets.osr.tractors import keep_hold, release
from starfray.rulesets.osr.vicinity import FLEET

_UPKEEP = Step("upkeep")


def plan_upkeep(state: OsrState) -> list[Step]:
    return [*state.tasks, _UPKEEP]


def upkeep(table: OsrTable, step: Step) -> None:
    state = table.state
    state.tasks.clear()
    if len(state.ships) > FLEET:
        state.forget_places()  # So that the ships that have gone are looked at no more.
    minute_is_up = not state.round % state.settings.rounds_per_minute
    for ship in state.ships:
        ship.defensive = False
        if ship.intent:
            ship.intent, ship.mark = None, NOBODY
        if ship.held_by != NOBODY and not ship.active:
            release(state, ship)
        if ship.trained:
            ship.trained.clear()
        for person in ship.crew:
            person.busy = False
        if ship.core_blows_in and ship.status in STILL_THERE:
            ship.core_blows_in -= 1
            if not ship.core_blows_in:
                table.then(Step("core-explosion", details=(ship.id,)))
                continue
        if ship.status is not ACTIVE:
            continue
        if ship.breakdowns:
            _run_down_rigs(table, ship)
        if ship.engines_cold or ship.shields_cold or ship.weapons_cold:
            warm_up(table, ship)
        if ship.held_by != NOBODY:
            keep_hold(table, ship)
        if minute_is_up:
            regenerate(table, ship)
        if ship.fleeing:
            table.then(Step("escape", ship.id))


def _run_down_rigs(table: OsrTable, ship: OsrShip) -> None:
    for each in ship.breakdowns:
        if each.rigged_for:
            each.rigged_for -= 1
            if not each.rigged_for:
                table.tell(
                    Rule.JURY_RIG,
                    "A jury-rig gives out on {ship}: {what}.",
                    ship=ship,
                    what=label(ship, each),
                )


def escape(table: OsrTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    if ship.held_by != NOBODY:
        ship.rounds_out_of_reach = 0
        return
    enemies = [
        (each, distance_between(state, ship, each)) for each in state.in_fight() if each.side != ship.side
    ]
    if not enemies and not ship.jump_progress:
        return
    judge_flight(
        table,
        ship,
        Rule.ESCAPE,
        far_enough=all(distance > state.settings.escape_distance for _, distance in enemies),
        out_of_reach=not any(
            distance <= reach_of(state, enemy.weapons[index].design)
            for enemy, distance in enemies
            if ship.visible_to(enemy.side)
            for index in usable_weapons(enemy)
        ),
        can_jump=bool(hyperdrive(ship)) and not is_locked(ship) and not ship.engines_cold,
    )
