"""The jobs that someone can do between volleys, and the check that each takes."""

from starfray.engine import TakeStation, able_crew, unfilled
from starfray.rulesets.dogfight.models.choices import STATIONS, SYSTEMS, Chore, Job, Medpac, Repair, Shoot
from starfray.rulesets.dogfight.models.designs import ALL_WORKING, Skill
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState, Stat
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.bearings import distance
from starfray.rulesets.dogfight.rules.checks import Check
from starfray.rulesets.dogfight.rules.systems import PASSENGER, PILOT, may_leave_station, repair_skill


def mending(ship: DogfightShip) -> list[Job]:
    """What is wrong with a ship and its people."""
    jobs: list[Job] = [Chore.FIRES] if ship.small_fires or ship.large_fires else []
    if ship.small_fires and ship.large_fires:
        jobs.append(Chore.LARGE_FIRES_FIRST)
    if ship.offline != ALL_WORKING:
        jobs += [Repair(system) for system in SYSTEMS if ship.offline.of(system)]
    if ship.medpacs:
        jobs += [Medpac(person.id) for person in ship.crew if _needs_a_medpac(person)]
    return jobs


def _needs_a_medpac(person: Crew) -> bool:
    return person.hit_points < person.max_hit_points and not person.dead


def vacancies(ship: DogfightShip) -> list[str]:
    stations = [station for station in ship.design.stations if station is not PASSENGER]
    taken = [person.station for person in able_crew(ship) if person.station != PASSENGER]
    return [] if sorted(stations) == sorted(taken) else unfilled(stations, taken)


def is_free(state: DogfightState, ship: DogfightShip, person: Crew) -> bool:
    return person.busy_in != state.round and person.able and may_leave_station(ship, person)


def jobs_this_round(state: DogfightState, ship: DogfightShip, person: Crew) -> list[Job]:
    """House: a long round leaves even a pilot or a busy gunner a moment to put on a rebreather."""
    if is_free(state, ship, person):
        return jobs_for(state, ship, person)
    has_time = person.able and (not state.on_track or person.busy_in != state.round)
    wanted = ship.large_fires or ship.small_fires
    return (
        [Chore.REBREATHER] if wanted and has_time and is_open(state, ship, person, Chore.REBREATHER) else []
    )


def jobs_for(state: DogfightState, ship: DogfightShip, person: Crew, *, at_peace: bool = False) -> list[Job]:
    """Nobody is asked about a rebreather alone until there is a fire."""
    jobs = mending(ship)
    if not at_peace and (free := vacancies(ship)):
        jobs += [TakeStation(each.value) for each in STATIONS if each in free and each != person.station]
    if person.weapon and not at_peace:
        reach = state.settings.personal_reach
        jobs += [Shoot(foe.id) for foe in state.enemies(ship) if distance(state, ship, foe) <= reach]
    return [*jobs, Chore.REBREATHER] if jobs and is_open(state, ship, person, Chore.REBREATHER) else jobs


def is_a_small_fire(ship: DogfightShip, job: Job) -> bool:
    """Which kind the job comes to next. Small fires come first, before they spread, unless it says not."""
    return bool(ship.small_fires) and not (job is Chore.LARGE_FIRES_FIRST and ship.large_fires)


def is_open(state: DogfightState, ship: DogfightShip, person: Crew, job: Job) -> bool:
    """There is still something to do in it."""
    match job:
        case Chore.FIRES | Chore.LARGE_FIRES_FIRST:
            return bool(ship.small_fires or ship.large_fires)
        case Chore.REBREATHER:
            return ship.design.rebreathers and not person.rebreather
        case Repair(system):
            return ship.offline.of(system) > 0
        case Shoot():
            target = state.ships[job.target]
            in_reach = distance(state, ship, target) <= state.settings.personal_reach
            return bool(person.weapon) and ship.can_target(target) and in_reach
        case Medpac(patient):
            return ship.medpacs > 0 and _needs_a_medpac(ship.crew[patient])
        case TakeStation(station):
            return station != person.station and station in vacancies(ship)


def job_label(state: DogfightState, ship: DogfightShip, job: Job) -> str:
    match job:
        case Chore.REBREATHER:
            return "Put on a rebreather"
        case Chore.LARGE_FIRES_FIRST:
            return "Tackle the large blaze first"
        case Chore.FIRES:
            return "Fight the fires" if len(ship.small_fires) + ship.large_fires > 1 else "Fight the fire"
        case Repair(system):
            return f"Repair the {system}"
        case Medpac(patient):
            return f"Use a medpac on {ship.crew[patient].name}"
        case TakeStation(station):
            return "Take the controls" if station == PILOT else "Take over a gun"
        case Shoot(target):
            return f"Shoot at {state.ships[target].name}"


def check_for(state: DogfightState, ship: DogfightShip, person: Crew, job: Job) -> Check:
    """For fires, repairs and medpacs."""
    settings = state.settings
    rule: str
    if isinstance(job, Repair):
        rule, skill = Rule.REPAIR, repair_skill(state, job.system)
        name, difficulty = "repair", settings.repair_difficulty
    elif isinstance(job, Medpac):
        rule, skill, name, difficulty = Rule.MEDPAC, Skill.FIRST_AID, "medpac", settings.medpac_difficulty
    else:
        rule, skill = Rule.EXTINGUISH, settings.extinguish_skill
        small = is_a_small_fire(ship, job)
        name = "small fire" if small else "large fire"
        difficulty = settings.small_fire_difficulty if small else settings.large_fire_difficulty
    return Check(rule, checks.modifiers(state, ship, person, skill, Stat.WORK), [(name, difficulty, rule)])
