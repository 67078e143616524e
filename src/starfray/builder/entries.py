"""A ship's entry as a form holds it, which may be half typed."""

from typing import Any

from starfray.builder.fields import Field

Data = dict[str, Any]


def has_players(entry: Data) -> bool:
    return bool(without_players(entry) != entry)


def without_players(data: Any) -> Any:
    """Carried craft may be the players' too."""
    if isinstance(data, dict):
        return {key: without_players(each) for key, each in data.items() if not (key == "player" and each)}
    return [without_players(each) for each in data] if isinstance(data, list) else data


def without_characters(field: Field | None, data: Any) -> Any:
    if field and isinstance(data, dict):
        return {key: without_characters(field.child(key), each) for key, each in data.items()}
    if field and (item := field.item) and isinstance(data, list):
        return [without_characters(item, each) for each in data if not (item.person and each.get("name"))]
    return data


def side_of(entry: Data) -> str:
    return str(entry.get("side") or "")
