"""The designs and scenarios that come with a rule set."""

import re
from functools import cache

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.files.documents import parse_text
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
    scenarios = {}
    for file in (file for folder in reversed(rules.files("scenarios")) for file in folder.iterdir()):
        if file.name.endswith(".toml"):
            name, text = file.name.removesuffix(".toml"), file.read_text("utf-8")
            if (line := _RULES_LINE.search(text)) and line[1] != rules.id:
                name = rules.id + name.removeprefix(line[1])
                text = text.replace(line[0], f'rules = "{rules.id}"', 1)
            scenarios[name] = text
    return dict(sorted(scenarios.items()))
