"""The attack phase: in order of initiative, each ship's pilot acts, and then its gunners fire."""

from starfray.engine.crew import able_crew
from starfray.engine.flight import set_fleeing
from starfray.engine.modifiers import total
from starfray.engine.questions import Option, Pick
from starfray.engine.state import NOBODY, Step
from starfray.rulesets.dogfight.models.designs import Field
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import Action, Crew, DogfightShip, DogfightState, DogfightTable
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.bearings import WORDS, bearing, distance, watched
from starfray.rulesets.dogfight.rules.escape import jump_option, plot_jump
from starfray.rulesets.dogfight.rules.gunnery import Shot, aiming_fault, can_line_up, to_hit, weapons_of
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
from starfray.rulesets.dogfight.tactics.targeting import best_action, best_shot
from starfray.text import capitalised

_MOST_UNAVAILABLE = 6


def plan_attacks(state: DogfightState) -> list[Step]:
    """The pilot goes first, since the source has the gunners pay for lining up."""
    return [
        Step("attack", ship.id, person.id)
        for ship in in_order(state)
        for station in (PILOT, GUNNER)
        for person in ship.crew
        if person.station == station
    ]


class ChooseAction(Pick[DogfightState], frozen=True):
    """A shot's id is `fire:WEAPON:TARGET`, with `:PERSON` to single out someone on foot.

    Lining up is `line-up:TARGET`, with `:FIELD` for any field but ahead.
    """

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
            return [*options, Option(Action.HOLD, "Hold fire")]
        if can_line_up(state, ship, person) and ship.weapons:
            options += [each for enemy in enemies for each in line_up_options(state, ship, person, enemy)]
        free = may_leave_station(ship, person) and not self.out_of_turn
        options.append(Option(Action.HOLD, "Hold fire", "and be free to work" if free else ""))
        if at_the_controls(ship) is person:
            if ship.design.hyperdrive:
                options.append(jump_option(state, ship, person))
            options += [] if self.ordered else _standing_orders(state, ship)
        return options

    def suggest(self, state: DogfightState) -> str:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        if self.turned:
            return best_shot(state, ship, person, watched(state, ship), out_of_turn=self.out_of_turn)[0]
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
    bonus = to_hit(state, ship, person)
    for index, fault in weapons_of(state, ship, person, out_of_turn=out_of_turn).items():
        weapon = ship.weapons[index]
        name = capitalised(weapon.design.name)
        if fault:
            options.append(Option(f"{Action.FIRE}:{index}", name, unavailable=fault))
            continue
        left = "" if weapon.ammunition is None else f"; {weapon.ammunition} left"
        for rank, enemy in enumerate(enemies):
            id, label = f"{Action.FIRE}:{index}:{enemy.id}", f"{name} at {enemy.name}"
            if not (fault := aiming_fault(state, ship, weapon, enemy)):
                detail = f"{weapon.design.damage}, {WORDS[bearing(state, ship, enemy)]}{left}"
                for victim in (None, *(able_crew(enemy)[1:] if enemy.design.on_foot else ())):
                    evasion = checks.evasion(state, enemy, victim)
                    chance, against = evasion.chance(state, total(bonus)), evasion.preview(state, Rule.DODGE)
                    named = (f"{id}:{victim.id}", f"{name} at {victim.name}") if victim else (id, label)
                    options.append(Option(*named, detail, "", chance, bonus, against, enemy.id, bool(victim)))
            elif rank < _MOST_UNAVAILABLE:
                options.append(Option(id, label, unavailable=fault, target=enemy.id))
    return options


def shot_chosen(state: DogfightState, ship: DogfightShip, person: Crew, numbers: list[str]) -> Shot:
    weapon, target, *picked = map(int, numbers)
    victim = state.ships[target].crew[picked[0]] if picked else None
    return Shot(ship, person, ship.weapons[weapon].design, state.ships[target], victim=victim)


def _standing_orders(state: DogfightState, ship: DogfightShip) -> list[Option]:
    orders = []
    if ship.fleeing:
        orders.append((Action.FIGHT, "Stop running"))
    elif can_flee(state, ship) and state.on_track:
        orders.append((Action.FLEE, "Make a run for it"))
    if ship.design.shields:
        orders.append(
            (Action.SHIELDS, "Stop making shield rolls" if ship.uses_shields else "Make shield rolls")
        )
    return [Option(id, label, "and then act as usual", rare=True) for id, label in orders]


def attack(table: DogfightTable, step: Step) -> None:
    """`details`, if any, are `ChooseAction`'s `ordered` and `turned`."""
    state = table.state
    ship = state.ships[step.ship]
    person = ship.crew[step.crew]
    if not person.able:
        return
    ordered, turned = map(bool, step.details or (0, 0))
    answer = table.ask(ChooseAction(ship.id, person.id, bool(step.called), ordered, turned))
    action, *numbers = answer.split(":")
    if action in (Action.FIRE, Action.LINE_UP, Action.JUMP) and not step.called:
        person.busy_in = state.round
    match action:
        case Action.FIRE:
            weapon = ship.weapons[int(numbers[0])]
            weapon.fired_in = weapon.fired_in if step.called else state.round
            if weapon.ammunition:
                weapon.ammunition -= 1
            fire(table, shot_chosen(state, ship, person, numbers))
        case Action.LINE_UP:
            field = Field(numbers[1]) if numbers[1:] else Field.AHEAD
            line_up(table, ship, person, state.ships[int(numbers[0])], field)
            table.then(Step("attack", ship.id, person.id, (1, 1)))
        case Action.JUMP:
            plot_jump(table, ship, person)
        case Action.FLEE | Action.FIGHT:
            set_fleeing(table, ship, action == Action.FLEE)
            table.then(Step("attack", ship.id, person.id, (1, 0)))
        case Action.SHIELDS:
            ship.uses_shields = not ship.uses_shields
            line = (
                "{ship} will use its shields."
                if ship.uses_shields
                else "{ship} will leave its shields alone."
            )
            table.tell(Rule.SHIELDS, line, ship=ship, secret=True)
            table.then(Step("attack", ship.id, person.id, (1, 0)))
