"""A gunnery officer's order to one group of like weapons."""

from msgspec import Struct
from msgspec.structs import replace

from starfray.engine import Choice, Option, Step, step
from starfray.rulesets.osr.models.designs import OFFICER
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrState, OsrTable, Part, StoredPart
from starfray.rulesets.osr.rules.attacks import interception
from starfray.rulesets.osr.rules.attacks.firing import fire, parts_of, shot_fault, shot_option
from starfray.rulesets.osr.rules.attacks.gunnery import (
    Shot,
    aim,
    call_fault,
    most_at_one_target,
    weapon_fault,
)
from starfray.text import counted


class GroupFire(Choice, frozen=True):
    spelling = "group:{weapon}:{target}[:{part}]"
    weapon: int
    """The first of its group that is ready."""
    target: int
    part: Part | None = None


class GroupFireAtMissile(Choice, frozen=True):
    spelling = "group:{weapon}:m{missile}"
    weapon: int
    missile: int


class Focus(Struct, frozen=True):
    """What a gun has been told to fire at, if anything."""

    target: OsrShip | None = None
    part: StoredPart | None = None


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
    design, options = ship.weapons[group[0]].design, []
    for enemy in enemies:
        shot = aim(state, ship, officer, group[0], enemy)
        if shot_fault(state, shot):
            continue
        count = counted(min(len(group), most_at_one_target(state, ship, design, enemy)), "weapon")
        for part in None, *(() if call_fault(ship, design, enemy) else parts_of(enemy)):
            option = shot_option(state, replace(shot, part=part))
            id = GroupFire(group[0], enemy.id, part).id
            options.append(replace(option, id=id, detail=f"{count}; {option.detail}"))
    options += interception.options(state, ship, officer, group[0], GroupFireAtMissile)
    return [replace(each, label=f"Only the {each.label}") for each in options]


def steps_for(
    state: OsrState, ship: OsrShip, officer: Crew, order: GroupFire | GroupFireAtMissile, out_of_turn: bool
) -> list[Step]:
    group = next(each for each in ready_groups(state, ship, out_of_turn) if order.weapon in each)
    if isinstance(order, GroupFireAtMissile):
        return [GroupGun(ship, officer, gun, Focus(), order.missile, i) for i, gun in enumerate(group)]
    target = state.ships[order.target]
    group = group[: most_at_one_target(state, ship, ship.weapons[order.weapon].design, target)]
    return [GroupGun(ship, officer, gun, Focus(target, order.part), None, i) for i, gun in enumerate(group)]


@step("group-gun")
def GroupGun(
    table: OsrTable, ship: OsrShip, officer: Crew, weapon: int, focus: Focus, missile: int | None, place: int
) -> None:
    """A weapon whose target has gone is left ready for another order."""
    state = table.state
    if not officer.able or weapon_fault(state, ship, weapon, out_of_turn=bool(table.step.called)):
        return
    if shot := shot_as_ordered(state, ship, officer, weapon, focus):
        shot.leads = not place
        fire(table, shot)
    elif missile is not None and interception.in_flight(state, missile):
        interception.shoot_down(table, ship, officer, weapon, missile)


def shot_as_ordered(state: OsrState, ship: OsrShip, officer: Crew, weapon: int, focus: Focus) -> Shot | None:
    target = focus.target
    if target is None or not target.active or not target.visible_to(ship.side):
        return None
    shot = aim(state, ship, officer, weapon, target)
    if focus.part and not call_fault(ship, ship.weapons[weapon].design, target):
        shot.part = focus.part
    return None if shot_fault(state, shot) else shot
