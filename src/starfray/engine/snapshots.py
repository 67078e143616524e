"""States as bytes, for checkpoints and copies."""

from functools import cache
from typing import Any

from msgspec import msgpack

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
