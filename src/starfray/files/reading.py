"""Checks parsed data against a model, forgiving how it was typed and naming the place of any fault."""

import re
import unicodedata
from enum import Enum
from functools import cache
from typing import Any, TypeVar, cast

from msgspec import inspect

from starfray import dice
from starfray.errors import InputError
from starfray.text import find, fold, quoted, unknown

T = TypeVar("T")
Place = tuple[str | int, ...]
"""Keys, and positions in lists from 0."""

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")
_MAX_INTEGER = 10**9
_MAX_ITEMS = 10_000


class Fault(Exception):
    """What is wrong at a place in the data. Whoever knows where the data came from makes it an InputError."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(cause)
        self.place = place
        self.cause = cause if cause.endswith((".", "?")) else f"{cause}."


def read(data: object, model: type[T], place: Place = (), base: T | None = None) -> T:
    """`data` as a `model`. Keys that it leaves out keep their value in `base`, or else their default."""
    result: T = _read(data, _info(cast(Any, model)), place, base)
    return result


def entry_of(table: dict[str, Any], key: str) -> tuple[str, Any]:
    """A table's own spelling of a key, and its value or None."""
    found = find(key, table)
    return (key, None) if found is None else (found, table[found])


@cache
def _info(model: Any) -> inspect.Type:
    return inspect.type_info(model)


def _read(data: Any, info: inspect.Type, place: Place, base: Any = None) -> Any:
    match info:
        case inspect.Metadata():
            return _annotated(data, info, place, base)
        case inspect.StructType():
            return _struct(data, info, place, base)
        case inspect.UnionType():
            return _union(data, info, place, base)
        case inspect.DictType():
            return _mapping(data, info, place, base)
        case inspect.ListType() | inspect.VarTupleType():
            return _sequence(data, info, place)
        case inspect.TupleType():
            return _fixed(data, info, place)
        case inspect.EnumType():
            return _member(data, info.cls, place)
        case inspect.LiteralType():
            return _choice(data, [str(value) for value in info.values], place)
        case inspect.BoolType():
            return _choice(data, [*_YES, *_NO], place) in _YES
        case inspect.IntType():
            return _integer(data, info, place)
        case inspect.StrType():
            return _text(data, info, place, lines=False)
        case inspect.AnyType():
            return data
    raise TypeError(f"a model can't have a field of type {info}")


def _annotated(data: Any, info: inspect.Metadata, place: Place, base: Any) -> Any:
    extra = info.extra or {}
    if extra.get("lines") and isinstance(info.type, inspect.StrType):
        return _text(data, info.type, place, lines=True)
    value = _read(data, info.type, place, base)
    if extra.get("dice"):
        try:
            return dice.parse(value).text
        except InputError as error:
            raise Fault(place, str(error)) from None
    for row in range(1, len(value) if extra.get("rising") else 0):
        if value[row].up_to <= value[row - 1].up_to:
            raise Fault(
                (*place, row), f"up_to must be above the row before, which has {value[row - 1].up_to}"
            )
    return value


def _struct(data: Any, info: inspect.StructType, place: Place, base: Any) -> Any:
    fields = {field.encode_name: field for field in info.fields}
    values = {} if base is None else {field.name: getattr(base, field.name) for field in info.fields}
    for name, (key, value) in _keyed(data, list(fields), place).items():
        field = fields[name]
        inherited = values.get(field.name, _default(field))
        values[field.name] = _read(value, field.type, (*place, key), inherited)
    for name, field in fields.items():
        if field.required and field.name not in values:
            raise Fault(place, f'"{name}" is missing')
    try:
        return info.cls(**values)
    except ValueError as error:
        raise Fault(place, str(error)) from None


def _default(field: inspect.Field) -> Any:
    if callable(field.default_factory):
        return field.default_factory()
    return None if field.required else field.default


def _keyed(data: Any, names: list[str] | None, place: Place) -> dict[str, tuple[str, Any]]:
    """A table's entries under their proper names, each with the key as it was typed."""
    if not isinstance(data, dict):
        hint = " Use single square brackets here." if isinstance(data, list) else ""
        raise Fault(place, f"expected a table of keys and values, not {_kind_of(data)}.{hint}")
    proper = {fold(name): name for name in names or ()}
    entries: dict[str, tuple[str, Any]] = {}
    for key, value in data.items():
        if names is not None and fold(key) not in proper:
            raise Fault((*place, key), unknown("key", key, names))
        name = proper.setdefault(fold(key), key)
        if name in entries:
            raise Fault((*place, key), f"{quoted(key)} is given twice, also as {quoted(entries[name][0])}")
        entries[name] = (key, value)
    return entries


def _union(data: Any, info: inspect.UnionType, place: Place, base: Any) -> Any:
    kinds = [kind for kind in info.types if not isinstance(kind, inspect.NoneType)]
    if data is None and len(kinds) < len(info.types):
        return None
    for kind in kinds[:-1]:
        try:
            return _read(data, kind, place, base)
        except Fault:
            continue
    return _read(data, kinds[-1], place, base)


def _mapping(data: Any, info: inspect.DictType, place: Place, base: Any) -> dict[Any, Any]:
    result = dict(base or {})
    for key, value in _keyed(data, None, place).values():
        name = _read(key, info.key_type, (*place, key))
        name = find(name, result) or name if type(name) is str else name
        result[name] = _read(value, info.value_type, (*place, key), result.get(name))
    return result


def _sequence(data: Any, info: inspect.ListType | inspect.VarTupleType, place: Place) -> Any:
    items = data if isinstance(data, list | tuple) else [data]
    least, most = info.min_length or 0, info.max_length or _MAX_ITEMS
    if not least <= len(items) <= most:
        raise Fault(place, f"expected from {least} to {most:,} entries, and there are {len(items):,}")
    values = [_read(item, info.item_type, (*place, index)) for index, item in enumerate(items)]
    return values if isinstance(info, inspect.ListType) else tuple(values)


def _fixed(data: Any, info: inspect.TupleType, place: Place) -> tuple[Any, ...]:
    items = re.split(r"\s*[,;]\s*|\s+", data.strip("[]() ")) if isinstance(data, str) else data
    if not isinstance(items, list | tuple) or len(items) != len(info.item_types):
        raise Fault(place, f"expected {len(info.item_types)} values in square brackets, not {_kind_of(data)}")
    return tuple(_read(item, kind, place) for item, kind in zip(items, info.item_types, strict=True))


def _member(data: Any, choices: type[Enum], place: Place) -> Enum:
    try:
        return choices(fold(str(data)))
    except ValueError:
        return choices(_choice(data, [member.value for member in choices], place))


def _choice(data: Any, choices: list[str], place: Place) -> str:
    found = find(str(data), choices)
    if found is None:
        raise Fault(place, unknown("value", str(data), choices))
    return found


def _integer(data: Any, info: inspect.IntType, place: Place) -> int:
    number = data
    if isinstance(data, str) and re.fullmatch(r"\s*[-+−–]?[0-9]{1,18}\s*", data):
        number = int(data.replace("−", "-").replace("–", "-"))
    elif isinstance(data, float) and data.is_integer():
        number = int(data)
    if type(number) is not int:
        raise Fault(place, f"expected a whole number, not {_kind_of(data)}")
    least = -_MAX_INTEGER if info.ge is None else info.ge
    most = _MAX_INTEGER if info.le is None else info.le
    if not least <= number <= most:
        shown = f"{number:,}" if abs(number) < 10**18 else "that"
        raise Fault(place, f"must be from {least:,} to {most:,}, not {shown}")
    return number


def _text(data: Any, info: inspect.StrType, place: Place, *, lines: bool) -> str:
    if not (isinstance(data, str) or (type(data) is int and abs(data) < 10**18)):
        raise Fault(place, f"expected text in quotes, not {_kind_of(data)}")
    text = unicodedata.normalize("NFC", str(data).strip())
    if len(text) > (info.max_length or _MAX_ITEMS):
        raise Fault(
            place, f"is {len(text):,} characters long, and the limit is {info.max_length or _MAX_ITEMS:,}"
        )
    if info.min_length and not fold(text):
        raise Fault(place, "can't be empty")
    if any(unicodedata.category(c) in ("Cc", "Cs") and not (lines and c in "\n\t") for c in text):
        raise Fault(place, f"{quoted(text)} holds a control character or a line break")
    return text


def _kind_of(data: object) -> str:
    if isinstance(data, list | tuple):
        return f"a list of {len(data)}"
    if isinstance(data, int) and abs(data) >= 10**18:
        return "a huge number"
    return "a table" if isinstance(data, dict) else quoted(data)
