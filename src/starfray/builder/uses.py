"""What depends on one of the referee's designs, or on their house rules."""

from contextlib import suppress

from starfray.builder.scenario_draft import ScenarioDraft
from starfray.engine.homebrew.catalogue import KEYS, named_in
from starfray.engine.ruleset import AnyRuleSet
from starfray.errors import InputError
from starfray.files.headers import rules_of
from starfray.files.scenarios import read_scenario
from starfray.files.sources import FileCatalogue
from starfray.storage.user_files import UserFiles
from starfray.text import find, fold, quoted


def scenarios_using(files: UserFiles, rules: AnyRuleSet, design: str) -> list[str]:
    """The titles of those that take it from the shipyard. Veterans and a file's own designs don't."""
    titles = []
    for name in files.own_scenario_names():
        # The lobby already says what is wrong with a file that can't be read.
        with suppress(InputError):
            draft = ScenarioDraft.opened(files, name)
            carried = {fold(each["name"]) for each in draft.data.get("designs", ())}
            wanted = {fold(each["design"]) for each in draft.ships if not each.get("veteran")}
            if draft.data["rules"] == rules.id and fold(design) in wanted - carried:
                titles.append(draft.title)
    return titles


def provided_for(files: UserFiles, rules: AnyRuleSet) -> list[str]:
    """The designs, characters and scenarios that have all they need. Ask again to see what a change cost."""
    catalogue, found = FileCatalogue(rules, files), []
    names = {kind: catalogue.names(kind) for kind in KEYS}
    for noun, collection in (("design", files.own_designs(rules)), ("character", files.characters(rules))):
        for kept in collection.all():
            if all(find(name, names[kind]) for kind, name in named_in(kept.value)):
                found.append(f"the {noun} {quoted(kept.name)}")
    for name in files.own_scenario_names():
        with suppress(InputError):
            if rules_of(document := files.scenario(name)) is rules:
                found.append(f"the scenario {quoted(read_scenario(document, files).title)}")
    return found
