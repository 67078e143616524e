"""What every station's question shares: its own tasks, the jobs that anyone can turn to, and standing by."""

from starfray.engine.crew import TAKE_STATION, station_options, take_station
from starfray.engine.flight import set_fleeing
from starfray.engine.questions import Option, Pick
from starfray.engine.reference import Common
from starfray.engine.state import NOBODY, Effect, Step
from starfray.rulesets.kloane.models.designs import Station
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.skills import skill_option, use_skill
from starfray.rulesets.kloane.rules.systems import plots_jumps
from starfray.rulesets.kloane.tactics.orders import station_to_fill, wants_to_flee

STAND_BY = "stand-by"
JUMP = "jump"


class Duty(Pick[KloaneState], frozen=True):
    """One person's action for the round. Asked as it stands, it is a passenger's."""

    rule = Common.CREW
    idle_label = "Stand by"

    def prompt(self, state: KloaneState) -> str:
        return "Lend a hand?"

    def tasks(self, state: KloaneState, ship: KloaneShip, person: Crew) -> list[Option]:
        return []

    def best_task(self, state: KloaneState, ship: KloaneShip, person: Crew) -> str:
        return STAND_BY

    def options(self, state: KloaneState) -> list[Option]:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        options = self.tasks(state, ship, person)
        if plots_jumps(ship, person):
            options.append(_jump_option(state, ship, person))
        if not ship.design.wing:
            options += station_options(ship, person, ship.stations)
        return [*options, Option(STAND_BY, self.idle_label)]

    def suggest(self, state: KloaneState) -> str:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        if plots_jumps(ship, person) and not _jump_is_set(state, ship) and wants_to_flee(state, ship):
            return JUMP
        if station := station_to_fill(state, ship, person):
            return f"{TAKE_STATION}:{station}"
        return self.best_task(state, ship, person)


def on_duty(state: KloaneState, step: Step, station: Station | None = None) -> bool:
    """The step's person is able, at the station, and hasn't spent this round on something else."""
    person = state.ships[step.ship].crew[step.crew]
    free = person.busy_in != state.round or bool(step.called)
    return person.able and free and not person.fighter_lost and station in (None, person.station)


def take_orders(table: KloaneTable, question: Duty) -> tuple[str, list[int]]:
    """Ask, and see to the jobs that anyone can turn to. Returns the answer's word and its numbers."""
    ship = table.state.ships[question.ship]
    person = ship.crew[question.crew]
    unasked = person.delegated and not table.step.called
    task, *details = (question.suggest(table.state) if unasked else table.ask(question)).split(":")
    if task == TAKE_STATION:
        take_station(table, person, details.pop())
    elif task == JUMP:
        _plot_jump(table, ship, person)
    if task in (TAKE_STATION, JUMP):
        person.busy_in = table.state.round
    return task, [int(each) for each in details]


def grant(
    table: KloaneTable, ship: KloaneShip, name: str, stat: Stat, value: int, rule: str, target: int = NOBODY
) -> None:
    """Give a ship a bonus for this round. Two of a kind don't add up."""
    effect = Effect(name, str(stat), value, rule, table.state.round, target)
    if effect not in ship.effects:
        ship.effects.append(effect)


def lend_a_hand(table: KloaneTable, step: Step) -> None:
    if on_duty(table.state, step, Station.PASSENGER):
        take_orders(table, Duty(step.ship, step.crew))


def _is_plotted(state: KloaneState, ship: KloaneShip) -> bool:
    return ship.jump_progress >= state.settings.jump_checks


def _jump_is_set(state: KloaneState, ship: KloaneShip) -> bool:
    return ship.fleeing and _is_plotted(state, ship)


def _jump_option(state: KloaneState, ship: KloaneShip, person: Crew) -> Option:
    if _is_plotted(state, ship):
        return Option(JUMP, "Make the jump", unavailable="it is already laid in" if ship.fleeing else "")
    by_reflex = ship.damage.computer
    return skill_option(
        state,
        person,
        Stat.PILOT if by_reflex else Stat.COMPUTER,
        JUMP,
        "Feel out a jump by reflex" if by_reflex else "Plot a jump",
        f"to leave the fight; {ship.jump_progress} of {state.settings.jump_checks} successes so far",
    )


def _plot_jump(table: KloaneTable, ship: KloaneShip, person: Crew) -> None:
    state = table.state
    set_fleeing(table, ship, True)
    if _is_plotted(state, ship):
        return
    if ship.damage.computer:
        rule, skill, line = (
            Rule.REFLEX_PILOT,
            Stat.PILOT,
            "{ship} feels out a jump by reflex[: {made} of {all}].",
        )
    else:
        rule, skill, line = Rule.NAVIGATION, Stat.COMPUTER, "{ship} works on the jump[: {made} of {all}]."
    roll = use_skill(table, rule, ship, person, skill)
    needed = state.settings.jump_checks
    ship.jump_progress = min(needed, ship.jump_progress + roll.succeeded)
    line = line if roll.succeeded else "{ship} gets no further with the jump."
    table.tell(rule, line, roll, ship=person, made=ship.jump_progress, all=needed)
