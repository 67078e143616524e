"""A ship's turn: it moves and fires, in the order that its helmsman chooses."""

from starfray.engine.flight import set_fleeing
from starfray.engine.questions import Option, Pick
from starfray.engine.state import Step
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.settings import Map
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.actions import HOLD, CrewAction, HelmAction, step_for
from starfray.rulesets.starborn.rules.attacks.gunnery import (
    OUT_OF_ARC,
    TOO_CLOSE,
    bearing_fault,
    longest_reach,
    weapon_fault,
)
from starfray.rulesets.starborn.rules.chores import TAKE_HELM, chores
from starfray.rulesets.starborn.rules.initiative import in_order
from starfray.rulesets.starborn.rules.movement.chases import can_crowd_on_sail, could_use_more_speed
from starfray.rulesets.starborn.rules.movement.narrative import close_rival
from starfray.rulesets.starborn.rules.ranges import (
    arcs_holding,
    cells,
    distance_between,
    enemies_alongside,
    nearest_enemies,
    outward_from,
    take_bearings,
)
from starfray.rulesets.starborn.rules.repairs import jobs, knack
from starfray.rulesets.starborn.rules.stations import gunners, helmsman
from starfray.rulesets.starborn.tactics.plans import plan_for, should_flee
from starfray.rulesets.starborn.tactics.steering import can_fire_now, should_fire_first

MOVE_FIRST, FIRE_FIRST, RUN, FIRE_AND_RUN = "move", "fire", "run", "fire-and-run"
STAY = "stay"
_MOST_WATCHED = 4


def plan_turns(state: StarbornState) -> list[Step]:
    return [Step("turn", ship.id) for ship in in_order(state.in_fight())]


class ChooseOrder(Pick[StarbornState], frozen=True):
    rule = Rule.INITIATIVE
    heading = "Sequence"

    def prompt(self, state: StarbornState) -> str:
        return "It is your ship's turn. What are your orders?"

    def options(self, state: StarbornState) -> list[Option]:
        fleeing = state.ships[self.ship].fleeing
        away = _escaping(state)
        return [
            Option(MOVE_FIRST, "Move, then fire", "and stay in the fight" * fleeing),
            Option(FIRE_FIRST, "Fire, then move", "and stay in the fight" * fleeing),
            Option(RUN, "Run for it", away, rare=not fleeing),
            Option(FIRE_AND_RUN, "Fire, then run for it", away, rare=not fleeing),
        ]

    def suggest(self, state: StarbornState) -> str:
        ship = state.ships[self.ship]
        if should_flee(state, ship):
            return FIRE_AND_RUN if can_fire_now(state, ship) else RUN
        return FIRE_FIRST if should_fire_first(state, ship, plan_for(state, ship)) else MOVE_FIRST


class KeepRunning(Pick[StarbornState], frozen=True):
    rule = Rule.CHASE
    heading = "Running"

    def prompt(self, state: StarbornState) -> str:
        return "You have drawn out of the enemy's reach. Are you running for it?"

    def options(self, state: StarbornState) -> list[Option]:
        return [Option(STAY, "Stay in the fight"), Option(RUN, "Run for it", _escaping(state))]

    def suggest(self, state: StarbornState) -> str:
        return RUN if should_flee(state, state.ships[self.ship]) else STAY


def _escaping(state: StarbornState) -> str:
    return f"you escape at {cells(state, state.settings.escape_distance)} from every enemy"


def _order_matters(state: StarbornState, ship: StarbornShip, helm: Crew) -> bool:
    """Otherwise nothing can be done before moving, and flight may as well be declared afterwards."""
    if ship.fleeing or helm.spells or could_use_more_speed(state, ship) or should_flee(state, ship):
        return True
    loaded = [
        ship.weapons[index] for index in gunners(ship) if not weapon_fault(state, ship, ship.weapons[index])
    ]
    reach = max((weapon.type.reach for weapon in loaded), default=0)
    for enemy in outward_from(state, ship):
        if (distance := distance_between(state, ship, enemy)) > reach:
            break
        arcs = arcs_holding(state, ship, enemy)
        if not distance or any(not bearing_fault(weapon, distance, arcs) for weapon in loaded):
            return True
    return bool(jobs(ship))


def _gap(state: StarbornState, ship: StarbornShip) -> int:
    return sum(distance_between(state, ship, enemy) for enemy in nearest_enemies(state, ship, 1))


def turn(table: StarbornTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    if state.boarding_of(ship):
        return
    take_bearings(state, ship)
    helm, crew = helmsman(ship), Step("crew", ship.id)
    if helm is None or helm.shaken:
        if helm:
            helm.shaken = False
            table.tell(Rule.SHIP_SHAKEN, "{ship} is still scrambling back to the helm.", ship=helm)
        table.then(Step("move", ship.id), crew)
        return
    firing = [Step("helm", ship.id, helm.id), crew]
    if state.mapless:
        table.then(*firing)
        return
    asked = _order_matters(state, ship, helm)
    order = table.ask(ChooseOrder(ship.id, helm.id)) if asked else MOVE_FIRST
    set_fleeing(table, ship, order in (RUN, FIRE_AND_RUN))
    moving = [Step("chase", ship.id, helm.id)] if can_crowd_on_sail(state, ship) else []
    if state.settings.map is Map.MIXED and (rival := close_rival(state, ship)):
        moving.append(Step("jockey", ship.id, details=(rival.id,)))
    moving.append(Step("move", ship.id, helm.id))
    if not asked:
        moving.append(Step("draw-off", ship.id, helm.id, (_gap(state, ship),)))
    if order in (MOVE_FIRST, RUN):
        table.then(*moving, *firing)
    else:
        table.then(*firing, *moving, Step("alongside", ship.id, helm.id))


def draw_off(table: StarbornTable, step: Step) -> None:
    """`details` are how far the nearest enemy was before the move."""
    state = table.state
    ship = state.ships[step.ship]
    if (
        _gap(state, ship) > step.details[0]
        and ship.crew[step.crew].able
        and all(
            distance_between(state, ship, enemy) > longest_reach(state, enemy)
            for enemy in nearest_enemies(state, ship, _MOST_WATCHED)
        )
    ):
        set_fleeing(table, ship, table.ask(KeepRunning(ship.id, step.crew)) == RUN)


def helm_acts(table: StarbornTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    helm = ship.crew[step.crew]
    if not helm.able or state.boarding_of(ship) or (helm.acted_in == state.round and not step.called):
        return
    choice = table.ask(HelmAction(ship.id, helm.id, bool(step.called)))
    if choice != HOLD:
        helm.acted_in = helm.acted_in if step.called else state.round
        table.then(step_for(ship, helm, choice))


def alongside(table: StarbornTable, step: Step) -> None:
    """A helmsman who moved last, and has kept their action, may use it on a ship in the same hex."""
    if enemies_alongside(table.state, table.state.ships[step.ship]):
        helm_acts(table, step)


def crew_acts(table: StarbornTable, step: Step) -> None:
    """Everyone but the helmsman chooses at once. Nameless hands are asked only if they have work."""
    state = table.state
    ship = state.ships[step.ship]
    if state.boarding_of(ship):
        return
    helm, manned = helmsman(ship), gunners(ship)
    ready = [
        person for person in ship.crew if person.hit_points > 0 and not person.shaken and person is not helm
    ]
    loaded = {each.id for index, each in manned.items() if not weapon_fault(state, ship, ship.weapons[index])}
    work = _share_out(ship, ready, loaded)
    questions = [
        CrewAction(ship.id, person.id, work.get(person.id, "" if person.named else None))
        for person in ready
        if person.id in loaded or person.id in work or person.named
    ]
    choices = table.ask_all(questions)
    for person in ship.crew:
        person.shaken = person.shaken and person is helm
    for question, choice in zip(questions, choices, strict=True):
        if choice != HOLD:
            table.then(step_for(ship, ship.crew[question.crew], choice))
    if table.listening and not any(choice.startswith("fire") for choice in choices):
        _tell_why_silent(table, ship, [index for index, each in manned.items() if each.id in loaded])


def _share_out(ship: StarbornShip, ready: list[Crew], loaded: set[int]) -> dict[int, str]:
    """One chore each for those who work no weapon, the best first. Failing them, a gunner takes one."""
    work = chores(ship)
    if not work:
        return {}
    spare = sorted((person for person in ready if person.weapon < 0), key=knack, reverse=True)
    if not spare:
        spare = sorted(ready, key=lambda person: (person.id in loaded, -person.id))[:1]
        work = [each for each in work if each == TAKE_HELM or each.startswith("repair")]
    return {person.id: chore for person, chore in zip(spare, work, strict=False)}


def _tell_why_silent(table: StarbornTable, ship: StarbornShip, weapons: list[int]) -> None:
    state = table.state
    for enemy in nearest_enemies(state, ship, 1):
        bearing = distance_between(state, ship, enemy), arcs_holding(state, ship, enemy)
        faults = {bearing_fault(ship.weapons[index], *bearing) for index in weapons}
        if TOO_CLOSE in faults:
            table.tell(
                Rule.MINIMUM_RANGE, "{target} is too close for {ship}'s catapults.", ship=ship, target=enemy
            )
        elif OUT_OF_ARC in faults and "" not in faults:
            table.tell(
                Rule.FACING, "{ship} has nothing loaded that bears on {target}.", ship=ship, target=enemy
            )


def shoot(table: StarbornTable, step: Step) -> None:
    """One gunner's further shot. `details` are the quick loads tried so far."""
    ship = table.state.ships[step.ship]
    gunner = ship.crew[step.crew]
    choice = table.ask(CrewAction(ship.id, gunner.id, None, bool(step.called))) if gunner.able else HOLD
    if choice != HOLD:
        table.then(step_for(ship, gunner, choice, step.details[0]))
