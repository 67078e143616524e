"""The order in which a sensible crew does its jobs."""

from starfray.dice import mean
from starfray.engine import TakeStation, total
from starfray.rulesets.dogfight.models.choices import Chore, Job, Medpac, Repair, Shoot
from starfray.rulesets.dogfight.models.designs import System
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState, Stat
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.bearings import watched
from starfray.rulesets.dogfight.rules.gunnery import Shot, added_to, to_hit
from starfray.rulesets.dogfight.rules.systems import PASSENGER, PILOT, repair_skill, shields_work
from starfray.rulesets.dogfight.tactics.flying import wants_to_flee
from starfray.rulesets.dogfight.tactics.targeting import worth

_URGENCY = {System.REACTOR: 2, System.WEAPONS: 4, System.GUIDANCE: 5, System.SHIELDS: 6, System.HYPERDRIVE: 9}
_MOST_TARGETS = 2


def best_order(state: DogfightState, ship: DogfightShip, person: Crew, jobs: list[Job]) -> list[Job]:
    chores = [job for job in jobs if _is_sensible(ship, person, job)]
    chores.sort(key=lambda job: _urgency(state, ship, person, job))
    in_mind = {enemy.id for enemy in watched(state, ship)} if person.weapon else ()
    marks = [job for job in jobs if isinstance(job, Shoot) and job.target in in_mind]
    shots = {job: _worth_of_shot(state, ship, person, state.ships[job.target]) for job in marks}
    targets = sorted((job for job in shots if shots[job]), key=lambda job: -shots[job])[:_MOST_TARGETS]
    # People on foot shoot while the enemy is overhead, and see to the wounded afterwards.
    return [*targets, *chores] if ship.design.on_foot else [*chores, *targets]


def _is_sensible(ship: DogfightShip, person: Crew, job: Job) -> bool:
    """Shots are weighed apart from the other jobs."""
    match job:
        case Shoot() | Chore.LARGE_FIRES_FIRST:
            return False
        case TakeStation(station):
            return person.station == PASSENGER or station == PILOT
        case Medpac(patient):
            return ship.crew[patient].hit_points * 2 <= ship.crew[patient].max_hit_points
        case Chore.REBREATHER:
            return bool(ship.large_fires or (ship.small_fires and person.station != PASSENGER))
    return True


def _urgency(state: DogfightState, ship: DogfightShip, person: Crew, job: Job) -> int:
    match job:
        case Chore.REBREATHER:
            return 0 if ship.large_fires else 2
        case Chore.FIRES:
            # With time in hand, clearing the smoke first makes every repair easier.
            return 1 if ship.small_fires or not state.on_track else 5
        case Repair(System.GUIDANCE) if (
            getattr(person, repair_skill(state, System.GUIDANCE)) > person.mechanical
        ):
            return 3
        case Repair(System.HYPERDRIVE) if wants_to_flee(state, ship):
            return 3
        case Repair(system):
            return _URGENCY[system]
        case TakeStation(station):
            return 0 if station == PILOT else 8
    return 7


def _worth_of_shot(state: DogfightState, ship: DogfightShip, person: Crew, target: DogfightShip) -> float:
    assert person.weapon
    shot = Shot(ship, person, person.weapon, target)
    damage = (
        mean(person.weapon.damage) + total(added_to(state, shot, Stat.DAMAGE))
    ) / state.settings.against_ships
    if shields_work(target) and ship.design.weapons and damage * 3 < target.design.shields:
        return 0
    chance = checks.evasion(state, target, ship).chance(state, total(to_hit(state, shot)))
    return chance * worth(state, ship, target, damage)
