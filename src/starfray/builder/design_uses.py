"""Which of the referee's scenarios depend on a design."""

from contextlib import suppress

from starfray.builder.scenario_draft import ScenarioDraft
from starfray.engine.ruleset import AnyRuleSet
from starfray.errors import InputError
from starfray.storage.user_files import UserFiles
from starfray.text import fold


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
