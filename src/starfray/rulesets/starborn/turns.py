"""A ship's turn: it moves and fires, in the order that its helmsman chooses."""

from starfray.engine.flight import set_fleeing
from starfray.engine.questions import Option, Pick
from starfray.engine.state import Step
from starfray.rulesets.starborn.actions import HOLD, CrewAction, HelmAction, step_for
from starfray.rulesets.starborn.chases import can_crowd_on_sail
from starfray.rulesets.starborn.chores import TAKE_HELM, chores
from starfray.rulesets.starborn.gunnery import OUT_OF_ARC, TOO_CLOSE, bearing_fault, weapon_fault
from starfray.rulesets.starborn.initiative import in_order
from starfray.rulesets.starborn.narrative import close_rival
from starfray.rulesets.starborn.repairs import knack
from starfray.rulesets.starborn.rule_ids import Rule
from starfray.rulesets.starborn.settings import Map
from starfray.rulesets.starborn.space import arcs_holding, distance_between, nearest_enemies
from starfray.rulesets.starborn.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.stations import gunners, helmsman
from starfray.rulesets.starborn.tactics.plans import should_flee
from starfray.rulesets.starborn.tactics.steering import should_fire_first

MOVE_FIRST, FIRE_FIRST, RUN, FIRE_AND_RUN = "move", "fire", "run", "fire-and-run"


def plan_turns(state: StarbornState) -> list[Step]:
    return [Step("turn", ship.id) for ship in in_order(state.in_fight())]


class ChooseOrder(Pick[StarbornState], frozen=True):
    rule = Rule.INITIATIVE

    def prompt(self, state: StarbornState) -> str:
        return "It is your ship's turn. What are your orders?"

    def options(self, state: StarbornState) -> list[Option]:
        fleeing = state.ships[self.ship].fleeing
        away = f"you escape at {state.settings.escape_distance} from every enemy"
        return [
            Option(MOVE_FIRST, "Move, then fire", "and stay in the fight" * fleeing),
            Option(FIRE_FIRST, "Fire, then move", "and stay in the fight" * fleeing),
            Option(RUN, "Run for it", away, rare=not fleeing),
            Option(FIRE_AND_RUN, "Fire, then run for it", away, rare=not fleeing),
        ]

    def suggest(self, state: StarbornState) -> str:
        ship = state.ships[self.ship]
        if should_flee(state, ship):
            return FIRE_AND_RUN if should_fire_first(state, ship, running=True) else RUN
        return FIRE_FIRST if should_fire_first(state, ship, running=False) else MOVE_FIRST


def turn(table: StarbornTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    if state.boarding_of(ship):
        return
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
    order = table.ask(ChooseOrder(ship.id, helm.id))
    set_fleeing(table, ship, order in (RUN, FIRE_AND_RUN))
    moving = [Step("chase", ship.id, helm.id)] if can_crowd_on_sail(state, ship) else []
    if state.settings.map is Map.MIXED and (rival := close_rival(state, ship)):
        moving.append(Step("jockey", ship.id, details=(rival.id,)))
    moving.append(Step("move", ship.id, helm.id))
    if order in (MOVE_FIRST, RUN):
        table.then(*moving, *firing)
    else:
        table.then(*firing, *moving, Step("alongside", ship.id, helm.id))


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
    state = table.state
    ship = state.ships[step.ship]
    if any(not distance_between(state, ship, enemy) for enemy in state.enemies(ship)):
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
    for enemy in nearest_enemies(state, ship)[:1]:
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
