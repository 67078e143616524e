"""The order in which a sensible crew does its jobs."""

from starfray.dice import mean
from starfray.engine.modifiers import total
from starfray.rulesets.dogfight.models.designs import System
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState, Job, Task
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.bearings import watched
from starfray.rulesets.dogfight.rules.gunnery import to_hit
from starfray.rulesets.dogfight.rules.jobs import LARGE_FIRES_FIRST, STATIONS
from starfray.rulesets.dogfight.rules.systems import PASSENGER, PILOT, SYSTEMS, shields_work
from starfray.rulesets.dogfight.tactics.flying import wants_to_flee
from starfray.rulesets.dogfight.tactics.targeting import worth

_URGENCY = {System.REACTOR: 2, System.WEAPONS: 4, System.GUIDANCE: 5, System.SHIELDS: 6, System.HYPERDRIVE: 9}
_MOST_TARGETS = 2


def best_order(state: DogfightState, ship: DogfightShip, person: Crew, jobs: list[Job]) -> list[Job]:
    chores = [job for job in jobs if job.task is not Task.SHOOT and _is_sensible(ship, person, job)]
    chores.sort(key=lambda job: _urgency(state, ship, person, job))
    in_mind = {enemy.id for enemy in watched(state, ship)} if person.weapon else ()
    marks = [job for job in jobs if job.task is Task.SHOOT and job.subject in in_mind]
    shots = {job: _worth_of_shot(state, ship, person, job) for job in marks}
    targets = sorted((job for job in shots if shots[job]), key=lambda job: -shots[job])[:_MOST_TARGETS]
    # People on foot shoot while the enemy is overhead, and see to the wounded afterwards.
    return targets + chores if ship.design.on_foot else chores + targets


def _is_sensible(ship: DogfightShip, person: Crew, job: Job) -> bool:
    if job.task is Task.STATION:
        return person.station == PASSENGER or STATIONS[job.subject] is PILOT
    if job.task is Task.MEDPAC:
        patient = ship.crew[job.subject]
        return patient.hit_points * 2 <= patient.max_hit_points
    if job.task is Task.REBREATHER:
        return bool(ship.large_fires or (ship.small_fires and person.station != PASSENGER))
    return job != LARGE_FIRES_FIRST


def _urgency(state: DogfightState, ship: DogfightShip, person: Crew, job: Job) -> int:
    match job.task:
        case Task.STATION:
            return 0 if STATIONS[job.subject] is PILOT else 8
        case Task.REBREATHER:
            return 0 if ship.large_fires else 2
        case Task.FIRES:
            # With time in hand, clearing the smoke first makes every repair easier.
            return 1 if ship.small_fires or not state.on_track else 5
        case Task.REPAIR:
            system = SYSTEMS[job.subject]
            suits = system is System.GUIDANCE and person.electronic > person.mechanical
            return (
                3
                if suits or (system is System.HYPERDRIVE and wants_to_flee(state, ship))
                else _URGENCY[system]
            )
    return 7


def _worth_of_shot(state: DogfightState, ship: DogfightShip, person: Crew, job: Job) -> float:
    target = state.ships[job.subject]
    damage = mean(person.weapon.damage) / state.settings.against_ships if person.weapon else 0
    if shields_work(target) and ship.design.weapons and damage * 3 < target.design.shields:
        return 0
    chance = checks.evasion(state, target).chance(state, total(to_hit(state, ship, person, personal=True)))
    return chance * worth(state, ship, target, damage)
