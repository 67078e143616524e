"""A frozen helm on a collision course, when its ship is fighting no more."""

from starfray.engine import MOST_ROUNDS, Cue, Peril, Status, face_doom, step
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState, KloaneTable
from starfray.rulesets.kloane.rules.damage.casualties import explode
from starfray.rulesets.kloane.rules.hazards import RUNS_ON, Hazard, drift_of


def perils(state: KloaneState) -> list[Peril]:
    line = "{ship} is on a collision course, its helm frozen."
    return [
        Peril(ship, line, [RunOn(ship)])
        for ship in (state.ships if state.obstacles else ())
        if _room_to_crash(state, ship) is not None
    ]


def _room_to_crash(state: KloaneState, ship: KloaneShip) -> int | None:
    """How many SU a frozen helm has to run before it meets something, if it does."""
    adrift = ship.status is Status.DISABLED and ship.abandoned
    under_way = ship.active or ship.status is Status.SURRENDERED or adrift
    if not (ship.damage.helm and under_way) or state.mapless:
        return None
    reach, found = state.settings.gravity_reach, []
    for obstacle in state.obstacles:
        ahead = (obstacle.at[0] - ship.x) * ship.heading
        if obstacle.kind == Hazard.ASTEROID:
            found += [ahead] if ahead > 0 else []
        elif ahead >= -reach:
            found.append(max(0, ahead - reach))
    return min((su for su in found if su <= drift_of(state, ship) * MOST_ROUNDS), default=None)


@step("run-on")
def RunOn(table: KloaneTable, runaway: KloaneShip) -> None:
    state = table.state
    room = _room_to_crash(state, runaway)
    if room is None:
        return
    face_doom(table, runaway, f"The helm is frozen, and the ship will crash in {room} SU", pressing=True)
    su = min(room, drift_of(state, runaway))
    runaway.x += su * runaway.heading
    if su < room:
        table.tell(Rule.HELM_FROZEN, RUNS_ON, ship=runaway, su=su, cue=Cue.MOVE)
    elif not explode(table, runaway, Rule.HELM_FROZEN, "{ship} runs on with its helm frozen, and crashes."):
        runaway.abandoned = False  # Spared, it is a wreck that goes no farther.
