"""The jobs that someone can do between volleys, and the check that each takes."""

from typing import NamedTuple

from starfray.engine.crew import TAKE_STATION, able_crew, unfilled
from starfray.engine.modifiers import Modifier
from starfray.rulesets.dogfight.models.designs import ALL_WORKING, Skill, Station
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState, Job, Stat, Task
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.bearings import distance
from starfray.rulesets.dogfight.rules.systems import (
    PASSENGER,
    PILOT,
    SYSTEMS,
    may_leave_station,
    repair_skill,
)

STATIONS = tuple(Station)
FIGHT_FIRES, LARGE_FIRES_FIRST = Job(Task.FIRES), Job(Task.FIRES, 1)
REBREATHER = Job(Task.REBREATHER)


def mending(ship: DogfightShip) -> list[Job]:
    """What is wrong with a ship and its people."""
    jobs = [FIGHT_FIRES] if ship.small_fires or ship.large_fires else []
    if ship.small_fires and ship.large_fires:
        jobs.append(LARGE_FIRES_FIRST)
    if ship.offline != ALL_WORKING:
        jobs += [Job(Task.REPAIR, index) for index, system in enumerate(SYSTEMS) if ship.offline.of(system)]
    if ship.medpacs:
        jobs += [Job(Task.MEDPAC, person.id) for person in ship.crew if _needs_a_medpac(person)]
    return jobs


def _needs_a_medpac(person: Crew) -> bool:
    return person.hit_points < person.max_hit_points and not person.dead


def vacancies(ship: DogfightShip) -> list[str]:
    stations = [station for station in ship.design.stations if station is not PASSENGER]
    taken = [person.station for person in able_crew(ship) if person.station != PASSENGER]
    return [] if sorted(stations) == sorted(taken) else unfilled(stations, taken)


def is_free(state: DogfightState, ship: DogfightShip, person: Crew) -> bool:
    return person.busy_in != state.round and person.hit_points > 0 and may_leave_station(ship, person)


def jobs_this_round(state: DogfightState, ship: DogfightShip, person: Crew) -> list[Job]:
    """House: a long round leaves even a pilot or a busy gunner a moment to put on a rebreather."""
    if is_free(state, ship, person):
        return jobs_for(state, ship, person)
    has_time = person.able and (not state.on_track or person.busy_in != state.round)
    wanted = ship.large_fires or ship.small_fires
    return [REBREATHER] if wanted and has_time and is_open(state, ship, person, REBREATHER) else []


def jobs_for(state: DogfightState, ship: DogfightShip, person: Crew, *, at_peace: bool = False) -> list[Job]:
    """Nobody is asked about a rebreather alone until there is a fire."""
    jobs = mending(ship)
    if not at_peace:
        free = vacancies(ship)
        jobs += [
            Job(Task.STATION, i) for i, each in enumerate(STATIONS) if each in free and each != person.station
        ]
    if person.weapon and not at_peace:
        reach = state.settings.personal_reach
        jobs += [
            Job(Task.SHOOT, foe.id) for foe in state.enemies(ship) if distance(state, ship, foe) <= reach
        ]
    return [*jobs, REBREATHER] if jobs and is_open(state, ship, person, REBREATHER) else jobs


def is_a_small_fire(ship: DogfightShip, job: Job) -> bool:
    """Which kind the job comes to next. Small fires come first, before they spread, unless it says not."""
    return bool(ship.small_fires) and not (job == LARGE_FIRES_FIRST and ship.large_fires)


def is_open(state: DogfightState, ship: DogfightShip, person: Crew, job: Job) -> bool:
    """There is still something to do in it."""
    match job.task:
        case Task.FIRES:
            return bool(ship.small_fires or ship.large_fires)
        case Task.REPAIR:
            return ship.offline.of(SYSTEMS[job.subject]) > 0
        case Task.MEDPAC:
            return ship.medpacs > 0 and _needs_a_medpac(ship.crew[job.subject])
        case Task.STATION:
            return STATIONS[job.subject] != person.station and STATIONS[job.subject] in vacancies(ship)
        case Task.REBREATHER:
            return ship.design.rebreathers and not person.rebreather
        case Task.SHOOT:
            target = state.ships[job.subject]
            in_reach = distance(state, ship, target) <= state.settings.personal_reach
            return bool(person.weapon) and target.active and target.visible_to(ship.side) and in_reach


def job_id(job: Job) -> str:
    match job.task:
        case Task.FIRES:
            return "fires:large" if job.subject else "fires"
        case Task.REBREATHER:
            return "rebreather"
        case Task.REPAIR:
            return f"repair:{SYSTEMS[job.subject]}"
        case Task.STATION:
            return f"{TAKE_STATION}:{STATIONS[job.subject]}"
    return f"{job.task.name.lower()}:{job.subject}"


def job_label(state: DogfightState, ship: DogfightShip, job: Job) -> str:
    match job.task:
        case Task.REBREATHER:
            return "Put on a rebreather"
        case Task.FIRES if job.subject:
            return "Tackle the large blaze first"
        case Task.FIRES:
            return "Fight the fires" if len(ship.small_fires) + ship.large_fires > 1 else "Fight the fire"
        case Task.REPAIR:
            return f"Repair the {SYSTEMS[job.subject]}"
        case Task.MEDPAC:
            return f"Use a medpac on {ship.crew[job.subject].name}"
        case Task.STATION:
            return "Take the controls" if STATIONS[job.subject] is PILOT else "Take over a gun"
        case Task.SHOOT:
            return f"Shoot at {state.ships[job.subject].name}"


class JobCheck(NamedTuple):
    rule: str
    modifiers: list[Modifier]
    against: list[Modifier]


def check_for(state: DogfightState, ship: DogfightShip, person: Crew, job: Job) -> JobCheck:
    """For fires, repairs and medpacs."""
    settings = state.settings
    rule: str
    if job.task is Task.REPAIR:
        rule, skill = Rule.REPAIR, repair_skill(SYSTEMS[job.subject])
        name, difficulty = "repair", settings.repair_difficulty
    elif job.task is Task.MEDPAC:
        rule, skill, name, difficulty = Rule.MEDPAC, Skill.FIRST_AID, "medpac", settings.medpac_difficulty
    else:
        rule, skill = Rule.EXTINGUISH, settings.extinguish_skill
        small = is_a_small_fire(ship, job)
        name = "small fire" if small else "large fire"
        difficulty = settings.small_fire_difficulty if small else settings.large_fire_difficulty
    return JobCheck(rule, checks.modifiers(state, ship, person, skill, Stat.WORK), [(name, difficulty, rule)])
