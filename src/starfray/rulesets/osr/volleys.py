"""A gunnery officer gives one order, and every weapon at that station fires on it."""

from msgspec.structs import replace

from starfray.engine.questions import Option, Pick
from starfray.engine.state import NOBODY, Step
from starfray.names import counted
from starfray.rulesets.osr import interception
from starfray.rulesets.osr.firing import HOLD, fire, parts_of, shot_fault, shot_option
from starfray.rulesets.osr.gunnery import (
    MOST_CALLED,
    Shot,
    aim,
    call_fault,
    distance_between,
    most_at_one_target,
    part_name,
    weapon_fault,
)
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.state import Crew, OsrShip, OsrState, OsrTable, Part
from starfray.rulesets.osr.systems import OFFICER
from starfray.rulesets.osr.tactics.targeting import best_shot

AT_WILL = "at-will"
_PARTS = tuple(Part)
_MOST_TARGETS = 8


def _groups(state: OsrState, ship: OsrShip, out_of_turn: bool) -> list[list[int]]:
    """The officer's weapons that are ready, like with like."""
    groups: dict[int, list[int]] = {}
    for index, weapon in enumerate(ship.weapons):
        if weapon.station is OFFICER and not weapon_fault(state, ship, index, out_of_turn=out_of_turn):
            groups.setdefault(weapon.group, []).append(index)
    return list(groups.values())


def _has_a_mark(state: OsrState, ship: OsrShip, officer: Crew, weapon: int) -> bool:
    return bool(best_shot(state, ship, officer, [weapon]) or interception.in_sights(state, ship, weapon))


class DirectGuns(Pick[OsrState], frozen=True):
    """An option's id is the ship to concentrate on, as `2` or `2:engines`. The other guns fire at will."""

    out_of_turn: bool

    rule = Rule.CAPITAL_FIRE

    def prompt(self, state: OsrState) -> str:
        return "Direct the guns"

    def options(self, state: OsrState) -> list[Option]:
        ship = state.ships[self.ship]
        officer, groups = ship.crew[self.crew], _groups(state, ship, self.out_of_turn)
        idle = "" if self.suggest(state) == AT_WILL else "no gun has a target"
        options, called = [Option(AT_WILL, "Fire at will", "each gun takes its best shot", idle)], []
        enemies = sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))
        for nearness, enemy in enumerate(enemies[:_MOST_TARGETS]):
            shots = [(aim(state, ship, officer, group[0], enemy), len(group)) for group in groups]
            bearing = [(shot, ready) for shot, ready in shots if not shot_fault(state, shot)]
            options.append(_concentration(state, enemy, bearing, None))
            guns = [
                each for each in bearing if not call_fault(ship, ship.weapons[each[0].weapon].design, enemy)
            ]
            if guns and nearness < MOST_CALLED:
                called += [_concentration(state, enemy, guns, part) for part in parts_of(enemy)]
        return [*options, Option(HOLD, "Hold fire"), *called]

    def suggest(self, state: OsrState) -> str:
        ship = state.ships[self.ship]
        groups = _groups(state, ship, self.out_of_turn)
        return AT_WILL if any(_has_a_mark(state, ship, ship.crew[self.crew], g[0]) for g in groups) else HOLD

    def forced(self, state: OsrState) -> bool:
        return not state.mapless and super().forced(state)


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
    """The shot whose odds an order to concentrate shows."""
    target, part = _focus_of(choice)
    shots = (
        _focused(state, ship, officer, group[0], target, part) for group in _groups(state, ship, out_of_turn)
    )
    return next((shot for shot in shots if shot and (shot.part or part == NOBODY)), None)


def _focus_of(choice: str) -> tuple[int, int]:
    target, _, part = choice.partition(":")
    return NOBODY if choice == AT_WILL else int(target), _PARTS.index(Part(part)) if part else NOBODY


def direct_guns(table: OsrTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    choice = table.ask(DirectGuns(ship.id, step.crew, bool(step.called)))
    if choice == HOLD:
        return
    focus = _focus_of(choice)
    officer = ship.crew[step.crew]
    officer.busy = officer.busy or not step.called
    volley = [
        weapon
        for group in _groups(state, ship, bool(step.called))
        if _focused(state, ship, officer, group[0], *focus) or _has_a_mark(state, ship, officer, group[0])
        for weapon in group
    ]
    table.then(*(Step("gun", ship.id, officer.id, (weapon, *focus, i)) for i, weapon in enumerate(volley)))


def fire_as_directed(table: OsrTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    officer, (weapon, *focus, place) = ship.crew[step.crew], step.details
    if not officer.able or weapon_fault(state, ship, weapon, out_of_turn=bool(step.called)):
        return
    if shot := _focused(state, ship, officer, weapon, *focus) or best_shot(state, ship, officer, [weapon]):
        shot.leads = not place
        fire(table, shot)
    elif missiles := interception.in_sights(state, ship, weapon):
        interception.shoot_down(table, ship, officer, weapon, missiles[0][0].id)


def _focused(
    state: OsrState, ship: OsrShip, officer: Crew, weapon: int, target: int, part: int
) -> Shot | None:
    if target == NOBODY or not state.ships[target].active or not state.ships[target].visible_to(ship.side):
        return None
    shot = aim(state, ship, officer, weapon, state.ships[target])
    if part != NOBODY and not call_fault(ship, ship.weapons[weapon].design, shot.target):
        shot.part = _PARTS[part]
    return None if shot_fault(state, shot) else shot
