"""A character in a file of their own, to be put aboard any ship of their rule set."""

from typing import Any, cast

from msgspec import inspect

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import CrewEntry
from starfray.files.documents import Document
from starfray.files.headers import FileHeader, rules_of
from starfray.files.importing.vocabulary import unwrapped
from starfray.files.reading import Fault, read


class CharacterFile(FileHeader, frozen=True, kw_only=True):
    character: dict[str, Any]


def is_person(kind: inspect.StructType) -> bool:
    return isinstance(kind.cls, type) and issubclass(kind.cls, CrewEntry)


def character_type(rules: AnyRuleSet) -> type[CrewEntry] | None:
    """The people that a game's scenarios list, if there are any."""
    return _person_in(inspect.type_info(rules.entry_type))


def read_character(document: Document) -> CrewEntry:
    rules = rules_of(document)
    model = character_type(rules)
    with document.blamed():
        data = read(document.data, CharacterFile).character
        if model is None:
            raise Fault(("character",), f"{rules.id} has no characters")
        return read(data, model, ("character",))


def _person_in(annotated: inspect.Type) -> type[CrewEntry] | None:
    kind = unwrapped(annotated)[0]
    if isinstance(kind, inspect.CollectionType):
        return _person_in(kind.item_type)
    if not isinstance(kind, inspect.StructType):
        return None
    if is_person(kind):
        return cast(type[CrewEntry], kind.cls)
    return next(filter(None, (_person_in(field.type) for field in kind.fields)), None)
