"""The Navigation phase: a firing solution, a jump or a sweep of the sensors."""

from starfray.engine.questions import Option
from starfray.engine.state import Step
from starfray.rulesets.kloane.models.designs import Station
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.duties import STAND_BY, Duty, grant, on_duty, take_orders
from starfray.rulesets.kloane.rules.initiative import in_order
from starfray.rulesets.kloane.rules.skills import skill_option, use_skill
from starfray.rulesets.kloane.rules.systems import is_armed
from starfray.rulesets.kloane.rules.track import distance_between
from starfray.rulesets.kloane.tactics.targeting import quarry_of

SOLUTION, SCAN = "solution", "scan"
_STEPS: dict[str, str] = {Station.NAVIGATOR: "navigate", Station.PASSENGER: "lend-a-hand"}


def plan_navigation(state: KloaneState) -> list[Step]:
    """Passengers come first, so that they fill an empty station before anyone leaves another for it."""
    return [
        Step(kind, ship.id, person.id)
        for ship in in_order(state)
        for station, kind in reversed(_STEPS.items())
        for person in ship.crew
        if person.station == station and person.able
    ]


class Navigate(Duty, frozen=True):
    rule = Rule.NAVIGATION

    def prompt(self, state: KloaneState) -> str:
        return "What do you set the computer to?"

    def tasks(self, state: KloaneState, ship: KloaneShip, person: Crew) -> list[Option]:
        if ship.damage.computer:
            return [Option(SOLUTION, "Firing solution", unavailable="the computer is destroyed")]
        enemies = sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))
        bonus = state.settings.firing_solution
        solutions = [
            skill_option(
                state,
                person,
                Stat.COMPUTER,
                f"{SOLUTION}:{enemy.id}",
                f"Firing solution on {enemy.name}",
                f"{bonus:+} to hit it this round; {distance_between(state, ship, enemy)} SU away",
                target=enemy.id,
            )
            for enemy in (enemies if is_armed(ship) else ())
        ]
        scan = skill_option(state, person, Stat.COMPUTER, SCAN, "Scan for hidden ships", rare=bool(enemies))
        return [*solutions, scan]

    def best_task(self, state: KloaneState, ship: KloaneShip, person: Crew) -> str:
        if ship.damage.computer:
            return STAND_BY
        quarry = quarry_of(state, ship)
        if quarry is None:
            return SCAN
        return f"{SOLUTION}:{quarry.id}" if is_armed(ship) else STAND_BY


def navigate(table: KloaneTable, step: Step) -> None:
    state = table.state
    if not on_duty(state, step, Station.NAVIGATOR):
        return
    task, details = take_orders(table, Navigate(step.ship, step.crew))
    ship = state.ships[step.ship]
    if task == SOLUTION:
        _firing_solution(table, ship, ship.crew[step.crew], state.ships[details[0]])
    elif task == SCAN:
        _scan(table, ship, ship.crew[step.crew])


def _firing_solution(table: KloaneTable, ship: KloaneShip, navigator: Crew, target: KloaneShip) -> None:
    roll = use_skill(table, Rule.NAVIGATION, ship, navigator, Stat.COMPUTER)
    line = "{ship} can't get a fix on {target}."
    if roll.succeeded:
        bonus = table.state.settings.firing_solution
        grant(table, ship, "firing solution", Stat.ATTACK, bonus, Rule.NAVIGATION, target.id)
        line = "{ship} has a firing solution on {target}."
    table.tell(Rule.NAVIGATION, line, roll, ship=navigator, target=target)


def _scan(table: KloaneTable, ship: KloaneShip, navigator: Crew) -> None:
    roll = use_skill(table, Rule.SCAN, ship, navigator, Stat.COMPUTER)
    line = "{ship} sweeps the sky." if roll.succeeded else "{ship} scans, and gets only static."
    table.tell(Rule.SCAN, line, roll, ship=navigator)
    for other in table.state.in_fight() if roll.succeeded else ():
        if not other.visible_to(ship.side):
            other.seen_by.append(ship.side)
            table.tell(Rule.SCAN, "{ship} finds {target}.", ship=navigator, target=other)
