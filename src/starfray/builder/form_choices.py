"""What the user's files give a rule set's forms to choose from."""

from typing import Any

from starfray.builder.game_forms import game_forms
from starfray.engine.homebrew.catalogue import KEYS
from starfray.engine.ruleset import AnyRuleSet
from starfray.files.bundled import bundled_packs
from starfray.files.reading import entry_of
from starfray.files.sources import FileCatalogue
from starfray.files.writing import plain
from starfray.storage.user_files import UserFiles
from starfray.text import fold


def saved_names(files: UserFiles, rules: AnyRuleSet) -> dict[str, list[str]]:
    """Outside a scenario, whatever any of the house rules define may be chosen."""
    house_rules = [each.settings for each in files.own_house_rules(rules).values()]
    return game_forms(rules).names(files.designs(rules).values(), house_rules) | catalogue_names(files, rules)


def catalogue_names(files: UserFiles, rules: AnyRuleSet) -> dict[str, list[str]]:
    """The actions, traits and tables that come along to any scenario that names them."""
    catalogue = FileCatalogue(rules, files)
    return {str(kind): sorted(catalogue.names(kind), key=fold) for kind in KEYS}


def house_rules_labels(files: UserFiles, rules: AnyRuleSet) -> dict[str, str]:
    """By the name that switches it on."""
    packs = {
        name: f"Bundled pack: {entry_of(document.data, 'title')[1] or name}"
        for name, document in bundled_packs(rules).items()
    }
    return packs | {name: f"House rules: {name}" for name in files.own_house_rules(rules)}


def saved_characters(files: UserFiles, rules: AnyRuleSet) -> list[dict[str, Any]]:
    return [plain(each.value) for each in files.characters(rules).all()]
