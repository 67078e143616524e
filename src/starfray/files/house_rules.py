"""A set of house rules: settings, actions, traits and tables."""

from collections.abc import Sequence
from functools import cache
from typing import Any, cast

from msgspec import defstruct
from msgspec.structs import asdict

from starfray.engine.homebrew.catalogue import KEYS
from starfray.engine.homebrew.words import WordError, Words, checked, words_of
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Settings
from starfray.errors import InputError
from starfray.files.documents import Document, parse_assignment
from starfray.files.headers import FileHeader, rules_of
from starfray.files.homebrew import HomebrewKeys, Listed, keys_of
from starfray.files.reading import Fault, entry_of, read


class HouseRulesFile(FileHeader, frozen=True, kw_only=True):
    settings: dict[str, Any] = {}
    actions: Listed = ()
    traits: Listed = ()
    tables: Listed = ()


class HouseRules(HomebrewKeys, frozen=True, kw_only=True):
    """Each game has its own subclass, which `house_rules_type` gives."""

    settings: Settings = Settings()


@cache
def house_rules_type(rules: AnyRuleSet) -> type[HouseRules]:
    fields = [("settings", rules.settings_type, rules.settings_type())]
    return cast(type[HouseRules], defstruct("HouseRules", fields, bases=(HouseRules,), kw_only=True))


def read_house_rules(rules: AnyRuleSet, document: Document) -> HouseRules:
    """It may name another set's traits and tables, so those names are checked only in a scenario."""
    settings, keys = read_settings(rules, [document]), keys_of(document)
    words = {kind: each for kind, each in words_of(rules).items() if kind not in KEYS}
    settings = spelt(rules, settings, words, [document])
    with document.blamed():
        keys = checked(rules, keys, words)
    return house_rules_type(rules)(settings=settings, **asdict(keys))


def read_settings(
    rules: AnyRuleSet,
    house_rules: Sequence[Document] = (),
    assignments: Sequence[str] = (),
    settings: Settings | None = None,
) -> Settings:
    """A rule set's settings, or the given ones, with house-rules files and `KEY=VALUE`s laid over them."""
    settings = settings or rules.settings_type()
    for document in house_rules:
        if (other := rules_of(document)) is not rules:
            raise InputError(f"{document.source}: these house rules are for {other.id}, not {rules.id}.")
        with document.blamed():
            read(document.data, HouseRulesFile)
        settings = overlaid(document, rules, settings)
    for document in map(parse_assignment, assignments):
        with document.blamed():
            settings = read(document.data, rules.settings_type, base=settings)
    return settings


def overlaid(document: Document, rules: AnyRuleSet, settings: Settings) -> Settings:
    key, data = entry_of(document.data, "settings")
    with document.blamed():
        return read(data or {}, rules.settings_type, (key,), settings)


def spelt(rules: AnyRuleSet, settings: Settings, words: Words, documents: Sequence[Document]) -> Settings:
    """With each word as `words` has it. A fault is that of the last of `documents` to give the value."""
    try:
        return checked(rules, settings, words)
    except WordError as error:
        place = ("settings", *error.place)
        for document in reversed(documents):
            if _gives(document.data, place):
                with document.blamed():
                    raise Fault(place, str(error)) from None
        raise InputError(f"{' > '.join(each for each in place if isinstance(each, str))}: {error}") from None


def _gives(data: object, place: Sequence[str | int]) -> bool:
    """A list is always given whole."""
    if isinstance(data, dict) and place and isinstance(place[0], str):
        return _gives(entry_of(data, place[0])[1], place[1:])
    return data is not None
