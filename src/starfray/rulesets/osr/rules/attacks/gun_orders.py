"""A gunnery officer's order to one group of like weapons."""

from msgspec import Struct
from msgspec.structs import replace

from starfray.engine.questions import Option
from starfray.engine.state import NOBODY, Step
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrState, OsrTable, Part
from starfray.rulesets.osr.rules.attacks import interception
from starfray.rulesets.osr.rules.attacks.firing import fire, parts_of, shot_fault, shot_option
from starfray.rulesets.osr.rules.attacks.gunnery import (
    Shot,
    aim,
    call_fault,
    most_at_one_target,
    weapon_fault,
)
from starfray.rulesets.osr.rules.systems import OFFICER
from starfray.text import counted

GROUP = "group:"
PARTS = tuple(Part)
_AT_A_MISSILE = "m"


class _Order(Struct, frozen=True):
    weapon: int
    """The first of its group that is ready."""
    target: int = NOBODY
    part: int = NOBODY
    missile: int = NOBODY


def ready_groups(state: OsrState, ship: OsrShip, out_of_turn: bool) -> list[list[int]]:
    """The officer's weapons that are ready, like with like."""
    groups: dict[int, list[int]] = {}
    for index, weapon in enumerate(ship.weapons):
        if weapon.station is OFFICER and not weapon_fault(state, ship, index, out_of_turn=out_of_turn):
            groups.setdefault(weapon.group, []).append(index)
    return list(groups.values())


def group_options(
    state: OsrState, ship: OsrShip, officer: Crew, group: list[int], enemies: list[OsrShip]
) -> list[Option]:
    """An id is `group:` and then a shot by the group's first weapon, as `ChooseShot` names it."""
    design, options = ship.weapons[group[0]].design, []
    for enemy in enemies:
        shot = aim(state, ship, officer, group[0], enemy)
        if shot_fault(state, shot):
            continue
        count = counted(min(len(group), most_at_one_target(state, ship, design, enemy)), "weapon")
        for part in None, *(() if call_fault(ship, design, enemy) else parts_of(enemy)):
            option = shot_option(state, replace(shot, part=part))
            options.append(replace(option, detail=f"{count}; {option.detail}"))
    options += interception.options(state, ship, officer, group[0])
    return [replace(each, id=GROUP + each.id, label=f"Only the {each.label}") for each in options]


def _read(id: str) -> _Order:
    weapon, target, *part = id.removeprefix(GROUP).split(":")
    if target.startswith(_AT_A_MISSILE):
        return _Order(int(weapon), missile=int(target.removeprefix(_AT_A_MISSILE)))
    return _Order(int(weapon), int(target), PARTS.index(Part(part[0])) if part else NOBODY)


def ordered_shot(state: OsrState, ship: OsrShip, officer: Crew, id: str) -> Shot | None:
    order = _read(id)
    return shot_as_ordered(state, ship, officer, order.weapon, order.target, order.part)


def steps_for(state: OsrState, ship: OsrShip, officer: Crew, id: str, out_of_turn: bool) -> list[Step]:
    order = _read(id)
    group = next(each for each in ready_groups(state, ship, out_of_turn) if order.weapon in each)
    if order.target != NOBODY:
        design = ship.weapons[order.weapon].design
        group = group[: most_at_one_target(state, ship, design, state.ships[order.target])]
    return [
        Step("group-gun", ship.id, officer.id, (weapon, order.target, order.part, order.missile, place))
        for place, weapon in enumerate(group)
    ]


def fire_with_group(table: OsrTable, step: Step) -> None:
    """A weapon whose target has gone is left ready for another order."""
    state = table.state
    ship = state.ships[step.ship]
    officer, (weapon, target, part, missile, place) = ship.crew[step.crew], step.details
    if not officer.able or weapon_fault(state, ship, weapon, out_of_turn=bool(step.called)):
        return
    if shot := shot_as_ordered(state, ship, officer, weapon, target, part):
        shot.leads = not place
        fire(table, shot)
    elif missile != NOBODY and interception.in_flight(state, missile):
        interception.shoot_down(table, ship, officer, weapon, missile)


def shot_as_ordered(
    state: OsrState, ship: OsrShip, officer: Crew, weapon: int, target: int, part: int
) -> Shot | None:
    if target == NOBODY or not state.ships[target].active or not state.ships[target].visible_to(ship.side):
        return None
    shot = aim(state, ship, officer, weapon, state.ships[target])
    if part != NOBODY and not call_fault(ship, ship.weapons[weapon].design, shot.target):
        shot.part = PARTS[part]
    return None if shot_fault(state, shot) else shot
