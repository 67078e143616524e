"""Reading and setting the values that a referee may edit."""

from enum import Enum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from starfray.engine.losses import STILL_THERE
from starfray.engine.ruleset import Adjustable, AnyRuleSet
from starfray.engine.state import AnyShip, AnyState, Status
from starfray.engine.values import MAX_ROUNDS
from starfray.errors import IllegalError
from starfray.text import find, unknown

Setting = bool | int | str
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off")
_STATUSES = (*STILL_THERE, Status.DESTROYED, Status.ESCAPED)


def adjustables(rules: AnyRuleSet, state: AnyState, ship: AnyShip) -> list[Adjustable]:
    """The game's own values, then those that every ship has."""
    if ship.status is Status.REMOVED:
        return []
    found = rules.adjustables(state, ship)
    if ship.status is Status.EXPECTED:
        found.append(Adjustable("arrives", "Arrives in round", 1, MAX_ROUNDS))
    elif ship.status is not Status.DOCKED:
        found.append(Adjustable("status", "Status", choices=tuple(map(str, _STATUSES))))
    found += [
        Adjustable("hidden", "Hidden"),
        Adjustable("fleeing", "Fleeing"),
        Adjustable("jump_progress", "Jump checks made", 0, state.settings.jump_checks),
    ]
    return found + [
        Adjustable(f"crew.{person.id}.hit_points", f"{person.name}: hit points", 0, person.max_hit_points)
        for person in ship.crew
    ]


def value_at(ship: AnyShip, path: str) -> Any:
    value: Any = ship
    for part in path.split("."):
        value = _child(value, part)
    return value


def clean_value(adjustable: Adjustable, current: object, typed: Setting) -> Setting:
    """What the referee typed, as a value of the same type as `current`."""
    text = str(typed).strip()
    if isinstance(current, bool):
        if find(text, _YES + _NO) is None:
            raise IllegalError(f"{adjustable.label} is yes or no.")
        return find(text, _YES) is not None
    choice = find(text, adjustable.choices)
    if isinstance(current, str):
        if choice is None:
            raise IllegalError(unknown(adjustable.label.lower(), text, adjustable.choices))
        return type(current)(choice) if isinstance(current, Enum) else choice
    if choice is not None:
        return adjustable.least + adjustable.choices.index(choice)
    try:
        if adjustable.least <= int(text) <= adjustable.most:
            return int(text)
    except ValueError:
        if adjustable.choices:
            raise IllegalError(unknown(adjustable.label.lower(), text, adjustable.choices)) from None
    raise IllegalError(f"{adjustable.label} is a whole number from {adjustable.least} to {adjustable.most}.")


def show_value(adjustable: Adjustable, value: Setting) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and 0 <= value - adjustable.least < len(adjustable.choices):
        return adjustable.choices[value - adjustable.least]
    return str(value)


def assign(holder: Any, path: str, value: Setting) -> Any:
    """Set a value in place wherever possible, since a waiting step may hold on to ships and people."""
    part, _, rest = path.partition(".")
    child = assign(_child(holder, part), rest, value) if rest else value
    if isinstance(holder, tuple):
        return (*holder[: int(part)], child, *holder[int(part) + 1 :])
    if isinstance(holder, Struct):
        if holder.__struct_config__.frozen:
            return replace(holder, **{part: child})
        setattr(holder, part, child)
    else:
        holder[int(part) if isinstance(holder, list) else part] = child
    return holder


def _child(holder: Any, part: str) -> Any:
    if isinstance(holder, Struct):
        return getattr(holder, part)
    return holder[part] if isinstance(holder, dict) else holder[int(part)]
