"""Where the designs, scenarios, house rules and campaigns that people name are found."""

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.engine.ruleset import AnyRuleSet
from starfray.errors import InputError
from starfray.files.bundled import bundled_designs, bundled_packs, bundled_scenarios
from starfray.files.campaigns import Campaign
from starfray.files.documents import Document, parse_text
from starfray.files.house_rules import HouseRules
from starfray.files.ship_files import Designs
from starfray.text import find, fold, unknown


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
