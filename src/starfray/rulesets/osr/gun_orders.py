"""A gunnery officer's orders to each group of like weapons. A group that gets none holds its fire."""

from collections import Counter
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from starfray.engine.questions import Option, PickSeveral
from starfray.engine.state import NOBODY, Step
from starfray.errors import IllegalError
from starfray.names import counted
from starfray.rulesets.osr import interception
from starfray.rulesets.osr.firing import fire, parts_of, shot_fault, shot_id, shot_option
from starfray.rulesets.osr.gunnery import Shot, aim, call_fault, most_at_one_target, weapon_fault
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.state import Crew, OsrShip, OsrState, OsrTable, Part
from starfray.rulesets.osr.systems import OFFICER
from starfray.rulesets.osr.tactics.targeting import best_shot
from starfray.rulesets.osr.targets import nearest_first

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
    state: OsrState, ship: OsrShip, officer: Crew, group: list[int], enemies: list[OsrShip], *, called: bool
) -> list[Option]:
    design, options = ship.weapons[group[0]].design, []
    for enemy in enemies:
        shot = aim(state, ship, officer, group[0], enemy)
        if shot_fault(state, shot):
            continue
        count = counted(min(len(group), most_at_one_target(state, ship, design, enemy)), "weapon")
        for part in None, *(parts_of(enemy) if called and not call_fault(ship, design, enemy) else ()):
            option = shot_option(state, replace(shot, part=part))
            options.append(replace(option, detail=f"{count}; {option.detail}"))
    options += interception.options(state, ship, officer, group[0])
    return [replace(option, id=GROUP + option.id) for option in options]


class AssignGuns(PickSeveral[OsrState], frozen=True):
    """An option's id is `group:` and then a shot by the group's first weapon, as `ChooseShot` names it."""

    out_of_turn: bool

    rule = Rule.CAPITAL_FIRE
    heading = "Weapons"

    def prompt(self, state: OsrState) -> str:
        return (
            "Which weapons fire, and at what? Like weapons share out their targets, and the rest hold fire."
        )

    def options(self, state: OsrState) -> list[Option]:
        ship = state.ships[self.ship]
        enemies = nearest_first(state, ship)
        return [
            option
            for group in ready_groups(state, ship, self.out_of_turn)
            for option in group_options(state, ship, ship.crew[self.crew], group, enemies, called=True)
        ]

    def most(self, state: OsrState) -> int:
        return sum(map(len, ready_groups(state, state.ships[self.ship], self.out_of_turn)))

    def suggest(self, state: OsrState) -> list[str]:
        ship = state.ships[self.ship]
        groups = ready_groups(state, ship, self.out_of_turn)
        shots = (best_shot(state, ship, ship.crew[self.crew], group[:1]) for group in groups)
        return [GROUP + shot_id(shot) for shot in shots if shot]

    def preselect(self, state: OsrState) -> list[str]:
        return []

    def check(self, state: OsrState, answer: object) -> list[str]:
        orders, ship = super().check(state, answer), state.ships[self.ship]
        for group in ready_groups(state, ship, self.out_of_turn):
            if sum(_read(order).weapon == group[0] for order in orders) > len(group):
                name = ship.weapons[group[0]].design.name
                raise IllegalError(
                    f"{name}: choose at most {counted(len(group), 'target')}, one for each weapon."
                )
        return orders

    def any_answer(self, state: OsrState, luck: Random) -> list[str]:
        return list({_read(order).weapon: order for order in super().any_answer(state, luck)}.values())


def _read(id: str) -> _Order:
    weapon, target, *part = id.removeprefix(GROUP).split(":")
    if target.startswith(_AT_A_MISSILE):
        return _Order(int(weapon), missile=int(target.removeprefix(_AT_A_MISSILE)))
    return _Order(int(weapon), int(target), PARTS.index(Part(part[0])) if part else NOBODY)


def ordered_shot(state: OsrState, ship: OsrShip, officer: Crew, id: str) -> Shot | None:
    order = _read(id)
    return shot_as_ordered(state, ship, officer, order.weapon, order.target, order.part)


def steps_for(state: OsrState, ship: OsrShip, officer: Crew, ids: list[str], out_of_turn: bool) -> list[Step]:
    """Each group's weapons are dealt round its targets, as far as each can be tracked, and fire in order."""
    orders = [_read(id) for id in ids]
    dealt: dict[_Order, list[int]] = {order: [] for order in orders}
    for group in ready_groups(state, ship, out_of_turn):
        design = ship.weapons[group[0]].design
        its = [order for order in orders if order.weapon == group[0]]
        trained: Counter[int] = Counter()
        for weapon in group:
            free = [
                order
                for order in its
                if order.target == NOBODY
                or trained[order.target] < most_at_one_target(state, ship, design, state.ships[order.target])
            ]
            if free:
                order = min(free, key=lambda each: len(dealt[each]))
                dealt[order].append(weapon)
                trained[order.target] += 1
    shots = [(weapon, order.target, order.part, order.missile) for order in orders for weapon in dealt[order]]
    return [Step("assigned-gun", ship.id, officer.id, (*shot, place)) for place, shot in enumerate(shots)]


def fire_as_assigned(table: OsrTable, step: Step) -> None:
    """A weapon whose target has gone holds its fire."""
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
