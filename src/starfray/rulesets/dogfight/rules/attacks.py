"""The attack phase: in order of initiative, each ship's pilot acts, and then its gunners fire."""

from starfray.engine import (
    NOBODY,
    Choice,
    Option,
    Pick,
    Step,
    able_crew,
    ask_action,
    set_fleeing,
    step,
    total,
)
from starfray.rulesets.dogfight.models.choices import Action, Fire, LineUp, Turn
from starfray.rulesets.dogfight.models.designs import Field
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState, DogfightTable
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.bearings import WORDS, bearing, distance, watched
from starfray.rulesets.dogfight.rules.escape import jump_option, plot_jump
from starfray.rulesets.dogfight.rules.gunnery import (
    Shot,
    aiming_fault,
    can_line_up,
    damage_text,
    to_hit,
    weapons_of,
)
from starfray.rulesets.dogfight.rules.hits import fire
from starfray.rulesets.dogfight.rules.lining_up import line_up, line_up_options
from starfray.rulesets.dogfight.rules.round_start import in_order
from starfray.rulesets.dogfight.rules.systems import (
    GUNNER,
    PILOT,
    at_the_controls,
    can_flee,
    may_leave_station,
)
from starfray.rulesets.dogfight.tactics.targeting import Guns, best_action
from starfray.text import capitalised

_MOST_UNAVAILABLE = 6


def plan_attacks(state: DogfightState) -> list[Step]:
    """The pilot goes first, since the source has the gunners pay for lining up."""
    return [
        Attack(ship, person)
        for ship in in_order(state)
        for station in (PILOT, GUNNER)
        for person in ship.crew
        if person.station == station
    ]


class CannotFire(Choice, frozen=True):
    """Never on offer: its option says why a weapon can't fire at anything."""

    spelling = "fire:{weapon}"
    weapon: int


class ChooseAction(Pick[DogfightState, Turn | CannotFire], frozen=True):
    out_of_turn: bool = False
    ordered: bool = False
    """The pilot has just given a standing order, which took no time. One a round is enough."""
    turned: bool = False
    """The pilot has just tried to line up. Won or lost, that leaves them their shot at whatever bears."""

    rule = Rule.ATTACK

    def prompt(self, state: DogfightState) -> str:
        if self.turned:
            return "Take your shot"
        flying = state.ships[self.ship].crew[self.crew].station == PILOT
        return "Choose your move" if flying else "Choose your shot"

    def options(self, state: DogfightState) -> list[Option]:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        enemies = sorted(state.enemies(ship), key=lambda enemy: distance(state, ship, enemy))
        options = _shots(state, ship, person, enemies, out_of_turn=self.out_of_turn)
        if self.turned:
            return [*options, Option(Action.HOLD.value, "Hold fire")]
        if can_line_up(state, ship, person) and ship.weapons:
            options += [each for enemy in enemies for each in line_up_options(state, ship, person, enemy)]
        free = may_leave_station(ship, person) and not self.out_of_turn
        options.append(Option(Action.HOLD.value, "Hold fire", "and be free to work" if free else ""))
        if at_the_controls(ship) is person:
            if ship.design.hyperdrive:
                options.append(jump_option(state, ship, person))
            options += [] if self.ordered else _standing_orders(state, ship)
        return options

    def suggest(self, state: DogfightState) -> Turn:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        if self.turned:
            shot, _ = Guns(state, ship, person, self.out_of_turn).best_shot(watched(state, ship))
            return shot or Action.HOLD
        return best_action(state, ship, person, out_of_turn=self.out_of_turn, ordered=self.ordered)

    def forced(self, state: DogfightState) -> bool:
        options = self.options(state)
        # With no map, a shot that doesn't bear is still shown, so that range and arc can be put right.
        if state.mapless and any(option.target != NOBODY for option in options):
            return False
        return sum(not option.unavailable for option in options) == 1


def _shots(
    state: DogfightState, ship: DogfightShip, person: Crew, enemies: list[DogfightShip], *, out_of_turn: bool
) -> list[Option]:
    options = []
    for index, fault in weapons_of(state, ship, person, out_of_turn=out_of_turn).items():
        weapon = ship.weapons[index]
        name = capitalised(weapon.design.name)
        if fault:
            options.append(Option(CannotFire(index).id, name, unavailable=fault))
            continue
        left = "" if weapon.ammunition is None else f"; {weapon.ammunition} left"
        for rank, enemy in enumerate(enemies):
            id, label = Fire(index, enemy.id).id, f"{name} at {enemy.name}"
            if not (fault := aiming_fault(state, ship, weapon, enemy)):
                shot = Shot(ship, person, weapon.design, enemy)
                bonus = to_hit(state, shot)
                detail = f"{damage_text(state, shot)}, {WORDS[bearing(state, ship, enemy)]}{left}"
                for victim in (None, *(able_crew(enemy)[1:] if enemy.design.on_foot else ())):
                    evasion = checks.evasion(state, enemy, ship, victim)
                    chance, against = evasion.chance(state, total(bonus)), evasion.preview(state, Rule.DODGE)
                    id = Fire(index, enemy.id, victim.id if victim else None).id
                    named = id, f"{name} at {(victim or enemy).name}"
                    options.append(Option(*named, detail, "", chance, bonus, against, enemy.id, bool(victim)))
            elif rank < _MOST_UNAVAILABLE:
                options.append(Option(id, label, unavailable=fault, target=enemy.id))
    return options


def shot_chosen(state: DogfightState, ship: DogfightShip, person: Crew, choice: Fire) -> Shot:
    target = state.ships[choice.target]
    victim = None if choice.victim is None else target.crew[choice.victim]
    return Shot(ship, person, ship.weapons[choice.weapon].design, target, victim=victim)


def _standing_orders(state: DogfightState, ship: DogfightShip) -> list[Option]:
    orders = []
    if ship.fleeing:
        orders.append((Action.FIGHT, "Stop running"))
    elif can_flee(state, ship) and state.on_track:
        orders.append((Action.FLEE, "Make a run for it"))
    if ship.design.shields:
        label = "Stop making shield rolls" if ship.uses_shields else "Make shield rolls"
        orders.append((Action.SHIELDS, label))
    return [Option(order.value, label, "and then act as usual", rare=True) for order, label in orders]


@step("attack")
def Attack(
    table: DogfightTable, ship: DogfightShip, person: Crew, ordered: bool = False, turned: bool = False
) -> None:
    if not person.able:
        return
    state, out_of_turn = table.state, bool(table.step.called)
    question = ChooseAction(ship.id, person.id, out_of_turn, ordered, turned)
    choice = table.ask(question) if turned else ask_action(table, question)
    if not out_of_turn and (choice is None or choice is Action.JUMP or isinstance(choice, Fire | LineUp)):
        person.busy_in = state.round  # It leaves them no time for a job.
    match choice:
        case Fire():
            weapon = ship.weapons[choice.weapon]
            if not out_of_turn:
                weapon.fired_in = state.round
            if weapon.ammunition:
                weapon.ammunition -= 1
            fire(table, shot_chosen(state, ship, person, choice))
        case LineUp(target, field):
            line_up(table, ship, person, state.ships[target], field or Field.AHEAD)
            table.then(Attack(ship, person, ordered=True, turned=True))
        case Action.JUMP:
            plot_jump(table, ship, person)
        case Action.FLEE | Action.FIGHT:
            set_fleeing(table, ship, choice is Action.FLEE)
            table.then(Attack(ship, person, ordered=True))
        case Action.SHIELDS:
            ship.uses_shields = not ship.uses_shields
            line = "{ship} will " + ("use its shields." if ship.uses_shields else "leave its shields alone.")
            table.tell(Rule.SHIELDS, line, ship=ship, secret=True)
            table.then(Attack(ship, person, ordered=True))
