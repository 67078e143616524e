"""What the user's files give a rule set's forms to choose from."""

from typing import Any

from starfray.builder.game_forms import game_forms
from starfray.engine.ruleset import AnyRuleSet
from starfray.files.writing import plain
from starfray.storage.user_files import UserFiles


def saved_names(files: UserFiles, rules: AnyRuleSet) -> dict[str, list[str]]:
    """Outside a scenario, whatever any of the house rules define may be chosen."""
    house_rules = [each.value for each in files.house_rules(rules).all()]
    return game_forms(rules).names(files.designs(rules).values(), house_rules)


def saved_characters(files: UserFiles, rules: AnyRuleSet) -> list[dict[str, Any]]:
    return [plain(each.value) for each in files.characters(rules).all()]
