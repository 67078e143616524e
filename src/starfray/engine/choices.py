"""Typed choices: what an option means, and the id by which the journal and the API know it.

    class Fire(Choice, frozen=True):
        spelling = "fire:{weapon}:{target}[:{part}]"
        weapon: int
        target: int
        part: Part | None = None

A question's options have ids such as `Fire(0, 3).id`, and its answer is the `Fire` itself.
"""

import re
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Struct, convert
from msgspec.structs import asdict


class Choice(Struct, frozen=True):
    """It names ships and people by id, as a question does. Its fields are numbers, words and enums."""

    spelling: ClassVar[str]
    """Its id, with `{fields}` in it. An ending in [square brackets] is left out when its field is None.

    `{weapon+1}` spells an index as people count, from 1.
    """
    ships: ClassVar[tuple[str, ...]] = ("target",)
    """The fields that hold a ship's id, if it has them. Players are shown their own side's numbers there."""

    @property
    def id(self) -> str:
        fields = asdict(self)
        for name in _counted_from_one(self.spelling):
            fields[f"{name}+1"] = None if fields[name] is None else fields[name] + 1
        always, _, ending = self.spelling.removesuffix("]").partition("[")
        return (always if None in fields.values() else always + ending).format_map(fields)


class AtShip(Choice, frozen=True):
    """A choice that is about one ship and nothing else, so that a subclass needs only its `spelling`."""

    target: int


def as_value(answer: Any) -> Any:
    """An answer in the form that is stored and sent."""
    if isinstance(answer, list):
        return [as_value(each) for each in answer]
    if isinstance(answer, Choice):
        return answer.id
    return answer.value if isinstance(answer, Enum) else answer


def read_choice(kinds: Any, id: str) -> Any:
    """The choice that has this id. `kinds` is a union of Choices, enums, literals and `str`."""
    for kind in _members(kinds):
        if found := _pattern(kind).fullmatch(id):
            if not (isinstance(kind, type) and issubclass(kind, Choice)):
                return convert(id, kind, strict=False)
            fields = {
                name: int(text) - 1 if name in _counted_from_one(kind.spelling) else text
                for name, text in found.groupdict().items()
                if text is not None
            }
            return convert(fields, kind, strict=False)
    raise ValueError(f"{id!r} is the id of none of {kinds}")


@cache
def _counted_from_one(spelling: str) -> list[str]:
    return re.findall(r"\{(\w+)\+1\}", spelling)


@cache
def _pattern(kind: Any) -> re.Pattern[str]:
    if get_origin(kind) is Literal:
        return re.compile("|".join(re.escape(word) for word in get_args(kind)))
    if issubclass(kind, Enum):
        return re.compile("|".join(re.escape(str(member.value)) for member in kind))
    if not issubclass(kind, Choice):
        return re.compile({int: r"-?\d+", str: r".+?"}[kind])
    hints = get_type_hints(kind)

    def translate(part: re.Match[str]) -> str:
        if name := part[1]:
            return f"(?P<{name}>{'|'.join(_pattern(each).pattern for each in _members(hints[name]))})"
        return {"[": "(?:", "]": ")?"}.get(part[0]) or re.escape(part[0])

    return re.compile(re.sub(r"\{(\w+)(?:\+1)?\}|.", translate, kind.spelling))


def _members(kinds: Any) -> list[Any]:
    members = get_args(kinds) if get_origin(kinds) in (Union, UnionType) else (kinds,)
    return [each for each in members if each is not NoneType]
