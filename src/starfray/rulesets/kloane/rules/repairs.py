"""After the battle: repairs, a new crew, and boarding what was left adrift."""

from enum import StrEnum

from starfray.engine.ruleset import Call
from starfray.engine.state import ACTIVE, Status, Step
from starfray.rulesets.kloane.models.designs import Quality
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Drive, KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.skills import best_mechanic, use_skill
from starfray.rulesets.kloane.rules.systems import is_crewed, match_fighters_to_hull
from starfray.rulesets.kloane.tactics.flying import hulks_for
from starfray.text import counted, slug


class Job(StrEnum):
    COMPUTER = "computer"
    ENGINE = "engine"
    HELM = "helm"
    JUMP_DRIVE = "jump drive"
    LAUNCH_TUBES = "launch tubes"
    WEAPONS = "weapons"
    FRAME = "shaken frame"
    HULL = "hull"


_JOBS, _GRADES = tuple(Job), tuple(Quality)
_WIPED_OUT = (Status.DESTROYED, Status.REMOVED)
_FLAGS = {
    Job.COMPUTER: "computer",
    Job.ENGINE: "engine",
    Job.HELM: "helm",
    Job.LAUNCH_TUBES: "launch_tubes",
    Job.WEAPONS: "weapons",
}


def _is_needed(ship: KloaneShip, job: Job) -> bool:
    match job:
        case Job.JUMP_DRIVE:
            return ship.drive in (Drive.DAMAGED, Drive.DOWN)
        case Job.FRAME:
            return ship.damage.shaken > 0
        case Job.HULL:
            return ship.hull < ship.max_hull and not ship.design.wing
    return bool(getattr(ship.damage, _FLAGS[job]))


def repairs(state: KloaneState, ship: KloaneShip) -> list[Call]:
    found = []
    for index, job in enumerate(_JOBS):
        if not _is_needed(ship, job):
            continue
        dead_drive = job is Job.JUMP_DRIVE and ship.drive is Drive.DOWN
        if is_crewed(ship) and not dead_drive:
            step = Step("repair", ship.id, details=(index, 1))
            found.append(Call(f"repair:{slug(job)}:space", f"repair the {job} in space", step))
        where = "at a first-class facility" if dead_drive else "in port"
        step = Step("repair", ship.id, details=(index, 0))
        found.append(Call(f"repair:{slug(job)}:port", f"repair the {job} {where}", step))
    if _depleted_wings(state, ship):
        found.append(Call("new-fighters", "replace lost fighters in port", Step("new-fighters", ship.id)))
    if ship.damage.crew_spent or _GRADES.index(ship.quality) < _GRADES.index(ship.hired_quality):
        found.append(Call("new-crew", "sign on a new crew in port", Step("new-crew", ship.id)))
    return found + (boardings(state, ship) if ship.active else [])


def boardings(state: KloaneState, ship: KloaneShip) -> list[Call]:
    return [
        Call(f"board:{hulk.id}", f"board {hulk.name}", Step("board", ship.id, details=(hulk.id,)))
        for hulk in hulks_for(state, ship)
    ]


def repair(table: KloaneTable, step: Step) -> None:
    state, settings = table.state, table.state.settings
    ship, job = state.ships[step.ship], _JOBS[step.details[0]]
    mechanic = best_mechanic(state, ship)
    place = [("in space", settings.repair_in_space if step.details[1] else 0, Rule.REPAIR_SYSTEM)]
    roll = use_skill(table, Rule.REPAIR_SYSTEM, ship, mechanic, Stat.MECHANICS, place)
    ship.weeks_in_repair += settings.repair_weeks
    line = (
        "{who} repairs the {job} in {time}."
        if roll.succeeded
        else "{who} spends {time} on the {job}, in vain."
    )
    time = counted(settings.repair_weeks, "week")
    table.tell(Rule.REPAIR_SYSTEM, line, roll, who=mechanic or "The yard", job=job, time=time)
    if not roll.succeeded:
        return
    match job:
        case Job.JUMP_DRIVE:
            ship.drive = Drive.SOUND
        case Job.FRAME:
            ship.damage.shaken = 0
        case Job.HULL:
            ship.hull = ship.max_hull
        case _:
            setattr(ship.damage, _FLAGS[job], False)
    if job is Job.ENGINE:
        _get_under_way(ship)


def new_crew(table: KloaneTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    ship.damage.crew_spent, ship.quality = False, ship.hired_quality
    for person in ship.crew:
        if not person.named:
            person.hit_points, person.dead = person.max_hit_points, False
    table.tell(Rule.CREW_INJURY, "{ship} signs on a new crew.", ship=ship)
    _get_under_way(ship)


def _depleted_wings(state: KloaneState, ship: KloaneShip) -> list[KloaneShip]:
    """Among those that a ship carries, or the ship itself."""
    wings = (each for each in (ship, *map(state.ships.__getitem__, ship.hangar)) if each.design.wing)
    return [wing for wing in wings if wing.hull < wing.max_hull or wing.status in _WIPED_OUT]


def new_fighters(table: KloaneTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    for wing in _depleted_wings(state, ship):
        if wing.status in _WIPED_OUT:
            wing.status, wing.placed = Status.DOCKED, False
            for pilot in wing.crew:
                pilot.fighter_lost = True
        wing.hull = wing.max_hull
        match_fighters_to_hull(state, wing)
    table.tell(Rule.REPAIR_SYSTEM, "{ship} takes on new fighters.", ship=ship)


def _get_under_way(ship: KloaneShip) -> None:
    if ship.status is Status.DISABLED and not (ship.damage.engine or ship.damage.crew_spent):
        ship.status = ACTIVE
