"""A gunnery officer's one order for all the guns. `gun_orders` has those for each group of like weapons."""

from msgspec.structs import replace

from starfray.engine.questions import Option
from starfray.engine.state import NOBODY, Step
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrState, OsrTable, Part
from starfray.rulesets.osr.rules.attacks import interception
from starfray.rulesets.osr.rules.attacks.firing import HOLD, fire, parts_of, shot_fault, shot_option
from starfray.rulesets.osr.rules.attacks.gun_orders import (
    GROUP,
    PARTS,
    group_options,
    ordered_shot,
    ready_groups,
    shot_as_ordered,
    steps_for,
)
from starfray.rulesets.osr.rules.attacks.gunnery import (
    Shot,
    aim,
    call_fault,
    most_at_one_target,
    part_name,
    weapon_fault,
)
from starfray.rulesets.osr.rules.targets import MOST_EXPLAINED, PickTarget
from starfray.rulesets.osr.tactics.targeting import best_shot
from starfray.text import counted

AT_WILL = "at-will"


def _has_a_mark(state: OsrState, ship: OsrShip, officer: Crew, weapon: int) -> bool:
    return bool(best_shot(state, ship, officer, [weapon]) or interception.in_sights(state, ship, weapon))


class DirectGuns(PickTarget, frozen=True):
    """An option's id is the ship to concentrate on, as `2` or `2:engines`, while the other guns fire at will.

    It may also be an order for one group, after which the officer is asked about the rest.
    """

    out_of_turn: bool
    again: bool = False
    """A group has had its order, so the rest hold their fire unless they are told otherwise."""

    rule = Rule.CAPITAL_FIRE

    def prompt(self, state: OsrState) -> str:
        return "Do any other weapons fire?" if self.again else "Direct the guns"

    def options_against(self, state: OsrState, enemies: list[OsrShip]) -> list[Option]:
        ship = state.ships[self.ship]
        officer, groups = ship.crew[self.crew], ready_groups(state, ship, self.out_of_turn)
        idle = "" if self._has_marks(state) else "no gun has a target"
        options, called = [Option(AT_WILL, "Fire at will", "each gun takes its best shot", idle)], []
        for nearness, enemy in enumerate(enemies):
            shots = [(aim(state, ship, officer, group[0], enemy), len(group)) for group in groups]
            bearing = [(shot, ready) for shot, ready in shots if not shot_fault(state, shot)]
            if bearing or nearness < MOST_EXPLAINED:
                options.append(_concentration(state, enemy, bearing, None))
            guns = [
                each for each in bearing if not call_fault(ship, ship.weapons[each[0].weapon].design, enemy)
            ]
            if guns:
                called += [_concentration(state, enemy, guns, part) for part in parts_of(enemy)]
        alone = [
            replace(each, rare=each.rare or not self.again)
            for group in groups
            for each in group_options(state, ship, officer, group, enemies)
        ]
        return [
            *options,
            Option(HOLD, "Hold fire"),
            *sorted(alone, key=lambda each: each.id.count(":")),
            *called,
        ]

    def suggest(self, state: OsrState) -> str:
        return AT_WILL if not self.again and self._has_marks(state) else HOLD

    def _has_marks(self, state: OsrState) -> bool:
        ship = state.ships[self.ship]
        groups = ready_groups(state, ship, self.out_of_turn)
        return any(_has_a_mark(state, ship, ship.crew[self.crew], group[0]) for group in groups)

    def forced(self, state: OsrState) -> bool:
        return (self.again or not state.mapless) and super().forced(state)


def _concentration(
    state: OsrState, enemy: OsrShip, shots: list[tuple[Shot, int]], part: Part | None
) -> Option:
    """Its odds are those of the first weapon that bears."""
    id = f"{enemy.id}:{part}" if part else str(enemy.id)
    label = "Concentrate on " + (f"the {part_name(part, enemy)} of {enemy.name}" if part else enemy.name)
    if not shots:
        return Option(id, label, unavailable="no gun bears on it", target=enemy.id)
    first = replace(shots[0][0], part=part)
    weapons = first.ship.weapons
    count = sum(
        min(ready, most_at_one_target(state, s.ship, weapons[s.weapon].design, enemy)) for s, ready in shots
    )
    name = weapons[first.weapon].design.name
    detail = f"{counted(count, 'weapon')}, range {first.distance}; odds for the {name}"
    return replace(shot_option(state, first), id=id, label=label, detail=detail)


def leading_shot(
    state: OsrState, ship: OsrShip, officer: Crew, choice: str, out_of_turn: bool
) -> Shot | None:
    """The shot whose odds an order shows."""
    if choice.startswith(GROUP):
        return ordered_shot(state, ship, officer, choice)
    target, part = _focus_of(choice)
    shots = (
        shot_as_ordered(state, ship, officer, group[0], target, part)
        for group in ready_groups(state, ship, out_of_turn)
    )
    return next((shot for shot in shots if shot and (shot.part or part == NOBODY)), None)


def _focus_of(choice: str) -> tuple[int, int]:
    target, _, part = choice.partition(":")
    return NOBODY if choice == AT_WILL else int(target), PARTS.index(Part(part)) if part else NOBODY


def direct_other_guns(table: OsrTable, step: Step) -> None:
    if table.state.ships[step.ship].crew[step.crew].able:
        direct_guns(table, step, again=True)


def direct_guns(table: OsrTable, step: Step, *, again: bool = False) -> None:
    state = table.state
    ship = state.ships[step.ship]
    choice = table.ask(DirectGuns(ship.id, step.crew, bool(step.called), again))
    if choice == HOLD:
        return
    officer = ship.crew[step.crew]
    officer.busy = officer.busy or not step.called
    if choice.startswith(GROUP):
        table.then(*steps_for(state, ship, officer, choice, bool(step.called)))
        if not step.called:  # Out of turn no weapon is used up, so there would be no end to it.
            table.then(Step("other-guns", ship.id, officer.id))
        return
    focus = _focus_of(choice)
    volley = [
        weapon
        for group in ready_groups(state, ship, bool(step.called))
        if shot_as_ordered(state, ship, officer, group[0], *focus)
        or _has_a_mark(state, ship, officer, group[0])
        for weapon in group
    ]
    table.then(*(Step("gun", ship.id, officer.id, (weapon, *focus, i)) for i, weapon in enumerate(volley)))


def fire_as_directed(table: OsrTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    officer, (weapon, *focus, place) = ship.crew[step.crew], step.details
    if not officer.able or weapon_fault(state, ship, weapon, out_of_turn=bool(step.called)):
        return
    if shot := shot_as_ordered(state, ship, officer, weapon, *focus) or best_shot(
        state, ship, officer, [weapon]
    ):
        shot.leads = not place
        fire(table, shot)
    elif missiles := interception.in_sights(state, ship, weapon):
        interception.shoot_down(table, ship, officer, weapon, missiles[0][0].id)
