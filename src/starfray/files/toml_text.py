"""Data as TOML, written by tomlkit: afresh, or as changes to a file that keeps its comments and layout."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from msgspec import json
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item

from starfray.errors import InputError
from starfray.files.documents import Document, parse_text
from starfray.files.toml_limits import dotted_keys
from starfray.text import fold

Data = dict[str, Any]
_LINE = 100
_MOST_DOTTED_KEYS = 300
"""tomlkit's time grows with the square of their number."""
_ABOVE_HEADER = re.compile(r"^((?:[ \t]*#.*\n)+)([ \t]*\[.*)?", re.MULTILINE)
_TUCKED = re.compile("^(.*) #\ue000(.*)", re.MULTILINE)


def inline(value: Any) -> Item:
    """A value on one line."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table().add(tomlkit.ws(" "))
        table.update({key: inline(each) for key, each in value.items() if each is not None})
        return table.add(tomlkit.ws(" "))
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    item: Item = tomlkit.item(value)
    return item


def toml_text(data: Data) -> str:
    """Simple values first, then `[tables]` and `[[lists of tables]]`."""
    ordered = sorted(data, key=lambda key: (_holds_tables(data[key]), isinstance(data[key], dict)))
    return tomlkit.dumps({key: _section(data[key]) for key in ordered})


def changed_text(before: Document, after: Data, tidy: Callable[[Document], Data]) -> str:
    """The file `before`, saying `after`. `tidy` gives what a file says, spelled as `after` is.

    Only what differs is touched. Where tomlkit can't do that, the file is written afresh.
    """
    if dotted_keys(before.text) <= _MOST_DOTTED_KEYS:
        with suppress(TOMLKitError, InputError, ValueError, LookupError):
            document = tomlkit.parse(_tucked(before.text))
            _change_table(document, tidy(before), after, _section)
            text = _TUCKED.sub(
                lambda found: found[2].replace("\ue000", "\n") + found[1], document.as_string()
            )
            if _folded(tidy(parse_text(text, before.source, before.folder))) == _folded(after):
                return text
    return toml_text(after)


def _folded(value: Any) -> Any:
    return {fold(key): _folded(each) for key, each in value.items()} if isinstance(value, dict) else value


def _tucked(text: str) -> str:
    """tomlkit gives the comments above a `[header]` to the table before. On its line, they move with it."""
    return _ABOVE_HEADER.sub(
        lambda found: found[2] + " #\ue000" + found[1].replace("\n", "\ue000") if found[2] else found[0], text
    )


def _change_table(table: Any, before: Data, after: Data, new: Callable[[Any], Item]) -> None:
    """Keys match however they are spelled."""
    spelled = {fold(key): key for key in table}
    old = {fold(key): value for key, value in before.items()}
    for key in (old.keys() - map(fold, after)) & spelled.keys():
        del table[spelled[key]]
    for key, value in after.items():
        typed, was = spelled.get(fold(key), key), old.get(fold(key))
        if was != value and not _change(table.get(typed), was, value):
            table[typed] = inline(value) if isinstance(table, InlineTable) else new(value)


def _change(item: Any, before: Any, after: Any) -> bool:
    """False if the item has to be replaced whole."""
    if isinstance(item, dict) and isinstance(after, dict):
        _change_table(item, before or {}, after, _value)
        return True
    if not (isinstance(item, AoT | Array) and _holds_tables(before) and _holds_tables(after)):
        return False
    old, new = ([json.encode(each, order="sorted") for each in side] for side in (before, after))
    for _, start, end, first, last in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        paired = min(end - start, last - first)
        for step in range(paired):
            _change(item[start + step], before[start + step], after[first + step])
        for index in reversed(range(start + paired, end)):
            del item[index]
        for index, each in enumerate(after[first + paired : last], start + paired):
            added: Any = _section(each) if isinstance(item, AoT) else inline(each)
            item.insert(index, added)
    return True


def _section(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.table()
        table.update({key: _value(each) for key, each in value.items()})
        return table
    if _holds_tables(value):
        tables = tomlkit.aot()
        tables.extend(map(_section, value))
        return tables
    return inline(value)


def _value(value: Any) -> Item:
    item = inline(value)
    if isinstance(item, Array) and _holds_tables(value):
        item.multiline(len(value) > 1 or len(item.as_string()) > _LINE)
    return item


def _holds_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def as_typed(value: Any) -> str:
    """A setting's value as TOML on one line, which `--set` and house-rules files read back."""
    return inline(value).as_string()
