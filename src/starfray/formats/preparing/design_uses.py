"""Which of the referee's encounters depend on a design."""

from contextlib import suppress

from starfray.engine.ruleset import AnyRuleSet
from starfray.errors import InputError
from starfray.formats.preparing.encounters import Encounter
from starfray.formats.saving import Shelf
from starfray.names import fold


def encounters_using(shelf: Shelf, rules: AnyRuleSet, design: str) -> list[str]:
    """The titles of those that take it from the shipyard. Veterans and a file's own designs don't."""
    titles = []
    for name in shelf.own_scenarios():
        # The lobby already says what is wrong with a file that can't be read.
        with suppress(InputError):
            encounter = Encounter.opened(shelf, name)
            carried = {fold(each["name"]) for each in encounter.data.get("designs", ())}
            wanted = {fold(each["design"]) for each in encounter.ships if not each.get("veteran")}
            if encounter.data["rules"] == rules.id and fold(design) in wanted - carried:
                titles.append(encounter.title)
    return titles
