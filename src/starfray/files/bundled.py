"""The designs, scenarios and packs that come with a rule set."""

import re
from functools import cache

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.files.documents import Document, parse_text
from starfray.files.house_rules import HouseRules, read_house_rules
from starfray.files.reading import read
from starfray.files.ship_files import ShipFile, read_designs

_RULES_LINE = re.compile(r'^rules = "(.+?)"', re.MULTILINE)


@cache
def bundled_designs(rules: AnyRuleSet) -> dict[str, Design]:
    designs: dict[str, Design] = {}
    for file in reversed(rules.files("ships.toml")):
        document = parse_text(file.read_text("utf-8"), f"{rules.id}'s ships")
        with document.blamed():
            designs |= read_designs(document, rules, read(document.data, ShipFile).designs)
    return designs


@cache
def bundled_scenarios(rules: AnyRuleSet) -> dict[str, str]:
    """The text of each, by name. A variant has its game's too, under its own id."""
    return _texts(rules, "scenarios")


@cache
def bundled_packs(rules: AnyRuleSet) -> dict[str, Document]:
    """House-rules files, which are off unless they are named."""
    return {name: parse_text(text, name) for name, text in _texts(rules, "packs").items()}


@cache
def bundled_house_rules(rules: AnyRuleSet) -> dict[str, HouseRules]:
    return {name: read_house_rules(rules, document) for name, document in bundled_packs(rules).items()}


def _texts(rules: AnyRuleSet, folder_name: str) -> dict[str, str]:
    texts = {}
    for file in (file for folder in reversed(rules.files(folder_name)) for file in folder.iterdir()):
        if file.name.endswith(".toml"):
            name, text = file.name.removesuffix(".toml"), file.read_text("utf-8")
            if (line := _RULES_LINE.search(text)) and line[1] != rules.id:
                name = rules.id + name.removeprefix(line[1])
                text = text.replace(line[0], f'rules = "{rules.id}"', 1)
            texts[name] = text
    return dict(sorted(texts.items()))
