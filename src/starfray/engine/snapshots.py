"""States as bytes, for checkpoints and copies."""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import Struct, msgpack
from msgspec.structs import force_setattr

from starfray.engine.state import AnyState, StateT


@cache
def _decoder(state_type: type[Any]) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(state_type)


def freeze(state: AnyState) -> bytes:
    return msgpack.encode(state)


def thaw(frozen: bytes, state_type: type[StateT]) -> StateT:
    state: StateT = _decoder(state_type).decode(frozen)
    return state


def copy_of(state: StateT) -> StateT:
    return thaw(freeze(state), type(state))


def copier(state: StateT) -> Callable[[], StateT]:
    """Makes many copies of a state that is then left alone. They share whatever can't change."""
    make = _copier(state)
    assert make
    return make


def _copier(value: Any) -> Callable[[], Any] | None:
    """None for a value with nothing changeable in it."""
    if isinstance(value, Struct):
        return _struct_copier(value)
    if not isinstance(value, list | tuple | dict | set):
        return None
    items = value.items() if isinstance(value, dict) else enumerate(value)
    parts = [(key, make) for key, item in items if (make := _copier(item))]
    if not parts:
        return None if isinstance(value, tuple) else value.copy
    shallow: Any = list(value) if isinstance(value, tuple) else value

    def fresh() -> Any:
        new = shallow.copy()
        for key, make in parts:
            new[key] = make()
        return new

    return (lambda: tuple(fresh())) if isinstance(value, tuple) else fresh


def _struct_copier(value: Any) -> Callable[[], Any] | None:
    parts = [(name, make) for name in value.__struct_fields__ if (make := _copier(getattr(value, name)))]
    shallow: Callable[[], Any] = value.__copy__
    if not parts:
        return None if value.__struct_config__.frozen else shallow

    def fresh() -> Any:
        new = shallow()
        for name, make in parts:
            force_setattr(new, name, make())
        return new

    return fresh
