"""A gunnery officer's one order for all the guns. `gun_orders` has those for each group of like weapons."""

from typing import Final, Literal

from msgspec.structs import replace

from starfray.engine import Choice, Option, step
from starfray.rulesets.osr.models.choices import HOLD, Hold
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrState, OsrTable, Part
from starfray.rulesets.osr.rules.attacks import interception
from starfray.rulesets.osr.rules.attacks.firing import fire, parts_of, shot_fault, shot_option
from starfray.rulesets.osr.rules.attacks.gun_orders import (
    Focus,
    GroupFire,
    GroupFireAtMissile,
    group_options,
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

AT_WILL: Final = "at-will"


class Concentrate(Choice, frozen=True):
    """The guns that don't bear on the target fire at will."""

    spelling = "{target}[:{part}]"
    target: int
    part: Part | None = None


GunOrder = Concentrate | GroupFire | GroupFireAtMissile | Literal["at-will"] | Hold


def _has_a_mark(state: OsrState, ship: OsrShip, officer: Crew, weapon: int) -> bool:
    return bool(best_shot(state, ship, officer, [weapon]) or interception.in_sights(state, ship, weapon))


class DirectGuns(PickTarget[GunOrder], frozen=True):
    """After an order for one group, the officer is asked about the rest."""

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
            guns = [(s, n) for s, n in bearing if not call_fault(ship, ship.weapons[s.weapon].design, enemy)]
            if guns:
                called += [_concentration(state, enemy, guns, part) for part in parts_of(enemy)]
        alone = [each for group in groups for each in group_options(state, ship, officer, group, enemies)]
        alone.sort(key=lambda each: each.rare)
        alone = alone if self.again else [replace(each, rare=True) for each in alone]
        return [*options, Option(HOLD, "Hold fire"), *alone, *called]

    def suggest(self, state: OsrState) -> GunOrder:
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
    id = Concentrate(enemy.id, part).id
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
    state: OsrState, ship: OsrShip, officer: Crew, order: Concentrate | GroupFire, out_of_turn: bool
) -> Shot | None:
    """The shot whose odds an order shows."""
    focus = Focus(state.ships[order.target], order.part)
    if isinstance(order, GroupFire):
        return shot_as_ordered(state, ship, officer, order.weapon, focus)
    groups = ready_groups(state, ship, out_of_turn)
    shots = (shot_as_ordered(state, ship, officer, group[0], focus) for group in groups)
    return next((shot for shot in shots if shot and shot.part is focus.part), None)


@step("other-guns")
def OtherGuns(table: OsrTable, ship: OsrShip, officer: Crew) -> None:
    if officer.able:
        direct_guns(table, ship, officer, again=True)


def direct_guns(table: OsrTable, ship: OsrShip, officer: Crew, *, again: bool = False) -> None:
    state, out_of_turn = table.state, table.step.called > 0
    order = table.ask(DirectGuns(ship.id, officer.id, out_of_turn, again))
    if order == HOLD:
        return
    officer.busy = officer.busy or not out_of_turn
    if isinstance(order, GroupFire | GroupFireAtMissile):
        table.then(*steps_for(state, ship, officer, order, out_of_turn))
        if not out_of_turn:  # Out of turn no weapon is used up, so there would be no end to it.
            table.then(OtherGuns(ship, officer))
        return
    focus = Focus(state.ships[order.target], order.part) if isinstance(order, Concentrate) else Focus()
    volley = [
        weapon
        for group in ready_groups(state, ship, out_of_turn)
        if shot_as_ordered(state, ship, officer, group[0], focus)
        or _has_a_mark(state, ship, officer, group[0])
        for weapon in group
    ]
    table.then(*(Gun(ship, officer, weapon, focus, place) for place, weapon in enumerate(volley)))


@step("gun")
def Gun(table: OsrTable, ship: OsrShip, officer: Crew, weapon: int, focus: Focus, place: int) -> None:
    state = table.state
    if not officer.able or weapon_fault(state, ship, weapon, out_of_turn=bool(table.step.called)):
        return
    ordered = shot_as_ordered(state, ship, officer, weapon, focus)
    if shot := ordered or best_shot(state, ship, officer, [weapon]):
        shot.leads = not place
        fire(table, shot)
    elif missiles := interception.in_sights(state, ship, weapon):
        interception.shoot_down(table, ship, officer, weapon, missiles[0][0].id)
