"""Where the designs, scenarios, house rules, homebrew and campaigns that people name are found."""

from collections.abc import Mapping
from functools import cached_property

from starfray.engine.homebrew.catalogue import KEYS, Catalogue, Thing
from starfray.engine.homebrew.models import Word
from starfray.engine.registry import rule_set, rule_set_ids
from starfray.engine.ruleset import AnyRuleSet
from starfray.errors import InputError
from starfray.files.bundled import bundled_designs, bundled_house_rules, bundled_packs, bundled_scenarios
from starfray.files.campaigns import Campaign
from starfray.files.documents import Document, parse_text
from starfray.files.homebrew import HomebrewKeys
from starfray.files.house_rules import HouseRules
from starfray.files.ship_files import Designs
from starfray.text import find, fold, listed, quoted, unknown


class Sources:
    """Only what the rule sets bundle. `storage.user_files.UserFiles` puts the user's own before that."""

    def designs(self, rules: AnyRuleSet) -> Designs:
        return Designs(bundled_designs(rules))

    def scenario_names(self) -> list[str]:
        return [name for id in rule_set_ids() for name in bundled_scenarios(rule_set(id))]

    def scenario(self, name: str) -> Document:
        """By name alone, so that no name leads to another folder."""
        # Bundled names start with their rule set's id, so the others needn't be loaded.
        for rules in map(rule_set, (id for id in rule_set_ids() if fold(name).startswith(fold(id)))):
            if found := find(name, bundled_scenarios(rules)):
                return parse_text(bundled_scenarios(rules)[found], found)
        raise InputError(unknown("scenario", name, self.scenario_names()))

    def own_house_rules(self, rules: AnyRuleSet) -> dict[str, HouseRules]:
        return {}

    def house_rules_names(self, rules: AnyRuleSet) -> list[str]:
        """The packs, then the user's own."""
        return list(dict.fromkeys([*bundled_packs(rules), *self.own_house_rules(rules)]))

    def house_rules_document(self, rules: AnyRuleSet, name: str) -> Document:
        """By name alone, so that no name leads to another folder."""
        if found := find(name, bundled_packs(rules)):
            return bundled_packs(rules)[found]
        raise InputError(unknown(f"set of house rules for {rules.id}", name, self.house_rules_names(rules)))

    def campaign(self, name: str) -> Campaign:
        raise InputError(unknown("campaign", name, ()))


class FileCatalogue(Catalogue):
    """A campaign's homebrew, then the referee's own, then the packs'. No file is read until it is wanted."""

    def __init__(self, rules: AnyRuleSet, sources: Sources) -> None:
        self._rules, self._sources = rules, sources
        self.campaigns: dict[str, HomebrewKeys] = {}

    @cached_property
    def _tiers(self) -> list[Mapping[str, HomebrewKeys]]:
        return [self.campaigns, self._sources.own_house_rules(self._rules), bundled_house_rules(self._rules)]

    def things(self, kind: Word) -> list[Thing]:
        """The first of each name."""
        found: dict[str, Thing] = {}
        for thing in (each for tier in self._tiers for keys in tier.values() for each in _of(keys, kind)):
            found.setdefault(fold(thing.name), thing)
        return list(found.values())

    def names(self, kind: Word) -> list[str]:
        return [each.name for each in self.things(kind)]

    def take(self, kind: Word, name: str) -> Thing | None:
        for tier in self._tiers:
            found = {
                title: each
                for title, keys in tier.items()
                for each in _of(keys, kind)
                if fold(each.name) == fold(name)
            }
            if found:
                first, *others = found.values()
                if any(each != first for each in others):
                    raise ValueError(
                        f"{listed(map(quoted, found), 4)} each have their own {kind} {quoted(name)}."
                        " Switch on the house rules that you mean, or name them in house_rules"
                    )
                return first
        return None


def _of(keys: HomebrewKeys, kind: Word) -> tuple[Thing, ...]:
    things: tuple[Thing, ...] = getattr(keys, KEYS[kind])
    return things
