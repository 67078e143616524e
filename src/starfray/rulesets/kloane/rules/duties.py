"""What every station's question shares: its own tasks, the jobs that anyone can turn to, and standing by."""

from starfray.engine import (
    NOBODY,
    Common,
    Effect,
    Option,
    Pick,
    TakeStation,
    ask_action,
    set_fleeing,
    station_options,
    step,
    take_station,
)
from starfray.rulesets.kloane.models.choices import Action, Task
from starfray.rulesets.kloane.models.designs import Station
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.skills import skill_option, use_skill
from starfray.rulesets.kloane.rules.systems import plots_jumps
from starfray.rulesets.kloane.tactics.decisions import station_to_fill, wants_to_flee


class Duty(Pick[KloaneState, Action], frozen=True):
    """One person's action for the round. Asked as it stands, it is a passenger's."""

    rule = Common.CREW
    idle_label = "Stand by"
    asks = "Lend a hand?"

    def tasks(self, state: KloaneState, ship: KloaneShip, person: Crew) -> list[Option]:
        return []

    def best_task(self, state: KloaneState, ship: KloaneShip, person: Crew) -> Action:
        return Task.STAND_BY

    def options(self, state: KloaneState) -> list[Option]:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        options = self.tasks(state, ship, person)
        if plots_jumps(ship, person):
            options.append(_jump_option(state, ship, person))
        if not ship.design.wing:
            options += station_options(ship, person, ship.stations)
        return [*options, Option(Task.STAND_BY, self.idle_label)]

    def suggest(self, state: KloaneState) -> Action:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        laid_in = ship.fleeing and _is_plotted(state, ship)
        if plots_jumps(ship, person) and not laid_in and wants_to_flee(state, ship):
            return Task.JUMP
        if station := station_to_fill(state, ship, person):
            return TakeStation(station)
        return self.best_task(state, ship, person)


def on_duty(table: KloaneTable, person: Crew, station: Station | None = None) -> bool:
    """They are able, at the station, and haven't spent this round on something else."""
    free = person.busy_in != table.state.round or bool(table.step.called)
    return person.able and free and not person.fighter_lost and station in (None, person.station)


def take_orders(table: KloaneTable, question: Duty, *, again: bool = False) -> Action | None:
    """Ask, and see to homebrew (None) and the jobs that anyone can turn to. Each takes up their round.

    A pilot who also fires is asked `again`, and has had their chance at homebrew.
    """
    ship = table.state.ships[question.ship]
    person = ship.crew[question.crew]
    unasked = person.delegated and not (person.seated or table.step.called)
    action: Action | None
    if again or not (table.state.homebrew or table.state.refereed):
        action = question.suggest(table.state) if unasked else table.ask(question)
    else:
        action = ask_action(table, question, unasked=unasked)
    match action:
        case None if not table.step.called:
            person.busy_in = table.state.round
        case TakeStation(station):
            take_station(table, person, station)
            person.busy_in = table.state.round
        case Task.JUMP:
            _plot_jump(table, ship, person)
            person.busy_in = table.state.round
    return action


def grant(
    table: KloaneTable, ship: KloaneShip, name: str, stat: Stat, value: int, rule: str, target: int = NOBODY
) -> None:
    """Give a ship a bonus for this round. Two of a kind don't add up."""
    ship.affect(Effect(name, str(stat), value, rule, table.state.round, target))


@step("lend-a-hand")
def PassengerActs(table: KloaneTable, ship: KloaneShip, person: Crew) -> None:
    if on_duty(table, person, Station.PASSENGER):
        take_orders(table, Duty(ship.id, person.id))


def _is_plotted(state: KloaneState, ship: KloaneShip) -> bool:
    return ship.jump_progress >= state.settings.jump_checks


def _jump_option(state: KloaneState, ship: KloaneShip, person: Crew) -> Option:
    if _is_plotted(state, ship):
        return Option(Task.JUMP, "Make the jump", unavailable="it is already laid in" if ship.fleeing else "")
    detail = f"to leave the fight; {ship.jump_progress} of {state.settings.jump_checks} successes so far"
    if ship.damage.computer:
        return skill_option(state, person, Stat.PILOT, Task.JUMP, "Feel out a jump by reflex", detail)
    return skill_option(state, person, Stat.COMPUTER, Task.JUMP, "Plot a jump", detail)


def _plot_jump(table: KloaneTable, ship: KloaneShip, person: Crew) -> None:
    state = table.state
    set_fleeing(table, ship, True)
    if _is_plotted(state, ship):
        return
    if ship.damage.computer:
        rule, skill = Rule.REFLEX_PILOT, Stat.PILOT
        line = "{ship} feels out a jump by reflex[: {made} of {all}]."
    else:
        rule, skill, line = Rule.NAVIGATION, Stat.COMPUTER, "{ship} works on the jump[: {made} of {all}]."
    roll = use_skill(table, rule, ship, person, skill)
    needed = state.settings.jump_checks
    ship.jump_progress = min(needed, ship.jump_progress + roll.succeeded)
    line = line if roll.succeeded else "{ship} gets no further with the jump."
    table.tell(rule, line, roll, ship=person, made=ship.jump_progress, all=needed)
