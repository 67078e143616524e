"""The Pilot phase: moving along the track, evading, running, landing and boarding."""

from starfray.engine.events import Cue
from starfray.engine.flight import look_back, set_fleeing
from starfray.engine.losses import leave
from starfray.engine.objectives import must_capture
from starfray.engine.questions import Option
from starfray.engine.state import NOBODY, Status, Step
from starfray.engine.table import Roll
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.duties import STAND_BY, Duty, grant, on_duty, take_orders
from starfray.rulesets.kloane.rules.escape import pursuers_of
from starfray.rulesets.kloane.rules.hazards import fly
from starfray.rulesets.kloane.rules.initiative import in_order
from starfray.rulesets.kloane.rules.skills import skill_option, use_skill
from starfray.rulesets.kloane.rules.systems import is_mobile, pilot_of, speed_of
from starfray.rulesets.kloane.rules.track import distance_between, nearest_enemy, way_out, way_to
from starfray.rulesets.kloane.tactics.flying import Course, best_course, hulks_for
from starfray.rulesets.kloane.tactics.targeting import quarry_of

_MOST_HULKS_OUT_OF_REACH = 3


def plan_piloting(state: KloaneState) -> list[Step]:
    steps = []
    for ship in in_order(state):
        if pilot := pilot_of(ship):
            steps.append(Step("pilot", ship.id, pilot.id))
        if ship.damage.helm:
            steps.append(Step("drift", ship.id))
    return steps


class Fly(Duty, frozen=True):
    """An option's id is a `Course`, with SU up the track or a ship, as `evade:-1` or `board:3`."""

    rule = Rule.PILOT
    idle_label = "Hold still"

    def prompt(self, state: KloaneState) -> str:
        return "How do you fly?"

    def tasks(self, state: KloaneState, ship: KloaneShip, person: Crew) -> list[Option]:
        if ship.damage.helm:
            return [Option(Course.EVADE, "Maneuver", unavailable="the helm is frozen")]
        options = _moves(state, ship, person) if ship.speed else []
        if ship.fleeing:
            options.append(Option(Course.STAY, "Call off the escape", "and evade where you are", rare=True))
        if ship.carrier != NOBODY and (carrier := state.ships[ship.carrier]).active:
            fault = (
                "its launch tubes are wrecked"
                if carrier.damage.launch_tubes
                else _too_far(state, ship, carrier)
            )
            label = f"Land on {carrier.name}"
            options.append(
                Option(f"{Course.LAND}:{carrier.id}", label, "", fault, target=carrier.id, rare=True)
            )
        for place, hulk in enumerate(hulks_for(state, ship)):
            fault = _too_far(state, ship, hulk)
            if not fault or place < _MOST_HULKS_OUT_OF_REACH:
                id, label = f"{Course.BOARD}:{hulk.id}", f"Board {hulk.name}"
                options.append(Option(id, label, "which captures it", fault, target=hulk.id))
        return options

    def best_task(self, state: KloaneState, ship: KloaneShip, person: Crew) -> str:
        return STAND_BY if ship.damage.helm else best_course(state, ship) or STAND_BY


def _too_far(state: KloaneState, ship: KloaneShip, other: KloaneShip) -> str:
    distance, speed = distance_between(state, ship, other), speed_of(ship)
    return f"it is {distance} SU away, and you move {speed}" if distance > speed else ""


def _moves(state: KloaneState, ship: KloaneShip, pilot: Crew) -> list[Option]:
    settings, speed = state.settings, speed_of(ship)
    enemy = nearest_enemy(state, ship) if ship.fleeing else quarry_of(state, ship)
    ahead = way_to(ship, enemy)
    evasion, full = f"{settings.evasion:+} AC on a success", speed + settings.dash

    def option(id: str, label: str, detail: str, step: int = 0, *, rare: bool = False) -> Option:
        if enemy and not state.mapless:
            detail += f"; ends {abs(ship.x + step - enemy.x)} SU from {enemy.name}"
        return skill_option(state, pilot, Stat.PILOT, id, label, detail, rare=rare)

    shortfall = f"{speed} SU on a failure"
    away = f"{full} SU away, to escape; {shortfall}"
    flee = option(Course.FLEE, "Run for it", away, way_out(state, ship) * full, rare=not ship.fleeing)
    stay = option(f"{Course.EVADE}:0", "Evade" if state.mapless else "Hold the range and evade", evasion)
    if state.mapless:
        return [stay, option(f"{Course.DASH}:0", f"Push for {full} SU", shortfall), flee]
    return [
        option(f"{Course.DASH}:{ahead}", f"Race {full} SU ahead", shortfall, ahead * full),
        *(
            option(f"{Course.EVADE}:{ahead * su}", f"Advance {su} SU and evade", evasion, ahead * su)
            for su in range(speed, 0, -1)
        ),
        stay,
        *(
            option(f"{Course.EVADE}:{-ahead * su}", f"Fall back {su} SU and evade", evasion, -ahead * su)
            for su in range(1, speed + 1)
        ),
        option(f"{Course.DASH}:{-ahead}", f"Race {full} SU back", shortfall, -ahead * full),
        flee,
    ]


def pilot(table: KloaneTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    person = ship.crew[step.crew]
    if not on_duty(state, step) or person is not pilot_of(ship):
        return
    course, details = take_orders(table, Fly(step.ship, step.crew))
    if not ship.damage.helm:
        ship.last_move = 0
    match course:
        case Course.EVADE:
            _evade(table, ship, person, details[0])
        case Course.DASH:
            _dash(table, ship, person, details[0])
        case Course.FLEE:
            way = way_out(state, ship)
            set_fleeing(table, ship, True)
            _dash(table, ship, person, way)
        case Course.STAY:
            set_fleeing(table, ship, False)
            _evade(table, ship, person, 0)
        case Course.LAND | Course.BOARD:
            fly(table, ship, state.ships[details[0]].x - ship.x)
            table.then(Step(course, ship.id, details=(details[0],)))


def _evade(table: KloaneTable, ship: KloaneShip, person: Crew, move: int) -> None:
    roll = use_skill(table, Rule.PILOT, ship, person, Stat.PILOT)
    if roll.succeeded:
        grant(table, ship, "evading", Stat.ARMOR_CLASS, table.state.settings.evasion, Rule.PILOT)
    if move:
        line = (
            "{ship} {goes} {su} SU, jinking hard."
            if roll.succeeded
            else "{ship} {goes} {su} SU, an easy mark."
        )
    else:
        line = "{ship} jinks and weaves." if roll.succeeded else "{ship} tries to evade, but is an easy mark."
    _move(table, ship, person, move, line, roll)


def _dash(table: KloaneTable, ship: KloaneShip, person: Crew, way: int) -> None:
    roll = use_skill(table, Rule.PILOT, ship, person, Stat.PILOT)
    su = speed_of(ship) + (table.state.settings.dash if roll.succeeded else 0)
    line = "{ship} {goes} {su} SU at full burn." if roll.succeeded else "{ship} {goes} only {su} SU."
    _move(table, ship, person, su * (way or ship.heading), line, roll)


def _move(table: KloaneTable, ship: KloaneShip, person: Crew, move: int, line: str, roll: Roll) -> None:
    if table.listening:
        goes = _manner(table.state, ship, move)
        cue = Cue.MOVE if move else None
        table.tell(
            Rule.PILOT, line, roll, ship=person if person.named else ship, goes=goes, su=abs(move), cue=cue
        )
    if ship.fleeing:
        look_back(table.state, ship, pursuers_of(table.state, ship))
    fly(table, ship, move)


def _manner(state: KloaneState, ship: KloaneShip, move: int) -> str:
    others = [*state.enemies(ship), *hulks_for(state, ship)]
    if state.mapless or not others:
        return "moves"
    return (
        "closes"
        if not ship.fleeing and any((each.x - ship.x) * move > 0 for each in others)
        else "pulls away"
    )


def board(table: KloaneTable, step: Step) -> None:
    ship, hulk = table.state.ships[step.ship], table.state.ships[step.details[0]]
    if hulk.status is Status.DISABLED:
        leave(table.state, hulk, Status.CAPTURED)
        table.tell(
            Rule.BOARDING, "{ship} comes alongside, and its boarders take {target}.", ship=ship, target=hulk
        )


def take_prizes(table: KloaneTable, step: Step) -> None:
    """With no enemy left to stop it, a side boards what it came to capture before the battle is judged."""
    state = table.state
    if len({ship.side for ship in state.ships if ship.active or ship.status is Status.EXPECTED}) > 1:
        return
    boarders = (
        ship for ship in state.in_fight() if not ship.design.wing and is_mobile(ship) and pilot_of(ship)
    )
    if ship := next(boarders, None):
        prizes = (hulk for hulk in hulks_for(state, ship) if must_capture(state, ship.side, hulk))
        table.then(*(Step("board", ship.id, details=(hulk.id,)) for hulk in prizes))
