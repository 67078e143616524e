"""A set of house rules: settings, actions, traits and tables."""

from collections.abc import Sequence
from functools import cache
from typing import Any, cast

from msgspec import defstruct

from starfray.engine.homebrew.shelf import KEYS
from starfray.engine.homebrew.words import WordError, checked, words_of
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Settings
from starfray.errors import InputError
from starfray.files.documents import Document, parse_assignment
from starfray.files.headers import FileHeader, rules_of
from starfray.files.homebrew import HomebrewKeys, Listed, keys_of
from starfray.files.reading import Fault, entry_of, read
from starfray.files.setting_words import spelt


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
        try:
            keys = checked(rules, keys, words)
        except WordError as error:
            raise Fault(error.place, str(error)) from None
    return house_rules_type(rules)(
        settings=settings, actions=keys.actions, traits=keys.traits, tables=keys.tables
    )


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
