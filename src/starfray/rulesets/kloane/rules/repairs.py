"""After the battle: repairs, a new crew, and boarding what was left adrift."""

from enum import StrEnum
from typing import Annotated

from starfray.engine import ACTIVE, Call, Numbered, Status, step
from starfray.rulesets.kloane.models.designs import GRADES
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Drive, KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.boarding import boardings
from starfray.rulesets.kloane.rules.skills import best_mechanic, use_skill
from starfray.rulesets.kloane.rules.systems import is_crewed, match_fighters_to_hull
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


_STORED_JOBS = Numbered(
    "computer", "engine", "helm", "jump drive", "launch tubes", "weapons", "shaken frame", "hull"
)
_WIPED_OUT = (Status.DESTROYED, Status.REMOVED)
_FLAGS = {
    Job.COMPUTER: "computer",
    Job.ENGINE: "engine",
    Job.HELM: "helm",
    Job.LAUNCH_TUBES: "launch_tubes",
    Job.WEAPONS: "weapons",
}


def is_needed(ship: KloaneShip, job: Job) -> bool:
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
    for job in Job:
        if not is_needed(ship, job):
            continue
        dead_drive = job is Job.JUMP_DRIVE and ship.drive is Drive.DOWN
        if is_crewed(ship) and not dead_drive:
            in_space = Repair(ship, job, in_space=True)
            found.append(Call(f"repair:{slug(job)}:space", f"repair the {job} in space", in_space))
        where = "at a first-class facility" if dead_drive else "in port"
        in_port = Repair(ship, job, in_space=False)
        found.append(Call(f"repair:{slug(job)}:port", f"repair the {job} {where}", in_port))
    if _depleted_wings(state, ship):
        found.append(Call("new-fighters", "replace lost fighters in port", NewFighters(ship)))
    if ship.damage.crew_spent or GRADES[ship.quality] < GRADES[ship.hired_quality]:
        found.append(Call("new-crew", "sign on a new crew in port", NewCrew(ship)))
    return found + (boardings(state, ship) if ship.active else [])


@step("repair")
def Repair(table: KloaneTable, ship: KloaneShip, job: Annotated[Job, _STORED_JOBS], in_space: bool) -> None:
    state, settings = table.state, table.state.settings
    mechanic = best_mechanic(state, ship)
    place = [("in space", settings.repair_in_space if in_space else 0, Rule.REPAIR_SYSTEM)]
    roll = use_skill(table, Rule.REPAIR_SYSTEM, ship, mechanic, Stat.MECHANICS, place)
    ship.weeks_in_repair += settings.repair_weeks
    facts = {"who": mechanic or "The yard", "job": job, "time": counted(settings.repair_weeks, "week")}
    if not roll.succeeded:
        table.tell(Rule.REPAIR_SYSTEM, "{who} spends {time} on the {job}, in vain.", roll, **facts)
        return
    table.tell(Rule.REPAIR_SYSTEM, "{who} repairs the {job} in {time}.", roll, **facts)
    mend(ship, job)


def mend(ship: KloaneShip, job: Job) -> None:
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


@step("new-crew")
def NewCrew(table: KloaneTable, ship: KloaneShip) -> None:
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


@step("new-fighters")
def NewFighters(table: KloaneTable, ship: KloaneShip) -> None:
    state = table.state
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
